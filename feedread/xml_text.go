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

var (
	// htmlSign matches an end tag or a reference. A start tag alone proves
	// little: plain text speaks of <div> and Vec<T>.
	htmlSign = regexp.MustCompile(`(?i)</[a-z][a-z0-9]*>|<br ?/?>|<img\s+[a-z]+=|&(#[0-9]+|#x[0-9a-f]+|[a-z][a-z0-9]+);`)

	// inlineTag matches what follows the "<" of a tag that only styles its text.
	inlineTag = regexp.MustCompile(`(?i)^(/?)(a|abbr|acronym|b|big|cite|code|del|em|font|i|ins|kbd|mark|q|s|samp|small|span|strike|strong|sub|sup|tt|u|var)` +
		`(?:\s+[\w:-]+\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'>]+))*\s*>`)
)

func looksLikeHTML(t string) bool {
	if !strings.Contains(t, ">") && !strings.Contains(t, ";") || !strings.ContainsAny(t, "<&") {
		return false
	}
	m := htmlSign.FindString(t)
	if name, ok := strings.CutPrefix(m, "</"); ok {
		return isHTML(strings.TrimSuffix(name, ">"))
	}
	return m != "" && !strings.HasSuffix(html.UnescapeString(m), ";")
}

// hasHTML reports whether the text t of n, which ought to be plain, is HTML.
// The way to say in RSS that it is not is to escape it by hexadecimal references.
func hasHTML(n *xmltree.Node, t string) bool {
	return looksLikeHTML(t) && !strings.Contains(n.Source, "&#x26;") && !strings.Contains(n.Source, "&#x3C;")
}

// isStyled reports whether all the tags in t, if any, are inline ones in pairs
// around text. Any other tag is one of its words, as in "The <br> element".
func isStyled(t string) bool {
	type start struct {
		name string
		end  int
	}
	var open []start
	pieces := strings.Split(t, "<")
	at := len(pieces[0])
	for _, piece := range pieces[1:] {
		m := inlineTag.FindStringSubmatch(piece)
		switch last := len(open) - 1; {
		case m == nil:
			if strings.IndexFunc(piece, startsTag) == 0 {
				return false
			}
		case m[1] == "":
			open = append(open, start{m[2], at + 1 + len(m[0])})
		case last < 0 || !strings.EqualFold(open[last].name, m[2]):
			return false
		default:
			// Tags that stand clear of what is between them are spoken of: "<b> and </b>".
			if inside := t[open[last].end:at]; inside == "" || inside[0] == ' ' && inside[len(inside)-1] == ' ' {
				return false
			}
			open = open[:last]
		}
		at += 1 + len(piece)
	}
	return len(open) == 0
}

func startsTag(c rune) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '/' || c == '!' || c == '?'
}

func hasTags(t feed.Text) bool { return t.IsHTML() && strings.Contains(t.HTML(), "<") }

// plain reads a title, a name or the like.
func (s *scope) plain(n *xmltree.Node, field string) string {
	if n.Space == nsAtom || n.Space == nsAtom03 || s.isAtom() && (n.Space == s.own || n.Space == "") {
		t := s.atomText(n, field)
		if hasTags(t) {
			s.notKept(n.Line, field, "markup in", n.String())
		}
		return t.Plain()
	}
	t := s.words(n, field)
	if hasHTML(n, t) && isStyled(t) {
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
	base := page
	if base == "" {
		base = cmp.Or(absolute(r.Channel.Link), r.fallbackBase())
	}
	if base == "" {
		return feed.HTML(markup)
	}
	resolved := r.resolveHTML(markup, base)
	if resolved != markup {
		r.note(feed.Warning, "relative-url", line, field, "the HTML has relative URLs, which break in many readers; they are resolved against %q; make them absolute", base)
	}
	return feed.HTML(resolved)
}
