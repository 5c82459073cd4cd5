package htmlscan

import (
	"net/url"
	"strings"

	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/uri"
)

var attrEscaper = chars.NewEscaper("&", "&amp;", "'", "&#39;", `"`, "&quot;")

// A rewriter finds the edits that resolve the URLs in a piece of HTML.
type rewriter struct {
	base, sibling string
	targets       map[string]bool // the places in the HTML and its sibling, once a link has asked

	s        string
	prefixes uri.Prefixes
	strings  chars.Arena
	edits    Edits

	maybeLazy bool // an attribute's name may start with "data-"
	whole     int  // where the tag that is cut off starts, or else len(s)
}

// scan reads the tags of s as a browser does. It makes no edit in a tag that is cut off.
func (r *rewriter) scan(s string) {
	r.s, r.prefixes, r.edits, r.whole = s, uri.PrefixesOf(r.base), r.edits[:0], len(s)
	r.strings.Chunk = len(s) / 8
	for z := (scanner{s: s}); z.more(); {
		if !z.inSVG { // there, end tags matter too
			z.pos = r.scanSimple(z.pos)
		}
		start, made := z.pos, len(r.edits)
		text, t := z.next()
		for t.name != "" {
			a, ok := z.attr()
			if !ok {
				break
			}
			if !t.end && !r.editCommon(a) {
				r.editAny(t, a)
			}
		}
		if z.cut {
			r.edits, r.whole = r.edits[:made], start+len(text)
			return
		}
		z.rawText(t)
	}
}

// scanSimple is a short cut for scan. From s[i] on, it reads tags of the form
// <name a="b" c> for as long as editCommon can handle them, and returns where it
// stops. It looks only at the delimiters, and not at each byte as the scanner does.
func (r *rewriter) scanSimple(i int) int {
	for s := r.s; ; {
		n := strings.IndexByte(s[i:], '<')
		if n < 0 {
			return len(s)
		}
		start := i + n
		name := s[start+1:]
		if len(name) < len("svg") || name[0] == '!' || (startsRaw[name[0]] && mayBeRaw(name)) {
			return start
		}
		end := chars.IndexDelimiter(s, start+1)
		if strings.HasPrefix(s[end:], ">") {
			i = start + 1 // not end, so that the processor need not wait for that
			continue
		}
		made := len(r.edits)
		if i = r.simpleAttrs(start+1, end); i < 0 {
			r.edits = r.edits[:made]
			return start
		}
	}
}

// startsRaw has the first letters of the names for which mayBeRaw is true.
var startsRaw = [256]bool{
	's': true, 't': true, 'i': true, 'n': true, 'x': true,
	'S': true, 'T': true, 'I': true, 'N': true, 'X': true,
}

// simpleAttrs edits the tag whose name starts at s[from] and whose first delimiter
// is at s[i]. It returns the index of its ">", or -1 if the tag is not simple.
func (r *rewriter) simpleAttrs(from, i int) int {
	s := r.s
	if !isLetter(s[from]) {
		return -1
	}
	for strings.HasPrefix(s[i:], `="`) {
		a := attr{at: i, nameEnd: i, start: i + len(`="`)}
		a.end = a.start + strings.IndexByte(s[a.start:], '"')
		for a.at > from && !endsName[s[a.at-1]] {
			a.at--
		}
		isNamed := from < a.at && a.at < i // or else "=" is part of a name
		if !isNamed || a.end < a.start || !r.editCommon(a) {
			return -1
		}
		from = a.end + 1
		i = chars.IndexDelimiter(s, from)
	}
	if !strings.HasPrefix(s[i:], ">") {
		return -1
	}
	return i
}

// editCommon handles an attribute that has no URL, or one of the commonest kinds,
// and reports whether a is such an attribute.
func (r *rewriter) editCommon(a attr) bool {
	name, value := a.name(r.s), a.value(r.s)
	switch k := attrKindOf(name); {
	case k == noURL:
		r.maybeLazy = r.maybeLazy || (len(name) >= len("data-src") && name[len("data")] == '-')
		return true
	case k != oneURL || !a.isQuoted(r.s):
		return false
	case uri.IsWeb(value):
		return true
	}
	head, tail, ok := r.prefixes.Join(value)
	if ok {
		r.edits = append(r.edits, edit{a.start, a.end - len(tail), head})
	}
	return ok
}

// editAny resolves the URLs in an attribute of t, if they need that.
func (r *rewriter) editAny(t tag, a attr) {
	var urlRoom, escapedRoom [256]byte
	url := r.resolveAttr(urlRoom[:0], t, attrKindOf(a.name(r.s)), a.value(r.s))
	if len(url) == 0 {
		return
	}
	quote := `"`
	if a.isQuoted(r.s) {
		quote = ""
	}
	value := append(chars.Escape(append(escapedRoom[:0], quote...), url, attrEscaper), quote...)
	r.edits = append(r.edits, edit{a.start, a.end, r.strings.String(value)})
}

// resolveAttr appends the new value of an attribute, unescaped, if it needs one.
func (r *rewriter) resolveAttr(b []byte, t tag, k attrKind, value string) []byte {
	if k == noURL || (k == objectURL && !strings.EqualFold(t.name, "object")) {
		return nil
	}
	if k != urlSet && uri.IsWeb(value) {
		return nil
	}
	ref := unescapeAttr(value)
	switch {
	case k == urlSet:
		b = appendSet(b, ref, r.base)
	case !strings.HasPrefix(ref, "#"):
		b = appendResolved(b, ref, r.base)
	case !strings.EqualFold(t.name, "a") && !strings.EqualFold(t.name, "area"):
		return nil // a part of an inline picture, as in SVG's use
	case r.hasTarget(ref[1:]):
		return nil
	default:
		b = appendResolved(b, ref, r.base)
	}
	if string(b) == ref {
		return nil
	}
	return b
}

// hasTarget reports whether s or its sibling has the place that a fragment names.
func (r *rewriter) hasTarget(fragment string) bool {
	if r.targets == nil {
		r.targets = map[string]bool{}
		for _, html := range [...]string{r.s, r.sibling} {
			for t := range Tokens(html) {
				for name, value := range t.Attrs() {
					isAnchor := strings.EqualFold(name, "name") && strings.EqualFold(t.Name, "a")
					if isAnchor || strings.EqualFold(name, "id") {
						r.targets[value] = value != "" && !t.End
					}
				}
			}
		}
	}
	decoded, _ := url.PathUnescape(fragment)
	return r.targets[fragment] || r.targets[decoded]
}
