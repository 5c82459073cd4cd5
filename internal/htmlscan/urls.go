package htmlscan

import (
	"cmp"
	"strings"
	"unsafe"

	"golang.org/x/net/html"

	"github.com/feed/feed/internal/chars"
	"github.com/feed/feed/internal/uri"
)

// ResolveURLs returns s with each relative URL in an attribute made absolute
// against base. All else stays byte for byte, absolute URLs included.
func ResolveURLs(s, base string) string {
	if !mayHaveRelative(s) {
		return s
	}
	return rewrite(s, base)
}

// A holds value says what an attribute holds.
type holds uint8

const (
	noURL holds = iota
	oneURL
	objectURL // a URL, on the element object alone
	urlSet    // URLs with descriptors, separated by commas
)

func attrHolds(name string) holds {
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

// mayHaveRelative looks only around the equals signs of s, and returns false
// if no attribute there can hold a relative URL.
func mayHaveRelative(s string) bool {
	for z := (scanner{s: s}); z.skipPast('='); {
		value := s[z.pos:]
		isWeb := strings.HasPrefix(value, `"https://`) || strings.HasPrefix(value, `"http://`)
		end := z.pos - 1
		for end > 0 && isSpace(s[end-1]) {
			end--
		}
		if isWeb && end > 0 && s[end-1]|0x20 != 't' {
			continue // absolute, and not a srcset, which may hold more
		}
		start := end
		for start > 0 && isLetter(s[start-1]) {
			start--
		}
		if attrHolds(s[start:end]) != noURL {
			return true
		}
	}
	return false
}

var attrEscaper = chars.NewEscaper(map[byte]string{'&': "&amp;", '\'': "&#39;", '"': "&quot;"}, "&'", `"`)

func rewrite(s, base string) string {
	var b []byte
	done := 0
	for z := (scanner{s: s}); z.more(); {
		_, t := z.next()
		if t.name == "" {
			continue
		}
		for a, ok := z.attr(); ok; a, ok = z.attr() {
			value, changed := resolveAttr(t, a.name, s[a.start:a.end], base)
			if !changed {
				continue
			}
			if b == nil {
				b = make([]byte, 0, len(s)+len(s)/8+len(value))
			}
			if b = append(b, s[done:a.start]...); a.quoted {
				b = attrEscaper.Append(b, value)
			} else {
				b = append(attrEscaper.Append(append(b, '"'), value), '"')
			}
			done = a.end
		}
		z.rawText(t)
	}
	if b == nil {
		return s
	}
	b = append(b, s[done:]...)
	return unsafe.String(&b[0], len(b)) // nothing else holds b
}

// resolveAttr returns the new value of an attribute, unescaped, if it needs one.
func resolveAttr(t tag, name, value, base string) (_ string, changed bool) {
	h := attrHolds(name)
	if h == noURL || t.end || h == objectURL && !strings.EqualFold(t.name, "object") {
		return "", false
	}
	if h != urlSet && uri.IsWeb(value) {
		return "", false
	}
	old := unescapeAttr(value)
	switch {
	case h == urlSet:
		value = resolveSet(old, base)
	case strings.HasPrefix(old, "#") && !strings.EqualFold(t.name, "a") && !strings.EqualFold(t.name, "area"):
		return "", false // a part of an inline picture, as in SVG's use
	default:
		value = resolve(old, base)
	}
	return value, value != old
}

// resolve makes ref absolute if it is relative and can be.
func resolve(ref, base string) string {
	if strings.Contains(ref, ":") && uri.Scheme(uri.Trim(strings.TrimLeftFunc(ref, func(r rune) bool { return r <= ' ' }))) != "" {
		return ref
	}
	return cmp.Or(uri.Resolve(base, ref), ref)
}

// resolveSet resolves the URLs of a srcset. A URL ends at white space, and
// may itself hold commas anywhere but at its end.
func resolveSet(set, base string) string {
	const space = " \t\n\f\r"
	var b strings.Builder
	for set != "" {
		rest := strings.TrimLeft(set, space+",")
		b.WriteString(set[:len(set)-len(rest)])
		ref := rest
		if n := strings.IndexAny(rest, space); n >= 0 {
			ref = rest[:n]
		}
		ref = strings.TrimRight(ref, ",")
		// Repair may bring a comma to the end, where it would start the next URL.
		url, endsInComma := strings.CutSuffix(resolve(ref, base), ",")
		if b.WriteString(url); endsInComma {
			b.WriteString("%2C")
		}
		descriptors, _, _ := strings.Cut(rest[len(ref):], ",")
		b.WriteString(descriptors)
		set = rest[len(ref)+len(descriptors):]
	}
	return b.String()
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
	z := html.NewTokenizer(strings.NewReader(`<a b="` + strings.ReplaceAll(value, `"`, "&quot;") + `">`))
	z.Next()
	_, decoded, _ := z.TagAttr()
	return string(decoded)
}
