package feedread

import (
	"strings"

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
			b.WriteString(startTag(c) + ">")
		}
		writeText(b, c)
		b.WriteString(c.Tail)
	}
}

var (
	textEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")
	attrEscaper = strings.NewReplacer("&", "&amp;", `"`, "&quot;")
)

// tagName drops the prefix of the vocabularies that HTML has built in.
func tagName(n *xmltree.Node) string {
	switch n.Space {
	case nsXHTML, "http://www.w3.org/2000/svg", "http://www.w3.org/1998/Math/MathML":
		return n.Local
	}
	return n.String()
}

// startTag returns the start tag of n, without its ">".
func startTag(n *xmltree.Node) string {
	var b strings.Builder
	b.WriteString("<" + tagName(n))
	for _, a := range n.Attrs {
		if b.WriteString(" " + a.String()); a.Value != "" || !n.Unclosed {
			b.WriteString(`="` + attrEscaper.Replace(a.Value) + `"`)
		}
	}
	return b.String()
}

// writeHTML writes n as HTML, in which only a void element can close itself.
func writeHTML(b *strings.Builder, n *xmltree.Node) {
	if isProse(n) {
		b.WriteString(textEscaper.Replace(startTag(n) + ">"))
	} else {
		b.WriteString(startTag(n) + ">")
	}
	if n.Local == "script" || n.Local == "style" {
		b.WriteString(strings.ReplaceAll(text(n), "</", `<\/`))
	} else {
		writeContent(b, n)
	}
	if !n.Unclosed && !isVoid(n.Local) {
		b.WriteString("</" + tagName(n) + ">")
	}
}

func writeContent(b *strings.Builder, n *xmltree.Node) {
	b.WriteString(textEscaper.Replace(n.Text))
	for _, c := range n.Children {
		writeHTML(b, c)
		b.WriteString(textEscaper.Replace(c.Tail))
	}
}

// xhtml returns the content of n as HTML, without the element that wraps it.
func xhtml(n *xmltree.Node) string {
	if c := n.Children[0]; len(n.Children) == 1 && !n.HasText && (c.Local == "div" || c.Local == "body") {
		n = c
	}
	var b strings.Builder
	writeContent(&b, n)
	return strings.TrimSpace(b.String())
}
