package problems

import (
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/fieldpath"
)

// A Check holds what one check of a feed has found.
type Check struct {
	Found []feed.Problem
	Tally codes.Tally
}

// Merge appends to list the problems that a later check of the same feed has
// found, so that no fault is listed twice:
//
//   - A value that both have refused gets one problem, the more severe.
//   - A field that could not be read is not also reported as absent. If its
//     absence is worse, as it is in a podcast, the cause becomes as severe.
//   - Nothing is reported as absent from an item that is cut off.
//   - If all that it lists of a kind are known, so are those past its limit.
func Merge(list []feed.Problem, later Check) []feed.Problem {
	if len(later.Found) == 0 {
		return list
	}
	byField, cutItem, known := map[subject]int{}, "", len(list)
	// Two checks may put one element in different fields, but agree on its line.
	byLine := map[subject]int{}
	for i, p := range list {
		if p.Severity > feed.Info || codes.IsAbsence(p.Code) {
			byField[inField(p.Path, p.Value)], byLine[onLine(p)] = i, i
			if !codes.IsUsable(p.Code) {
				byField[inField(p.Path, "")] = i
			}
		} else if p.Code == codes.CutItem {
			cutItem = p.Path
		}
	}
	for _, p := range later.Found { // a line may be the whole feed, so it is the last resort
		if i, ok := byField[inField(p.Path, p.Value)]; ok && p.Value != "" {
			delete(byLine, onLine(list[i]))
		}
	}
	for _, p := range later.Found {
		isAbsence := codes.IsAbsence(p.Code)
		if isAbsence && cutItem != "" && strings.HasPrefix(p.Path, cutItem) {
			continue
		}
		s := inField(p.Path, p.Value)
		i, isKnown := byField[s]
		if s.value == "" { // any two faults may be in one field
			isKnown = isKnown && s.field != "" && (isAbsence || codes.IsAbsence(list[i].Code))
		} else if !isKnown {
			i, isKnown = byLine[onLine(p)]
		}
		switch {
		case !isKnown:
			list = append(list, p)
		case p.Severity <= list[i].Severity:
		case isAbsence:
			list[i].Severity, list[i].Message = p.Severity, list[i].Message+" ("+p.Message+")"
		default:
			p.Line = list[i].Line // the earlier check is nearer to the text
			list[i] = p
		}
	}
	for _, p := range Unlisted(&later.Tally) {
		if Has(list[known:], p.Code) {
			list = append(list, p)
		}
	}
	return list
}

// A subject is what a problem is about: a value, which may be "", in a field or
// on a line of an item or of the channel.
type subject struct {
	item, line   int
	field, value string
}

func onLine(p feed.Problem) subject {
	item, _ := fieldpath.Split(p.Path)
	return subject{item: item, line: p.Line, value: p.Value}
}

func inField(path, value string) subject {
	item, field := fieldpath.Split(path)
	// Only the outermost field counts, since a list may have lost elements in reading.
	inner := strings.TrimPrefix(strings.TrimPrefix(field, "Show."), "Episode.")
	if i := strings.IndexAny(inner, ".["); i >= 0 {
		field = strings.TrimSuffix(field, inner[i:])
	}
	return subject{item: item, field: field, value: value}
}
