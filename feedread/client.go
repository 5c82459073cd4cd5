package feedread

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/syntax/uri"
)

// A Client fetches feeds over HTTP and HTTPS. Its zero value is ready to use.
// It is safe for concurrent use and reuses connections, so keep one, and do
// not change or copy it after its first use.
type Client struct {
	// UserAgent tells publishers who is asking. If empty, it names this package.
	UserAgent string

	// Timeout limits a whole call, including redirects and the body.
	// If zero, it is one minute.
	Timeout time.Duration

	// Charset, MaxSize and MaxAlike are as in [Parser].
	Charset  string
	MaxSize  int64
	MaxAlike int

	// AllowPrivate allows private, loopback and link-local addresses. Without
	// it they are refused with [ErrPrivate], and a proxy named in the
	// environment is not used, since it could connect to any address.
	AllowPrivate bool

	// WrapTransport, if set, is called once with the client's own transport,
	// and returns the one to use. That may trace requests and pass them on, or
	// answer them itself in a test.
	//
	// Private addresses are still refused if the requests go to another
	// [http.Transport]: its connection is closed before a request is written.
	WrapTransport func(http.RoundTripper) http.RoundTripper

	once      sync.Once
	own       *http.Transport
	transport http.RoundTripper // own, after WrapTransport
}

// Validators identify the version of a feed that the caller already has.
// The zero value means that it has none.
type Validators struct {
	ETag         string `json:"etag,omitempty"`
	LastModified string `json:"last_modified,omitempty"`

	// Feed is the address of the feed if it was found through a web page.
	// The validators are then sent there, and not to the page.
	Feed string `json:"feed,omitempty"`

	// Redirect is the address that gave the validators, if a temporary redirect
	// led there. They are then sent only if a redirect leads there again.
	Redirect string `json:"redirect,omitempty"`
}

// A Response is a feed that has been fetched, or a 304 Not Modified.
type Response struct {
	*Result // nil if NotModified

	NotModified bool
	Validators  Validators // to pass to the next Fetch

	// URL is where the feed came from in the end, after any page and redirects.
	URL string

	// Requested is the feed's address as it was given or announced, before any
	// redirect, and without a password. It is the one that subscribers have.
	Requested string

	// MovedTo is the address to use from now on, if the requested one has
	// moved permanently. Otherwise it is empty.
	MovedTo string

	// MaxAge is how long the server says that this answer stays fresh: the
	// max-age of its Cache-Control header, less its Age. It is zero if the
	// server does not say.
	MaxAge time.Duration

	StatusCode int
	MediaType  string // in lower case, without parameters
	Header     http.Header

	given string // the address that Fetch was called with; URL may lack its password
}

// Fetch gets and reads the feed at an address, unless it is still the version
// that v identifies. If the address is that of a web page, Fetch goes on to the
// first feed that the page announces.
//
// An HTTP error is a [*StatusError], and a document that leads to no feed is a
// [*KindError]. A body that ends early is an error too, never a shorter feed.
// No error shows a URL's password or query, or a part of its path that may be a token.
func (c *Client) Fetch(ctx context.Context, address string, v Validators) (*Response, error) {
	ctx, cancel := c.withTimeout(ctx)
	defer cancel()

	first := v
	if v.Feed != "" {
		first = Validators{}
	}
	doc, err := c.get(ctx, address, first)
	if isPage(err) {
		return c.announced(ctx, doc, v)
	}
	if err != nil {
		return nil, err
	}
	return doc.Response, nil
}

// announced fetches the first feed that a page announces.
func (c *Client) announced(ctx context.Context, page *document, v Validators) (*Response, error) {
	links, _ := page.parser.discover(page.body)
	if len(links) == 0 {
		err := failed(page.URL, &KindError{Got: KindPage, Want: KindFeed})
		return nil, fmt.Errorf("%w that announces none", err)
	}
	address := links[0].URL
	if v.Feed != address {
		v = Validators{}
	}
	doc, err := c.get(ctx, uri.WithUser(address, page.URL), v)
	if status, ok := errors.AsType[*StatusError](err); ok {
		status.Indirect = true
	}
	if err != nil {
		return nil, err
	}
	doc.given, doc.MovedTo, doc.Validators.Feed = page.given, page.MovedTo, address
	return doc.Response, nil
}

