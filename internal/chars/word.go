package chars

import (
	"encoding/binary"
	"math/bits"
)

// Text is scanned a word of eight bytes at a time. A test of a word gives a
// mask, with the high bit set in each byte that matches. Only the first match
// is certain, since a borrow may mark the bytes after it.

const (
	ones  = 0x0101010101010101
	highs = 0x8080808080808080
)

// word returns the eight bytes at s[i], the first of them lowest.
func word(s string, i int) uint64 {
	return binary.LittleEndian.Uint64([]byte(s[i : i+8])) // the conversion does not copy
}

// lastWord is like word for the end of s, which it pads with spaces.
// It does without a loop where it can, as a loop's length would be mispredicted.
func lastWord(s string, i int) (w uint64) {
	if len(s) >= 8 {
		w = word(s, len(s)-8)
	} else {
		for j := range len(s) {
			w = w>>8 | uint64(s[j])<<56
		}
	}
	n := uint(len(s)-i) * 8
	return w>>((64-n)&63) | uint64(' '*ones)<<(n&63)
}

// first returns the index of the first byte marked in a mask that is not zero.
func first(mask uint64) int { return bits.TrailingZeros64(mask) >> 3 }
