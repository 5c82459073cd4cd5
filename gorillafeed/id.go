package gorillafeed

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/gorilla/feeds"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/uri"
)

// keepRSSIDs gives an item with no Id its link, exactly as written, since
// readers knew it by that. Items that share a link are left to get derived IDs.
func keepRSSIDs(c *feed.Channel, given []*feeds.Item) {
	count := map[string]int{}
	for _, g := range given {
		count[cmp.Or(g.Id, href(g.Link))]++
	}
	for i, g := range given {
		if g.Id != "" || count[href(g.Link)] == 1 {
			c.Items[i].ID = asWritten(cmp.Or(g.Id, href(g.Link)))
		}
	}
}

// keepAtomIDs gives the channel and its items the IDs that gorilla wrote.
//
// Gorilla's own IDs leave out a link's query, so two posts of one day can have
// the same, and readers show only one. The older keeps it, since it was
// published with it, and the other is left to get a derived ID.
func keepAtomIDs(c *feed.Channel, given []*feeds.Item) {
	c.Extensions = verbatimID(c.ID)
	taken := map[string]bool{}
	var unnamed []int
	for i, g := range slices.Backward(given) { // feeds list the older of equals last
		taken[g.Id] = true
		if g.Id == "" {
			unnamed = append(unnamed, i)
		}
	}
	slices.SortStableFunc(unnamed, func(i, j int) int {
		return given[i].Created.Compare(given[j].Created)
	})
	for _, i := range unnamed {
		if id := tagID(given[i]); !taken[id] {
			c.Items[i].ID, taken[id] = id, true
		}
	}
	for i := range c.Items {
		it := &c.Items[i]
		it.ID = asWritten(it.ID)
		it.Extensions = verbatimID(it.ID)
		// Gorilla writes one date. Published is needed only to derive an ID, or
		// to hold back a scheduled item.
		if it.ID != "" && !it.Updated.IsZero() && it.Published.Before(time.Now()) {
			it.Published = time.Time{}
		}
	}
	c.TieExtensions() // so that an ID can still be set
}

// verbatimID returns an element that keeps an ID from being replaced by a UUID,
// as it would be if it is not an IRI.
func verbatimID(id string) []feed.Extension {
	if chars.IsBlank(id) || uri.IsIRI(id) {
		return nil
	}
	return []feed.Extension{feed.Element{Space: ns.Atom, Name: "id", Text: id}}
}

// tagID returns the Atom ID that gorilla makes for an item with no Id, or "" if it is random.
func tagID(g *feeds.Item) string {
	if g.Id != "" || href(g.Link) == "" || (g.Created.IsZero() && g.Updated.IsZero()) {
		return ""
	}
	return (&feeds.Atom{Feed: &feeds.Feed{Items: []*feeds.Item{g}}}).AtomFeed().Entries[0].Id
}

// asWritten replaces what XML cannot hold as encoding/xml, and so gorilla, does.
func asWritten(id string) string {
	return strings.Map(func(r rune) rune {
		if !chars.IsClean(string(r)) {
			return unicode.ReplacementChar
		}
		return r
	}, id)
}

// keepValidIDs is the rule of ChannelWithUUIDs. Released IDs depend on it, so
// it must never change.
func keepValidIDs(c *feed.Channel, given []*feeds.Item, format feed.Format) {
	page := func(g *feeds.Item) string {
		link, _, _ := strings.Cut(href(g.Link), "#")
		link, _, _ = strings.Cut(link, "?")
		return link
	}
	ids := make([]string, len(given))
	count, pages := map[string]int{}, map[string]int{}
	for i, g := range given {
		if format == feed.RSS2 {
			ids[i] = href(g.Link)
		} else if id := tagID(g); format == feed.Atom && uri.IsIRI(id) && hasHost(href(g.Link)) {
			ids[i] = id
		}
		count[cmp.Or(g.Id, ids[i])]++
		pages[page(g)]++
	}
	for i, g := range given {
		mayCollide := format == feed.Atom && page(g) != href(g.Link) && pages[page(g)] > 1
		if g.Id == "" && count[ids[i]] == 1 && !mayCollide {
			c.Items[i].ID = ids[i]
		}
		if it := &c.Items[i]; chars.IsBlank(chars.Clean(it.ID)) {
			// Its ID is derived, and may depend on what gorilla left out.
			it.Updated, it.Enclosures = g.Updated, nil
			if e := g.Enclosure; e != nil {
				it.Enclosures = enclosures(e.Url, e.Type, e.Length)
			} else if l := g.Link; l != nil && l.Rel == "enclosure" {
				it.Enclosures = enclosures(l.Href, l.Type, l.Length)
			}
		}
	}
}

// hasHost parses a link as gorilla/feeds does. IDs depend on it, so it is not uri.HasHost.
func hasHost(link string) bool {
	u, err := url.Parse(link)
	return err == nil && u.Host != ""
}
