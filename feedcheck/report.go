package feedcheck

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/problems"
)

// A Report is the result of a check. Its JSON is what "feed check --json" prints.
//
// If the document could not be fetched or is not a feed, Version is empty and
// there is an error with the code "unreadable".
type Report struct {
	Source  string `json:"source"`  // the URL that was checked, without its password and query
	Version string `json:"version"` // as in [feedread.Result]
	Podcast bool   `json:"podcast"` // whether the rules of podcast directories were applied
	Items   int    `json:"items"`

	// The number of Problems of each severity.
	Errors   int `json:"errors"`
	Warnings int `json:"warnings"`
	Notes    int `json:"notes"` // those of severity Info

	// Problems are in order of line. Those in HTTP headers have none, and come first.
	Problems []feed.Problem `json:"problems"`

	strict bool
	cause  error // why the document is unreadable
}

func unreadable(err error) *Report {
	problem := feed.Problem{Severity: feed.Error, Code: codes.Unreadable, Message: err.Error()}
	return &Report{Problems: []feed.Problem{problem}, cause: err}
}

// add adds more problems to the report, in order of line.
func (r *Report) add(more []feed.Problem) {
	r.Problems = append(r.Problems, more...)
	problems.Sort(r.Problems)
}

// finish drops the ignored problems and counts the rest.
func (r *Report) finish(opts *Options) *Report {
	r.strict = opts.Strict
	r.Problems = slices.DeleteFunc(r.Problems, func(p feed.Problem) bool {
		return p.Code != codes.Unreadable && slices.Contains(opts.Ignore, p.Code)
	})
	if r.Problems == nil {
		r.Problems = []feed.Problem{} // [] in JSON, not null
	}
	for _, p := range r.Problems {
		switch p.Severity {
		case feed.Error:
			r.Errors++
		case feed.Warning:
			r.Warnings++
		default:
			r.Notes++
		}
	}
	return r
}

// maxListed is how many lines an error lists.
const maxListed = 20

// Err returns nil if the feed passed: it has no errors, and with
// [Options.Strict] no warnings. Otherwise the error lists what failed it.
// For an unreadable document, Err returns the error from package feedread.
func (r *Report) Err() error {
	if r.cause != nil {
		return r.cause
	}
	var lines []string
	for _, p := range r.Problems {
		if p.Severity == feed.Error || (r.strict && p.Severity == feed.Warning) {
			lines = append(lines, p.String()+" ["+p.Code+"]")
		}
	}
	return listError("the feed has problems", lines)
}

// listError returns an error with a heading and the first few lines, or nil if there are no lines.
func listError(heading string, lines []string) error {
	if len(lines) == 0 {
		return nil
	}
	if more := len(lines) - maxListed; more > 0 {
		lines = append(lines[:maxListed], fmt.Sprintf("and %d more", more))
	}
	return errors.New("feedcheck: " + heading + ":\n\t" + strings.Join(lines, "\n\t"))
}
