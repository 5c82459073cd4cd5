package htmlscan

import (
	"net/url"
	"strings"

	"golang.org/x/net/html"

	"github.com/feed/feed/internal/chars"
	"github.com/feed/feed/internal/uri"
)

// Fixes says what Repair has changed.
type Fixes struct {
	URLs      bool   // it has made relative URLs absolute
	LazyImage bool   // see FixLazyImages
	CutTag    string // the unfinished tag or comment that it has dropped from the end
}

// Repair returns s as a feed reader needs it. Relative URLs are resolved as by
// ResolveURLs, lazily loaded pictures get their real addresses, and a tag that
// is cut off at the end is dropped. All else stays byte for byte.
//
// Sibling is more HTML that is shown with s, in which a link may find its target.
func Repair(s, base, sibling string) (string, Fixes) {
	if !mayNeedRepair(s) {
		return s, Fixes{}
	}
	r := rewriter{base: base, sibling: sibling}
	repaired := r.rewrite(s)
	var fixed Fixes
	if r.maybeLazy {
		if loaded := FixLazyImages(s); loaded != s {
			s, fixed.LazyImage = loaded, true
			repaired = r.rewrite(s)
		}
	}
	fixed.URLs, fixed.CutTag = r.resolved, s[r.whole:]
	return repaired[:len(repaired)-len(fixed.CutTag)], fixed
}

// ResolveAll is like ResolveURLs, but resolves the links to a place in s too.
func ResolveAll(s, base string) string {
	r := rewriter{base: base, targets: map[string]bool{}}
	return r.rewrite(s)
}

// ResolveURLs returns s with each relative URL in an attribute made absolute
// against base. All else stays byte for byte, including absolute URLs, and
// links to a place in s itself, such as a footnote.
func ResolveURLs(s, base string) string {
	if !mayNeedRepair(s) {
		return s
	}
	r := rewriter{base: base}
	return r.rewrite(s)
}

// HoldsURL reports whether the value of the named attribute is a URL, or starts with one.
func HoldsURL(name string) bool { return attrHolds(name) != noURL }

// A holds value says what an attribute holds.
type holds uint8

const (
	noURL holds = iota
	oneURL
	objectURL // a URL, on the element object alone
	urlSet    // URLs with descriptors, separated by commas
)

func attrHolds(name string) holds {
	switch name { // the commonest, as they are usually spelt
	case "href", "src":
		return oneURL
	case "class", "alt", "id", "width", "height", "style", "title", "rel", "target":
		return noURL
	}
	var buf [maxName]byte
	switch string(lower(&buf, name)) {
	case "href", "src", "poster", "cite", "action", "formaction", "background", "longdesc", "xlink:href":
		return oneURL
	case "data":
		return objectURL
	case "srcset":
		return urlSet
	}
	return noURL
}

// mayNeedRepair looks only around the equals signs and at the end of s, and
// returns false if it sees that Repair would change nothing.
func mayNeedRepair(s string) bool {
	if strings.IndexByte(s, '<') < 0 {
		return false
	}
	end := len(s) - 1
	for s[end] != '>' && s[end] != '<' {
		end--
	}
	if s[end] == '<' {
		return true
	}
	var lastDouble, lastSingle int // where the last values in each kind of quotes start
	for i := 0; ; {
		n := strings.IndexByte(s[i:end], '=')
		if n < 0 {
			break
		}
		name := s[:i+n]
		for name != "" && isSpace(name[len(name)-1]) {
			name = name[:len(name)-1]
		}
		i = skipSpace(s, i+n+1)
		if mayNeedURL(name, s[i:]) {
			return true
		}
		if s[i] == '"' {
			lastDouble = i
		} else if s[i] == '\'' {
			lastSingle = i
		}
	}
	// The last ">" ends no tag if it is inside a value.
	isOpen := func(quote int) bool { return quote > 0 && strings.IndexByte(s[quote+1:end], s[quote]) < 0 }
	return isOpen(lastDouble) || isOpen(lastSingle) || hasOpenComment(s)
}

// mayNeedURL reports whether an attribute may hold a relative URL or the address
// of a lazily loaded picture. Its name ends one string, and its value starts the other.
func mayNeedURL(before, value string) bool {
	if len(before) < 4 {
		return false
	}
	end := before[len(before)-4:]
	switch string([]byte{end[0] | 0x20, end[1] | 0x20, end[2] | 0x20, end[3] | 0x20}) { // in lower case
	case "href":
	case "-src", "inal":
		return true
	case "cset":
		return !isAbsoluteSet(value) || strings.HasSuffix(before[:max(0, len(before)-len("srcset"))], "-")
	case "ster", "cite", "tion", "ound", "desc", "data":
		if !HoldsURL(lastName(before)) {
			return false
		}
	default:
		if end[3]|0x20 != 'c' || end[2]|0x20 != 'r' { // as in src
			return false
		}
	}
	if len(value) >= 8 && value[:8] == `"https:/` {
		return false
	}
	return uri.Scheme(value[1:min(len(value), 12)]) == "" || value[0] != '"' && value[0] != '\''
}

