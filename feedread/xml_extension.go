package feedread

import (
	"slices"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/uri"
	"github.com/feed/feed/internal/syntax/xmltree"
)

// extensions returns the parts that the model has no field for.
func (s *scope) extensions() []feed.Extension {
	left := 0
	for i := range s.parts {
		if !s.parts[i].done {
			left++
		}
	}
	if !s.expand(keptCost * int64(left)) {
		return nil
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
		prefix, local, known := strings.Cut(p.key, ":") // the key has the right letter case
		if known {
			el.Name = local
		}
		if prefix == "rss" || prefix == "atom" {
			makeStray(&el, el.Space.URI)
			if s.noted.add("<" + p.key) {
				s.recovered(codes.UndefinedElement, p.Line, "",
					"the format defines no %q here, "+
						"so readers ignore it and validators refuse it; "+
						"it is kept in a namespace of its own; give it one", p.String())
			}
		}
		list = append(list, el)
	}
	return list
}

// makeStray moves el, and its descendants in the given namespace, to ns.Stray.
// That keeps an element that its format does not allow, in a valid feed.
func makeStray(el *feed.Element, space string) {
	if el.Name != "" && el.Space.URI == space {
		el.Space = ns.Stray
		for i := range el.Children {
			makeStray(&el.Children[i], space)
		}
	}
}

// element converts n. If inline is true, n is inside text, so its white space matters.
func (s *scope) element(n *xmltree.Node, inline bool) feed.Element {
	el := feed.Element{Space: spaceOf(n.Name), Name: n.Local}
	if s.Format == feed.RSS2 && n.Space == s.own {
		el.Space = feed.Namespace{}
	}
	if len(n.Attrs) > 0 {
		el.Attrs = make([]feed.Attr, len(n.Attrs))
	}
	base, isPodcast := s.rebase(s.base, n), n.Space == ns.Podcast.URI
	for i, a := range n.Attrs {
		isPodcastURL := isPodcast && (a.Local == "img" || a.Local == "uri")
		if a.Local == "url" || a.Local == "href" || isPodcastURL {
			a.Value = s.keptURL(n, base, a.Value)
		}
		el.Attrs[i] = toAttr(a)
	}
	if len(n.Children) == 0 {
		el.Text = n.Trimmed(false)
		if inline {
			el.Text = n.Text
		} else if n.Space == ns.Media.URI && typeOf(n) == "html" {
			el.Text = s.html(n, "Extensions", el.Text).HTML()
		} else if el.Text != "" && holdsURL(n) {
			el.Text = s.keptURL(n, base, el.Text)
		}
		return el
	}

	// Between elements, white space with a line break is only indentation.
	inline = inline || n.HasText
	isKept := func(s string) bool { return s != "" && (inline || !strings.Contains(s, "\n")) }
	count := len(n.Children)
	for _, c := range n.Children {
		if isKept(c.Tail) {
			count++
		}
	}
	if !s.expand(keptCost * int64(count)) {
		return el
	}
	outer := s.base
	s.base = base // for the descendants
	defer func() { s.base = outer }()
	if isKept(n.Text) {
		el.Text = n.Text
	}
	el.Children = make([]feed.Element, 0, count)
	for _, c := range n.Children {
		el.Children = append(el.Children, s.element(c, inline))
		if isKept(c.Tail) {
			el.Children = append(el.Children, feed.Element{Text: c.Tail})
		}
	}
	return el
}

func toAttr(a xmltree.Attr) feed.Attr {
	return feed.Attr{Space: spaceOf(a.Name), Name: a.Local, Value: a.Value}
}

// holdsURL reports whether the text of a module's element is a URL.
func holdsURL(n *xmltree.Node) bool {
	return n.Local == "new-feed-url" || (n.Local == "comment" && n.Space == ns.WFW.URI)
}

// keptURL makes a URL in a kept element absolute, since the element loses both
// its xml:base and the document's address. Without an xml:base, it changes only
// the known modules, where the value is certain to be a URL.
func (s *scope) keptURL(n *xmltree.Node, base, ref string) string {
	if base != "" && uri.Scheme(ref) == "" {
		return s.resolve(base, ref)
	}
	if trimmed := uri.Trim(ref); trimmed == "" || uri.Scheme(trimmed) != "" {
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
	return feed.Element{Space: ns.Atom, Name: name, Text: text}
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

// lostAttrs reports the attributes that are lost when an element is read into a field.
func (s *scope) lostAttrs(n *xmltree.Node) {
	for _, a := range n.Attrs {
		switch a.Local {
		case "about", "base", "domain", "duration", "fileSize", "href", "isPermaLink", "label",
			"length", "medium", "mode", "parseType", "rel", "resource", "scheme", "space", "src",
			"term", "title", "type", "uri", "url", "version":
		default:
			if a.Value != "" && (a.Local != "lang" || !strings.EqualFold(a.Value, s.language)) {
				s.notKept(n.Line, "", "attribute", a.String())
			}
		}
	}
}
