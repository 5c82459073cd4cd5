package xmlw

import (
	"bytes"

	"github.com/feed/feed/internal/chars"
)

// A parser would turn a bare CR into LF, so each escaper has a reference for it.
var (
	// Named escapes text with the usual entities.
	Named = chars.NewEscaper(map[byte]string{'&': "&amp;", '<': "&lt;", '>': "&gt;", '\r': "&#xD;"}, "<>", "&")

	// Numeric escapes text with character references.
	Numeric = chars.NewEscaper(map[byte]string{'&': "&#x26;", '<': "&#x3C;", '>': "&#x3E;", '\r': "&#xD;"}, "<>", "&")

	// In an attribute, a parser turns any bare white space into a space.
	inAttr = chars.NewEscaper(map[byte]string{
		'&': "&amp;", '<': "&lt;", '>': "&gt;", '"': "&quot;", '\t': "&#x9;", '\n': "&#xA;", '\r': "&#xD;",
	}, "<>", `&"`)

	atEdge = [...]string{' ': "&#x20;", '\t': "&#x9;", '\n': "&#xA;", '\r': "&#xD;"}
)

// AppendText appends the content of an element. White space at either end
// becomes a reference, which tells a reader that it is not indentation.
func AppendText(b []byte, s string, e *chars.Escaper) []byte {
	if s != "" && s[0] > ' ' && s[len(s)-1] > ' ' {
		return e.Append(b, s)
	}
	if s != "" && chars.IsSpace(s[0]) {
		b, s = append(b, atEdge[s[0]]...), s[1:]
	}
	if n := len(s) - 1; n >= 0 && chars.IsSpace(s[n]) {
		return append(e.Append(b, s[:n]), atEdge[s[n]]...)
	}
	return e.Append(b, s)
}

const startCDATA = "<![CDATA["

// AppendMarkup is like AppendText for text that is full of markup. If a CDATA
// section can hold it, that is quicker and shorter.
func AppendMarkup(b []byte, s string) []byte {
	section := append(append(b, startCDATA...), s...)
	if !fitsCDATA(section[len(b)+len(startCDATA):]) {
		return AppendText(section[:len(b)], s, Named)
	}
	return append(section, "]]>"...)
}

// AppendAsHTML is like AppendMarkup, but first turns plain text into HTML.
func AppendAsHTML[T string | []byte](b []byte, text T) []byte {
	section := chars.AppendHTML(append(b, startCDATA...), text)
	if markup := section[len(b)+len(startCDATA):]; !fitsCDATA(markup) {
		return AppendText(section[:len(b)], string(markup), Named)
	}
	return append(section, "]]>"...)
}

// fitsCDATA reports whether a section can hold b. A second start inside a
// section is legal, but a reader that recovers from errors takes it for a
// sign that the first was never closed.
func fitsCDATA(b []byte) bool {
	return bytes.IndexByte(b, '\r') < 0 && !bytes.Contains(b, []byte("]]>")) && !bytes.Contains(b, []byte("[CDATA["))
}
