package feed

import (
	"slices"

	"github.com/feed/feed/internal/chars"
	"github.com/feed/feed/internal/xmlw"
)

// RSS 1.0 is RDF, which forbids much ordinary XML: an attribute with no
// namespace, say, as on atom:link. Such elements go into an XML literal,
// where RDF parsers take them whole and feed readers still find them.

// leaveRDF opens the XML literal of an RSS 1.0 channel or item, if it is not open.
func (d *document) leaveRDF() {
	if d.inRDF {
		d.xml.StartNS(nsFeed, "xml")
		d.xml.AttrNS(nsRDF, "parseType", "Literal")
		d.inRDF = false
	}
}

// isProperty reports whether el is a property element in RDF's grammar.
func isProperty(el Element) bool {
	if !isRDFName(el, "li", "value", "type") {
		return false
	}
	attrs := rdfAttrs(el)
	if len(attrs) == 1 && attrs[0].Space.URI == nsRDF.URI {
		switch a := attrs[0]; a.Name {
		case "parseType":
			return a.Value == "Literal" || a.Value == "Resource" && hasProperties(el)
		case "datatype":
			return len(el.Children) == 0
		}
	}
	if len(attrs) > 0 {
		return !el.hasText() && len(el.Children) == 0 && areProperties(attrs, "resource")
	}
	return len(el.Children) == 0 || !el.hasText() && len(el.Children) == 1 && isNode(el.Children[0])
}

// isNode reports whether el is a node element that names no resource, since
// a name could be one that the document has already used.
func isNode(el Element) bool {
	return isRDFName(el, "Bag", "Seq", "Alt", "Description") && areProperties(rdfAttrs(el), "") && hasProperties(el)
}

// isRDFName reports whether el has a namespace, and if that is RDF's own, one of the given names.
func isRDFName(el Element, names ...string) bool {
	return el.Space.URI != "" && (el.Space.URI != nsRDF.URI || slices.Contains(names, el.Name))
}

func hasProperties(el Element) bool {
	return !el.hasText() && !slices.ContainsFunc(el.Children, func(c Element) bool { return !isProperty(c) })
}

// areProperties reports whether each attribute is a property, or the one of RDF's own that is allowed.
func areProperties(attrs []Attr, allowed string) bool {
	return !slices.ContainsFunc(attrs, func(a Attr) bool {
		return a.Space.URI == "" || a.Space.URI == nsRDF.URI && a.Name != allowed
	})
}

// rdfAttrs returns the attributes of el but for xml:lang and the like.
func rdfAttrs(el Element) []Attr {
	return slices.DeleteFunc(slices.Clone(el.Attrs), func(a Attr) bool { return a.Space.URI == xmlw.XML.URI })
}

// hasText reports whether any of e's text will be written.
func (e Element) hasText() bool { return chars.Clean(e.Text) != "" }
