package feedread

import (
	"bytes"
	"strings"

	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/htmlscan"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/xmltree"
)

// This file turns elements back into text and HTML.

// isReallyText reports whether a tag is really text, as in "Vec<T>".
func isReallyText(n *xmltree.Node) bool {
	return n.Unclosed && !htmlscan.IsElement(n.Local) && !htmlscan.IsVoid(n.Local)
}

// writeText writes the text in n and its descendants.
func writeText(b *strings.Builder, n *xmltree.Node) {
	b.WriteString(n.Text)
	for _, c := range n.Children {
		switch {
		case strings.EqualFold(c.Local, "br"):
			b.WriteByte(' ')
		case c.Unclosed:
			b.Write(appendStartTag(nil, c))
		}
		writeText(b, c)
		b.WriteString(c.Tail)
	}
}

var attrEscaper = chars.NewEscaper("&", "&amp;", `"`, "&quot;")

// tagName drops the prefix of the vocabularies that HTML has built in.
func tagName(n *xmltree.Node) string {
	switch n.Space {
	case ns.XHTML.URI, "http://www.w3.org/2000/svg", "http://www.w3.org/1998/Math/MathML":
		return n.Local
	}
	return n.String()
}

func appendStartTag(b []byte, n *xmltree.Node) []byte {
	b = append(append(b, '<'), tagName(n)...)
	for _, a := range n.Attrs {
		b = append(append(b, ' '), a.String()...)
		if a.Value != "" || !n.Unclosed {
			b = append(attrEscaper.Append(append(b, '=', '"'), a.Value), '"')
		}
	}
	return append(b, '>')
}

// appendHTML appends n as HTML, in which only a void element can close itself.
func appendHTML(b []byte, n *xmltree.Node) []byte {
	if isReallyText(n) {
		b = chars.HTML.Append(b, string(appendStartTag(nil, n)))
	} else {
		b = appendStartTag(b, n)
	}
	if n.Local == "script" || n.Local == "style" {
		b = append(b, strings.ReplaceAll(text(n), "</", `<\/`)...)
	} else {
		b = appendContent(b, n)
	}
	if !n.Unclosed && !htmlscan.IsVoid(n.Local) {
		b = append(append(append(b, '<', '/'), tagName(n)...), '>')
	}
	return b
}

func appendContent(b []byte, n *xmltree.Node) []byte {
	b = chars.HTML.Append(b, n.Text)
	for _, c := range n.Children {
		b = chars.HTML.Append(appendHTML(b, c), c.Tail)
	}
	return b
}

// xhtml returns the content of n as HTML, without the element that wraps it.
func xhtml(n *xmltree.Node) string {
	if c := n.Children; len(c) == 1 && !n.HasText && (c[0].Local == "div" || c[0].Local == "body") {
		n = c[0]
	}
	return chars.View(bytes.TrimSpace(appendContent(make([]byte, 0, len(n.Source)), n)))
}
