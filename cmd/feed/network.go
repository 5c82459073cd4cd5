package main

import (
	"context"
	"net"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/uri"
)

// network holds the flags of a command that may fetch.
type network struct {
	AllowPrivate bool          `help:"Also go to private addresses that you did not type, and use the environment's proxy."`
	Timeout      time.Duration `default:"1m" placeholder:"1m" help:"How long to wait for one feed."`
}

func (n *network) client(ctx context.Context, typed string) *feedread.Client {
	return &feedread.Client{Timeout: n.Timeout, AllowPrivate: n.allowsPrivate(ctx, typed)}
}

var feedScheme = regexp.MustCompile(`(?i)^feed:(https?:)?`)

// allowsPrivate reports whether fetching an address that the user typed may
// reach private ones. It may if it is private itself; a public site must not
// lead into the user's network by a redirect or a page's link.
func (n *network) allowsPrivate(ctx context.Context, typed string) bool {
	if n.AllowPrivate {
		return true
	}
	u, err := url.Parse(uri.Resolve("", feedScheme.ReplaceAllString(strings.TrimSpace(typed), "http:")))
	if err != nil || u.Host == "" {
		return false
	}
	if n.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, n.Timeout)
		defer cancel()
	}
	found, err := net.DefaultResolver.LookupNetIP(ctx, "ip", u.Hostname())
	return err == nil && !slices.ContainsFunc(found, isOutside)
}

// sharedSpace is where VPNs put their hosts.
var sharedSpace = netip.MustParsePrefix("100.64.0.0/10")

// isOutside reports whether an address is beyond the user's own machine and
// network. It errs towards yes, which keeps the client's guard in force.
func isOutside(a netip.Addr) bool {
	a = a.Unmap()
	return a.IsGlobalUnicast() && !a.IsPrivate() && !sharedSpace.Contains(a)
}
