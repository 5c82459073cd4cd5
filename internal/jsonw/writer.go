// Package jsonw appends a JSON document to a buffer.
// It trusts that strings are valid UTF-8.
package jsonw

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/feed/feed/internal/chars"
)

// A Key is the name of a member, spelt out ahead of time.
type Key struct {
	Name string

	quoted chars.Literal
}

// NewKey returns the Key of a name that needs no escaping.
func NewKey(name string) *Key { return &Key{name, chars.NewLiteral(`"` + name + `":`)} }

// A Writer writes one document at a time, each begun by Root.
// A value follows a call of Key in an object, and of Next in an array.
type Writer struct {
	Buf []byte // the output; the caller may empty it

	compact bool
	depth   int
	empty   bool // the innermost object or array has nothing yet
}

// Root discards any earlier document and opens the object of a new one.
// A compact document has no indentation.
func (w *Writer) Root(compact bool) {
	*w = Writer{Buf: w.Buf[:0], compact: compact}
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
		w.Buf = w.newline(w.Buf)
	}
	w.Buf, w.empty = append(w.Buf, bracket), false
	if w.depth == 0 {
		w.Buf = append(w.Buf, '\n')
	}
}

func (w *Writer) newline(b []byte) []byte {
	if w.compact {
		return b
	}
	return chars.AppendIndent(b, w.depth)
}

// Next starts an element of an array.
func (w *Writer) Next() { w.Buf = w.next() }

func (w *Writer) next() []byte {
	b := w.Buf
	if !w.empty {
		b = append(b, ',')
	}
	w.empty = false
	return w.newline(b)
}

// Key starts a member of an object.
func (w *Writer) Key(k *Key) { w.Buf = w.space(k.quoted.Append(w.next())) }

func (w *Writer) space(b []byte) []byte {
	if w.compact {
		return b
	}
	return append(b, ' ')
}

// Int writes a number.
func (w *Writer) Int(n int64) { w.Buf = strconv.AppendInt(w.Buf, n, 10) }

// Raw writes a member whose name needs no escaping, and whose value is already
// valid JSON. The value is indented like the rest.
func (w *Writer) Raw(name string, value []byte) {
	w.Buf = w.space(append(append(append(w.next(), '"'), name...), `":`...))
	b := bytes.NewBuffer(w.Buf)
	_ = json.Compact(b, value) // valid, so neither call can fail
	if !w.compact {
		compact := bytes.Clone(b.Bytes()[len(w.Buf):])
		b.Truncate(len(w.Buf))
		_ = json.Indent(b, compact, strings.Repeat("  ", w.depth), "  ")
	}
	w.Buf = b.Bytes()
}

var escaper = func() *chars.Escaper {
	t := map[byte]string{'\t': `\t`, '\n': `\n`, '\r': `\r`, '"': `\"`, '\\': `\\`}
	for c := range byte(' ') {
		t[c] = cmp.Or(t[c], fmt.Sprintf(`\u%04x`, c))
	}
	return chars.NewEscaper(t, `"`, `\`)
}()

// String writes a string.
func (w *Writer) String(s string) {
	w.Buf = append(escaper.Append(append(w.Buf, '"'), s), '"')
}

// Bytes is like String.
func (w *Writer) Bytes(s []byte) {
	w.Buf = append(chars.Escape(append(w.Buf, '"'), s, escaper), '"')
}
