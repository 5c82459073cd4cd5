package aggregate

import (
	"slices"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/lazy"
	"github.com/feed/feed/internal/syntax/uri"
)

// clean removes from a record the URLs that are not web URLs, and what is over a limit,
// and counts them. It does not write to the slices that the record came with.
func (rep report) clean(r *record) {
	r.Authors = fit(r.Authors, maxList, personSize, rep, "author")
	r.Categories = fit(r.Categories, maxList, categorySize, rep, "category")
	r.Enclosures = fit(r.Enclosures, maxList, enclosureSize, rep, "enclosure")
	r.Links = fit(r.Links, maxList, linkSize, rep, "link")
	size := func(el feed.Element) int { return elementSize(el, min(len(r.Link), maxURL)) }
	r.Elements = rep.elements(fit(r.Elements, maxElements, size, rep, "element"))

	r.ID, r.Title, r.Language = rep.id(r.ID), rep.short(r.Title), rep.short(r.Language)
	r.Summary, r.Content = newText(rep.text(r.Summary.text())), newText(rep.text(r.Content.text()))
	r.Link, r.Image = rep.url(r.Link, "link"), rep.url(r.Image, "image")
	r.Comments, r.CommentsFeed = rep.url(r.Comments, "link"), rep.url(r.CommentsFeed, "link")
	for i := range r.Enclosures {
		e := &r.Enclosures[i]
		e.URL, e.Type, e.Title = rep.url(e.URL, "enclosure"), rep.short(e.Type), rep.short(e.Title)
	}
	for i := range r.Authors {
		p := &r.Authors[i]
		p.Name, p.Email, p.URL = rep.short(p.Name), rep.short(p.Email), rep.url(p.URL, "link")
	}
	for i := range r.Categories {
		c := &r.Categories[i]
		c.Term, c.Scheme, c.Label = rep.short(c.Term), rep.short(c.Scheme), rep.short(c.Label)
		if uri.IsIRI(c.Scheme) && !isGlobal(c.Scheme) {
			c.Scheme = "" // such as "javascript:"; some readers make it a link
		}
	}
	for i := range r.Links {
		l := &r.Links[i]
		l.URL = rep.url(l.URL, "link")
		l.Rel, l.Type, l.Title = rep.short(l.Rel), rep.short(l.Type), rep.short(l.Title)
	}
	hasNoURL := func(e feed.Enclosure) bool { return e.URL == "" }
	r.Enclosures = slices.DeleteFunc(r.Enclosures, hasNoURL)
	r.Links = slices.DeleteFunc(r.Links, func(l feed.Link) bool { return l.URL == "" })
}

func (rep report) text(t feed.Text) feed.Text {
	if len(newText(t).Text) > maxText {
		rep.add(codes.OverLimit, "text", 1)
		return feed.Text{}
	}
	return t
}

func (rep report) short(s string) string {
	if len(s) > maxString {
		rep.add(codes.OverLimit, "title or name", 1)
	}
	return truncate(s)
}

func (rep report) id(s string) string {
	if len(s) > maxURL {
		rep.add(codes.OverLimit, "ID", 1)
		return ""
	}
	return s
}

func (rep report) url(url, what string) string {
	switch {
	case url == "":
	case !uri.IsWeb(url):
		rep.add(codes.NotHTTP, what, 1)
	case len(url) > maxURL:
		rep.add(codes.OverLimit, what, 1)
	default:
		return url
	}
	return ""
}

// elements returns clean copies of the elements of modules. Their names need
// no cleaning, since only known ones are published.
func (rep report) elements(list []feed.Element) []feed.Element {
	list = slices.Clone(list)
	for i := range list {
		el := &list[i]
		el.Text = rep.value(el.Name, el.Text)
		el.Attrs = slices.Clone(el.Attrs)
		for j := range el.Attrs {
			a := &el.Attrs[j]
			a.Value = rep.value(a.Name, a.Value)
		}
		el.Children = rep.elements(el.Children)
	}
	return list
}

var (
	// urlName matches the names of attributes and elements that hold a URL.
	urlName = lazy.Regexp(`(?i)(url|uri|href|src|img|image|link)$`)

	// locator matches a value that names a place, whatever holds it. IDs such as "urn:x" do not.
	locator = lazy.Regexp(`(?i)^(file:\S|[a-z][a-z0-9+.-]*:[/\\]\S*$)`)
)

// value cleans the text of an element or an attribute.
func (rep report) value(name, value string) string {
	if !strings.Contains(value, ":") {
		return value
	}
	url := uri.Trim(value)
	if uri.Scheme(url) != "" && (urlName().MatchString(name) || locator().MatchString(url)) {
		return rep.url(url, "element")
	}
	return value
}
