package sanitize

import (
	"cmp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/htmlscan"
)

// A page's styles and scripts decide what its visitors see, and a feed has
// neither. This file leaves out or replaces what depends on them.

// visibility returns dropped if the current tag is not shown, and control or
// lineNumber if that depends on its content.
func (w *writer) visibility(e element) (k kind) {
	if e.name == "button" && w.findName("a") < 0 {
		k = control
	}
	for _, a := range w.attrs {
		switch a.name {
		case "hidden":
			if !strings.EqualFold(a.value, "until-found") {
				return dropped
			}
		case "aria-hidden":
			isHidden := strings.EqualFold(a.value, "true")
			if isHidden && w.afterMath { // KaTeX's copy of a formula
				return dropped
			}
			if isHidden && w.isPermalink(e) {
				k |= control
			}
		case "style":
			s := attributes{a}
			if s.style("display") == "none" || s.style("visibility") == "hidden" {
				return dropped
			}
			if s.style("user-select") == "none" || s.style("-webkit-user-select") == "none" {
				k |= lineNumber
			}
		case "class":
			if hasWord("ln lnt lineno linenos", a.value) { // of Chroma, Pygments and Rouge
				k |= lineNumber
			}
			if e.name == "a" && hasWord(a.value, "headerlink") { // of Sphinx and MkDocs
				k |= control
			}
		}
	}
	return k
}

// isPermalink reports whether the current tag, which has aria-hidden, is or is in
// the link beside a heading. Elsewhere that attribute hides nothing from sight.
func (w *writer) isPermalink(e element) bool {
	if w.findKind(heading) >= 0 {
		return e.name == "a" || w.findName("a") >= 0
	}
	fragment, isFragment := strings.CutPrefix(w.attrs.get("href"), "#")
	return e.name == "a" && isFragment && !isFootnoteID(fragment)
}

// isPixel reports whether a picture or a frame is too small to see, as trackers are.
func (a attributes) isPixel() bool {
	return a.get("width") == "0" || a.get("width") == "1"
}

// isKept reports whether a removable element, which ends here, stays in the output.
func (w *writer) isKept(e openElement) bool {
	if e.is(dropped) {
		return false
	}
	text, hasPicture := w.content(e)
	if !e.is(control) { // some pages forbid selecting anything
		const digits, padding = "0123456789", ".:| \u00a0"
		isNumber := strings.ContainsAny(text, digits) && strings.Trim(text, digits+padding) == ""
		return hasPicture || !isNumber
	}
	w.label = text
	return e.name == "button" && hasPicture && text == "" // it would enlarge its picture
}

// content returns the text that has been written in e, and whether e has a picture.
func (w *writer) content(e openElement) (text string, hasPicture bool) {
	html := chars.View(w.out[e.start:])
	return string(htmlscan.AppendText(nil, html)), strings.Contains(html, "<img")
}

// endHeading gives a heading the text of its control, if that was all it had, as
// in an accordion.
func (w *writer) endHeading(e openElement) {
	if w.label == "" {
		return
	}
	if text, hasPicture := w.content(e); text == "" && !hasPicture {
		w.out = chars.HTML.Append(w.out, chars.Clean(w.label))
	}
}

// anchor writes the current tag's ID on an empty element.
func (w *writer) anchor() {
	if id := w.attrs.first("id", "name"); id != "" {
		w.element("span", "", attribute{"id", id})
	}
}

// replace writes what stands in for the current tag, and reports whether anything does.
func (w *writer) replace(e element, t *htmlscan.Token) bool {
	switch a := w.attrs; e.name {
	case "textarea", "xmp":
		w.text(t.Raw)
	case "input":
		w.text(a.checkbox())
	case "img":
		w.picture()
	case "iframe", "embed", "object":
		url := a.embedURL()
		if url == "" || a.isPixel() {
			return true
		}
		w.text(" ") // an embed is a box, apart from the words around it
		w.element("a", cmp.Or(a.first("title", "aria-label"), url), attribute{"href", url})
		w.text(" ")
		if e.name == "object" && !t.SelfClosing { // its content is only a fallback
			e.kind |= dropped | barrier
			w.open(e, nil)
		}
	default:
		return false
	}
	return true
}

