package aggregate

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/syntax/uri"
)

// A fetcher reads sources within the limits on requests and memory.
type fetcher struct {
	config   Config
	requests *semaphore.Weighted
	buffered *semaphore.Weighted // in bytes, as is parsing
	parsing  *semaphore.Weighted

	mu      sync.Mutex
	clients map[clientKey]*feedread.Client
	hosts   map[string]*semaphore.Weighted // of the requests to each
	pauses  map[string]time.Time           // by host: when its Retry-After ends
}

type clientKey struct {
	allowPrivate bool
	charset      string
}

func newFetcher(config Config) *fetcher {
	return &fetcher{
		config:   config,
		requests: semaphore.NewWeighted(int64(config.Concurrency)),
		buffered: semaphore.NewWeighted(maxBuffered),
		parsing:  semaphore.NewWeighted(maxParsing),
		clients:  map[clientKey]*feedread.Client{},
		hosts:    map[string]*semaphore.Weighted{},
		pauses:   map[string]time.Time{},
	}
}

// errSkipped says that a source was not requested, because its host is paused.
var errSkipped = errors.New("skipped")

type responseFunc func(*feedread.Response, *download) error

// fetch reads a source and passes the response to use. The document's memory
// is counted until use returns, so use must not keep it.
func (f *fetcher) fetch(ctx context.Context, s *subscription, use responseFunc) error {
	// The host comes first, or a busy host's queue would take all the requests.
	host := f.host(s.address())
	if err := host.Acquire(ctx, 1); err != nil {
		return err
	}
	if err := f.requests.Acquire(ctx, 1); err != nil {
		host.Release(1)
		return err
	}
	freeSlots := sync.OnceFunc(func() { host.Release(1); f.requests.Release(1) })
	defer freeSlots()
	if _, err := f.paused(s.address()); err != nil && s.File == "" {
		return errSkipped
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	timeout := f.config.Timeout
	d := &download{fetcher: f, ctx: ctx, deadline: time.Now().Add(timeout), onStall: freeSlots}
	d.timer = time.AfterFunc(timeout, func() {
		cancel(fmt.Errorf("no complete response within %v: %w", timeout, context.DeadlineExceeded))
	})
	defer d.timer.Stop()
	defer d.release()
	resp, err := f.read(s, d)
	if err != nil {
		f.pause(pauseOf(err, time.Now()))
		return err
	}
	return use(resp, d)
}

func (f *fetcher) read(s *subscription, d *download) (*feedread.Response, error) {
	if s.File == "" {
		ctx := context.WithValue(d.ctx, downloadKey{}, d)
		return f.client(s).Fetch(ctx, s.address(), s.Validators)
	}
	file, err := f.config.Open(s.File)
	if err == nil {
		defer file.Close()
		err = d.receive(file)
	}
	if err != nil {
		return nil, fmt.Errorf("aggregate: %w", err)
	}
	resp := &feedread.Response{URL: s.URL}
	return resp, d.parse(resp, s.URL, s.Charset)
}

func (f *fetcher) client(s *subscription) *feedread.Client {
	f.mu.Lock()
	defer f.mu.Unlock()
	key := clientKey{s.AllowPrivate, s.Charset}
	if f.clients[key] == nil {
		f.clients[key] = &feedread.Client{
			UserAgent: f.config.UserAgent, MaxSize: f.config.MaxSize,
			AllowPrivate: s.AllowPrivate, Charset: s.Charset,
			Timeout:       math.MaxInt64, // each download keeps its own time
			WrapTransport: func(t http.RoundTripper) http.RoundTripper { return transport{f, t} },
		}
	}
	return f.clients[key]
}

func (f *fetcher) closeIdleConnections() {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, c := range f.clients {
		c.CloseIdleConnections()
	}
}

// A transport applies a fetcher's rules to each request, including those
// that a redirect or a web page leads to.
type transport struct {
	fetcher *fetcher
	next    http.RoundTripper
}

type downloadKey struct{}

func (t transport) RoundTrip(req *http.Request) (*http.Response, error) {
	if _, err := t.fetcher.paused(req.URL.String()); err != nil {
		return nil, err
	}
	d := req.Context().Value(downloadKey{}).(*download)
	d.release() // the page that led here, if any
	resp, err := t.next.RoundTrip(req)
	if err != nil || resp.StatusCode/100 != 2 || resp.ContentLength > t.fetcher.config.MaxSize {
		return resp, err // the client will not read the body
	}
	defer resp.Body.Close()
	if err := d.receive(resp.Body); err != nil {
		return nil, err
	}
	resp.Body = d.document()
	return resp, nil
}

func (f *fetcher) host(address string) *semaphore.Weighted {
	host := hostOf(address)
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.hosts[host] == nil {
		f.hosts[host] = semaphore.NewWeighted(int64(f.config.PerHost))
	}
	return f.hosts[host]
}

// pauseOf returns the host that sent a Retry-After with err, if any did, and when that ends.
func pauseOf(err error, now time.Time) (host string, until time.Time) {
	if e, ok := errors.AsType[*feedread.StatusError](err); ok && e.RetryAfter > 0 {
		return hostOf(e.URL), now.Add(min(e.RetryAfter, maxRetryAfter))
	}
	return "", time.Time{}
}

// pause stops all requests to a host until the given time.
func (f *fetcher) pause(host string, until time.Time) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if until.After(f.pauses[host]) {
		f.pauses[host] = until
	}
}

// paused returns an error if an address's host is paused, and when the pause ends.
func (f *fetcher) paused(address string) (until time.Time, err error) {
	host := hostOf(address)
	f.mu.Lock()
	defer f.mu.Unlock()
	if until = f.pauses[host]; time.Now().Before(until) {
		return until, fmt.Errorf("%s has asked for a pause with Retry-After", host)
	}
	return time.Time{}, nil
}

// hostOf returns the host and port of an address, without any "www.".
func hostOf(address string) string { return strings.TrimPrefix(uri.Host(address), "www.") }
