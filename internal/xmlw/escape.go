package xmlw

import (
	"strings"

	"github.com/feed/feed/internal/chars"
)

// An Escaping maps each byte that needs it to its reference.
// A parser would turn a bare CR into LF, so each has one for that.
type Escaping [128]string

var (
	// Named escapes text with the usual entities.
	Named = &Escaping{'&': "&amp;", '<': "&lt;", '>': "&gt;", '\r': "&#xD;"}

	// Numeric escapes text with character references.
	Numeric = &Escaping{'&': "&#x26;", '<': "&#x3C;", '>': "&#x3E;", '\r': "&#xD;"}

	// In an attribute, a parser turns any bare white space into a space.
	inAttr = &Escaping{'&': "&amp;", '<': "&lt;", '>': "&gt;", '"': "&quot;", '\t': "&#x9;", '\n': "&#xA;", '\r': "&#xD;"}

	atEdge = &Escaping{' ': "&#x20;", '\t': "&#x9;", '\n': "&#xA;", '\r': "&#xD;"}
)

// Append appends s, escaped.
func (t *Escaping) Append(b []byte, s string) []byte {
	done := 0
	for i := 0; i < len(s); i++ {
		if len(s)-i >= 8 {
			w := chars.Word(s[i:])
			m := chars.Below(w, ' ') | chars.Either(w, '<', '>') | chars.Either(w, '"', '&')
			if m == 0 {
				i += 7
				continue
			}
			i += chars.First(m)
		}
		if c := s[i]; c < 128 && t[c] != "" {
			b = append(append(b, s[done:i]...), t[c]...)
			done = i + 1
		}
	}
	return append(b, s[done:]...)
}

// appendText appends the content of an element. White space at either end
// becomes a reference, which tells a reader that it is not layout.
func (t *Escaping) appendText(b []byte, s string) []byte {
	if s != "" && chars.IsSpace(s[0]) {
		b, s = append(b, atEdge[s[0]]...), s[1:]
	}
	if n := len(s) - 1; n >= 0 && chars.IsSpace(s[n]) {
		return append(t.Append(b, s[:n]), atEdge[s[n]]...)
	}
	return t.Append(b, s)
}

// appendCDATA appends s as a CDATA section if one can hold it, else escaped.
func appendCDATA(b []byte, s string) []byte {
	if strings.IndexByte(s, '\r') >= 0 || strings.Contains(s, "]]>") {
		return Named.appendText(b, s)
	}
	return append(append(append(b, "<![CDATA["...), s...), "]]>"...)
}
