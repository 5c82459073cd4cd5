package schema

import (
	"github.com/feed/feed"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/problems"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/xmltree"
)

// CheckJSON returns the values of the wrong form in a channel that was read from
// JSON Feed, whose structure the reader checks. Line gives the line of a path.
func CheckJSON(c *feed.Channel, line func(path string) int, maxAlike int) problems.Check {
	w := newWalker(feed.JSON, ns.None, false)
	w.Tally.Max = maxAlike
	check := func(field, member string, r *rule, value string) {
		if value != "" {
			w.field = field
			w.value(&xmltree.Node{Name: &xmltree.Name{Local: member}}, "", &value, r.text)
		}
	}
	common := func(link, lang string, links []feed.Link, authors []feed.Person) {
		check("Link", "the page's URL", absolute, link)
		check("Language", "language", language, lang)
		for _, l := range links {
			check("Links", "the link", absolute, l.URL)
		}
		for _, a := range authors {
			check("Authors", "an author's url", absolute, a.URL)
		}
	}
	common(c.Link, c.Language, c.Links, c.Authors)
	check("Self", "feed_url", absolute, c.Self)
	check("Logo", "icon", absolute, c.Logo)
	check("Icon", "favicon", absolute, c.Icon)
	for _, hub := range c.Hubs {
		check("Hubs", "a hub's url", absolute, hub)
	}
	for i := range c.Items {
		it := &c.Items[i]
		w.item = i
		common(it.Link, it.Language, it.Links, it.Authors)
		check("Image", "image", absolute, it.Image)
		for _, e := range it.Enclosures {
			check("Enclosures", "an attachment's url", absolute, e.URL)
			check("Enclosures", "mime_type", mediaType, e.Type)
			if e.Type == "" {
				w.warn(codes.Missing, new(xmltree.Node), "an attachment has no mime_type")
			}
		}
		if it.Content.IsZero() && it.Summary.IsZero() {
			w.field = "Content"
			w.note(feed.Info, codes.Missing, new(xmltree.Node), "the item has no content")
		}
	}
	for i, p := range w.Found {
		w.Found[i].Line = line(p.Path)
	}
	return w.Check
}
