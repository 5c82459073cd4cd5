package feed

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/fieldpath"
)

// A Problem is something about a feed that its publisher should know.
type Problem struct {
	Severity Severity `json:"severity"`
	Code     string   `json:"code"`           // the kind, for programs: "relative-url"
	Path     string   `json:"path,omitempty"` // the field: "Items[3].Title"
	Message  string   `json:"message"`        // the cause, its effect and the fix, for people
	Line     int      `json:"line,omitempty"` // in a document that was read; otherwise zero

	// Value is the first value that Message quotes, if any, cut short after 100 bytes.
	Value string `json:"value,omitempty"`
}

// String returns the problem on one line.
func (p Problem) String() string {
	s := p.Severity.String() + ": "
	if p.Line > 0 {
		s += "line " + strconv.Itoa(p.Line) + ": "
	}
	if p.Path != "" {
		s += p.Path + ": "
	}
	return s + p.Message
}

// Severity says how much a [Problem] matters.
type Severity int

// The severities, from least to most.
const (
	Info    Severity = iota // a repair that loses nothing, or a field that the format lacks
	Warning                 // something was left out, or is probably a mistake
	Error                   // readers will refuse it
)

// String returns "info", "warning" or "error".
func (s Severity) String() string {
	if s < Info || s > Error {
		return "Severity(" + strconv.Itoa(int(s)) + ")"
	}
	return [...]string{"info", "warning", "error"}[s]
}

// MarshalText implements [encoding.TextMarshaler].
func (s Severity) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (s *Severity) UnmarshalText(text []byte) error {
	for v := Info; v <= Error; v++ {
		if v.String() == string(text) {
			*s = v
			return nil
		}
	}
	return fmt.Errorf("feed: unknown severity %q: want info, warning or error", text)
}

// A report collects the problems that are found in a channel.
// Unless it is for Check, it keeps only the first that stops encoding.
type report struct {
	checking bool
	problems []Problem
	err      error

	// The last values of their kinds that need no repair. Most items repeat them,
	// and checking them again would add a tenth to the work on headlines.
	validSpace   Namespace
	validAuthors []Person

	// Only when checking.
	tally      codes.Tally
	kept       map[string][]int // for each repaired list, where its elements were in the caller's
	site       string           // the channel's base URL
	isPublic   bool             // the feed's own address is not on the loopback interface
	publicSite string           // see isLocal
}

func newCheckReport() report {
	return report{checking: true, kept: map[string][]int{}}
}

// A place is a part of a channel, at which problems are reported.
type place struct {
	*report
	item  int    // -1 on the channel
	field string // a struct or a list in the channel or the item, if any
	index int    // in that list, or else -1
}

func (r *report) onChannel() place       { return r.onItem(-1) }
func (r *report) onItem(index int) place { return place{report: r, item: index, index: -1} }

// in returns the place of a field of p's channel or item, or of an element of that field.
func (p place) in(field string, index int) place { return place{p.report, p.item, field, index} }

// inRepaired is like in, for the index'th element of a list that has been repaired.
func (p place) inRepaired(field string, index int) place {
	return p.in(field, p.kept[field][index])
}

func (p place) path(field string) string {
	outer := p.field
	if p.index >= 0 {
		outer = fieldpath.Index(outer, p.index)
	}
	return fieldpath.Item(p.item, fieldpath.Join(outer, field))
}

// note records a problem with a field of the place, or with "", the place itself.
// Each %s in the message takes a value, which is shortened and quoted so that it is safe to print.
func (p place) note(s Severity, code, field, message string, values ...string) {
	if !p.checking || !p.tally.Add(int(s), code, 0) {
		return
	}
	problem := Problem{Severity: s, Code: code, Path: p.path(field)}
	problem.Message = codes.Fill(message, "%s", values)
	if len(values) > 0 {
		problem.Value = codes.Clip(values[0])
	}
	p.problems = append(p.problems, problem)
}

// all returns the problems, and one for each kind of which there were too many to list.
func (r *report) all() []Problem {
	for _, u := range r.tally.Unlisted() {
		more := Problem{Severity: Severity(u.Severity), Code: u.Code, Message: u.Message()}
		r.problems = append(r.problems, more)
	}
	return r.problems
}

// fail records a problem that stops encoding.
func (p place) fail(code, field, message string, values ...string) {
	p.note(Error, code, field, message, values...)
	if p.err == nil {
		p.err = errors.New("feed: " + p.path(field) + ": " + codes.Fill(message, "%s", values))
	}
}

// adopt records the findings of the extension at p.
func (p place) adopt(problems []Problem) {
	for _, problem := range problems {
		if problem.Path == "" {
			problem.Path = p.path("")
		} else {
			problem.Path = fieldpath.Item(p.item, problem.Path)
		}
		if p.tally.Add(int(problem.Severity), problem.Code, 0) {
			p.problems = append(p.problems, problem)
		}
	}
}
