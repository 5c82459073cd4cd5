package jsontree

import (
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/xmltree"
)

// The faults. Their type and the limits are those of XML.
var (
	rawControl = xmltree.Malformed(codes.IllegalCharacter,
		"a string has a bare line break or control character",
		"it is kept; write the feed with a JSON encoder")
	badEscape = xmltree.Malformed(codes.BadEscape, "a backslash escapes nothing that JSON knows",
		"it is read as text; write the feed with a JSON encoder")
	trailingComma = xmltree.Malformed(codes.TrailingComma, "a comma has no value after it",
		"it is skipped; remove it")
	badSyntax = xmltree.Malformed(codes.BadJSON, "the JSON is broken at %q",
		"nothing after this is read; write the feed with a JSON encoder")
	cutOff = xmltree.Malformed(codes.CutOff, "the document ends too soon",
		"what is whole is read; look for a crash or a size limit on the server")
)

var errStopped = errors.New("stopped at a fault") // never returned

// Parse reads the value at an offset of src, which must be valid UTF-8, and
// reports each fault. It fails only if the document is nested too deeply, or has
// more than limit values or faults.
func Parse(src string, start, limit int, report xmltree.Reporter) (Value, error) {
	p := &parser{src: src, pos: start, limit: limit, report: report}
	p.line = 1 + strings.Count(src[:start], "\n")
	v := p.value(0)
	if p.err != nil && !errors.Is(p.err, errStopped) {
		return Value{}, p.err
	}
	if p.err == nil && p.peek() != endOfInput {
		report(xmltree.AfterRoot, p.line, src[p.pos:])
	}
	return v, nil
}

type parser struct {
	limit     int
	report    xmltree.Reporter
	src       string
	pos, line int
	err       error

	values, faults int     // how many so far
	children       []Value // those of all the open objects and arrays
	text           []byte  // the current string, if it has escapes
}

// fault reports a fault that the parser recovers from.
func (p *parser) fault(f *xmltree.Fault, line int) {
	p.faults++
	if p.faults > p.limit {
		p.err = xmltree.TooManyFaults(p.limit)
	}
	p.report(f, line, "")
}

// stop reports that nothing can be read from p.pos on.
func (p *parser) stop() {
	p.err = errStopped
	if p.pos == len(p.src) {
		p.report(cutOff, p.line, "")
		return
	}
	text, _, _ := strings.Cut(p.src[p.pos:], "\n")
	p.report(badSyntax, p.line, text)
}

const endOfInput = -1

// peek skips white space, and returns the next byte.
func (p *parser) peek() int {
	for ; p.pos < len(p.src); p.pos++ {
		c := p.src[p.pos]
		if !chars.IsSpace(c) {
			return int(c)
		}
		if c == '\n' {
			p.line++
		}
	}
	return endOfInput
}

// expect moves past the next byte if it is c, and otherwise stops.
func (p *parser) expect(c int) bool {
	if p.peek() != c {
		p.stop()
		return false
	}
	p.pos++
	return true
}

// value reads the next value. It has no Kind if none of it can be used.
func (p *parser) value(depth int) Value {
	c := p.peek()
	v := Value{Line: p.line}
	start, faults := p.pos, p.faults
	p.values++
	switch {
	case p.values > p.limit:
		p.err = xmltree.TooManyNodes(p.limit)
	case c == '{':
		v.Kind, v.Children = Object, p.list('}', depth+1)
	case c == '[':
		v.Kind, v.Children = Array, p.list(']', depth+1)
	case c == '"':
		p.pos++
		v.Kind, v.Text = String, p.string()
	default:
		v.Kind, v.Text = p.literal()
	}
	v.Cut = p.err != nil
	if v.Cut && v.Kind != Object && v.Kind != Array {
		return Value{}
	}
	if !v.Cut && p.faults == faults {
		v.Source = p.src[start:p.pos]
	}
	return v
}

