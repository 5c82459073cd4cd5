// Package jsonw appends a JSON document to a buffer.
//
// It trusts that strings are valid UTF-8, with no control characters other
// than tabs and line breaks.
package jsonw

import (
	"bytes"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/feed/feed/internal/syntax/chars"
)

// A Key is the name of a member, spelt out ahead of time.
type Key struct {
	Name string

	quoted chars.Literal
}

// NewKey returns the Key of a name that needs no escaping.
func NewKey(name string) *Key { return &Key{name, chars.NewLiteral(`"` + name + `": `)} }

// A Writer writes one document at a time, each begun by Root.
// A value follows a call of Key in an object, and of Next in an array.
type Writer struct {
	Buf []byte // the output; the caller may empty it

	indent *chars.Indent
	depth  int
	empty  bool // the innermost object or array has nothing yet
}

// Root discards any earlier document and opens the object of a new one.
// A compact document has no indentation.
func (w *Writer) Root(compact bool) {
	*w = Writer{Buf: w.Buf[:0], indent: chars.Lines}
	if compact {
		w.indent = chars.Compact
	}
	w.Open('{')
}

// Open starts an object or an array.
func (w *Writer) Open(bracket byte) {
	w.Buf = append(w.Buf, bracket)
	w.depth++
	w.empty = true
}

// Close ends an object or an array, and with the outermost, the document.
func (w *Writer) Close(bracket byte) {
	w.depth--
	if !w.empty {
		w.Buf = w.indent.At(w.depth).Append(w.Buf)
	}
	w.Buf, w.empty = append(w.Buf, bracket), false
	if w.depth == 0 {
		w.Buf = append(w.Buf, '\n')
	}
}

// Next starts an element of an array.
func (w *Writer) Next() { w.Buf = w.indent.At(w.depth).Append(w.comma()) }

// comma returns the buffer, with a comma if one is due.
func (w *Writer) comma() []byte {
	if w.empty {
		w.empty = false
		return w.Buf
	}
	return append(w.Buf, ',')
}

// Key starts a member of an object.
func (w *Writer) Key(k *Key) {
	b := k.quoted.Append(w.indent.At(w.depth).Append(w.comma()))
	if w.indent == chars.Compact {
		b = b[:len(b)-1] // no space after the colon
	}
	w.Buf = b
}

// Int writes a number.
func (w *Writer) Int(n int64) { w.Buf = strconv.AppendInt(w.Buf, n, 10) }

// Raw writes a member whose name needs no escaping, and whose value is already
// valid JSON. The value is indented like the rest.
func (w *Writer) Raw(name string, value []byte) {
	w.Next()
	w.Buf = append(append(append(w.Buf, '"'), name...), `":`...)
	var compact bytes.Buffer
	_ = json.Compact(&compact, value) // it is valid, so neither call can fail
	if w.indent == chars.Compact {
		w.Buf = append(w.Buf, compact.Bytes()...)
		return
	}
	b := bytes.NewBuffer(append(w.Buf, ' '))
	_ = json.Indent(b, compact.Bytes(), strings.Repeat("  ", w.depth), "  ")
	w.Buf = b.Bytes()
}

var escaper = chars.NewEscaper("\t", `\t`, "\r", `\r`, `\`, `\\`, "\n", `\n`, `"`, `\"`)

// URL writes a valid URL, which needs no escaping.
func (w *Writer) URL(url string) { w.Buf = append(append(append(w.Buf, '"'), url...), '"') }

// String writes a string.
func (w *Writer) String(s string) {
	w.Buf = append(escaper.Append(append(w.Buf, '"'), s), '"')
}
