package podcast

import (
	"html"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/htmlscan"
	"github.com/feed/feed/sanitize"
)

// htmlDescription returns the HTML to write as a show's description in RSS 2.0,
// which otherwise has plain text there. It returns "" if plain text will do.
func htmlDescription(s feed.Scope) string {
	if s.Format != feed.RSS2 || s.Channel == nil || !s.Channel.Description.IsHTML() {
		return ""
	}
	text := directoryHTML(s.Channel.Description.HTML())
	if !strings.Contains(text, "<") || chars.IsBlank(feed.HTML(text).Plain()) {
		return ""
	}
	return text
}

// directoryHTML returns s with only the tags that Apple and PSP-1 allow:
// paragraphs, lists, links and emphasis. Other blocks become line breaks.
func directoryHTML(s string) string {
	var b strings.Builder
	var midLine, breakDue bool
	inline := func(s string) {
		if !chars.IsBlank(s) {
			if breakDue && midLine {
				b.WriteString("<br>")
			}
			midLine, breakDue = true, false
		}
		b.WriteString(s)
	}

	// Sanitized HTML has balanced tags with lower-case names, and nothing hidden.
	for t := range htmlscan.Tokens(sanitize.HTML(s).HTML()) {
		if t.Name == "annotation" && t.End {
			continue // a formula's source, which is not shown
		}
		inline(t.Text)
		switch t.Name {
		case "p", "ol", "ul", "li", "br":
			b.WriteString(tag(t))
			midLine = false
		case "a", "b", "i", "em", "strong":
			inline(tag(t))
		default:
			breakDue = breakDue || t.IsBlock()
		}
	}
	return strings.TrimSpace(b.String())
}

// tag returns a tag with no attribute but href. A link to a place in the text has
// none, since that place is not kept.
func tag(t htmlscan.Token) string {
	if t.End {
		return "</" + t.Name + ">"
	}
	for name, value := range t.Attrs() {
		if name == "href" && !strings.HasPrefix(value, "#") {
			return `<a href="` + html.EscapeString(value) + `">`
		}
	}
	return "<" + t.Name + ">"
}

// itemHTML returns text as it is written in an item's description.
func itemHTML(s feed.Scope, t feed.Text) string {
	if t.IsHTML() {
		return htmlscan.ResolveURLs(t.HTML(), s.Base())
	}
	return t.HTML()
}
