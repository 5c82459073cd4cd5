package chars

import "slices"

// A Literal is a short piece of syntax, such as a tag. It is kept in arrays
// because the compiler copies those in place, where a string takes a call.
type Literal struct {
	head, tail [16]byte
	size       uint8
}

// NewLiteral returns s, which must have at most 32 bytes, as a Literal.
func NewLiteral(s string) Literal {
	var all [32]byte
	if copy(all[:], s) < len(s) {
		panic("chars: literal too long: " + s)
	}
	return Literal{[16]byte(all[:16]), [16]byte(all[16:]), uint8(len(s))}
}

// Append appends l.
func (l *Literal) Append(b []byte) []byte {
	return append(append(b, l.head[:]...), l.tail[:]...)[:len(b)+int(l.size)]
}

// Room is the spare capacity at the end of a buffer. A Literal fits at any
// index that is a uint8, so several can be joined there with no bounds checks.
type Room [256 + 32]byte

// RoomIn returns the room at the end of *b, growing it if need be.
// To keep what is written there, extend the length of *b.
func RoomIn(b *[]byte) *Room {
	if cap(*b)-len(*b) < len(Room{}) {
		*b = slices.Grow(*b, len(Room{}))
	}
	return (*Room)((*b)[len(*b):cap(*b)])
}

// Put writes l at an index, and returns the index after it.
func (r *Room) Put(at uint8, l *Literal) uint8 {
	*(*[16]byte)(r[at:]) = l.head
	*(*[16]byte)(r[int(at)+16:]) = l.tail
	return at + l.size
}

// An Indent has the white space that starts a line at each level of nesting.
type Indent [8]Literal

// Compact is no white space.
var Compact = new(Indent)

// Lines is a line break, and two spaces for each level.
var Lines = func() *Indent {
	var lines Indent
	for level := range lines {
		lines[level] = NewLiteral("\n              "[:1+2*level])
	}
	return &lines
}()

// At returns the white space for a level. Very deep levels share one.
func (in *Indent) At(level int) *Literal { return &in[min(uint(level), uint(len(in)-1))] }
