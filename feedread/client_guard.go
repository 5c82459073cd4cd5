package feedread

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/netip"
	"net/url"
	"slices"
	"sync/atomic"
	"syscall"
)

// ErrPrivate is wrapped by the error for a host that is not on the public
// internet. See [Client.AllowPrivate].
var ErrPrivate = errors.New("the address is private, loopback or link-local")

// guardDial is the Control of a net.Dialer. It sees each address after its name
// is resolved, so neither a redirect nor a changing DNS answer gets past it.
func guardDial(_, address string, _ syscall.RawConn) error {
	if a, err := netip.ParseAddrPort(address); err != nil || !isPublic(a.Addr()) {
		return ErrPrivate
	}
	return nil
}

// A guardedTransport checks the connections of a transport that may have a
// dialer of its own.
type guardedTransport struct{ http.RoundTripper }

func (t guardedTransport) RoundTrip(req *http.Request) (*http.Response, error) {
	var refused atomic.Bool
	trace := &httptrace.ClientTrace{GotConn: func(info httptrace.GotConnInfo) {
		if guardDial("", info.Conn.RemoteAddr().String(), nil) != nil {
			refused.Store(true)
			info.Conn.Close() // the request has not been written yet
		}
	}}
	req = req.WithContext(httptrace.WithClientTrace(req.Context(), trace))
	resp, err := t.RoundTripper.RoundTrip(req)
	if err != nil && refused.Load() {
		err = ErrPrivate
	}
	return resp, err
}

var (
	global6     = netip.MustParsePrefix("2000::/3")
	nat64       = netip.MustParsePrefix("64:ff9b::/96")
	sixToFour   = netip.MustParsePrefix("2002::/16")
	sharedSpace = netip.MustParsePrefix("100.64.0.0/10") // of a carrier, a VPN or a cloud

	// reserved lists the special-purpose ranges that package netip counts as global.
	reserved = []netip.Prefix{
		netip.MustParsePrefix("0.0.0.0/8"),
		sharedSpace,
		netip.MustParsePrefix("192.0.0.0/24"),
		netip.MustParsePrefix("192.0.2.0/24"),
		netip.MustParsePrefix("192.88.99.0/24"),
		netip.MustParsePrefix("198.18.0.0/15"),
		netip.MustParsePrefix("198.51.100.0/24"),
		netip.MustParsePrefix("203.0.113.0/24"),
		netip.MustParsePrefix("240.0.0.0/4"),
		netip.MustParsePrefix("168.63.129.16/32"), // Azure's host agent
		netip.MustParsePrefix("2001::/23"),        // includes Teredo
		netip.MustParsePrefix("2001:db8::/32"),
		netip.MustParsePrefix("3fff::/20"),
	}
)

// isPublic reports whether a is on the public internet. An IPv6 address that
// embeds an IPv4 address is judged by that address.
func isPublic(a netip.Addr) bool {
	a = a.WithZone("").Unmap()
	switch b := a.As16(); {
	case nat64.Contains(a):
		a = netip.AddrFrom4([4]byte(b[12:]))
	case sixToFour.Contains(a):
		a = netip.AddrFrom4([4]byte(b[2:]))
	}
	return a.IsGlobalUnicast() && !a.IsPrivate() && (a.Is4() || global6.Contains(a)) &&
		!slices.ContainsFunc(reserved, func(p netip.Prefix) bool { return p.Contains(a) })
}

// IsLocal reports whether the host of an address is on this machine or its own
// network. A tool may set AllowPrivate for such an address if its user typed it,
// and still keep a public site from leading there by a redirect or a link.
func (c *Client) IsLocal(ctx context.Context, address string) bool {
	u, err := url.Parse(webAddress(address))
	if err != nil || u.Host == "" {
		return false
	}
	ctx, cancel := c.withTimeout(ctx)
	defer cancel()
	found, err := net.DefaultResolver.LookupNetIP(ctx, "ip", u.Hostname())
	return err == nil && !slices.ContainsFunc(found, isOutside)
}

// isOutside is not the same as isPublic. For a reserved address both say what
// keeps private addresses blocked: it is outside, and it is not public.
func isOutside(a netip.Addr) bool {
	a = a.Unmap()
	return a.IsGlobalUnicast() && !a.IsPrivate() && !sharedSpace.Contains(a)
}
