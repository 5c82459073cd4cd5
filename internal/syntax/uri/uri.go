// Package uri repairs and resolves URLs by RFC 3986.
//
// It is used instead of net/url, which refuses URLs that can be fixed, rewrites
// some that need no fix, and allocates for each. Here a valid URL comes
// back as it is, at the cost of one pass over its bytes.
package uri

import (
	"path"
	"strings"
	"unicode"
)

// Classes of characters, by where they may stand unescaped.
const (
	inScheme = 1 << iota
	inHost
	inUser
	inPath // and in the query and fragment
	inHTML // likewise, and in an HTML attribute too
)

var class = func() (t [256]uint8) {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	for chars, in := range map[string]uint8{
		letters + "0123456789+-.": inScheme | inHost | inUser | inPath,
		"_~!$&'()*,;=":            inHost | inUser | inPath,
		":":                       inUser | inPath,
		"@/?":                     inPath,
	} {
		for _, c := range []byte(chars) {
			t[c] = in
			if c != '&' && c != '\'' {
				t[c] |= inHTML
			}
		}
	}
	return t
}()

// span returns the length of the run of the given class that starts s.
func span(s string, in uint8) int {
	for i := range len(s) {
		if class[s[i]]&in == 0 {
			return i
		}
	}
	return len(s)
}

// isAll reports whether all of s is of the given class. It is quicker than
// span, having no branch that depends on the text, and saves 5% on headlines.
func isAll(s string, in uint8) bool {
	if len(s) < 8 {
		return span(s, in) == len(s)
	}
	eight := func(t string) uint8 {
		return class[t[7]] & class[t[6]] & class[t[5]] & class[t[4]] &
			class[t[3]] & class[t[2]] & class[t[1]] & class[t[0]]
	}
	for rest := s; len(rest) > 8; rest = rest[8:] {
		in &= eight(rest)
	}
	return in&eight(s[len(s)-8:]) != 0
}

// parts is a reference taken apart. Each part keeps its delimiter, so that
// an empty part differs from a missing one and the parts join to the whole.
type parts struct{ scheme, authority, path, query, fragment string }

func split(s string) (p parts) {
	if name := Scheme(s); name != "" {
		p.scheme, s = s[:len(name)+1], s[len(name)+1:]
	}
	s, p.fragment = cutAt(s, '#')
	s, p.query = cutAt(s, '?')
	if strings.HasPrefix(s, "//") {
		host, path := cutAt(s[2:], '/')
		p.authority, s = s[:2+len(host)], path
	}
	p.path = s
	return p
}

func cutAt(s string, c byte) (before, from string) {
	if i := strings.IndexByte(s, c); i >= 0 {
		return s[:i], s[i:]
	}
	return s, ""
}

// Scheme returns the scheme of s as it is spelt, or "" if s is relative.
func Scheme(s string) string {
	n := span(s, inScheme)
	if n == 0 || n == len(s) || s[n] != ':' || s[0] < 'A' {
		return ""
	}
	return s[:n]
}

// IsWeb reports whether s has the scheme http or https. It is asked several
// times for each item, so the usual cases are settled without folding case.
func IsWeb(s string) bool {
	return s != "" && s[0]|0x20 == 'h' &&
		(strings.HasPrefix(s, "https:") || hasPrefixFold(s, "http:") || hasPrefixFold(s, "https:"))
}

// Ext returns the extension of a URL's path, in lower case.
func Ext(url string) string {
	if i := strings.IndexAny(url, "?#"); i >= 0 {
		url = url[:i]
	}
	return strings.ToLower(path.Ext(strings.TrimSpace(url)))
}

// IsScript reports whether following the valid URL s would run a script.
func IsScript(s string) bool {
	mayBeWeb := strings.HasPrefix(s, "h") // the usual case, and quicker to tell
	return !mayBeWeb && (hasPrefixFold(s, "javascript:") || hasPrefixFold(s, "vbscript:"))
}

func hasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && strings.EqualFold(s[:len(prefix)], prefix)
}

// HasHost reports whether s is absolute and names a host, as a base must.
func HasHost(s string) bool {
	rest, ok := strings.CutPrefix(s, "https://")
	if !ok {
		rest, ok = strings.CutPrefix(s[len(Scheme(s)):], "://")
	}
	return ok && s[0] != ':' && rest != "" && rest[0] != '/' && rest[0] != '?' && rest[0] != '#'
}

// IsItemBase reports whether an item's link, which a stranger may have supplied,
// may replace its site's as a base. It must be a web URL, or have the site's own
// scheme, such as gemini. Otherwise data://x/ would lend its scheme to safe HTML.
func IsItemBase(link, site string) bool { return IsWeb(link) || Scheme(link) == Scheme(site) }

// IsPlain reports whether s is a valid web URL of the commonest kind:
// no user, port, escape or fragment.
func IsPlain(s string) bool {
	n := originLen(s)
	return n > 0 && isAll(s[n:], inPath)
}

// originLen returns the length of the scheme and host that start s, if it is
// a web URL whose host needs no repair and has no user or port. Otherwise it returns 0.
func originLen(s string) int {
	n := len("https://")
	if !strings.HasPrefix(s, "https://") {
		n = len("http://")
		if !strings.HasPrefix(s, "http://") {
			return 0
		}
	}
	end := n + span(s[n:], inHost)
	endsHost := end == len(s) || s[end] == '/' || s[end] == '?' || s[end] == '#'
	if end == n || !endsHost {
		return 0
	}
	return end
}

// IsIRI reports whether s is an absolute IRI: a valid URL, but for
// characters outside ASCII.
func IsIRI(s string) bool {
	name := Scheme(s)
	if name == "" {
		return false
	}
	rest := s[len(name)+1:]
	isOpaque := rest != "" && rest[0] != '/' && !IsWeb(s) // as tag: and urn: are
	if IsPlain(s) || (isOpaque && isAll(rest, inPath)) {
		return true
	}
	s = strings.Map(func(r rune) rune {
		if isUCS(r) {
			return 'x'
		}
		return r
	}, s)
	return Resolve("", s) == s
}

// isUCS reports whether r is a ucschar of RFC 3987 other than a space.
// It goes by ranges, not by Unicode's growing tables, because IDs depend on it.
func isUCS(r rune) bool {
	switch {
	case r < 0xA0, unicode.IsSpace(r):
		return false
	case r <= 0xFFFF:
		return r <= 0xD7FF || (0xF900 <= r && r <= 0xFDCF) || (0xFDF0 <= r && r <= 0xFFEF)
	}
	return r&0xFFFF <= 0xFFFD && (r < 0xE0000 || (0xE1000 <= r && r < 0xF0000))
}
