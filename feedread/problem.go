package feedread

import (
	"strconv"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/fieldpath"
	"github.com/feed/feed/internal/problems"
	"github.com/feed/feed/internal/syntax/xmltree"
)

// defaultMaxAlike limits the problems listed under one code and severity, since
// a mistake in a template recurs in every item.
const defaultMaxAlike = 50

// A report collects problems.
type report struct {
	found   []feed.Problem
	tally   codes.Tally
	last    map[string]occurrence // by code
	index   int                   // of the item being read, or -1
	invalid []feed.Problem        // what the schema has found, when validating
}

func newReport(maxAlike int) report {
	return report{tally: codes.Tally{Max: maxAlike}, last: map[string]occurrence{}, index: -1}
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
	this := occurrence{line: line, index: r.index, field: field, message: message}
	if len(values) > 0 {
		this.value = values[0]
	}
	if this == r.last[code] {
		return
	}
	r.last[code] = this
	if !r.tally.Add(int(s), code, line) {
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

// quote returns the start of s in quotation marks, safe to print.
func quote(s string) string { return strconv.Quote(codes.Clip(s)) }

// problems returns all the problems, in order of line.
func (r *report) problems() []feed.Problem {
	all := problems.WithUnlisted(problems.Merge(r.found, r.invalid), &r.tally)
	problems.Sort(all)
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
	if f == xmltree.BeforeRoot && r.last[m.code] != (occurrence{}) {
		return // more of the same message from the server
	}
	r.note(m.severity, m.code, line, "", m.message, text)
}
