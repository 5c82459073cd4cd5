package feedread

import (
	"cmp"
	"mime"
	"slices"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/uri"
	"github.com/feed/feed/internal/syntax/valid"
	"github.com/feed/feed/internal/syntax/xmltree"
)

// relOf returns the relation of an Atom link, in lower case if it has a field.
func relOf(n *xmltree.Node) string {
	rel := ns.Relation(n.Attr("rel"))
	switch lower := strings.ToLower(rel); lower {
	case "alternate", "self", "hub", "enclosure", "replies":
		return lower
	}
	return rel
}

func isPageType(t string) bool {
	return t == "" || strings.HasPrefix(t, "text/html") || t == "application/xhtml+xml"
}

// mainLink finds the link to the page of a channel or an item.
func (s *scope) mainLink(link *string) {
	for i := range s.parts {
		switch p := &s.parts[i]; {
		case p.key != "rss:link":
		case p.Attr("rel") != "":
			p.key = "atom:link" // one that lacks its prefix
		default:
			url := s.url(p.Node, "Link", cmp.Or(text(p.Node), p.Attr("href")))
			p.done = set(s, p, "Link", link, url)
		}
	}
	// A browser must be able to open the main link, and a translation is a last resort.
	for rank := 0; rank <= notWebRank && *link == ""; rank++ {
		for i := 0; i < len(s.parts) && *link == ""; i++ {
			p := &s.parts[i]
			isAlternate := p.key == "atom:link" && !p.done && relOf(p.Node) == "alternate"
			if isAlternate && isPageType(p.Attr("type")) && s.pageRank(p) == rank {
				*link, p.done = s.href(p, "Link"), true
				if p.Attr("title") != "" {
					s.notKept(p.Line, "Link", "attribute", "title")
				}
			}
		}
	}
}

const notWebRank = 3

// pageRank is lowest for the alternate link that serves best as the main one.
func (s *scope) pageRank(p *part) int {
	href := strings.TrimSpace(p.Attr("href"))
	language, _, _ := strings.Cut(p.Attr("hreflang"), "-")
	feedLanguage, _, _ := strings.Cut(s.Channel.Language, "-")
	switch {
	case uri.Scheme(href) != "" && !uri.IsWeb(href):
		return notWebRank
	case language == "":
		return 0
	case strings.EqualFold(language, feedLanguage):
		return 1
	}
	return 2
}

// href returns the address of an Atom link.
func (s *scope) href(p *part, field string) string {
	for _, a := range p.Attrs {
		if strings.EqualFold(a.Local, "href") {
			ref := cmp.Or(a.Value, s.base) // an empty reference is the base itself
			if s.index < 0 && ns.IsPaging(relOf(p.Node)) {
				return s.pageAddress(p.Line, ref, s.rebase(s.base, p.Node))
			}
			return s.url(p.Node, field, ref)
		}
	}
	s.warn(codes.BadLink, p.Line, field,
		`the link has no %q, so readers ignore it; its text, %q, is read as one; `+
			`write <link href="..."/>`, "href", text(p.Node))
	return s.url(p.Node, field, text(p.Node))
}

func (s *scope) link(p *part, field string) feed.Link {
	l := feed.Link{Rel: relOf(p.Node), Title: p.Attr("title")}
	l.URL, l.Type = s.href(p, field), strings.TrimSpace(p.Attr("type"))
	if l.Rel == "search" {
		l.URL = uri.KeepBraces(l.URL, p.Attr("href"))
	}
	return l
}

// channelLink reads an Atom link of a channel, and reports whether the part is done.
func (s *scope) channelLink(p *part) bool {
	field := "Links"
	if relOf(p.Node) == "self" {
		field = "Self"
	}
	c, l := s.Channel, s.link(p, field)
	switch {
	case l.URL == "":
	case l.Rel == "self":
		set(s, p, "Self", &c.Self, l.URL)
		if l.URL == c.Self && s.first("self") {
			kept, _ := s.keepLink(p, l, false)
			return !kept
		}
	case l.Rel == "hub":
		c.Hubs = append(c.Hubs, l.URL)
	case l.Rel == "icon" && s.Format == feed.Atom03 && c.Icon == "":
		c.Icon = l.URL
	case l.Rel == "logo" && s.Format == feed.Atom03 && c.Logo == "":
		c.Logo = l.URL
	default:
		kept, alone := s.keepLink(p, l, true)
		if !alone {
			c.Links = append(c.Links, l)
		}
		return !kept
	}
	return true
}

