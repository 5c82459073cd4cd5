package feedread

import (
	"slices"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/chars"
	"github.com/feed/feed/internal/uri"
	"github.com/feed/feed/internal/xmltree"
)

// extensions returns the parts that the model has no field for.
func (s *scope) extensions() []feed.Extension {
	left := 0
	for i := range s.parts {
		if !s.parts[i].done {
			left++
		}
	}
	list := slices.Grow([]feed.Extension(nil), left)
	for i := range s.parts {
		p := &s.parts[i]
		if p.done {
			s.lostAttrs(p.Node)
			continue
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
		if a.Local == "url" || a.Local == "href" || (a.Local == "img" || a.Local == "uri") && n.Space == uriOf["podcast"] {
			a.Value = s.keptURL(n, base, a.Value)
		}
		el.Attrs[i] = feed.Attr{Space: spaceOf(a.Name), Name: a.Local, Value: a.Value}
	}
	if len(n.Children) == 0 {
		if el.Text = n.Trimmed(false); inline {
			el.Text = strings.Clone(n.Text)
		} else if n.Space == nsMedia && typeOf(n) == "html" {
			el.Text = s.html(n, "Extensions", el.Text).HTML()
		} else if el.Text != "" && (n.Local == "new-feed-url" || n.Local == "comment" && n.Space == uriOf["wfw"]) {
			el.Text = s.keptURL(n, base, el.Text)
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

// keptURL makes a URL in an element that is kept absolute: neither the xml:base
// nor the address of the document comes along. Without an xml:base, only the
// known modules are sure to mean a URL.
func (s *scope) keptURL(n *xmltree.Node, base, ref string) string {
	if base != "" && uri.Scheme(ref) == "" {
		return s.resolve(base, ref)
	}
	if uri.Scheme(uri.Trim(ref)) != "" || uri.Trim(ref) == "" {
		return ref
	}
	switch prefixOf[n.Space] {
	case "googleplay", "itunes", "media", "podcast", "thr", "wfw":
		field := "Extensions"
		if n.Local == "thumbnail" {
			field = "Image" // so that it is reported once
		}
		return s.address(n.Line, field, ref, "")
	}
	return ref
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

func attrOf(el feed.Element, name string) string {
	for _, a := range el.Attrs {
		if a.Name == name {
			return a.Value
		}
	}
	return ""
}
