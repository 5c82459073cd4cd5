package feedread

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/http/cookiejar"
	"strconv"
	"strings"
	"time"

	"github.com/feed/feed/internal/syntax/mediatype"
	"github.com/feed/feed/internal/syntax/uri"
)

const (
	maxRedirects = 10
	userAgent    = "feedread/1 (+https://github.com/feed/feed)"
	accept       = "application/atom+xml, application/rss+xml, application/feed+json, " +
		"application/rdf+xml, application/xml;q=0.9, text/xml;q=0.9, */*;q=0.5"
)

func (c *Client) makeTransport() {
	dialer := &net.Dialer{Timeout: 30 * time.Second}
	c.own = &http.Transport{
		DialContext:            dialer.DialContext,
		ForceAttemptHTTP2:      true,
		TLSHandshakeTimeout:    15 * time.Second,
		MaxIdleConns:           256,
		MaxIdleConnsPerHost:    256,
		IdleConnTimeout:        90 * time.Second,
		MaxResponseHeaderBytes: 1 << 20,
	}
	if c.AllowPrivate {
		c.own.Proxy = http.ProxyFromEnvironment
	} else {
		dialer.Control = guardDial
	}
	c.transport = c.own
	if c.WrapTransport != nil {
		c.transport = c.WrapTransport(c.own)
	}
}

// get makes a conditional request, and parses the body. If that is not a feed,
// it returns the document along with the error.
func (c *Client) get(ctx context.Context, address string, v Validators) (*document, error) {
	//nolint:bodyclose // discard closes it
	resp, route, err := c.follow(ctx, http.MethodGet, address, http.Header{"Accept": {accept}}, v)
	if err != nil {
		return nil, err
	}
	defer discard(resp.Body)

	doc := c.newDocument(resp, route)
	doc.given = webAddress(address)
	doc.Requested = uri.WithoutUser(doc.given)
	switch status := resp.StatusCode; {
	case status == http.StatusNotModified && v.applyTo(route):
		doc.NotModified = true
		doc.Validators.ETag = cmp.Or(doc.Validators.ETag, v.ETag)
		doc.Validators.LastModified = cmp.Or(doc.Validators.LastModified, v.LastModified)
		return doc, nil
	case status/100 != 2, status == http.StatusPartialContent, status == http.StatusIMUsed:
		// The last two have only a part of the feed, which was not asked for.
		return nil, &StatusError{
			URL: uri.Redact(route.last), StatusCode: status, Indirect: route.temporary,
			RetryAfter: retryAfter(resp.Header),
		}
	case resp.ContentLength > doc.parser.maxSize():
		return nil, failed(route.last, errTooLarge(doc.parser.maxSize()))
	}
	in, err := doc.parser.read(resp.Body, new([]byte))
	if err != nil || in.cut != nil {
		return nil, failed(route.last, cmp.Or(context.Cause(ctx), err, in.cut))
	}
	doc.body = in.data
	if doc.Result, err = doc.parser.parse(in); err != nil {
		return doc, failed(route.last, err)
	}
	return doc, nil
}

func (c *Client) newDocument(resp *http.Response, route route) *document {
	h := resp.Header
	contentType := h.Get("Content-Type")
	return &document{
		parser: Parser{
			Base: route.last, ContentType: contentType,
			Charset: c.Charset, MaxSize: c.MaxSize, MaxAlike: c.MaxAlike,
		},
		Response: &Response{
			Validators: Validators{
				ETag: h.Get("ETag"), LastModified: h.Get("Last-Modified"),
				Redirect: route.redirect(),
			},
			URL:        route.last,
			MovedTo:    route.movedTo,
			MaxAge:     maxAge(h),
			StatusCode: resp.StatusCode,
			MediaType:  mediatype.Essence(contentType),
			Header:     h,
		},
	}
}

// A route records where a chain of redirects led.
type route struct {
	last      string // the address that gave the final response
	movedTo   string // the last address reached by permanent redirects alone, if any
	temporary bool   // one of the redirects was temporary
}

// redirect returns the value of [Validators].Redirect for a response at the end of r.
func (r route) redirect() string {
	if !r.temporary {
		return ""
	}
	return uri.WithoutUser(r.last)
}

// applyTo reports whether v has validators that came from the end of a route. Those
// of a holding page would make the feed itself answer 304 when it is back.
func (v Validators) applyTo(r route) bool {
	return v.ETag+v.LastModified != "" && v.Redirect == r.redirect()
}

// addTo returns a header that also has v's conditions, if they apply to the end of a route.
func (v Validators) addTo(h http.Header, r route) http.Header {
	if !v.applyTo(r) {
		return h
	}
	h = h.Clone()
	if v.ETag != "" {
		h.Set("If-None-Match", etagsToMatch(v.ETag))
	}
	if v.LastModified != "" {
		h.Set("If-Modified-Since", v.LastModified)
	}
	return h
}

