package feed

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/feed/feed/internal/uri"
	"github.com/feed/feed/internal/xmlw"
)

// This file decides whether what an extension returns can be written.

// maxDepth bounds the nesting of an Element, which could otherwise be a cycle.
const maxDepth = 200

func (e Element) attr(name string) string {
	for _, a := range e.Attrs {
		if a.Name == name && a.Space.URI == "" {
			return a.Value
		}
	}
	return ""
}

// isText reports whether a child is a run of text and not an element.
func (e Element) isText() bool {
	return e.Name == "" && e.Space == Namespace{} && len(e.Attrs)+len(e.Children) == 0
}

// validElement reports whether el can be XML, and fails if not.
func (r *repairer) validElement(el Element, depth int) bool {
	if depth == maxDepth {
		r.fail("bad-extension", "", "elements are nested more than "+strconv.Itoa(maxDepth)+" deep")
		return false
	}
	r.string("", &el.Text)
	if depth > 0 && el.isText() {
		return true
	}
	if !r.validName(el.Space, el.Name) {
		return false
	}
	seen := make(map[elementKey]bool)
	for _, a := range el.Attrs {
		key := elementKey{space: a.Space.URI, name: a.Name}
		switch {
		case !r.validName(a.Space, a.Name):
			return false
		case a.Name == "xmlns" && a.Space.URI == "":
			r.fail("bad-extension", "", "element %s has an xmlns attribute; set its Space instead", el.Name)
			return false
		case seen[key]:
			r.fail("bad-extension", "", "element %s has the attribute %s twice", el.Name, a.Name)
			return false
		}
		seen[key] = true
		r.string("", &a.Value)
	}
	return !slices.ContainsFunc(el.Children, func(child Element) bool { return !r.validElement(child, depth+1) })
}

func (r *repairer) validName(s Namespace, name string) bool {
	switch {
	case !xmlw.IsName(name):
		r.fail("bad-extension", "", "%s is not an XML name; a prefix belongs in Space", name)
	case s == Namespace{}, s.URI == xmlw.XML.URI:
		return true
	case !uri.IsIRI(s.URI) || s.URI == "http://www.w3.org/2000/xmlns/":
		r.fail("bad-extension", "", "the namespace of %s must be an absolute URI, not %s", name, s.URI)
	case s.Prefix != "" && (!xmlw.IsName(s.Prefix) || strings.EqualFold(s.Prefix, "xml") || strings.EqualFold(s.Prefix, "xmlns")):
		r.fail("bad-extension", "", "%s cannot be the prefix of a namespace", s.Prefix)
	default:
		return true
	}
	return false
}

func isMemberName(name string) bool {
	switch name {
	case "title", "home_page_url", "feed_url", "description", "user_comment", "next_url", "icon", "favicon",
		"author", "authors", "language", "expired", "hubs", "url", "external_url", "content_html", "content_text",
		"summary", "image", "banner_image", "date_published", "date_modified", "tags", "attachments":
		return true
	}
	first, _ := utf8.DecodeRuneInString(strings.TrimPrefix(name, "_"))
	return strings.HasPrefix(name, "_") && unicode.IsLetter(first) && !strings.ContainsFunc(name, func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c) && c != '_' && c != '-'
	})
}
