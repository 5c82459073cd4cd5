package feed

import (
	"strconv"
	"strings"

	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/uri"
	"github.com/feed/feed/internal/syntax/xmlw"
)

// This file turns the Elements of an extension into XML, or says why they cannot be.

// maxDepth bounds the nesting of an Element or an Outline, which could otherwise be a cycle.
const maxDepth = 200

// elements appends to out each of the elements that can be XML.
func (p place) elements(out xmlw.Fragment, list []Element) xmlw.Fragment {
	for i := range list {
		out = p.element(out, &list[i], 0)
	}
	return out
}

// element appends el to out, with its text repaired. If el cannot be XML,
// it fails and appends nothing.
func (p place) element(out xmlw.Fragment, el *Element, depth int) xmlw.Fragment {
	isUnnamed := el.Name == "" && el.Space == Namespace{}
	isText := depth > 0 && isUnnamed && len(el.Attrs)+len(el.Children) == 0
	isValid := p.validDepth(depth) && (isText || p.validName(el.Space, el.Name))
	if !isValid || !p.validAttrs(el.Name, el.Attrs) {
		return out
	}
	start := out.Start(el.Space, el.Name, p.clean("", el.Text))
	for _, a := range el.Attrs {
		out.Attr(a.Space, a.Name, p.clean("", a.Value))
	}
	for i := range el.Children {
		before := len(out)
		out = p.element(out, &el.Children[i], depth+1)
		if len(out) == before {
			return out[:start]
		}
	}
	out.End(start)
	return out
}

func (p place) validDepth(depth int) bool {
	if depth == maxDepth {
		p.fail(codes.BadExtension, "",
			"elements are nested more than "+strconv.Itoa(maxDepth)+" deep")
	}
	return depth < maxDepth
}

func (p place) validAttrs(element string, attrs []Attr) bool {
	if len(attrs) == 0 {
		return true
	}
	seen := map[[2]string]bool{}
	for _, a := range attrs {
		key := [2]string{a.Space.URI, a.Name}
		switch {
		case !p.validName(a.Space, a.Name):
			return false
		case a.Name == "xmlns" && a.Space.URI == "":
			p.fail(codes.BadExtension, "",
				"element %s has an xmlns attribute; set its Space instead", element)
			return false
		case seen[key]:
			p.fail(codes.BadExtension, "", "element %s has the attribute %s twice", element, a.Name)
			return false
		}
		seen[key] = true
	}
	return true
}

func (p place) validName(s Namespace, name string) bool {
	isReserved := strings.EqualFold(s.Prefix, "xml") || strings.EqualFold(s.Prefix, "xmlns")
	switch {
	case !xmlw.IsName(name):
		p.fail(codes.BadExtension, "", "%s is not an XML name; a prefix belongs in Space", name)
	case s == Namespace{}, s.URI == ns.XML.URI, s == p.validSpace:
		return true
	case !uri.IsIRI(s.URI) || s.URI == ns.XMLNS.URI:
		p.fail(codes.BadExtension, "",
			"the namespace of %s must be an absolute URI, not %s", name, s.URI)
	case isReserved, s.Prefix != "" && !xmlw.IsName(s.Prefix):
		p.fail(codes.BadExtension, "", "%s cannot be the prefix of a namespace", s.Prefix)
	default:
		p.validSpace = s
		return true
	}
	return false
}
