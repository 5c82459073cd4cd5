package aggregate

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strings"
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/syntax/uri"
)

// mergeInfo is what merging needs to know of a record. It is worked out again after a restart.
type mergeInfo struct {
	keys      dedupKeys
	published time.Time
	wanted    bool   // by the filter
	native    bool   // its link and its ID are on the host of its source
	textSize  int    // of its summary and content, as written
	digest    uint64 // of the whole record
}

var seed = maphash.MakeSeed()

func (a *Aggregator) mergeInfoOf(r *record, line []byte, s *subscription) mergeInfo {
	host := hostOf(s.URL)
	return mergeInfo{
		keys:      dedupKeysOf(r),
		published: r.Published,
		wanted:    a.config.Filter == nil || a.config.Filter(r.item()),
		native:    host != "" && hostOf(r.Link) == host && isIDOn(r.ID, host),
		textSize:  writtenSize(r.Summary.Text, r.Content.Text),
		digest:    maphash.Bytes(seed, line),
	}
}

// isIDOn reports whether an ID names the given host, or no host at all.
func isIDOn(id, host string) bool {
	if tag, ok := strings.CutPrefix(id, "tag:"); ok {
		authority, _, _ := strings.Cut(tag, ",")
		return hostOf("//"+authority) == host
	}
	return !uri.IsWeb(id) || hostOf(id) == host
}

// An entry is a post that may be in the merged feed.
type entry struct {
	*copyOf
	when    time.Time
	backlog bool
	content contentKey
	item    *feed.Item // sanitized
	others  []claim    // those of the copies that are not shown
}

// newEntry dates a post. Without a Published of its own, it keeps the first date that it had.
func newEntry(c *copyOf) *entry {
	return &entry{
		copyOf:  c,
		when:    cmp.Or(c.published, c.claim.Date, c.Updated, c.Seen),
		backlog: c.Backlog && c.published.IsZero(),
		content: contentKey{source: c.source, name: c.source.name, digest: c.digest},
	}
}

// A contentKey is equal for two entries that have the same sanitized item.
type contentKey struct {
	source      *subscription
	name        string
	digest      uint64
	withoutText bool // the merged feed has no room for its summary and content
}

// headStart is how much newer a post must be to displace one that has priority.
const headStart = 7 * 24 * time.Hour

// sortDate returns the time by which an entry is ordered. A backlog is dated
// when it was first seen, but it is not news, so it goes below recent posts.
func (e *entry) sortDate() time.Time {
	if e.backlog {
		return e.when.Add(-headStart)
	}
	return e.when
}

func newestEntry(a, b *entry) int {
	return cmp.Or(b.sortDate().Compare(a.sortDate()), a.rank-b.rank)
}

// choose returns at most limit entries, newest first. It reorders its argument.
//
// The newest are chosen, with two exceptions. A backlog is included only if the feed has
// room. And once a source fills half of the feed, its other posts count as headStart older.
func choose(entries []*entry, limit int) []*entry {
	slices.SortFunc(entries, newestEntry)
	if len(entries) <= limit {
		return entries
	}
	type candidate struct {
		*entry
		date time.Time
	}
	var candidates []candidate
	places := map[*subscription]int{}
	inShare := 0
	for _, e := range entries {
		if inShare == limit {
			break // no older entry can beat these
		}
		c := candidate{e, e.when}
		if !e.backlog {
			places[e.source]++
			if places[e.source] > (limit+1)/2 {
				c.date = c.date.Add(-headStart)
			} else {
				inShare++
			}
		}
		candidates = append(candidates, c)
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int {
		return cmp.Or(falseFirst(a.backlog, b.backlog), b.date.Compare(a.date))
	})
	chosen := make([]*entry, limit)
	for i := range chosen {
		chosen[i] = candidates[i].entry
	}
	slices.SortFunc(chosen, newestEntry)
	return chosen
}

// merge returns a snapshot of the sources whose items are not yet sanitized.
// The caller holds a.mu.
func (a *Aggregator) merge(now time.Time) *snapshot {
	next := &snapshot{changes: a.changes, textsCut: map[*subscription]int{}}
	list := copies(a.sources, &a.history)
	var due, scheduled []*entry
	for _, c := range owners(list) {
		// An undated post is never scheduled, even if the clock has gone back.
		if e := newEntry(c); e.when.After(now) && c.keys.OwnDate != 0 {
			scheduled = append(scheduled, e)
		} else {
			due = append(due, e)
		}
	}
	// The posts that come due next are made ready too, since Channel cannot wait for them.
	slices.SortFunc(scheduled, func(a, b *entry) int {
		return cmp.Or(a.when.Compare(b.when), a.rank-b.rank)
	})
	next.scheduled = slices.Clone(scheduled[:min(len(scheduled), a.config.Limit)])
	next.due = slices.Clone(choose(due, a.config.Limit))
	next.limitText(next.due)
	next.limitText(next.scheduled)

	next.archives = map[*subscription][]byte{}
	byID := map[string]*entry{}
	for _, e := range slices.Concat(next.due, next.scheduled) {
		byID[e.claim.ID], next.archives[e.source] = e, e.source.archive
	}
	for _, c := range list {
		if e := byID[c.claim.ID]; e != nil && e.copyOf != c {
			e.others = append(e.others, c.claim)
		}
	}
	return next
}

// limitText leaves out the longest texts of the entries, if together they exceed maxMergedText.
func (s *snapshot) limitText(entries []*entry) {
	bySize := slices.Clone(entries)
	slices.SortStableFunc(bySize, func(a, b *entry) int { return a.textSize - b.textSize })
	total := 0
	for _, e := range bySize {
		if total += e.textSize; total > maxMergedText {
			e.content.withoutText = true
			s.textsCut[e.source]++
		}
	}
}
