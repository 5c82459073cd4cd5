package aggregate

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/problems"
)

// A report counts what is left out of a source, by problem code and by kind of field.
type report map[string]map[string]int

func (r report) add(code, what string, n int) {
	if n == 0 {
		return
	}
	if r[code] == nil {
		r[code] = map[string]int{}
	}
	r[code][what] += n
}

// problems returns one problem for each code. None quotes what was left out.
// IsFull says that the source has kept enough items to fill the merged feed.
func (r report) problems(isFull bool) (problems []feed.Problem) {
	add := func(severity feed.Severity, code, cause string) {
		var list []string
		for _, what := range slices.Sorted(maps.Keys(r[code])) {
			list = append(list, fmt.Sprintf("%s (%d)", what, r[code][what]))
		}
		if len(list) > 0 {
			p := feed.Problem{Severity: severity, Code: code}
			p.Message = cause + strings.Join(list, ", ")
			problems = append(problems, p)
		}
	}
	add(feed.Warning, codes.OverLimit, "cut or left out, as over a size limit: ")
	add(feed.Info, codes.NotHTTP, "left out, as not http or https URLs: ")
	severity := feed.Warning
	if isFull {
		severity = feed.Info
	}
	add(severity, codes.TooManyItems, "left out, as over the limits on one source: ")
	return problems
}

// readProblems returns the reader's problems that mean garbled or missing text, one for each code.
func readProblems(found []feed.Problem) (list []feed.Problem) {
	cut := problems.CutOff(found)
	for _, p := range found {
		isCut := cut != nil && p.Code == cut.Code
		if (isCut || feedread.IsGarbling(p)) && !problems.Has(list, p.Code) {
			list = append(list, p)
		}
	}
	return list
}
