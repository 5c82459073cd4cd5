package feedread

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/fieldpath"
	"github.com/feed/feed/internal/syntax/xmltree"
)

// defaultMaxAlike limits the problems listed under one code and severity, since
// a mistake in a template recurs in every item.
const defaultMaxAlike = 50

// A report collects problems.
type report struct {
	found    []feed.Problem
	tallies  []tally
	index    int // of the item being read, or -1
	maxAlike int
	invalid  []feed.Problem // what the schema has found, when validating
}

// A tally counts the problems of one code and severity.
type tally struct {
	severity feed.Severity
	code     string
	count    int
	last     occurrence
	next     int // the line of the first one that is not listed
}

// An occurrence is equal for two problems that would read the same.
type occurrence struct {
	line, index           int
	field, message, value string
}

// note records a problem with a field, which may be "", of the current channel
// or item. Each %q in the message takes a value, made short and safe to print.
func (r *report) note(
	s feed.Severity, code string, line int, field, message string, values ...string,
) {
	t := r.tallyOf(s, code)
	if t == nil {
		r.tallies = append(r.tallies, tally{severity: s, code: code})
		t = &r.tallies[len(r.tallies)-1]
	}
	this := occurrence{line: line, index: r.index, field: field, message: message}
	if len(values) > 0 {
		this.value = values[0]
	}
	if this == t.last {
		return
	}
	t.last = this
	t.count++
	if t.count > r.maxAlike {
		t.next = cmp.Or(t.next, line)
		return
	}

	r.found = append(r.found, feed.Problem{
		Severity: s, Code: code, Path: fieldpath.Item(r.index, field), Line: line,
		Message: codes.Fill(message, "%q", values),
		Value:   strings.Clone(codes.Clip(this.value)), // it may point into the document's buffer
	})
}

func (r *report) warn(code string, line int, field, message string, values ...string) {
	r.note(feed.Warning, code, line, field, message, values...)
}

// notKept reports something that neither a field nor an extension keeps.
func (r *report) notKept(line int, field, what, name string) {
	r.note(feed.Info, codes.NotKept, line, field,
		"the "+what+" %q has no place in the model, so a copy of the feed lacks it", name)
}

// tallyOf returns the tally of a kind of problem, or nil if there has been none.
func (r *report) tallyOf(s feed.Severity, code string) *tally {
	for i := range r.tallies {
		if t := &r.tallies[i]; t.severity == s && t.code == code {
			return t
		}
	}
	return nil
}

// quote returns the start of s in quotation marks, safe to print.
func quote(s string) string { return strconv.Quote(codes.Clip(s)) }

// problems returns all the problems, in order of line.
func (r *report) problems() []feed.Problem {
	var more []feed.Problem
	for _, t := range r.tallies {
		if t.count > r.maxAlike {
			rest := t.count - r.maxAlike
			more = append(more, feed.Problem{
				Severity: t.severity, Code: t.code, Line: t.next,
				Message: fmt.Sprintf("%d more of this kind (%s) are not listed", rest, t.code),
			})
		}
	}
	slices.SortFunc(more, func(a, b feed.Problem) int {
		return cmp.Or(cmp.Compare(a.Code, b.Code), cmp.Compare(a.Severity, b.Severity))
	})
	all := append(append(r.found, r.unreported()...), more...)
	slices.SortStableFunc(all, func(a, b feed.Problem) int { return cmp.Compare(a.Line, b.Line) })
	return all
}

// Pieces that several messages share.
const (
	refused   = ", so strict readers refuse the document; "
	wrongCase = "%q has the wrong letter case, so many readers ignore it; write %q"
	repeated  = "there is more than one %q, and readers differ in which they take; " +
		"the first is read; remove the others"
)

