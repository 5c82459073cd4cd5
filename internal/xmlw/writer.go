// Package xmlw appends an XML document to a buffer.
//
// It escapes text and declares namespaces. It trusts that names are names and
// that text holds only the characters that XML allows.
//
// An element whose name the program knows is written with a [Tag], and any
// other from a [Fragment].
package xmlw

import (
	"slices"

	"github.com/feed/feed/internal/chars"
	"github.com/feed/feed/internal/ns"
)

// A Tag is the name of an element or an attribute, spelt out ahead of time.
type Tag struct {
	Space ns.Space // one of ns.Model, or else none, which for an element is the document's default
	Name  string

	start, end, attr chars.Literal // "<a", "</a>" and ` a="`
	spaceBit         uint32
}

// NewTag returns the Tag of a name.
func NewTag(s ns.Space, name string) *Tag {
	t := &Tag{Space: s, Name: name}
	if s != ns.None {
		name = s.Prefix + ":" + name
	}
	if i := slices.Index(ns.Model, s); i >= 0 {
		t.spaceBit = 1 << i
	}
	t.start = chars.NewLiteral("<" + name)
	t.end = chars.NewLiteral("</" + name + ">")
	t.attr = chars.NewLiteral(" " + name + `="`)
	return t
}

// A Writer writes one document at a time, each begun by Root.
type Writer struct {
	Buf []byte // the output; the caller may empty it after Declare

	depth   int  // how many elements have started and not ended
	inTag   bool // the last start tag still lacks its ">"
	compact bool

	space    string // the default namespace
	names    bindings
	inRoot   uint32 // the bits of the Tags' namespaces that the root is known to declare
	rootEnd  int    // where in Buf the root's declarations go
	declared bool
}

// Root discards any earlier document and starts a new one, with the given
// default namespace. A compact document has no indentation.
func (w *Writer) Root(t *Tag, defaultSpace string, compact bool) {
	w.names.leave(0)
	*w = Writer{Buf: w.Buf[:0], names: w.names, space: defaultSpace, compact: compact, depth: 1, inTag: true}
	w.Buf = t.start.Append(append(w.Buf, `<?xml version="1.0" encoding="UTF-8"?>`+"\n"...))
	if t.spaceBit != 0 {
		w.useModel(t)
	}
	if defaultSpace != "" {
		w.attr("", "xmlns", defaultSpace)
	}
}

// line returns the buffer, ready for a child of the current element.
func (w *Writer) line(inline bool) []byte {
	b := w.Buf
	if w.inTag {
		if w.depth == 1 {
			w.rootEnd = len(b)
		}
		b = append(b, '>')
	}
	if !inline {
		b = chars.AppendIndent(b, w.depth)
	}
	return b
}

// Start starts an element. End finishes it if it holds nothing or other
// elements, and EndWith or EndText if it holds text.
func (w *Writer) Start(t *Tag) {
	w.Buf = t.start.Append(w.line(w.compact))
	w.depth++
	w.inTag = true
	if t.spaceBit&^w.inRoot != 0 {
		w.useModel(t)
	}
}

// Attr adds an attribute to the element just started, unless value is empty.
func (w *Writer) Attr(t *Tag, value string) {
	if value != "" {
		w.EndAttr(inAttr.Append(w.StartAttr(t), value))
	}
}

// StartAttr starts an attribute and returns the buffer. The caller appends a
// value that needs no escaping, and passes the result to EndAttr.
func (w *Writer) StartAttr(t *Tag) []byte {
	if t.spaceBit&^w.inRoot != 0 {
		w.useModel(t)
	}
	return t.attr.Append(w.Buf)
}

// EndAttr ends the attribute whose value is at the end of b.
func (w *Writer) EndAttr(b []byte) { w.Buf = append(b, '"') }

// RawAttrs adds attributes that are already spelt out, each after a space.
func (w *Writer) RawAttrs(attrs *chars.Literal) { w.Buf = attrs.Append(w.Buf) }

// Content ends the start tag and returns the buffer. The caller appends
// text, escaped, and passes the result to EndWith.
func (w *Writer) Content() []byte { return append(w.Buf, '>') }

// EndWith ends the element whose text is at the end of b.
func (w *Writer) EndWith(t *Tag, b []byte) {
	w.Buf = t.end.Append(b)
	w.ended()
}

// EndText ends the element just started, with text as its content.
func (w *Writer) EndText(t *Tag, text string, e *chars.Escaper) {
	w.EndWith(t, AppendText(w.Content(), text, e))
}

// Leaf writes a whole element of text.
func (w *Writer) Leaf(t *Tag, text string, e *chars.Escaper) {
	w.Start(t)
	w.EndWith(t, AppendText(w.Content(), text, e))
}

// End ends the current element, and with the root, the document.
func (w *Writer) End(t *Tag) {
	if b, isEmpty := w.lastLine(w.compact); isEmpty {
		w.Buf = b
	} else {
		w.Buf = t.end.Append(b)
	}
	if w.depth == 1 {
		w.Buf = append(w.Buf, '\n')
		return
	}
	w.ended()
}

// lastLine returns the buffer, ready for the end tag of the current element.
// If that is empty, it is closed instead, and needs no end tag.
func (w *Writer) lastLine(inline bool) (b []byte, isEmpty bool) {
	switch {
	case w.inTag:
		return append(w.Buf, "/>"...), true
	case inline:
		return w.Buf, false
	}
	return chars.AppendIndent(w.Buf, w.depth-1), false
}

func (w *Writer) ended() {
	w.depth--
	w.inTag = false
	if w.declared {
		w.names.leave(w.depth)
	}
}
