package sanitize

import (
	"net/url"
	"slices"
	"strings"

	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/htmlscan"
)

// space is HTML's white space.
const space = " \t\n\f\r"

// appendAttrs appends the attributes of t that are allowed on e and have safe values.
func (w *writer) appendAttrs(b []byte, e element, t htmlscan.Token) []byte {
	seen := make([]string, 0, 8)
	isLink := false
	for name, value := range t.Attrs() {
		name = strings.ToLower(name)
		if !hasWord(e.attrs, name) && !hasWord(globalAttrs, name) || slices.Contains(seen, name) {
			continue
		}
		seen = append(seen, name)
		value, ok := w.attrValue(name, chars.Clean(value))
		if !ok {
			continue
		}
		b = append(append(append(b, ' '), name...), `="`...)
		b = append(appendEscaped(b, value), '"')
		isLink = isLink || name == "href" && value[0] != '#'
	}
	switch {
	case isLink:
		b = append(b, ` rel="nofollow"`...)
	case e.name == "audio", e.name == "video":
		b = append(b, ` controls=""`...) // nothing else can start it, since autoplay and scripts are gone
	}
	return b
}

// attrValue returns the value to write for an allowed attribute, or false to leave it out.
func (w *writer) attrValue(name, value string) (string, bool) {
	switch name {
	case "id", "name":
		return w.ids.define(value), value != ""
	case "href":
		value = strings.Trim(value, space)
		if fragment, ok := strings.CutPrefix(value, "#"); ok {
			return w.ids.link(fragment, value), true
		}
		return value, isWebURL(value) || hasPrefixFold(value, "mailto:")
	case "src", "poster", "cite":
		value = strings.Trim(value, space)
		return value, isWebURL(value)
	case "srcset":
		return value, isWebSrcset(value)
	}
	return value, true
}

// isWebURL reports whether s is an http or https URL, or a relative one. It takes
// anything before a colon for a scheme, so it need not know which characters a
// browser would ignore there.
func isWebURL(s string) bool {
	if i := strings.IndexAny(s, ":/?#"); i < 0 || s[i] != ':' {
		return s != ""
	}
	return hasPrefixFold(s, "https:") || hasPrefixFold(s, "http:")
}

// isWebSrcset reports whether a srcset has URLs, and isWebURL holds for each.
func isWebSrcset(set string) bool {
	found := false
	for c := range htmlscan.Srcset(set) {
		// A browser reads on past a comma in parentheses, so odd descriptors are refused.
		if !isWebURL(c.URL) || strings.Trim(c.Descriptor, space+"0123456789.wxh") != "" {
			return false
		}
		found = true
	}
	return found
}

// idPrefix keeps an ID apart from those of the page that shows the HTML. Without
// it, id="config" would define window.config there and capture getElementById.
const idPrefix = "user-content-"

// An idSet renames the IDs in a piece of HTML, and the links to them.
type idSet struct {
	renamed  map[string]bool
	hasLinks bool // some link has only a fragment, and may lead to an ID that comes later
}

// define returns the ID to write in place of id.
func (s *idSet) define(id string) string {
	if id == "" || isFootnoteID(id) || strings.HasPrefix(id, idPrefix) {
		return id
	}
	if s.renamed == nil {
		s.renamed = map[string]bool{}
	}
	s.renamed[id] = true
	return idPrefix + id
}

// link returns the URL to write in place of href, which is "#" and then fragment.
func (s *idSet) link(fragment, href string) string {
	decoded, _ := url.PathUnescape(fragment)
	if s.renamed[fragment] || s.renamed[decoded] {
		return "#" + idPrefix + fragment
	}
	s.hasLinks = true
	return href
}

// isFootnoteID reports whether id is like fn1, fnref:2 or footnote-3. Feed readers
// recognize footnotes by such IDs, so they keep their names.
func isFootnoteID(id string) bool {
	for _, prefix := range []string{"fn", "fnref", "footnote"} {
		rest, ok := strings.CutPrefix(id, prefix)
		if ok && rest != "" && strings.IndexByte("0123456789:-", rest[0]) >= 0 {
			return true
		}
	}
	return false
}

// appendEscaped appends the value of an attribute. It escapes angle brackets too,
// so that the value stays harmless if a page puts the HTML in a raw text element.
func appendEscaped(b []byte, s string) []byte {
	start := 0
	for i := range len(s) {
		var ref string
		switch s[i] {
		case '&':
			ref = "&amp;"
		case '"':
			ref = "&quot;"
		case '<':
			ref = "&lt;"
		case '>':
			ref = "&gt;"
		case '\r':
			ref = "&#13;"
		default:
			continue
		}
		b = append(append(b, s[start:i]...), ref...)
		start = i + 1
	}
	return append(b, s[start:]...)
}

// hasWord reports whether word is in a list whose words are each followed by a space.
func hasWord(list, word string) bool {
	for list != "" {
		var next string
		next, list, _ = strings.Cut(list, " ")
		if next == word {
			return true
		}
	}
	return false
}

func hasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && strings.EqualFold(s[:len(prefix)], prefix)
}
