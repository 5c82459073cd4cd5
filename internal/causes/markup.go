package causes

import (
	"slices"
	"strings"

	"github.com/feed/feed"
)

// kinds groups the codes that different checks give to the same fault.
var kinds = func() map[string]string {
	m := map[string]string{}
	for kind, codes := range map[string]string{
		"absent": `missing missing-element missing-attribute empty-element no-date no-id no-link no-title
			bad-enclosure bad-link bad-person podcast-missing unlisted-item`,
		"repeated": "repeated repeated-element",
		"markup":   "markup-in-text html-in-text unescaped-html bad-xhtml",
		"url": `bad-url escaped-url feed-scheme missing-scheme missing-slash not-web quoted-url relative-url
			script-url`,
		"value": `bad-date odd-date bad-email no-email bad-language bad-number bad-rel bad-type bad-value negative
			bad-guid bad-id odd-id podcast-category podcast-language podcast-too-long too-long`,
	} {
		for code := range strings.FieldsSeq(codes) {
			m[code] = kind
		}
	}
	return m
}()

// Unexplained returns the problems found in a document's markup, without those
// that the other checks have found too, in the same field.
func Unexplained(markup []feed.Problem, others ...[]feed.Problem) []feed.Problem {
	type fault struct {
		kind, item, field string
		line              int // only if there is no field
	}
	faultOf := func(p feed.Problem) fault {
		f := fault{kind: kinds[p.Code]}
		f.item, f.field = place(p.Path)
		if f.field == "" {
			f.line = p.Line
		} else if f.field == "Updated" && f.kind == "absent" { // "no date" is said of Published
			f.field = "Published"
		}
		return f
	}
	if len(markup) == 0 {
		return nil
	}
	known := map[fault]bool{}
	for _, list := range others {
		for _, p := range list {
			if p.Severity > feed.Info && kinds[p.Code] != "" {
				known[faultOf(p)] = true
			}
		}
	}
	return slices.DeleteFunc(markup, func(p feed.Problem) bool { return known[faultOf(p)] })
}
