// Package chars finds and fixes the characters that XML cannot hold, and
// escapes those that XML and JSON reserve.
package chars

import (
	"strings"

	"github.com/segmentio/asm/cpu"
	"github.com/segmentio/asm/cpu/x86"
	"github.com/segmentio/asm/mem"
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
	if len(s) <= 512 {
		return isPrintableASCII(s) || isLegal(s)
	}
	q := squeezers.Get().(*squeezer)
	ok := isLegal(q.squeeze(s))
	squeezers.Put(q)
	return ok
}

// IsCleanLine is like IsClean, but also refuses tabs and line breaks.
func IsCleanLine(s string) bool {
	return isPrintableASCII(s) || (isUnicode(s) && countControls(s) == 0)
}

// isPrintableASCII is the short cut for short strings, which saves a tenth of
// the work on headlines. It reports false for long ones.
func isPrintableASCII(s string) bool {
	var mask uint64
	switch {
	case len(s) < 8:
		for i := range len(s) {
			mask |= uint64(s[i] | (s[i] - ' '))
		}
	case len(s) <= 128:
		mask = unprintable(word(s, len(s)-8))
		for i := 0; i < len(s)-8; i += 8 {
			mask |= unprintable(word(s, i))
		}
	default:
		return false
	}
	return mask&highs == 0
}

func isLegal(s string) bool {
	if !isUnicode(s) {
		return false
	}
	controls := countControls(s)
	for _, allowed := range [...]string{"\n", "\r", "\t"} {
		if controls == 0 {
			break
		}
		controls -= strings.Count(s, allowed)
	}
	return controls == 0
}

// HasControl reports whether s has a control character, be it only a tab or a line break.
func HasControl(s string) bool { return !isPrintableASCII(s) && countControls(s) > 0 }

// countControls returns the number of control characters in s.
func countControls(s string) int {
	others, i := 0, 0
	for ; i <= len(s)-64; i += 64 {
		t := s[i : i+64] // one bounds check for eight words: a tenth less work on Russian posts
		others += total(printable(word(t, 0)) + printable(word(t, 8)) + printable(word(t, 16)) +
			printable(word(t, 24)) + printable(word(t, 32)) + printable(word(t, 40)) +
			printable(word(t, 48)) + printable(word(t, 56)))
	}
	var sums uint64
	for ; i <= len(s)-8; i += 8 {
		sums += printable(word(s, i))
	}
	if len(s) >= 8 {
		sums += printable(word(s, len(s)-8) >> (8 * (8 - uint(len(s)-i))))
	} else {
		for i := range len(s) {
			sums += printable(uint64(s[i]))
		}
	}
	return len(s) - others - total(sums)
}

// printable returns a word with 8 in each byte for which w has no control
// character, and 0 in the others. Such words can be added up.
func printable(w uint64) uint64 { return (w>>5&(7*ones) + 7*ones) & (8 * ones) }

// total returns the count in a sum of what printable returns.
func total(sums uint64) int { return int(sums >> 3 * ones >> 56) }

// isUnicode reports whether s is valid UTF-8 with no U+FFFE or U+FFFF.
func isUnicode(s string) bool {
	if v := simd.Validate(bytesOf(s)); v.IsASCII() || !v.IsUTF8() {
		return v.IsASCII()
	}
	// Both start with EF BF. Most scripts have one of those bytes, but few have both.
	i := strings.IndexByte(s, 0xEF)
	if i < 0 || strings.IndexByte(s[i:], 0xBF) < 0 {
		return true
	}
	// Chinese has both, too often to stop at each, so look for them side by side.
	// Without this, its posts take a third longer to write.
	pairs := func(t string, i int) uint64 {
		return zeros((word(t, i) ^ 0xEF*ones) | (word(t, i+1) ^ 0xBF*ones))
	}
	for ; i < len(s)-33; i += 32 {
		if t := s[i : i+33]; pairs(t, 0)|pairs(t, 8)|pairs(t, 16)|pairs(t, 24) != 0 {
			break
		}
	}
	return !strings.Contains(s[i:], "\uFFFE") && !strings.Contains(s[i:], "\uFFFF")
}

// SingleSpaced returns the length of the words that start s and have only one
// space between each two. A word is a run of anything but spaces and controls.
func SingleSpaced(s string) int {
	i := 0
	for ; i+8 < len(s); i += 8 {
		// A control, or a space before a space or a control. Going byte by byte
		// would make feeds of HTML summaries a third slower.
		w, next := word(s, i), word(s, i+1)
		if ((w-' '*ones)&^w|(w-'!'*ones)&(next-'!'*ones)&^(w|next))&highs != 0 {
			break
		}
	}
	inWord := func(i int) bool { return i < len(s) && s[i] > ' ' }
	for inWord(i) || (inWord(i+1) && s[i] == ' ') {
		i++
	}
	return i
}

// OneLine returns the words of s with one space between each two. It makes no
// slice of them, which could be eight times the size of s.
func OneLine(s string) string {
	var b strings.Builder
	b.Grow(len(s))
	for word := range strings.FieldsSeq(s) {
		if b.Len() > 0 {
			b.WriteByte(' ')
		}
		b.WriteString(word)
	}
	return b.String()
}

// Has reports whether s has the byte c. If s is long and has none, that takes
// half the time of [strings.IndexByte], and saves 8% of writing a blog.
func Has(s string, c byte) bool {
	// ContainsByte uses SSE4.1 without asking, which some virtual machines lack.
	if len(s) < 512 || !hasAVX2 {
		return strings.IndexByte(s, c) >= 0
	}
	return mem.ContainsByte(bytesOf(s), c)
}

var hasAVX2 = cpu.X86.Has(x86.AVX2)

// IsSpace reports whether c is white space in XML and JSON.
func IsSpace(c byte) bool {
	return c == ' ' || c == '\n' || c == '\t' || c == '\r'
}

// IsBlank reports whether s has nothing but white space.
func IsBlank(s string) bool {
	// Most text starts with visible ASCII, and is spared the call. Bytes below "!" wrap around.
	return s == "" || (s[0]-'!' > '~'-'!' && strings.TrimSpace(s) == "")
}
