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

	maybeLazy bool
	whole     int // where the tag that is cut off starts, or else len(s)
}

// scan reads the tags of s as a browser does. It makes no edit in a tag that is cut off.
func (r *rewriter) scan(s string) {
	r.s, r.prefixes, r.edits, r.whole = s, uri.PrefixesOf(r.base), r.edits[:0], len(s)
	r.strings.Chunk = len(s) / 8
	for z := (scanner{s: s}); z.skipBare(); {
		start, made := z.pos, len(r.edits)
		text, t := z.next()
		for t.name != "" {
			a, ok := z.attr()
			if !ok {
				break
			}
			if !t.end {
				r.edit(t, a)
			}
		}
		if z.cut {
			r.edits, r.whole = r.edits[:made], start+len(text)
			return
		}
		z.rawText(t)
	}
}

// edit resolves the URL in an attribute of t, if it needs that.
func (r *rewriter) edit(t tag, a attr) {
	name, value := a.name(r.s), a.value(r.s)
	h := attrHolds(name)
	if h == noURL {
		r.maybeLazy = r.maybeLazy || len(name) >= len("data-src") && name[4] == '-'
	} else if head, tail, ok := r.prefixes.Join(value); ok && h == oneURL && a.isQuoted(r.s) {
		r.edits = append(r.edits, edit{a.start, a.end - len(tail), head})
	} else {
		r.editAny(t, a, h)
	}
}

// editAny is edit with no short cut.
func (r *rewriter) editAny(t tag, a attr, h holds) {
	var urlRoom, escapedRoom [256]byte
	url := r.resolveAttr(urlRoom[:0], t, h, a.value(r.s))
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
func (r *rewriter) resolveAttr(b []byte, t tag, h holds, value string) []byte {
	if h == noURL || h == objectURL && !strings.EqualFold(t.name, "object") {
		return nil
	}
	if h != urlSet && uri.IsWeb(value) {
		return nil
	}
	ref := unescapeAttr(value)
	switch {
	case h == urlSet:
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
					if strings.EqualFold(name, "id") || strings.EqualFold(name, "name") && strings.EqualFold(t.Name, "a") {
						r.targets[value] = value != "" && !t.End
					}
				}
			}
		}
	}
	decoded, _ := url.PathUnescape(fragment)
	return r.targets[fragment] || r.targets[decoded]
}
