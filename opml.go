package feed

import (
	"cmp"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/uri"
	"github.com/feed/feed/internal/syntax/xmlw"
)

// An OPML is a list of feeds, as readers import and export them.
// Every field is optional.
type OPML struct {
	Title    string
	Owner    Person
	Created  time.Time
	Modified time.Time
	Outlines []Outline
}

// An Outline is an entry of an [OPML]: a subscription if it has an XMLURL,
// and a folder if it has Children.
type Outline struct {
	Text        string // the name to show; if empty, the address
	Description string
	XMLURL      string // URL of the feed; a relative one is resolved against HTMLURL
	HTMLURL     string // URL of the site
	Children    []Outline

	// Attrs holds any other attributes, such as language or category.
	// A type or a title here replaces the one that a subscription is given.
	Attrs []Attr
}

// Encode writes the list to w as OPML 2.0. It repairs text, URLs and dates as
// [Encoder.Encode] does, and fails only if Attrs are not valid XML or outlines
// are nested more than 200 deep.
func (o *OPML) Encode(w io.Writer) error {
	var rep report
	e := opmlEncoders.Get().(*opmlEncoder)
	defer e.free()
	head := o.repairHead(&rep)
	e.body = appendOutlines(e.body, "Outlines", o.Outlines, &rep, 0)
	if rep.err != nil {
		return rep.err
	}
	e.write(&head)
	_, err := w.Write(e.Buf)
	return err
}

// Check lists what Encode would refuse or repair.
func (o *OPML) Check() []Problem {
	rep := newCheckReport()
	o.repairHead(&rep)
	appendOutlines(nil, "Outlines", o.Outlines, &rep, 0)
	return rep.all()
}

// repairHead returns o with all but its outlines repaired.
func (o *OPML) repairHead(rep *report) OPML {
	r := repairer{place: rep.onChannel()}
	head := OPML{
		Title:    r.string("Title", o.Title),
		Created:  r.date("Created", o.Created),
		Modified: r.date("Modified", o.Modified),
		Owner:    r.in("Owner", -1).person(o.Owner),
	}
	if len(o.Outlines) == 0 {
		r.note(Warning, codes.Empty, "Outlines",
			"OPML needs at least one outline; the list is written without any")
	}
	return head
}

// appendOutlines appends the repaired elements of the outlines at a path.
func appendOutlines(
	out xmlw.Fragment, path string, outlines []Outline, rep *report, depth int,
) xmlw.Fragment {
	for i := range outlines {
		o, at := &outlines[i], rep.onChannel().in(path, i)
		if !at.validDepth(depth) {
			break
		}
		start := out.Start(ns.None, "outline", "")
		out = o.appendAttrs(out, at)
		if len(o.Children) > 0 {
			out = appendOutlines(out, at.path("Children"), o.Children, rep, depth+1)
		}
		out.End(start)
	}
	return out
}

// appendAttrs appends the repaired attributes of o: those of its fields, and then its other Attrs.
func (o *Outline) appendAttrs(out xmlw.Fragment, at place) xmlw.Fragment {
	r := repairer{place: at}
	text := r.string("Text", o.Text)
	description := r.string("Description", o.Description)
	site := r.outlineURL("HTMLURL", o.HTMLURL, "")
	feed := r.outlineURL("XMLURL", o.XMLURL, site)
	kind, title := r.clean("", o.attr("type")), r.clean("", o.attr("title"))
	if text == "" {
		text = cmp.Or(title, feed, site, r.clean("", o.attr("url")), description, "Untitled")
		r.note(Warning, codes.Missing, "Text", "an outline needs text, so %s is used", text)
	}
	if feed != "" {
		kind, title = cmp.Or(kind, "rss"), cmp.Or(title, text)
	}

	start := len(out)
	for _, a := range [...][2]string{
		{"type", kind}, {"text", text}, {"title", title},
		{"description", description}, {"xmlUrl", feed}, {"htmlUrl", site},
	} {
		if a[1] != "" {
			out.Attr(ns.None, a[0], a[1])
		}
	}
	written := out[start:]
	others := slices.DeleteFunc(slices.Clone(o.Attrs), func(a Attr) bool {
		hasName := func(n xmlw.Node) bool { return n.Name == a.Name }
		return a.Space.URI == "" && slices.ContainsFunc(written, hasName)
	})
	if r.validAttrs("outline", others) {
		for _, a := range others {
			out.Attr(a.Space, a.Name, r.clean("", a.Value))
		}
	}
	return out
}

func (o *Outline) attr(name string) string {
	for _, a := range o.Attrs {
		if a.Name == name && a.Space.URI == "" {
			return a.Value
		}
	}
	return ""
}

// outlineURL repairs a URL. A list has no address of its own, so with no site
// to resolve it against, a relative URL is kept for the reader to try.
func (r repairer) outlineURL(field, url, site string) string {
	if uri.IsPlain(url) { // nearly every URL, so it is scanned only once
		return url
	}
	url = r.string(field, url)
	r.base = baseOf(site, "")
	if r.base == "" && url != "" && uri.Scheme(uri.Trim(url)) == "" {
		r.note(Error, codes.RelativeURL, field,
			"%s is relative and there is nothing to resolve it against; give the whole address",
			url)
		return uri.Escape(uri.Trim(url))
	}
	return r.url(field, url)
}

// An opmlEncoder writes OPML 2.0.
type opmlEncoder struct {
	xmlw.Writer
	body xmlw.Fragment // the outlines
}

// Reusing an encoder's buffers saves over a third of the time.
var opmlEncoders = sync.Pool{New: func() any { return new(opmlEncoder) }}

// free returns e to the pool, unless it has grown too large to keep.
func (e *opmlEncoder) free() {
	if cap(e.Buf) <= 1<<20 && cap(e.body) <= 1<<15 {
		e.body = emptied(e.body)
		opmlEncoders.Put(e)
	}
}

var tagOPML, tagHead, tagBody = own("opml"), own("head"), own("body")

func (e *opmlEncoder) write(o *OPML) {
	date := func(t time.Time) string {
		if t.IsZero() {
			return ""
		}
		return FormatRFC822(t)
	}
	e.Root(tagOPML, "", "", false)
	e.Attr(attrVersion, "2.0")
	e.Start(tagHead)
	for _, n := range [...]xmlw.Node{
		{Name: "title", Text: o.Title},
		{Name: "dateCreated", Text: date(o.Created)},
		{Name: "dateModified", Text: date(o.Modified)},
		{Name: "ownerName", Text: o.Owner.Name},
		{Name: "ownerEmail", Text: o.Owner.Email},
		{Name: "ownerId", Text: o.Owner.URL},
	} {
		if n.Text != "" {
			e.Element(xmlw.Element{n})
		}
	}
	e.End(tagHead)
	e.Start(tagBody)
	for outline := range e.body.Elements() {
		e.Element(outline)
	}
	e.End(tagBody)
	e.End(tagOPML)
	e.Declare()
}
