package feed

import (
	"cmp"
	"database/sql"
	"errors"
	"log/slog"
	"net/http"
	"reflect"
	"runtime"
	"sync"
	"time"

	"github.com/feed/feed/internal/httpcache"
	"github.com/feed/feed/internal/syntax/uri"
)

// Errors that a [Handler]'s Load, Audience and Version may return, wrapped or
// not, to choose the response. [sql.ErrNoRows] counts as ErrNotFound.
var (
	ErrUnauthorized = errors.New("feed: unauthorized") // 401, which asks for a password
	ErrForbidden    = errors.New("feed: forbidden")    // 403
	ErrNotFound     = errors.New("feed: not found")    // 404
	ErrGone         = errors.New("feed: gone")         // 410, which tells readers to stop polling
)

// A Handler serves a feed over HTTP, with gzip and conditional requests.
// Format and Load are required.
//
// A client gets a 304 if the feed's bytes are as it last saw them, and a 200
// after any change. The ETag is a hash of the bytes, so it is the same on every
// replica and after a restart.
//
// If the channel has no Self and no Hubs, and the request's host is that of
// its Link, the request's URL is used as Self.
//
// A Handler must not be copied or changed after its first request.
type Handler struct {
	Format Format

	// Load returns the channel for a request. The handler does not change it.
	// [ErrNotFound] and the errors listed with it choose the status. Any other
	// error, or a panic, gives a 500 that reveals nothing about it.
	Load func(*http.Request) (*Channel, error)

	// Audience says whose feed a request asks for. It runs first, for every
	// request, so it is the place to check a token or a password. It returns a
	// name, such as a member's ID, or what [Everyone] returns.
	//
	// A feed is reused only for the same host, URL and name, and only Everyone's
	// may be stored by a proxy or a CDN. If Audience is nil or returns "", Load
	// runs for the request whatever CacheFor and Version say.
	Audience func(*http.Request) (string, error)

	// CacheFor is how long to reuse a feed without calling Version or Load.
	// Like Version, it needs an Audience.
	//
	// With CacheFor or Version, simultaneous requests share one Load, whose
	// context ends after 30 seconds. While Load fails, it is tried at most once
	// a second, and the last good feed is served for up to an hour.
	CacheFor time.Duration

	// Version returns a value that changes whenever the feed does, and is
	// cheaper to get than the feed: a revision counter, for example. It runs
	// before Load, with the same request. While the value stays the same, the
	// last feed is reused, until one of its scheduled items is due.
	Version func(*http.Request) (string, error)

	// CacheBytes limits the memory that the handler keeps, with or without
	// CacheFor. Zero means 64 MiB, which is enough to answer the unchanged polls
	// of 130,000 feeds, whatever their size, without running Load.
	CacheBytes int

	// Deltas sends only the new and edited items to readers that ask for that
	// with "A-IM: feed" (RFC 3229) and have an ETag that the handler remembers.
	Deltas bool

	// IncludeFuture serves items whose Published time is in the future.
	// Otherwise they are held back until then.
	IncludeFuture bool

	// Preview shows a person who opens the feed in a browser a page that
	// explains it and lists its latest items. Feed readers never get the page.
	Preview bool

	// OnError is called for each failure of Audience, Version, Load or
	// encoding. If it is nil, failures are logged with log/slog, without the
	// request's URL, and with what may be a token hidden in any other URL.
	OnError func(*http.Request, error)

	cache                  httpcache.Cache
	configured, zoneWarned sync.Once
}

// Everyone is the Audience of a public feed: one that is the same for all who
// ask for its URL. Version and Load then get the request without its Cookie and
// Authorization headers. They must not look at any other sign of who is asking,
// such as a value that middleware has put in the context.
//
// It returns a reserved name, so an Audience for both members and strangers
// ends in "return feed.Everyone(r)".
func Everyone(*http.Request) (string, error) { return httpcache.Public, nil }

// ServeHTTP implements [http.Handler].
func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) { h.serve(w, r, h.Format) }

// As returns a handler that serves the same feed in another format. It shares
// h's functions, settings and cache, so one call of Invalidate covers both.
//
// Each format links to itself. Unless the channel's Self ends in the request's
// path, it gets that path, and so do the links to the feed's other pages.
func (h *Handler) As(f Format) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { h.serve(w, r, f) })
}

// Invalidate makes the next request for every URL run Load, and keeps earlier
// feeds from being served even if that fails. Call it after a change that
// should not wait for CacheFor to pass.
func (h *Handler) Invalidate() { h.cache.Invalidate() }

// A cache variant is a Format, with this bit set for its preview page.
const previewVariant httpcache.Variant = 8

func (h *Handler) serve(w http.ResponseWriter, r *http.Request, f Format) {
	h.configured.Do(h.configure)
	var v httpcache.Variant // the zero Format, which the encoder refuses
	if f.valid() {
		v = httpcache.Variant(f)
	}
	// Accept would not do, since some readers ask for text/html.
	if h.Preview && r.Header.Get("Sec-Fetch-Dest") == "document" {
		v |= previewVariant
		setPreviewHeaders(w.Header())
	}
	h.cache.Serve(w, r, v)
}

func (h *Handler) configure() {
	h.cache.Config = httpcache.Config{
		Load:     h.load,
		Audience: h.Audience,
		Version:  h.Version,
		Status:   statusOf,
		OnError:  h.report,
		Lifetime: h.CacheFor,
		MaxBytes: cmp.Or(h.CacheBytes, 64<<20),
		Deltas:   h.Deltas,
	}
	if h.Audience == nil && (h.CacheFor > 0 || h.Version != nil) {
		h.logger().Warn("feed: CacheFor and Version do nothing until Handler.Audience says " +
			"whose feed this is; if it is the same for all, add the line Audience: feed.Everyone")
	}
	if h.Preview {
		h.cache.Vary = []string{"Sec-Fetch-Dest"}
	}
}

func statusOf(err error) int {
	switch {
	case errors.Is(err, ErrUnauthorized):
		return http.StatusUnauthorized
	case errors.Is(err, ErrForbidden):
		return http.StatusForbidden
	case errors.Is(err, ErrGone):
		return http.StatusGone
	case errors.Is(err, ErrNotFound), errors.Is(err, sql.ErrNoRows):
		return http.StatusNotFound
	}
	return http.StatusInternalServerError
}

func (h *Handler) report(r *http.Request, err error) {
	if h.OnError != nil {
		h.OnError(r, err)
		return
	}
	h.logger().ErrorContext(r.Context(), "feed: cannot serve", "err", uri.RedactAll(err.Error()))
}

// logger returns a logger that identifies the handler by its Load function.
// A request's URL, and even its route, may contain a secret.
func (h *Handler) logger() *slog.Logger {
	return slog.With("load", runtime.FuncForPC(reflect.ValueOf(h.Load).Pointer()).Name())
}
