package chars

import (
	"encoding/binary"
	"slices"
	"strings"
	"unicode/utf8"
)

// An Escaper replaces some ASCII characters in text.
type Escaper struct {
	table [utf8.RuneSelf]replacement

	// Besides the controls, a byte is looked up if, with the bits of
	// ignore[i] set, it equals stop[i].
	ignore, stop [2]uint64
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
// bit, such as "<>".
func NewEscaper(table map[byte]string, group1, group2 string) *Escaper {
	e := new(Escaper)
	for c := range e.table {
		e.table[c] = replacement{[8]byte{byte(c)}, 1}
	}
	for c, s := range table {
		e.table[c].size = uint8(copy(e.table[c].bytes[:], s))
	}
	for i, group := range []string{group1, group2} {
		a, b := group[0], group[len(group)-1]
		e.ignore[i], e.stop[i] = uint64(a^b)*ones, uint64(a|b)*ones
	}
	return e
}

// Append appends s, escaped.
func (e *Escaper) Append(b []byte, s string) []byte {
	if len(s) < 8 {
		for i := range len(s) {
			b = e.appendByte(b, s[i])
		}
		return b
	}
	// Each word is copied before it is tested, and what follows a match is then overwritten.
	ignore0, stop0, ignore1, stop1 := e.ignore[0], e.stop[0], e.ignore[1], e.stop[1]
	for i := 0; ; i++ {
		b = slices.Grow(b, len(s)-i+8)
		n, room := len(b), b[:cap(b)]
		for {
			w := wordFrom(s, i)
			binary.LittleEndian.PutUint64(room[n:n+8], w)
			// The zeros past the end of s match as controls.
			if m := ((w - ' '*ones) | ((w | ignore0 ^ stop0) - ones) | ((w | ignore1 ^ stop1) - ones)) &^ w & highs; m != 0 {
				i, b = i+first(m), room[:n+first(m)]
				break
			}
			i, n = i+8, n+8
		}
		if i == len(s) {
			return b
		}
		b = e.appendByte(b, s[i])
	}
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
