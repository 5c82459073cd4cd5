package htmlscan

import (
	"strings"

	"golang.org/x/net/html"

	"github.com/feed/feed/internal/syntax/uri"
)

// Fixes says what Repair has found.
type Fixes struct {
	URLs      Edits  // these make the relative URLs in its result absolute
	LazyImage bool   // see FixLazyImages
	CutTag    string // the unfinished tag or comment that it has dropped from the end
}

// Repair returns s as a feed reader needs it, once the caller has applied the
// edits to its URLs, which are those of ResolveURLs and reuse the memory of buf.
// Lazily loaded pictures get their real addresses, and a tag that is cut off at
// the end is dropped. All else stays byte for byte.
//
// Sibling is more HTML that is shown with s, in which a link may find its target.
func Repair(buf Edits, s, base, sibling string) (string, Fixes) {
	if !mayNeedRepair(s) {
		return s, Fixes{URLs: buf[:0]}
	}
	r := rewriter{base: base, sibling: sibling, edits: buf}
	r.scan(s)
	var fixed Fixes
	if r.maybeLazy {
		if loaded := FixLazyImages(s); loaded != s {
			fixed.LazyImage = true
			r.scan(loaded)
		}
	}
	fixed.URLs, fixed.CutTag = r.edits, r.s[r.whole:]
	return r.s[:r.whole], fixed
}

// ResolveAll is like ResolveURLs, but resolves the links to a place in s too.
func ResolveAll(s, base string) string {
	r := rewriter{base: base, targets: map[string]bool{}}
	r.scan(s)
	return r.edits.Apply(s)
}

// ResolveURLs returns s with each relative URL in an attribute made absolute
// against base. All else stays byte for byte, including absolute URLs, and
// links to a place in s itself, such as a footnote.
func ResolveURLs(s, base string) string {
	if !mayNeedRepair(s) {
		return s
	}
	r := rewriter{base: base}
	r.scan(s)
	return r.edits.Apply(s)
}

// HoldsURL reports whether the value of the named attribute is a URL, or starts with one.
func HoldsURL(name string) bool { return attrKindOf(name) != noURL }

// An attrKind says which URLs an attribute holds.
type attrKind uint8

const (
	noURL attrKind = iota
	oneURL
	objectURL // a URL, on the element object alone
	urlSet    // URLs with descriptors, separated by commas
	uncommon  // one of the above, but commonKind does not know which
)

// commonKind knows the commonest attributes as they are usually spelt, and can be inlined.
func commonKind(name string) attrKind {
	switch name {
	case "href", "src":
		return oneURL
	case "class", "alt", "id", "width", "height", "style", "title", "rel", "target":
		return noURL
	}
	return uncommon
}

func attrKindOf(name string) attrKind {
	if k := commonKind(name); k != uncommon {
		return k
	}
	var buf [maxName]byte
	switch string(lower(&buf, name)) {
	case "href", "src", "poster", "cite", "action", "formaction", "background", "longdesc",
		"xlink:href":
		return oneURL
	case "data":
		return objectURL
	case "srcset":
		return urlSet
	}
	return noURL
}

// appendResolved appends ref, made absolute if it is relative and can be.
func appendResolved(b []byte, ref, base string) []byte {
	isControl := func(r rune) bool { return r <= ' ' }
	asBrowsersRead := uri.Trim(strings.TrimLeftFunc(ref, isControl))
	if uri.Scheme(asBrowsersRead) == "" {
		if resolved := uri.AppendResolved(b, base, ref); len(resolved) > len(b) {
			return resolved
		}
	}
	return append(b, ref...)
}

// appendSet appends a srcset with its URLs resolved.
func appendSet(b []byte, set, base string) []byte {
	done := 0
	for c := range Srcset(set) {
		b = appendResolved(append(b, set[done:c.start]...), c.URL, base)
		if b[len(b)-1] == ',' { // left at the end by the repair; it would start the next URL
			b = append(b[:len(b)-1], "%2C"...)
		}
		done = c.start + len(c.URL)
	}
	return append(b, set[done:]...)
}

// unescapeCommon is unescapeAttr without the cost of a tokenizer, for a value in
// which each "&" starts either a whole reference or none at all.
func unescapeCommon(value string) (string, bool) {
	b := make([]byte, 0, len(value))
	for {
		before, after, found := strings.Cut(value, "&")
		b = append(b, before...)
		if !found {
			return string(b), true
		}
		digits, isNumber := strings.CutPrefix(after, "#")
		_, rest := cutWord(digits)
		end := len(value) - len(rest)
		switch ref := value[len(before):end]; {
		case strings.HasPrefix(rest, ";"):
			text := html.UnescapeString(value[len(before) : end+1])
			if strings.HasSuffix(text, ";") { // at most the start of the name was decoded
				return "", false
			}
			b, value = append(b, text...), rest[1:]
		case !isNumber && (strings.HasPrefix(rest, "=") || html.UnescapeString(ref) == ref):
			b, value = append(b, ref...), rest
		default:
			return "", false
		}
	}
}

// unescapeAttr decodes the references in an attribute's value. The rule is
// not that of text, where "?a&copy=1" would gain a copyright sign, and only
// the tokenizer knows it.
func unescapeAttr(value string) string {
	if !strings.Contains(value, "&") {
		return value
	}
	if strings.Count(value, "&") == strings.Count(value, "&amp;") {
		return strings.ReplaceAll(value, "&amp;", "&")
	}
	if decoded, ok := unescapeCommon(value); ok {
		return decoded
	}
	tag := `<a b="` + strings.ReplaceAll(value, `"`, "&quot;") + `">`
	z := html.NewTokenizer(strings.NewReader(tag))
	z.Next()
	_, decoded, _ := z.TagAttr()
	return string(decoded)
}
