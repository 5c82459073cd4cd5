package feed

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"runtime/debug"
	"time"
)

// Errors that a [Handler]'s Load may return, wrapped or not.
var (
	ErrNotFound = errors.New("feed: not found") // answered with 404
	ErrGone     = errors.New("feed: gone")      // answered with 410, at which readers stop polling
)

// A Handler serves a feed over HTTP, with gzip and conditional requests.
//
// A client gets 304 when the bytes are as it last saw them, and 200 after any
// change. The ETag comes from the bytes, so replicas and restarts agree on it.
//
// A request with an Authorization or a Cookie header always runs Load, and
// its answer is marked private.
//
// If the channel has no Self, the request's address stands in, provided that
// its host is that of the channel's Link and the channel has no Hubs.
//
// A Handler must not be copied or changed after its first request.
type Handler struct {
	Format Format

	// Load returns the channel for a request. The handler does not change it.
	// [ErrNotFound] is answered with 404 and [ErrGone] with 410. Any other error,
	// or a panic, is answered with a 500 that shows nothing of it.
	Load func(*http.Request) (*Channel, error)

	// CacheFor is how long to reuse a URL's feed. If it is zero, Load runs for
	// every request. Otherwise simultaneous requests share one Load, and the
	// last good feed is served while Load fails or takes over five seconds.
	//
	// So that no user can get another's feed, a Load whose result will be
	// cached sees only the request's host, URL and path values. Its context
	// has no values, and ends after 30 seconds. Clients that hang up end it
	// only if no one is left waiting for it, nor for 16 other Loads.
	CacheFor time.Duration

	// CacheBytes bounds the memory that the handler keeps, with or without
	// CacheFor. A feed counts twice its size. Zero means 64 MiB.
	CacheBytes int

	// IncludeFuture serves items whose Published is still to come.
	// Otherwise they are held back until then.
	IncludeFuture bool

	// Preview gives a person who opens the feed in a browser a page that
	// explains it and shows its latest items. Feed readers never get the page.
	Preview bool

	// OnError is told of each failure of Load or of encoding.
	// If it is nil, they are logged with log/slog.
	OnError func(*http.Request, error)

	cache cache
	loads flights
}

// ServeHTTP implements [http.Handler].
func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		w.Header().Set("Allow", "GET, HEAD")
		refuse(w, http.StatusMethodNotAllowed)
		return
	}
	v := variant{
		private: len(r.Header["Authorization"])+len(r.Header["Cookie"]) > 0,
		preview: h.Preview && r.Header.Get("Sec-Fetch-Dest") == "document",
	}
	var a answer
	var err error
	if v.private || h.CacheFor <= 0 {
		a, err = h.load(r, v, cacheKey(r, v), 0)
	} else {
		a, err = h.loadCached(r, v)
	}
	switch {
	case err == nil:
		h.respond(w, r, v, a)
	case errors.Is(err, ErrNotFound):
		refuse(w, http.StatusNotFound)
	case errors.Is(err, ErrGone):
		refuse(w, http.StatusGone)
	default:
		refuse(w, http.StatusInternalServerError)
	}
}

// Invalidate makes the next request for every URL run Load. Call it after a
// change that should not wait for CacheFor to pass.
func (h *Handler) Invalidate() { h.cache.generation.Add(1) }

// A variant is what, besides its URL, decides the answer to a request.
type variant struct{ private, preview bool }

func refuse(w http.ResponseWriter, status int) {
	w.Header().Set("Cache-Control", "no-store")
	http.Error(w, http.StatusText(status), status)
}

// patience is how long a Load may keep requests waiting, if there is an older feed to give them.
const patience = 5 * time.Second

// loadCached answers from the cache, after a Load if that is due.
func (h *Handler) loadCached(r *http.Request, v variant) (answer, error) {
	key, generation := cacheKey(r, v), h.cache.generation.Load()
	old := h.cache.get(key)
	if old.isFresh(generation) {
		return old, nil
	}
	anonymous := anonymize(r)
	f := h.loads.join(flightKey{key, generation}, func(ctx context.Context) (answer, error) {
		if a := h.cache.get(key); a.isFresh(generation) {
			return a, nil
		}
		a, err := h.load(anonymous.WithContext(ctx), v, key, generation)
		if err != nil {
			if a = h.cache.get(key); a.page != nil {
				return a, nil
			}
		}
		return a, err
	})
	defer h.loads.leave(f, old.page != nil) // the cache's size bounds the refreshing of its pages
	for slow := time.After(patience - time.Since(f.began)); ; {
		select {
		case <-f.done:
			return f.answer, f.err
		case <-slow:
			if a := h.cache.get(key); a.page != nil {
				return a, nil
			}
		case <-r.Context().Done():
			return answer{}, r.Context().Err()
		}
	}
}

// load runs Load, and records what the URL now serves.
func (h *Handler) load(r *http.Request, v variant, key string, generation uint64) (answer, error) {
	p, err := h.render(r, v, key)
	switch {
	case err == nil && v.private:
		return answer{page: p, now: time.Now()}, nil
	case err == nil:
		p.generation = generation
		return h.cache.put(key, p, h.CacheBytes), nil
	case errors.Is(err, ErrNotFound), errors.Is(err, ErrGone):
		if !v.private {
			h.cache.drop(cacheKey(r, variant{}), generation)
			h.cache.drop(cacheKey(r, variant{preview: true}), generation)
		}
	case errors.Is(r.Context().Err(), context.Canceled) && errors.Is(err, context.Canceled):
		// The client has gone, which is no fault of the feed.
	case h.OnError != nil:
		h.OnError(r, err)
	default:
		// Not the query, which may hold a subscriber's token.
		slog.ErrorContext(r.Context(), "feed: cannot serve", "path", r.URL.Path, "err", err)
	}
	return answer{}, err
}

// render runs Load and encodes its result.
func (h *Handler) render(r *http.Request, v variant, key string) (_ *page, err error) {
	defer recoverAs(&err)
	if h.Load == nil {
		return nil, errors.New("feed: Handler.Load is nil")
	}
	c, err := h.Load(r)
	if err != nil {
		return nil, err
	}
	if c == nil {
		return nil, errors.New("feed: the Channel is nil")
	}

	now := time.Now()
	p := &page{expires: now.Add(h.CacheFor)}
	if !h.IncludeFuture {
		c, p.expires = holdBack(c, now, p.expires)
	}
	self := guessSelf(r, c)
	if v.preview {
		doc, err := renderPreview(c, h.Format, self)
		if err != nil {
			return nil, err
		}
		p.body = h.cache.intern(key, doc, v.private, h.CacheBytes)
		return p, nil
	}
	if len(c.hubs()) > 0 {
		self = "" // a hub's topic must not be a guess
	}
	return p, Encoder{Format: h.Format}.render(c, self, func(out rendering) {
		p.body = h.cache.intern(key, out.doc, v.private, h.CacheBytes)
		p.links = hubHeaders(out.channel)
	})
}

// recoverAs, when deferred, turns a panic into an error.
func recoverAs(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("feed: panic: %v\n%s", cause, debug.Stack())
	}
}
