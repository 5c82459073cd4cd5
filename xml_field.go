package feed

import (
	"cmp"
	"net/url"
	"strings"
	"time"

	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/dates"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/xmlw"
)

// This file writes the fields that several XML formats carry in the same way.

// link writes an Atom link. Its size is in bytes, or zero.
func (e *xmlEncoder) link(l *Link, size int64) {
	if l.URL == "" {
		return
	}
	tag, space, mediaType := atomLink, ns.Atom.URI, l.Type
	if e.format == Atom || e.format == Atom03 {
		tag, space = tagLink, e.space
	}
	if e.format == Atom03 && mediaType == "" {
		mediaType = atom03LinkType(l.Rel)
	}
	if e.extras.mayHave(space, "link") && e.extras.has(new(linkKey(space, l))) {
		return
	}
	e.leaveRDF()
	e.Start(tag)
	if l.Rel == "alternate" && mediaType == "text/html" { // every entry has one
		e.RawAttrs(&relAlternate)
		e.RawAttrs(&typeHTML)
	} else {
		e.Attr(attrRel, l.Rel)
		e.Attr(attrType, mediaType)
	}
	e.URLAttr(attrHref, l.URL)
	e.Attr(tagTitle, l.Title)
	e.positiveAttr(attrLength, size)
	e.End(tag)
}

func (e *xmlEncoder) links(links []Link) {
	for i := range links {
		e.link(&links[i], 0)
	}
}

// channelLinks writes Self, Hubs and Links.
func (e *xmlEncoder) channelLinks(h *head) {
	e.link(&Link{Rel: "self", Type: e.format.MediaType(), URL: h.Self}, 0)
	for _, hub := range h.Hubs {
		e.link(&Link{Rel: "hub", URL: hub}, 0)
	}
	e.links(h.Links)
}

// identifier writes the channel's ID for RSS, which has no element for it.
func (e *xmlEncoder) identifier(h *head) {
	if h.ID != h.Link {
		e.prose(dcIdentifier, h.ID)
	}
}

// rssImage fills and ends the image element of either RSS.
func (e *xmlEncoder) rssImage(h *head) {
	e.part(tagURL, h.Logo)
	e.Leaf(tagTitle, h.Title, xmlw.Numeric)
	e.part(tagLink, h.Link)
	e.End(tagImage)
}

// description writes the channel's description in either RSS. It should be
// plain text, but some readers take it for HTML. So text that would be changed
// by that, such as "<img>" but not "Q&A", is written as HTML.
func (e *xmlEncoder) description(text string) {
	if strings.ContainsAny(text, "<&") && chars.OneLine(HTML(text).Plain()) != chars.OneLine(text) {
		e.writeLeaf(tagDescription, text, xmlw.PlainAsHTML)
	} else {
		e.prose(tagDescription, text)
	}
}

// base gives the element just started a post's link as xml:base, if its HTML links
// to a footnote or the like. Some readers would resolve that against the feed's URL.
func (e *xmlEncoder) base(link string, a, b Text) {
	hasLink := (a.html && hasFragmentLink(a.s)) || (b.html && hasFragmentLink(b.s))
	if hasLink && link != "" {
		e.URLAttr(attrBase, link)
	}
}

// hasFragmentLink reports whether HTML seems to have an href that starts with "#".
func hasFragmentLink(html string) bool {
	for chars.Has(html, '#') {
		i := strings.IndexByte(html, '#')
		if strings.HasSuffix(strings.TrimRight(html[:i], `"'`), "href=") {
			return true
		}
		html = html[i+1:]
	}
	return false
}

// creators writes all the names in one dc:creator, since most readers show only
// one. Several people are also listed apart, so that no one need split at commas.
func (e *xmlEncoder) creators(people []Person) {
	if len(people) == 0 || !e.start(dcCreator) {
		return
	}
	b := xmlw.Numeric.Append(e.Content(), people[0].Name)
	for _, p := range people[1:] {
		b = xmlw.Numeric.Append(append(b, ", "...), p.Name)
	}
	e.EndWith(dcCreator, b)
	if len(people) > 1 {
		for i := range people {
			e.Leaf(dcContributor, people[i].Name, xmlw.Numeric)
		}
	}
}

func (e *xmlEncoder) subjects(categories []Category) {
	for i := range categories {
		e.prose(dcSubject, categories[i].Term)
	}
}

// resource writes an empty element that points to a URL in RDF's way.
func (e *xmlEncoder) resource(t *xmlw.Tag, url string) {
	if url != "" && e.start(t) {
		e.URLAttr(rdfResource, url)
		e.End(t)
	}
}

func (e *xmlEncoder) webmaster(p Person) {
	if p.Name != p.Email {
		e.prose(dcPublisher, p.Name)
	}
	if p.Email != "" {
		e.resource(adminErrorReportsTo, "mailto:"+url.PathEscape(p.Email))
	}
}

// dcSource writes a source for a format that has no element for it.
func (e *xmlEncoder) dcSource(s *Source) {
	if s.isZero() {
		return
	}
	address := cmp.Or(s.Self, s.Link)
	if address == "" && s.ID != "" {
		address = feedIRI(s.ID) // any other text would be taken for a citation
	}
	e.prose(dcSource, address)
	e.prose(agSource, s.Title)
}

func (e *xmlEncoder) thumbnail(url string) {
	if url != "" && !e.replaced(mediaThumbnail) {
		e.leaveRDF()
		e.Start(mediaThumbnail)
		e.URLAttr(tagURL, url)
		e.End(mediaThumbnail)
	}
}

// schedule writes a TTL as so many updates in a period.
func (e *xmlEncoder) schedule(ttl time.Duration) {
	if ttl == 0 || e.replaced(syUpdatePeriod) || e.replaced(syUpdateFrequency) {
		return
	}
	period, times := dates.Schedule(ttl)
	e.leaf(syUpdatePeriod, period)
	e.number(syUpdateFrequency, times)
}
