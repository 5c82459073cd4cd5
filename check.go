package feed

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/fieldpath"
	"github.com/feed/feed/internal/lazy"
	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/htmlscan"
	"github.com/feed/feed/internal/syntax/uri"
	"github.com/feed/feed/internal/syntax/valid"
)

// Check lists what encoding the channel in format f would refuse, repair or
// leave out, likely mistakes, and what its extensions find. The channel's
// own problems come first, then each item's. At most 5,000 of one kind are listed.
//
// A repair that loses nothing, such as resolving a relative link, is only an
// [Info]. So a test can require that no problem is more severe than that.
//
// It takes the same steps as the encoder, so the two cannot disagree. Like the
// encoder it reads no clock.
func (c *Channel) Check(f Format) []Problem {
	if err := checkCall(c, f); err != nil {
		return []Problem{{Severity: Error, Code: codes.BadCall, Message: strings.TrimPrefix(err.Error(), "feed: ")}}
	}
	c = withReplacedIDs(c, f)
	d := Encoder{Format: f}.newDocument()
	defer d.free()
	s := &d.pipeline
	s.report = newCheckReport()
	s.open(c, "", time.Time{})
	whole := checker{s.report.onChannel(), f}
	whole.channel(&s.channel)
	whole.channelCarried(&s.channel, &s.extras)

	d.out.begin(&s.head, &s.extras)
	size, b := 0, d.out.buffer()
	for i := range c.Items {
		it := s.repair(i, &c.Items[i])
		k := checker{s.report.onItem(i), f}
		k.item(it)
		k.itemID(&c.Items[i], &s.ids)
		k.itemCarried(it, &s.extras)
		s.complete(i, it)
		d.out.item(it, s.urls, &s.extras)
		size, *b = size+len(*b), (*b)[:0]
	}
	size += len(*b)
	if size > codes.MaxFeedSize {
		whole.note(Warning, codes.TooLarge, "Items", codes.TooLargeMessage(size))
	}

	byItem := func(a, b Problem) int {
		i, _ := fieldpath.Split(a.Path)
		j, _ := fieldpath.Split(b.Path)
		return cmp.Compare(i, j)
	}
	if !slices.IsSortedFunc(s.report.problems, byItem) {
		slices.SortStableFunc(s.report.problems, byItem)
	}
	return slices.Compact(s.report.problems)
}

// A checker reports likely mistakes at one place of a repaired channel, and
// what a format cannot carry there.
type checker struct {
	place
	format Format
}

// in returns the checker for an element of a repaired list.
func (k checker) in(list string, index int) checker {
	return checker{k.inRepaired(list, index), k.format}
}

func (k checker) channel(c *Channel) {
	k.text("Title", Plain(c.Title))
	k.text("Description", c.Description)
	k.url("Link", c.Link)
	k.id(c.ID, c.Extensions)
	switch {
	case c.self() != "":
	case len(c.hubs()) > 0:
		k.note(Warning, codes.NoSelf, "Self",
			"hubs know a feed by its own address, "+
				"so no reader can subscribe to them until Self is set")
	default:
		k.note(Info, codes.NoSelf, "Self", "the feed does not give its own address; "+
			"set Self, unless a Handler serves it from the host of Link")
	}
	k.keys(c)
	hasImage := func(it Item) bool { return it.Image != "" }
	if k.format == RSS1 && (len(c.hubs()) > 0 || slices.ContainsFunc(c.Items, hasImage)) {
		k.note(Info, codes.RDFLiteral, "Self", "valid RSS 1.0 can hold hubs, the self link and "+
			"thumbnails only inside an XML literal, where few readers look; offer RSS 2.0 or Atom as well")
	}
	if k.format == RSS1 && len(c.Items) == 0 {
		k.note(Warning, codes.Empty, "Items", "there are no items, and RSS 1.0 requires one, "+
			"so strict readers refuse the feed; add one, or use another format")
	}
	if t := mediaTypeOf(c.Logo); k.format == RSS2 && (t == "image/svg+xml" || t == "image/webp" || t == "image/avif") {
		k.note(Warning, codes.OddImage, "Logo",
			"RSS 2.0 allows only GIF, JPEG and PNG, so some readers will not show it; use one of those")
	}
}

func (k checker) item(it *Item) {
	k.text("Title", Plain(it.Title))
	k.text("Summary", it.Summary)
	k.text("Content", it.Content)
	k.url("Link", it.Link)
	k.id(it.ID, it.Extensions)
	for i, e := range it.Enclosures {
		k := k.in("Enclosures", i)
		k.url("URL", e.URL)
		// A fragment such as #t=60 is a place in the recording.
		if file, fragment, ok := strings.Cut(e.URL, "#"); ok && !strings.Contains(fragment, "=") {
			k.note(Warning, codes.EnclosureFragment, "URL",
				"it has a #, so apps ask for %s; if that is a part of the file's name, write it as %23", file)
		}
	}
	if !it.edited().IsZero() && it.Updated.Before(it.Published) {
		k.note(Warning, codes.DateOrder, "Updated",
			"it is before Published, and some readers sort by it; correct one of the two")
	}
	if k.format == RSS2 && it.Source.Self == "" && it.Source.Link != "" {
		k.note(Info, codes.Missing, "Source.Self",
			"this format needs the address of the source's feed, so that of its site is used")
	}
}

// itemID reports a derived ID that is likely to change.
func (k checker) itemID(given *Item, ids *itemIDs) {
	if explicitID(given.ID) != "" {
		return
	}
	if url := ids.urlOf(given); url == "" {
		k.note(Warning, codes.NoID, "ID", "it has no ID and no link, so its ID is made from its "+
			"text, and any edit shows it again; give it a real ID")
	} else if isSigned(url) {
		k.note(Warning, codes.UnstableID, "ID", "it has no ID, and the URL that is used instead has a signature or an expiry "+
			"time, so the item is shown and downloaded again whenever that changes; give it a real ID")
	}
}

