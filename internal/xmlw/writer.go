// Package xmlw appends an XML document to a buffer.
//
// It escapes text and declares namespaces. It takes on trust that names are
// names and that text holds only the characters that XML allows.
package xmlw

import "github.com/feed/feed/internal/chars"

// A Writer writes one document at a time, each begun by Root.
type Writer struct {
	Buf []byte // the output; the caller may empty it after Declare

	open     []element
	inTag    bool // the last start tag still lacks its ">"
	names    bindings
	rootEnd  int // where in Buf the root's declarations go
	declared bool
}

// An element is one that has started and not ended.
type element struct {
	prefix, name string
	space        string // the default namespace inside it
	bindings     int    // how many prefixes were bound outside it
	inline       bool   // white space inside it would be text
}

// Root discards any earlier document and starts a new one, with the given
// default namespace. A compact document has no indentation.
func (w *Writer) Root(s Space, name, defaultSpace string, compact bool) {
	w.names.truncate(0)
	*w = Writer{Buf: w.Buf[:0], open: w.open[:0], names: w.names}
	w.Buf = append(w.Buf, `<?xml version="1.0" encoding="UTF-8"?>`+"\n<"...)
	root := element{name: name, space: defaultSpace, inline: compact}
	if s.URI != "" {
		root.prefix, _ = w.names.bind(s)
	}
	w.Buf = appendName(w.Buf, root.prefix, name)
	w.open, w.inTag = append(w.open, root), true
	if defaultSpace != "" {
		w.Attr("xmlns", defaultSpace)
	}
}

func (w *Writer) top() *element { return &w.open[len(w.open)-1] }

func appendName(b []byte, prefix, name string) []byte {
	if prefix != "" {
		b = append(append(b, prefix...), ':')
	}
	return append(b, name...)
}

func appendIndent(b []byte, depth int) []byte {
	const indent = "\n               "                     // deeper levels stay at this one
	return append(b, indent...)[:len(b)+1+2*min(depth, 7)] // a copy of fixed size needs no call
}

// content ends the start tag, if that is due, and returns the buffer.
func (w *Writer) content() []byte {
	if w.inTag {
		w.inTag = false
		if len(w.open) == 1 {
			w.rootEnd = len(w.Buf)
		}
		return append(w.Buf, '>')
	}
	return w.Buf
}

// child returns the buffer, with the "<" of a new element appended.
func (w *Writer) child() []byte {
	b := w.content()
	if !w.top().inline {
		b = appendIndent(b, len(w.open))
	}
	return append(b, '<')
}

// Start starts an element in the default namespace.
func (w *Writer) Start(name string) { w.start("", name, len(w.names.list)) }

func (w *Writer) start(prefix, name string, bindings int) {
	w.Buf = appendName(w.child(), prefix, name)
	w.open = append(w.open, element{})
	parent, e := &w.open[len(w.open)-2], w.top()
	e.prefix, e.name, e.space, e.bindings, e.inline = prefix, name, parent.space, bindings, parent.inline
	w.inTag = true
}

// StartNS starts an element in the given namespace, which may be none.
func (w *Writer) StartNS(s Space, name string) {
	switch s.URI {
	case w.top().space:
		w.Start(name)
	case "":
		w.Start(name)
		w.Attr("xmlns", "")
		w.top().space = ""
	default:
		before := len(w.names.list)
		prefix, isNew := w.names.bind(s)
		w.start(prefix, name, before)
		if isNew && w.declared {
			w.Buf = appendDeclaration(w.Buf, Space{prefix, s.URI})
		}
	}
}

// Attr adds an attribute to the element just started.
func (w *Writer) Attr(name, value string) {
	b := append(append(append(w.Buf, ' '), name...), '=', '"')
	w.Buf = append(inAttr.Append(b, value), '"')
}

// RawAttrs adds attributes that are already spelt out, each after a space.
func (w *Writer) RawAttrs(s string) { w.Buf = append(w.Buf, s...) }

// OptAttr is like Attr, but adds nothing if value is empty.
func (w *Writer) OptAttr(name, value string) {
	if value != "" {
		w.Attr(name, value)
	}
}

// AttrNS is like Attr, for an attribute in the given namespace, which may be none.
func (w *Writer) AttrNS(s Space, name, value string) {
	prefix := ""
	if s.URI != "" {
		var isNew bool
		if prefix, isNew = w.names.bind(s); isNew && w.declared {
			w.Buf = appendDeclaration(w.Buf, Space{prefix, s.URI})
		}
	}
	b := append(appendName(append(w.Buf, ' '), prefix, name), '=', '"')
	w.Buf = append(inAttr.Append(b, value), '"')
}

// Inline stops indentation inside the current element, as mixed content needs.
func (w *Writer) Inline() { w.top().inline = true }

// Text writes text, which may be empty, in the current element.
func (w *Writer) Text(s string, t *chars.Escaper) {
	if s != "" {
		w.Inline()
		w.Buf = appendText(w.content(), s, t)
	}
}

// CDATA is like Text, but quicker and shorter for text that is full of markup.
func (w *Writer) CDATA(s string) {
	w.Inline()
	w.Buf = appendCDATA(w.content(), s)
}

// Leaf writes a whole element of text in the default namespace.
// If t is nil, the text must need no escaping.
func (w *Writer) Leaf(name, text string, t *chars.Escaper) {
	b := append(append(w.child(), name...), '>')
	if t != nil {
		b = appendText(b, text, t)
	} else {
		b = append(b, text...)
	}
	b = append(b, '<', '/')
	w.Buf = append(append(b, name...), '>')
}

// End ends the current element, and with the root, the document.
func (w *Writer) End() {
	e, b := w.top(), w.Buf
	w.open = w.open[:len(w.open)-1]
	if w.inTag {
		w.inTag = false
		b = append(b, '/')
	} else {
		if !e.inline {
			b = appendIndent(b, len(w.open))
		}
		b = appendName(append(b, '<', '/'), e.prefix, e.name)
	}
	w.Buf = append(b, '>')
	if len(w.open) == 0 {
		w.Buf = append(w.Buf, '\n')
	}
	if w.declared {
		w.names.truncate(e.bindings)
	}
}
