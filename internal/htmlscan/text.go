package htmlscan

import (
	"encoding/xml"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
)

// AppendText appends the text that a browser would show for s: no tags,
// comments, scripts or styles, references decoded, and one space for any run
// of white space or between blocks.
func AppendText(b []byte, s string) []byte {
	w := words{b: b, start: len(b)}
	for z := (scanner{s: s}); z.more(); {
		text, t := z.next()
		w.add(text)
		if t.name == "" {
			continue
		}
		for ok := true; ok; {
			_, ok = z.attr()
		}
		k := kindOf(t.name)
		w.gap = w.gap || k&block != 0
		if text := z.rawText(t); k&hidden == 0 {
			w.add(text)
		}
	}
	return w.b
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
		if w.literal(plain); !found {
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
// ones, which spares the library's copy of the text. For others it returns 0.
func commonReference(name string) rune {
	if digits, ok := strings.CutPrefix(name, "#"); ok {
		base := 10
		if digits, ok = strings.CutPrefix(digits, "x"); ok {
			base = 16
		}
		if n, _ := strconv.ParseUint(digits, base, 16); n < 0x7F || 0xA0 <= n && n < 0xD800 {
			return rune(n)
		}
	} else if s := xml.HTMLEntity[name]; s != "" && name != "lang" && name != "rang" { // HTML 5 moved those two
		r, _ := utf8.DecodeRuneInString(s)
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
		// Take all that has only single spaces between its words.
		n := 1
		for n < len(s) && (s[n] > ' ' || s[n] == ' ' && n+1 < len(s) && s[n+1] > ' ') {
			n++
		}
		w.b, w.gap, s = append(w.b, s[:n]...), false, s[n:]
	}
}
