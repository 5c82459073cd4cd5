package feed

import (
	"cmp"
	"net/url"
	"time"

	"github.com/feed/feed/internal/xmlw"
)

// This file writes the fields that several formats carry in the same way,
// most of them through a module.

// startLink starts an Atom link, and reports whether it did.
func (d *document) startLink(l *Link) bool {
	space, mediaType := &nsAtom, l.Type
	if d.format == Atom03 {
		space, mediaType = &nsAtom03, cmp.Or(l.Type, atom03LinkType(l.Rel))
	}
	if d.ext.explicit != nil && d.ext.explicit[elementKey{space.URI, "link", linkKey(*l)}] {
		return false
	}
	d.leaveRDF()
	d.xml.StartNS(*space, "link")
	if l.Rel == "alternate" && mediaType == "text/html" {
		d.xml.RawAttrs(` rel="alternate" type="text/html"`) // every entry has one
	} else {
		d.xml.Attr("rel", l.Rel)
		d.xml.OptAttr("type", mediaType)
	}
	d.xml.Attr("href", l.URL)
	d.xml.OptAttr("title", l.Title)
	return true
}

func (d *document) link(rel, mediaType, url string) {
	if url != "" {
		d.links([]Link{{Rel: rel, Type: mediaType, URL: url}})
	}
}

func (d *document) links(links []Link) {
	for i := range links {
		if d.startLink(&links[i]) {
			d.xml.End()
		}
	}
}

// channelLinks writes Self, Hubs and Links.
func (d *document) channelLinks() {
	d.link("self", d.format.MediaType(), d.self)
	for _, hub := range d.channel.Hubs {
		d.link("hub", "", hub)
	}
	d.links(d.channel.Links)
}

// identifier writes the channel's ID, for RSS, which has no place for it.
func (d *document) identifier() {
	if d.channel.ID != d.home {
		d.leafNS(nsDC, "identifier", d.channel.ID)
	}
}

func (d *document) creators(people []Person) {
	for _, p := range people {
		d.leafNS(nsDC, "creator", p.Name)
	}
}

func (d *document) subjects(categories []Category) {
	for _, c := range categories {
		d.leafNS(nsDC, "subject", c.Term)
	}
}

// resource writes an empty element that points to a URL in RDF's way.
func (d *document) resource(s xmlw.Space, name, url string) {
	if url != "" && d.startNS(s, name) {
		d.xml.AttrNS(nsRDF, "resource", url)
		d.xml.End()
	}
}

func (d *document) webmaster() {
	p := d.channel.Webmaster
	if p.Name != p.Email {
		d.leafNS(nsDC, "publisher", p.Name)
	}
	if p.Email != "" {
		d.resource(nsAdmin, "errorReportsTo", "mailto:"+url.PathEscape(p.Email))
	}
}

func (d *document) source() {
	s := &d.item.Source
	address := cmp.Or(s.Self, s.Link)
	if address == "" && s.ID != "" {
		address = feedIRI(s.ID) // any other text would be taken for a citation
	}
	d.leafNS(nsDC, "source", address)
	d.leafNS(nsAg, "source", s.Title)
}

func (d *document) thumbnail() {
	if d.item.Image != "" && !d.replaced(nsMedia.URI, "thumbnail") {
		d.leaveRDF()
		d.xml.StartNS(nsMedia, "thumbnail")
		d.xml.Attr("url", d.item.Image)
		d.xml.End()
	}
}

// schedule writes the TTL as so many updates in a period.
func (d *document) schedule() {
	if d.channel.TTL == 0 || d.replaced(nsSy.URI, "updatePeriod") || d.replaced(nsSy.URI, "updateFrequency") {
		return
	}
	period, times := scheduleOf(d.channel.TTL)
	d.leafNS(nsSy, "updatePeriod", period)
	d.leafNS(nsSy, "updateFrequency", d.number(times))
}

// scheduleOf returns the shortest period that ttl divides, having first
// rounded a ttl that divides none.
func scheduleOf(ttl time.Duration) (period string, times int64) {
	const day = 24 * time.Hour
	periods := [...]struct {
		name   string
		length time.Duration
	}{{"hourly", time.Hour}, {"daily", day}, {"weekly", 7 * day}, {"monthly", 30 * day}, {"yearly", 365 * day}}

	ttl = min(max(ttl, time.Minute), 365*day)
	for _, p := range periods {
		if n := p.length / ttl; n > 0 && p.length/n == ttl {
			return p.name, int64(n)
		}
	}
	i := 0
	for periods[i].length < ttl {
		i++
	}
	length := periods[i].length
	return scheduleOf(length / ((length + ttl/2) / ttl))
}

// seconds returns a duration in whole seconds, and zero only for zero.
func seconds(d time.Duration) int64 {
	if d == 0 {
		return 0
	}
	return max(1, int64(d.Round(time.Second)/time.Second))
}
