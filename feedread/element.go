package feedread

import (
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/chars"
	"github.com/feed/feed/internal/uri"
	"github.com/feed/feed/internal/xmltree"
)

// extensions returns the parts that the model has no field for.
func (s *scope) extensions() []feed.Extension {
	var list []feed.Extension
	for i := range s.parts {
		p := &s.parts[i]
		if p.done {
			continue
		}
		if list == nil {
			list = make([]feed.Extension, 0, min(len(s.parts)-i, 8))
		}
		if p.as != nil {
			list = append(list, *p.as)
			continue
		}
		el := s.element(p.Node, false)
		prefix, local, known := strings.Cut(p.key, ":")
		if known {
			el.Name = local
		}
		if prefix == "rss" || prefix == "atom" {
			if makeStray(&el, el.Space.URI); !s.respelled["<"+p.key] {
				s.respelled["<"+p.key] = true
				s.note(feed.Warning, "undefined-element", p.Line, "", "the format defines no %q here, so readers ignore it and validators refuse it; it is kept in a namespace of its own; give it one", p.String())
			}
		}
		list = append(list, el)
	}
	return list
}

// makeStray moves el, and what in it shares the given namespace, to nsStray.
func makeStray(el *feed.Element, space string) {
	if el.Name != "" && el.Space.URI == space {
		el.Space = nsStray
		for i := range el.Children {
			makeStray(&el.Children[i], space)
		}
	}
}

// element converts n. Inline says that it stands in running text.
func (s *scope) element(n *xmltree.Node, inline bool) feed.Element {
	el := feed.Element{Space: spaceOf(n.Name), Name: n.Local}
	if s.Format == feed.RSS2 && n.Space == s.own {
		el.Space = feed.Namespace{}
	}
	if len(n.Attrs) > 0 {
		el.Attrs = make([]feed.Attr, len(n.Attrs))
	}
	base := s.rebase(s.base, n)
	for i, a := range n.Attrs {
		// The xml:base that a URL is relative to does not come along.
		if base != "" && (a.Local == "url" || a.Local == "href") && uri.Scheme(a.Value) == "" {
			a.Value = s.resolve(base, a.Value)
		}
		el.Attrs[i] = feed.Attr{Space: spaceOf(a.Name), Name: a.Local, Value: a.Value}
	}
	if len(n.Children) == 0 {
		if el.Text = n.Trimmed(false); inline {
			el.Text = strings.Clone(n.Text)
		}
		return el
	}

	// Between elements, white space with a line break is only layout.
	inline = inline || n.HasText
	run := func(s string) string {
		if !inline && strings.Contains(s, "\n") {
			return ""
		}
		if chars.IsBlank(s) {
			return strings.Clone(s)
		}
		return s
	}
	el.Text = run(n.Text)
	el.Children = make([]feed.Element, 0, len(n.Children))
	for _, c := range n.Children {
		el.Children = append(el.Children, s.element(c, inline))
		if tail := run(c.Tail); tail != "" {
			el.Children = append(el.Children, feed.Element{Text: tail})
		}
	}
	return el
}

// keepRSS keeps one of RSS's own elements, as RSS 2.0 spells it.
func (s *scope) keepRSS(p *part) (done bool) {
	el := s.element(p.Node, false)
	el.Space, el.Name = feed.Namespace{}, strings.TrimPrefix(p.key, "rss:")
	for i := range el.Children {
		if c := &el.Children[i]; c.Space.URI == s.own {
			c.Space = feed.Namespace{}
		}
	}
	if el.Name != "cloud" {
		el.Attrs = nil // RDF's
	}
	p.as = &el
	return el.Text == "" && len(el.Attrs)+len(el.Children) == 0 || !s.first(p.key)
}

func atomElement(name, text string) feed.Element {
	return feed.Element{Space: feed.Namespace{Prefix: "atom", URI: nsAtom}, Name: name, Text: text}
}

// addAttr adds an attribute, unless its value is empty.
func addAttr(el *feed.Element, name, value string) {
	if value != "" {
		el.Attrs = append(el.Attrs, feed.Attr{Name: name, Value: value})
	}
}
