package xmlw

import (
	"strings"

	"github.com/feed/feed/internal/syntax/chars"
)

// A parser would turn a bare CR into LF, so each escaper has a reference for it.
var (
	// Named escapes text with the usual entities.
	Named = chars.NewEscaper("&", "&amp;", "<", "&lt;", ">", "&gt;", "\r", "&#xD;")

	// Numeric escapes text with character references.
	Numeric = chars.NewEscaper("&", "&#x26;", "<", "&#x3C;", ">", "&#x3E;", "\r", "&#xD;")

	// PlainAsHTML turns plain text into HTML, and escapes that. Readers see
	// ordinary HTML, and feedread knows by the references that it was plain.
	PlainAsHTML = chars.NewEscaper(
		"&", "&#x26;amp;", "<", "&#x26;lt;", ">", "&#x26;gt;",
		"\n", "&#x3C;br&#x3E;", "\r", "&#xD;",
	)

	// URL escapes a valid URL, in text or in an attribute.
	URL = chars.NewEscaper("&", "&amp;")

	// In an attribute, a parser turns any bare white space into a space.
	inAttr = chars.NewEscaper(
		"&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;",
		"\t", "&#x9;", "\n", "&#xA;", "\r", "&#xD;",
	)

	atEdge = [...]string{' ': "&#x20;", '\t': "&#x9;", '\n': "&#xA;", '\r': "&#xD;"}
)

// AppendText appends the content of an element. White space at either end
// becomes a reference, which tells a reader that it is not indentation.
func AppendText(b []byte, s string, e *chars.Escaper) []byte {
	if !hasSpaceAtEdge(s) {
		return e.Append(b, s)
	}
	if chars.IsSpace(s[0]) {
		b, s = append(b, atEdge[s[0]]...), s[1:]
	}
	if n := len(s) - 1; n >= 0 && chars.IsSpace(s[n]) {
		return append(e.Append(b, s[:n]), atEdge[s[n]]...)
	}
	return e.Append(b, s)
}

func hasSpaceAtEdge(s string) bool { return s != "" && (s[0] <= ' ' || s[len(s)-1] <= ' ') }

const (
	startCDATA = "<![CDATA["

	// A second start inside a section is legal, but a reader that recovers
	// from errors takes it for a sign that the first was never closed.
	nestedCDATA = "[CDATA["
)

// StartMarkup is like [Writer.Content] for HTML, which the caller appends as it
// is, and passes to EndMarkup.
func (w *Writer) StartMarkup() []byte { return append(w.Buf, ">"+startCDATA...) }

// EndMarkup ends the element whose HTML is at the end of b. The HTML stays in a
// CDATA section if one can hold it, which is quicker and shorter than escaping.
// An XML parser turns a CR in a section into LF, but so would the HTML parser after it.
func (w *Writer) EndMarkup(t *Tag, b []byte) {
	content := len(w.Buf) + len(">")
	html := chars.View(b[content+len(startCDATA):])
	has := func(mark string) bool { return chars.Has(html, mark[0]) && strings.Contains(html, mark) }
	if has("]]>") || has(nestedCDATA) {
		w.EndWith(t, AppendText(b[:content], strings.Clone(html), Named))
		return
	}
	w.EndWith(t, append(b, "]]>"...))
}
