package feed

import (
	"strings"

	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/htmlscan"
	"github.com/feed/feed/internal/syntax/mediatype"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/uri"
	"github.com/feed/feed/internal/syntax/xmlw"
)

type (
	// An atomEncoder writes Atom 1.0.
	atomEncoder struct{ *xmlEncoder }

	// An atom03Encoder writes Atom 0.3.
	atom03Encoder struct{ *xmlEncoder }
)

var (
	tagContent     = own("content")
	tagContributor = own("contributor")
	tagEmail       = own("email")
	tagEntry       = own("entry")
	tagFeed        = own("feed")
	tagIcon        = own("icon")
	tagID          = own("id")
	tagIssued      = own("issued")
	tagLogo        = own("logo")
	tagModified    = own("modified")
	tagName        = own("name")
	tagPublished   = own("published")
	tagRights      = own("rights")
	tagSubtitle    = own("subtitle")
	tagSummary     = own("summary")
	tagTagline     = own("tagline")
	tagUpdated     = own("updated")
	tagURI         = own("uri")

	attrLabel  = own("label")
	attrLang   = xmlw.NewTag(ns.XML, "lang")
	attrScheme = own("scheme")
	attrTerm   = own("term")

	atomHTML   = chars.NewLiteral(` type="html"`)
	atom03HTML = chars.NewLiteral(` type="text/html" mode="escaped"`)
)

func (e atomEncoder) begin(h *head, x *extras) {
	e.root(Atom, tagFeed, ns.Atom, h, x)
	e.atomHead(h)
	e.subtitle(tagSubtitle, h.Description)
	e.iso8601(tagUpdated, h.Updated)
	e.atomPeople(tagAuthor, h.Authors)
	e.categories(h.Categories)
	e.leaf(tagRights, h.Rights)
	e.leaf(tagGenerator, h.Generator)
	e.url(tagIcon, h.Icon)
	e.url(tagLogo, h.Logo)
	e.schedule(h.TTL)
	e.extensions()
}

func (e atomEncoder) item(it *Item, urls htmlscan.Edits, x *extras) {
	e.startEntry(it, x)
	e.iso8601(tagPublished, it.Published)
	e.iso8601(tagUpdated, it.Updated)
	e.atomPeople(tagAuthor, it.Authors)
	e.categories(it.Categories)
	e.entryText(tagSummary, it.Summary, it.Link, nil)
	e.entryText(tagContent, it.Content, it.Link, urls)
	if it.CommentsFeed != "" {
		e.link(&Link{Rel: "replies", Type: Atom.MediaType(), URL: it.CommentsFeed}, 0)
	}
	if !it.Source.isZero() {
		e.source(&it.Source)
	}
	e.endEntry(it)
}

func (e atomEncoder) end() { e.End(tagFeed) }

func (e atomEncoder) categories(categories []Category) {
	for _, c := range categories {
		if e.start(tagCategory) {
			e.Attr(attrTerm, c.Term)
			if uri.IsIRI(c.Scheme) {
				e.Attr(attrScheme, c.Scheme)
			}
			e.Attr(attrLabel, c.Label)
			e.End(tagCategory)
		}
	}
}

func (e atomEncoder) source(s *Source) {
	if !e.start(tagSource) {
		return
	}
	if s.ID != "" {
		e.part(tagID, feedIRI(s.ID))
	}
	e.part(tagTitle, s.Title)
	if !s.Updated.IsZero() {
		e.part(tagUpdated, FormatISO8601(s.Updated))
	}
	for _, l := range [...]Link{{Rel: "alternate", URL: s.Link}, {Rel: "self", URL: s.Self}} {
		if l.URL != "" {
			e.Start(tagLink)
			e.Attr(attrRel, l.Rel)
			e.URLAttr(attrHref, l.URL)
			e.End(tagLink)
		}
	}
	e.End(tagSource)
}

func (e atom03Encoder) begin(h *head, x *extras) {
	e.root(Atom03, tagFeed, ns.Atom03, h, x)
	e.Attr(attrVersion, "0.3")
	e.atomHead(h)
	e.link(&Link{Rel: "icon", Type: mediatype.OfURL(h.Icon), URL: h.Icon}, 0)
	e.link(&Link{Rel: "logo", Type: mediatype.OfURL(h.Logo), URL: h.Logo}, 0)
	e.subtitle(tagTagline, h.Description)
	e.iso8601(tagModified, h.Updated)
	e.iso8601(dctermsIssued, h.Published)
	e.people(h.Authors)
	e.webmaster(h.Webmaster)
	e.subjects(h.Categories)
	e.leaf(tagCopyright, h.Rights)
	e.leaf(tagGenerator, h.Generator)
	e.schedule(h.TTL)
	e.extensions()
}

