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
	unusual := func(w uint64) uint64 { return (w | (w - ' '*ones)) & highs } // controls and non-ASCII
	for i := 0; ; {
		var m uint64
		for ; i <= len(s)-8; i += 8 {
			if m = unusual(word(s, i)); m != 0 {
				break
			}
		}
		if m == 0 && i < len(s) {
			m = unusual(lastWord(s, i))
		}
		if m == 0 {
			return -1
		}
		i += first(m)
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
}

// IsSpace reports whether c is white space in XML and JSON.
func IsSpace(c byte) bool {
	return c == ' ' || c == '\n' || c == '\t' || c == '\r'
}

// IsBlank reports whether s has nothing but white space.
func IsBlank(s string) bool {
	return s == "" || s[0]-'!' > '~'-'!' && strings.TrimSpace(s) == ""
}
