package htmlscan

import (
	"encoding/xml"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"

	"github.com/feed/feed/internal/syntax/chars"
)

// AppendText appends the text that a browser would show for s: no tags,
// comments, scripts, styles or hidden elements, references decoded, and one
// space for any run of white space or between blocks.
//
// A formula is shown once. KaTeX writes it as MathML, and directly after that
// as HTML with aria-hidden. Such a copy is left out.
func AppendText(b []byte, s string) []byte { return appendText(b, s, true) }

// TitleText returns the text of the title of an item with no ID. It is like
// [AppendText], but keeps the copies of formulas: an ID is derived from such a
// title, so the way in which it is read must never change.
func TitleText(s string) string { return string(appendText(nil, s, false)) }

func appendText(b []byte, s string, skipCopies bool) []byte {
	w := words{b: b, start: len(b)}
	var h hiddenElement
	afterMath := false // only inline end tags have come since MathML that is shown
	for z := (scanner{s: s}); z.more(); {
		text, t := z.next()
		if h.name == "" {
			w.add(text)
		}
		afterMath = afterMath && chars.IsBlank(text)
		if t.name == "" {
			continue
		}
		k := kindOf(t.name)
		for a, ok := z.attr(); ok; a, ok = z.attr() {
			isCopy := afterMath && isAriaHidden(a.name(s), a.value(s))
			if !t.end && (isCopy || hides(a.name(s), a.value(s))) {
				k |= hidden
			}
		}
		endsMath := skipCopies && k == math && h.name == ""
		afterMath = t.end && k&block == 0 && (afterMath || endsMath)
		if h.name != "" || k&hidden != 0 {
			h.update(t, k, z.closed)
		}
		text = z.rawText(t)
		if h.name == "" && k&hidden == 0 {
			w.gap = w.gap || k&block != 0
			w.add(text)
		}
	}
	return w.b
}

func isAriaHidden(name, value string) bool {
	return strings.EqualFold(name, "aria-hidden") && strings.EqualFold(value, "true")
}

// CutDeclaration returns the first property in a style attribute, its value, and the rest.
func CutDeclaration(style string) (property, value, rest string) {
	declaration, rest, _ := strings.Cut(style, ";")
	property, value, _ = strings.Cut(declaration, ":")
	value, _, _ = strings.Cut(value, "!") // as in !important
	return strings.TrimSpace(property), strings.TrimSpace(value), rest
}

// hides reports whether an attribute keeps its element from being shown.
func hides(name, value string) bool {
	if !strings.EqualFold(name, "style") {
		return strings.EqualFold(name, "hidden")
	}
	for value != "" {
		var property, setting string
		property, setting, value = CutDeclaration(value)
		if strings.EqualFold(property, "display") {
			return strings.EqualFold(setting, "none")
		}
	}
	return false
}

// A hiddenElement follows an element that is not shown, to find where it ends.
type hiddenElement struct {
	name string         // of that element, in lower case; "" outside it
	open map[string]int // how many elements of each name are open inside it
}

// update takes a tag of the given kind into account.
func (h *hiddenElement) update(t tag, k kind, selfClosing bool) {
	name := strings.ToLower(t.name)
	// Only in MathML and SVG can an element close itself, but XHTML expects it of any.
	isEmpty := !t.end && (selfClosing || IsVoid(name))
	switch {
	case h.name == "":
	case t.end && h.open[name] > 0:
		h.open[name]--
		return
	case t.end, h.isEndedBy(name, k): // an end tag is its own or an ancestor's
		h.name = ""
	default:
		if h.open == nil {
			h.open = map[string]int{}
		}
		if !isEmpty {
			h.open[name]++
		}
		return
	}
	if k&hidden != 0 && !t.end && !isEmpty {
		h.name = name
		h.open = nil
	}
}

// isEndedBy reports whether a start tag ends the element, which then needs no end tag.
func (h *hiddenElement) isEndedBy(name string, k kind) bool {
	if h.name == "p" {
		return k&block != 0 && name != "br"
	}
	isNested := h.open["ul"]+h.open["ol"]+h.open["dl"]+h.open["table"] > 0
	return !isNested && slices.Contains(endedBy[h.name], name)
}

var endedBy = map[string][]string{
	"li": {"li"}, "dd": {"dd", "dt"}, "dt": {"dd", "dt"}, "option": {"option"}, "rp": {"rt"},
	"tr": {"tr"}, "td": {"td", "th", "tr"}, "th": {"td", "th", "tr"},
}

// words collects text, with its white space collapsed.
type words struct {
	b     []byte
	start int  // where the text starts in b
	gap   bool // a space is due before the next word
}

func (w *words) add(text string) {
	for text != "" {
		plain, rest, found := strings.Cut(text, "&")
		w.literal(plain)
		if !found {
			return
		}
		name, _, ended := strings.Cut(rest[:min(len(rest), 10)], ";")
		r := commonReference(name)
		if !ended || r == 0 {
			w.literal(html.UnescapeString(text[len(plain):]))
			return
		}
		w.literal(string(r))
		text = rest[len(name)+1:]
	}
}

// commonReference decodes the references of HTML 4 and the ordinary numeric
// ones, and returns 0 for others. The library copies the text, which would make
// feeds of HTML summaries a third slower.
func commonReference(name string) rune {
	if digits, ok := strings.CutPrefix(name, "#"); ok {
		base := 10
		if digits, ok = strings.CutPrefix(digits, "x"); ok {
			base = 16
		}
		// HTML maps the numbers between these ranges to Windows-1252.
		if n, _ := strconv.ParseUint(digits, base, 16); n < 0x7F || (0xA0 <= n && n < 0xD800) {
			return rune(n)
		}
	} else if s := xml.HTMLEntity[name]; s != "" && name != "lang" && name != "rang" {
		r, _ := utf8.DecodeRuneInString(s) // HTML 5 changed only those two
		return r
	}
	return 0
}

func (w *words) literal(s string) {
	for s != "" {
		if isSpace(s[0]) {
			w.gap, s = true, s[1:]
			continue
		}
		if w.gap && len(w.b) > w.start {
			w.b = append(w.b, ' ')
		}
		n := max(1, chars.SingleSpaced(s))
		w.b, w.gap, s = append(w.b, s[:n]...), false, s[n:]
	}
}
