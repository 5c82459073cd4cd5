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
	patience    = 5 * time.Second  // how long a load keeps others waiting if there is a last good copy
	loadTimeout = 30 * time.Second // when a load counts as hung
	rest        = time.Second      // how long a failure is repeated before the next load
	maxStale    = time.Hour        // how long after it expires a page can stand in

	// maxAbandoned is how many loads go on after their client has hung up. A
	// few let a slow document reach the cache for the next poll. Without a
	// limit, made-up query strings could queue any amount of work.
	maxAbandoned = 16
)

var (
	errHung      = fmt.Errorf("the load did not finish in %v: %w", loadTimeout, context.DeadlineExceeded)
	errAbandoned = fmt.Errorf("the client hung up: %w", context.Canceled)
)

// A flight is one load that simultaneous requests share. It runs in the
// goroutine of the request that leads it, because routers recycle a request's
// context as soon as its handler returns.
//
// Only a flight that is still in Cache.flights when it ends may store its page.
type flight struct {
	key    key
	began  time.Time
	values *values

	once   sync.Once
	done   chan struct{} // closed when answer and err are set
	answer answer
	err    error
}

// loadShared answers from the cache, after a load if one is needed.
func (c *Cache) loadShared(r *http.Request, k key) (answer, error) {
	for first := true; ; first = false {
		a := c.lastGood(r, k)
		if a.page != nil && a.now.Before(a.expires) {
			return a, nil
		}
		f, leads := c.join(r, k)
		if leads {
			return c.lead(r, f)
		}
		a, err := c.await(r, f)
		switch {
		case a.page != nil || err != nil:
			return a, err
		case !f.values.sameIn(r.Context()):
			return c.lead(r, c.newFlight(r, k))
		case errors.Is(f.err, errAbandoned):
			// Try again, perhaps as the leader.
		case first && c.Lifetime <= 0 && (f.err == nil || c.isRefusal(f.err)):
			// The flight may have read Version before this request came. The next one cannot have.
		default:
			return c.result(r, f)
		}
	}
}

// lastGood returns the page of k if r may get it, whether or not it has expired.
func (c *Cache) lastGood(r *http.Request, k key) answer {
	c.mu.Lock()
	a, generation := answer{c.store.get(k), time.Now()}, c.generation
	c.mu.Unlock()
	if a.page == nil || a.generation != generation || !allUnset(r.Context(), a.unset) {
		return answer{}
	}
	return a
}

// standIn returns the page to serve while loads are slow or failing, if any.
func (c *Cache) standIn(r *http.Request, k key) answer {
	if a := c.lastGood(r, k); a.page != nil && a.now.Sub(a.expires) < maxStale {
		return a
	}
	return answer{}
}

func (c *Cache) newFlight(r *http.Request, k key) *flight {
	return &flight{key: k, began: time.Now(), values: newValues(r, c.Audience == nil), done: make(chan struct{})}
}

// join returns the flight for k, and reports whether it is new.
func (c *Cache) join(r *http.Request, k key) (f *flight, leads bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if f := c.flights[k]; f != nil {
		return f, false
	}
	if c.flights == nil {
		c.flights = map[key]*flight{}
	}
	f = c.newFlight(r, k)
	c.flights[k] = f
	return f, true
}

// await waits until f ends or turns out to be personal. If f is slow or r's
// context ends, it returns a page that can stand in, or else the context's error.
func (c *Cache) await(r *http.Request, f *flight) (answer, error) {
	slow := time.After(patience - time.Since(f.began))
	for {
		select {
		case <-f.done:
			return answer{}, nil
		case <-f.values.personal:
			return answer{}, nil
		case <-r.Context().Done():
			if a := c.standIn(r, f.key); a.page != nil {
				return a, nil
			}
			return answer{}, r.Context().Err()
		case <-slow:
			if a := c.standIn(r, f.key); a.page != nil {
				return a, nil
			}
		}
	}
}