func (k checker) text(field string, t Text) {
	if !t.html {
		if found := htmlscan.FindMarkup(t.s); found != "" {
			k.note(Warning, codes.MarkupInText, field, "it is plain text but looks like HTML, "+
				"so readers will show %s as it is; leave out tags, and do not escape it twice", found)
		}
		return
	}
	var active, local string
	for token := range htmlscan.Tokens(t.s) {
		if strings.EqualFold(token.Name, "script") {
			active = cmp.Or(active, "<script>")
		}
		for name, value := range token.Attrs() {
			switch {
			case len(name) > 2 && strings.EqualFold(name[:2], "on"), strings.EqualFold(name, "srcdoc"):
				active = cmp.Or(active, name)
			case !htmlscan.HoldsURL(name):
			case !uri.IsWeb(value) && uri.IsScript(uri.Trim(chars.Clean(value))):
				active = cmp.Or(active, value)
			case k.isPublic && hasLocalURL(name, value):
				local = cmp.Or(local, value)
			}
		}
	}
	if active != "" {
		k.note(Warning, codes.ActiveContent, field, "its HTML has %s, which some readers remove and others run; "+
			"if you did not write the HTML, pass it through package sanitize", active)
	}
	if local != "" {
		k.noteLocal(field, local)
	}
}

// hasLocalURL reports whether an attribute's URL, or any in a srcset, is local.
func hasLocalURL(name, value string) bool {
	if !strings.EqualFold(name, "srcset") {
		return isLocal(value)
	}
	for c := range htmlscan.Srcset(value) {
		if isLocal(c.URL) {
			return true
		}
	}
	return false
}

// checkRelative reports the first URL in HTML that has been taken for a path because it lacks its scheme.
func (r *repairer) checkRelative(field, html string) {
	for token := range htmlscan.Tokens(html) {
		for name, value := range token.Attrs() {
			if ref := uri.Trim(value); htmlscan.HoldsURL(name) && uri.Scheme(ref) == "" && lacksScheme(ref, r.base) {
				r.note(Warning, codes.MissingScheme, field,
					"its HTML has %s, which has no scheme, so it is taken for a path; put https:// before it", value)
				return
			}
		}
	}
}

func (p place) noteLocal(field, url string) {
	p.note(Warning, codes.LocalURL, field,
		"%s is on the subscriber's own machine, so it is a dead link in a public feed; use the public address", url)
}

// checkEncoding reports text that has been garbled on its way to the channel.
func (p place) checkEncoding(field, s string) {
	if found := chars.Mojibake(s); found != "" {
		p.note(Warning, codes.DoubleEncoded, field, "%s looks like UTF-8 that was read in another character set, "+
			"so readers show garbled text; check the character set of the database connection or the file", found)
	}
}

// checkURL reports how a URL has been repaired, and whether the result is likely to be wrong.
func (r *repairer) checkURL(field, given, url string) {
	ref := uri.Trim(given)
	switch {
	case url == given:
	case url == "":
		r.note(Warning, codes.BadURL, field, "%s cannot be made a safe, valid URL, so it is left out", given)
	case uri.Scheme(ref) != "":
		r.note(Info, codes.EscapedURL, field, "%s is not a valid URL, so it is written as %s", given, url)
	case lacksScheme(ref, r.base):
		r.note(Warning, codes.MissingScheme, field,
			"%s has no scheme, so it is taken for a path and written as %s; put https:// before it", given, url)
	case r.base == r.site && lacksSlash(ref, r.site):
		r.note(Warning, codes.MissingSlash, field, "%s is written as %s, because the channel's Link has no final slash; "+
			"add that slash, or start this URL with one", given, url)
	default:
		r.note(Info, codes.RelativeURL, field, "%s is relative, so it is written as %s", given, url)
	}
	if r.isPublic && (uri.Scheme(ref) != "" || strings.HasPrefix(ref, "//")) && isLocal(url) {
		r.noteLocal(field, url)
	}
}

func (k checker) url(field, url string) {
	if url != "" && !uri.IsWeb(url) {
		k.note(Warning, codes.NotWeb, field,
			"%s is not an http or https address, so many readers will not open it; give one", url)
	}
}

// id checks the ID that is written: the given one, unless an extension replaces it.
func (k checker) id(id string, extensions []Extension) {
	own := replacedID(extensions, k.format)
	if own != "" && k.format.needsIRI() && !uri.IsIRI(own) {
		k.note(Warning, codes.BadID, "ID", "%s is not an IRI, so validators refuse it; "+
			"keep it if it has been published, and give new items a URL or a tag: URI", own)
	}
	id = cmp.Or(own, id)
	hasRules := strings.HasPrefix(id, "tag:") || strings.HasPrefix(id, "urn:uuid:")
	if k.format.needsIRI() && hasRules && valid.SchemeFault(id) != "" && uri.IsIRI(id) {
		k.note(Warning, codes.OddID, "ID",
			"%s breaks the rules of its scheme; it is kept, and readers accept it, but validators will not; see TagURI", id)
	}
}

// jsonString matches a string in valid JSON, with the colon that makes it a name.
var jsonString = lazy.Regexp(`"(?:[^"\\]|\\.)*"(\s*:)?`)

// hasDottedName reports whether any name in a JSON value has a dot.
func hasDottedName(value []byte) bool {
	return slices.ContainsFunc(jsonString().FindAll(value, -1), func(s []byte) bool {
		return bytes.HasSuffix(s, []byte(":")) && bytes.Contains(s, []byte("."))
	})
}