func (e atom03Encoder) item(it *Item, urls htmlscan.Edits, x *extras) {
	e.startEntry(it, x)
	e.iso8601(tagIssued, it.Published)
	e.iso8601(tagModified, it.Updated)
	e.people(it.Authors)
	e.subjects(it.Categories)
	e.entryText(tagSummary, it.Summary, it.Link, nil)
	e.entryText(tagContent, it.Content, it.Link, urls)
	e.prose(wfwCommentRSS, it.CommentsFeed)
	e.dcSource(&it.Source)
	e.endEntry(it)
}

func (e atom03Encoder) end() { e.End(tagFeed) }

// people writes the one author that Atom 0.3 allows, and the rest as contributors.
func (e atom03Encoder) people(people []Person) {
	if len(people) > 0 {
		e.atomPeople(tagAuthor, people[:1])
		e.atomPeople(tagContributor, people[1:])
	}
}

// atom03LinkType returns the likely type of a link, since Atom 0.3 requires one.
func atom03LinkType(rel string) string {
	if isFeedRel(rel) {
		return Atom03.MediaType()
	}
	return "text/html"
}

// The rest is the same in both versions of Atom.

func (e *xmlEncoder) atomHead(h *head) {
	e.Attr(attrLang, h.Language)
	e.url(tagID, h.ID)
	e.leaf(tagTitle, h.Title)
	e.link(&Link{Rel: "alternate", Type: "text/html", URL: h.Link}, 0)
	e.channelLinks(h)
}

func (e *xmlEncoder) startEntry(it *Item, x *extras) {
	e.extras = x
	e.Start(tagEntry)
	e.Attr(attrLang, it.Language)
	e.url(tagID, it.ID)
	e.leaf(tagTitle, it.Title)
	e.link(&Link{Rel: "alternate", Type: "text/html", URL: it.Link}, 0)
}

func (e *xmlEncoder) endEntry(it *Item) {
	if it.Comments != "" {
		e.link(&Link{Rel: "replies", Type: "text/html", URL: it.Comments}, 0)
	}
	if files := it.Enclosures; len(files) > 0 {
		main := mainEnclosure(files) // it goes first, for the readers that take only one
		e.enclosureLinks(files[main : main+1])
		e.enclosureLinks(files[:main])
		e.enclosureLinks(files[main+1:])
	}
	e.links(it.Links)
	e.thumbnail(it.Image)
	e.extensions()
	e.End(tagEntry)
}

func (e *xmlEncoder) enclosureLinks(files []Enclosure) {
	for _, f := range files {
		e.link(&Link{Rel: "enclosure", URL: f.URL, Type: f.Type, Title: f.Title}, f.Size)
	}
}

func (e *xmlEncoder) subtitle(t *xmlw.Tag, text Text) {
	if !text.html {
		e.leaf(t, text.s)
	} else if e.startHTML(t) {
		e.EndMarkup(t, append(e.StartMarkup(), text.s...))
	}
}

// entryText writes a summary or content. Many readers take those for HTML
// whatever their type, so plain text that would then look different is made HTML.
func (e *xmlEncoder) entryText(t *xmlw.Tag, text Text, link string, urls htmlscan.Edits) {
	has := func(c byte) bool { return strings.IndexByte(text.s, c) >= 0 }
	switch {
	case text.IsZero():
	case !text.html && !has('\n') && !has('<') && !has('&'):
		e.leaf(t, text.s)
	case !e.startHTML(t):
	case !text.html:
		e.EndText(t, text.s, xmlw.PlainAsHTML)
	default:
		e.base(link, text, Text{})
		e.EndMarkup(t, urls.Append(e.StartMarkup(), text.s))
	}
}

// startHTML starts an element that holds HTML, and reports whether it did.
func (e *xmlEncoder) startHTML(t *xmlw.Tag) bool {
	if !e.start(t) {
		return false
	}
	if e.format == Atom03 {
		e.RawAttrs(&atom03HTML)
	} else {
		e.RawAttrs(&atomHTML)
	}
	return true
}

func (e *xmlEncoder) atomPeople(t *xmlw.Tag, people []Person) {
	url := tagURI
	if e.format == Atom03 {
		url = tagURL
	}
	for i := range people {
		if p := &people[i]; e.start(t) {
			e.part(tagName, p.Name)
			e.part(url, p.URL)
			e.part(tagEmail, p.Email)
			e.End(t)
		}
	}
}
