package feed

import (
	"context"
	"errors"
	"sync"
	"time"
)

const (
	// loadTimeout keeps a Load that no request cancels from holding its URL for ever.
	loadTimeout = 30 * time.Second

	// maxAbandoned is how many Loads go on for clients that have all hung up.
	// A few let a slow feed reach the cache for the next poll. With no bound,
	// made-up query strings could queue any amount of work for the database.
	maxAbandoned = 16
)

// flights holds the Loads that requests share. Package singleflight would do,
// but for not telling when a call has no one left waiting.
type flights struct {
	mu        sync.Mutex
	running   map[flightKey]*flight
	abandoned map[*flight]bool // those that go on with no one waiting
}

// A flightKey has the generation, as a Load that began before Invalidate is not one to join.
type flightKey struct {
	page       string
	generation uint64
}

// A flight is one shared Load.
type flight struct {
	key    flightKey
	began  time.Time
	cancel context.CancelFunc

	waiters int // guarded by flights.mu

	done   chan struct{} // closed once the rest is set
	answer answer
	err    error
}

// join returns the flight for key, which runs load if it is a new one.
// The caller must call leave.
func (s *flights) join(key flightKey, load func(context.Context) (answer, error)) *flight {
	s.mu.Lock()
	defer s.mu.Unlock()
	f := s.running[key]
	if f == nil {
		ctx, cancel := context.WithTimeout(context.Background(), loadTimeout)
		f = &flight{key: key, began: time.Now(), cancel: cancel, done: make(chan struct{}), err: errUnfinished}
		if s.running == nil {
			s.running, s.abandoned = map[flightKey]*flight{}, map[*flight]bool{}
		}
		s.running[key] = f
		go func() {
			defer s.finish(f)
			defer recoverAs(&f.err) // OnError may panic, and no server is above this goroutine
			f.answer, f.err = load(ctx)
		}()
	}
	delete(s.abandoned, f)
	f.waiters++
	return f
}

var errUnfinished = errors.New("feed: Load ended its goroutine")

// leave stops waiting for f. With keep set, f goes on however many are abandoned.
func (s *flights) leave(f *flight, keep bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch f.waiters--; {
	case f.waiters > 0, keep, s.running[f.key] != f:
	case len(s.abandoned) < maxAbandoned:
		s.abandoned[f] = true
	default:
		delete(s.running, f.key)
		f.cancel()
	}
}

func (s *flights) finish(f *flight) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.running[f.key] == f {
		delete(s.running, f.key)
	}
	delete(s.abandoned, f)
	f.cancel()
	close(f.done)
}
