package feed

import (
	"bytes"
	"errors"
	"mime"
	"net/http"
	"slices"
	"time"

	"github.com/feed/feed/internal/httpcache"
	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/ns"
)

// load runs Load and encodes its result.
func (h *Handler) load(r *http.Request, v httpcache.Variant, use func(httpcache.Document)) error {
	if h.Load == nil {
		return errors.New("feed: Handler.Load is nil")
	}
	c, err := h.Load(r)
	if err != nil {
		return err
	}
	f := Format(v &^ previewVariant)
	if err := checkCall(c, f); err != nil {
		return err
	}
	doc := httpcache.Document{Expires: c.nextDue}
	if !h.IncludeFuture {
		c, doc.Expires = c.holdBack(time.Now())
	}
	if mayBeLocalTime(doc.Expires) {
		h.zoneWarned.Do(func() {
			h.logger().Warn("feed: an item is held back until its Published time; if it is not "+
				"scheduled, a local time was probably read as UTC, so set Scanner.Location",
				"published", doc.Expires)
		})
	}
	self := guessSelf(r, c)
	if c.self() != "" && f != h.Format {
		c, self = withSelfAt(r, c)
	}

	if v&previewVariant != 0 {
		if doc.Body, err = renderPreview(c, f, self); err != nil {
			return err
		}
		doc.Header = http.Header{"Content-Type": {"text/html; charset=utf-8"}}
		use(doc)
		return nil
	}
	if c.self() == "" && len(c.hubs()) > 0 {
		self = "" // a hub's topic must not be a guess
	}
	return Encoder{Format: f}.render(c, self, func(out rendering) error {
		doc.Body, doc.Header = out.doc, typeHeaders(c, f)
		if links := hubHeaders(out.channel); len(links) > 0 {
			doc.Header["Link"] = links
		}
		if h.Deltas && !isComplete(c) {
			doc.Lists = [][]int{out.cuts}
			if f == RSS1 {
				doc.Lists = [][]int{rss1Index(out), out.cuts}
			}
		}
		use(doc)
		return nil
	})
}

// typeHeaders returns the Content-Type of c in format f, and any header that it calls for.
func typeHeaders(c *Channel, f Format) http.Header {
	header, mediaType, params := http.Header{}, f.MediaType(), map[string]string{}
	// Some clients, such as those of OPDS, know their feeds by a parameter.
	for _, l := range c.Links {
		given, givenParams, err := mime.ParseMediaType(l.Type)
		if l.Rel == "self" && err == nil && given == mediaType {
			params = givenParams
			delete(params, "charset")
			break
		}
	}
	if f != JSON && !chars.IsBlank(c.Stylesheet) && len(params) == 0 {
		// Browsers style no feed's own type. In plain XML they would also run an
		// XHTML script, which an extension from another's feed may have brought.
		// XSLT counts as script, and loads only from the same origin anyway.
		mediaType = "application/xml"
		header.Set("Content-Security-Policy", "script-src 'self'; object-src 'none'")
	}
	params["charset"] = "utf-8"
	header.Set("Content-Type", mime.FormatMediaType(mediaType, params))
	return header
}

// rss1Index locates the entries of the rdf:Seq in which RSS 1.0 lists its
// items, so that a delta can leave them out with the items.
func rss1Index(out rendering) []int {
	// Only escaped text comes before the Seq, and it has one empty element for each item.
	at := bytes.Index(out.doc, []byte("<rdf:Seq"))
	cuts := make([]int, len(out.cuts))
	for i := range cuts {
		at += bytes.IndexByte(out.doc[at:], '>') + 1
		cuts[i] = at
	}
	return cuts
}

// isComplete reports whether c has RFC 5005's marker of a complete feed.
// Readers delete the items that such a feed lacks, so it must be sent whole.
func isComplete(c *Channel) bool {
	scope := Scope{Format: Atom, Channel: c}
	isMarker := func(e Element) bool {
		return e.Space.URI == ns.History.URI && e.Name == "complete"
	}
	return slices.ContainsFunc(c.Extensions, func(x Extension) bool {
		return x != nil && slices.ContainsFunc(x.Elements(scope), isMarker)
	})
}
