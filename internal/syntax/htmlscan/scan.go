// Package htmlscan takes the text out of HTML, and repairs HTML for feed readers.
//
// It finds tags as a browser's tokenizer does, but copies nothing and builds
// nothing. The tests compare it with golang.org/x/net/html, which alone would
// cost several times as much as writing a whole feed.
package htmlscan

import "strings"

// A scanner steps through the tags of a piece of HTML.
type scanner struct {
	s      string
	pos    int
	inSVG  bool
	closed bool // the last tag ended with "/>"
	cut    bool // s has ended inside a tag or a comment
}

// A tag is a start or an end tag. Comments and the like have no name.
type tag struct {
	name string // as it is spelt
	end  bool
}

// An attr is an attribute, as indexes in the scanner's text. It is small enough
// for the compiler to keep in registers.
type attr struct {
	at, nameEnd int // of its name
	start, end  int // of its value
}

func (a attr) name(s string) string  { return s[a.at:a.nameEnd] }
func (a attr) value(s string) string { return s[a.start:a.end] }

func (a attr) isQuoted(s string) bool {
	return a.start > a.nameEnd && (s[a.start-1] == '"' || s[a.start-1] == '\'')
}

func isSpace(c byte) bool {
	return c <= ' ' && (c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == '\f')
}

var endsName = setOf(">/ \n\t\r\f")

