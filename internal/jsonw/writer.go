// Package jsonw appends a JSON document to a buffer.
// It takes on trust that strings are valid UTF-8.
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
	const indent = "\n               " // deeper levels stay at this one
	if w.compact {
		return b
	}
	return append(b, indent...)[:len(b)+1+2*min(w.depth, 7)] // a copy of fixed size needs no call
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

// Key starts a member of an object. Its name must need no escaping.
func (w *Writer) Key(name string) { w.Buf = w.key(name) }

func (w *Writer) key(name string) []byte {
	b := append(append(append(w.next(), '"'), name...), '"', ':')
	if !w.compact {
		b = append(b, ' ')
	}
	return b
}

// Int writes a number.
func (w *Writer) Int(n int64) { w.Buf = strconv.AppendInt(w.Buf, n, 10) }

// Raw writes a value that is already valid JSON, laid out like the rest.
func (w *Writer) Raw(value []byte) {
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

// Member writes a whole member whose value is a string.
func (w *Writer) Member(name, s string) {
	w.Buf = append(escaper.Append(append(w.key(name), '"'), s), '"')
}
