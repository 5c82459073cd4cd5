package httpcache

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"
)

const (
	staleAfter  = 5 * time.Second  // how long to wait for another's load before serving stale
	loadTimeout = 30 * time.Second // when a load counts as hung
	retryDelay  = time.Second      // how long a failure is repeated before the next load
	maxStale    = time.Hour        // how long after it expires a document can be served

	// maxAbandoned is how many loads go on after their client has hung up. A
	// few let a slow document reach the cache for the next poll. Without a
	// limit, made-up query strings could queue any amount of work.
	maxAbandoned = 16
)

var (
	errHung      = fmt.Errorf("the load took over %v: %w", loadTimeout, context.DeadlineExceeded)
	errAbandoned = fmt.Errorf("the client hung up: %w", context.Canceled)
)

// A flight is one load that simultaneous requests share. It runs in the
// goroutine of the request that leads it, because routers recycle a request's
// context as soon as its handler returns.
//
// Only a flight that is still in Cache.flights when it ends may store its answer.
type flight struct {
	key         key
	began       time.Time
	withdrawals uint64 // those of its audience when it began

	once   sync.Once
	done   chan struct{} // closed when answer and err are set
	answer answer
	err    error
}

// loadShared answers from the cache, after a load if one is needed.
func (c *Cache) loadShared(r *http.Request, k key) (answer, error) {
	for first := true; ; first = false {
		if a := c.lookup(k); a.now.Before(a.expires) && a.serves(r) {
			return a, nil
		}
		f, leads := c.join(k)
		if leads {
			return c.lead(r, f)
		}
		if a, ended, err := c.await(r, f); !ended {
			return a, err
		}
		// Without a Lifetime, no answer may be older than the request. The flight
		// may have called Version before this request came; the next cannot have.
		mayBeOutdated := first && c.Lifetime <= 0 && !c.isFailure(f.err)
		lacksBody := f.err == nil && !f.answer.serves(r) // its leader needed only a 304
		if !mayBeOutdated && !lacksBody && !errors.Is(f.err, errAbandoned) {
			return c.result(r, f)
		}
	}
}

// stale returns the answer to give r while loads are slow or failing, if there is one.
func (c *Cache) stale(r *http.Request, k key) (a answer, ok bool) {
	a = c.lookup(k)
	return a, a.serves(r) && a.now.Sub(a.expires) < maxStale
}

// join returns the flight for k, and reports whether it is new.
func (c *Cache) join(k key) (f *flight, leads bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if f := c.flights[k.id]; f != nil {
		return f, false
	}
	if c.flights == nil {
		c.flights, c.withdrawals = map[digest]*flight{}, map[uint16]uint64{}
	}
	f = &flight{key: k, began: time.Now(), done: make(chan struct{})}
	f.withdrawals = c.withdrawals[k.audience]
	c.flights[k.id] = f
	return f, true
}

// await waits until f has ended. It gives up early with a stale answer if f is
// slow, and with that or else an error if the context of r ends.
func (c *Cache) await(r *http.Request, f *flight) (a answer, ended bool, err error) {
	slow := time.After(staleAfter - time.Since(f.began))
	for {
		select {
		case <-f.done:
			return answer{}, true, nil
		case <-r.Context().Done():
		case <-slow:
		}
		if a, ok := c.stale(r, f.key); ok {
			return a, false, nil
		}
		if err := r.Context().Err(); err != nil {
			return answer{}, false, err
		}
	}
}

// lead runs a flight.
func (c *Cache) lead(r *http.Request, f *flight) (answer, error) {
	ctx := context.WithoutCancel(r.Context()) // others may be waiting when the leader gives up
	ctx, cancel := context.WithTimeoutCause(ctx, loadTimeout, errHung)
	defer cancel()
	ctx, abandon := context.WithCancelCause(ctx)
	defer abandon(errAbandoned)
	finish := func(a answer, err error) { f.once.Do(func() { c.finish(r, f, a, err) }) }
	// The flight ends with its context, even if Load ignores that and never returns.
	stopFinish := context.AfterFunc(ctx, func() { finish(answer{}, context.Cause(ctx)) })
	stopCounting := context.AfterFunc(r.Context(), func() {
		defer c.abandoned.Add(-1)
		if c.abandoned.Add(1) > maxAbandoned {
			abandon(errAbandoned)
		}
		<-ctx.Done()
	})
	defer stopCounting()

	a, err := c.refresh(f.key.visible(r.WithContext(ctx)), f.key)
	if c.isRefusal(err) {
		c.forget(f.key)
	} else if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	stopFinish()
	finish(a, err)

	switch {
	case c.isRefusal(err):
		return answer{}, err
	case err == nil && f.err != nil: // too late for the cache, but not for this client
		return a, nil
	}
	return c.result(r, f)
}

// refresh returns the stored answer if that is still current and serves r, or
// else a new one.
func (c *Cache) refresh(r *http.Request, k key) (a answer, err error) {
	defer recoverAs(&err)
	old := c.lookup(k)
	usable := old.serves(r)
	if usable && old.now.Before(old.expires) { // another flight has just ended
		return old, nil
	}
	var version digest
	if c.Version != nil {
		v, err := c.Version(r)
		if err != nil {
			return answer{}, err
		}
		version = digestOf([]byte(v))
		isDue := !old.due.IsZero() && !time.Now().Before(old.due)
		if usable && old.version == version && !isDue {
			return old, nil
		}
	}
	a, err = c.load(r, k)
	a.version = version
	return a, err
}

// finish ends a flight with an answer or an error.
func (c *Cache) finish(r *http.Request, f *flight, a answer, err error) {
	c.mu.Lock()
	if err == nil && c.flights[f.key.id] == f {
		a.withdrawals, a.expires = f.withdrawals, time.Now().Add(max(c.Lifetime, 0))
		if !a.due.IsZero() && a.due.Before(a.expires) {
			a.expires = a.due
		}
		a = c.keep(f.key, a)
	}
	f.answer, f.err = a, err
	c.mu.Unlock()

	if !c.isFailure(err) {
		c.remove(f)
		close(f.done)
		return
	}
	time.AfterFunc(retryDelay, func() { c.remove(f) }) // until then, requests get f's error
	close(f.done)
	c.report(r, err)
}

// isFailure reports whether a flight's error is a fault of the server's.
func (c *Cache) isFailure(err error) bool {
	return err != nil && !errors.Is(err, errAbandoned) && !c.isRefusal(err)
}

func (c *Cache) remove(f *flight) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.flights[f.key.id] == f {
		delete(c.flights, f.key.id)
	}
}

// result returns what r gets from a flight that has ended.
func (c *Cache) result(r *http.Request, f *flight) (answer, error) {
	if f.err != nil && !c.isRefusal(f.err) {
		if a, ok := c.stale(r, f.key); ok {
			return a, nil
		}
	}
	return f.answer, f.err
}
