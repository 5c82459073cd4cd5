package aggregate

import (
	"errors"
	"slices"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/lazy"
	"github.com/feed/feed/internal/syntax/uri"
)

// A cleaner removes from a source's records what must not be stored or
// published: secrets, URLs that are not web URLs, and what is over a limit.
type cleaner struct {
	secrets *secrets
	public  bool
	report  *report
	work    int64 // counted against maxSearch
}

// These bound the work of searching for secrets, since a source chooses where it redirects.
const (
	maxSecrets = 100     // a signed URL with a long session token has about half as many
	maxSearch  = 1 << 30 // the bytes of text, times the number of secrets
)

var errLongURL = errors.New("the feed's URL is too long, or has too many parts, to be checked for secrets")

func newCleaner(urls sourceURLs, site string, public bool, report *report) (*cleaner, error) {
	if slices.ContainsFunc(urls.feeds, func(url string) bool { return len(url) > maxURL }) {
		return nil, errLongURL
	}
	s := urls.secrets(site, public)
	if s.count() > maxSecrets {
		return nil, errLongURL
	}
	return &cleaner{secrets: s, public: public, report: report}, nil
}

// clean cleans a record. It does not write to the slices that the record came with.
func (c *cleaner) clean(r *record) {
	r.Authors = fit(r.Authors, maxList, personSize, c.report, "author")
	r.Categories = fit(r.Categories, maxList, categorySize, c.report, "category")
	r.Enclosures = fit(r.Enclosures, maxList, enclosureSize, c.report, "enclosure")
	r.Links = fit(r.Links, maxList, linkSize, c.report, "link")
	size := func(el feed.Element) int { return elementSize(el, min(len(r.Link), maxURL)) }
	r.Elements = fit(r.Elements, maxElements, size, c.report, "element")

	// Files come first, so that their URLs are recognised in the other fields.
	clear(c.secrets.files)
	for i := range r.Enclosures {
		e := &r.Enclosures[i]
		e.URL, e.Type, e.Title = c.file(e.URL, "enclosure"), c.short(e.Type), c.short(e.Title)
	}
	r.Image, r.CommentsFeed = c.file(r.Image, "image"), c.file(r.CommentsFeed, "link")
	r.Elements = c.elements(r.Elements)

	r.ID, r.Title, r.Language = c.id(r.ID), c.short(r.Title), c.short(r.Language)
	r.Link, r.Comments = c.page(r.Link), c.page(r.Comments)
	r.Summary.Text, r.Content.Text = c.text(r.Summary.Text), c.text(r.Content.Text)
	s := &r.Source
	s.ID, s.Title, s.Link = c.id(s.ID), c.short(s.Title), c.page(s.Link)
	if c.file(s.Self, feedURL) != s.Self {
		s.Self = ""
	}
	for i := range r.Authors {
		p := &r.Authors[i]
		p.Name, p.Email, p.URL = c.short(p.Name), c.short(p.Email), c.page(p.URL)
	}
	for i := range r.Categories {
		cat := &r.Categories[i]
		cat.Term, cat.Scheme, cat.Label = c.short(cat.Term), c.short(cat.Scheme), c.short(cat.Label)
		if uri.IsIRI(cat.Scheme) && !isGlobal(cat.Scheme) {
			cat.Scheme = ""
		}
	}
	for i := range r.Links {
		l := &r.Links[i]
		l.URL = c.url(l.URL, l.Type != "" && !strings.Contains(l.Type, "html"), "link")
		l.Rel, l.Type, l.Title = c.short(l.Rel), c.short(l.Type), c.short(l.Title)
	}
	r.Enclosures = slices.DeleteFunc(r.Enclosures, func(e feed.Enclosure) bool { return e.URL == "" })
	r.Links = slices.DeleteFunc(r.Links, func(l feed.Link) bool { return l.URL == "" })
}

// changed returns after, and reports it as withheld if it is not before.
func (c *cleaner) changed(before, after, what string) string {
	if before != after {
		c.report.add(withheld, what)
	}
	return after
}

func (c *cleaner) text(s string) string { return c.search(s, "text") }

// search returns s without secrets. Past maxSearch it returns "", and the source is refused.
func (c *cleaner) search(s, what string) string {
	c.work += int64(len(s)) * int64(c.secrets.count())
	if c.work > maxSearch {
		return ""
	}
	return c.changed(s, c.secrets.text(s), what)
}

func (c *cleaner) short(s string) string {
	s = c.text(s) // before the cut, which could leave half a secret
	if len(s) <= maxString {
		return s
	}
	c.report.add(tooLarge, "title or name")
	return truncate(s)
}

func (c *cleaner) id(s string) string {
	if len(s) > maxURL {
		c.report.add(tooLarge, "ID")
		return ""
	}
	return c.search(s, "ID")
}

func (c *cleaner) page(url string) string       { return c.url(url, false, "link") }
func (c *cleaner) file(url, what string) string { return c.url(url, true, what) }

func (c *cleaner) url(url string, isFile bool, what string) string {
	switch {
	case url == "":
	case !uri.IsWeb(url):
		c.report.add(notWeb, what)
	case len(url) > maxURL:
		c.report.add(tooLarge, what)
	default:
		return c.changed(url, c.secrets.url(url, isFile), what)
	}
	return ""
}

// elements returns clean copies of the elements of modules. Their names need
// no cleaning, since only known ones are published.
func (c *cleaner) elements(list []feed.Element) []feed.Element {
	list = slices.Clone(list)
	for i := range list {
		el := &list[i]
		el.Text = c.value(el.Name, el.Text)
		el.Attrs = slices.Clone(el.Attrs)
		for j := range el.Attrs {
			a := &el.Attrs[j]
			a.Value = c.value(a.Name, a.Value)
		}
		el.Children = c.elements(el.Children)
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
func (c *cleaner) value(name, value string) string {
	if strings.Contains(value, ":") {
		if url := uri.Trim(value); uri.Scheme(url) != "" && (urlName().MatchString(name) || locator().MatchString(url)) {
			return c.file(url, "element")
		}
	}
	if c.secrets.repeats(value, true) && urlName().MatchString(name) { // a relative URL
		return c.changed(value, "", "element")
	}
	return c.search(value, "element")
}