// itemLink is like channelLink, for an item.
func (s *scope) itemLink(p *part, it *feed.Item) bool {
	l := s.link(p, "Links")
	if l.URL == "" {
		return true
	}
	kept, alone := s.keepLink(p, l, l.Rel != "enclosure")
	isReplies := l.Rel == "replies" && p.own && s.isAtom() && (kept || l.Title == "")
	isFeed := s.Format == feed.Atom && (l.Type == "" || l.Type == feed.Atom.MediaType())
	switch {
	case alone:
	case l.Rel == "enclosure":
		s.enclosure(p, it, l.URL)
	case isReplies && l.Type == "text/html" && it.Comments == "":
		it.Comments = l.URL
	case isReplies && isFeed && it.CommentsFeed == "":
		it.CommentsFeed = l.URL
	default:
		it.Links = append(it.Links, l)
	}
	return !kept
}

// keepLink keeps a link as an element if it says more than a feed.Link can. If
// alone is true, the caller must not also put the link in a field.
func (s *scope) keepLink(p *part, l feed.Link, withLength bool) (kept, alone bool) {
	more := foreignAttrs(p.Node)
	language := p.Attr("hreflang")
	if valid.Language(language) {
		more = append(more, feed.Attr{Name: "hreflang", Value: language})
	}
	// OPDS puts a book's price inside its link, and a catalog's kind in the type of its self link.
	isForeign := func(c *xmltree.Node) bool { return c.Space != "" && c.Space != p.Space }
	hasChildren := slices.ContainsFunc(p.Children, isForeign)
	hasProfile := l.Rel == "self" && strings.Contains(l.Type, "profile=")
	length := p.Attr("length")
	if strings.Trim(length, "0123456789") != "" {
		length = ""
	}
	if len(more) == 0 && !hasChildren && !hasProfile && (length == "" || !withLength) {
		return false, false
	}
	href := uri.Resolve("", l.URL)
	switch {
	case href == "", !valid.Word(l.Rel) && !uri.IsIRI(l.Rel), l.Rel == "self" && !hasProfile:
		return false, false
	case l.Rel == "alternate": // it would replace Link itself, unless it is a translation
		if !valid.Language(language) || !s.first("alternate "+l.Type+" "+language) {
			return false, false
		}
	case l.Rel == "search":
		href = uri.KeepBraces(href, l.URL)
	}
	el := atomElement("link", "")
	addAttr(&el, "rel", l.Rel)
	if t, _, err := mime.ParseMediaType(l.Type); err == nil && strings.Contains(t, "/") {
		addAttr(&el, "type", l.Type)
	}
	addAttr(&el, "href", href)
	addAttr(&el, "title", l.Title)
	addAttr(&el, "length", length)
	el.Attrs = append(el.Attrs, more...)
	for _, c := range p.Children {
		if isForeign(c) && s.expand(keptCost) {
			el.Children = append(el.Children, s.element(c, false))
		}
	}
	p.as = &el
	// It replaces the model's link only in its own version of Atom.
	isOld := p.Space == ns.Atom03.URI || (p.own && s.Format == feed.Atom03)
	if isOld {
		el.Space = ns.Atom03
	}
	return true, l.Rel == "alternate" || isOld != (s.Format == feed.Atom03)
}

// foreignAttrs returns the attributes that other modules have added to n.
func foreignAttrs(n *xmltree.Node) (attrs []feed.Attr) {
	for _, a := range n.Attrs {
		if a.Space != "" && a.Prefix != "xml" && a.Space != ns.Atom.URI {
			attrs = append(attrs, toAttr(a))
		}
	}
	return attrs
}
