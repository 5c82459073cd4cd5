package feed

import (
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/uri"
)

// guessSelf returns the URL of r, if c has no Self and r was sent to c's own
// host. The client chooses the Host header, so no other host is trusted.
func guessSelf(r *http.Request, c *Channel) string {
	origin := siteOrigin(r, c)
	if c.self() != "" || origin == "" {
		return ""
	}
	return resolve("", origin+target(r))
}

// siteOrigin returns the scheme and host of c.Link if r was sent there, or else "".
func siteOrigin(r *http.Request, c *Channel) string {
	site, err := url.Parse(resolve("", c.Link))
	if err != nil || site.Host == "" {
		return ""
	}
	defaultPort := ":443"
	if site.Scheme == "http" {
		defaultPort = ":80"
	}
	requested := strings.TrimSuffix(r.Host, defaultPort)
	if !strings.EqualFold(requested, strings.TrimSuffix(site.Host, defaultPort)) {
		return ""
	}
	return site.Scheme + "://" + site.Host
}

// withSelfAt is for a channel that is served in another format than the one
// that its Self may name. It returns the channel to write, and Self with the
// path of r. A Self that already ends in that path is right, even if a proxy
// has removed the start of it, and the address is then "".
func withSelfAt(r *http.Request, c *Channel) (_ *Channel, address string) {
	self, err := url.Parse(resolve(c.base(), c.self()))
	requested, requestErr := url.ParseRequestURI(target(r))
	if err != nil || requestErr != nil || strings.HasSuffix(self.Path, requested.Path) {
		return c, ""
	}
	self.Path, self.RawPath = requested.Path, requested.RawPath
	if site, err := url.Parse(siteOrigin(r, c)); err == nil && site.Host != "" {
		self.Scheme, self.Host = site.Scheme, site.Host // Self may be at a feed hosting service
	}
	copied := *c
	copied.Self = c.self() // repair then drops a self link that repeats it
	return &copied, resolve("", self.String())
}

// setAddress writes address, unless it is empty, in place of the feed's Self,
// and makes the links to its other pages follow. IDs and relative URLs have
// been derived from Self by now, so they are the same in every format.
func (h *head) setAddress(address string) {
	if address == "" {
		return
	}
	from, _, _ := strings.Cut(h.Self, "?")
	to, _, _ := strings.Cut(address, "?")
	h.Self, h.Links = address, slices.Clone(h.Links)
	for i, l := range h.Links {
		if path, _, _ := strings.Cut(l.URL, "?"); path == from && ns.IsPaging(l.Rel) {
			h.Links[i].URL, h.Links[i].Type = to+l.URL[len(from):], ""
		}
	}
}

// target returns the path and query that the client asked for, without the
// utm_ parameters, which only track where the link was found.
func target(r *http.Request) string {
	requested := r.RequestURI // http.StripPrefix changes r.URL
	if !strings.HasPrefix(requested, "/") {
		u, err := url.ParseRequestURI(requested)
		if err != nil {
			u = r.URL
		}
		requested = u.RequestURI()
	}
	return uri.WithoutParams(requested, uri.IsTracking)
}
