package xmltree

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/xml"

	"github.com/feed/feed/internal/chars"
	"github.com/feed/feed/internal/xmlw"
)

// A writtenAttr is an attribute as it stands in the document.
type writtenAttr struct {
	name, value string
	at          int // the offset of value
	sloppy      bool
}

// A binding is what a prefix meant before an element declared it anew.
type binding struct {
	prefix, uri string
	bound       bool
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
	n := &cut(&p.nodes, 1)[0]
	n.Line = p.lineOf(at)
	if p.root == nil {
		p.root = n
	}
	p.children = append(p.children, n)
	p.open = append(p.open, frame{n, written, p.pos, len(p.children), len(p.shadowed)})
	p.declare(n.Line)
	n.Name = p.resolve(name, written, n.Line)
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

// name returns a name as it was last resolved, or nil if it is not a name.
func (p *parser) name(written string) *Name {
	if n, ok := p.names[written]; ok {
		return n
	}
	n := &Name{Local: strings.Clone(written)}
	if prefix, local, ok := strings.Cut(n.Local, ":"); ok {
		if n.Prefix, n.Local = prefix, local; !xmlw.IsName(prefix) {
			return nil
		}
	}
	if !xmlw.IsName(n.Local) {
		return nil
	}
	// Names count too, since those before the root make no node.
	if len(p.names) > p.MaxNodes {
		p.err = ErrTooMany
	}
	p.names[written] = n
	return n
}

// resolve returns n in the namespace that its prefix has here.
func (p *parser) resolve(n *Name, written string, line int) *Name {
	space, ok := p.spaces[n.Prefix]
	if n.Prefix == "xml" {
		space = xmlw.XML.URI
	} else if !ok && n.Prefix != "" {
		space = p.Namespace(n.Prefix, "", line)
		p.spaces[n.Prefix] = space
	}
	if n.Space != space {
		n = &Name{space, n.Prefix, n.Local}
		p.names[written] = n
	}
	return n
}

// declare takes the namespace declarations out of p.written.
func (p *parser) declare(line int) {
	p.written = slices.DeleteFunc(p.written, func(a writtenAttr) bool {
		prefix, ok := strings.CutPrefix(a.name, "xmlns:")
		if a.name == "xmlns" {
			prefix = ""
		} else if !ok {
			return false
		}
		uri := p.value(a)
		if prefix != "xml" && (uri != "" || prefix != "") {
			uri = p.Namespace(prefix, uri, line)
		}
		old, bound := p.spaces[prefix]
		p.shadowed = append(p.shadowed, binding{prefix, old, bound})
		p.spaces[prefix] = uri
		return true
	})
}

func (p *parser) attributes(line int) []Attr {
	if len(p.written) == 0 {
		return nil
	}
	attrs := cut(&p.attrs, len(p.written))[:0]
	var seen map[Name]bool // only where searching would be slow
	if len(p.written) > 16 {
		seen = map[Name]bool{}
	}
	for _, a := range p.written {
		name := p.names[a.name]
		if name.Prefix != "" {
			name = p.resolve(name, a.name, line)
		} else if name.Space != "" { // an element has the same name
			name = &Name{Local: name.Local}
		}
		key := Name{Space: name.Space, Local: name.Local}
		if seen[key] || seen == nil && slices.ContainsFunc(attrs, func(b Attr) bool { return b.Local == key.Local && b.Space == key.Space }) {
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

var toSpaces = strings.NewReplacer("\n", " ", "\t", " ")

func (p *parser) value(a writtenAttr) string {
	if a.sloppy {
		p.fault(BadAttribute, a.at, a.name)
	}
	if strings.IndexByte(a.value, '<') >= 0 {
		p.fault(BareBracket, a.at, "<")
	}
	p.scratch = p.appendDecoded(p.scratch[:0], toSpaces.Replace(a.value), a.at)
	return string(p.scratch)
}

func (p *parser) endTag() {
	at := p.pos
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
		f.node.Children = cut(&p.lists, len(children))
		copy(f.node.Children, children)
		p.children = p.children[:f.children]
	}
	for _, b := range slices.Backward(p.shadowed[f.shadowed:]) {
		if p.spaces[b.prefix] = b.uri; !b.bound {
			delete(p.spaces, b.prefix)
		}
	}
	p.shadowed = p.shadowed[:f.shadowed]
}
