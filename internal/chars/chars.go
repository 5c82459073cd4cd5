// Package chars finds and mends the characters that XML cannot hold, and has
// the word-at-a-time tests with which the writers skip ordinary text.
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
		if len(s)-i >= 8 {
			w := Word(s[i:])
			m := (w | (w - ' '*ones)) & highs // controls and non-ASCII
			if m == 0 {
				i += 8
				continue
			}
			i += First(m)
		}
		if c := s[i]; c < utf8.RuneSelf {
			if c < ' ' && !IsSpace(c) {
				return i
			}
			i++
			continue
		}
		r, n := utf8.DecodeRuneInString(s[i:])
		if n == 1 || r == 0xFFFE || r == 0xFFFF {
			return i
		}
		i += n
	}
	return -1
}

// IsSpace reports whether c is white space in XML and JSON.
func IsSpace(c byte) bool {
	return c == ' ' || c == '\n' || c == '\t' || c == '\r'
}

// IsBlank reports whether s has nothing but white space.
func IsBlank(s string) bool {
	if s != "" && ' ' < s[0] && s[0] < utf8.RuneSelf {
		return false
	}
	return strings.TrimSpace(s) == ""
}
