package gorillafeed

import (
	"cmp"
	"net/url"
	"strings"
	"time"

	"github.com/gorilla/feeds"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/syntax/uri"
)

// keepIDs gives the items that have no ID the one by which subscribers know
// them, unless gorilla gave that to another item too.
//
// Gorilla's Atom IDs leave out a link's query. If posts differ only in that, any
// two from the same day have the same ID, and which ones collide changes as posts
// are added and removed. So all such posts get a new ID, once.
func keepIDs(items []feed.Item, given []*feeds.Item, format feed.Format) {
	ids, pages := map[string]int{}, map[string]int{}
	for _, g := range given {
		ids[cmp.Or(g.Id, implicitID(g, format))]++
		pages[page(g)]++
	}
	for i, g := range given {
		id := implicitID(g, format)
		byQuery := format == feed.Atom && page(g) != href(g.Link) && pages[page(g)] > 1
		if g.Id == "" && ids[id] == 1 && !byQuery {
			items[i].ID = id
		}
	}
}

// page returns an item's link without its query and fragment.
func page(g *feeds.Item) string {
	link := href(g.Link)
	if i := strings.IndexAny(link, "?#"); i >= 0 {
		return link[:i]
	}
	return link
}

// implicitID returns what identified an item with no Id in gorilla's output,
// or "" if that was random or invalid.
func implicitID(g *feeds.Item, format feed.Format) string {
	if format == feed.RSS2 {
		return href(g.Link) // there was no guid, so readers used the link, exactly as written
	}
	date := g.Updated
	if date.IsZero() {
		date = g.Created
	}
	u, err := url.Parse(href(g.Link))
	if format != feed.Atom || date.IsZero() || err != nil || u.Host == "" {
		return ""
	}
	if id := "tag:" + u.Host + "," + date.Format(time.DateOnly) + ":" + u.Path; uri.IsIRI(id) {
		return id
	}
	return ""
}
