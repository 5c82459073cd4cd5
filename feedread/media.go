package feedread

import (
	"cmp"
	"slices"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/bind"
	"github.com/feed/feed/internal/xmltree"
)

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
				// A bad one reads as zero. The element is kept, and package podcast reports it.
				it.Enclosures[0].Duration, _ = bind.Seconds.Read(text(p.Node))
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
	e.Size, e.Duration = s.number(p.Line, "Enclosures", p.Attr("fileSize")), s.duration(p.Line, p.Attr("duration"))
	it.Enclosures = append(it.Enclosures, e)
	return true
}
