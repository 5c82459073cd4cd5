package feed

import (
	"cmp"
	"strings"

	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/lazy"
	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/htmlscan"
	"github.com/feed/feed/internal/syntax/uri"
)

// text reports text that is not of the kind that it claims to be, and HTML that is unsafe.
func (k checker) text(field string, t Text) {
	switch {
	case !t.html:
		if found := htmlscan.FindMarkup(t.s); found != "" {
			k.note(Warning, codes.MarkupInText, field, "it is plain text but looks like HTML, so "+
				"readers will show %s as it is; leave out tags, and do not escape it twice", found)
		}
	case k.tags(field, t.s):
		// A post that is about markup has tags of its own around what it quotes.
	case isEscapedHTML(t.s):
		k.note(Warning, codes.EscapedHTML, field, "every tag in %s is escaped, "+
			"so readers show the tags; give the HTML itself, which the encoder escapes", t.s)
	case isMarkdown(t.s):
		k.note(Warning, codes.Markdown, field, "%s is given as HTML but looks like Markdown, "+
			"so readers show its marks and run its lines together; convert it to HTML", t.s)
	}
}

// tags reports scripts and local URLs in HTML. It returns false if there are no tags.
func (k checker) tags(field, html string) (found bool) {
	var active, local string
	for token := range htmlscan.Tokens(html) {
		found = found || htmlscan.IsElement(token.Name)
		if token.End { // browsers ignore its attributes
			continue
		}
		if isName(token.Name, "script") {
			active = cmp.Or(active, "<script>")
		}
		for name, value := range token.Attrs() {
			isEventHandler := len(name) > 2 && strings.EqualFold(name[:2], "on")
			switch {
			case isEventHandler, isName(name, "srcdoc"):
				active = cmp.Or(active, name)
			case !htmlscan.HoldsURL(name):
			case !uri.IsWeb(value) && uri.IsScript(uri.Trim(chars.Clean(value))):
				active = cmp.Or(active, value)
			case k.isPublic && k.hasLocalURL(name, value):
				local = cmp.Or(local, value)
			}
		}
	}
	if active != "" {
		k.note(Warning, codes.ActiveContent, field,
			"its HTML has %s, which some readers remove and others run; "+
				"if you did not write the HTML, pass it through package sanitize", active)
	}
	if local != "" {
		k.noteLocal(field, local)
	}
	return found
}

// isName compares the names of tags or attributes. Most differ in length, which is quick to see.
func isName(name, want string) bool {
	return len(name) == len(want) && strings.EqualFold(name, want)
}

// isEscapedHTML reports whether HTML with no tags is a whole post that has been escaped.
func isEscapedHTML(html string) bool {
	if !strings.HasPrefix(strings.TrimSpace(html), "&") {
		return false
	}
	text := HTML(html).Plain()
	return escapedPost().MatchString(text[:min(len(text), 4<<10)]) &&
		strings.HasPrefix(htmlscan.FindMarkup(text), "<")
}

// escapedPost matches the start of a post: a block with its content, a comment, or
// a tag with a URL. A sentence about markup has a space after the tag that it names.
var escapedPost = lazy.Regexp(`(?i)^<(!--|(a|img) [^>]*(href|src)=|` +
	`(p|div|h[1-6]|[uo]l|figure|blockquote|pre|table|section|article)( [^>]*)?>(\S|\s*<)|` +
	`\w+>\S.*</\w+>$)`)

// Prose has no link to a URL, picture, code fence or heading above a blank line in
// Markdown's syntax. It may have one bold word or one line that starts like a list.
var (
	surelyMarkdown = lazy.Regexp("(?m)\\[[^\\]\n]+\\]\\((https?:)?/|!\\[.*\\]\\(|" +
		"^```|^#{1,6} .+\r?\n\r?\n")
	maybeMarkdown = lazy.Regexp(`(?m)\*\*\pL[^*\n]*\*\*|^(#{1,6}|[-*]|\d\.) \S`)
)

// isMarkdown reports whether HTML with no tags is written in Markdown.
func isMarkdown(s string) bool {
	s = strings.TrimSpace(s[:min(len(s), 4<<10)]) // patterns are slow on long text
	hasMarks := strings.ContainsAny(s, "]`#*") || strings.Contains(s, "\n- ") ||
		strings.Contains(s, "\n2. ")
	// A sentence that names Markdown shows its marks on purpose.
	if !hasMarks || (strings.Contains(s, "Markdown") && !strings.Contains(s, "\n")) {
		return false
	}
	return surelyMarkdown().MatchString(s) || len(maybeMarkdown().FindAllString(s, 2)) == 2
}

// checkEncoding reports text that has been garbled on its way to the channel.
func (p place) checkEncoding(field, s string) {
	if found := chars.Mojibake(s); found != "" {
		p.note(Warning, codes.DoubleEncoded, field, "%s looks like UTF-8 that was read in another "+
			"character set, so readers show garbled text; "+
			"check the character set of the database connection or the file", found)
	}
}
