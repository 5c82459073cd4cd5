package uri

import "strings"

// Redact returns a URL in a form that is safe for a log or an error message:
// without its user and password, and without its query and fragment, which
// often hold a token. The URL need not be valid.
func Redact(s string) string {
	s = WithoutUser(s)
	if i := strings.IndexAny(s, "?#"); i >= 0 {
		return s[:i]
	}
	return s
}

// WithoutUser returns a URL without its user and password. The URL need not be
// valid: it may lack its scheme, or have a password that is not escaped.
func WithoutUser(s string) string {
	if !strings.Contains(s, "@") {
		return s
	}
	start := 0
	if i := strings.Index(s, "://"); i >= 0 && !strings.ContainsAny(s[:i], "/?#@") {
		start = i + len("://")
	} else if strings.HasPrefix(s, "//") {
		start = len("//")
	}
	rest := s[start:]
	authority := rest
	if i := strings.IndexAny(rest, "/?#"); i >= 0 {
		authority = rest[:i]
	}
	at := strings.LastIndexByte(authority, '@')
	if _, ok := repairAuthority("//" + authority); !ok && strings.Contains(authority, ":") {
		// A slash or the like in the password has cut the authority short.
		at = strings.LastIndexByte(rest, '@')
	}
	return s[:start] + rest[at+1:]
}
