package feedread

import (
	"cmp"
	"html"
	"regexp"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/chars"
	"github.com/feed/feed/internal/xmltree"
)

// text returns all the text in an element.
func text(n *xmltree.Node) string {
	if len(n.Children) == 0 {
		if t := n.Trimmed(false); t != "" {
			return t
		}
		return "" // and no pointer into the document
	}
	var b strings.Builder
	writeText(&b, n)
	return strings.TrimSpace(b.String())
}

func childText(n *xmltree.Node, local string) string {
	if c := n.Child(local); c != nil {
		return text(c)
	}
	return ""
}

// resource returns the address that an element points to in RDF's way, or else as text.
func resource(n *xmltree.Node) string { return cmp.Or(n.Attr("resource"), text(n)) }

// words returns the text of an element that should hold nothing else.
func (s *scope) words(n *xmltree.Node, field string) string {
	if len(n.Children) > 0 {
		s.note(feed.Warning, "markup-in-text", n.Line, field, "%q has elements inside it, and readers may lose their text; only the text is read; remove or escape them", n.String())
	}
	return text(n)
}

// looksLikeHTML matches an end tag or a reference. A start tag alone proves
// little: plain text speaks of <div> and Vec<T>.
var looksLikeHTML = regexp.MustCompile(`(?i)</[a-z][a-z0-9]*>|<br ?/?>|<img\s+[a-z]+=|&(#[0-9]+|#x[0-9a-f]+|[a-z][a-z0-9]+);`)

// hasHTML reports whether the text t of n, which ought to be plain, is HTML.
// The way to say in RSS that it is not is to escape it by hexadecimal references.
func hasHTML(n *xmltree.Node, t string) bool {
	if !strings.ContainsAny(t, "<&") || !strings.Contains(t, ">") && !strings.Contains(t, ";") ||
		strings.Contains(n.Source, "&#x26;") || strings.Contains(n.Source, "&#x3C;") {
		return false
	}
	m := looksLikeHTML.FindString(t)
	if name, ok := strings.CutPrefix(m, "</"); ok {
		return isHTML(strings.TrimSuffix(name, ">"))
	}
	return m != "" && !strings.HasSuffix(html.UnescapeString(m), ";")
}

// plain reads a title, a name or the like.
func (s *scope) plain(n *xmltree.Node, field string) string {
	if n.Space == nsAtom || n.Space == nsAtom03 || s.isAtom() && (n.Space == s.own || n.Space == "") {
		return s.atomText(n, field).Plain()
	}
	t := s.words(n, field)
	if hasHTML(n, t) {
		s.note(feed.Warning, "html-in-text", n.Line, field, "%q is HTML where plain text belongs, and some readers show it as it stands; its text is read; escape once, and leave out tags", t)
		return feed.HTML(t).Plain()
	}
	return t
}

// prose reads an element that ought to be plain, into a field that can be HTML.
func (s *scope) prose(n *xmltree.Node, field string) feed.Text {
	if t := text(n); len(n.Children) == 0 && !hasHTML(n, t) {
		return feed.Plain(t)
	}
	s.note(feed.Info, "html-in-text", n.Line, field, "%q should be plain text, and some readers show its markup as it stands; it is read as HTML", n.String())
	return s.html(n, field, s.htmlSource(n, field))
}

// markup reads an element of RSS that holds HTML.
func (s *scope) markup(n *xmltree.Node, field string) feed.Text {
	t := s.htmlSource(n, field)
	if strings.IndexByte(t, '<') < 0 {
		if plain := html.UnescapeString(t); plain == t && !strings.ContainsAny(t, "&>") || string(chars.HTML.Append(nil, plain)) == t {
			return feed.Plain(plain)
		}
	}
	return s.html(n, field, t)
}

// htmlSource returns the HTML that an element holds, escaped or not.
func (s *scope) htmlSource(n *xmltree.Node, field string) string {
	if len(n.Children) == 0 {
		if t := n.Trimmed(true); strings.TrimSpace(t) != "" {
			return t
		}
		return ""
	}
	s.note(feed.Warning, "unescaped-html", n.Line, field, "the HTML in %q is not escaped, so many readers lose it; it is read as HTML; put it in a CDATA section", n.String())
	b := []byte(n.Text)
	for _, c := range n.Children {
		b = append(appendHTML(b, c), c.Tail...)
	}
	return strings.TrimSpace(string(b))
}

// html returns markup from the element n, with absolute URLs.
func (s *scope) html(n *xmltree.Node, field, markup string) feed.Text {
	if base := s.rebase(s.base, n); base != "" {
		return feed.HTML(s.resolveHTML(markup, base))
	}
	return s.pageHTML(n.Line, field, markup, s.page)
}

// pageHTML returns markup that has no base of its own, with its URLs
// resolved against the page that it is from, if known.
func (r *reader) pageHTML(line int, field, markup, page string) feed.Text {
	base := cmp.Or(page, absolute(r.Channel.Link), r.fallbackBase())
	if base == "" {
		return feed.HTML(markup)
	}
	resolved := r.resolveHTML(markup, base)
	if resolved != markup {
		r.note(feed.Warning, "relative-url", line, field, "the HTML has relative URLs, which break in many readers; they are resolved against %q; make them absolute", base)
	}
	return feed.HTML(resolved)
}
