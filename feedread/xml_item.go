package feedread

import (
	"cmp"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/uri"
	"github.com/feed/feed/internal/xmltree"
)

// item reads the parts of an item in any XML format.
func (s *scope) item(n *xmltree.Node, it *feed.Item) {
	s.strayText(n)
	s.mainLink(&it.Link)
	if guid := s.find("rss:guid"); guid != nil && it.Link == "" {
		if id := text(guid.Node); uri.IsWeb(id) && isPermalink(guid.Node) {
			s.note(feed.Info, "guid-as-link", guid.Line, "Link", "the item has no link, so its permalink guid stands in; not every reader does that, so add a link")
			it.Link = id
		}
	}
	s.page = absolute(it.Link)
	s.each(func(p *part) bool { return s.itemPart(p, it) })
	s.spareDates(it)
	s.media(it)
	s.borrowed(it)

	about := strings.TrimSpace(n.Attr("about"))
	if s.Version == "rss1.0" {
		s.checkAbout(n.Line, about)
	}
	if it.ID = cmp.Or(it.ID, about); it.ID == "" && s.isAtom() {
		s.note(feed.Warning, "no-id", n.Line, "ID", "the entry has no id, which Atom requires, so readers may show it again after an edit; add one")
	}
	s.language = s.Channel.Language
	language := s.itemLanguage(n)
	s.lostAttrs(n)
	it.Extensions = append(s.extensions(), language...)
}

// itemLanguage returns an item's own xml:lang as an element, since an extension cannot be an attribute.
func (s *scope) itemLanguage(n *xmltree.Node) []feed.Extension {
	tag := n.Attr("lang")
	if tag == "" || strings.EqualFold(tag, s.language) || !languageTag.MatchString(tag) || s.find("dc:language") != nil {
		return nil
	}
	s.language = tag
	return []feed.Extension{feed.Element{Space: feed.Namespace{Prefix: "dc", URI: uriOf["dc"]}, Name: "language", Text: tag}}
}

func (s *scope) itemPart(p *part, it *feed.Item) bool {
	switch p.key {
	case "rss:title", "atom:title":
		return set(s, p, "Title", &it.Title, s.plain(p.Node, "Title"))
	case "dc:title":
		return it.Title == "" && set(s, p, "Title", &it.Title, s.plain(p.Node, "Title"))
	case "rss:guid":
		return set(s, p, "ID", &it.ID, s.guid(p))
	case "atom:id":
		return set(s, p, "ID", &it.ID, s.id(p))
	case "rss:description":
		return set(s, p, "Summary", &it.Summary, s.markup(p.Node, "Summary"))
	case "dc:description":
		return it.Summary.IsZero() && set(s, p, "Summary", &it.Summary, s.prose(p.Node, "Summary"))
	case "atom:summary":
		return set(s, p, "Summary", &it.Summary, s.atomText(p.Node, "Summary"))
	case "content:encoded":
		return set(s, p, "Content", &it.Content, s.markup(p.Node, "Content"))
	case "atom:content":
		return s.atomContent(p, it)
	case "rss:pubDate", "atom:published", "atom:issued", "dcterms:issued":
		return set(s, p, "Published", &it.Published, s.dateOf(p, "Published"))
	case "atom:updated", "atom:modified", "dcterms:modified":
		return set(s, p, "Updated", &it.Updated, s.dateOf(p, "Updated"))
	case "atom:link":
		return s.itemLink(p, it)
	case "rss:comments":
		return set(s, p, "Comments", &it.Comments, s.url(p.Node, "Comments", text(p.Node)))
	case "annotate:reference":
		return it.Comments == "" && set(s, p, "Comments", &it.Comments, s.url(p.Node, "Comments", resource(p.Node)))
	case "wfw:commentRss":
		return set(s, p, "CommentsFeed", &it.CommentsFeed, s.url(p.Node, "CommentsFeed", text(p.Node)))
	case "rss:enclosure", "enc:enclosure":
		s.enclosure(p, it, cmp.Or(p.Attr("url"), p.Attr("href"), resource(p.Node)))
		return true
	case "rss:source":
		source := feed.Source{Title: s.plain(p.Node, "Source.Title"), Self: s.url(p.Node, "Source.Self", p.Attr("url"))}
		if source.Title == source.Self {
			source.Title = ""
		}
		return set(s, p, "Source", &it.Source, source)
	case "atom:source":
		return s.atomSource(p, it)
	case "ag:source":
		return it.Source.Title == "" && set(s, p, "Source.Title", &it.Source.Title, text(p.Node))
	case "dc:source":
		return s.dcSource(p, &it.Source)
	case "atom:rights", "atom:copyright":
		return s.keepRights(p).IsZero() || !s.first("rights")
	}
	return s.commonPart(p, &it.Authors, &it.Categories)
}

