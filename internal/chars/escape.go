package chars

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// An Escaper replaces some ASCII characters in text.
type Escaper struct {
	table [utf8.RuneSelf]replacement

	// With the bits of ignore[i] set and those of flip[i] flipped, the
	// characters of the first group become a space, and those of the second zero.
	ignore, flip [2]uint64
}

// A replacement is the first size bytes of an array, which is copied whole.
type replacement struct {
	bytes [8]byte
	size  uint8
}

// HTML escapes plain text for use between HTML's tags.
var HTML = NewEscaper(map[byte]string{'&': "&amp;", '<': "&lt;", '>': "&gt;"}, "<>", "&")

// NewEscaper returns an Escaper with the given table, whose values have at
// most eight bytes. Its keys must be control characters, or be in one of the
// two groups. Each group is one character, or two that differ in a single
// bit, such as "<>". One group must lie between "!" and "?".
func NewEscaper(table map[byte]string, group1, group2 string) *Escaper {
	e := new(Escaper)
	for c := range e.table {
		e.table[c] = replacement{[8]byte{byte(c)}, 1}
	}
	for c, s := range table {
		e.table[c].size = uint8(copy(e.table[c].bytes[:], s))
	}
	for i, group := range []string{min(group1, group2), max(group1, group2)} {
		a, b := group[0], group[len(group)-1]
		e.ignore[i], e.flip[i] = uint64(a^b)*ones, uint64(a|b)*ones
	}
	e.flip[0] ^= ' ' * ones // which leaves the controls below it, so that one test finds them too
	return e
}

// Append appends s, escaped.
func (e *Escaper) Append(b []byte, s string) []byte {
	for len(s) >= 8 {
		b = slices.Grow(b, len(s))
		n := e.copyPlain(b[len(b):len(b)+len(s)], s)
		b = b[:len(b)+n]
		if n == len(s) {
			return b
		}
		b, s = e.appendByte(b, s[n]), s[n+1:]
	}
	for i := range len(s) {
		b = e.appendByte(b, s[i])
	}
	return b
}

// copyPlain copies s to dst, up to the first byte that must be looked up, and
// returns its index. It may copy more. Both have one length, of at least eight.
func (e *Escaper) copyPlain(dst []byte, s string) int {
	i, last := 0, len(s)-8
	for ; i < last; i += 8 {
		w := word(s, i)
		putWord(dst, i, w)
		if m := e.mask(w); m != 0 {
			return i + first(m)
		}
	}
	// The last word overlaps the one before, which spares a loop over the rest.
	w := word(s, last)
	putWord(dst, last, w)
	return last + first(e.mask(w))
}

func (e *Escaper) mask(w uint64) uint64 {
	return (((w | e.ignore[0] ^ e.flip[0]) - '!'*ones) | ((w | e.ignore[1] ^ e.flip[1]) - ones)) &^ w & highs
}

func (e *Escaper) appendByte(b []byte, c byte) []byte {
	if c >= utf8.RuneSelf {
		return append(b, c)
	}
	r := &e.table[c]
	return append(b, r.bytes[:]...)[:len(b)+int(r.size)]
}

// Escape is like e.Append, for text that may be bytes. They must not overlap b.
func Escape[T string | []byte](b []byte, text T, e *Escaper) []byte { return e.Append(b, view(text)) }

var lines = NewEscaper(map[byte]string{'&': "&amp;", '<': "&lt;", '>': "&gt;", '\n': "<br>"}, "<>", "&")

// AppendHTML appends HTML that shows the given plain text, with its line breaks.
func AppendHTML[T string | []byte](b []byte, text T) []byte {
	for s := view(text); ; {
		i := strings.IndexByte(s, '\r')
		if i < 0 {
			return lines.Append(b, s)
		}
		b = append(lines.Append(b, s[:i]), "<br>"...)
		s = strings.TrimPrefix(s[i+1:], "\n")
	}
}
