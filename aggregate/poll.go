package aggregate

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/feed/feed/feedread"
)

// Refresh polls the sources, and returns when all have answered or failed.
// It skips those that should not be requested yet: see [Status].Next.
//
// A source that fails is not an error here, but shows in its Status. The error
// is that of the context, or of using Config.Dir.
func (a *Aggregator) Refresh(ctx context.Context) error {
	defer a.fetcher.closeIdleConnections()
	return a.round(ctx, a.sources)
}

// Run polls each source every Config.Interval until the context ends, and
// returns when its work has stopped. It logs errors of Config.Dir with log/slog.
func (a *Aggregator) Run(ctx context.Context) {
	var rounds sync.WaitGroup
	defer a.fetcher.closeIdleConnections()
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

// due returns the sources that Run should poll now, and marks them as queued.
func (a *Aggregator) due() (due []*subscription) {
	a.mu.Lock()
	defer a.mu.Unlock()
	now := time.Now()
	for _, s := range a.sources {
		isDue := !now.Before(s.NotBefore) && now.Sub(s.queued) >= a.config.Interval
		if isDue && s.polling.TryAcquire(1) { // or else it is being polled
			s.polling.Release(1)
			due, s.queued = append(due, s), now
		}
	}
	return due
}

// round polls the sources at once, and publishes and saves the result.
// It publishes partial results too, so that a slow source delays no other.
func (a *Aggregator) round(ctx context.Context, sources []*subscription) error {
	// All that is new in a round has one first-seen time, so that the merged
	// feed does not depend on which source answers first.
	seen := time.Now().UTC().Truncate(time.Second)
	_ = a.syncHistory() // the call at the end reports it
	results := make(chan error, len(sources))
	for _, s := range sources {
		go func() { results <- a.poll(ctx, s, seen) }()
	}
	tick := time.NewTicker(publishEvery)
	defer tick.Stop()
	var first error
	for left := len(sources); left > 0; {
		select {
		case err := <-results:
			first, left = cmp.Or(first, err), left-1
		case <-tick.C:
			a.publishIfDue()
		}
	}
	a.publishFinal()
	if first = cmp.Or(first, a.syncHistory()); first != nil {
		first = fmt.Errorf("aggregate: keeping state: %w", first)
	}
	return cmp.Or(ctx.Err(), first)
}

// poll updates one source, if it may be requested now.
func (a *Aggregator) poll(ctx context.Context, s *subscription, seen time.Time) error {
	if s.polling.Acquire(ctx, 1) != nil {
		return nil //nolint:nilerr // the round reports it
	}
	defer s.polling.Release(1)
	if !s.waiting && !time.Now().Before(s.NotBefore) {
		next, cause := a.nextState(ctx, s, seen)
		if cause != nil && ctx.Err() != nil {
			return nil //nolint:nilerr // being stopped is not the source's failure
		}
		if !errors.Is(cause, errSkipped) {
			a.advance(s, next, cause)
		}
	}
	err := a.save(s)
	if a.config.OnPoll != nil {
		a.onPollMu.Lock()
		defer a.onPollMu.Unlock()
		a.publishIfDue()
		a.config.OnPoll(a.status(s))
	}
	return err
}

// maxEmpty is how many empty documents in a row it takes to remove a source's items.
const maxEmpty = 3

var (
	errEmpty  = errors.New("aggregate: the feed suddenly has no items")
	errCutOff = errors.New("aggregate: the feed is cut off")
)

// nextState fetches a source. It returns its next state, and what went wrong if anything did.
func (a *Aggregator) nextState(
	ctx context.Context, s *subscription, seen time.Time,
) (state, error) {
	next := s.state
	var warning error // about a document that is no reason to back off
	err := a.fetcher.fetch(ctx, s, func(resp *feedread.Response, d *download) (err error) {
		distrustsEmpty := s.File == "" && len(s.Posts) > 0 && s.Empty+1 < maxEmpty
		switch {
		case resp.NotModified:
		case distrustsEmpty && len(resp.Channel.Items) == 0 && !isCutOff(resp):
			next.Empty, warning = s.Empty+1, errEmpty
			return nil
		default:
			if next, err = a.ingest(s, resp, d, seen); err != nil {
				return err
			}
			if isCutOff(resp) {
				// With validators, the rest might never be sent.
				resp.Validators = feedread.Validators{Feed: resp.Validators.Feed}
				if len(next.Posts) > len(resp.Channel.Items) {
					warning = errCutOff
				}
			}
		}
		next.succeed(resp, time.Now().UTC())
		return nil
	})
	if err != nil {
		next = s.state
		if s.File == "" { // reading a file again costs nobody anything
			next.fail(err, a.config.Interval, time.Now().UTC())
		}
	}
	return next, s.explain(cmp.Or(err, warning))
}

// maxLeft is how many posts that have left a source are recognised if they
// return, unless more than that left at once.
const maxLeft = 100

// advance gives a source its next state.
func (a *Aggregator) advance(s *subscription, next state, cause error) {
	isNew := !bytes.Equal(next.archive, s.archive)
	a.mu.Lock()
	defer a.mu.Unlock()
	if isNew {
		left := inherit(next.Posts, slices.Concat(s.Posts, s.Left))
		next.Left = slices.Clone(left[:min(len(left), max(maxLeft, len(s.Posts)))])
		a.changes++
	} else {
		next.Posts = s.Posts
	}
	if isNew || next.header != s.header || !slices.Equal(next.Problems, s.Problems) {
		s.unsaved = true
	}
	s.setState(next)
	s.polled, s.err = time.Now(), cause
}