// element writes a whole element, with plain text in it.
func (w *writer) element(name, text string, a attribute) {
	e := lookup(name)
	isOpen := w.open(e, w.allow(e, attributes{a}))
	w.text(string(chars.HTML.Append(nil, chars.Clean(text))))
	if isOpen {
		w.closeFrom(len(w.stack) - 1)
	}
}

// checkbox returns the character for an input that is a box in a task list.
func (a attributes) checkbox() string {
	isToggle := strings.Contains(a.get("class"), "toggle") // a style sheet hides it
	switch {
	case !strings.EqualFold(a.get("type"), "checkbox"), isToggle:
		return ""
	case a.has("checked"):
		return "☑"
	}
	return "☐"
}

// embedURL returns the web address of an iframe, embed or object, or "".
func (a attributes) embedURL() string {
	for _, name := range [...]string{"src", "data", "data-src", "data-lazy-src"} {
		url := strings.Trim(chars.Clean(a.get(name)), space)
		if isWebURL(url) && url[0] != '#' {
			return url
		}
	}
	return ""
}

// picture writes an img, or the emoji that it stands for.
func (w *writer) picture() {
	if alt := w.attrs.get("alt"); isEmoji(alt) && w.attrs.isLetterSized() {
		w.text(chars.Clean(alt))
		return
	}
	img, start := lookup("img"), len(w.out)
	allowed := w.allow(img, w.attrs)
	if len(allowed) == 0 {
		return
	}
	src, later := w.attrs.first("src", "srcset"), w.attrs.get("data-src")
	isLazy := !isWebURL(src) || (later != "" && later != src)
	isPlaceholder := isLazy && !w.top().is(grid)
	w.open(img, allowed)
	if isPlaceholder {
		w.placeholder = span{start, len(w.out)}
	}
}

// isEmoji reports whether s is one character, and is outside ASCII.
func isEmoji(s string) bool {
	const longest = 40 // bytes; no emoji has more
	isShort := 0 < len(s) && len(s) <= longest
	return isShort && s[len(s)-1] >= utf8.RuneSelf && uniseg.GraphemeClusterCount(s) == 1
}

// isLetterSized reports whether a picture's style or class makes it about as high as text.
func (a attributes) isLetterSized() bool {
	class := a.get("class")
	if strings.Contains(class, "emoji") || strings.Contains(class, "smiley") {
		return true
	}
	size := cmp.Or(a.style("max-height"), a.style("height"), a.style("width"))
	number := strings.TrimRight(size, "empxr")
	n, err := strconv.ParseFloat(number, 64)
	if strings.HasSuffix(size, "em") {
		n *= 16 // pixels
	}
	return err == nil && n <= 32
}

// fallback handles a start tag in a noscript. Visitors run scripts, so they do not
// see its text, but they do see its pictures and embeds: a script loads them.
func (w *writer) fallback(e element, t *htmlscan.Token) {
	w.attrs.read(t)
	key := attribute{"src", w.attrs.embedURL()}
	if e.name == "iframe" {
		key.name = "href"
	} else if e.name != "img" {
		return
	}
	if key.value == "" || w.attrs.isPixel() || w.visibility(e) == dropped || w.top().is(math) {
		return
	}
	w.hasFallback = true
	if w.shown == nil || w.shown[key] {
		return
	}
	if p := w.placeholder; p.end > 0 && chars.IsBlank(chars.View(w.out[p.end:])) {
		w.out = w.out[:p.start] // it only held this picture's place
	}
	w.placeholder = span{}
	w.replace(e, t)
}

// shownURLs returns the src and href attributes of sanitized HTML.
func shownURLs(html string) map[attribute]bool {
	shown := map[attribute]bool{}
	for t := range htmlscan.Tokens(html) {
		for name, value := range t.Attrs() {
			if name == "src" || name == "href" {
				shown[attribute{name, value}] = true
			}
		}
	}
	return shown
}
