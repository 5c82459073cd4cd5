package feedread

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/feed/feed/internal/uri"
)

const (
	maxRedirects = 10
	userAgent    = "feedread/1 (+https://github.com/feed/feed)"
	accept       = "application/atom+xml, application/rss+xml, application/feed+json, application/rdf+xml, application/xml;q=0.9, text/xml;q=0.9, */*;q=0.5"
)

// ErrGone matches the [StatusError] of a feed that has ended for good (410).
// It should not be asked for again.
var ErrGone = errors.New("the feed is gone")

// A StatusError is an HTTP answer that is not a success.
type StatusError struct {
	URL        string // without its password and query
	StatusCode int

	// RetryAfter is how long the server asks to be left alone, or zero.
	RetryAfter time.Duration
}

// Error implements the error interface.
func (e *StatusError) Error() string {
	s := strings.TrimSpace(fmt.Sprintf("feedread: %s: HTTP %d %s", e.URL, e.StatusCode, http.StatusText(e.StatusCode)))
	if e.RetryAfter > 0 {
		s += fmt.Sprintf("; retry after %v", e.RetryAfter)
	}
	return s
}

// Is reports whether target is [ErrGone] and the status is 410.
func (e *StatusError) Is(target error) bool {
	return target == ErrGone && e.StatusCode == http.StatusGone
}

func (c *Client) roundTripper() *http.Transport {
	c.once.Do(func() {
		dialer := &net.Dialer{Timeout: 30 * time.Second}
		c.transport = &http.Transport{
			DialContext:            dialer.DialContext,
			ForceAttemptHTTP2:      true,
			TLSHandshakeTimeout:    15 * time.Second,
			MaxIdleConns:           256,
			MaxIdleConnsPerHost:    256,
			IdleConnTimeout:        90 * time.Second,
			MaxResponseHeaderBytes: 1 << 20,
		}
		if c.AllowPrivate {
			c.transport.Proxy = http.ProxyFromEnvironment
		} else {
			dialer.Control = guard
		}
	})
	return c.transport
}

// get follows redirects itself: an http.Client would put whole addresses in
// its errors and in the Referer header.
func (c *Client) get(ctx context.Context, address string, v Validators) (*document, error) {
	address = webAddress(address)
	if !uri.IsWeb(address) || !uri.HasHost(address) {
		return nil, errors.New("feedread: the address is not a valid one that starts with http:// or https://")
	}
	movedTo, permanent := "", true
	for range maxRedirects + 1 {
		resp, err := c.send(ctx, address, v) //nolint:bodyclose // discard closes it
		if err != nil {
			return nil, failed(address, cmp.Or(context.Cause(ctx), err))
		}
		location := resp.Header.Get("Location")
		if !isRedirect(resp.StatusCode) || location == "" {
			doc, err := c.receive(ctx, resp, address, v)
			if discard(resp.Body); err != nil {
				return nil, err
			}
			doc.MovedTo = movedTo
			return doc, nil
		}
		discard(resp.Body)

		next := uri.Resolve(address, location)
		if !uri.IsWeb(next) || !uri.HasHost(next) {
			return nil, failed(address, errors.New("it redirects to something other than a web address"))
		}
		address = withUser(next, address)
		// A move counts only if every step to it is permanent.
		if permanent = permanent && (resp.StatusCode == http.StatusMovedPermanently || resp.StatusCode == http.StatusPermanentRedirect); permanent {
			movedTo = address
		}
	}
	return nil, failed(address, fmt.Errorf("more than %d redirects", maxRedirects))
}

func webAddress(typed string) string { return uri.Resolve("", webScheme(strings.TrimSpace(typed))) }

func isRedirect(status int) bool {
	return 301 <= status && status <= 303 || status == 307 || status == 308
}

func (c *Client) send(ctx context.Context, address string, v Validators) (*http.Response, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, errors.New("the address is not valid") // err would show all of it
	}
	if user := req.URL.User; user != nil {
		password, _ := user.Password()
		req.SetBasicAuth(user.Username(), password)
	}
	req.Header.Set("User-Agent", cmp.Or(c.UserAgent, userAgent))
	req.Header.Set("Accept", accept)
	if v.ETag != "" {
		req.Header.Set("If-None-Match", v.ETag)
	}
	if v.LastModified != "" {
		req.Header.Set("If-Modified-Since", v.LastModified)
	}
	return c.roundTripper().RoundTrip(req) // which asks for gzip, and undoes it
}

func (c *Client) receive(ctx context.Context, resp *http.Response, address string, sent Validators) (*document, error) {
	h := resp.Header
	mediaType, _, _ := strings.Cut(h.Get("Content-Type"), ";")
	doc := &document{
		parser: Parser{Base: address, ContentType: h.Get("Content-Type"), MaxSize: c.MaxSize, MaxAlike: c.MaxAlike},
		Response: &Response{
			URL: address, StatusCode: resp.StatusCode, Header: h, MediaType: strings.ToLower(strings.TrimSpace(mediaType)),
			Validators: Validators{ETag: h.Get("ETag"), LastModified: h.Get("Last-Modified")},
		},
	}
	switch status := resp.StatusCode; {
	case status == http.StatusNotModified && sent.ETag+sent.LastModified != "":
		v := &doc.Validators
		doc.NotModified, v.ETag, v.LastModified = true, cmp.Or(v.ETag, sent.ETag), cmp.Or(v.LastModified, sent.LastModified)
		return doc, nil
	case status/100 != 2:
		return nil, &StatusError{URL: public(address), StatusCode: status, RetryAfter: retryAfter(h)}
	case resp.ContentLength > doc.parser.maxSize():
		return nil, failed(address, errTooLarge(doc.parser.maxSize()))
	}
	var err error
	if doc.body, err = doc.parser.read(resp.Body); err != nil {
		return nil, failed(address, cmp.Or(context.Cause(ctx), err))
	}
	if doc.body.cut != nil { // with them, the server would never send the rest
		doc.Validators = Validators{}
	}
	return doc, nil
}

// discard closes a body, having first read a short one so that its connection
// can be reused. It does not wait for one that is slow to come.
func discard(body io.ReadCloser) {
	timer := time.AfterFunc(100*time.Millisecond, func() { body.Close() })
	defer timer.Stop()
	_, _ = io.CopyN(io.Discard, body, 16<<10)
	body.Close()
}

// retryAfter reads a number of seconds or a date, the latter by the server's own clock.
func retryAfter(h http.Header) time.Duration {
	value := h.Get("Retry-After")
	if seconds, err := strconv.ParseUint(value, 10, 32); err == nil || errors.Is(err, strconv.ErrRange) {
		return time.Duration(seconds) * time.Second
	}
	when, err := http.ParseTime(value)
	if err != nil {
		return 0
	}
	now, err := http.ParseTime(h.Get("Date"))
	if err != nil {
		now = time.Now()
	}
	return max(0, when.Sub(now))
}

// withUser returns next with the user and password of from, if it has none
// and is on the same site, or on the same host by HTTPS.
func withUser(next, from string) string {
	a, errA := url.Parse(from)
	b, errB := url.Parse(next)
	if errA != nil || errB != nil || a.User == nil || b.User != nil ||
		!strings.EqualFold(a.Host, b.Host) || a.Scheme != b.Scheme && b.Scheme != "https" {
		return next
	}
	b.User = a.User
	return b.String()
}

func withoutUser(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return public(address)
	}
	u.User = nil
	return u.String()
}
