package feed

import (
	"bytes"
	"cmp"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"reflect"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/feed/feed/internal/httpcache"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/uri"
)

// Errors that a [Handler]'s Load, Audience and Version may return, wrapped or
// not, to choose the response. [sql.ErrNoRows] counts as ErrNotFound.
var (
	ErrUnauthorized = errors.New("feed: unauthorized") // 401, which asks for a user name and password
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
	// name for a private feed, such as a member's ID, and "" for a public one;
	// see [Everyone]. Requests with the same URL and name share a cached feed.
	// Only a public feed may be stored by a proxy or a CDN.
	//
	// If Audience is nil, the handler caches only what cannot depend on the
	// user. A request with a Cookie or Authorization header always runs Load.
	// For other requests, a Load that may be cached sees no headers, and its
	// result is not cached if it reads a value from the request's context.
	Audience func(*http.Request) (string, error)

	// CacheFor is how long to reuse a feed without calling Version or Load.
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
	// CacheFor. A feed counts twice its size. Zero means 64 MiB.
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
	// request's URL, which may contain a secret.
	OnError func(*http.Request, error)

	cache                                 httpcache.Cache
	configured, contextWarned, zoneWarned sync.Once
}

// Everyone is the Audience of a public feed: one that is the same for all who
// ask for its URL, whatever their cookies and headers.
func Everyone(*http.Request) (string, error) { return "", nil }

// ServeHTTP implements [http.Handler].
func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) { h.serve(w, r, h.Format) }

// As returns a handler that serves the same feed in another format. It shares
// h's functions, settings and cache, so one call of Invalidate covers both.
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
	if h.Preview && r.Header.Get("Sec-Fetch-Dest") == "document" {
		v |= previewVariant
	}
	h.cache.Serve(w, r, v)
}

func (h *Handler) configure() {
	h.cache.Config = httpcache.Config{
		Load:          h.document,
		Audience:      h.Audience,
		Version:       h.Version,
		Status:        statusOf,
		OnError:       h.report,
		OnContextRead: h.warnOfContext,
		Lifetime:      h.CacheFor,
		MaxBytes:      cmp.Or(h.CacheBytes, 64<<20),
		Deltas:        h.Deltas,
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

// document runs Load and encodes its result.
func (h *Handler) document(r *http.Request, v httpcache.Variant, use func(httpcache.Document)) error {
	if h.Load == nil {
		return errors.New("feed: Handler.Load is nil")
	}
	c, err := h.Load(r)
	if err != nil {
		return err
	}
	f := Format(v &^ previewVariant)
	if err := checkCall(c, f); err != nil {
		return err
	}
	doc := httpcache.Document{Header: http.Header{}}
	if !h.IncludeFuture {
		now := time.Now()
		h.warnOfZone(c, now)
		c, doc.Expires = c.holdBack(now)
	}
	self := guessSelf(r, c)
	if c.self() != "" && f != h.Format {
		c, self = withSelfAt(r, c)
	}

	if v&previewVariant != 0 {
		if doc.Body, err = renderPreview(c, f, self); err != nil {
			return err
		}
		doc.ContentType = "text/html; charset=utf-8"
		setPreviewHeaders(doc.Header)
		use(doc)
		return nil
	}
	if c.self() == "" && len(c.hubs()) > 0 {
		self = "" // a hub's topic must not be a guess
	}
	return Encoder{Format: f}.render(c, self, func(out rendering) {
		doc.Body, doc.ContentType = out.doc, f.MediaType()+"; charset=utf-8"
		if links := hubHeaders(out.channel); len(links) > 0 {
			doc.Header["Link"] = links
		}
		doc.Lists = [][]int{out.cuts}
		if f == RSS1 {
			doc.Lists = [][]int{rss1Index(out), out.cuts}
		}
		doc.Divisible = h.Deltas && !isComplete(c)
		use(doc)
	})
}

// rss1Index locates the entries of the rdf:Seq in which RSS 1.0 lists its
// items, so that a delta can leave them out with the items.
func rss1Index(out rendering) []int {
	// Only escaped text comes before the Seq, and it has one empty element for each item.
	at := bytes.Index(out.doc, []byte("<rdf:Seq"))
	cuts := make([]int, len(out.cuts))
	for i := range cuts {
		at += bytes.IndexByte(out.doc[at:], '>') + 1
		cuts[i] = at
	}
	return cuts
}

// isComplete reports whether c has RFC 5005's marker of a complete feed.
// Readers delete the items that such a feed lacks, so it must be sent whole.
func isComplete(c *Channel) bool {
	isMarker := func(e Element) bool { return e.Space.URI == ns.History.URI && e.Name == "complete" }
	return slices.ContainsFunc(c.Extensions, func(x Extension) bool {
		return x != nil && slices.ContainsFunc(x.Elements(Scope{Format: Atom, Channel: c}), isMarker)
	})
}

func (h *Handler) report(r *http.Request, err error) {
	if h.OnError != nil {
		h.OnError(r, err)
		return
	}
	h.logger().ErrorContext(r.Context(), "feed: cannot serve", "err", uri.RedactAll(err.Error()))
}

func (h *Handler) warnOfContext(key any) {
	h.contextWarned.Do(func() {
		h.logger().Warn("feed: the feed is not cached, because Load or Version read a value from the request's "+
			"context; set Handler.Audience, to feed.Everyone if the feed is public", "key", fmt.Sprintf("%T", key))
	})
}

// warnOfZone logs the first item held back that may only seem to be scheduled:
// a local time from east of Greenwich, read as UTC, is up to 14 hours ahead.
func (h *Handler) warnOfZone(c *Channel, now time.Time) {
	for i := range c.Items {
		it := &c.Items[i]
		if it.isScheduled(now) && it.Published.Location() == time.UTC && it.Published.Sub(now) <= 14*time.Hour {
			h.zoneWarned.Do(func() {
				h.logger().Warn("feed: an item is held back until its Published time; if it is not scheduled, "+
					"a local time was probably read as UTC, so set Scanner.Location", "published", it.Published)
			})
			return
		}
	}
}

// logger returns a logger that identifies the handler by its Load function.
// A request's URL, and even its route, may contain a secret.
func (h *Handler) logger() *slog.Logger {
	return slog.With("load", runtime.FuncForPC(reflect.ValueOf(h.Load).Pointer()).Name())
}
