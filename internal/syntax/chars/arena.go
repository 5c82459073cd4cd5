package chars

import "strings"

// An Arena makes many short strings with few allocations, by cutting them
// from larger ones, so that encoding does not allocate for each item.
// The strings never change, and may outlive the Arena.
type Arena struct {
	Chunk int // how many bytes to allocate at a time

	b strings.Builder
}

// String returns a copy of b.
func (a *Arena) String(b []byte) string {
	if a.b.Cap()-a.b.Len() < len(b) {
		a.b.Reset()
		a.b.Grow(a.Chunk + len(b))
	}
	a.b.Write(b)
	return a.b.String()[a.b.Len()-len(b):]
}
