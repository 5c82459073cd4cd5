package feedread

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/uri"
	"github.com/feed/feed/internal/xmltree"
)

// item reads the parts of an item in any XML format.
func (s *scope) item(n *xmltree.Node, it *feed.Item) {
	s.mainLink(&it.Link)
	if guid := s.find("rss:guid"); guid != nil && it.Link == "" {
		if id := text(guid.Node); uri.IsWeb(id) && !strings.EqualFold(strings.TrimSpace(guid.Attr("isPermaLink")), "false") {
			s.note(feed.Info, "guid-as-link", guid.Line, "Link", "the item has no link, so its permalink guid stands in; not every reader does that, so add a link")
			it.Link = id
		}
	}
	s.page = absolute(it.Link)
	s.each(func(p *part) bool { return s.itemPart(p, it) })
	s.spareDates(it)
	s.media(it)

	if it.ID == "" {
		it.ID = n.Attr("about")
		if it.ID = strings.TrimSpace(it.ID); it.ID == "" && s.isAtom() {
			s.note(feed.Warning, "no-id", n.Line, "ID", "the entry has no id, which Atom requires, so readers may show it again after an edit; add one")
		}
	}
	it.Extensions = s.extensions()
}

func (s *scope) itemPart(p *part, it *feed.Item) bool {
	switch p.key {
	case "rss:title", "atom:title":
		return set(s, p, "Title", &it.Title, s.plain(p.Node, "Title"))
	case "dc:title":
		return it.Title == "" && set(s, p, "Title", &it.Title, s.plain(p.Node, "Title"))
	case "rss:guid", "atom:id":
		return set(s, p, "ID", &it.ID, text(p.Node))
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
		p.as = new(atomElement("rights", s.plain(p.Node, "")))
		return p.as.Text == "" || !s.first("rights")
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
	case strings.Contains(v, " ") && !s.hasSourceTitle():
		return false
	default:
		source.ID = v
	}
	return true
}

func (s *scope) hasSourceTitle() bool { return s.first("ag:source") && s.find("ag:source") != nil }

// media reads what Media RSS and iTunes say of the model's own fields.
func (s *scope) media(it *feed.Item) {
	var thumbnail *part
	thumbnails := 0
	for i := range s.parts {
		switch p := &s.parts[i]; p.key {
		case "media:thumbnail":
			thumbnail, thumbnails = cmp.Or(thumbnail, p), thumbnails+1
		case "media:content", "media:group":
			if p.done = i > 0 && s.furtherEnclosure(p, &s.parts[i-1], it); p.done {
				continue
			}
			if n := p.Child("thumbnail"); n != nil && n.Space == nsMedia {
				it.Image, thumbnails = cmp.Or(it.Image, s.url(n, "Image", n.Attr("url"))), thumbnails+1
			}
		case "itunes:duration":
			if len(it.Enclosures) > 0 && it.Enclosures[0].Duration == 0 {
				it.Enclosures[0].Duration = clockDuration(text(p.Node))
			}
		}
	}
	if p := thumbnail; p != nil {
		it.Image = cmp.Or(s.url(p.Node, "Image", p.Attr("url")), it.Image)
		p.done = thumbnails == 1 && len(p.Attrs) == 1 && p.Attr("url") != ""
	}
}

// furtherEnclosure reads a media:content that goes on where the one enclosure
// of RSS 2.0 ends, and says no more than an enclosure can.
func (s *scope) furtherEnclosure(p, previous *part, it *feed.Item) bool {
	follows := previous.key == "rss:enclosure" || previous.key == "media:content" && previous.done
	if !follows || p.key != "media:content" || len(it.Enclosures) == 0 || p.Attr("type") == "" || p.Attr("url") == "" || len(p.Children) > 1 ||
		slices.ContainsFunc(p.Attrs, func(a xmltree.Attr) bool {
			return !slices.Contains([]string{"url", "type", "fileSize", "duration"}, a.Local)
		}) {
		return false
	}
	e := feed.Enclosure{URL: s.url(p.Node, "Enclosures", p.Attr("url")), Type: p.Attr("type")}
	if e.URL == "" || e.URL == it.Enclosures[0].URL {
		return false
	}
	for _, c := range p.Children {
		if e.Title = text(c); s.key(c) != "media:title" || len(c.Attrs) > 0 {
			return false
		}
	}
	e.Size, e.Duration = s.number(p.Line, "Enclosures", p.Attr("fileSize")), clockDuration(p.Attr("duration"))
	it.Enclosures = append(it.Enclosures, e)
	return true
}

// clockDuration reads "754", "12:34" or "0:12:34", and returns zero for anything else.
func clockDuration(s string) time.Duration {
	seconds := 0.0
	for field := range strings.SplitSeq(s, ":") {
		n, err := strconv.ParseFloat(strings.TrimSpace(field), 64)
		if seconds = seconds*60 + n; err != nil || !(0 <= n && seconds < 9e9) {
			return 0
		}
	}
	return time.Duration(seconds * float64(time.Second))
}