// list reads the members of an object or the elements of an array.
func (p *parser) list(end, depth int) []Value {
	if depth > xmltree.MaxDepth {
		p.err = xmltree.ErrTooDeep
		return nil
	}
	p.pos++
	first := len(p.children)
	for p.err == nil && p.peek() != end {
		if len(p.children) > first && !p.comma(end) {
			break
		}
		name := ""
		if end == '}' {
			name = p.name()
		}
		if p.err != nil {
			break
		}
		if v := p.value(depth); v.Kind != 0 {
			v.Name = name
			if n := len(p.children); n == cap(p.children) {
				// Append would copy more often.
				p.children = slices.Grow(p.children, min(max(n, 32), p.limit+1-n))
			}
			p.children = append(p.children, v)
		}
	}
	if p.err == nil {
		p.pos++
	} else if !errors.Is(p.err, errStopped) {
		return nil
	}
	list := slices.Clone(p.children[first:])
	p.children = p.children[:first]
	return list
}

// name reads the name of a member, and the colon after it.
func (p *parser) name() string {
	if !p.expect('"') {
		return ""
	}
	name := p.string()
	if p.err == nil {
		p.expect(':')
	}
	return name
}

// comma moves past a comma, and reports whether a value follows it.
func (p *parser) comma(end int) bool {
	line := p.line
	if !p.expect(',') {
		return false
	}
	if p.peek() == end {
		p.fault(trailingComma, line)
		return false
	}
	return true
}

// literal reads a number, true, false or null.
func (p *parser) literal() (Kind, string) {
	rest := p.src[p.pos:]
	n := strings.IndexAny(rest, ",]} \n\t\r")
	if n < 0 {
		n = len(rest)
	}
	word := rest[:n]
	switch {
	case n == len(rest) && p.values > 1: // it is cut off: 12 may be the start of 123
		p.pos += n
	case word == "null":
		p.pos += n
		return Null, ""
	case word == "true", word == "false":
		p.pos += n
		return Bool, strings.Clone(word)
	case isNumber(word):
		p.pos += n
		return Number, strings.Clone(word)
	}
	p.stop()
	return 0, ""
}

func isNumber(s string) bool {
	return s != "" && (s[0] == '-' || ('0' <= s[0] && s[0] <= '9')) && json.Valid([]byte(s))
}

// string reads the rest of a string, after its opening quotation mark.
func (p *parser) string() string {
	p.text = p.text[:0]
	for start := p.pos; p.err == nil; {
		rest := p.src[p.pos:]
		n := 0
		for n < len(rest) && !special[rest[n]] {
			n++
		}
		isWhole := p.pos == start
		p.pos += n
		if n == len(rest) {
			p.stop()
			break
		}
		p.pos++
		if rest[n] == '"' && isWhole {
			return strings.Clone(rest[:n])
		}
		p.text = append(p.text, rest[:n]...)
		switch c := rest[n]; c {
		case '"':
			return string(p.text)
		case '\\':
			p.escape()
		default:
			p.fault(rawControl, p.line)
			p.text = append(p.text, c)
			if c == '\n' {
				p.line++
			}
		}
	}
	return ""
}

// special marks the bytes that end a run of ordinary ones in a string.
var special = func() (table [256]bool) {
	for c := range table {
		table[c] = c < ' ' || c == '"' || c == '\\'
	}
	return table
}()

// escape decodes what follows a backslash.
func (p *parser) escape() {
	rest := p.src[p.pos:]
	if rest == "" || (rest[0] == 'u' && len(rest) < len("u0000")) {
		p.pos = len(p.src) // the document is cut off
		return
	}
	if i := strings.IndexByte(`"\/bfnrt`, rest[0]); i >= 0 {
		p.text = append(p.text, "\"\\/\b\f\n\r\t"[i])
		p.pos++
		return
	}
	r, ok := codeUnit(p.src[p.pos-1:])
	if !ok {
		p.fault(badEscape, p.line)
		if rest[0] != '\'' {
			p.text = append(p.text, '\\')
		}
		return
	}
	p.pos += len("u0000")
	if low, _ := codeUnit(p.src[p.pos:]); utf16.DecodeRune(r, low) != utf8.RuneError {
		r = utf16.DecodeRune(r, low)
		p.pos += len(`\u0000`)
	}
	p.text = utf8.AppendRune(p.text, r) // half a surrogate pair becomes U+FFFD
}

// codeUnit reads the \u escape that starts s.
func codeUnit(s string) (r rune, ok bool) {
	if len(s) < len(`\u0000`) || s[:2] != `\u` {
		return 0, false
	}
	n, err := strconv.ParseUint(s[2:6], 16, 16)
	return rune(n), err == nil
}
