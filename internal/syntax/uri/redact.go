package uri

import (
	"net/url"
	"slices"
	"strings"
)

// A private feed's URL holds a password or a token. Nothing marks a token as
// one, so this file has the one rule for what may be. The URLs need not be valid.

// MayBePrivate reports whether a URL has a user, a parameter that is named like
// a credential, or something in its path or query that has the form of a token.
func MayBePrivate(s string) bool {
	origin, rest := CutOrigin(s)
	return WithoutUser(s) != s || mayBeSecret(rest, origin)
}

// Redact returns a URL in a form that is safe for a log or an error message. It
// has no user, query or fragment, and "…" for each segment that may be secret.
func Redact(s string) string {
	origin, path := CutOrigin(WithoutQuery(s))
	segments := strings.Split(path, "/")
	for i, segment := range segments {
		if mayBeSecret(segment, origin) {
			segments[i] = "…"
		}
	}
	return origin + strings.Join(segments, "/")
}

// RedactAll applies [Redact] to each absolute URL in a message that was written
// elsewhere, such as that of a [url.Error].
func RedactAll(message string) string {
	var b strings.Builder
	for {
		start := strings.Index(message, "://")
		if start < 0 {
			return b.String() + message
		}
		address := message[start:]
		if end := strings.IndexAny(address, " \t\r\n\"<>"); end >= 0 {
			address = address[:end]
		}
		address = strings.TrimRight(address, ".,:;)'") // these belong to the sentence
		b.WriteString(message[:start])
		b.WriteString(Redact(address))
		message = message[start+len(address):]
	}
}

// Redactor returns a replacer that hides the segments that [Redact] would hide
// in the given URLs, wherever they recur. It leaves other URLs whole.
func Redactor(urls ...string) *strings.Replacer {
	var pairs []string
	for _, s := range urls {
		origin, path := CutOrigin(WithoutQuery(s))
		for segment := range strings.SplitSeq(path, "/") {
			if mayBeSecret(segment, origin) {
				pairs = append(pairs, "/"+segment, "/…")
			}
		}
	}
	return strings.NewReplacer(pairs...)
}

// CutOrigin splits a URL after its host.
func CutOrigin(s string) (origin, rest string) {
	start := authorityStart(s)
	if start == 0 {
		return "", s
	}
	if i := strings.IndexAny(s[start:], "/?#"); i >= 0 {
		return s[:start+i], s[start+i:]
	}
	return s, ""
}

// mayBeSecret reports whether a part of a URL may hold a credential.
func mayBeSecret(part, origin string) bool {
	if plain, err := url.PathUnescape(part); err == nil {
		part = plain // a parameter's value may be a URL itself
	}
	isSeparator := func(r rune) bool { return strings.ContainsRune("/?&;#", r) }
	if slices.ContainsFunc(strings.FieldsFunc(part, isSeparator), IsCredential) {
		return true
	}
	runs := strings.FieldsFunc(part, func(r rune) bool { return !isAlnum(r) && !isHyphen(r) })
	return slices.ContainsFunc(runs, isToken) && !servesOnlyPublicFeeds(origin)
}

// IsCredential reports whether a query parameter, given as name=value, is named
// like a credential. So "api_key" and "X-Auth" are, but "author" is not.
func IsCredential(param string) bool {
	name, _, hasValue := strings.Cut(strings.ToLower(param), "=")
	if !hasValue {
		return false
	}
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return !isLower(r) }) {
		endsWord := func(suffix string) bool { return strings.HasSuffix(word, suffix) }
		if slices.ContainsFunc(credentialNames, endsWord) {
			return true
		}
	}
	return false
}

var credentialNames = []string{
	"token", "key", "auth", "authorization", "secret", "jwt",
	"password", "passwd", "pass", "pwd", "signature", "sig",
}

// isToken reports whether a run of base64url characters has the form of a token.
func isToken(run string) bool {
	for word := range strings.FieldsFuncSeq(run, isHyphen) {
		if len(word) >= 16 || (len(word) >= 12 && strings.ContainsFunc(word, isDigit)) {
			return true
		}
	}
	// Hyphens may break a token into short pieces. Those still differ from words,
	// which seldom have a letter after a digit or a capital after a small letter.
	unusual := 0
	for i := 1; i < len(run); i++ {
		a, b := rune(run[i-1]), rune(run[i])
		if (isDigit(a) && isLetter(b)) || (isLower(a) && isUpper(b)) {
			unusual++
		}
	}
	return len(run) >= 16 && unusual >= 3
}

func isLower(r rune) bool  { return 'a' <= r && r <= 'z' }
func isUpper(r rune) bool  { return 'A' <= r && r <= 'Z' }
func isDigit(r rune) bool  { return '0' <= r && r <= '9' }
func isLetter(r rune) bool { return isLower(r) || isUpper(r) }
func isAlnum(r rune) bool  { return isLetter(r) || isDigit(r) }
func isHyphen(r rune) bool { return r == '-' || r == '_' }

// servesOnlyPublicFeeds reports whether the long IDs in a site's URLs are known to be public.
func servesOnlyPublicFeeds(origin string) bool {
	host := "." + Hostname(origin)
	return slices.ContainsFunc(
		[]string{".youtube.com", ".blogger.com", ".blogspot.com", ".bsky.app"},
		func(domain string) bool { return strings.HasSuffix(host, domain) })
}

// WithoutQuery returns a URL without its user, password, query and fragment.
// What is left is all that resolving a relative path needs.
func WithoutQuery(s string) string {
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
	start := authorityStart(s)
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

// authorityStart returns the offset after a URL's "//", or 0 if it has none.
func authorityStart(s string) int {
	if i := strings.Index(s, "://"); i >= 0 && !strings.ContainsAny(s[:i], "/?#@") {
		return i + len("://")
	}
	if strings.HasPrefix(s, "//") {
		return len("//")
	}
	return 0
}
