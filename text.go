package feed

import "html"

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
