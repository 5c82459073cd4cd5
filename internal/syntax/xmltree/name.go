package xmltree

import (
	"slices"
	"strings"

	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/xmlw"
)

// A binding is what a prefix meant before an element declared it again.
type binding struct{ prefix, uri string }

// name returns a name as it was last resolved, or nil if it is not a name.
func (p *parser) name(written string) *Name {
	if written == "" {
		return nil
	}
	recent := p.slot(written)
	if *recent == nil || (*recent).written != written {
		*recent = p.names[written]
		if *recent == nil {
			*recent = p.newName(written)
		}
	}
	return *recent
}

func (p *parser) newName(written string) *Name {
	written = p.keep(written)
	n := Name{Local: written, written: written, scope: -1}
	if prefix, local, ok := strings.Cut(written, ":"); ok {
		if !xmlw.IsName(prefix) {
			return nil
		}
		n.Prefix, n.Local = prefix, local
	}
	if !xmlw.IsName(n.Local) {
		return nil
	}
	// Names count too, since those before the root make no node.
	if len(p.names) > p.MaxNodes {
		p.err = TooManyNodes(p.MaxNodes)
	}
	name := &p.nameSlab.take(1)[0]
	*name, p.names[written] = n, name
	return name
}

// resolve returns n in the namespace that its prefix has here.
func (p *parser) resolve(n *Name, line int) *Name {
	if n.scope == p.scope {
		return n
	}
	space := p.spaces[n.Prefix]
	if n.Prefix == "xml" {
		space = ns.XML.URI
	} else if space == "" && n.Prefix != "" {
		space = p.Namespace(n.Prefix, "", line)
		p.spaces[n.Prefix] = space
	}
	if n.Space != space && n.scope >= 0 { // earlier nodes still need the old namespace
		n = &Name{Prefix: n.Prefix, Local: n.Local, written: n.written}
		p.names[n.written], *p.slot(n.written) = n, n
	}
	n.Space, n.scope = space, p.scope
	return n
}

// slot returns a name's place in the cache of recent names. A document has few
// names, and most can be told apart without hashing all their bytes.
func (p *parser) slot(written string) **Name {
	n := len(written)
	return &p.recent[byte(n*67)^written[0]*5^written[n/2]*17^written[n-1]]
}

func isDeclaration(a writtenAttr) bool {
	return a.name.Prefix == "xmlns" || a.name.written == "xmlns"
}

// declare takes the namespace declarations out of p.written.
func (p *parser) declare(line int) {
	if !slices.ContainsFunc(p.written, isDeclaration) {
		return
	}
	declared := map[string]bool{}
	p.written = slices.DeleteFunc(p.written, func(a writtenAttr) bool {
		if !isDeclaration(a) {
			return false
		}
		_, prefix, _ := strings.Cut(a.name.written, ":")
		if declared[prefix] {
			p.fault(repeatedAttr, a.at, a.name.written)
			return true
		}
		declared[prefix] = true
		uri := p.value(a)
		if prefix != "xml" && (uri != "" || prefix != "") {
			uri = p.Namespace(prefix, uri, line)
		}
		p.shadowed = append(p.shadowed, binding{prefix, p.spaces[prefix]})
		p.spaces[prefix] = uri
		p.scope++
		return true
	})
}