// lead runs a flight.
func (c *Cache) lead(r *http.Request, f *flight) (answer, error) {
	defer f.values.release()
	ctx, cancel := context.WithTimeoutCause(f.values, loadTimeout, errHung)
	defer cancel()
	ctx, abandon := context.WithCancelCause(ctx)
	defer abandon(errAbandoned)
	// The flight ends with its context, even if Load ignores that and never returns.
	context.AfterFunc(ctx, func() { f.once.Do(func() { c.finish(r, f, nil, context.Cause(ctx)) }) })
	stop := context.AfterFunc(r.Context(), func() {
		defer c.abandoned.Add(-1)
		if c.abandoned.Add(1) > maxAbandoned {
			abandon(errAbandoned)
		}
		<-ctx.Done()
	})
	defer stop()

	shared := r.WithContext(ctx)
	if c.Audience == nil {
		anonymize(shared)
	}
	p, err := c.refresh(shared, f.key, c.lastGood(r, f.key).page)
	if c.isRefusal(err) {
		c.forget(f.key)
	} else if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	f.once.Do(func() { c.finish(r, f, p, err) })

	if name := f.values.keyRead(); name != nil && err == nil {
		c.OnContextRead(name)
	}
	switch {
	case c.isRefusal(err):
		return answer{}, err
	case err == nil && f.err != nil: // too late for the cache, but not for this client
		return answer{p, time.Now()}, nil
	}
	return c.result(r, f)
}

// refresh returns a new page, or a copy of old if that is still current.
func (c *Cache) refresh(r *http.Request, k key, old *page) (p *page, err error) {
	defer recoverAs(&err)
	if old != nil && time.Now().Before(old.expires) { // another flight has just ended
		return old.renew(r.Context()), nil
	}
	version := ""
	if c.Version != nil {
		if version, err = c.Version(r); err != nil {
			return nil, err
		}
		if old != nil && old.version == version && (old.due.IsZero() || time.Now().Before(old.due)) {
			return old.renew(r.Context()), nil
		}
	}
	if p, err = c.load(r, k); err != nil {
		return nil, err
	}
	p.version = version
	return p, nil
}

// finish ends a flight with a page or an error.
func (c *Cache) finish(r *http.Request, f *flight, p *page, err error) {
	personal := f.values.keyRead() != nil
	failed := err != nil && !errors.Is(err, errAbandoned) && !c.isRefusal(err)

	c.mu.Lock()
	f.err = err
	switch {
	case err != nil:
	case personal || c.flights[f.key] != f:
		f.answer = c.keepPersonal(f.key, p)
	default:
		p.unset, p.expires = f.values.keysUnset(), time.Now().Add(max(c.Lifetime, 0))
		if !p.due.IsZero() && p.due.Before(p.expires) {
			p.expires = p.due
		}
		f.answer = c.keep(f.key, p)
	}
	if failed && !personal {
		time.AfterFunc(rest, func() { // until then, requests join f and get its error
			c.mu.Lock()
			defer c.mu.Unlock()
			c.remove(f)
		})
	} else {
		c.remove(f)
	}
	c.mu.Unlock()

	close(f.done)
	if failed {
		c.report(r, err)
	}
}

// remove takes f out of c.flights. The caller holds c.mu.
func (c *Cache) remove(f *flight) {
	if c.flights[f.key] == f {
		delete(c.flights, f.key)
	}
}

// result returns what r gets from a flight that has ended.
func (c *Cache) result(r *http.Request, f *flight) (answer, error) {
	if f.err != nil && !c.isRefusal(f.err) {
		if a := c.standIn(r, f.key); a.page != nil {
			return a, nil
		}
	}
	return f.answer, f.err
}

// forget drops every variant of a page, and keeps loads in progress from bringing one back.
func (c *Cache) forget(k key) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for k.variant = range maxVariants {
		c.store.remove(k)
		delete(c.flights, k)
	}
}
