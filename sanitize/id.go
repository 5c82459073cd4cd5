package sanitize

import (
	"net/url"
	"strings"
)

// idPrefix keeps an ID apart from those of the page that shows the HTML. Without
// it, id="config" would define window.config there and capture getElementById.
const idPrefix = "user-content-"

// An idSet renames the IDs in a piece of HTML, and the links to them.
type idSet struct {
	renamed  map[string]bool
	hasLinks bool // some link has only a fragment, and may lead to an ID that comes later
}

// define returns the ID to write in place of id.
func (s *idSet) define(id string) string {
	if id == "" || isFootnoteID(id) || strings.HasPrefix(id, idPrefix) {
		return id
	}
	if s.renamed == nil {
		s.renamed = map[string]bool{}
	}
	s.renamed[id] = true
	return idPrefix + id
}

// link returns the URL to write in place of href, which is "#" and then fragment.
func (s *idSet) link(fragment, href string) string {
	decoded, _ := url.PathUnescape(fragment)
	if s.renamed[fragment] || s.renamed[decoded] {
		return "#" + idPrefix + fragment
	}
	s.hasLinks = true
	return href
}

// isFootnoteID reports whether id is like fn1, fnref:2 or footnote-3. Feed readers
// recognize footnotes by such IDs, so they keep their names.
func isFootnoteID(id string) bool {
	for _, prefix := range []string{"fn", "fnref", "footnote"} {
		rest, ok := strings.CutPrefix(id, prefix)
		if ok && rest != "" && strings.IndexByte("0123456789:-", rest[0]) >= 0 {
			return true
		}
	}
	return false
}
