package chars

import (
	"encoding/binary"
	"unsafe"
)

// Text is scanned a word of eight bytes at a time. A test of a word gives a
// mask, with the high bit set in each byte that matches. Unless a test says
// otherwise, only the first match is certain, since a borrow may mark the
// bytes after it.

const (
	ones  = 0x0101010101010101
	highs = 0x8080808080808080
)

// word returns the eight bytes at s[i], the first of them lowest.
func word(s string, i int) uint64 { return binary.LittleEndian.Uint64([]byte(s[i : i+8])) }

// bytesOf returns the bytes of s without copying them, for a function that only reads.
func bytesOf(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

// View returns text as a string without copying it, for a function that does not keep it.
func View[T string | []byte](text T) string {
	if b, ok := any(text).([]byte); ok {
		return unsafe.String(unsafe.SliceData(b), len(b))
	}
	return string(text)
}
