package feed

import (
	"html"
	"strings"
	"unicode/utf8"

	"github.com/feed/feed/internal/chars"
	"github.com/feed/feed/internal/htmlscan"
)

// Text is prose that knows whether it is plain text or HTML, so that neither
// is ever taken for the other. The zero value is no text.
type Text struct {
	s    string
	html bool
}

// Plain returns text in which every character stands for itself.
func Plain(s string) Text { return Text{s: s} }

// HTML returns text that is markup. The caller trusts it: relative URLs in it
// are made absolute when it is written, but nothing is removed.
func HTML(s string) Text { return Text{s: s, html: s != ""} }

// Plain returns t as plain text. Of HTML it keeps what a browser would show,
// on one line: no tags, scripts or styles.
func (t Text) Plain() string {
	if t.html {
		return string(htmlscan.AppendText(nil, t.s))
	}
	return t.s
}

// HTML returns t as markup, escaping it if it is plain.
func (t Text) HTML() string {
	if t.html {
		return t.s
	}
	return html.EscapeString(t.s)
}

// IsHTML reports whether t holds markup.
func (t Text) IsHTML() bool { return t.html }

// IsZero reports whether t is empty.
func (t Text) IsZero() bool { return t.s == "" }

// words returns the text of HTML in the memory of buf, fit to write.
func (t Text) words(buf []byte) []byte {
	// A reference may stand for a forbidden character, or for a blank.
	return chars.CleanBytes(htmlscan.AppendText(buf[:0], t.s))
}

// excerpt returns the start of t as one line of at most limit characters.
func (t Text) excerpt(limit int) string {
	var b strings.Builder
	for word := range strings.FieldsSeq(chars.Clean(t.Plain())) {
		if b.Len() > 0 {
			word = " " + word
		}
		if limit -= utf8.RuneCountInString(word); limit < 1 {
			if runes := []rune(word); len(runes) > 20 { // a script without spaces
				b.WriteString(string(runes[:max(0, len(runes)+limit-1)]))
			}
			return strings.TrimSuffix(b.String(), " ") + "…"
		}
		b.WriteString(word)
	}
	return b.String()
}

// hasTags reports whether t is HTML that plain text could not stand for.
func (t Text) hasTags() bool { return t.html && strings.Contains(t.s, "<") }
