package feed

import (
	"cmp"
	"time"

	"github.com/feed/feed/internal/uri"
	"github.com/feed/feed/internal/xmlw"
)

func (d *document) rss2Begin() {
	c := &d.channel
	d.root(nsNone, "rss", nsNone)
	d.xml.Attr("version", "2.0")
	d.xml.Start("channel")
	d.prose("title", c.Title)
	d.leaf("link", d.home)
	d.prose("description", d.requiredDescription())
	d.leaf("language", c.Language)
	d.prose("copyright", c.Rights)
	d.rss2Authors("managingEditor", c.Authors)
	if c.Webmaster.Email != "" {
		d.prose("webMaster", d.mailbox(c.Webmaster))
	} else {
		d.leafNS(nsDC, "publisher", c.Webmaster.Name)
	}
	d.token("pubDate", d.rfc822(c.Published))
	d.token("lastBuildDate", d.rfc822(d.updated))
	d.rss2Categories(c.Categories)
	d.prose("generator", c.Generator)
	if c.TTL > 0 {
		d.leaf("ttl", d.number(int64((c.TTL-1)/time.Minute+1)))
	}
	if c.Logo != "" && d.start("image") {
		d.rssImage()
	}
	d.identifier()
	d.leafNS(nsAtom, "icon", c.Icon)
	d.channelLinks()
	d.extensions()
}

// rssImage fills and ends the image element of either RSS.
func (d *document) rssImage() {
	d.child("url", d.channel.Logo)
	d.xml.Leaf("title", d.channel.Title, xmlw.Numeric)
	d.child("link", d.home)
	d.xml.End()
}

func (d *document) rss2Item() {
	it := &d.item
	d.xml.Start("item")
	description, content := it.Summary, it.Content
	if description.IsZero() {
		description, content = content, Text{}
	}
	if description.IsZero() {
		d.prose("title", d.requiredTitle())
	} else {
		d.prose("title", it.Title)
	}
	d.leaf("link", it.Link)
	if d.start("guid") {
		if it.ID == it.Link && uri.IsWeb(it.ID) {
			d.xml.RawAttrs(` isPermaLink="true"`)
		} else {
			d.xml.RawAttrs(` isPermaLink="false"`)
		}
		d.xml.Text(it.ID, xmlw.Named)
		d.xml.End()
	}
	d.token("pubDate", d.rfc822(it.date()))
	d.leafNS(nsAtom, "updated", d.iso8601(it.edited()))
	d.rss2Authors("author", it.Authors)
	d.rss2Categories(it.Categories)
	d.htmlNS(nsNone, "description", description)
	d.htmlNS(nsContent, "encoded", content)
	d.leaf("comments", it.Comments)
	d.leafNS(nsWfw, "commentRss", it.CommentsFeed)
	d.rss2Enclosures(it.Enclosures)
	d.thumbnail()
	if !it.Source.isZero() {
		d.rss2Source(&it.Source)
	}
	d.links(it.Links)
	d.extensions()
	d.xml.End()
}

func (d *document) rss2Source(s *Source) {
	if url := cmp.Or(s.Self, s.Link); url == "" {
		d.source()
	} else if d.start("source") {
		d.xml.Attr("url", url)
		d.endWith(cmp.Or(s.Title, url))
	}
}

func (d *document) rss2End() {
	d.xml.End()
	d.endRoot()
}

// edited returns Updated if it says more than the item's date does, or else zero.
func (it *Item) edited() time.Time {
	if it.Published.IsZero() || it.Updated.Unix() == it.Published.Unix() {
		return time.Time{}
	}
	return it.Updated
}

// isMailbox reports whether RSS 2.0's own element can name these people.
// It holds one person, who must have an address.
func isMailbox(people []Person) bool {
	return len(people) == 1 && people[0].Email != "" && people[0].Name != people[0].Email
}

func (d *document) rss2Authors(name string, people []Person) {
	switch {
	case d.replaced(nsDC.URI, "creator"), d.replaced("", name): // the two must not stand together
	case isMailbox(people):
		d.prose(name, d.mailbox(people[0]))
	default:
		d.creators(people)
	}
}

func (d *document) rss2Categories(categories []Category) {
	for _, c := range categories {
		if d.start("category") {
			d.xml.OptAttr("domain", c.Scheme)
			d.endWith(c.Term)
		}
	}
}

// rss2Enclosures writes the first as the enclosure, of which an item may
// have one, and the rest as Media RSS.
func (d *document) rss2Enclosures(enclosures []Enclosure) {
	for i, e := range enclosures {
		switch {
		case i == 0 && d.start("enclosure"):
			d.xml.Attr("url", e.URL)
			d.xml.Attr("length", d.number(e.Size))
			d.xml.Attr("type", e.Type)
			d.xml.End()
		case i > 0 && !d.ext.explicit[elementKey{nsMedia.URI, "content", e.URL}]:
			d.xml.StartNS(nsMedia, "content")
			d.xml.Attr("url", e.URL)
			d.xml.Attr("type", e.Type)
			d.xml.OptAttr("fileSize", d.positive(e.Size))
			d.xml.OptAttr("duration", d.positive(seconds(e.Duration)))
			if e.Title != "" {
				d.xml.StartNS(nsMedia, "title")
				d.endWith(e.Title)
			}
			d.xml.End()
		}
	}
}
