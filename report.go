package feed

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// A report follows which field is being repaired, and for Check, collects
// what is found there. While encoding it keeps only the first fatal error.
type report struct {
	checking bool
	found    []Problem
	err      error

	itemIndex int    // -1 on the channel
	list      string // the slice field being repaired, if any
	listIndex int
	kept      map[string][]int // for each repaired list, where its elements were in the caller's
}

// indexed names a field of the i'th element of a repaired list.
func (r *report) indexed(list string, i int, field string) string {
	return strings.TrimSuffix(list+"["+strconv.Itoa(r.kept[list][i])+"]."+field, ".")
}

// path names a field of the current channel, item or element of a list.
func (r *report) path(field string) string {
	var parts []string
	if r.itemIndex >= 0 {
		parts = append(parts, "Items["+strconv.Itoa(r.itemIndex)+"]")
	}
	if r.list != "" {
		parts = append(parts, r.list+"["+strconv.Itoa(r.listIndex)+"]")
	}
	if field != "" {
		parts = append(parts, field)
	}
	return strings.Join(parts, ".")
}

// note records a problem. Each %s in the message takes a value, which is
// shortened and quoted so that it is safe to print.
func (r *report) note(s Severity, code, field, message string, values ...string) {
	if r.checking {
		r.found = append(r.found, Problem{Severity: s, Code: code, Path: r.path(field), Message: fill(message, values)})
	}
}

// fail records a problem that stops encoding.
func (r *report) fail(code, field, message string, values ...string) {
	r.note(Error, code, field, message, values...)
	if r.err == nil {
		r.err = errors.New("feed: " + r.path(field) + ": " + fill(message, values))
	}
}

func fill(message string, values []string) string {
	const limit = 100
	var b strings.Builder
	for _, v := range values {
		var before string
		before, message, _ = strings.Cut(message, "%s")
		if len(v) > limit {
			v = strings.ToValidUTF8(v[:limit], "") + "…"
		}
		fmt.Fprintf(&b, "%s%s", before, strconv.Quote(v))
	}
	return b.String() + message
}
