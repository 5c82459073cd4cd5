package xmltree

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/xml"

	"github.com/feed/feed/internal/chars"
)

// A writtenAttr is an attribute as it stands in the document.
type writtenAttr struct {
	name, value string
	at          int // the offset of value
	sloppy      bool
}

// lexAttrs reads the start tag at p.pos into p.written. If that proves to be
// no tag, as in "a<b and c</title>", it stops where this became clear.
func (p *parser) lexAttrs(empty *bool) bool {
	p.next()
	p.written = p.written[:0]
	for p.err == nil {
		from := p.pos
		t := p.next()
		if t == xml.StartTagCloseToken || t == xml.StartTagCloseVoidToken {
			*empty = t == xml.StartTagCloseVoidToken
			return true
		}
		token := trimLeft(p.src[from:p.pos])
		name := token[:min(len(p.lexer.Text()), len(token))]
		if t != xml.AttributeToken || nameLen(name) < len(name) || p.name(name) == nil {
			if p.pos < len(p.src) {
				p.pos = from
			}
			break
		}
		a := writtenAttr{name: name, at: p.pos - len(p.lexer.AttrVal())}
		a.value = p.src[a.at:p.pos]
		v := a.value
		quoted := len(v) >= 2 && (v[0] == '"' || v[0] == '\'') && v[len(v)-1] == v[0]
		if i := p.overrun(v, quoted); i >= 0 {
			p.pos = a.at + i
			break
		}
		if a.sloppy = !quoted || !chars.IsSpace(p.src[from]); quoted {
			a.sloppy = p.passQuotes(v[0]) || a.sloppy
			a.value, a.at = p.src[a.at+1:p.pos-1], a.at+1
		}
		p.written = append(p.written, a)
		if p.count++; p.count > p.MaxNodes {
			p.err = ErrTooMany
		}
	}
	p.lexer = xml.NewLexer(p.in) // the old one is still inside the tag
	return false
}

// overrun returns where in an attribute's value the markup goes on, if it does, or else -1.
func (p *parser) overrun(value string, quoted bool) int {
	i := strings.IndexByte(value, '<')
	if i < 0 || !quoted {
		return i
	}
	for len(p.open) > 0 {
		_, rest, found := strings.Cut(value[i:], "</")
		if i = len(value) - len(rest); !found {
			break
		}
		if name, ok := strings.CutPrefix(rest, p.open[len(p.open)-1].written); ok && strings.HasPrefix(name, ">") {
			return i - len("</")
		}
	}
	return -1
}

// passQuotes moves on to the real end of a value that has its own quotation
// mark inside, as in text="a "b" c", and reports whether it had to.
func (p *parser) passQuotes(quote byte) bool {
	rest := p.src[p.pos:]
	if endsValue(rest) || p.pos < p.searched {
		return false
	}
	next := trimLeft(rest)
	if n := nameLen(next); n > 0 && len(next) < len(rest) && (n == len(next) || strings.IndexByte(" \t\n/>=", next[n]) >= 0) {
		return false // an attribute with no value, or no quotes
	}
	i := 0
	for ; i < len(rest) && rest[i] != '\n' && !strings.HasPrefix(rest[i:], "</"); i++ {
		if rest[i] == quote && endsValue(rest[i+1:]) {
			p.pos += i + 1
			return true
		}
	}
	p.searched = p.pos + i
	return false
}

// endsValue reports whether s starts with the end of a tag, or another attribute.
func endsValue(s string) bool {
	s = trimLeft(s)
	if n := nameLen(s); n > 0 {
		s, ok := strings.CutPrefix(trimLeft(s[n:]), "=")
		s = trimLeft(s)
		return ok && s != "" && (s[0] == '"' || s[0] == '\'')
	}
	return strings.HasPrefix(s, ">") || strings.HasPrefix(s, "/>")
}

func (p *parser) attributes(line int) []Attr {
	if len(p.written) == 0 {
		return nil
	}
	attrs := p.attrs.take(len(p.written))[:0]
	var seen map[[2]string]bool // only where searching would be slow
	if len(p.written) > 16 {
		seen = map[[2]string]bool{}
	}
	for _, a := range p.written {
		name := p.name(a.name)
		switch {
		case name.Prefix != "":
			name = p.resolve(name, line)
		case name.Space == "":
			name.scope = max(name.scope, 0) // in use, so resolve must not change it
		default: // an element has the same name
			name = &Name{Local: name.Local, written: name.Local}
		}
		key := [2]string{name.Space, name.Local}
		if seen != nil && seen[key] || seen == nil && slices.ContainsFunc(attrs, func(b Attr) bool { return b.Local == name.Local && b.Space == name.Space }) {
			p.fault(RepeatedAttr, a.at, a.name)
			continue
		}
		if seen != nil {
			seen[key] = true
		}
		attrs = append(attrs, Attr{name, p.value(a)})
	}
	return attrs
}

func (p *parser) value(a writtenAttr) string {
	if a.sloppy {
		p.fault(BadAttribute, a.at, a.name)
	}
	if strings.IndexByte(a.value, '<') >= 0 {
		p.fault(BareBracket, a.at, "<")
	}
	// The lexer has turned line breaks and tabs into spaces, in its own copy.
	value := string(p.input[a.at : a.at+len(a.value)])
	if strings.IndexByte(value, '&') < 0 {
		return value
	}
	p.scratch = p.appendDecoded(p.scratch[:0], value, a.at)
	return string(p.scratch)
}
