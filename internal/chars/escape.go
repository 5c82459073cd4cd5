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

// Changes reports whether Append may write something other than s.
func (e *Escaper) Changes(s string) bool { return e.index(s) >= 0 }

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
	ignore0, stop0, ignore1, stop1 := e.ignore[0], e.stop[0], e.ignore[1], e.stop[1]
	mask := func(w uint64) uint64 {
		return ((w - ' '*ones) | (((w | ignore0) ^ stop0) - ones) | (((w | ignore1) ^ stop1) - ones)) &^ w & highs
	}
	// The last words overlap those before them, which spares a loop over the rest.
	i, last := 0, len(s)-8
	for ; i < last-8; i += 16 {
		if mask(word(s, i))|mask(word(s, i+8)) != 0 {
			break
		}
	}
	i = min(i, last)
	j := min(i+8, last)
	if m := mask(word(s, i)); m != 0 {
		return i + first(m)
	}
	if m := mask(word(s, j)); m != 0 {
		return j + first(m)
	}
	return -1
}
