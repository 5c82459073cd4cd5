// Package chars finds and fixes the characters that XML cannot hold, and
// escapes those that XML and JSON reserve.
package chars

import (
	"math/bits"
	"strings"
	"unicode/utf8"

	simd "github.com/segmentio/asm/utf8"
)

// Clean returns s as legal XML text: a vertical tab or form feed becomes a
// space, the other forbidden characters are removed, and each run of invalid
// UTF-8 becomes U+FFFD. Legal text is returned as it is.
func Clean(s string) string {
	if IsClean(s) {
		return s
	}
	return strings.Map(legal, strings.ToValidUTF8(s, "\uFFFD"))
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

// IsClean reports whether s is legal XML text.
//
// It counts instead of searching, because a search would stop at every line
// break and accent, and each stop costs a mispredicted branch.
func IsClean(s string) bool {
	controls, isASCII := survey(s)
	for _, allowed := range [...]string{"\n", "\r", "\t"} {
		if controls == 0 {
			break
		}
		controls -= strings.Count(s, allowed)
	}
	return controls == 0 && (isASCII || isUnicode(s))
}

// CleanBytes is like Clean, and also returns nothing for blank text. It may overwrite b.
func CleanBytes(b []byte) []byte {
	if !IsClean(view(b)) {
		b = append(b[:0], Clean(string(b))...)
	}
	if IsBlank(view(b)) {
		return b[:0]
	}
	return b
}

// HasControl reports whether s has a control character, be it only a tab or a line break.
func HasControl(s string) bool {
	controls, _ := survey(s)
	return controls > 0
}

// survey returns the number of control characters in s, and whether it is all ASCII.
func survey(s string) (controls int, isASCII bool) {
	if len(s) < 8 {
		var all byte
		for i := range len(s) {
			if s[i] < ' ' {
				controls++
			}
			all |= s[i]
		}
		return controls, all < utf8.RuneSelf
	}
	i, all := 0, uint64(0)
	for ; i <= len(s)-32; i += 32 {
		a, b, c, d := word(s, i), word(s, i+8), word(s, i+16), word(s, i+24)
		all |= a | b | c | d
		controls += 32 - bits.OnesCount64(printable(a)|printable(b)>>1|printable(c)>>2|printable(d)>>3)
	}
	for ; i < len(s); i += 8 {
		w := wordFrom(s, i)
		all |= w
		controls += min(8, len(s)-i) - bits.OnesCount64(printable(w))
	}
	return controls, all&highs == 0
}

// printable marks exactly those bytes of w that are not control characters.
func printable(w uint64) uint64 { return (w&^highs + (0x80-' ')*ones | w) & highs }

// isUnicode reports whether s is valid UTF-8 with no U+FFFE or U+FFFF.
func isUnicode(s string) bool {
	if !simd.Valid(bytesOf(s)) {
		return false
	}
	// Both start with EF BF. Most scripts have one of those bytes, but few have both.
	i := strings.IndexByte(s, 0xEF)
	for i >= 0 {
		n := strings.IndexByte(s[i+1:], 0xBF)
		if n < 0 {
			break
		}
		i += 1 + n
		if s[i-1] == 0xEF && s[i+1] >= 0xBE {
			return false
		}
	}
	return true
}

// SingleSpaced returns the length of the words that start s and have only one
// space between each two. A word is a run of anything but spaces and controls.
func SingleSpaced(s string) int {
	i := 0
	for ; i+8 < len(s); i += 8 {
		w := word(s, i)
		if ^printable(w)&highs|^(visible(w)|visible(word(s, i+1)))&highs != 0 {
			break
		}
	}
	for i < len(s) && (s[i] > ' ' || s[i] == ' ' && i+1 < len(s) && s[i+1] > ' ') {
		i++
	}
	return i
}

// visible is like printable, but does not mark spaces.
func visible(w uint64) uint64 { return (w&^highs + (0x80-'!')*ones | w) & highs }

// IsSpace reports whether c is white space in XML and JSON.
func IsSpace(c byte) bool {
	return c == ' ' || c == '\n' || c == '\t' || c == '\r'
}

// IsBlank reports whether s has nothing but white space.
func IsBlank(s string) bool {
	return s == "" || s[0]-'!' > '~'-'!' && strings.TrimSpace(s) == ""
}
