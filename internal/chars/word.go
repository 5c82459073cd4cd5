package chars

import "math/bits"

// The tests in this file look at eight bytes at once. Each returns a mask
// that is zero if no byte matches. Only the first match in a mask is certain,
// since a borrow may mark the bytes after it.

const (
	ones  = 0x0101010101010101
	highs = 0x8080808080808080
)

// Word returns the first eight bytes of s, the first of them lowest.
func Word(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// Below marks the bytes of w that are less than the ASCII character c.
func Below(w uint64, c byte) uint64 {
	return (w - uint64(c)*ones) &^ w & highs
}

// Equal marks the bytes of w that are c.
func Equal(w uint64, c byte) uint64 {
	return Below(w^uint64(c)*ones, 1)
}

// Either marks the bytes of w that are a or b, which must differ in one bit.
func Either(w uint64, a, b byte) uint64 {
	return Equal(w|uint64(a^b)*ones, a|b)
}

// First returns the index of the first byte marked in a mask that is not zero.
func First(mask uint64) int {
	return bits.TrailingZeros64(mask) >> 3
}
