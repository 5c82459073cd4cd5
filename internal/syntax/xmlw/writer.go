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

	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/mediatype"
	"github.com/feed/feed/internal/syntax/ns"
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
	Buf   []byte // once Declare has been called, the output, which the caller may empty
	array []byte // Buf with its headroom, for the next document

	depth  int  // how many elements have started and not ended
	inTag  bool // the last start tag still lacks its ">"
	indent *chars.Indent

	space    string // the default namespace
	names    bindings
	inRoot   uint32 // a bit for each Tag namespace in the root, which spares a look-up
	rootEnd  int    // where in Buf the root's declarations go
	declared bool
}

// Root discards any earlier document and starts a new one, with the given
// default namespace and URL of a stylesheet, either of which may be empty.
// A compact document has no indentation.
func (w *Writer) Root(t *Tag, defaultSpace, stylesheet string, compact bool) {
	w.names.leave(0)
	if cap(w.array) > cap(w.Buf) {
		w.Buf = w.array
	}
	*w = Writer{Buf: append(w.Buf[:0], make([]byte, headroom)...), names: w.names}
	w.space, w.indent, w.depth, w.inTag = defaultSpace, chars.Lines, 1, true
	if compact {
		w.indent = chars.Compact
	}
	w.Buf = append(w.Buf, `<?xml version="1.0" encoding="UTF-8"?>`+"\n"...)
	if stylesheet != "" {
		// The values are escaped as attributes are, so none can hold the "?>" that ends them.
		w.Buf = append(w.Buf, "<?xml-stylesheet"...)
		w.attr("", "type", mediatype.OfStylesheet(stylesheet))
		w.attr("", "href", stylesheet)
		w.Buf = append(w.Buf, "?>\n"...)
	}
	w.Buf = t.start.Append(w.Buf)
	if t.spaceBit != 0 {
		w.useModel(t)
	}
	if defaultSpace != "" {
		w.attr("", "xmlns", defaultSpace)
	}
}

// endTag returns the buffer, with the ">" of the last start tag if that is due.
func (w *Writer) endTag() []byte {
	if !w.inTag {
		return w.Buf
	}
	if w.depth == 1 {
		w.rootEnd = len(w.Buf)
	}
	w.inTag = false
	return append(w.Buf, '>')
}

// Start starts an element. End finishes it if it holds nothing or other
// elements, and EndWith or EndText if it holds text.
func (w *Writer) Start(t *Tag) {
	w.Buf = t.start.Append(w.indent.At(w.depth).Append(w.endTag()))
	w.depth++
	w.inTag = true
	if t.spaceBit&^w.inRoot != 0 {
		w.useModel(t)
	}
}

// Attr adds an attribute to the element just started, unless value is empty.
func (w *Writer) Attr(t *Tag, value string) {
	if value != "" {
		w.escapedAttr(t, value, inAttr)
	}
}

// URLAttr is like Attr, but quicker, for a valid URL that is not empty.
func (w *Writer) URLAttr(t *Tag, url string) { w.escapedAttr(t, url, URL) }

func (w *Writer) escapedAttr(t *Tag, value string, e *chars.Escaper) {
	w.EndAttr(e.Append(w.StartAttr(t), value))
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

// Leaf writes a whole element of text. It does what Start and EndText do, in
// fewer steps, which saves 5% on headlines.
func (w *Writer) Leaf(t *Tag, text string, e *chars.Escaper) {
	if t.spaceBit&^w.inRoot != 0 || hasSpaceAtEdge(text) {
		w.Start(t)
		w.EndText(t, text, e)
		return
	}
	b := t.start.Append(w.indent.At(w.depth).Append(w.endTag()))
	w.Buf = t.end.Append(e.Append(append(b, '>'), text))
}

// End ends the current element, and with the root, the document.
func (w *Writer) End(t *Tag) {
	if w.inTag {
		w.Buf = append(w.Buf, "/>"...)
	} else {
		w.Buf = t.end.Append(w.indent.At(w.depth - 1).Append(w.Buf))
	}
	if w.depth == 1 {
		w.Buf = append(w.Buf, '\n')
		return
	}
	w.ended()
}

func (w *Writer) ended() {
	w.depth--
	w.inTag = false
	if w.declared {
		w.names.leave(w.depth)
	}
}
