package problems

import (
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/fieldpath"
)

// Merge appends to list the problems that a later check of the same feed has
// found, so that no fault is listed twice:
//
//   - A value that both have refused gets one problem, the more severe.
//   - A field that could not be read is not also reported as absent. If its
//     absence is worse, as it is in a podcast, the cause becomes as severe.
//   - Nothing is reported as absent from an item that is cut off.
func Merge(list, later []feed.Problem) []feed.Problem {
	if len(later) == 0 {
		return list
	}
	index, cutItem := map[subject]int{}, ""
	for i, p := range list {
		if p.Severity > feed.Info || codes.IsAbsence(p.Code) {
			index[subjectOf(p.Path, p.Value)], index[subjectOf(p.Path, "")] = i, i
		} else if p.Code == codes.CutItem {
			cutItem = p.Path
		}
	}
	for _, p := range later {
		isAbsence := codes.IsAbsence(p.Code)
		if isAbsence && cutItem != "" && strings.HasPrefix(p.Path, cutItem) {
			continue
		}
		s := subjectOf(p.Path, p.Value)
		i, isKnown := index[s]
		if s.value == "" { // any two faults may be in one field
			isKnown = isKnown && s.field != "" && (isAbsence || codes.IsAbsence(list[i].Code))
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
	return list
}

// A subject is what a problem is about: a value of an item or of the channel,
// or if it has no value, a field.
type subject struct {
	item         int
	field, value string
}

func subjectOf(path, value string) subject {
	item, field := fieldpath.Split(path)
	if value != "" {
		return subject{item: item, value: value}
	}
	// Only the outermost field counts, since a list may have lost elements in reading.
	inner := strings.TrimPrefix(strings.TrimPrefix(field, "Show."), "Episode.")
	if i := strings.IndexAny(inner, ".["); i >= 0 {
		field = strings.TrimSuffix(field, inner[i:])
	}
	return subject{item: item, field: field}
}
