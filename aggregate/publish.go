package aggregate

import (
	"cmp"
	"slices"
	"sort"
	"sync"
	"time"

	"github.com/feed/feed"
)

// A snapshot is the merged feed at one time. Polls build a new one and then
// swap it in, so Channel never waits for merging or sanitizing.
type snapshot struct {
	due       []*entry              // newest first
	scheduled []*entry              // soonest first
	textsCut  map[*subscription]int // how many entries of each source go without their texts

	changes  int                      // the Aggregator's count when it was merged
	archives map[*subscription][]byte // those of its entries, until they are sanitized
}

// items returns the items of the merged feed.
func (s *snapshot) items(now time.Time, limit int) []feed.Item {
	var items []feed.Item
	for _, e := range s.entries(now, limit) {
		it := *e.item
		it.ID = e.claim.ID
		if it.Published.IsZero() && !it.Updated.Equal(e.when) {
			it.Published = e.when
		}
		if it.Updated.After(now) { // it would date the whole feed
			it.Updated = time.Time{}
		}
		// The source's latest date would change all its items whenever it has a new one.
		it.Source.Updated = cmp.Or(it.Updated, e.when)
		items = append(items, it)
	}
	return items
}

func (s *snapshot) entries(now time.Time, limit int) []*entry {
	if n := s.comeDue(now); n > 0 {
		return choose(slices.Concat(s.due, s.scheduled[:n]), limit)
	}
	return s.due
}

// comeDue returns how many of the scheduled entries are due by now.
func (s *snapshot) comeDue(now time.Time) int {
	return sort.Search(len(s.scheduled), func(i int) bool { return s.scheduled[i].when.After(now) })
}

// sanitize gives each entry its item, reusing those of an earlier snapshot.
func (s *snapshot) sanitize(earlier *snapshot) {
	ready := map[contentKey]*feed.Item{}
	for _, e := range slices.Concat(earlier.due, earlier.scheduled) {
		ready[e.content] = e.item
	}
	missing := map[*subscription]map[int]*entry{}
	for _, e := range slices.Concat(s.due, s.scheduled) {
		if e.item = ready[e.content]; e.item == nil {
			if missing[e.source] == nil {
				missing[e.source] = map[int]*entry{}
			}
			missing[e.source][e.index] = e
		}
	}
	for source, entries := range missing {
		isMissing := func(i int) bool { return entries[i] != nil }
		mustUnpack(s.archives[source], isMissing, func(i int, r *record) {
			e := entries[i]
			if e.content.withoutText {
				r.Summary, r.Content = text{}, text{}
			}
			e.item = new(sanitizeItem(r, &source.Source, e.content.name))
		})
	}
	s.archives = nil
}

// A publisher holds the current snapshot.
type publisher struct {
	building  sync.Mutex // held while a snapshot is built; guards nextBuild
	nextBuild time.Time

	mu      sync.Mutex // never held for long
	current *snapshot
	served  bool // subscribers may have seen current
}

// get returns the current snapshot, and whether it has been served. If serve is true, it now has.
func (p *publisher) get(serve bool) (current *snapshot, served bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.served = p.served || serve
	return p.current, p.served
}

// replace swaps in a snapshot that was built when the current one had been
// served, or had not. It fails if that is no longer true.
func (p *publisher) replace(next *snapshot, served bool) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.served != served {
		return false
	}
	p.current, p.served = next, false
	return true
}

// While a round runs, its results so far are published every publishEvery. A build
// that took longer than quickBuild is followed by a delay of delayFactor times as
// long, so that building takes little of the time however many sources there are.
const (
	publishEvery = 250 * time.Millisecond
	quickBuild   = 2 * time.Millisecond
	delayFactor  = 50
	maxDelay     = 5 * time.Second
)

func (a *Aggregator) publishIfDue() {
	p := &a.publisher
	p.building.Lock()
	defer p.building.Unlock()
	if start := time.Now(); start.After(p.nextBuild) {
		a.publish()
		if took := time.Since(start); took > quickBuild {
			p.nextBuild = time.Now().Add(min(delayFactor*took, maxDelay))
		}
	}
}

// publishFinal publishes the result of a round, which counts as served. Any other
// snapshot does only once Channel returns it, so that which copy of a post is shown
// does not depend on which source answers first, unless a subscriber could tell.
func (a *Aggregator) publishFinal() {
	a.publisher.building.Lock()
	defer a.publisher.building.Unlock()
	final := a.publish()
	a.mu.Lock()
	defer a.mu.Unlock()
	a.recordServed(final, time.Now())
}

// publish brings the snapshot up to date, and returns it. The caller holds publisher.building.
func (a *Aggregator) publish() *snapshot {
	var next *snapshot
	for {
		current, served := a.publisher.get(false)
		earlier := cmp.Or(next, current)
		a.mu.Lock()
		now := time.Now()
		if served {
			a.recordServed(current, now)
		}
		if current.changes == a.changes && current.comeDue(now) == 0 {
			a.mu.Unlock()
			return current
		}
		next = a.merge(now)
		a.mu.Unlock()
		next.sanitize(earlier)
		if a.publisher.replace(next, served) {
			return next
		}
	}
}

// recordServed adds what a snapshot has shown to the history. The caller holds a.mu.
func (a *Aggregator) recordServed(s *snapshot, now time.Time) {
	before := len(a.history.claims)
	for _, e := range s.entries(now, a.config.Limit) {
		for _, c := range append([]claim{e.claim}, e.others...) {
			c.Date = e.when
			a.history.add(c)
		}
	}
	if len(a.history.claims) > before {
		a.history.trim(a.sources, a.config.Limit)
	}
}
