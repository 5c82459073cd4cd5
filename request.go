package feed

import (
	"iter"
	"net/http"
	"net/url"
	"strconv"
	"strings"
)

// This file has what a Handler takes from a request. cacheKey and anonymize
// must agree: whatever a cached Load can see has to be in the key.

func cacheKey(r *http.Request, v variant) string {
	b := make([]byte, 0, 256)
	add := func(s string) { b = append(append(strconv.AppendInt(b, int64(len(s)), 10), ':'), s...) }
	add(strconv.FormatBool(v.preview))
	add(r.Host)
	add(r.RequestURI)
	add(r.URL.Path) // not the same, after http.StripPrefix or a rewrite
	add(r.URL.RawPath)
	add(r.URL.RawQuery)
	add(r.Pattern)
	for name := range wildcards(r.Pattern) {
		add(r.PathValue(name))
	}
	return string(b)
}

// anonymize returns a request that has only what is in the cache key of r.
func anonymize(r *http.Request) *http.Request {
	a := &http.Request{
		Method:     http.MethodGet,
		Host:       r.Host,
		RequestURI: r.RequestURI,
		URL:        &url.URL{Path: r.URL.Path, RawPath: r.URL.RawPath, RawQuery: r.URL.RawQuery},
		Pattern:    r.Pattern,
		Proto:      "HTTP/1.1", ProtoMajor: 1, ProtoMinor: 1,
		Header: http.Header{},
		Body:   http.NoBody,
	}
	for name := range wildcards(r.Pattern) {
		a.SetPathValue(name, r.PathValue(name))
	}
	return a
}

// wildcards yields the names in a pattern such as "/{user}/{rest...}".
// Some routers follow a name with a colon and an expression.
func wildcards(pattern string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for {
			_, pattern, _ = strings.Cut(pattern, "{")
			end := strings.IndexAny(pattern, "}.:$")
			if end < 0 || end > 0 && !yield(pattern[:end]) {
				return
			}
		}
	}
}

// target returns the path and query that the client asked for.
func target(r *http.Request) string {
	if strings.HasPrefix(r.RequestURI, "/") {
		return r.RequestURI
	}
	if u, err := url.ParseRequestURI(r.RequestURI); err == nil {
		return u.RequestURI()
	}
	return r.URL.RequestURI()
}

// guessSelf returns the address of r, if c has none and r was sent to c's own
// host. The client chooses the Host header, so no other value of it is trusted.
func guessSelf(r *http.Request, c *Channel) string {
	if c.self() != "" {
		return ""
	}
	site, err := url.Parse(resolve("", c.Link))
	if err != nil || site.Host == "" {
		return ""
	}
	usualPort := ":443"
	if site.Scheme == "http" {
		usualPort = ":80"
	}
	if !strings.EqualFold(strings.TrimSuffix(r.Host, usualPort), strings.TrimSuffix(site.Host, usualPort)) {
		return ""
	}
	return resolve("", site.Scheme+"://"+site.Host+target(r))
}
