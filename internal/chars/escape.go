package chars

// An Escaper replaces some ASCII characters in text.
type Escaper struct {
	table [128]string

	// Besides the controls, a byte is looked up if, with the bits of
	// ignore[i] set, it equals stop[i].
	ignore, stop [2]uint64
}

// HTML escapes plain text for use between HTML's tags.
var HTML = NewEscaper(map[byte]string{'&': "&amp;", '<': "&lt;", '>': "&gt;"}, "<>", "&")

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

// Append appends s, escaped.
func (e *Escaper) Append(b []byte, s string) []byte {
	for {
		i := e.index(s)
		if i < 0 {
			return append(b, s...)
		}
		if escaped := e.table[s[i]&127]; escaped != "" {
			b = append(append(b, s[:i]...), escaped...)
		} else {
			b = append(b, s[:i+1]...)
		}
		s = s[i+1:]
	}
}

// index returns the index of the first byte of s to look up, or -1.
func (e *Escaper) index(s string) int {
	if len(s) < 8 {
		for i := range len(s) {
			if c := s[i]; c < 128 && e.table[c] != "" {
				return i
			}
		}
		return -1
	}
	// The last word overlaps the one before it, which spares a loop over the rest.
	for i, last := 0, len(s)-8; ; i = min(i+8, last) {
		w := word(s, i)
		a, b := (w|e.ignore[0])^e.stop[0], (w|e.ignore[1])^e.stop[1]
		if m := ((w - ' '*ones) | (a - ones) | (b - ones)) &^ w & highs; m != 0 {
			return i + first(m)
		}
		if i == last {
			return -1
		}
	}
}