// Discover gets a web page and returns the feeds that it announces, as
// [Parser.Discover] does. For the address of a feed it returns that feed,
// without the user and password.
func (c *Client) Discover(ctx context.Context, address string) ([]feed.Link, error) {
	ctx, cancel := c.withTimeout(ctx)
	defer cancel()

	doc, err := c.get(ctx, address, Validators{})
	if isPage(err) {
		return doc.parser.discover(doc.body)
	}
	if err != nil {
		return nil, err
	}
	self := uri.WithoutUser(cmp.Or(doc.MovedTo, webAddress(address)))
	l := feed.Link{Rel: "self", URL: self, Type: doc.Format.MediaType(), Title: doc.Channel.Title}
	return []feed.Link{l}, nil
}

// Do sends a request that has no body, such as a HEAD for an enclosure, with
// the client's rules for private addresses, redirects, cookies and passwords.
// It returns the last response, whatever its status, and the caller must close
// the body. The request's context limits the time; Timeout does not.
func (c *Client) Do(req *http.Request) (*http.Response, error) {
	resp, _, err := c.follow(req.Context(), req.Method, req.URL.String(), req.Header, Validators{})
	return resp, err
}

// CloseIdleConnections closes the connections that are kept for reuse.
func (c *Client) CloseIdleConnections() {
	c.once.Do(c.makeTransport)
	c.own.CloseIdleConnections()
}

func (c *Client) withTimeout(ctx context.Context) (context.Context, context.CancelFunc) {
	limit := cmp.Or(c.Timeout, time.Minute)
	cause := fmt.Errorf("no whole answer within %v: %w", limit, context.DeadlineExceeded)
	return context.WithTimeoutCause(ctx, limit, cause)
}

// A document is a response with its body, and the parser for that.
type document struct {
	*Response
	parser Parser
	body   string
}

func isPage(err error) bool {
	e, ok := errors.AsType[*KindError](err)
	return ok && e.Got == KindPage
}

// ErrGone matches the [StatusError] of a feed that its publisher has removed:
// a 410 from the requested address, or from one that it has permanently moved to.
var ErrGone = errors.New("the feed is gone")

// A StatusError is an HTTP response that is not a success.
type StatusError struct {
	URL        string // the URL that answered, without anything that may be secret
	StatusCode int

	// Indirect is true if a temporary redirect or a web page led to URL. The
	// status then says nothing lasting about the requested address.
	Indirect bool

	// RetryAfter is how long the server asks clients to wait, or zero.
	RetryAfter time.Duration
}

// Error implements the error interface.
func (e *StatusError) Error() string {
	s := fmt.Sprintf("feedread: %s: HTTP %d %s", e.URL, e.StatusCode, http.StatusText(e.StatusCode))
	s = strings.TrimSpace(s) // an unknown status has no text
	if e.RetryAfter > 0 {
		s += fmt.Sprintf("; retry after %v", e.RetryAfter)
	}
	return s
}

// Is reports whether target is [ErrGone] and e is a 410 that is not Indirect.
func (e *StatusError) Is(target error) bool {
	return target == ErrGone && e.StatusCode == http.StatusGone && !e.Indirect
}

// A fetchError adds to an error the redacted address that caused it.
type fetchError struct {
	address string
	err     error
}

func failed(address string, err error) error { return &fetchError{uri.Redact(address), err} }

func (e *fetchError) Unwrap() error { return e.err }

func (e *fetchError) Error() string {
	// A transport's error, such as a url.Error, may repeat the whole URL.
	cause := uri.RedactAll(strings.TrimPrefix(e.err.Error(), "feedread: "))
	return "feedread: " + e.address + ": " + cause
}
