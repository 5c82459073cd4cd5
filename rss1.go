package feed

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/feed/feed/internal/uri"
)

func (d *document) rss1Begin() {
	c := &d.channel
	about := d.rss1Abouts()
	d.root(nsRDF, "RDF", nsRSS1)
	d.rss1Start("channel", about)
	d.prose("title", c.Title)
	d.leaf("link", d.home)
	d.prose("description", d.requiredDescription())
	d.identifier()
	d.leafNS(nsDC, "language", c.Language)
	d.leafNS(nsDC, "rights", c.Rights)
	d.creators(c.Authors)
	d.webmaster()
	d.subjects(c.Categories)
	d.leafNS(nsDC, "date", d.iso8601(d.updated))
	d.leafNS(nsDCTerms, "issued", d.iso8601(c.Published))
	if !uri.IsIRI(c.Generator) {
		d.leafNS(nsAtom, "generator", c.Generator)
	} else {
		d.resource(nsAdmin, "generatorAgent", c.Generator)
	}
	d.leafNS(nsAtom, "icon", c.Icon)
	d.schedule()
	logo := d.ids.unique(c.Logo)
	d.resource(nsRSS1, "image", logo)

	d.xml.Start("items")
	d.xml.StartNS(nsRDF, "Seq")
	for _, about := range d.ids.planned {
		d.xml.StartNS(nsRDF, "li")
		d.xml.AttrNS(nsRDF, "resource", about)
		d.xml.End()
	}
	d.xml.End()
	d.xml.End()
	d.rss1End(d.channelLinks)

	if logo != "" {
		d.xml.Start("image")
		d.xml.AttrNS(nsRDF, "about", logo)
		d.rssImage()
	}
}

func (d *document) rss1Item() {
	it := &d.item
	d.rss1Start("item", d.ids.planned[d.itemIndex])
	d.prose("title", d.requiredTitle())
	d.leaf("link", d.requiredLink())

	// A description should have no markup, but readers take it for HTML.
	// So it gets the summary's words, escaped.
	d.htmlNS(nsRSS1, "description", Plain(d.plain(it.Summary)))
	if it.Content.IsZero() && it.Summary.hasTags() {
		d.htmlNS(nsContent, "encoded", it.Summary)
	} else {
		d.htmlNS(nsContent, "encoded", it.Content)
	}

	d.leafNS(nsDC, "date", d.iso8601(it.date()))
	if edited := it.edited(); !edited.IsZero() { // readers differ on which date dc:date is
		d.leafNS(nsDCTerms, "issued", d.iso8601(it.Published))
		d.leafNS(nsDCTerms, "modified", d.iso8601(edited))
	}
	d.creators(it.Authors)
	d.subjects(it.Categories)
	d.source()
	d.resource(nsAnnotate, "reference", it.Comments)
	d.leafNS(nsWfw, "commentRss", it.CommentsFeed)
	for _, e := range it.Enclosures {
		if d.startNS(nsEnc, "enclosure") {
			d.xml.AttrNS(nsRDF, "resource", e.URL)
			d.xml.AttrNS(nsEnc, "type", e.Type)
			d.xml.AttrNS(nsEnc, "length", d.number(e.Size))
			if e.Title != "" {
				d.xml.AttrNS(nsDC, "title", e.Title)
			}
			d.xml.End()
		}
	}
	d.rss1End(func() {
		d.thumbnail()
		d.links(it.Links)
	})
}

func (d *document) rss1Start(name, about string) {
	d.xml.Start(name)
	d.xml.AttrNS(nsRDF, "about", about)
	d.inRDF = true
}

// rss1End ends a channel or an item with the extensions that are RDF, and
// then all that is not: what plainXML writes, and the other extensions.
func (d *document) rss1End(plainXML func()) {
	for _, el := range d.ext.elements {
		if isProperty(el) {
			d.element(el)
		}
	}
	plainXML()
	for _, el := range d.ext.elements {
		if !isProperty(el) {
			d.leaveRDF()
			d.element(el)
		}
	}
	if !d.inRDF {
		d.xml.End()
	}
	d.inRDF = false
	d.xml.End()
}

// rss1Abouts turns the planned IDs into distinct IRIs, and returns one more
// for the channel. The items choose first, since readers remember theirs.
func (d *document) rss1Abouts() (channel string) {
	ids := d.ids.planned
	for i, id := range ids {
		ids[i] = d.iri(id)
	}
	if count := d.ids.tally(ids); len(count) < len(ids) {
		seen := map[string]bool{}
		for i, id := range ids {
			if seen[id] {
				ids[i] = d.ids.unique(id)
			}
			seen[id] = true
		}
	}
	return d.ids.unique(cmp.Or(d.channel.Self, d.home))
}

// unique returns iri, with a suffix if it has been tallied, and tallies it.
func (s *idState) unique(iri string) string {
	if iri == "" {
		return ""
	}
	mark := "#"
	if strings.Contains(iri, "#") {
		mark = "-"
	}
	id := iri
	for s.count[id] != 0 {
		// Below zero, the tally counts the suffixes that have been tried.
		s.count[iri] = min(s.count[iri], -1) - 1
		id = iri + mark + strconv.Itoa(-s.count[iri])
	}
	s.count[id] = 1
	return id
}
