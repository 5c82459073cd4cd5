package gorillafeed

import (
	"net/url"
	"time"

	"github.com/gorilla/feeds"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/uri"
)

// keepIDs gives the items that have no ID the one by which subscribers know them.
//
// Where gorilla gave several items one ID, the oldest keeps it. It had the ID
// to itself before the others came, so its ID does not change when they do.
func keepIDs(items []feed.Item, given []*feeds.Item, format feed.Format) {
	taken := map[string]bool{}
	for _, g := range given {
		taken[g.Id] = true
	}
	oldest := map[string]int{}
	for i, g := range given {
		id := implicitID(g, format)
		if g.Id != "" || id == "" || taken[id] {
			continue
		}
		if j, ok := oldest[id]; !ok || !created(g).After(created(given[j])) {
			oldest[id] = i
		}
	}
	for id, i := range oldest {
		items[i].ID = id
	}
}

func created(g *feeds.Item) time.Time {
	if g.Created.IsZero() {
		return g.Updated
	}
	return g.Created
}

// implicitID returns what identified an item with no Id in gorilla's output,
// or "" if that was random or invalid.
func implicitID(g *feeds.Item, format feed.Format) string {
	if format == feed.RSS2 {
		return href(g.Link) // there was no guid, so readers went by the link as it was spelt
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
