// Package jsontree reads JSON into a tree that knows its lines, and keeps what
// it can of a document that is broken or cut off.
package jsontree

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/feed/feed/internal/chars"
)

// A Value is any JSON value, with its name if it is a member of an object.
type Value struct {
	Name     string
	Kind     byte    // one of { [ " 0 t n, for object, array, string, number, boolean and null
	Text     string  // of a string, a number or a boolean
	Children []Value // of an object or an array
	Source   string  // the value as valid JSON, unless it is cut
	Line     int
	Cut      bool // the readable part of the document ends inside it
}

// A Fault is a way in which a document is not JSON.
type Fault int

// The faults, each with what the parser makes of it.
const (
	RawControl    Fault = iota // a line break or the like in a string: kept
	BadEscape                  // a backslash that escapes nothing: kept, unless before an apostrophe
	TrailingComma              // skipped
	AfterEnd                   // skipped
	Syntax                     // the rest of the document is lost
	CutOff                     // the document ends too soon
)

// The errors of Parse.
var (
	ErrTooDeep = errors.New("values nest too deeply")
	ErrTooMany = errors.New("too many values")
)

// Options bound the work of Parse and hear of faults. All must be set.
type Options struct {
	MaxDepth, MaxValues int
	Fault               func(f Fault, line int, text string)
}

// Parse reads the value that starts src, which is valid UTF-8.
func Parse(src string, o Options) (Value, error) {
	p := &parser{Options: o, line: 1}
	if p.src = p.mend(src); p.err != nil {
		return Value{}, p.err
	}
	p.decoder = json.NewDecoder(strings.NewReader(p.src))
	p.decoder.UseNumber()
	v, ok := p.value()
	rest := strings.TrimLeft(p.src[p.decoder.InputOffset():], " \t\n\r")
	switch line := p.lineOf(len(p.src) - len(rest)); {
	case ok && !v.Cut && rest != "":
		p.Fault(AfterEnd, line, rest)
	case errors.Is(p.err, io.EOF), errors.Is(p.err, io.ErrUnexpectedEOF):
		p.Fault(CutOff, p.lineOf(len(p.src)), "")
	case p.err != nil:
		p.Fault(Syntax, line, p.err.Error())
	}
	return v, nil
}

type parser struct {
	Options
	src          string
	decoder      *json.Decoder
	err          error
	line, lineAt int
}

// lineOf must be called with offsets that never decrease.
func (p *parser) lineOf(offset int) int {
	if offset > p.lineAt {
		p.line, p.lineAt = p.line+strings.Count(p.src[p.lineAt:offset], "\n"), offset
	}
	return p.line
}

// value reads the next value, and reports whether there is any of it.
func (p *parser) value() (v Value, ok bool) {
	start := len(p.src) - len(strings.TrimLeft(p.src[p.decoder.InputOffset():], " \t\n\r,:"))
	v.Line = p.lineOf(start)
	var token json.Token
	if token, p.err = p.decoder.Token(); p.err != nil {
		return v, false
	}
	switch t := token.(type) {
	case string:
		v.Kind, v.Text = '"', t
	case json.Number:
		v.Kind, v.Text = '0', string(t)
	case bool:
		v.Kind, v.Text = 't', fmt.Sprint(t)
	case nil:
		v.Kind = 'n'
	case json.Delim:
		v.Kind = byte(t)
		p.children(&v)
	}
	if v.Cut = p.err != nil; !v.Cut {
		v.Source = p.src[start:p.decoder.InputOffset()]
	}
	return v, true
}

func (p *parser) children(v *Value) {
	for p.err == nil && p.decoder.More() {
		var name json.Token
		if v.Kind == '{' {
			if name, p.err = p.decoder.Token(); p.err != nil {
				return
			}
		}
		if child, ok := p.value(); ok {
			child.Name, _ = name.(string)
			v.Children = append(v.Children, child)
		}
	}
	if p.err == nil {
		_, p.err = p.decoder.Token()
	}
}

// mend returns src without the faults of JSON that is written from a template,
// and checks the limits. Every value stays on its line.
func (p *parser) mend(src string) string {
	var b strings.Builder
	done, line, owed, depth, values, inString := 0, 1, 0, 0, 0, false
	replace := func(i int, with string) {
		b.WriteString(src[done:i])
		b.WriteString(with)
		done = i + 1
	}
	for i := 0; i < len(src) && p.err == nil; i++ {
		switch c := src[i]; {
		case c == '"':
			if inString = !inString; owed > 0 {
				replace(i, `"`+strings.Repeat("\n", owed))
				owed = 0
			}
		case inString && c >= ' ' && c != '\\':
		case inString && c == '\\':
			if rest := src[i+1:]; isEscape(rest) {
				i++
			} else if p.Fault(BadEscape, line, ""); rest[0] == '\'' {
				replace(i, "")
			} else {
				replace(i, `\\`)
			}
		case inString:
			p.Fault(RawControl, line, "")
			if replace(i, fmt.Sprintf(`\u%04x`, c)); c == '\n' {
				line, owed = line+1, owed+1
			}
		case c == '\n':
			line++
		case c == '{', c == '[':
			if depth, values = depth+1, values+1; depth > p.MaxDepth {
				p.err = ErrTooDeep
			}
		case c == '}', c == ']':
			if depth--; depth == 0 {
				i = len(src) // what follows is not JSON
			}
		case c == ',':
			next := i + 1
			for next < len(src) && chars.IsSpace(src[next]) {
				next++
			}
			if values++; next < len(src) && (src[next] == '}' || src[next] == ']') {
				p.Fault(TrailingComma, line, "")
				replace(i, "")
			}
		}
		if values > p.MaxValues {
			p.err = ErrTooMany
		}
	}
	if done == 0 {
		return src
	}
	return b.String() + src[done:]
}

// isEscape reports whether s can follow a backslash, or could have if it were not cut off.
func isEscape(s string) bool {
	if digits, ok := strings.CutPrefix(s, "u"); ok {
		return strings.Trim(digits[:min(4, len(digits))], "0123456789abcdefABCDEF") == ""
	}
	return s == "" || strings.IndexByte(`"\/bfnrt`, s[0]) >= 0
}
