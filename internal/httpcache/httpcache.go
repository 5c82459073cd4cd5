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

	"github.com/feed/feed/internal/syntax/uri"
)

// A Document is a response body and what is known about it.
type Document struct {
	Body    []byte
	Header  http.Header // added to a response that has the body; it includes Content-Type
	Expires time.Time   // when Body is outdated even if Version has not changed; zero for never

	// Lists locates the entries that a delta may leave out, and is nil if the
	// document must be sent whole. Entry i is Body[list[i]:list[i+1]], and may
	// start with a separating comma. The last list has the entries themselves.
	// Any before it are indexes of them.
	Lists [][]int
}

// A Variant tells apart the documents that one URL can have.
type Variant uint8

// Config holds the settings of a [Cache]. Audience, Version and Vary are optional.
type Config struct {
	// Load produces a document and passes it to use, which copies the Body.
	Load func(r *http.Request, v Variant, use func(Document)) error

	// Audience returns the name of the user whose document is requested, or
	// [Public]. A document is reused only for the same name, and never for "".
	Audience func(*http.Request) (string, error)

	// Version returns a value that changes whenever Load's result would.
	Version func(*http.Request) (string, error)

	// Status returns the HTTP status for an error from the functions above.
	// Below 500 it is a refusal, and the document is forgotten. Otherwise it
	// is a failure, which goes to OnError.
	Status  func(error) int
	OnError func(*http.Request, error)

	Lifetime time.Duration // how long to reuse a document without calling Version or Load
	MaxBytes int           // the most memory to keep
	Vary     []string      // the request headers that select a Variant
	Deltas   bool          // whether to answer "A-IM: feed" with only the entries that are new
}

// A Cache answers requests. Its Config must not change after the first one.
type Cache struct {
	Config

	abandoned atomic.Int64 // counts the shared loads whose leading client has hung up

	mu          sync.Mutex
	records     lru[record] // by key.id
	bodies      lru[body]   // by ETag
	dates       dates
	flights     map[digest]*flight // by key.id
	generation  uint64             // counts the calls of Invalidate
	withdrawals map[uint16]uint64  // counts what forget has withdrawn, by key.audience
}

// Serve answers a request with one variant of its URL's document.
func (c *Cache) Serve(w http.ResponseWriter, r *http.Request, v Variant) {
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		w.Header().Set("Allow", "GET, HEAD")
		refuse(w, http.StatusMethodNotAllowed)
		return
	}
	k, err := c.keyOf(r, v)
	reuses := c.Lifetime > 0 || c.Version != nil
	var a answer
	switch {
	case err != nil:
		c.report(r, err)
	case reuses && k.hasAudience:
		a, err = c.loadShared(r, k)
	default:
		a, err = c.loadAlone(r, k)
	}
	if err != nil {
		refuse(w, c.Status(err))
		return
	}
	c.respond(w, r, k, a)
}

// Invalidate outdates every record, and the result of every load in progress.
func (c *Cache) Invalidate() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.generation++ // the records stay, for their dates
	clear(c.flights)
}

// loadAlone runs Load for one request. The result is stored only so that the
// same bytes keep their date, and are not compressed again.
func (c *Cache) loadAlone(r *http.Request, k key) (answer, error) {
	a, err := c.load(k.visible(r), k)
	if err != nil {
		c.report(r, err)
		return answer{}, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.keep(k, a), nil
}

// load runs Load, and returns an answer that is yet to be stored.
func (c *Cache) load(r *http.Request, k key) (a answer, err error) {
	defer recoverAs(&err)
	err = c.Load(r, k.variant, func(doc Document) {
		a.body = c.bodyOf(doc, k)
		a.etag, a.due = a.body.etag, doc.Expires
	})
	return a, err
}

// report passes a failure to OnError.
func (c *Cache) report(r *http.Request, err error) {
	hungUp := errors.Is(err, context.Canceled) && errors.Is(r.Context().Err(), context.Canceled)
	if hungUp || c.isRefusal(err) {
		return
	}
	defer func() { // a timer may be the caller, with no server above it to recover
		if cause := recover(); cause != nil {
			slog.Error("feed: OnError panicked", "panic", uri.RedactAll(fmt.Sprint(cause)),
				"err", uri.RedactAll(err.Error()))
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