// spareDates reads the dates that stand in for a date of publication.
func (s *scope) spareDates(it *feed.Item) {
	for i := range s.parts {
		switch p := &s.parts[i]; p.key {
		case "dc:date":
			if t := s.dateOf(p, "Published"); it.Published.IsZero() || !t.After(it.Published) {
				p.done = set(s, p, "Published", &it.Published, t)
			} else {
				p.done = set(s, p, "Updated", &it.Updated, t)
			}
		case "atom:created":
			t := s.dateOf(p, "Published")
			if p.done = it.Published.IsZero() || t.IsZero(); p.done {
				it.Published = cmp.Or(it.Published, t)
			}
			p.as = &feed.Element{Space: feed.Namespace{Prefix: "dcterms", URI: uriOf["dcterms"]}, Name: "created", Text: feed.FormatISO8601(t)}
		}
	}
	if p := s.find("dcterms:created"); p != nil && it.Published.IsZero() {
		it.Published, p.done = s.dateOf(p, "Published"), true
	}
}

// borrowed reads Atom's elements in RSS and RSS's in Atom, written with no
// namespace of their own, where the item would otherwise lack what they say.
func (s *scope) borrowed(it *feed.Item) {
	for i := range s.parts {
		p := &s.parts[i]
		switch key := p.key; {
		case p.done || !p.own:
			continue
		case key == "atom:pubDate" && it.Published.IsZero():
			it.Published = s.date(p.Line, "Published", text(p.Node), rfc822)
		case key == "rss:published" && it.Published.IsZero():
			it.Published = s.date(p.Line, "Published", text(p.Node), iso8601)
		case key == "rss:updated" && it.Updated.IsZero():
			it.Updated = s.date(p.Line, "Updated", text(p.Node), iso8601)
		case (key == "atom:description" || key == "rss:summary") && it.Summary.IsZero():
			it.Summary = s.markup(p.Node, "Summary")
		case key == "rss:content" && it.Content.IsZero() && text(p.Node) != "":
			it.Content = s.markup(p.Node, "Content")
		case key == "atom:enclosure":
			s.enclosure(p, it, cmp.Or(p.Attr("url"), p.Attr("href")))
		default:
			continue
		}
		p.done = true
		s.note(feed.Warning, "undefined-element", p.Line, "", "%q belongs to another format, so many readers ignore it; it is read as in that one; use this format's own element", p.String())
	}
}

func (s *scope) enclosure(p *part, it *feed.Item, address string) {
	e := feed.Enclosure{
		URL:   s.url(p.Node, "Enclosures", address),
		Type:  strings.TrimSpace(p.Attr("type")),
		Title: p.Attr("title"),
		Size:  s.number(p.Line, "Enclosures", p.Attr("length")),
	}
	switch {
	case e.URL == "":
		s.note(feed.Warning, "bad-enclosure", p.Line, "Enclosures", "the enclosure has no URL, so there is nothing to download; it is left out; give it a url")
	case len(it.Enclosures) > 0 && it.Enclosures[len(it.Enclosures)-1] == e:
		s.note(feed.Info, "superseded", p.Line, "Enclosures", "the enclosure is the same as the one before, and is left out")
	case p.own || s.Format == feed.RSS1 || len(it.Enclosures) == 0 || it.Enclosures[0].URL != e.URL:
		it.Enclosures = append(it.Enclosures, e)
	}
}

// dcSource reads a source that is an address or an ID. A citation stays an element.
func (s *scope) dcSource(p *part, source *feed.Source) bool {
	switch v := text(p.Node); {
	case source.Self != "" || source.Link != "" || source.ID != "" || s.Format == feed.Atom:
		return false
	case s.Format != feed.RSS2 && uri.IsWeb(v) && uri.Resolve("", v) == v:
		source.Self = v
	case uri.IsIRI(v):
		source.ID = v
	default:
		return false
	}
	return true
}
