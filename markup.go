package feed

import (
	"slices"

	"github.com/feed/feed/internal/chars"
	"github.com/feed/feed/internal/xmlw"
)

// This file has the steps from which the XML formats are laid out. Each
// writes nothing for an empty value, nor for one that an extension replaces.

// root starts a document whose own elements are in the namespace own.
func (d *document) root(s xmlw.Space, name string, own xmlw.Space) {
	d.own = own.URI
	d.xml.Root(s, name, own.URI, d.compact)
}

func (d *document) endRoot() { d.xml.End() }

func (d *document) replaced(space, name string) bool {
	return d.ext.explicit != nil && d.ext.explicit[elementKey{space, name, ""}]
}

// start starts one of the format's own elements, unless it is replaced.
func (d *document) start(name string) bool {
	if d.replaced(d.own, name) {
		return false
	}
	d.xml.Start(name)
	return true
}

// startNS starts an element of a module, unless it is replaced.
func (d *document) startNS(s xmlw.Space, name string) bool {
	if d.replaced(s.URI, name) {
		return false
	}
	d.xml.StartNS(s, name)
	return true
}

// leaf writes one of the format's own elements, with a value such as a URL.
func (d *document) leaf(name, value string) {
	if value != "" {
		d.writeLeaf(name, value, xmlw.Named) // apart, so that the test above is inlined
	}
}

// prose is like leaf, for plain text in RSS. Readers guess whether that is
// HTML, and are least often wrong when it has numeric references.
func (d *document) prose(name, text string) {
	if text != "" {
		d.writeLeaf(name, text, xmlw.Numeric)
	}
}

// token is like leaf, for a date or a number, which needs no escaping.
func (d *document) token(name, value string) {
	if value != "" {
		d.writeLeaf(name, value, nil)
	}
}

func (d *document) writeLeaf(name, value string, e *chars.Escaper) {
	if !d.replaced(d.own, name) {
		d.xml.Leaf(name, value, e)
	}
}

// leafNS is like prose, for an element of a module.
func (d *document) leafNS(s xmlw.Space, name, value string) {
	if value != "" {
		d.writeLeafNS(s, name, value)
	}
}

func (d *document) writeLeafNS(s xmlw.Space, name, value string) {
	if d.startNS(s, name) {
		d.endWith(value)
	}
}

// htmlNS writes an element that holds HTML.
func (d *document) htmlNS(s xmlw.Space, name string, t Text) {
	if !t.IsZero() && d.startNS(s, name) {
		d.xml.CDATA(d.markup(t))
		d.xml.End()
	}
}

// endWith ends the current element with text.
func (d *document) endWith(text string) {
	d.xml.Text(text, xmlw.Numeric)
	d.xml.End()
}

// child writes a part of an element, which nothing replaces by itself.
func (d *document) child(name, value string) {
	if value != "" {
		d.xml.Leaf(name, value, xmlw.Named)
	}
}

// extensions writes the elements of the current channel's or item's extensions.
func (d *document) extensions() {
	for _, el := range d.ext.elements {
		d.element(el)
	}
}

func (d *document) element(el Element) {
	if el.isText() {
		d.xml.Text(chars.Clean(el.Text), xmlw.Named)
		return
	}
	d.startElement(el)
	if slices.ContainsFunc(el.Children, Element.isText) {
		d.xml.Inline()
	}
	d.xml.Text(chars.Clean(el.Text), xmlw.Named)
	for _, child := range el.Children {
		d.element(child)
	}
	d.xml.End()
}

func (d *document) startElement(el Element) {
	d.xml.StartNS(el.Space.space(), el.Name)
	for _, a := range el.Attrs {
		d.xml.AttrNS(a.Space.space(), a.Name, chars.Clean(a.Value))
	}
}