// setOf returns a table that is true for the bytes of s.
func setOf(s string) (set [256]bool) {
	for _, c := range []byte(s) {
		set[c] = true
	}
	return set
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func (z *scanner) more() bool { return z.pos < len(z.s) }

// next returns the text up to the next markup, and that markup.
// After a tag with a name, the caller must read its attributes to the end.
func (z *scanner) next() (text string, t tag) {
	s, start := z.s, z.pos
	for i := start; ; i++ {
		n := strings.IndexByte(s[i:], '<')
		i += n
		if n < 0 || i+1 == len(s) {
			z.pos = len(s)
			return s[start:], tag{}
		}
		switch c := s[i+1]; {
		case isLetter(c):
			z.pos = i + 1
			t.name = z.name()
		case s[i:] == "</":
			z.pos, z.cut = len(s), true
		case c == '/' && isLetter(s[i+2]):
			z.pos = i + 2
			t = tag{z.name(), true}
		case strings.HasPrefix(s[i:], "<!--"):
			z.cut = !z.skipComment(i + len("<!--"))
		case c == '/', c == '!', c == '?':
			z.pos = i + 2
			z.skipPast('>') // with no end it is not taken as cut off, since a post may quote XML
		default:
			continue
		}
		return s[start:i], t
	}
}

// name reads the name of a tag.
func (z *scanner) name() string {
	s, start, i := z.s, z.pos, z.pos
	for i < len(s) && !endsName[s[i]] {
		i++
	}
	z.pos = i
	return s[start:i]
}

// skipPast moves past the next c and reports whether there is one.
func (z *scanner) skipPast(c byte) bool {
	n := strings.IndexByte(z.s[z.pos:], c)
	if n < 0 {
		z.pos = len(z.s)
		return false
	}
	z.pos += n + 1
	return true
}

// skipSpace returns the index of the first byte from s[i] on that is not white space.
func skipSpace(s string, i int) int {
	for i < len(s) && isSpace(s[i]) {
		i++
	}
	return i
}

// skipComment moves past the comment whose text begins at start, and reports whether it has an end.
func (z *scanner) skipComment(start int) bool {
	for z.pos = start; z.skipPast('>'); {
		body := z.s[start : z.pos-1]
		isAbrupt := body == "" || body == "-" // as in <!--> and <!--->
		if isAbrupt || strings.HasSuffix(body, "--") || strings.HasSuffix(body, "--!") {
			return true
		}
	}
	return false
}

// mayBeRaw reports whether a name of three bytes or more starts as svg does,
// or as the name of an element in which nothing is markup.
func mayBeRaw(name string) bool {
	switch string([]byte{name[0] | 0x20, name[1] | 0x20, name[2] | 0x20}) { // in lower case
	case "scr", "sty", "tit", "tex", "ifr", "noe", "nof", "xmp", "svg":
		return true
	}
	return false
}

// attr reads the current tag's next attribute, or else its end.
func (z *scanner) attr() (a attr, ok bool) {
	s, i := z.s, z.pos
	for i < len(s) && (s[i] == '/' || isSpace(s[i])) {
		i++
	}
	if i == len(s) || s[i] == '>' {
		z.closed, z.cut = i > z.pos && s[i-1] == '/', i == len(s)
		z.pos = min(i+1, len(s))
		return a, false
	}
	a.at = i
	for i++; i < len(s) && s[i] != '=' && !endsName[s[i]]; {
		i++
	}
	a.nameEnd, a.start, a.end = i, i, i
	i = skipSpace(s, i)
	if i == len(s) || s[i] != '=' {
		z.pos = i
		return a, true
	}
	i = skipSpace(s, i+1)
	if i < len(s) && (s[i] == '"' || s[i] == '\'') {
		a.start, z.pos = i+1, i+1
		z.cut = !z.skipPast(s[i])
		a.end = z.pos - 1
		return a, !z.cut
	}
	for a.start = i; i < len(s) && s[i] != '>' && !isSpace(s[i]); {
		i++
	}
	a.end, z.pos, z.cut = i, i, i == len(s)
	return a, !z.cut
}

// rawText reads and returns the content of t, if it is an element in which
// nothing is markup.
func (z *scanner) rawText(t tag) string {
	if len(t.name) < len("svg") || !mayBeRaw(t.name) {
		return ""
	}
	k := kindOf(t.name)
	if k == svg {
		z.inSVG = !t.end && !z.closed
	}
	if t.end || k&raw == 0 || (z.inSVG && z.closed) { // only there can an element close itself
		return ""
	}
	start := z.pos
	for z.skipPast('<') {
		rest, n := z.s[z.pos:], 1+len(t.name)
		if len(rest) > n && rest[0] == '/' && strings.EqualFold(rest[1:n], t.name) &&
			endsName[rest[n]] {
			z.pos--
			break
		}
	}
	return z.s[start:z.pos]
}

// A kind says how an element is read.
type kind uint8

const (
	block  kind = 1 << iota // an element that separates the words around it
	raw                     // an element in which nothing is markup
	hidden                  // an element that is not shown
	svg
	math
)

func kindOf(element string) kind {
	switch element { // the commonest, as they are usually spelt, are spared the lowering
	case "a", "b", "i", "em", "img", "span", "code", "strong":
		return 0
	case "p", "br", "li", "div":
		return block
	}
	var buf [maxName]byte
	switch string(lower(&buf, element)) {
	case "script", "style", "title", "iframe", "noembed", "noframes":
		return raw | hidden
	case "annotation", "annotation-xml", "template", "datalist", "rp", "desc", "metadata",
		"audio", "video":
		return hidden
	case "svg":
		return svg
	case "math":
		return math
	case "textarea", "xmp":
		return raw | block
	case "address", "article", "aside", "blockquote", "br", "caption", "center", "dd", "details",
		"div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "h1", "h2", "h3",
		"h4", "h5", "h6", "header", "hr", "legend", "li", "main", "nav", "ol", "option", "p",
		"pre", "section", "summary", "table", "td", "th", "tr", "ul":
		return block
	}
	return 0
}

// maxName is the length of the longest name that this package knows.
const maxName = len("annotation-xml")

// lower returns name in lower case, or nothing if it is too long to be known.
func lower(buf *[maxName]byte, name string) []byte {
	if len(name) > len(buf) {
		return nil
	}
	for i := range len(name) {
		c := name[i]
		if 'A' <= c && c <= 'Z' {
			c |= 0x20
		}
		buf[i] = c
	}
	return buf[:len(name)]
}
