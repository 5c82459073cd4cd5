package xmltree

import (
	"slices"
	"strings"
)

func (p *parser) startTag() {
	at := p.pos
	end := at + 1 + nameLen(p.src[at+1:])
	written, rest := p.src[at+1:end], p.src[end:]
	name := p.name(written)
	isTag := name != nil && rest != "" && endsWord(rest)
	if isTag && len(p.open) == 0 {
		isTag = p.root == nil && p.IsRoot(name.Local, at)
	}
	if !isTag {
		p.notTag(at, end)
		return
	}
	p.pos = end
	empty, ok := p.scanAttrs()
	if !ok {
		p.notTag(at, p.pos)
		return
	}

	if len(p.open) > 0 {
		p.endText()
		if len(p.open) > MaxDepth/2 && p.Loose != nil {
			p.closeRun(written, at)
		}
	}
	p.addNode()
	if len(p.open) == MaxDepth {
		p.err = ErrTooDeep
	}
	n := &p.nodes.take(1)[0]
	n.Line = p.lineOf(at)
	if p.root == nil {
		p.root = n
	}
	p.children = append(p.children, n)
	p.open = append(p.open, frame{
		node: n, content: p.pos, children: len(p.children), shadowed: len(p.shadowed),
	})
	p.declare(n.Line)
	n.Name = p.resolve(name, n.Line)
	n.Attrs = p.attributes(n.Line)
	if empty {
		p.close(p.pos)
	}
}

func (p *parser) endTag() {
	at := p.pos
	if len(p.open) > 0 { // nearly always, it ends the current element
		rest, ok := strings.CutPrefix(p.src[at+2:], p.top().written)
		if ok && strings.HasPrefix(rest, ">") {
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
	for i >= 0 && !strings.EqualFold(p.open[i].node.written, written) {
		i--
	}
	p.addFaults((len(p.open) - 1 - i) * len(written) / 256) // a long search counts as several
	if i < 0 {
		p.fault(strayEndTag, at, written)
		return
	}
	for len(p.open) > i+1 {
		p.closeUnclosed(at)
	}
	if p.top().written != written {
		p.fault(endTagCase, at, written)
	}
	p.close(at)
}

// closeRun closes the last open element with the given name, if it is loose
// and among the innermost few, as in a run of "<p>a<br>b<p>c<br>d".
func (p *parser) closeRun(written string, at int) {
	for i := len(p.open) - 1; i >= len(p.open)-8; i-- {
		if f := &p.open[i]; f.node.written == written {
			f.isStrict = f.isStrict || !p.Loose(f.node)
			for !f.isStrict && len(p.open) > i {
				p.closeUnclosed(at)
			}
			return
		}
	}
}

// closeUnclosed closes the current element, which has no end tag.
func (p *parser) closeUnclosed(end int) {
	n := p.top()
	n.Unclosed = true
	p.Fault(missingEndTag, n.Line, n.String())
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
		p.spaces[b.prefix] = b.uri
		p.scope++
	}
	p.shadowed = p.shadowed[:f.shadowed]
}
