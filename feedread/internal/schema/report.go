package schema

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/fieldpath"
	"github.com/feed/feed/internal/problems"
	"github.com/feed/feed/internal/syntax/xmltree"
)

// A report collects problems. When checking, a message tells the publisher
// what to do. When fixing, it tells what was done.
type report struct {
	place
	problems.Check
	fixing bool
	total  int // how many problems there have been, listed or not
}

// A place is where in the feed the walker is.
type place struct {
	item  int           // the item's index, or -1
	child name          // the child of the channel or the item, if inside one
	node  *xmltree.Node // that child, if it exists
	field string        // the field itself, where the child does not tell it
}

// enter moves into an element, and returns the place to go back to.
func (r *report) enter(n *xmltree.Node, child name) place {
	outer := r.place
	if r.child == (name{}) && child != (name{local: "channel"}) && child != (name{local: "head"}) {
		r.child, r.node = child, n
	}
	return outer
}

func (r *report) leave(outer place) { r.place = outer }

// path returns the path of the field that the place is read into.
func (p place) path() string {
	field, isChannel := cmp.Or(p.field, fields[p.child]), p.item < 0
	if tag := p.child.local; field == "" && p.child.prefix == "itunes" { // it has the tag's name
		field = "." + strings.ToUpper(tag[:1]) + tag[1:]
	}
	switch {
	case strings.HasPrefix(field, ".") && isChannel:
		field = "Show" + field
	case strings.HasPrefix(field, "."):
		field = "Episode" + field
	case field == "Summary" && isChannel:
		field = "Description"
	case field == "Published" && isChannel && p.child.local == "date":
		field = "Updated"
	case field == "Link" && p.child.prefix != "" && p.node != nil:
		field = linkField(relOf(p.node))
	case field == "" && p.child.prefix != "":
		field = "Extensions"
	}
	return fieldpath.Item(p.item, field)
}

// linkField returns the field that an Atom link is read into, or was meant for.
func linkField(rel string) string {
	switch {
	case rel == "alternate":
		return "Link"
	case rel == "enclosure":
		return "Enclosures"
	case slices.Contains(strings.Fields(rel), "self"):
		return "Self"
	}
	return "Links"
}

// advice has the effect and the fix that follow the cause in a message, by code.
var advice = map[string]string{
	codes.BadDate:            ", so readers may make up a date; correct it",
	codes.BadGUID:            `, yet readers take it for a link; add isPermaLink="false"`,
	codes.BadID:              ", so validators refuse it; keep it, but correct new items' IDs",
	codes.BadPaging:          ", so readers may lose items or page forever; remove one",
	codes.BadRDF:             `, so RDF readers refuse the feed; add rdf:parseType="Literal"`,
	codes.BadURL:             ", so readers may not follow it; correct it",
	codes.BadXHTML:           `, so readers may show nothing; correct it, or use type="html"`,
	codes.EmptyElement:       ", so it tells readers nothing; fill it in or remove it",
	codes.EmptyItem:          ", so subscribers see a blank entry; fill it in or remove it",
	codes.HTMLInText:         ", which readers show as it is; escape once, and leave out tags",
	codes.Incomplete:         ", so some readers have less to show; add it",
	codes.MarkupInText:       ", so readers may lose its text; remove or escape them",
	codes.Misplaced:          ", so readers that stop at the first item miss it; move it up",
	codes.Missing:            ", which readers need; add one",
	codes.MissingAttribute:   ", so readers may ignore the element; add it",
	codes.MissingElement:     ", so strict readers refuse it; add one",
	codes.NoDate:             ", so readers cannot tell when it changes; add one",
	codes.NoNamespace:        ", which RSS 2.0 requires of extensions; give it one",
	codes.Obsolete:           ", so some readers ignore it; use its replacement",
	codes.OddID:              ", so validators refuse it; keep it, but correct new items' IDs",
	codes.Redundant:          ", and readers differ in which they take; keep one",
	codes.RepeatedElement:    ", and readers differ in which they take; keep one",
	codes.StraySpace:         ", which strict readers take as part of it; remove the space",
	codes.StrayText:          ", so validators refuse it; remove it",
	codes.TooLong:            ", so apps cut it short or refuse it; shorten it",
	codes.UndefinedAttribute: ", so readers ignore it; remove it, or use your own namespace",
	codes.UndefinedElement:   ", so readers ignore it; move it, or use your own namespace",
}

// reject reports something that cannot be kept. It returns false.
func (r *report) reject(code string, n *xmltree.Node, cause string, args ...any) bool {
	if r.fixing {
		r.add(feed.Warning, code, n, ", so it is left out", cause, args...)
	} else {
		r.warn(code, n, cause, args...)
	}
	return false
}

// respell reports something whose right spelling is known.
func (r *report) respell(code string, n *xmltree.Node, meant, cause string, args ...any) {
	meant = strconv.Quote(codes.Clip(meant))
	if r.fixing {
		r.add(feed.Info, code, n, "; it is written as "+meant, cause, args...)
	} else {
		r.add(feed.Warning, code, n, ", so readers may ignore it; write "+meant, cause, args...)
	}
}

// warn reports something that only the publisher can fix, or that can be kept as it is.
func (r *report) warn(code string, n *xmltree.Node, cause string, args ...any) {
	r.note(feed.Warning, code, n, cause, args...)
}

// note is like warn, with another severity.
func (r *report) note(s feed.Severity, code string, n *xmltree.Node, cause string, args ...any) {
	if !r.fixing {
		r.add(s, code, n, cmp.Or(advice[code],
			", so readers may ignore it; correct it or remove it"), cause, args...)
	}
}

// add records a problem. Cause is a format, whose arguments are strings, nodes
// and names. Its first %q is for the value that is wrong.
func (r *report) add(
	s feed.Severity, code string, n *xmltree.Node, ending, cause string, args ...any,
) {
	r.total++
	if r.Tally.Add(int(s), code, n.Line) {
		message, value := codes.Sprintf(cause, args...)
		r.Found = append(r.Found, feed.Problem{
			Severity: s, Code: code, Line: n.Line, Path: r.path(),
			Message: message + ending, Value: value,
		})
	}
}
