package htmlscan

import (
	"html"
	"strings"
)

// FindMarkup tells whether text that should be plain looks like HTML. It
// returns the first end tag, br tag, img tag or character reference in s, or ""
// if there is none. Other start tags prove little, since plain text speaks of
// <div> and Vec<T>.
func FindMarkup(s string) string {
	tag := findAt(s, '<', tagLen)
	if tag != "" {
		s = s[:strings.Index(s, tag)]
	}
	if ref := findAt(s, '&', referenceLen); ref != "" {
		return ref
	}
	return tag
}

// findAt returns the first piece of s that starts with c and has a length.
func findAt(s string, c byte, length func(string) int) string {
	for i := strings.IndexByte(s, c); i >= 0; i = strings.IndexByte(s, c) {
		if n := length(s[i:]); n > 0 {
			return s[i : i+n]
		}
		s = s[i+1:]
	}
	return ""
}

// tagLen returns the length of the end tag, br or img that starts s, or 0.
func tagLen(s string) int {
	rest, isEnd := strings.CutPrefix(s[1:], "/")
	name, rest := cutWord(rest)
	switch {
	case isEnd:
		if !strings.HasPrefix(rest, ">") || !IsElement(name) {
			return 0
		}
	case strings.EqualFold(name, "br"):
		rest = strings.TrimPrefix(strings.TrimPrefix(rest, " "), "/")
		if !strings.HasPrefix(rest, ">") {
			return 0
		}
	case strings.EqualFold(name, "img"):
		name, rest = cutWord(strings.TrimLeft(rest, " \t\r\n"))
		if name == "" || !strings.HasPrefix(rest, "=") {
			return 0
		}
	default:
		return 0
	}
	return len(s) - len(rest) + 1
}

// referenceLen returns the length of the character reference that starts s, or 0.
func referenceLen(s string) int {
	name, rest := cutWord(strings.TrimPrefix(s[1:], "#"))
	if name == "" || !strings.HasPrefix(rest, ";") {
		return 0
	}
	n := len(s) - len(rest) + 1
	// UnescapeString takes "&copy" from the front of "&copyright;".
	text := html.UnescapeString(s[:n])
	if text == "\uFFFD" || (text != ";" && strings.HasSuffix(text, ";")) {
		return 0
	}
	return n
}

// cutWord splits s after its leading ASCII letters and digits.
func cutWord(s string) (word, rest string) {
	i := 0
	for i < len(s) && (isLetter(s[i]) || ('0' <= s[i] && s[i] <= '9')) {
		i++
	}
	return s[:i], s[i:]
}

// IsElement reports whether name, in any letter case, is that of a common HTML
// element. It leaves out the names that feeds use too: link, source, summary
// and title.
func IsElement(name string) bool {
	var buf [maxName]byte
	switch string(lower(&buf, name)) {
	case "a", "abbr", "acronym", "address", "article", "aside", "audio", "b", "big", "blockquote",
		"body", "br", "button", "caption", "center", "cite", "code", "dd", "del", "details",
		"div", "dl", "dt", "em", "embed", "figcaption", "figure", "font", "footer", "form", "h1",
		"h2", "h3", "h4", "h5", "h6", "head", "header", "hr", "html", "i", "iframe", "img",
		"input", "ins", "kbd", "label", "li", "main", "mark", "meta", "nav", "noscript", "object",
		"ol", "p", "param", "picture", "pre", "q", "s", "samp", "script", "section", "small",
		"span", "strike", "strong", "style", "sub", "sup", "table", "tbody", "td", "tfoot", "th",
		"thead", "time", "tr", "tt", "u", "ul", "var", "video", "wbr":
		return true
	}
	return false
}

// IsVoid reports whether name, in any letter case, is that of an HTML element
// that has no end tag.
func IsVoid(name string) bool {
	var buf [maxName]byte
	switch string(lower(&buf, name)) {
	case "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param",
		"source", "track", "wbr":
		return true
	}
	return false
}
