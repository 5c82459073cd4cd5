package aggregate

import (
	"cmp"
	"slices"
	"time"

	"github.com/feed/feed"
)

// An entry is a post that may be in the merged feed.
type entry struct {
	*copyOf
	when    time.Time // its date, or else when it was first seen
	backlog bool
	content contentKey
	item    *feed.Item // sanitised
}

// A contentKey is equal for two entries that have the same sanitised item.
type contentKey struct {
	source      *source
	name        string
	digest      uint64
	withoutText bool // the merged feed has no room for its summary and content
}

// headStart is how much newer a post must be to win a place that another has a better claim to.
const headStart = 7 * 24 * time.Hour

// sortDate returns the time by which an entry is ordered. A backlog is dated
// when it was first seen, but it is not news, so it goes below recent posts.
func (e *entry) sortDate() time.Time {
	if e.backlog {
		return e.when.Add(-headStart)
	}
	return e.when
}

func newestEntry(a, b *entry) int { return cmp.Or(b.sortDate().Compare(a.sortDate()), a.rank-b.rank) }

// choose returns the entries that get the limited places, newest first. It reorders its argument.
//
// Places go by date, with two exceptions. A backlog gets only those that are
// left over. And once a source has half the places, it needs a head start for more.
func choose(entries []*entry, limit int) []*entry {
	slices.SortFunc(entries, newestEntry)
	if len(entries) <= limit {
		return entries
	}
	type claim struct {
		*entry
		date time.Time
	}
	var claims []claim
	places := map[*source]int{}
	inShare := 0
	for _, e := range entries {
		if inShare == limit {
			break // no older entry can beat these
		}
		c := claim{e, e.when}
		if !e.backlog {
			places[e.source]++
			if places[e.source] > (limit+1)/2 {
				c.date = c.date.Add(-headStart)
			} else {
				inShare++
			}
		}
		claims = append(claims, c)
	}
	slices.SortStableFunc(claims, func(a, b claim) int {
		return cmp.Or(falseFirst(a.backlog, b.backlog), b.date.Compare(a.date))
	})
	chosen := make([]*entry, limit)
	for i := range chosen {
		chosen[i] = claims[i].entry
	}
	slices.SortFunc(chosen, newestEntry)
	return chosen
}

// merge returns a snapshot of the sources whose items are not yet sanitised.
// The caller holds a.mu.
func (a *Aggregator) merge(now time.Time) *snapshot {
	next := &snapshot{changes: a.changes, archives: map[*source][]byte{}, problems: map[*source][]feed.Problem{}}
	list := copies(a.sources)
	for _, c := range list {
		if c.id != c.ID {
			next.renamed = append(next.renamed, c)
		}
	}
	var due, scheduled []*entry
	for _, c := range owners(list) {
		e := &entry{copyOf: c, when: c.date, content: contentKey{source: c.source, name: c.source.name, digest: c.digest}}
		if c.date.IsZero() {
			e.when, e.backlog = c.Seen, c.Backlog
		}
		if c.date.After(now) {
			scheduled = append(scheduled, e)
		} else {
			due = append(due, e)
		}
	}
	// The posts that come due next are made ready too, since Channel cannot wait for them.
	slices.SortFunc(scheduled, func(a, b *entry) int { return cmp.Or(a.when.Compare(b.when), a.rank-b.rank) })
	next.scheduled = slices.Clone(scheduled[:min(len(scheduled), a.config.Limit)])
	next.due = slices.Clone(choose(due, a.config.Limit))
	for _, entries := range [][]*entry{next.due, next.scheduled} {
		for s, n := range limitText(entries) {
			var r report
			r.addN(tooLarge, "text in the merged feed", n)
			next.problems[s] = append(next.problems[s], r.problems(false)...)
		}
		for _, e := range entries {
			next.archives[e.source] = e.source.archive
		}
	}
	return next
}

// limitText marks the entries with the longest texts to go without them, if all
// together exceed maxMergedText. It returns how many it marked in each source.
func limitText(entries []*entry) map[*source]int {
	bySize := slices.Clone(entries)
	slices.SortStableFunc(bySize, func(a, b *entry) int { return a.textSize - b.textSize })
	marked := map[*source]int{}
	total := 0
	for _, e := range bySize {
		total += e.textSize
		if total > maxMergedText {
			e.content.withoutText = true
			marked[e.source]++
		}
	}
	return marked
}
