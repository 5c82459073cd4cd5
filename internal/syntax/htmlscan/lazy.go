package htmlscan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/uri"
)

// FixLazyImages returns s with the real address of each lazily loaded picture
// in its src and srcset. Web pages keep that address in an attribute such as
// data-src for a script to move, and feed readers run no scripts.
func FixLazyImages(s string) string {
	if !hasDataPrefix(s) { // the scan below would add a fifth to the work of sanitizing
		return s
	}
	var all Edits
	for z := (scanner{s: s}); z.more(); {
		_, t := z.next()
		if t.name == "" {
			continue
		}
		isImg := strings.EqualFold(t.name, "img")
		isImage := !t.end && (isImg || strings.EqualFold(t.name, "source"))
		var src, srcset lazyAttr
		for a, ok := z.attr(); ok; a, ok = z.attr() {
			if isImage {
				src.record(a, s, "src", "data-src", "data-lazy-src", "data-original")
				srcset.record(a, s, "srcset", "data-srcset", "data-lazy-srcset")
			}
		}
		z.rawText(t)
		if z.cut || (!src.isLazy() && !srcset.isLazy()) {
			continue
		}
		edits := slices.Concat(src.edits("src", false), srcset.edits("srcset", true))
		if !src.loaded && !src.isLazy() && isImg { // many readers ignore srcset
			edits = slices.Concat([]edit{srcset.firstAsSrc(s)}, edits, src.placeholders)
		}
		slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Compare(a.start, b.start) })
		all = append(all, edits...)
	}
	return all.Apply(s)
}

// hasDataPrefix reports whether s has "data-", in any letter case.
func hasDataPrefix(s string) bool {
	for z := (scanner{s: s}); z.skipPast('-'); {
		if start := z.pos - len("data-"); start >= 0 && strings.EqualFold(s[start:z.pos], "data-") {
			return true
		}
	}
	return false
}

// A lazyAttr is what one tag says about its src, or about its srcset.
type lazyAttr struct {
	placeholders []edit // each removes one
	loaded       bool   // the attribute already has a real address
	real         attr   // the attribute that keeps the address for a script
}

// record notes a, if it has the given name or one of the lazy names.
func (l *lazyAttr) record(a attr, s, name string, lazyNames ...string) {
	isName := func(name string) bool { return strings.EqualFold(a.name(s), name) }
	value := a.value(s)
	switch {
	case isName(name) && isPlaceholder(value):
		end := a.end
		if a.isQuoted(s) {
			end++
		}
		// A space is left, so that the neighbours of the attribute stay apart.
		l.placeholders = append(l.placeholders, edit{a.at, end, " "})
		if end < len(s) && s[end] == ' ' {
			l.placeholders[len(l.placeholders)-1] = edit{a.at, end + 1, ""}
		}
	case isName(name):
		l.loaded = true
	case l.real == attr{} && slices.ContainsFunc(lazyNames, isName):
		if !isPlaceholder(value) && !isScript(value) {
			l.real = a
		}
	}
}

func (l *lazyAttr) isLazy() bool { return !l.loaded && l.real != attr{} }

// edits moves the real address to the named attribute. If there is none,
// a placeholder is removed only if it would hide the tag's other address.
func (l *lazyAttr) edits(name string, hidesOther bool) []edit {
	if l.isLazy() {
		return append(l.placeholders, edit{l.real.at, l.real.nameEnd, name})
	}
	if hidesOther {
		return l.placeholders
	}
	return nil
}

// firstAsSrc returns the edit that adds a src with the first URL of a srcset.
func (l *lazyAttr) firstAsSrc(s string) edit {
	url := ""
	for c := range Srcset(l.real.value(s)) {
		url = c.URL
		break
	}
	return edit{l.real.at, l.real.at, `src="` + strings.ReplaceAll(url, `"`, "&quot;") + `" `}
}

func isPlaceholder(url string) bool {
	url = strings.TrimSpace(url)
	isData := strings.EqualFold(uri.Scheme(url), "data")
	return isData || url == "" || url == "#" || url == "about:blank"
}

func isScript(value string) bool { return uri.IsScript(uri.Trim(chars.Clean(unescapeAttr(value)))) }
