package sanitize

import (
	"cmp"
	"slices"
	"strings"

	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/htmlscan"
	"github.com/feed/feed/internal/syntax/mediatype"
)

// space is HTML's white space.
const space = " \t\n\f\r"

// An attribute has its name in lower case, and its value decoded.
type attribute struct{ name, value string }

// attributes are those of one tag. Of two with the same name, the first counts.
type attributes []attribute

func (a *attributes) read(t *htmlscan.Token) {
	*a = (*a)[:0]
	for name, value := range t.Attrs() {
		*a = append(*a, attribute{strings.ToLower(name), value})
	}
}

func (a attributes) has(name string) bool {
	return slices.ContainsFunc(a, func(attr attribute) bool { return attr.name == name })
}

func (a attributes) get(name string) string {
	for _, attr := range a {
		if attr.name == name {
			return attr.value
		}
	}
	return ""
}

// first returns the first of two attributes that is not blank.
func (a attributes) first(name, other string) string {
	return cmp.Or(strings.TrimSpace(a.get(name)), strings.TrimSpace(a.get(other)))
}

// style returns the last value of a property in the style attribute, in lower case.
func (a attributes) style(property string) (value string) {
	for rest := a.get("style"); rest != ""; {
		var p, v string
		if p, v, rest = htmlscan.CutDeclaration(rest); strings.EqualFold(p, property) {
			value = v
		}
	}
	return strings.ToLower(value)
}

// allow spells those attributes that are allowed on e and have safe values. The
// result is overwritten by the next call.
func (w *writer) allow(e element, attrs attributes) []byte {
	b, seen := w.allowed[:0], make([]string, 0, 8)
	if e.parent == "tr" { // Markdown aligns a table's cells by their style
		if align := attrs.style("text-align"); hasWord("left center right", align) {
			b, seen = append(b, ` align="`+align+`"`...), append(seen, "align")
		}
	}
	isLink := false
	for _, a := range attrs {
		isAllowed := hasWord(e.attrs, a.name) || hasWord(globalAttrs, a.name)
		if !isAllowed || slices.Contains(seen, a.name) {
			continue
		}
		seen = append(seen, a.name)
		value, ok := w.attrValue(e, a.name, chars.Clean(a.value))
		if !ok {
			continue
		}
		b = append(append(append(b, ' '), a.name...), `="`...)
		b = append(attrEscaper.Append(b, value), '"')
		isLink = isLink || (a.name == "href" && value[0] != '#')
	}
	switch {
	case isLink:
		b = append(b, ` rel="nofollow"`...)
	case e.name == "audio", e.name == "video":
		b = append(b, ` controls=""`...) // nothing else can start it: autoplay and scripts are gone
	}
	w.allowed = b
	return b
}

// attrValue returns the value to write for an allowed attribute, or false to leave it out.
func (w *writer) attrValue(e element, name, value string) (string, bool) {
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
		return value, isWebURL(value) || (e.name == "img" && isBitmapData(value))
	case "srcset":
		return value, isWebSrcset(value)
	case "class":
		value = readerClasses(value)
		return value, value != ""
	case "referrerpolicy": // the others may tell a host more than the default does
		return value, strings.EqualFold(value, "no-referrer")
	}
	return value, true
}

// readerClasses returns the classes that feed readers act on: the language of code,
// and those of footnotes. Others could borrow the styles of the page around the HTML.
func readerClasses(list string) string {
	var kept []string
	for class := range strings.FieldsSeq(list) {
		isLanguage := strings.HasPrefix(class, "language-") || strings.HasPrefix(class, "lang-")
		if isLanguage || strings.Contains(class, "footnote") {
			kept = append(kept, class)
		}
	}
	return strings.Join(kept, " ")
}

// isBitmapData reports whether s is a data URL for a picture that, unlike SVG,
// cannot hold a script.
func isBitmapData(s string) bool {
	header, _, _ := strings.Cut(s, ",")
	format, isImage := strings.CutPrefix(mediatype.Essence(header), "data:image/")
	return isImage && hasPrefixFold(s, "data:") && hasWord("png gif jpeg jpg webp avif", format)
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

// attrEscaper escapes angle brackets too, so that a value stays harmless if a page
// puts the HTML in a raw text element.
var attrEscaper = chars.NewEscaper(
	"&", "&amp;", `"`, "&quot;", "<", "&lt;", ">", "&gt;", "\r", "&#13;",
)

// hasWord reports whether word is in a list of words with white space between them.
func hasWord(list, word string) bool {
	if !strings.Contains(list, word) { // the usual case, and much quicker to tell
		return false
	}
	for next := range strings.FieldsSeq(list) {
		if next == word {
			return true
		}
	}
	return false
}

func hasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && strings.EqualFold(s[:len(prefix)], prefix)
}
