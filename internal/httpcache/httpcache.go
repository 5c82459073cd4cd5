// Package httpcache serves generated documents over HTTP. Given a function
// that produces a document's bytes, it adds validators, gzip, delta responses
// (RFC 3229) and a cache that keeps each user's documents apart.
package httpcache

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"
)

// A Document is a response body and what is known about it.
type Document struct {
	Body        []byte
	ContentType string
	Header      http.Header // more response headers; a Cache-Control here replaces the cache's
	Expires     time.Time   // when Body is outdated even if Version has not changed; zero for never

	// Lists locates the entries of the document, if it has any. Entry i is
	// Body[list[i]:list[i+1]], and may start with a separating comma. The last
	// list has the entries themselves. Any before it are indexes of them.
	Lists [][]int

	// Divisible means that the document is still valid with entries left out,
	// as they are in a delta. It needs Lists.
	Divisible bool
}

// A Variant tells apart the documents that one URL can have. It is less than 16.
type Variant uint8

const maxVariants = 16

// Config holds the settings of a [Cache]. Audience, Version and Vary are optional.
type Config struct {
	// Load produces a document and passes it to use, which copies the Body.
	Load func(r *http.Request, v Variant, use func(Document)) error

	// Audience names the user whose document is requested, or returns "" if it
	// is public. Without it, a document is reused only if Load cannot have
	// known who asked for it.
	Audience func(*http.Request) (string, error)

	// Version returns a value that changes whenever Load's result would.
	Version func(*http.Request) (string, error)

	// Status returns the HTTP status for an error from the functions above.
	// Below 500 it is a refusal, and the document is forgotten. Otherwise it
	// is a failure, which goes to OnError.
	Status  func(error) int
	OnError func(*http.Request, error)

	// OnContextRead is called with the key of a context value that kept a
	// document out of the cache.
	OnContextRead func(key any)

	Lifetime time.Duration // how long to reuse a document without calling Version or Load
	MaxBytes int           // the most memory to keep
	Vary     []string      // the request headers that select a Variant
	Deltas   bool          // whether to answer "A-IM: feed" with only the entries that the client lacks
}

// A Cache answers requests. Its Config must not change after the first one.
type Cache struct {
	Config

	abandoned atomic.Int64 // counts the shared loads whose leading client has hung up

	mu         sync.Mutex
	store      store
	flights    map[key]*flight
	generation uint64 // counts the calls of Invalidate
}

// maxURL is the length of the longest URL whose page is kept. A document may
// repeat its URL, so a few made-up ones could otherwise fill the cache.
const maxURL = 8 << 10

// Serve answers a request with one variant of its URL's document.
func (c *Cache) Serve(w http.ResponseWriter, r *http.Request, v Variant) {
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		w.Header().Set("Allow", "GET, HEAD")
		refuse(w, http.StatusMethodNotAllowed)
		return
	}
	k, err := c.keyOf(r, v)
	var a answer
	switch {
	case err != nil:
		c.report(r, err)
	case len(r.RequestURI) > maxURL:
		a, err = c.loadAlone(r, k, func(_ key, p *page) answer { return answer{p, time.Now()} })
	case c.Audience == nil && hasCredentials(r):
		a, err = c.loadAlone(r, k, c.keepPersonal)
	case c.Lifetime <= 0 && c.Version == nil:
		a, err = c.loadAlone(r, k, c.keep)
	default:
		a, err = c.loadShared(r, k)
	}
	if err != nil {
		refuse(w, c.Status(err))
		return
	}
	c.respond(w, r, k, a)
}

// Invalidate outdates every page, and the result of every load in progress.
func (c *Cache) Invalidate() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.generation++ // the pages stay, for their dates and for deltas
	clear(c.flights)
}

// loadAlone runs Load for one request, and passes the page to keep.
func (c *Cache) loadAlone(r *http.Request, k key, keep func(key, *page) answer) (answer, error) {
	p, err := c.load(r, k)
	if err != nil {
		// A 401 or a 403 is about this request's credentials, not about the page.
		if status := c.Status(err); status == http.StatusNotFound || status == http.StatusGone {
			c.forget(k)
		}
		c.report(r, err)
		return answer{}, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	return keep(k, p), nil
}

// load runs Load and makes a page of its document.
func (c *Cache) load(r *http.Request, k key) (p *page, err error) {
	defer recoverAs(&err)
	err = c.Load(r, k.variant, func(doc Document) {
		p = &page{body: newBody(doc, c.lookup(k)), due: doc.Expires}
		p.contentType, p.header = doc.ContentType, doc.Header
	})
	return p, err
}

// lookup returns the page stored under k, however old, or nil.
func (c *Cache) lookup(k key) *page {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.store.get(k)
}

// keep makes p the page of k, and dates it. The caller holds c.mu.
func (c *Cache) keep(k key, p *page) answer {
	old, forgotten, now := c.store.get(k), c.store.forgotten, time.Now()
	p.generation = c.generation
	switch {
	case !c.store.put(k, p, c.MaxBytes): // a date that is not remembered could be given out twice
		c.store.remove(k)
	case old == nil:
		p.setModified(now, forgotten)
	case old.etag == p.etag:
		p.modified, p.lastModified = old.modified, old.lastModified
	default:
		p.setModified(now, old.modified)
		if old.entries != nil {
			base := &page{body: &body{entries: old.entries}} // all that a delta needs
			c.store.put(k.with(old.etag), base, c.MaxBytes)
		}
	}
	return answer{p, now}
}

// keepPersonal stores a page that no other request may get. It goes under its
// ETag, where it saves compressing the same bytes again and is a base for
// deltas. The caller holds c.mu.
func (c *Cache) keepPersonal(k key, p *page) answer {
	c.store.put(k.with(p.etag), p, c.MaxBytes)
	return answer{p, time.Now()}
}

// report passes a failure to OnError.
func (c *Cache) report(r *http.Request, err error) {
	hungUp := errors.Is(err, context.Canceled) && errors.Is(r.Context().Err(), context.Canceled)
	if hungUp || c.isRefusal(err) {
		return
	}
	defer func() { // a timer may be the caller, with no server above it to recover
		if cause := recover(); cause != nil {
			slog.Error("OnError panicked", "panic", cause, "err", err)
		}
	}()
	c.OnError(r, err)
}

func (c *Cache) isRefusal(err error) bool {
	return err != nil && c.Status(err) < http.StatusInternalServerError
}

// recoverAs, when deferred, turns a panic into an error.
func recoverAs(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
	}
}
