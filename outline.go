package feed

import (
	"cmp"
	"slices"

	"github.com/feed/feed/internal/uri"
)

// outline repairs o and returns its element, without children.
func (r *repairer) outline(o Outline) Element {
	r.string("Text", &o.Text)
	r.string("Description", &o.Description)
	r.outlineURL("HTMLURL", &o.HTMLURL, "")
	r.outlineURL("XMLURL", &o.XMLURL, o.HTMLURL)

	el := Element{Name: "outline", Attrs: o.Attrs}
	if o.Text == "" {
		o.Text = cmp.Or(el.attr("title"), o.XMLURL, o.HTMLURL, el.attr("url"), o.Description, "Untitled")
		r.note(Warning, "missing", "Text", "an outline needs text, so %s stands in", o.Text)
	}
	kind, title := el.attr("type"), el.attr("title")
	if o.XMLURL != "" {
		kind, title = cmp.Or(kind, "rss"), cmp.Or(title, o.Text)
	}
	own := slices.DeleteFunc([]Attr{
		{Name: "type", Value: kind},
		{Name: "text", Value: o.Text},
		{Name: "title", Value: title},
		{Name: "description", Value: o.Description},
		{Name: "xmlUrl", Value: o.XMLURL},
		{Name: "htmlUrl", Value: o.HTMLURL},
	}, func(a Attr) bool { return a.Value == "" })
	el.Attrs = own
	for _, a := range o.Attrs {
		if a.Space.URI != "" || !slices.ContainsFunc(own, func(b Attr) bool { return a.Name == b.Name }) {
			el.Attrs = append(el.Attrs, a)
		}
	}
	return el
}

// outlineURL repairs a URL. A list has no address of its own, so with no
// site to resolve it against, a relative URL is kept for the reader to try.
func (r *repairer) outlineURL(field string, url *string, site string) {
	r.string(field, url)
	if r.base = baseOf(site, ""); r.base == "" && *url != "" && uri.Scheme(uri.Trim(*url)) == "" {
		r.note(Error, "relative-url", field, "%s is relative and there is nothing to resolve it against; give the whole address", *url)
		*url = uri.Escape(uri.Trim(*url))
		return
	}
	r.url(field, url)
}
