// Package htmlscan takes the text out of HTML and makes the URLs in it absolute.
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
}

// A tag is a start or an end tag. Comments and the like have no name.
type tag struct {
	name string // as it is spelt
	end  bool
}

// An attr is an attribute, whose value is s[start:end] of the scanner.
type attr struct {
	name       string
	at         int // where the name starts
	start, end int
	quoted     bool
}

func isSpace(c byte) bool {
	return c <= ' ' && (c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == '\f')
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func (z *scanner) more() bool { return z.pos < len(z.s) }

// next returns the text up to the next markup, and that markup.
// After a tag with a name, the caller must read its attributes to the end.
func (z *scanner) next() (text string, t tag) {
	s, start := z.s, z.pos
	for i := start; ; i++ {
		n := strings.IndexByte(s[i:], '<')
		if i += n; n < 0 || i+1 == len(s) || s[i:] == "</" {
			z.pos = len(s)
			return s[start:], tag{}
		}
		switch c := s[i+1]; {
		case isLetter(c):
			z.pos = i + 1
			t.name = z.name()
		case c == '/' && isLetter(s[i+2]):
			z.pos = i + 2
			t = tag{z.name(), true}
		case strings.HasPrefix(s[i:], "<!--"):
			z.skipComment(i + len("<!--"))
		case c == '/', c == '!', c == '?':
			z.pos = i + 2
			z.skipPast('>')
		default:
			continue
		}
		return s[start:i], t
	}
}

// name reads the name of a tag.
func (z *scanner) name() string {
	s, start, i := z.s, z.pos, z.pos
	for i < len(s) && s[i] != '>' && s[i] != '/' && !isSpace(s[i]) {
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

func (z *scanner) skipSpace() {
	for z.more() && isSpace(z.s[z.pos]) {
		z.pos++
	}
}

func (z *scanner) skipComment(start int) {
	for z.pos = start; z.skipPast('>'); {
		body := z.s[start : z.pos-1]
		if body == "" || body == "-" || strings.HasSuffix(body, "--") || strings.HasSuffix(body, "--!") {
			return
		}
	}
}

// attr reads the current tag's next attribute, or else its end.
func (z *scanner) attr() (a attr, ok bool) {
	s, i := z.s, z.pos
	for i < len(s) && (s[i] == '/' || isSpace(s[i])) {
		i++
	}
	if i == len(s) || s[i] == '>' {
		z.closed, z.pos = i > z.pos && s[i-1] == '/', min(i+1, len(s))
		return a, false
	}
	start := i
	for i++; i < len(s) && s[i] != '=' && s[i] != '>' && s[i] != '/' && !isSpace(s[i]); {
		i++
	}
	a, z.pos = attr{name: s[start:i], at: start, start: i, end: i}, i
	if z.skipSpace(); !z.more() || s[z.pos] != '=' {
		return a, true
	}
	z.pos++
	if z.skipSpace(); z.more() && (s[z.pos] == '"' || s[z.pos] == '\'') {
		z.pos++
		a.start, a.quoted = z.pos, true
		ok = z.skipPast(s[z.pos-1])
		a.end = z.pos - 1
		return a, ok
	}
	for a.start = z.pos; z.more() && s[z.pos] != '>' && !isSpace(s[z.pos]); {
		z.pos++
	}
	a.end = z.pos
	return a, z.more()
}

// rawText reads and returns the content of t, if it is an element in which
// nothing is markup.
func (z *scanner) rawText(t tag) string {
	if len(t.name) < len("svg") {
		return ""
	}
	k := kindOf(t.name)
	if k == svg {
		z.inSVG = !t.end && !z.closed
	}
	if t.end || k&raw == 0 || z.inSVG && z.closed { // only there can an element close itself
		return ""
	}
	start := z.pos
	for z.skipPast('<') {
		rest, n := z.s[z.pos:], 1+len(t.name)
		if len(rest) > n && rest[0] == '/' && strings.EqualFold(rest[1:n], t.name) &&
			(rest[n] == '>' || rest[n] == '/' || isSpace(rest[n])) {
			z.pos--
			break
		}
	}
	return z.s[start:z.pos]
}

// A kind says how an element is read.
type kind uint8

const (
	block  kind = 1 << iota // an element that parts the words around it
	raw                     // an element in which nothing is markup
	hidden                  // a raw element that is not shown
	svg
)

func kindOf(element string) kind {
	var buf [maxName]byte
	switch string(lower(&buf, element)) {
	case "script", "style", "title", "iframe", "noembed", "noframes":
		return raw | hidden
	case "svg":
		return svg
	case "textarea", "xmp":
		return raw | block
	case "address", "article", "aside", "blockquote", "br", "caption", "center", "dd", "details", "div",
		"dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6",
		"header", "hr", "legend", "li", "main", "nav", "ol", "option", "p", "pre", "section", "summary",
		"table", "td", "th", "tr", "ul":
		return block
	}
	return 0
}

// maxName is the length of the longest name that this package knows.
const maxName = len("blockquote")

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
