// Package feedcheck finds what is wrong with a feed, and what subscribers will
// see when it changes.
//
// [Document] checks a file, [URL] a feed on a server, and [Handler] an
// [http.Handler], without opening a socket. Each returns a [Report]. In a test:
//
//	report := feedcheck.Handler(t.Context(), mux, "/feed.xml", nil)
//	require.NoError(t, report.Err())
//
// An error means that subscribers lose something: readers or podcast
// directories refuse the feed, or drop an item. A warning is worth fixing, but
// fails the check only with [Options.Strict]. An info never fails it.
//
// [Diff] compares two versions of a feed, to find the items that subscribers
// would see twice or lose after a change of host, generator or format.
//
// The manual is docs/checking.md, and docs/problems.md lists every code.
package feedcheck

import (
	"cmp"
	"context"
	"io"
	"net/http"
	"time"

	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/syntax/uri"
)

// Options configure a check. A nil *Options means the defaults.
type Options struct {
	// Strict makes warnings fail the check, as errors do.
	Strict bool

	// Ignore lists the codes of problems to leave out of the report.
	Ignore []string

	// Base is the URL that a [Document] is served at, for its relative URLs.
	Base string

	// Charset, if set, overrides the character set that the document declares.
	Charset string

	// Now is the time that dates are compared with. If zero, it is the current time.
	Now time.Time

	// Media also requests every enclosure, and a podcast's artwork, transcripts,
	// chapters and new-feed-url. Of an enclosure it downloads only the start.
	Media bool

	// Progress, if set, is told how many media files have been checked: first
	// zero, and then after each one. The calls do not overlap.
	Progress func(done, total int)

	// Timeout limits each request. If zero, it is one minute.
	Timeout time.Duration

	// AllowPrivate allows requests to private, loopback and link-local
	// addresses, as in [feedread.Client].
	AllowPrivate bool
}

// withDefaults returns a copy of o, which may be nil, with the defaults filled in.
func (o *Options) withDefaults() *Options {
	c := *cmp.Or(o, &Options{})
	c.Timeout = cmp.Or(c.Timeout, time.Minute)
	if c.Now.IsZero() {
		c.Now = time.Now()
	}
	return &c
}

// Document checks the feed or OPML list that r holds, which may be gzipped.
// It uses the network only with [Options.Media].
func Document(r io.Reader, opts *Options) *Report {
	opts = opts.withDefaults()
	parser := feedread.Parser{Base: opts.Base, Charset: opts.Charset}
	report, res := checkDocument(r, parser, opts.Now)
	if opts.Media && res != nil {
		c := newClient(opts, nil)
		defer c.CloseIdleConnections()
		report.add(checkMedia(context.Background(), c, res, report.Podcast, opts.Base))
	}
	return report.finish(opts)
}

// URL fetches a feed, and checks both the document and how it is served: its
// media type, compression, conditional GET and self link, and whether its bytes
// stay the same. If url is that of a web page, URL checks the first feed that
// the page announces.
func URL(ctx context.Context, url string, opts *Options) *Report {
	opts = opts.withDefaults()
	c := newClient(opts, nil)
	defer c.CloseIdleConnections()
	s := &serverCheck{client: c, mediaClient: c}
	return s.run(ctx, url).finish(opts)
}

// Handler is like [URL], but calls h instead of opening a socket. The url may
// be only a path, such as "/feed.xml"; the host is then example.com, as in
// package httptest, and the feed's self link may name any host.
//
// With [Options.Media], files on the same host as url are requested from h,
// and the others from the network.
func Handler(ctx context.Context, h http.Handler, url string, opts *Options) *Report {
	opts = opts.withDefaults()
	s := &serverCheck{anyHost: !uri.HasHost(url)}
	if s.anyHost {
		url = uri.Resolve("https://example.com/", url)
	}
	s.client = newClient(opts, func(http.RoundTripper) http.RoundTripper {
		return handlerTransport{handler: h}
	})
	s.mediaClient = newClient(opts, func(network http.RoundTripper) http.RoundTripper {
		return handlerTransport{handler: h, host: uri.Hostname(url), otherHosts: network}
	})
	defer s.mediaClient.CloseIdleConnections()
	return s.run(ctx, url).finish(opts)
}
