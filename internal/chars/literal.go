package chars

// A Literal is a short piece of syntax, such as a tag. It is kept in arrays
// because the compiler copies those in place, where a string takes a call.
type Literal struct {
	head, tail [16]byte
	size       int
}

// NewLiteral returns s, which must have at most 32 bytes, as a Literal.
func NewLiteral(s string) Literal {
	var all [32]byte
	if copy(all[:], s) < len(s) {
		panic("chars: literal too long: " + s)
	}
	return Literal{[16]byte(all[:16]), [16]byte(all[16:]), len(s)}
}

// Append appends l.
func (l *Literal) Append(b []byte) []byte {
	return append(append(b, l.head[:]...), l.tail[:]...)[:len(b)+l.size]
}

// AppendIndent appends a line break and two spaces for each level, up to seven.
func AppendIndent(b []byte, level int) []byte {
	return append(b, "\n               "...)[:len(b)+1+2*min(level, 7)]
}
