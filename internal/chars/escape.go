package chars

import (
	"encoding/binary"
	"slices"
)

// An Escaper replaces some ASCII characters in text.
type Escaper struct {
	table [128]string

	// Besides the controls, a byte is looked up if, with the bits of
	// ignore[i] set, it equals stop[i].
	ignore, stop [2]uint64
}

// NewEscaper returns an Escaper with the given table. Its keys must be
// control characters, or be in one of the two groups. Each group is one
// character, or two that differ in a single bit, such as "<>".
func NewEscaper(table map[byte]string, group1, group2 string) *Escaper {
	e := new(Escaper)
	for c, s := range table {
		e.table[c] = s
	}
	for i, group := range []string{group1, group2} {
		a, b := group[0], group[len(group)-1]
		e.ignore[i], e.stop[i] = uint64(a^b)*ones, uint64(a|b)*ones
	}
	return e
}

func (e *Escaper) mask(w uint64) uint64 {
	a, b := (w|e.ignore[0])^e.stop[0], (w|e.ignore[1])^e.stop[1]
	return ((w - ' '*ones) | (a - ones) | (b - ones)) &^ w & highs
}

// Append appends s, escaped. It copies each word as it tests it, and may
// write to the spare capacity of b.
func (e *Escaper) Append(b []byte, s string) []byte {
	for {
		b = slices.Grow(b, len(s)+8)
		out := b[len(b):cap(b)]
		i, m := 0, uint64(0)
		for ; i <= len(s)-8; i += 8 {
			w := word(s, i)
			binary.LittleEndian.PutUint64(out[i:i+8], w)
			if m = e.mask(w); m != 0 {
				break
			}
		}
		if m == 0 && i < len(s) {
			w := lastWord(s, i)
			binary.LittleEndian.PutUint64(out[i:i+8], w)
			m = e.mask(w)
		}
		if m == 0 {
			return b[:len(b)+len(s)]
		}
		i += first(m)
		if escaped := e.table[s[i]&127]; escaped != "" {
			b = append(b[:len(b)+i], escaped...)
		} else {
			b = b[:len(b)+i+1]
		}
		s = s[i+1:]
	}
}
