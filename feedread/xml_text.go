package feedread

import (
	"cmp"
	"html"
	"slices"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/lazy"
	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/htmlscan"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/xmltree"
	"github.com/feed/feed/internal/syntax/xmlw"
)

// text returns all the text in an element.
func text(n *xmltree.Node) string {
	if len(n.Children) == 0 {
		return n.Trimmed(false)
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

// resource returns the address that an element points to with rdf:resource, or else its text.
func resource(n *xmltree.Node) string { return cmp.Or(n.Attr("resource"), text(n)) }

// textOnly returns the text of an element that should hold nothing else.
func (s *scope) textOnly(n *xmltree.Node, field string) string {
	if len(n.Children) > 0 {
		s.warn(codes.MarkupInText, n.Line, field,
			"%q has elements inside it, and readers may lose their text; "+
				"only the text is read; remove or escape them", n.String())
	}
	return text(n)
}

// inlineTag matches what follows the "<" of a tag that only styles its text.
var inlineTag = lazy.Regexp(`(?i)^(/?)(a|abbr|acronym|b|big|cite|code|del|em|font|i|ins|` +
	`kbd|mark|q|s|samp|small|span|strike|strong|sub|sup|tt|u|var)` +
	`(?:\s+[\w:-]+\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'>]+))*\s*>`)

// hasHTML reports whether the text t of n, which should be plain, is HTML.
// In RSS, hexadecimal references are the way to mark text as plain.
func hasHTML(n *xmltree.Node, t string) bool {
	return htmlscan.FindMarkup(t) != "" &&
		!strings.Contains(n.Source, "&#x26;") && !strings.Contains(n.Source, "&#x3C;")
}

// isStyled reports whether all the tags in t, if any, are inline ones in pairs
// around text. Any other tag is meant as text, as in "The <br> element".
func isStyled(t string) bool {
	type start struct {
		name string
		end  int
	}
	if len(t) > 4<<10 { // no title, and too slow to match
		return !strings.Contains(t, "<")
	}
	var open []start
	pieces := strings.Split(t, "<")
	at := len(pieces[0])
	for _, piece := range pieces[1:] {
		m := inlineTag().FindStringSubmatch(piece)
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
			// Tags with spaces on both inner sides are meant as text: "<b> and </b>".
			inside := t[open[last].end:at]
			if inside == "" || (inside[0] == ' ' && inside[len(inside)-1] == ' ') {
				return false
			}
			open = open[:last]
		}
		at += 1 + len(piece)
	}
	return len(open) == 0
}

func startsTag(c rune) bool {
	return ('a' <= c|0x20 && c|0x20 <= 'z') || c == '/' || c == '!' || c == '?'
}

func hasTags(t feed.Text) bool { return t.IsHTML() && strings.Contains(t.HTML(), "<") }

// plain reads a title, a name or the like.
func (s *scope) plain(n *xmltree.Node, field string) string {
	if n.Space == ns.Atom.URI || n.Space == ns.Atom03.URI || (s.isOwn(n) && s.isAtom()) {
		t := s.atomText(n, field)
		if hasTags(t) {
			s.notKept(n.Line, field, "markup in", n.String())
		}
		return s.titleText(t)
	}
	t := s.textOnly(n, field)
	if hasHTML(n, t) && isStyled(t) {
		s.warn(codes.HTMLInText, n.Line, field,
			"%q is HTML where plain text belongs, and some readers show it as it is; "+
				"its text is read; escape once, and leave out tags", t)
		return s.titleText(feed.HTML(t))
	}
	return t
}

// titleText returns t as plain text, in a way that keeps any ID derived from it.
func (r *reader) titleText(t feed.Text) string {
	if t.IsHTML() && r.lacksID {
		return htmlscan.TitleText(t.String())
	}
	return t.Plain()
}

// prose reads an element that should be plain, into a field that can be HTML.
func (s *scope) prose(n *xmltree.Node, field string) feed.Text {
	if plain, ok := s.plainAsHTML(n); ok {
		return feed.Plain(plain)
	}
	if t := text(n); len(n.Children) == 0 && !hasHTML(n, t) {
		return feed.Plain(t)
	}
	// Podcast apps take HTML in a show's description. The bound keeps the cost linear.
	isITunes := func(p part) bool { return p.Space == ns.ITunes.URI }
	if !slices.ContainsFunc(s.parts[:min(len(s.parts), 100)], isITunes) {
		s.note(feed.Info, codes.HTMLInText, n.Line, field,
			"%q should be plain text, and some readers show its markup as it is; "+
				"it is read as HTML", n.String())
	}
	return s.html(n, field, s.htmlSource(n, field))
}

// markup reads an element of RSS that holds HTML. It returns plain text if that loses nothing.
func (s *scope) markup(n *xmltree.Node, field string) feed.Text {
	t := s.htmlSource(n, field)
	lines := t
	if s.own == ns.RSS1.URI && field == "Summary" && s.hasID && !strings.Contains(t, "\n") {
		lines = strings.ReplaceAll(t, "<br>", "\n") // the only markup that plain text needs
	}
	if plain, ok := asPlain(lines); ok && len(n.Children) == 0 && !isWrapped(t) {
		return feed.Plain(plain)
	}
	return s.html(n, field, t)
}

// plainAsHTML returns the text of an element, if it is spelt exactly as the
// encoder spells plain text that it has made HTML.
func (s *scope) plainAsHTML(n *xmltree.Node) (plain string, ok bool) {
	isOtherHTML := strings.Contains(n.Source, "<") || strings.Contains(n.Source, "&lt;")
	if s.lacksID || isOtherHTML || !strings.Contains(n.Source, "&#x") {
		return "", false
	}
	plain = html.UnescapeString(strings.ReplaceAll(n.Text, "<br>", "\n"))
	return plain, string(xmlw.AppendText(nil, plain, xmlw.PlainAsHTML)) == n.Source
}

// isWrapped reports whether text has indented lines, a sign that its line breaks
// only lay out the source. In plain text they would show.
func isWrapped(text string) bool {
	return strings.Contains(text, "\n ") || strings.Contains(text, "\n\t")
}

// asPlain returns the text of HTML that has no tags, if escaping gives that HTML again.
func asPlain(markup string) (plain string, ok bool) {
	if strings.Contains(markup, "<") {
		return "", false
	}
	if !strings.Contains(markup, "&") && !strings.Contains(markup, ">") {
		return markup, markup == "" || !chars.IsBlank(markup)
	}
	plain = html.UnescapeString(markup)
	return plain, !chars.IsBlank(plain) && string(chars.HTML.Append(nil, plain)) == markup
}

// htmlSource returns the HTML that an element holds, escaped or not.
func (s *scope) htmlSource(n *xmltree.Node, field string) string {
	if len(n.Children) == 0 {
		if t := s.unwrapped(n.Trimmed(true)); strings.TrimSpace(t) != "" {
			return t
		}
		return ""
	}
	s.warn(codes.UnescapedHTML, n.Line, field,
		"the HTML in %q is not escaped, so many readers lose it; "+
			"it is read as HTML; put it in a CDATA section", n.String())
	b := []byte(n.Text)
	for _, c := range n.Children {
		b = append(appendHTML(b, c), c.Tail...)
	}
	return strings.TrimSpace(string(b))
}

// unwrapped returns HTML without a CDATA section that a publisher has escaped
// along with it, unless that would change the ID that is derived from it.
func (r *reader) unwrapped(markup string) string {
	if r.lacksID {
		return markup
	}
	return htmlscan.UnwrapCDATA(markup)
}

// html returns markup from the element n, with absolute URLs.
func (s *scope) html(n *xmltree.Node, field, markup string) feed.Text {
	if base := s.rebase(s.base, n); base != "" {
		return feed.HTML(s.resolveHTML(markup, base))
	}
	return s.pageHTML(n.Line, field, markup, s.page)
}
