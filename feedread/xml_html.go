package feedread

import (
	"bytes"
	"strings"

	"github.com/feed/feed/internal/chars"
	"github.com/feed/feed/internal/xmltree"
)

// This file turns elements back into text and HTML.

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for w := range strings.FieldsSeq(words) {
		set[w] = true
	}
	return set
}

var (
	voidElements = wordSet("area base br col embed hr img input link meta param source track wbr")

	// htmlElements lacks the names that feeds have too: link, source, summary and title.
	htmlElements = wordSet(`a abbr acronym address article aside audio b big blockquote body br button caption center cite
		code dd del details div dl dt em embed figcaption figure font footer form h1 h2 h3 h4 h5 h6 head header hr html i
		iframe img input ins kbd label li main mark meta nav noscript object ol p param picture pre q s samp script section
		small span strike strong style sub sup table tbody td tfoot th thead time tr tt u ul var video wbr`)
)

func isVoid(name string) bool { return voidElements[strings.ToLower(name)] }
func isHTML(name string) bool { return htmlElements[strings.ToLower(name)] }

// isProse reports whether a tag was never meant as one, like that of "Vec<T>".
func isProse(n *xmltree.Node) bool { return n.Unclosed && !isHTML(n.Local) && !isVoid(n.Local) }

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

var attrEscaper = chars.NewEscaper(map[byte]string{'&': "&amp;", '"': "&quot;"}, "&", `"`)

// tagName drops the prefix of the vocabularies that HTML has built in.
func tagName(n *xmltree.Node) string {
	switch n.Space {
	case nsXHTML, "http://www.w3.org/2000/svg", "http://www.w3.org/1998/Math/MathML":
		return n.Local
	}
	return n.String()
}

func appendStartTag(b []byte, n *xmltree.Node) []byte {
	b = append(append(b, '<'), tagName(n)...)
	for _, a := range n.Attrs {
		if b = append(append(b, ' '), a.String()...); a.Value != "" || !n.Unclosed {
			b = append(attrEscaper.Append(append(b, '=', '"'), a.Value), '"')
		}
	}
	return append(b, '>')
}

// appendHTML appends n as HTML, in which only a void element can close itself.
func appendHTML(b []byte, n *xmltree.Node) []byte {
	if isProse(n) {
		b = chars.HTML.Append(b, string(appendStartTag(nil, n)))
	} else {
		b = appendStartTag(b, n)
	}
	if n.Local == "script" || n.Local == "style" {
		b = append(b, strings.ReplaceAll(text(n), "</", `<\/`)...)
	} else {
		b = appendContent(b, n)
	}
	if !n.Unclosed && !isVoid(n.Local) {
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
	if c := n.Children[0]; len(n.Children) == 1 && !n.HasText && (c.Local == "div" || c.Local == "body") {
		n = c
	}
	return string(bytes.TrimSpace(appendContent(make([]byte, 0, len(n.Source)), n)))
}
