package aggregate

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/uuid"
)

// merged is the items of the merged feed.
type merged struct {
	items []feed.Item
	until time.Time // when the next item that waits is due; zero if none does
}

// Channel returns the merged feed, newest first, from what has been fetched
// so far. It never waits for a source. The caller may change the channel and
// its items, but not the lists inside an item.
func (a *Aggregator) Channel() *feed.Channel {
	a.mu.Lock()
	defer a.mu.Unlock()
	if now := time.Now(); a.merged == nil || !a.merged.until.IsZero() && !now.Before(a.merged.until) {
		a.merged = a.merge(now)
	}
	c := a.config.Channel
	c.Items = slices.Clone(a.merged.items)
	return &c
}

// A copyOf is a post in one source. The same post may have one in another.
type copyOf struct {
	*post
	source *source
	index  int    // in the source
	rank   int    // by source and index
	id     string // which all copies share, and no other post has
}

func (c *copyOf) when() time.Time {
	if c.date.IsZero() {
		return c.Seen
	}
	return c.date
}

// copies lists every post, those seen first first, and finds which are the same.
// The first to have an ID keeps it.
func (a *Aggregator) copies() []copyOf {
	n := 0
	for _, s := range a.sources {
		n += len(s.Posts)
	}
	list := make([]copyOf, 0, n)
	for _, s := range a.sources {
		for i, p := range s.Posts {
			list = append(list, copyOf{post: p, source: s, index: i, rank: len(list)})
		}
	}
	slices.SortFunc(list, func(a, b copyOf) int {
		if a.pinned != b.pinned { // it was handed out while a slower source was still answering
			return trueFirst(a.pinned)
		}
		return cmp.Or(a.Seen.Compare(b.Seen), a.rank-b.rank)
	})

	byMark, byID := make(map[uint64]*copyOf, 2*n), make(map[string]*copyOf, n)
	for i := range list {
		c := &list[i]
		for _, m := range c.marks {
			// Items that their own source tells apart are different.
			if first := byMark[m]; first != nil && first.source != c.source && c.mayBe(&first.facts) {
				c.id = first.id
				break
			}
		}
		if first := byID[c.ID]; c.id == "" && first != nil && first.source != c.source && c.link != 0 && first.link == c.link {
			c.id = first.id // they were found the same before one was edited
		}
		if c.id == "" {
			for c.id = c.ID; byID[c.id] != nil; {
				c.id = uuid.New(uuid.URL, c.id, c.Key).URN()
			}
			byID[c.id] = c
		}
		for _, m := range c.marks {
			if m != 0 && byMark[m] == nil {
				byMark[m] = c
			}
		}
	}
	return list
}

func trueFirst(b bool) int {
	if b {
		return -1
	}
	return 1
}

// settleIDs has each post remember the ID under which it is merged, so that
// it keeps that ID when the copy that gave it leaves its own feed.
func (a *Aggregator) settleIDs() (err error) {
	changed := map[*source]bool{}
	a.mu.Lock()
	for _, c := range a.copies() {
		if c.ID != c.id {
			c.ID, changed[c.source] = c.id, true
		}
	}
	a.mu.Unlock()
	for s := range changed {
		err = errors.Join(err, a.save(s))
	}
	return err
}

func (a *Aggregator) merge(now time.Time) *merged {
	m := new(merged)
	list := a.copies()
	chosen := list[:0]
	place := make(map[string]int, len(list))
	for _, c := range list {
		i, listed := place[c.id]
		switch when := c.when(); {
		case !c.taken:
		case when.After(now):
			if m.until.IsZero() || when.Before(m.until) {
				m.until = when
			}
		case !listed:
			place[c.id], chosen = len(chosen), append(chosen, c)
		case c.native && !chosen[i].native: // so that no source can speak for another's site
			chosen[i].shown, chosen[i] = nil, c
		default:
			c.shown = nil
		}
	}
	slices.SortFunc(chosen, func(a, b copyOf) int { return cmp.Or(b.when().Compare(a.when()), a.rank-b.rank) })
	limit := min(len(chosen), a.config.Limit)
	for _, c := range chosen[limit:] {
		c.shown = nil
	}

	chosen = chosen[:limit]
	prepare(chosen)
	for _, c := range chosen {
		it := *c.shown
		c.pinned = true
		if it.ID = c.id; c.date.IsZero() {
			it.Published = c.Seen
		}
		if it.Updated.After(now) { // it would date the whole feed
			it.Updated = time.Time{}
		}
		m.items = append(m.items, it)
	}
	return m
}

// prepare sanitises the posts that are shown for the first time.
func prepare(chosen []copyOf) {
	wanted := map[*source]map[int]bool{}
	for _, c := range chosen {
		if c.shown == nil {
			if wanted[c.source] == nil {
				wanted[c.source] = map[int]bool{}
			}
			wanted[c.source][c.index] = true
		}
	}
	for s, indexes := range wanted {
		// The archive was made here, or read whole when it was restored.
		_ = unpack(s.archive, func(i int) bool { return indexes[i] }, func(i int, r *record, _ []byte) {
			s.Posts[i].shown = new(sanitize(r.item(), s))
		})
	}
}
