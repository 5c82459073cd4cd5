// Package xmltree reads XML into a tree, even if it is not well-formed, and
// reports each fault that it recovers from. It never loads a DTD or expands an
// entity that a DTD declares.
package xmltree

import "strings"

// A Name is the name of an element or an attribute.
// Equal names in a document usually share one pointer.
type Name struct {
	Space  string // the namespace's URI
	Prefix string
	Local  string

	// Memo is where the caller can cache something that it derives from the name.
	Memo string

	written string
	scope   int // parser.scope when Space was last resolved
}

// String returns the name as it is written.
func (n *Name) String() string {
	if n.written == "" { // it was not parsed
		return strings.TrimPrefix(n.Prefix+":"+n.Local, ":")
	}
	return n.written
}

// An Attr is an attribute other than a namespace declaration.
type Attr struct {
	*Name
	Value string
}

// A Node is an element.
//
// Only Source points into the document. The other strings are copies, so the
// caller can keep them and reuse the document's memory.
type Node struct {
	*Name
	Attrs    []Attr
	Children []*Node
	Text     string // what precedes the first child
	Tail     string // what follows the end tag, up to the next tag
	Source   string // the content as it is written
	Line     int

	HasText  bool // there is more than bare white space around the children
	Unclosed bool // the end tag is missing
	Cut      bool // the document ends inside the element
}

// Attr returns the value of the attribute with the given local name, in any
// letter case. An attribute with no namespace wins over one with a namespace.
func (n *Node) Attr(local string) string {
	value := ""
	for _, a := range n.Attrs {
		if len(a.Local) == len(local) && strings.EqualFold(a.Local, local) {
			if a.Space == "" {
				return a.Value
			}
			value = a.Value
		}
	}
	return value
}

// Child returns the first child with the given local name, in any letter case, or nil.
func (n *Node) Child(local string) *Node {
	for _, c := range n.Children {
		if len(c.Local) == len(local) && strings.EqualFold(c.Local, local) {
			return c
		}
	}
	return nil
}

// Trimmed returns the text of a node that has no children, without the white
// space around it. White space written as a character reference is deliberate,
// and stays. With keepCDATA, so does white space inside a CDATA section.
func (n *Node) Trimmed(keepCDATA bool) string {
	// What is cut is the white space at each end of the source, if that is less than the text's.
	text, source := trimLeft(n.Text), trimLeft(n.Source)
	if strings.HasPrefix(source, "&#") || (keepCDATA && strings.HasPrefix(source, cdataStart)) {
		text = n.Text[min(len(n.Source)-len(source), len(n.Text)-len(text)):]
	}
	trimmed, end := trimRight(text), trimRight(source)
	if strings.HasSuffix(end, ";") || (keepCDATA && strings.HasSuffix(end, cdataEnd)) {
		return text[:max(len(text)-len(source)+len(end), len(trimmed))]
	}
	return trimmed
}
