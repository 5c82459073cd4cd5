package chars

import "sync"

// A squeezer shortens text for isLegal. In Latin script, few bytes are not
// printable ASCII, and the vector scan mispredicts a branch at each of those.
// Gathering them with no branches, and checking only them, takes more
// instructions but up to 5% less time to write a blog.
type squeezer [maxSqueezed + 32]byte

const maxSqueezed = 64 << 10

var squeezers = sync.Pool{New: func() any { return new(squeezer) }}

// squeeze returns a text that is legal if and only if s is. It cuts each block of
// 16 printable ASCII characters to one, which still keeps its neighbours apart.
// If that does not halve the text, as in other scripts, it soon gives up and returns s.
func (q *squeezer) squeeze(s string) string {
	kept := func(first, second uint64) uint {
		if (unprintable(first)|unprintable(second))&highs != 0 {
			return 16
		}
		return 1
	}
	b, i, n := bytesOf(s), 0, uint(0)
	for ; i <= len(b)-32; i += 32 {
		if n > uint(i)/2+128 || n > maxSqueezed {
			return s
		}
		blocks, t := b[i:i+32], s[i:i+32]
		*(*[16]byte)(q[n:]) = [16]byte(blocks)
		n += kept(word(t, 0), word(t, 8))
		*(*[16]byte)(q[n:]) = [16]byte(blocks[16:])
		n += kept(word(t, 16), word(t, 24))
	}
	return View(append(q[:n], s[i:]...))
}
