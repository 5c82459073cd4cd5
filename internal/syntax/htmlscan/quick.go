package htmlscan

import (
	"strings"

	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/uri"
)

// mayNeedRepair looks only around the equals signs and at the end of s, and
// returns false if it sees that Repair would change nothing.
func mayNeedRepair(s string) bool {
	if strings.IndexByte(s, '<') < 0 {
		return false
	}
	end := len(s) - 1
	for s[end] != '>' && s[end] != '<' {
		end--
	}
	if s[end] == '<' {
		return true
	}
	var lastDouble, lastSingle int // where the last values in each kind of quotes start
	for i := 0; ; {
		n := strings.IndexByte(s[i:end], '=')
		if n < 0 {
			break
		}
		name := s[:i+n]
		for name != "" && isSpace(name[len(name)-1]) {
			name = name[:len(name)-1]
		}
		i = skipSpace(s, i+n+1)
		if mayNeedURL(name, s[i:]) {
			return true
		}
		switch s[i] {
		case '"':
			lastDouble = i
		case '\'':
			lastSingle = i
		}
	}
	// The last ">" ends no tag if it is inside a value.
	isOpen := func(quote int) bool {
		return quote > 0 && strings.IndexByte(s[quote+1:end], s[quote]) < 0
	}
	return isOpen(lastDouble) || isOpen(lastSingle) || (chars.Has(s, '!') && hasOpenComment(s))
}

// mayNeedURL reports whether an attribute may hold a relative URL or the address
// of a lazily loaded picture. Its name ends one string, and its value starts the other.
func mayNeedURL(before, value string) bool {
	if len(before) < 4 {
		return false
	}
	end := before[len(before)-4:]
	// The last four bytes of the name, in lower case, rule out most attributes.
	switch string([]byte{end[0] | 0x20, end[1] | 0x20, end[2] | 0x20, end[3] | 0x20}) {
	case "href":
	case "-src", "inal": // data-src, data-lazy-src and data-original
		return true
	case "cset":
		isLazy := strings.HasSuffix(before[:max(0, len(before)-len("srcset"))], "-")
		return isLazy || !isAbsoluteSet(value)
	case "ster", "cite", "tion", "ound", "desc", "data":
		if !HoldsURL(lastName(before)) {
			return false
		}
	default:
		if end[3]|0x20 != 'c' || end[2]|0x20 != 'r' { // as in src
			return false
		}
	}
	if len(value) >= 8 && value[:8] == `"https:/` {
		return false
	}
	isQuoted := value[0] == '"' || value[0] == '\''
	return !isQuoted || uri.Scheme(value[1:min(len(value), 12)]) == ""
}

// isAbsoluteSet reports whether a value is a srcset in double quotes, and has only web URLs.
// WordPress gives most pictures one, and a full scan of such posts is 40% more work.
func isAbsoluteSet(value string) bool {
	if value[0] != '"' {
		return false
	}
	set, _, _ := strings.Cut(value[1:], `"`)
	for c := range Srcset(set) {
		if !uri.IsWeb(c.URL) {
			return false
		}
	}
	// Any other reference could stand for a comma or a space.
	return strings.Count(set, "&") == strings.Count(set, "&amp;")
}

func hasOpenComment(s string) bool {
	for z := (scanner{s: s}); z.skipPast('!'); {
		if z.pos > 1 && strings.HasPrefix(s[z.pos-2:], "<!--") && !z.skipComment(z.pos+2) {
			return true
		}
	}
	return false
}

// lastName returns the name of the attribute that ends s.
func lastName(s string) string { return s[strings.LastIndexAny(s, " \t\n\f\r\"'/=")+1:] }
