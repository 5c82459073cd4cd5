package htmlscan

import (
	"net/url"
	"strings"

	"github.com/feed/feed/internal/chars"
	"github.com/feed/feed/internal/uri"
)

var attrEscaper = chars.NewEscaper("&", "&amp;", "'", "&#39;", `"`, "&quot;")

// A rewriter resolves the URLs in a piece of HTML.
type rewriter struct {
	base, sibling string
	targets       map[string]bool // the places in the HTML and its sibling, once a link has asked

	s        string
	prefixes uri.Prefixes
	out      strings.Builder // s[:done], rewritten
	done     int

	maybeLazy bool
	whole     int // where the tag that is cut off starts, or else len(s)
}

func (r *rewriter) reset(s string) {
	r.s, r.prefixes, r.done, r.whole = s, uri.PrefixesOf(r.base), 0, len(s)
	r.out.Reset()
}

// result returns s[:end], rewritten. A tag that is cut off stays as it is.
func (r *rewriter) result(end int) string {
	if r.done == 0 {
		return r.s[:end]
	}
	r.out.WriteString(r.s[r.done:end])
	return r.out.String()
}

func (r *rewriter) rewrite(s string) {
	if !hasOnlyTags(s) || !r.rewriteSimple(s) {
		r.rewriteAny(s)
	}
}

// rewriteAny reads every tag, as a browser does.
func (r *rewriter) rewriteAny(s string) {
	r.reset(s)
	for z := (scanner{s: s}); z.more(); {
		start := z.pos
		text, t := z.next()
		attrs := z
		if t.name != "" {
			z.finishTag()
		}
		if z.cut {
			r.whole = start + len(text)
			return
		}
		for attrs.pos < z.pos-1 && !t.end {
			if a, ok := attrs.attr(); ok {
				r.edit(t, a)
			}
		}
		z.rawText(t)
	}
}

// rewriteSimple is the short cut for HTML that has only tags, with values in
// double quotes. It goes from one equals sign to the next, and looks back to
// see whether it is in a tag. It reports false if it meets anything else.
func (r *rewriter) rewriteSimple(s string) bool {
	r.reset(s)
	var t tag // it has no name outside a tag
	for pos := 0; ; {
		equals := len(s)
		if n := strings.IndexByte(s[pos:], '='); n >= 0 {
			equals = pos + n
		}
		i, space, firstSpace := equals-1, -1, -1
		for ; i >= pos && s[i] != '<' && s[i] != '>'; i-- {
			if endsName[s[i]] {
				space, firstSpace = max(space, i), i
			}
		}
		switch {
		case i < pos:
		case s[i] == '>':
			t.name = ""
		case firstSpace > 0 && isLetter(s[i+1]) && (t.name == "" || strings.IndexByte(s[pos:i], '>') >= 0):
			t.name = s[i+1 : firstSpace]
		default:
			return false
		}
		if equals == len(s) {
			return t.name == ""
		}
		pos = equals + 1
		if t.name == "" {
			continue
		}
		value, isQuoted := strings.CutPrefix(s[pos:], `"`)
		size := strings.IndexByte(value, '"')
		if !isQuoted || size < 0 || space < 0 || space+1 == equals {
			return false
		}
		r.edit(t, attr{space + 1, equals, pos + 1, pos + 1 + size})
		pos += size + len(`""`)
	}
}

// edit resolves the URL in an attribute of t, if it needs that.
func (r *rewriter) edit(t tag, a attr) {
	name, value := a.name(r.s), a.value(r.s)
	h := attrHolds(name)
	if h == noURL {
		r.maybeLazy = r.maybeLazy || len(name) >= len("data-src") && name[4] == '-'
	} else if head, tail, ok := r.prefixes.Join(value); ok && h == oneURL && a.isQuoted(r.s) {
		r.replace(a.start, a.end-len(tail))
		r.out.WriteString(head)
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
	r.replace(a.start, a.end)
	if a.isQuoted(r.s) {
		r.out.Write(chars.Escape(escapedRoom[:0], url, attrEscaper))
	} else {
		r.out.Write(append(chars.Escape(append(escapedRoom[:0], '"'), url, attrEscaper), '"'))
	}
}

// replace copies what comes before s[start:end], and skips that. The caller writes what replaces it.
func (r *rewriter) replace(start, end int) {
	if r.done == 0 {
		r.out.Grow(len(r.s) + len(r.s)/8 + len(r.base))
	}
	r.out.WriteString(r.s[r.done:start])
	r.done = end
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
