package xmlw

import (
	"iter"

	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/ns"
)

// A Fragment is a sequence of elements, waiting to be written.
//
// It is flat, so that its memory can be reused, and so that an element can be
// taken back by cutting the slice. Each element's node is followed by those of
// its attributes and children, in any order.
type Fragment []Node

// A Node is an element, an attribute, or with no name, text between elements.
type Node struct {
	Space  ns.Space
	Name   string
	Text   string // an attribute's value, or the text that comes before an element's children
	Inside int32  // how many of the following nodes belong to this element
	IsAttr bool
}

// An Element is an element's node, followed by those that belong to it.
type Element []Node

// Start appends an element and returns its index, which End takes once its
// attributes and children have been appended.
func (f *Fragment) Start(s ns.Space, name, text string) int {
	*f = append(*f, Node{Space: s, Name: name, Text: text})
	return len(*f) - 1
}

// Attr appends an attribute of the innermost element that has not ended.
func (f *Fragment) Attr(s ns.Space, name, value string) {
	*f = append(*f, Node{Space: s, Name: name, Text: value, IsAttr: true})
}

// End ends the element at the given index.
func (f Fragment) End(start int) { f[start].Inside = int32(len(f) - start - 1) }

// Elements yields the outermost elements of f, and the text between them.
func (f Fragment) Elements() iter.Seq[Element] {
	return func(yield func(Element) bool) {
		for i := 0; i < len(f); {
			end := i + 1 + int(f[i].Inside)
			if !f[i].IsAttr && !yield(Element(f[i:end])) {
				return
			}
			i = end
		}
	}
}

// Children yields the elements in e, and the text between them.
func (e Element) Children() iter.Seq[Element] { return Fragment(e[1:]).Elements() }

// Attrs yields the attributes of e.
func (e Element) Attrs() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for i := 1; i < len(e); i += 1 + int(e[i].Inside) {
			if e[i].IsAttr && !yield(&e[i]) {
				return
			}
		}
	}
}

// Attr returns the value of the attribute that has the given name and no namespace.
func (e Element) Attr(name string) string {
	for a := range e.Attrs() {
		if a.Name == name && a.Space.URI == "" {
			return a.Text
		}
	}
	return ""
}

// Is reports whether e has the given name.
func (e Element) Is(s ns.Space, name string) bool {
	return e[0].Name == name && e[0].Space.URI == s.URI
}

// Element writes e as a child of the current element.
func (w *Writer) Element(e Element) { w.element(e, w.space, w.indent) }

// element writes e where the given namespace is the default.
func (w *Writer) element(e Element, space string, indent *chars.Indent) {
	n := &e[0]
	if n.Name == "" {
		w.text(n.Text)
		return
	}
	w.Buf = append(indent.At(w.depth).Append(w.endTag()), '<')
	w.depth++
	w.inTag = true

	prefix, declare := "", false
	if n.Space.URI != "" && n.Space.URI != space {
		prefix, declare = w.use(n.Space)
	}
	nameStart := len(w.Buf)
	w.Buf = appendName(w.Buf, prefix, n.Name)
	name := w.Buf[nameStart:] // for the end tag
	if declare {
		w.Buf = appendDeclaration(w.Buf, prefix, n.Space.URI)
	} else if n.Space.URI == "" && space != "" {
		w.attr("", "xmlns", "")
		space = ""
	}

	hasText, hasChildren := n.Text != "", false
	for i := 1; i < len(e); i += 1 + int(e[i].Inside) {
		if e[i].IsAttr {
			w.attrNode(&e[i])
		} else {
			hasText, hasChildren = hasText || e[i].Name == "", true
		}
	}
	if hasText {
		indent = chars.Compact // white space would count as text
	}
	if n.Text != "" {
		w.Buf, w.inTag = AppendText(w.Content(), n.Text, Named), false
	}
	if hasChildren {
		for child := range e.Children() {
			w.element(child, space, indent)
		}
	}

	if w.inTag {
		w.Buf = append(w.Buf, "/>"...)
	} else {
		b := w.Buf
		if !hasText {
			b = indent.At(w.depth - 1).Append(b)
		}
		w.Buf = append(append(append(b, "</"...), name...), '>')
	}
	w.ended()
}

func (w *Writer) text(s string) {
	if s != "" {
		w.Buf = AppendText(w.endTag(), s, Named)
	}
}

func (w *Writer) attrNode(a *Node) {
	prefix, declare := "", false
	if a.Space.URI != "" {
		prefix, declare = w.use(a.Space)
	}
	if declare {
		w.Buf = appendDeclaration(w.Buf, prefix, a.Space.URI)
	}
	w.attr(prefix, a.Name, a.Text)
}

func (w *Writer) attr(prefix, name, value string) {
	b := append(appendName(append(w.Buf, ' '), prefix, name), `="`...)
	w.EndAttr(inAttr.Append(b, value))
}

func appendName(b []byte, prefix, name string) []byte {
	if prefix != "" {
		b = append(append(b, prefix...), ':')
	}
	return append(b, name...)
}
