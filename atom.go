package feed

import (
	"github.com/feed/feed/internal/uri"
	"github.com/feed/feed/internal/xmlw"
)

func (d *document) atomBegin() {
	c := &d.channel
	d.root(nsNone, "feed", nsAtom)
	d.atomHead(c.Link)
	d.atomText("subtitle", c.Description)
	d.token("updated", d.iso8601(d.requiredChannelDate()))
	d.atomPeople("author", d.requiredAuthors())
	d.atomCategories(c.Categories)
	d.leaf("rights", c.Rights)
	d.leaf("generator", c.Generator)
	d.leaf("icon", c.Icon)
	d.leaf("logo", c.Logo)
	d.schedule()
	d.extensions()
}

func (d *document) atomEntry() {
	it := &d.item
	d.atomEntryHead(it.Link)
	date := d.iso8601(it.Published)
	d.token("published", date)
	if date == "" || !it.Updated.IsZero() {
		date = d.iso8601(d.requiredUpdated())
	}
	d.token("updated", date)
	d.atomPeople("author", it.Authors)
	d.atomCategories(it.Categories)
	d.atomText("summary", it.Summary)
	if it.Link == "" {
		d.atomText("content", d.requiredContent())
	} else {
		d.atomText("content", it.Content)
	}
	d.link("replies", "application/atom+xml", it.CommentsFeed)
	if s := &it.Source; !s.isZero() && d.start("source") {
		if s.ID != "" {
			d.child("id", feedIRI(s.ID))
		}
		d.child("title", s.Title)
		for _, l := range [...]Link{{Rel: "alternate", URL: s.Link}, {Rel: "self", URL: s.Self}} {
			if l.URL != "" {
				d.xml.Start("link")
				d.xml.Attr("rel", l.Rel)
				d.xml.Attr("href", l.URL)
				d.xml.End()
			}
		}
		d.xml.End()
	}
	d.atomEntryEnd()
}

func (d *document) atomCategories(categories []Category) {
	for _, c := range categories {
		if d.start("category") {
			d.xml.Attr("term", c.Term)
			if uri.IsIRI(c.Scheme) {
				d.xml.Attr("scheme", c.Scheme)
			}
			d.xml.OptAttr("label", c.Label)
			d.xml.End()
		}
	}
}

func (d *document) atom03Begin() {
	c := &d.channel
	d.root(nsNone, "feed", nsAtom03)
	d.xml.Attr("version", "0.3")
	d.atomHead(d.home)
	d.link("icon", mediaTypeOf(c.Icon), c.Icon)
	d.link("logo", mediaTypeOf(c.Logo), c.Logo)
	d.atomText("tagline", c.Description)
	d.token("modified", d.iso8601(d.requiredChannelDate()))
	d.leafNS(nsDCTerms, "issued", d.iso8601(c.Published))
	d.atom03People(d.requiredAuthors())
	d.webmaster()
	d.subjects(c.Categories)
	d.leaf("copyright", c.Rights)
	d.leaf("generator", c.Generator)
	d.schedule()
	d.extensions()
}

func (d *document) atom03Entry() {
	it := &d.item
	d.atomEntryHead(d.requiredLink())
	modified := d.requiredUpdated()
	d.token("issued", d.iso8601(firstDate(it.Published, modified)))
	d.token("modified", d.iso8601(modified))
	d.atom03People(it.Authors)
	d.subjects(it.Categories)
	d.atomText("summary", it.Summary)
	d.atomText("content", it.Content)
	d.leafNS(nsWfw, "commentRss", it.CommentsFeed)
	d.source()
	d.atomEntryEnd()
}

// atom03People writes the one author that Atom 0.3 allows, and the rest as contributors.
func (d *document) atom03People(people []Person) {
	if len(people) > 0 {
		d.atomPeople("author", people[:1])
		d.atomPeople("contributor", people[1:])
	}
}

// atom03LinkType returns the likely type of a link, since Atom 0.3 requires one.
func atom03LinkType(rel string) string {
	switch rel {
	case "self", "first", "last", "next", "previous", "current", "prev-archive", "next-archive":
		return Atom03.MediaType()
	}
	return "text/html"
}

// The rest is the same in both versions of Atom.

func (d *document) atomHead(link string) {
	c := &d.channel
	if c.Language != "" {
		d.xml.AttrNS(xmlw.XML, "lang", c.Language)
	}
	d.leaf("id", channelIRI(c))
	d.leaf("title", c.Title)
	d.link("alternate", "text/html", link)
	d.channelLinks()
}

func (d *document) atomEntryHead(link string) {
	d.xml.Start("entry")
	d.leaf("id", d.iri(d.item.ID))
	d.leaf("title", d.requiredTitle())
	d.link("alternate", "text/html", link)
}

func (d *document) atomEntryEnd() {
	it := &d.item
	d.link("replies", "text/html", it.Comments)
	for _, e := range it.Enclosures {
		if d.startLink(&Link{Rel: "enclosure", URL: e.URL, Type: e.Type, Title: e.Title}) {
			d.xml.OptAttr("length", d.positive(e.Size))
			d.xml.End()
		}
	}
	d.links(it.Links)
	d.thumbnail()
	d.extensions()
	d.xml.End()
}

func (d *document) atomText(name string, t Text) {
	if !t.html {
		d.leaf(name, t.s)
	} else if d.start(name) {
		if d.format == Atom03 {
			d.xml.Attr("type", "text/html")
			d.xml.Attr("mode", "escaped")
		} else {
			d.xml.Attr("type", "html")
		}
		d.xml.CDATA(t.s)
		d.xml.End()
	}
}

func (d *document) atomPeople(name string, people []Person) {
	for _, p := range people {
		if d.start(name) {
			d.child("name", p.Name)
			if d.format == Atom03 {
				d.child("url", p.URL)
			} else {
				d.child("uri", p.URL)
			}
			d.child("email", p.Email)
			d.xml.End()
		}
	}
}
