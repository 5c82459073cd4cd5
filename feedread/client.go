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
)

// A Client fetches feeds over HTTP and HTTPS. Its zero value is ready to use.
// It is safe for concurrent use and reuses connections, so keep one, and do
// not change or copy it after its first use.
type Client struct {
	// UserAgent tells publishers who is asking. If empty, it names this package.
	UserAgent string

	// Timeout bounds a whole call, redirects and the body included.
	// If zero, it is one minute.
	Timeout time.Duration

	// MaxSize and MaxAlike are as in [Parser].
	MaxSize  int64
	MaxAlike int

	// AllowPrivate allows private, loopback and link-local addresses. Without
	// it they are refused with [ErrPrivate], and a proxy that the environment
	// names is not used, since there is no telling what it would connect to.
	AllowPrivate bool

	once      sync.Once
	transport *http.Transport
}

// Validators say which version of a feed the caller already has.
// The zero value says none.
type Validators struct {
	ETag         string `json:"etag,omitempty"`
	LastModified string `json:"last_modified,omitempty"`

	// Feed is the address of the feed if it was found through a web page.
	// The validators are then sent there, and not to the page.
	Feed string `json:"feed,omitempty"`
}

// A Response is a feed that has been fetched, or word that it has not changed.
type Response struct {
	*Result // nil if NotModified

	NotModified bool
	Validators  Validators // to pass to the next Fetch; none if the body came short

	// URL is where the feed came from in the end, after any page and redirects.
	URL string

	// MovedTo is the address to ask from now on, if the one that was asked
	// has moved permanently; otherwise it is empty.
	MovedTo string

	StatusCode int
	MediaType  string // in lower case, without parameters
	Header     http.Header
}

// Fetch gets and reads the feed at an address, unless it is still the version
// that v names. If the address is that of a web page, Fetch goes on to the
// first feed that the page announces.
//
// An answer other than success is a [*StatusError], and a document that leads
// to no feed a [*KindError]. No error shows an address's password or query.
func (c *Client) Fetch(ctx context.Context, address string, v Validators) (*Response, error) {
	ctx, cancel := c.bound(ctx)
	defer cancel()

	first := v
	if v.Feed != "" {
		first = Validators{}
	}
	doc, err := c.get(ctx, address, first)
	if err != nil {
		return nil, err
	}
	err = doc.parse()
	if isPage(err) {
		if links, _ := doc.parser.discover(doc.body.data); len(links) > 0 {
			return c.follow(ctx, doc, links[0].URL, v)
		}
		err = &KindError{Got: KindPage, Want: KindFeed}
		return nil, fmt.Errorf("%w that announces none", failed(doc.URL, err))
	}
	if err != nil {
		return nil, failed(doc.URL, err)
	}
	return doc.Response, nil
}

// follow fetches the feed that a page announces.
func (c *Client) follow(ctx context.Context, page *document, address string, v Validators) (*Response, error) {
	if v.Feed != address {
		v = Validators{}
	}
	doc, err := c.get(ctx, withUser(address, page.URL), v)
	if err != nil {
		return nil, err
	}
	if err := doc.parse(); err != nil {
		return nil, failed(doc.URL, err)
	}
	doc.MovedTo, doc.Validators.Feed = page.MovedTo, address
	return doc.Response, nil
}

// Discover gets a web page and returns the feeds that it announces, as
// [Parser.Discover] does. For the address of a feed it returns that feed,
// without the user and password.
func (c *Client) Discover(ctx context.Context, address string) ([]feed.Link, error) {
	ctx, cancel := c.bound(ctx)
	defer cancel()

	doc, err := c.get(ctx, address, Validators{})
	if err != nil {
		return nil, err
	}
	switch err := doc.parse(); {
	case err == nil:
		return []feed.Link{{Rel: "self", URL: withoutUser(cmp.Or(doc.MovedTo, webAddress(address))), Type: doc.Format.MediaType(), Title: doc.Channel.Title}}, nil
	case !isPage(err):
		return nil, failed(doc.URL, err)
	}
	return doc.parser.discover(doc.body.data)
}

// CloseIdleConnections closes the connections that are kept for reuse.
func (c *Client) CloseIdleConnections() { c.roundTripper().CloseIdleConnections() }

func (c *Client) bound(ctx context.Context) (context.Context, context.CancelFunc) {
	limit := cmp.Or(c.Timeout, time.Minute)
	return context.WithTimeoutCause(ctx, limit, fmt.Errorf("no whole answer within %v: %w", limit, context.DeadlineExceeded))
}

// A document is an answer whose body has been received and not yet read.
type document struct {
	*Response
	parser Parser
	body   input
}

func (d *document) parse() (err error) {
	if !d.NotModified {
		d.Result, err = d.parser.parse(d.body)
	}
	return err
}

func isPage(err error) bool {
	e, ok := errors.AsType[*KindError](err)
	return ok && e.Got == KindPage
}

// A fetchError adds to an error the address that caused it, without its secrets.
type fetchError struct {
	address string
	err     error
}

func failed(address string, err error) error { return &fetchError{public(address), err} }

func (e *fetchError) Unwrap() error { return e.err }

func (e *fetchError) Error() string {
	return "feedread: " + e.address + ": " + strings.TrimPrefix(e.err.Error(), "feedread: ")
}
