package feedcheck

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"

	"github.com/klauspost/compress/gzip"

	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/syntax/uri"
)

// A client makes the requests of one check. It uses [feedread.Client.Do], since
// Fetch hides what is checked: the compression, and each validator by itself.
type client struct {
	*feedread.Client
	opts *Options
}

func newClient(opts *Options, wrap func(http.RoundTripper) http.RoundTripper) *client {
	return &client{opts: opts, Client: &feedread.Client{
		Timeout: opts.Timeout, AllowPrivate: opts.AllowPrivate, Charset: opts.Charset,
		WrapTransport: wrap,
	}}
}

// request sends a request, and gives a 2xx response to read, which may be nil.
// Any other status is a [*feedread.StatusError], except a 304 that was asked for.
func (c *client) request(
	ctx context.Context, method, address string, header http.Header, read func(*http.Response),
) error {
	timedOut := fmt.Errorf("no complete answer within %v: %w", c.Timeout, context.DeadlineExceeded)
	ctx, cancel := context.WithTimeoutCause(ctx, c.Timeout, timedOut)
	defer cancel()

	req, err := http.NewRequestWithContext(ctx, method, uri.Resolve("", address), nil)
	if err != nil { // it would show the password
		return errors.New("feedcheck: the URL is not valid")
	}
	req.Header = header
	resp, err := c.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	isConditional := header.Get("If-None-Match")+header.Get("If-Modified-Since") != ""
	switch status := resp.StatusCode; {
	case status == http.StatusNotModified && isConditional:
	case status/100 != 2, status == http.StatusPartialContent && header.Get("Range") == "":
		return &feedread.StatusError{URL: uri.Redact(resp.Request.URL.String()), StatusCode: status}
	case read != nil:
		read(resp)
	}
	return nil
}

// A download is one response to a GET.
type download struct {
	url         string // after any redirects
	header      http.Header
	notModified bool
	body        []byte // as it was sent
	bodyErr     error  // what ended the body: io.EOF if it is complete
}

// get requests a feed as a reader would. The condition may be nil.
func (c *client) get(ctx context.Context, url string, condition http.Header) (*download, error) {
	header := http.Header{
		"Accept": {"application/rss+xml, application/atom+xml, application/feed+json, " +
			"*/*;q=0.9"},
		"Accept-Encoding": {"gzip"}, // with this set, net/http leaves the body as it is
	}
	maps.Copy(header, condition)
	d := &download{notModified: true}
	err := c.request(ctx, http.MethodGet, url, header, func(resp *http.Response) {
		*d = download{url: resp.Request.URL.String(), header: resp.Header, bodyErr: io.EOF}
		if condition != nil { // only the status and the header matter
			return
		}
		body, err := io.ReadAll(limited(resp.Body))
		d.body, d.bodyErr = body, cmp.Or(err, io.EOF)
	})
	return d, err
}

// limited stops a stream just past the size at which the parser refuses it.
func limited(r io.Reader) io.Reader { return io.LimitReader(r, feedread.DefaultMaxSize+1) }

// open returns the body with every layer of gzip removed, and the number of layers.
func (d *download) open() (plain io.Reader, layers int) {
	const maxLayers = 4
	r := io.MultiReader(bytes.NewReader(d.body), failedReader{d.bodyErr})
	for ; layers < maxLayers; layers++ {
		buffered := bufio.NewReader(limited(r))
		magic, err := buffered.Peek(2)
		if err != nil {
			return io.MultiReader(buffered, failedReader{err}), layers
		}
		if string(magic) != "\x1f\x8b" {
			return buffered, layers
		}
		r, err = gzip.NewReader(buffered)
		if err != nil {
			return failedReader{err}, layers
		}
	}
	return r, layers
}

// sameContent reports whether two bodies are equal once they are gunzipped.
// A gzip header may hold the time of the request.
func (d *download) sameContent(other *download) bool {
	sum := func(d *download) string {
		plain, _ := d.open()
		hash := sha256.New()
		_, _ = io.Copy(hash, plain) // a broken body is compared as far as it goes
		return string(hash.Sum(nil))
	}
	return bytes.Equal(d.body, other.body) || sum(d) == sum(other)
}

// parser returns a parser for a download.
func (c *client) parser(d *download) feedread.Parser {
	contentType := d.header.Get("Content-Type")
	return feedread.Parser{Base: d.url, ContentType: contentType, Charset: c.Charset}
}

type failedReader struct{ err error }

func (r failedReader) Read([]byte) (int, error) { return 0, r.err }

// reason returns why a request failed, without the URL.
func reason(err error) string {
	if e, ok := errors.AsType[*feedread.StatusError](err); ok {
		return fmt.Sprint("HTTP ", e.StatusCode)
	}
	return uri.RedactAll(cmp.Or(errors.Unwrap(err), err).Error())
}

// A handlerTransport answers requests by calling a handler.
type handlerTransport struct {
	handler http.Handler

	// If otherHosts is set, it gets the requests that are not for host.
	host       string
	otherHosts http.RoundTripper
}

func (t handlerTransport) RoundTrip(req *http.Request) (*http.Response, error) {
	if t.otherHosts != nil && uri.Hostname(req.URL.String()) != t.host {
		return t.otherHosts.RoundTrip(req)
	}
	r := httptest.NewRequestWithContext(req.Context(), req.Method,
		req.URL.Scheme+"://"+req.URL.Host, nil)
	r.URL = &url.URL{Path: req.URL.Path, RawPath: req.URL.RawPath, RawQuery: req.URL.RawQuery}
	r.RequestURI, r.Header = r.URL.RequestURI(), req.Header.Clone()
	w := &recorder{ResponseRecorder: httptest.NewRecorder()}
	panicked := make(chan any, 1)
	go func() { // so that a handler that ignores its context can be left behind
		defer func() { panicked <- recover() }()
		t.handler.ServeHTTP(w, r)
	}()
	select {
	case <-req.Context().Done():
		return nil, context.Cause(req.Context())
	case v := <-panicked:
		if v != nil { // a server would drop the connection
			return nil, fmt.Errorf("the handler panicked: %v", v)
		}
	}

	resp := w.Result()
	written := int64(w.Body.Len())
	isWholeBody := r.Method == http.MethodGet && resp.StatusCode == http.StatusOK && !w.full
	if isWholeBody && resp.ContentLength >= 0 && resp.ContentLength != written {
		return nil, fmt.Errorf("the handler wrote %d bytes, "+
			"but its Content-Length is %d", written, resp.ContentLength)
	}
	return resp, nil
}

// A recorder stops taking bytes past the size of the largest feed, since a
// handler that ignores Range may send a whole video.
type recorder struct {
	*httptest.ResponseRecorder
	full bool
}

// WriteHeader skips an interim response, such as Early Hints, as a client does.
func (w *recorder) WriteHeader(status int) {
	if status/100 != 1 || status == http.StatusSwitchingProtocols {
		w.ResponseRecorder.WriteHeader(status)
	}
}

func (w *recorder) Write(b []byte) (int, error) {
	room := feedread.DefaultMaxSize + 1 - w.Body.Len()
	n, err := w.ResponseRecorder.Write(b[:min(len(b), room)])
	if len(b) > room {
		w.full = true
		return n, io.ErrClosedPipe
	}
	return n, err
}

// WriteString hides the embedded method, which has no limit.
func (w *recorder) WriteString(s string) (int, error) { return w.Write([]byte(s)) }
