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

// commonKind knows the commonest attributes as they are usually spelt. It can be
// inlined, which saves 3% of the work on posts with relative URLs.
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

// unescapeAttr decodes the references in an attribute's value. The rule is not
// that of text, where "?a&copy=1" and "?a&copyright" would gain a copyright sign:
// only a whole name counts, and not if an equals sign follows it.
func unescapeAttr(value string) string {
	before, rest, found := strings.Cut(value, "&")
	if !found {
		return value
	}
	b := append(make([]byte, 0, len(value)), before...)
	for found {
		start := len(value) - len(rest) - len("&")
		digits, isNumber := strings.CutPrefix(rest, "#")
		_, after := cutWord(digits)
		rest = strings.TrimPrefix(after, ";")
		ref := value[start : len(value)-len(rest)]
		text := "&"
		if ref != "&amp;" { // the commonest, for which the library would allocate
			text = html.UnescapeString(ref)
		}
		isPartial := len(text) > 1 && text[len(text)-1] == ref[len(ref)-1]
		if !isNumber && (isPartial || strings.HasPrefix(after, "=")) {
			text = ref
		}
		before, rest, found = strings.Cut(rest, "&")
		b = append(append(b, text...), before...)
	}
	return string(b)
}