// isAbsoluteSet reports whether a value is a srcset in double quotes, and has only web URLs.
func isAbsoluteSet(value string) bool {
	if value[0] != '"' {
		return false
	}
	set, _, _ := strings.Cut(value[1:], `"`)
	for candidate := range strings.SplitSeq(set, ",") {
		if !uri.IsWeb(strings.TrimPrefix(candidate, " ")) {
			return false
		}
	}
	return !strings.Contains(set, "&#") && !strings.Contains(set, "&co") // a reference could be a comma
}

func hasOpenComment(s string) bool {
	for z := (scanner{s: s}); z.skipPast('!'); {
		if z.pos > 1 && strings.HasPrefix(s[z.pos-2:], "<!--") && !z.skipComment(z.pos+2) {
			return true
		}
	}
	return false
}

var attrEscaper = chars.NewEscaper("&", "&amp;", "'", "&#39;", `"`, "&quot;")

// A rewriter resolves the URLs in a piece of HTML.
type rewriter struct {
	base, sibling string
	targets       map[string]bool // the places in the HTML and its sibling, once a link has asked

	// What rewrite has found.
	resolved  bool
	maybeLazy bool
	whole     int // where the last complete tag or text ends
}

// rewrite returns s with its URLs resolved. A tag that is cut off stays as it is.
func (r *rewriter) rewrite(s string) string {
	var out strings.Builder
	var urlRoom, escapedRoom [256]byte
	prefixes, done := uri.PrefixesOf(r.base), 0
	for z := (scanner{s: s}); z.more(); {
		z.skipPlainTags()
		start, outBefore, doneBefore := z.pos, out.Len(), done
		text, t := z.next()
		for t.name != "" {
			a, ok := z.attr()
			if !ok {
				break
			}
			name := a.name(s)
			r.maybeLazy = r.maybeLazy || len(name) >= len("data-src") && name[4] == '-'
			h, value := attrHolds(name), a.value(s)
			if h == noURL || t.end {
				continue
			}
			var url []byte
			head, tail, isSimple := prefixes.Join(value)
			isSimple = isSimple && h == oneURL && a.isQuoted(s)
			if !isSimple {
				url = r.resolveAttr(urlRoom[:0], s, t, h, value)
				if len(url) == 0 {
					continue
				}
			}
			if done == 0 {
				out.Grow(len(s) + len(s)/8 + len(r.base))
			}
			out.WriteString(s[done:a.start])
			done = a.end
			switch {
			case isSimple:
				out.WriteString(head)
				done -= len(tail)
			case a.isQuoted(s):
				out.Write(chars.Escape(escapedRoom[:0], url, attrEscaper))
			default:
				out.Write(append(chars.Escape(append(escapedRoom[:0], '"'), url, attrEscaper), '"'))
			}
		}
		if z.cut {
			r.whole, r.resolved = start+len(text), doneBefore > 0
			return out.String()[:outBefore] + s[doneBefore:]
		}
		z.rawText(t)
	}
	r.whole, r.resolved = len(s), done > 0
	if done == 0 {
		return s
	}
	out.WriteString(s[done:])
	return out.String()
}

// resolveAttr appends the new value of an attribute in s, unescaped, if it needs one.
func (r *rewriter) resolveAttr(b []byte, s string, t tag, h holds, value string) []byte {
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
	case r.hasTarget(s, ref[1:]):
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
func (r *rewriter) hasTarget(s, fragment string) bool {
	if r.targets == nil {
		r.targets = map[string]bool{}
		for _, html := range [...]string{s, r.sibling} {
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

// appendResolved appends ref, made absolute if it is relative and can be.
func appendResolved(b []byte, ref, base string) []byte {
	isControl := func(r rune) bool { return r <= ' ' }
	if !strings.Contains(ref, ":") || uri.Scheme(uri.Trim(strings.TrimLeftFunc(ref, isControl))) == "" {
		if resolved := uri.AppendResolved(b, base, ref); len(resolved) > len(b) {
			return resolved
		}
	}
	return append(b, ref...)
}

// appendSet appends a srcset with its URLs resolved. A URL ends at white
// space, and may itself hold commas anywhere but at its end.
func appendSet(b []byte, set, base string) []byte {
	for set != "" {
		start := 0
		for start < len(set) && (set[start] == ',' || isSpace(set[start])) {
			start++
		}
		end := start
		for end < len(set) && !isSpace(set[end]) {
			end++
		}
		ref := strings.TrimRight(set[start:end], ",")
		b = appendResolved(append(b, set[:start]...), ref, base)
		if ref != "" && b[len(b)-1] == ',' { // put there by repair; it would start the next URL
			b = append(b[:len(b)-1], "%2C"...)
		}
		descriptors, _, _ := strings.Cut(set[start+len(ref):], ",")
		b = append(b, descriptors...)
		set = set[start+len(ref)+len(descriptors):]
	}
	return b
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
	z := html.NewTokenizer(strings.NewReader(`<a b="` + strings.ReplaceAll(value, `"`, "&quot;") + `">`))
	z.Next()
	_, decoded, _ := z.TagAttr()
	return string(decoded)
}
