package chars

// A Literal is a piece of syntax, such as a tag. A short one is also kept in an
// array, which the compiler copies in place, where a string takes a call.
// That saves a tenth of the work of writing headlines.
type Literal struct {
	text   string
	padded [16]byte
}

// NewLiteral returns s as a Literal.
func NewLiteral(s string) Literal {
	l := Literal{text: s}
	copy(l.padded[:], s)
	return l
}

// Append appends l. It may overwrite spare capacity after it.
func (l *Literal) Append(b []byte) []byte {
	if len(l.text) > len(l.padded) {
		return append(b, l.text...)
	}
	return append(b, l.padded[:]...)[:len(b)+len(l.text)]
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
