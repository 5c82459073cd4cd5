package chars

import "unsafe"

// Text is scanned a word of eight bytes at a time. A test of a word gives a
// mask, with the high bit set in each byte that matches. Unless a test says
// otherwise, only the first match is certain, since a borrow may mark the
// bytes after it.

const (
	ones  = 0x0101010101010101
	highs = 0x8080808080808080
)

// word returns the eight bytes at s[i], the first of them lowest. The compiler makes it one load.
func word(s string, i int) uint64 {
	s = s[i : i+8]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// bytesOf returns the bytes of s without copying them, for a function that only reads.
func bytesOf(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

// View returns b as a string without copying it, for a function that does not keep it.
func View(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// zeros marks the bytes of w that are zero.
func zeros(w uint64) uint64 { return (w - ones) &^ w & highs }

// unprintable sets the high bit in the bytes of w that are controls or not ASCII.
// The other bits mean nothing.
func unprintable(w uint64) uint64 { return w | (w - ' '*ones) }
