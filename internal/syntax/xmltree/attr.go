package xmltree

import (
	"slices"
	"strings"

	"github.com/feed/feed/internal/syntax/chars"
)

// A writtenAttr is an attribute as it appears in the document.
type writtenAttr struct {
	name      *Name
	value     string
	at        int  // the offset of value
	malformed bool // it is not written as ` name="value"`
}

// scanAttrs reads the rest of a start tag into p.written, and reports whether
// the tag closes itself. If it turns out not to be a tag, as in
// "a<b and c</title>", scanAttrs stops where that became clear.
func (p *parser) scanAttrs() (empty, ok bool) {
	p.written = p.written[:0]
	for p.err == nil {
		rest := trimLeft(p.src[p.pos:])
		if n := tagEndLen(rest); n > 0 {
			p.pos = len(p.src) - len(rest) + n
			return n > 1, true
		}
		if !p.scanAttr(rest) {
			break
		}
		p.addNode()
		if len(p.written) > MaxAttrs {
			p.err = errTooManyAttrs
		}
	}
	return false, false
}

// tagEndLen returns the length of the ">" or "/>" that starts s, or 0.
func tagEndLen(s string) int {
	switch {
	case s != "" && s[0] == '>':
		return 1
	case len(s) > 1 && s[0] == '/' && s[1] == '>':
		return 2
	}
	return 0
}

// endsWord reports whether s is what can follow a name or an unquoted value in a tag.
func endsWord(s string) bool { return s == "" || chars.IsSpace(s[0]) || tagEndLen(s) > 0 }

// scanAttr reads the attribute that starts rest, which is the end of the document.
func (p *parser) scanAttr(rest string) bool {
	n := nameLen(rest)
	a := writtenAttr{name: p.name(rest[:n]), at: len(p.src) - len(rest) + n, malformed: true}
	value, hasValue := strings.CutPrefix(trimLeft(rest[n:]), "=")
	if a.name == nil || (!hasValue && !endsWord(rest[n:])) {
		if rest == "" {
			p.pos = len(p.src)
		}
		return false
	}
	spaced := chars.IsSpace(p.src[p.pos])
	if hasValue {
		value = trimLeft(value)
		a.at = len(p.src) - len(value)
		a.value = value[:valueLen(value)]
	}

	v := a.value
	quoted := len(v) >= 2 && isQuote(v[0]) && v[len(v)-1] == v[0]
	if i := p.overrun(v, quoted); i >= 0 {
		p.pos = a.at + i
		return false
	}
	p.pos = a.at + len(v)
	if quoted {
		a.malformed = p.passQuotes(v[0]) || !spaced
		a.at++
		a.value = p.src[a.at : p.pos-1]
	}
	p.written = append(p.written, a)
	return true
}

func isQuote(c byte) bool { return c == '"' || c == '\'' }

// valueLen returns the length of the attribute value that starts s, with its quotes.
func valueLen(s string) int {
	if s != "" && isQuote(s[0]) {
		if i := strings.IndexByte(s[1:], s[0]); i >= 0 {
			return i + 2
		}
		return len(s)
	}
	i := 0
	for ; !endsWord(s[i:]); i++ {
		if s[i] == '<' { // this is no tag, so the rest does not matter
			return i + 1
		}
	}
	return i
}

// overrun returns the offset at which markup resumes inside what looked like an
// attribute's value, or -1 if it really is a value.
func (p *parser) overrun(value string, quoted bool) int {
	i := strings.IndexByte(value, '<')
	switch {
	case i < 0 || !quoted:
		return i
	case len(p.open) == 0 || len(p.top().written) > len(value):
		return -1
	}
	return strings.Index(value, p.endOfTop())
}

// passQuotes moves on to the real end of a value that has its own quotation
// mark inside, as in text="a "b" c", and reports whether it had to.
func (p *parser) passQuotes(quote byte) bool {
	rest := p.src[p.pos:]
	if endsValue(rest) || p.pos < p.searched {
		return false
	}
	next := trimLeft(rest)
	n := nameLen(next)
	isName := n > 0 && (n == len(next) || strings.IndexByte(" \t\n/>=", next[n]) >= 0)
	if isName && len(next) < len(rest) {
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
		return ok && s != "" && isQuote(s[0])
	}
	return tagEndLen(s) > 0
}

// attributes returns the attributes of the current start tag, with their names resolved.
func (p *parser) attributes(line int) []Attr {
	if len(p.written) == 0 {
		return nil
	}
	attrs := p.attrs.take(len(p.written))[:0]
	var seen map[[2]string]bool // for a tag in which searching would be slow
	if len(p.written) > 16 {
		seen = map[[2]string]bool{}
	}
	for _, a := range p.written {
		name := a.name
		switch {
		case name.Prefix != "":
			name = p.resolve(name, line)
		case name.Space == "":
			name.scope = max(name.scope, 0) // in use, so resolve must not change it
		default: // an element has the same name
			name = &Name{Local: name.Local, written: name.Local}
		}
		var isRepeat bool
		if seen != nil {
			key := [2]string{name.Space, name.Local}
			isRepeat, seen[key] = seen[key], true
		} else {
			isRepeat = slices.ContainsFunc(attrs, func(b Attr) bool {
				return b.Local == name.Local && b.Space == name.Space
			})
		}
		if isRepeat {
			p.fault(repeatedAttr, a.at, a.name.written)
		} else {
			attrs = append(attrs, Attr{name, p.value(a)})
		}
	}
	return attrs
}

// value returns the value of an attribute as XML defines it.
func (p *parser) value(a writtenAttr) string {
	if a.malformed {
		p.fault(badAttribute, a.at, a.name.written)
	}
	value := a.value
	if strings.IndexByte(value, '<') >= 0 {
		p.fault(bareBracket, a.at, "<")
	}
	if strings.IndexByte(value, '\n') >= 0 || strings.IndexByte(value, '\t') >= 0 {
		value = strings.ReplaceAll(strings.ReplaceAll(value, "\n", " "), "\t", " ")
	}
	if strings.IndexByte(value, '&') < 0 {
		return p.keep(value)
	}
	p.scratch = p.appendDecoded(p.scratch[:0], value, a.at)
	return p.keep(chars.View(p.scratch))
}
