// Package chars finds and mends the characters that XML cannot hold, and
// escapes those that XML and JSON reserve.
package chars

import (
	"strings"
	"unicode/utf8"
)

// Clean returns s as legal XML text: a vertical tab or form feed becomes a
// space, the other forbidden characters go, and each run of invalid UTF-8
// becomes U+FFFD. Legal text is returned as it is.
func Clean(s string) string {
	i := indexIllegal(s)
	if i < 0 {
		return s
	}
	return s[:i] + strings.Map(legal, strings.ToValidUTF8(s[i:], "\uFFFD"))
}

func legal(r rune) rune {
	switch {
	case r == '\v', r == '\f':
		return ' '
	case r < ' ' && !IsSpace(byte(r)), r == 0xFFFE, r == 0xFFFF:
		return -1
	}
	return r
}

// indexIllegal returns the index of the first byte that Clean changes, or -1.
func indexIllegal(s string) int {
	for i := 0; i < len(s); {
		switch c := s[i]; {
		case ' ' <= c && c < utf8.RuneSelf:
			i += ordinary(s[i:])
		case IsSpace(c):
			i++
		case c < ' ':
			return i
		case 0xC2 <= c && c <= 0xDF && i+1 < len(s) && s[i+1]&0xC0 == 0x80:
			i += 2
		case 0xE1 <= c && c <= 0xEC && i+2 < len(s) && s[i+1]&0xC0 == 0x80 && s[i+2]&0xC0 == 0x80:
			i += 3
		default:
			r, n := utf8.DecodeRuneInString(s[i:])
			if n == 1 || r == 0xFFFE || r == 0xFFFF {
				return i
			}
			i += n
		}
	}
	return -1
}

// ordinary returns the length of the printable ASCII that starts s.
func ordinary(s string) int {
	if len(s) < 16 {
		i := 0
		for i < len(s) && s[i]-' ' < utf8.RuneSelf-' ' {
			i++
		}
		return i
	}
	for i, last := 0, len(s)-16; ; i = min(i+16, last) {
		v, w := word(s, i), word(s, i+8)
		v, w = (v|(v-' '*ones))&highs, (w|(w-' '*ones))&highs
		if v|w != 0 {
			n := first(v)
			return i + n + n/8*first(w) // no branch: either word is as likely
		}
		if i == last {
			return len(s)
		}
	}
}

// IsSpace reports whether c is white space in XML and JSON.
func IsSpace(c byte) bool {
	return c == ' ' || c == '\n' || c == '\t' || c == '\r'
}

// IsBlank reports whether s has nothing but white space.
func IsBlank(s string) bool {
	return s == "" || s[0]-'!' > '~'-'!' && strings.TrimSpace(s) == ""
}
