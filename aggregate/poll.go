package aggregate

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/feed/feed/feedread"
)

// No source is left alone for longer than these, whatever it asks.
const (
	maxTTL        = 24 * time.Hour
	maxBackOff    = 24 * time.Hour
	maxRetryAfter = 7 * 24 * time.Hour
)

// Refresh polls the sources, and returns when all have answered or failed.
// It passes over those that are to be left alone for now: see [Status].Next.
//
// A source that fails is no error here, but shows in its Status. The error
// is that of the context, or of writing to Config.Dir.
func (a *Aggregator) Refresh(ctx context.Context) error {
	defer a.closeIdleConnections()
	return a.round(ctx, a.sources)
}

// Run polls each source every Config.Interval until the context ends, and
// returns when its work has stopped. It logs errors of Config.Dir with log/slog.
func (a *Aggregator) Run(ctx context.Context) {
	var rounds sync.WaitGroup
	defer a.closeIdleConnections()
	defer rounds.Wait()
	tick := time.NewTicker(min(max(a.config.Interval/8, time.Millisecond), time.Minute))
	defer tick.Stop()
	for {
		// Rounds may overlap, so that a slow source does not hold up the next.
		if due := a.due(); len(due) > 0 {
			rounds.Go(func() {
				if err := a.round(ctx, due); err != nil && ctx.Err() == nil {
					slog.ErrorContext(ctx, "aggregate: cannot keep state", "err", err)
				}
			})
		}
		select {
		case <-tick.C:
		case <-ctx.Done():
			return
		}
	}
}

// due returns the sources that Run should poll now, and marks them as asked.
func (a *Aggregator) due() (due []*source) {
	a.mu.Lock()
	defer a.mu.Unlock()
	now := time.Now()
	for _, s := range a.sources {
		if len(s.turn) == 0 && s.mayAsk(now) && now.Sub(s.queued) >= a.config.Interval {
			due, s.queued = append(due, s), now
		}
	}
	return due
}

func (s *source) mayAsk(now time.Time) bool { return !s.Gone && !now.Before(s.NotBefore) }

func (a *Aggregator) closeIdleConnections() {
	a.public.CloseIdleConnections()
	a.private.CloseIdleConnections()
}

func (a *Aggregator) round(ctx context.Context, sources []*source) error {
	// All that is new in a round is first seen at one time, so that the order
	// of the merged feed does not depend on which source answers first.
	seen := time.Now().UTC().Truncate(time.Second)
	errs := make([]error, len(sources))
	var polls sync.WaitGroup
	for i, s := range sources {
		polls.Go(func() { errs[i] = a.poll(ctx, s, seen) })
	}
	polls.Wait()
	err := a.settleIDs()
	a.Channel() // so that no visitor waits while new items are sanitised
	return cmp.Or(ctx.Err(), cmp.Or(errs...), err)
}

// poll asks one source, if it may be asked, and keeps the outcome.
func (a *Aggregator) poll(ctx context.Context, s *source, seen time.Time) error {
	if !acquire(ctx, s.turn) {
		return nil
	}
	defer release(s.turn)
	var err error
	if s.mayAsk(time.Now()) {
		next, cause := a.fetch(ctx, s, seen)
		if cause != nil && ctx.Err() != nil {
			return nil // no fault of the source's
		}
		if a.advance(s, next, cause) {
			err = a.save(s)
		}
	}
	if a.config.OnPoll != nil {
		a.telling.Lock()
		defer a.telling.Unlock()
		a.config.OnPoll(s.status())
	}
	return err
}

// remembered is how many posts that have left a source are known again if they
// return, unless more left at once: a feed may be empty for a moment.
const remembered = 100

// advance gives a source its next state, and reports whether that needs saving.
func (a *Aggregator) advance(s *source, next state, cause error) bool {
	isNew := !bytes.Equal(next.archive, s.archive)
	var stored state
	if isNew && a.config.Dir != "" {
		stored, _ = a.read(s) // another run may have seen the new posts first
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if isNew {
		before := slices.Concat(s.Posts, s.Left)
		known := map[string]bool{}
		for _, p := range before {
			known[p.Key+p.Detail] = true
		}
		before = append(before, slices.DeleteFunc(stored.Posts, func(p *post) bool { return known[p.Key+p.Detail] })...)
		left := inherit(next.Posts, before)
		next.Left, a.merged = left[:min(len(left), max(remembered, len(s.Posts)))], nil
	} else {
		next.Posts = s.Posts
	}
	changed := isNew || next.header != s.header
	s.state, s.polled, s.err = next, time.Now(), cause
	return changed
}

// fetch returns the next state of a source, and why it failed if it did.
func (a *Aggregator) fetch(ctx context.Context, s *source, seen time.Time) (state, error) {
	next := s.state
	address := cmp.Or(s.MovedTo, s.URL)
	host := a.hostSlots(address)
	if !acquire(ctx, host) { // first, or a busy host's queue would hold every slot
		return next, ctx.Err()
	}
	defer release(host)
	if !acquire(ctx, a.slots) {
		return next, ctx.Err()
	}
	defer release(a.slots) // not before the document is read, since this bounds memory too

	client := a.public
	if s.AllowPrivate {
		client = a.private
	}
	resp, err := client.Fetch(ctx, address, s.Validators)
	if err == nil && !resp.NotModified {
		err = a.take(s, &next, resp, seen)
	}
	if err != nil {
		next = s.state
		next.fail(err, a.config.Interval)
		return next, err
	}
	next.Validators, next.MovedTo = resp.Validators, cmp.Or(resp.MovedTo, s.MovedTo)
	next.Failures, next.Error, next.NotBefore = 0, "", time.Time{}
	if next.TTL > 0 {
		next.NotBefore = time.Now().UTC().Add(time.Duration(next.TTL) * time.Second)
	}
	return next, nil
}

// fail records a failure, and when to try again.
func (st *state) fail(err error, interval time.Duration) {
	if errors.Is(err, feedread.ErrGone) {
		*st = state{header: header{Name: st.Name, Gone: true}}
		return
	}
	st.Failures, st.Error = st.Failures+1, err.Error()
	wait := min(interval, maxBackOff)
	for range min(st.Failures-1, 40) {
		wait = min(2*wait, maxBackOff)
	}
	st.Asked = false
	if e, ok := errors.AsType[*feedread.StatusError](err); ok && e.RetryAfter > 0 {
		wait, st.Asked = max(wait, min(e.RetryAfter, maxRetryAfter)), true
	}
	st.NotBefore = time.Now().UTC().Add(wait)
}

func (a *Aggregator) hostSlots(address string) chan struct{} {
	host := hostOf(address)
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.hosts[host] == nil {
		a.hosts[host] = make(chan struct{}, a.config.PerHost)
	}
	return a.hosts[host]
}

// acquire takes a place in slots, unless the context ends first.
func acquire(ctx context.Context, slots chan struct{}) bool {
	select {
	case slots <- struct{}{}:
		return true
	case <-ctx.Done():
		return false
	}
}

func release(slots chan struct{}) { <-slots }
