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
	invalid problems.Check        // what the schema has found, when validating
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
	all := append(problems.Merge(r.found, r.invalid), problems.Unlisted(&r.tally)...)
	problems.Sort(all)
	return all
}

// Pieces that several messages share.
const (
	refused   = codes.Refused
	wrongCase = "%q has the wrong letter case, so many readers ignore it; write %q"
	repeated  = "there is more than one %q, and readers differ in which they take; " +
		"the first is read; remove the others"
)

// fault records a fault that the XML or the JSON parser has found.
func (r *report) fault(f *xmltree.Fault, line int, text string) {
	if f == xmltree.BeforeRoot && r.last[f.Code] != (occurrence{}) {
		return // more of the same message from the server
	}
	severity := feed.Error
	if f.IsLegal {
		severity = feed.Warning
	}
	r.note(severity, f.Code, line, "", f.Message, text)
}
