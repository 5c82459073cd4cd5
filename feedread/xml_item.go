package feedread

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/uri"
	"github.com/feed/feed/internal/syntax/valid"
	"github.com/feed/feed/internal/syntax/xmltree"
)

// item reads the parts of an item in any XML format.
func (s *scope) item(n *xmltree.Node, it *feed.Item) {
	s.strayText(n)
	s.mainLink(&it.Link)
	guid := s.find("rss:guid")
	if guid != nil && it.Link == "" {
		if id := text(guid.Node); uri.IsWeb(id) && isPermalink(guid.Node) {
			s.note(feed.Info, codes.GUIDAsLink, guid.Line, "Link",
				"the item has no link, so its permalink guid is used instead; "+
					"not every reader does that, so add a link")
			it.Link = id
		}
	}
	about := strings.TrimSpace(n.Attr("about"))
	s.page = absolute(it.Link)
	hasGUID := about != "" || (guid != nil && text(guid.Node) != "")
	s.hasID = it.Link != "" || hasGUID
	s.lacksID = !hasGUID && s.find("atom:id") == nil
	s.idFromText = s.lacksID && it.Link == ""
	s.separateCreators()
	s.each(func(p *part) bool { return s.itemPart(p, it) })
	s.otherDates(it)
	s.media(it)
	s.otherFormat(it)
	s.xhtmlBody(it)

	if s.Version == "rss1.0" {
		s.checkAbout(n.Line, about)
	}
	it.ID = cmp.Or(it.ID, about)
	if it.ID == "" && s.isAtom() {
		s.warn(codes.NoID, n.Line, "ID",
			"the entry has no id, which Atom requires, "+
				"so readers may show it again after an edit; add one")
	}
	s.itemLanguage(n, it)
	s.lostAttrs(n)
	it.Extensions = s.extensions()
}

// itemLanguage reads an item's dc:language, or else its xml:lang.
func (s *scope) itemLanguage(n *xmltree.Node, it *feed.Item) {
	tag := strings.TrimSpace(n.Attr("lang"))
	if p := s.find("dc:language"); p != nil {
		tag = cmp.Or(text(p.Node), tag)
		// A list of languages says more than the field can, so its elements are kept.
		isAnother := func(q part) bool { return q.key == p.key && q.Node != p.Node }
		p.done = !slices.ContainsFunc(s.parts, isAnother)
	}
	s.setLanguage(it, tag)
	s.language = cmp.Or(tag, s.Channel.Language)
}

// itemPart reads one part of an item, and reports whether it is done.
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
		return it.Comments == "" &&
			set(s, p, "Comments", &it.Comments, s.url(p.Node, "Comments", resource(p.Node)))
	case "wfw:commentRss":
		url := s.url(p.Node, "CommentsFeed", text(p.Node))
		return set(s, p, "CommentsFeed", &it.CommentsFeed, url)
	case "rss:enclosure", "enc:enclosure":
		s.enclosure(p, it, cmp.Or(p.Attr("url"), p.Attr("href"), resource(p.Node)))
		return !s.keepEnclosure(p, it)
	case "rss:source":
		source := feed.Source{Title: s.plain(p.Node, "Source.Title")}
		source.Self = s.url(p.Node, "Source.Self", p.Attr("url"))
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

// otherDates reads the dates that serve as the date of publication if there is no other.
func (s *scope) otherDates(it *feed.Item) {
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
			p.done = it.Published.IsZero() || t.IsZero()
			it.Published = cmp.Or(it.Published, t)
			p.as = &feed.Element{Space: ns.DCTerms, Name: "created", Text: feed.FormatISO8601(t)}
		}
	}
	if p := s.find("dcterms:created"); p != nil && it.Published.IsZero() {
		it.Published, p.done = s.dateOf(p, "Published"), true
	}
}

// xhtmlBody reads the XHTML body in which some RSS feeds put an item's content.
func (s *scope) xhtmlBody(it *feed.Item) {
	if !it.Content.IsZero() || !s.hasID {
		return
	}
	if p := s.find("xhtml:body"); p != nil {
		it.Content, p.done = s.html(p.Node, "Content", xhtml(p.Node)), true
	}
}

// otherFormat reads Atom's elements in RSS, and RSS's in Atom, when they have no
// namespace of their own and the item lacks the value otherwise.
func (s *scope) otherFormat(it *feed.Item) {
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
		s.recovered(codes.UndefinedElement, p.Line, "",
			"%q belongs to another format, so many readers ignore it; "+
				"it is read as in that one; use this format's own element", p.String())
	}
}

// enclosure adds an enclosure, unless it repeats another.
func (s *scope) enclosure(p *part, it *feed.Item, address string) {
	e := feed.Enclosure{
		URL:   s.url(p.Node, "Enclosures", address),
		Type:  strings.TrimSpace(p.Attr("type")),
		Title: p.Attr("title"),
		Size:  s.number(p.Line, "Enclosures", p.Attr("length")),
	}
	// A module's enclosure often repeats the format's own, but RSS 1.0 has none of its own.
	isRepeat := !p.own && s.Format != feed.RSS1 &&
		len(it.Enclosures) > 0 && it.Enclosures[0].URL == e.URL
	switch {
	case uri.Trim(address) == "":
		attr := "url"
		if p.key == "enc:enclosure" {
			attr = "resource"
		}
		s.warn(codes.BadEnclosure, p.Line, "Enclosures",
			"the enclosure has no %q, so there is nothing to download; "+
				"it is left out; add it", attr)
	case e.URL == "": // it has been reported as unsafe
	case len(it.Enclosures) > 0 && it.Enclosures[len(it.Enclosures)-1] == e:
		s.note(feed.Info, codes.Superseded, p.Line, "Enclosures",
			"the enclosure is the same as the one before, and is left out")
	case !isRepeat:
		it.Enclosures = append(it.Enclosures, e)
	}
}

// keepEnclosure keeps the first enclosure of an RSS 2.0 item as an element too, if it has
// attributes of another module, such as Sparkle's signature. It reports whether it did.
func (s *scope) keepEnclosure(p *part, it *feed.Item) bool {
	more := foreignAttrs(p.Node)
	if more == nil || s.Format != feed.RSS2 || !p.own || len(it.Enclosures) != 1 {
		return false
	}
	e := it.Enclosures[0]
	url := uri.Resolve("", e.URL)
	if url == "" || !valid.MediaType(e.Type) || !s.first("kept enclosure") {
		return false
	}
	p.as = &feed.Element{Name: "enclosure", Attrs: append([]feed.Attr{
		{Name: "url", Value: url},
		{Name: "length", Value: strconv.FormatInt(e.Size, 10)},
		{Name: "type", Value: e.Type},
	}, more...)}
	return true
}

// dcSource reads a source that is an address or an ID. Any other is kept as an element.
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
