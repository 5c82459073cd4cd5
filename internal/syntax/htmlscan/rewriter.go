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
			if !t.end {
				r.editAttr(t, a)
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
// <name a="b" c>, in lower case, and returns the index of the first other markup.
// It halves the time to write posts with relative URLs.
func (r *rewriter) scanSimple(i int) int {
	s := r.s
	for uint(i+1) < uint(len(s)) {
		// Most tags follow another, directly or after a line break. That needs no search.
		switch {
		case s[i] == '<':
		case s[i+1] == '<':
			i++
		default:
			n := strings.IndexByte(s[i:], '<')
			if n < 0 {
				return len(s)
			}
			i += n
		}
		start, name := i, s[i+1:]
		if len(name) < len("svg") {
			break
		}
		if c := name[0]; !startsOrdinary[c] && (!inSimpleName[c] || mayBeRaw(name)) {
			break
		}
		i = skipName(s, i+2) // the first byte may be the slash of an end tag
		if i == len(s) || s[i] != '>' {
			made := len(r.edits)
			if i = r.simpleAttrs(start+1, i); i < 0 {
				r.edits = r.edits[:made]
				return start
			}
		}
		i++
	}
	return i
}

var (
	inSimpleName = setOf("abcdefghijklmnopqrstuvwxyz0123456789-")

	// startsOrdinary has the slash, and the letters that spare a tag the test of mayBeRaw.
	startsOrdinary = setOf("/abcdefghjklmopqruvwyz")
)

// skipName returns the index of the first byte from s[i] on that is not in a simple name.
func skipName(s string, i int) int {
	for uint(i) < uint(len(s)) && inSimpleName[s[i]] {
		i++
	}
	return i
}

// simpleAttrs edits the start tag whose name is s[from:i]. It returns the index
// of its end, or -1 if the tag is not simple.
func (r *rewriter) simpleAttrs(from, i int) int {
	s, nameEnd := r.s, i
	if !isLetter(s[from]) {
		return -1
	}
	for i < len(s) && s[i] == ' ' {
		at := i + 1
		i = skipName(s, at)
		if i == at || i+2 >= len(s) || s[i:i+2] != `="` {
			continue
		}
		start := i + len(`="`)
		n := strings.IndexByte(s[start:], '"')
		if n < 0 {
			return -1
		}
		a := attr{at, i, start, start + n}
		switch k := commonKind(s[at:i]); {
		case k == noURL:
		case k == oneURL && r.addPrefix(start, s[start:start+n]):
		default:
			r.editAttr(tag{name: s[from:nameEnd]}, a)
		}
		i = start + n + 1
	}
	if !strings.HasPrefix(s[i:], ">") && !strings.HasPrefix(s[i:], "/>") {
		return -1
	}
	return i
}

// addPrefix is the short cut for a quoted URL at s[start] that is absolute, or
// needs only a new start. It reports whether ref is such a URL. Without it,
// posts with such URLs take up to 1.7 times as long to write.
func (r *rewriter) addPrefix(start int, ref string) bool {
	if uri.IsWeb(ref) {
		return true
	}
	head, tail, ok := r.prefixes.Join(ref)
	if ok {
		r.edits = append(r.edits, edit{start, start + len(ref) - len(tail), head})
	}
	return ok
}

// editAttr resolves the URLs in an attribute of t, if they need that.
func (r *rewriter) editAttr(t tag, a attr) {
	name := a.name(r.s)
	k := attrKindOf(name)
	if k == noURL {
		r.maybeLazy = r.maybeLazy || (len(name) >= len("data-src") && name[len("data")] == '-')
		return
	}
	var urlRoom, escapedRoom [256]byte
	url := r.resolveAttr(urlRoom[:0], t, k, a.value(r.s))
	if len(url) == 0 {
		return
	}
	quote := `"`
	if a.isQuoted(r.s) {
		quote = ""
	}
	escaped := attrEscaper.Append(append(escapedRoom[:0], quote...), chars.View(url))
	r.edits = append(r.edits, edit{a.start, a.end, r.strings.String(append(escaped, quote...))})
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
