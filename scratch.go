package feed

import (
	"strconv"
	"time"
	"unsafe"

	"github.com/feed/feed/internal/chars"
	"github.com/feed/feed/internal/htmlscan"
)

// The methods in this file spell a value without allocating. Each returns a
// view of the document's scratch buffer, which the next call overwrites, so
// the result must go straight to a writer.

func (d *document) view(b []byte) string {
	d.scratch = b
	return unsafe.String(unsafe.SliceData(b), len(b))
}

func (d *document) rfc822(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return d.view(appendRFC822(d.scratch[:0], t))
}

func (d *document) iso8601(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return d.view(appendISO8601(d.scratch[:0], t))
}

func (d *document) number(n int64) string {
	return d.view(strconv.AppendInt(d.scratch[:0], n, 10))
}

// positive returns "" for zero, which stands for unknown.
func (d *document) positive(n int64) string {
	if n == 0 {
		return ""
	}
	return d.number(n)
}

// mailbox spells a person as RSS 2.0 does: "ann@example.com (Ann)".
func (d *document) mailbox(p Person) string {
	b := append(append(d.scratch[:0], p.Email...), " ("...)
	return d.view(append(append(b, p.Name...), ')'))
}

// plain returns t for a place that holds plain text.
func (d *document) plain(t Text) string {
	if !t.html {
		return t.s
	}
	// A reference may stand for a forbidden character, or for a blank.
	if s := chars.Clean(d.view(htmlscan.AppendText(d.scratch[:0], t.s))); !chars.IsBlank(s) {
		return s
	}
	return ""
}

// markup returns t for a place that holds HTML.
func (d *document) markup(t Text) string {
	if t.html || !chars.HTML.Changes(t.s) {
		return t.s
	}
	// The text may itself be a view, so the result goes after it.
	n := len(d.scratch)
	s := d.view(chars.HTML.Append(d.scratch, t.s))[n:]
	d.scratch = d.scratch[:n]
	return s
}
