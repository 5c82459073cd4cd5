package xmlw

import (
	"strings"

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

// appendText appends the content of an element. White space at either end
// becomes a reference, which tells a reader that it is not layout.
func appendText(b []byte, s string, t *chars.Escaper) []byte {
	if s != "" && s[0] > ' ' && s[len(s)-1] > ' ' {
		return t.Append(b, s)
	}
	if s != "" && chars.IsSpace(s[0]) {
		b, s = append(b, atEdge[s[0]]...), s[1:]
	}
	if n := len(s) - 1; n >= 0 && chars.IsSpace(s[n]) {
		return append(t.Append(b, s[:n]), atEdge[s[n]]...)
	}
	return t.Append(b, s)
}

// appendCDATA appends s as a CDATA section if one can hold it, else escaped.
// A second start inside a section is legal, but looks to a reader that
// recovers from faults like a section that was never closed.
func appendCDATA(b []byte, s string) []byte {
	if strings.IndexByte(s, '\r') >= 0 || strings.Contains(s, "]]>") || strings.Contains(s, "[CDATA[") {
		return appendText(b, s, Named)
	}
	return append(append(append(b, "<![CDATA["...), s...), "]]>"...)
}
