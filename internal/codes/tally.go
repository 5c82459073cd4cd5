package codes

import (
	"cmp"
	"fmt"
	"slices"
)

// MaxAlike is how many problems of one code and severity a check lists.
// A mistake in a template recurs in every item.
const MaxAlike = 5000

// A Tally counts problems by code and severity, and limits how many of each are listed.
type Tally struct {
	Max int // if zero, MaxAlike

	counts map[kind]count
}

type kind struct {
	Severity int
	Code     string
}

type count struct {
	listed, unlisted int
	Line             int // of the first that is not listed
}

// Add counts a problem, and reports whether to list it.
func (t *Tally) Add(severity int, code string, line int) bool {
	if t.counts == nil {
		t.counts = map[kind]count{}
	}
	c := t.counts[kind{severity, code}]
	if c.listed < cmp.Or(t.Max, MaxAlike) {
		c.listed++
	} else {
		c.unlisted, c.Line = c.unlisted+1, cmp.Or(c.Line, line)
	}
	t.counts[kind{severity, code}] = c
	return c.unlisted == 0
}

// An Excess stands for the problems of one kind that are not listed.
type Excess struct {
	kind
	count
}

// Unlisted returns the kinds of which there were too many, in order of code.
func (t *Tally) Unlisted() (list []Excess) {
	for k, c := range t.counts {
		if c.unlisted > 0 {
			list = append(list, Excess{k, c})
		}
	}
	slices.SortFunc(list, func(a, b Excess) int {
		return cmp.Or(cmp.Compare(a.Code, b.Code), a.Severity-b.Severity)
	})
	return list
}

// Message returns the message of the one problem that is listed in their place.
func (e Excess) Message() string {
	return fmt.Sprintf("%d more of this kind (%s) are not listed", e.unlisted, e.Code)
}