// xmlFaults holds the problem to report for each fault of the XML parser.
var xmlFaults = [...]struct {
	severity      feed.Severity
	code, message string
}{
	xmltree.BeforeRoot: {feed.Error, codes.LeadingJunk,
		"%q comes before the document" + refused +
			"it is skipped; keep the server's messages out of the response"},
	xmltree.AfterRoot: {feed.Error, codes.TrailingJunk,
		"%q comes after the end" + refused + "it is skipped with all that follows; remove it"},
	xmltree.LateDeclaration: {feed.Error, codes.LateDeclaration,
		"the XML declaration is not the very first thing" + refused +
			"remove what comes before it, even blank lines"},
	xmltree.Entities: {feed.Warning, codes.DTD,
		"the DTD declares entities, which careful readers, like this one, never expand; " +
			"write their text in their place"},
	xmltree.BareAmpersand: {feed.Error, codes.BareAmpersand,
		"an & starts no reference" + refused + "it is read as text; write &amp;"},
	xmltree.BareBracket: {feed.Error, codes.BareBracket,
		"%q appears in text" + refused + "it is read as it is; write &lt; and &gt;"},
	xmltree.HTMLEntity: {feed.Error, codes.HTMLEntity,
		"%q is HTML's and not XML's" + refused +
			"it is read as in HTML; write the character itself"},
	xmltree.UnknownEntity: {feed.Error, codes.UnknownEntity,
		"%q is not one of XML's entities" + refused +
			"it is kept as text; write what it stands for"},
	xmltree.BadReference: {feed.Error, codes.IllegalCharacter,
		"%q is a reference that XML forbids" + refused +
			"it is fixed or left out; write the character itself, or nothing"},
	xmltree.WindowsReference: {feed.Warning, codes.WindowsReference,
		"%q is a control character, which some readers show as a box; " +
			"it is read as Windows-1252; write the character itself"},
	xmltree.BadAttribute: {feed.Error, codes.BadAttribute,
		"the attribute %q lacks a value, quotes or a space before it, or has a quotation " +
			"mark inside" + refused + `write name="value", with &quot; for a mark`},
	xmltree.RepeatedAttr: {feed.Error, codes.BadAttribute,
		"the attribute %q is given twice" + refused + "the first is read; remove one"},
	xmltree.EndTagCase: {feed.Error, codes.LetterCase,
		"the end tag %q differs from its start tag in letter case" + refused +
			"spell the two alike"},
	xmltree.StrayEndTag: {feed.Error, codes.StrayEndTag,
		"the end tag %q ends no element" + refused + "it is skipped; remove or escape it"},
	xmltree.MissingEndTag: {feed.Error, codes.MissingEndTag,
		"%q has no end tag" + refused + "add one, or escape the tag if it is part of the text"},
	xmltree.OpenSection: {feed.Error, codes.OpenSection,
		"%q is never closed" + refused + "it is taken to end with its element; close it"},
	xmltree.RunOnSection: {feed.Error, codes.OpenSection,
		"%q is not closed within its element, so readers lose all up to the end of a later one; " +
			"it is taken to end with its element; close or escape it"},
	xmltree.DoubtfulSection: {feed.Warning, codes.OpenSection,
		"%q runs past the end tag of its element, and all that it holds is skipped; " +
			"if that is a mistake, close or escape it"},
	xmltree.BadComment: {feed.Error, codes.BadComment,
		"a comment has two hyphens inside it" + refused + "remove one"},
	xmltree.BadDeclaration: {feed.Error, codes.BadDeclaration,
		"%q is malformed" + refused +
			`it is skipped; a feed needs no more than <?xml version="1.0" encoding="UTF-8"?>`},
	xmltree.CutOff: {feed.Error, codes.CutOff,
		"the document ends inside %q" + refused +
			"what is whole is read; look for a crash or a size limit on the server"},
}

func (r *report) fault(f xmltree.Fault, line int, text string) {
	m := xmlFaults[f]
	if f == xmltree.BeforeRoot && r.tallyOf(m.severity, m.code) != nil {
		return // more of the same message from the server
	}
	r.note(m.severity, m.code, line, "", m.message, text)
}
