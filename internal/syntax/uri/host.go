package uri

import (
	"net/url"
	"strings"
)

// Host returns the host and port of a URL in lower case, or "" if it has no
// authority. The URL need not be valid, and may start with "//".
func Host(s string) string {
	authority := strings.TrimPrefix(split(s).authority, "//")
	return strings.ToLower(authority[strings.LastIndexByte(authority, '@')+1:])
}

// Hostname is like [Host], but without the port, the brackets of an IPv6
// address, or the final dot of a fully qualified name.
func Hostname(s string) string {
	name, _ := cutPort(Host(s))
	return strings.Trim(name, "[].")
}

// cutPort splits a host from its port, which keeps its colon.
func cutPort(host string) (name, port string) {
	if i := strings.LastIndexByte(host, ':'); i > strings.LastIndexByte(host, ']') {
		return host[:i], host[i:]
	}
	return host, ""
}

// SameSite reports whether credentials meant for from may be sent to next: it
// has the same host and port, and either the same scheme or HTTPS. It reads
// both URLs with net/url, as the request will.
func SameSite(next, from string) bool {
	a, errA := url.Parse(from)
	b, errB := url.Parse(next)
	if errA != nil || errB != nil {
		return false
	}
	return strings.EqualFold(a.Host, b.Host) && (a.Scheme == b.Scheme || b.Scheme == "https")
}

// WithUser returns next with the user and password of from, if it has none of
// its own and [SameSite] allows it.
func WithUser(next, from string) string {
	if !SameSite(next, from) {
		return next
	}
	a, _ := url.Parse(from) // SameSite has parsed both
	b, _ := url.Parse(next)
	if a.User == nil || b.User != nil {
		return next
	}
	b.User = a.User
	return b.String()
}

// Key is equal for the usual spellings of one web address: it ignores the scheme,
// the user, letter case and a final slash. It is "" for any other text.
func Key(s string) string {
	if !IsWeb(s) {
		return ""
	}
	_, key, _ := strings.Cut(WithoutUser(Resolve("", s)), "://")
	return strings.TrimSuffix(strings.ToLower(key), "/")
}
