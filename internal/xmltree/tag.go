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

func (p *parser) startTag() {
	at := p.pos
	end := at + 1 + nameLen(p.src[at+1:])
	written, rest := p.src[at+1:end], p.src[end:]
	name := p.name(written)
	if name == nil || rest == "" || rest[0] != '>' && !chars.IsSpace(rest[0]) && !strings.HasPrefix(rest, "/>") {
		p.notTag(at, end)
		return
	}
	if len(p.open) == 0 && (p.root != nil || !p.IsRoot(name.Local, at)) {
		p.notTag(at, end)
		return
	}
	empty := false
	if rest[0] == '>' {
		p.pos, p.written = end+1, p.written[:0]
	} else if ok := p.lexAttrs(&empty); !ok {
		p.notTag(at, p.pos)
		return
	}

	if len(p.open) > 0 {
		p.endText()
		if len(p.open) > MaxDepth/2 && p.Loose(p.top()) {
			p.abandon(at)
		}
	}
	if p.count++; p.count > p.MaxNodes {
		p.err = ErrTooMany
	} else if len(p.open) == MaxDepth {
		p.err = ErrTooDeep
	}
	n := &p.nodes.take(1)[0]
	n.Line = p.lineOf(at)
	if p.root == nil {
		p.root = n
	}
	p.children = append(p.children, n)
	p.open = append(p.open, frame{n, written, p.pos, len(p.children), len(p.shadowed)})
	if len(p.written) > 0 {
		p.declare(n.Line)
	}
	n.Name = p.resolve(name, n.Line)
	n.Attrs = p.attributes(n.Line)
	if empty {
		p.close(p.pos)
	}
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
		if v := a.value; len(v) >= 2 && (v[0] == '"' || v[0] == '\'') && v[len(v)-1] == v[0] {
			a.value, a.at, a.sloppy = v[1:len(v)-1], a.at+1, !chars.IsSpace(p.src[from])
		} else if i := strings.IndexByte(v, '<'); i >= 0 {
			p.pos = a.at + i
			break
		} else {
			a.sloppy = true
		}
		p.written = append(p.written, a)
		if p.count++; p.count > p.MaxNodes {
			p.err = ErrTooMany
		}
	}
	p.lexer = xml.NewLexer(p.in) // the old one is still inside the tag
	return false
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
			name = &Name{Local: name.Local}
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

func (p *parser) endTag() {
	at := p.pos
	if n := len(p.open); n > 0 { // nearly always, it is the one that is due
		if rest, ok := strings.CutPrefix(p.src[at+2:], p.open[n-1].written); ok && strings.HasPrefix(rest, ">") {
			p.pos = len(p.src) - len(rest) + 1
			p.close(at)
			return
		}
	}
	end := at + 2 + nameLen(p.src[at+2:])
	written, rest := p.src[at+2:end], trimLeft(p.src[end:])
	if len(p.open) == 0 || written == "" || !strings.HasPrefix(rest, ">") {
		p.notTag(at, end)
		return
	}
	p.pos = len(p.src) - len(rest) + 1

	i := len(p.open) - 1
	for i >= 0 && p.open[i].written != written && !strings.EqualFold(p.open[i].written, written) {
		i--
	}
	if i < 0 {
		p.fault(StrayEndTag, at, written)
		return
	}
	for len(p.open) > i+1 {
		p.abandon(at)
	}
	if p.open[i].written != written {
		p.fault(EndTagCase, at, written)
	}
	p.close(at)
}

// abandon closes the current element, which has no end tag.
func (p *parser) abandon(end int) {
	n := p.top()
	n.Unclosed = true
	p.Fault(MissingEndTag, n.Line, n.String())
	p.close(end)
}

// close ends the current element, whose content ends at the given offset.
func (p *parser) close(end int) {
	p.endText()
	f := p.open[len(p.open)-1]
	p.open = p.open[:len(p.open)-1]
	f.node.Source = p.src[f.content:end]
	if children := p.children[f.children:]; len(children) > 0 {
		f.node.Children = p.lists.take(len(children))
		copy(f.node.Children, children)
		p.children = p.children[:f.children]
	}
	for _, b := range slices.Backward(p.shadowed[f.shadowed:]) {
		if p.spaces[b.prefix] = b.uri; !b.bound {
			delete(p.spaces, b.prefix)
		}
		p.scope++
	}
	p.shadowed = p.shadowed[:f.shadowed]
}
