// Package feedcheck finds what is wrong with a feed, and what subscribers will
// see when it changes.
//
// [Document] checks a file, [URL] a feed on a server, and [Handler] an
// [http.Handler], without opening a socket. Each returns a [Report]. In a test:
//
//	report := feedcheck.Handler(t.Context(), mux, "https://example.com/feed.xml", nil)
//	require.NoError(t, report.Err())
package feedcheck

import (
	"cmp"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"time"

	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/uri"
)

// Options configure a check. A nil *Options means the defaults.
type Options struct {
	// Strict makes warnings fail the check, as errors do.
	Strict bool

	// Ignore lists the codes of problems to leave out of the report.
	Ignore []string

	// Base is the URL that a [Document] is served at, for its relative URLs.
	Base string

	// Now is the time that dates are compared with. If zero, it is the current time.
	Now time.Time

	// Timeout and AllowPrivate are as in [feedread.Client].
	Timeout      time.Duration
	AllowPrivate bool
}

// withDefaults returns a copy of o, which may be nil, with the defaults filled in.
func (o *Options) withDefaults() *Options {
	c := *cmp.Or(o, &Options{})
	if c.Now.IsZero() {
		c.Now = time.Now()
	}
	return &c
}

// Document checks the document that r holds, which may be gzipped.
func Document(r io.Reader, opts *Options) *Report {
	opts = opts.withDefaults()
	report, _ := checkDocument(r, feedread.Parser{Base: opts.Base}, opts.Now)
	return report.finish(opts)
}

// URL fetches a feed, and checks both the document and how it is served. If
// the URL is that of a web page, it checks the first feed that the page announces.
func URL(ctx context.Context, url string, opts *Options) *Report {
	opts = opts.withDefaults()
	client := &feedread.Client{Timeout: opts.Timeout, AllowPrivate: opts.AllowPrivate, MaxAlike: maxAlike}
	defer client.CloseIdleConnections()
	resp, err := client.Fetch(ctx, url, feedread.Validators{})
	if err != nil {
		return unreadable(err).finish(opts)
	}
	report := new(document).checkFeed(resp.Result, opts.Now)
	report.Source = uri.Redact(resp.URL)
	report.Problems = append(checkServer(ctx, client, resp), report.Problems...)
	return report.finish(opts)
}

// Handler checks the feed that h serves at url, without opening a socket.
func Handler(ctx context.Context, h http.Handler, url string, opts *Options) *Report {
	opts = opts.withDefaults()
	w := httptest.NewRecorder()
	h.ServeHTTP(w, httptest.NewRequestWithContext(ctx, http.MethodGet, url, nil))
	report, _ := checkDocument(w.Body, feedread.Parser{Base: url}, opts.Now)
	report.Source = uri.Redact(url)
	return report.finish(opts)
}