// follow sends a request and follows its redirects. An http.Client would put
// whole addresses in its errors and in the Referer header.
func (c *Client) follow(
	ctx context.Context, method, address string, h http.Header, v Validators,
) (*http.Response, route, error) {
	first := webAddress(address)
	r := route{last: first}
	if !canRequest(first) {
		return nil, r, errors.New(
			"feedread: the address is not a valid one that starts with http:// or https://")
	}
	// Some sites set a cookie and redirect until it comes back. The jar needs
	// no list of public suffixes, since it serves only this chain.
	jar, _ := cookiejar.New(nil) // it cannot fail
	for range maxRedirects + 1 {
		resp, err := c.send(ctx, method, r.last, v.addTo(h, r), jar)
		if err != nil {
			return nil, r, failed(r.last, cmp.Or(context.Cause(ctx), err))
		}
		status, location := resp.StatusCode, resp.Header.Get("Location")
		if !isRedirect(status) || location == "" {
			if r.movedTo == first {
				r.movedTo = ""
			}
			return resp, r, nil
		}
		discard(resp.Body)

		next := uri.Resolve(r.last, location)
		if !canRequest(next) {
			return nil, r, failed(r.last,
				errors.New("it redirects to something other than a web address"))
		}
		if !uri.SameSite(next, r.last) {
			h = h.Clone()
			h.Del("Authorization")
			h.Del("Cookie")
		}
		r.last = uri.WithUser(next, r.last)
		isMove := status == http.StatusMovedPermanently || status == http.StatusPermanentRedirect
		r.temporary = r.temporary || !isMove
		if !r.temporary {
			r.movedTo = r.last
		}
	}
	return nil, r, failed(r.last, fmt.Errorf("more than %d redirects", maxRedirects))
}

// send makes a single request. The transport asks for gzip, and decompresses it.
func (c *Client) send(
	ctx context.Context, method, address string, h http.Header, jar http.CookieJar,
) (*http.Response, error) {
	req, err := http.NewRequestWithContext(ctx, method, address, nil)
	if err != nil {
		return nil, errors.New("the address is not valid") // err would show all of it
	}
	req.Header.Set("User-Agent", cmp.Or(c.UserAgent, userAgent))
	maps.Copy(req.Header, h)
	if user := req.URL.User; user != nil {
		password, _ := user.Password()
		req.SetBasicAuth(user.Username(), password)
	}
	for _, cookie := range jar.Cookies(req.URL) {
		req.AddCookie(cookie)
	}

	c.once.Do(c.makeTransport)
	transport := c.transport
	if c.WrapTransport != nil && !c.AllowPrivate {
		transport = guardedTransport{transport}
	}
	resp, err := transport.RoundTrip(req)
	if err != nil {
		return nil, err
	}
	// A transport written for a test may leave these out.
	resp.Request = req
	if resp.Body == nil {
		resp.Body = http.NoBody
	}
	jar.SetCookies(req.URL, resp.Cookies())
	return resp, nil
}

func webAddress(typed string) string { return uri.Resolve("", webScheme(strings.TrimSpace(typed))) }

func canRequest(url string) bool { return uri.IsWeb(url) && uri.HasHost(url) }

func isRedirect(status int) bool {
	return (301 <= status && status <= 303) || status == 307 || status == 308
}

// discard closes a body, having first read a short one so that its connection
// can be reused. It does not wait for one that is slow to arrive.
func discard(body io.ReadCloser) {
	timer := time.AfterFunc(100*time.Millisecond, func() { body.Close() })
	defer timer.Stop()
	_, _ = io.CopyN(io.Discard, body, 16<<10)
	body.Close()
}

// etagsToMatch returns the If-None-Match header for an ETag. Apache adds a
// suffix to the ETag of a body that it compresses, but matches only the ETag
// without the suffix, so both are sent.
func etagsToMatch(etag string) string {
	for _, suffix := range []string{`-gzip"`, `-br"`} {
		if plain, ok := strings.CutSuffix(etag, suffix); ok {
			return etag + ", " + plain + `"`
		}
	}
	return etag
}

// seconds reads a header's count of seconds. One that overflows is the largest.
func seconds(value string) (d time.Duration, ok bool) {
	n, err := strconv.ParseUint(value, 10, 32)
	return time.Duration(n) * time.Second, err == nil || errors.Is(err, strconv.ErrRange)
}

// maxAge returns how much longer a response is fresh.
func maxAge(h http.Header) time.Duration {
	var lifetime time.Duration
	for directive := range strings.SplitSeq(strings.Join(h.Values("Cache-Control"), ","), ",") {
		name, value, _ := strings.Cut(strings.ToLower(strings.TrimSpace(directive)), "=")
		switch {
		case name == "no-store", name == "no-cache" && value == "":
			return 0
		case name == "max-age":
			lifetime, _ = seconds(strings.Trim(value, `"`))
		}
	}
	age, _ := seconds(h.Get("Age"))
	return max(0, lifetime-age)
}

// retryAfter reads a number of seconds, or a date by the server's own clock.
func retryAfter(h http.Header) time.Duration {
	value := h.Get("Retry-After")
	if wait, ok := seconds(value); ok {
		return wait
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
