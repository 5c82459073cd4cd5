package xmlw

import (
	"bytes"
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

// AppendMarkup is like AppendText for HTML. If a CDATA section can hold it,
// that is quicker and shorter. An XML parser turns a CR in a section into LF,
// but so would the HTML parser after it.
func AppendMarkup[T string | []byte](b []byte, text T) []byte {
	s := chars.View(text)
	if strings.Contains(s, "]]>") || strings.Contains(s, nestedCDATA) {
		return AppendText(b, s, Named)
	}
	return append(append(append(b, startCDATA...), s...), "]]>"...)
}

// AppendAsHTML is like AppendMarkup, but first turns plain text into HTML.
func AppendAsHTML[T string | []byte](b []byte, text T) []byte {
	section := chars.AppendHTML(append(b, startCDATA...), text)
	if markup := section[len(b)+len(startCDATA):]; bytes.Contains(markup, []byte(nestedCDATA)) {
		return AppendText(section[:len(b)], string(markup), Named)
	}
	return append(section, "]]>"...)
}
