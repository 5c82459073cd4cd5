package xmlw

import (
	"slices"

	"github.com/feed/feed/internal/syntax/ns"
)

// IsProperty reports whether e is a property element in the grammar of RDF/XML.
// That grammar forbids much ordinary XML, such as an attribute with no namespace.
func (e Element) IsProperty() bool {
	if !e.hasRDFName("li", "value", "type") {
		return false
	}
	attrs, children := 0, 0
	var attr *Node
	var child Element
	for a := range e.Attrs() {
		if a.Space.URI != ns.XML.URI {
			attrs, attr = attrs+1, a
		}
	}
	for c := range e.Children() {
		children, child = children+1, c
	}
	if attrs == 1 && attr.Space.URI == ns.RDF.URI {
		switch attr.Name {
		case "parseType":
			return attr.Text == "Literal" || (attr.Text == "Resource" && e.holdsProperties())
		case "datatype":
			return children == 0
		}
	}
	if attrs > 0 {
		return e[0].Text == "" && children == 0 && e.attrsAreProperties("resource")
	}
	return children == 0 || (e[0].Text == "" && children == 1 && child.isBlankNode())
}

// isBlankNode reports whether e is a node element that names no resource.
// A name could be one that the document has already used.
func (e Element) isBlankNode() bool {
	return e.hasRDFName("Bag", "Seq", "Alt", "Description") &&
		e.attrsAreProperties("") && e.holdsProperties()
}

// hasRDFName reports whether e has a namespace, and if that is RDF's own, one of the given names.
func (e Element) hasRDFName(names ...string) bool {
	space := e[0].Space.URI
	return space != "" && (space != ns.RDF.URI || slices.Contains(names, e[0].Name))
}

func (e Element) holdsProperties() bool {
	for child := range e.Children() {
		if !child.IsProperty() {
			return false
		}
	}
	return e[0].Text == ""
}

// attrsAreProperties reports whether each attribute of e is a property, or
// the one of RDF's own that is allowed.
func (e Element) attrsAreProperties(allowed string) bool {
	for a := range e.Attrs() {
		if a.Space.URI == "" || (a.Space.URI == ns.RDF.URI && a.Name != allowed) {
			return false
		}
	}
	return true
}
