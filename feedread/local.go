package feedread

import (
	"context"
	"net"
	"net/netip"
	"net/url"
	"slices"
)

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

// sharedSpace is where VPNs put their hosts.
var sharedSpace = netip.MustParsePrefix("100.64.0.0/10")

// isOutside is not the same as isPublic. For a reserved address both say what
// keeps private addresses blocked: it is outside, and it is not public.
func isOutside(a netip.Addr) bool {
	a = a.Unmap()
	return a.IsGlobalUnicast() && !a.IsPrivate() && !sharedSpace.Contains(a)
}
