// Package causes merges the problems found in reading a document with those
// found in its values, so that one fault is reported once.
package causes

import (
	"cmp"
	"slices"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/fieldpath"
)

// causes has, for the code of a finding, the codes of those that explain it
// when they are about the same field. A date that cannot be read, say, is
// then also a date that is missing.
var causes = map[string][]string{
	codes.BadEmail:         {codes.BadPerson, codes.NoEmail},
	codes.BadURL:           {codes.RelativeURL, codes.QuotedURL, codes.BadLink},
	codes.DoubleEncoded:    {codes.DoubleEncoded, codes.WrongCharset},
	codes.MissingScheme:    {codes.RelativeURL},
	codes.MissingSlash:     {codes.RelativeURL},
	codes.EscapedURL:       {codes.RelativeURL, codes.QuotedURL, codes.BadLink},
	codes.IllegalCharacter: {codes.IllegalCharacter},
	codes.MarkupInText:     {codes.HTMLInText, codes.UnescapedHTML},
	codes.NoDate:           {codes.BadDate, codes.WrongType},
	codes.NoID:             {codes.NoID, codes.SharedLink, codes.WrongType},
	codes.NoSelf:           {codes.BadURL, codes.ScriptURL, codes.RelativeURL},
	codes.PodcastFile:      {codes.NotWeb, codes.BadType},
	codes.PodcastNumber:    {codes.BadNumber, codes.BadValue},
	codes.RelativeURL:      {codes.RelativeURL},
	codes.SharedLink:       {codes.NoID},
	codes.Missing: {
		codes.BadDate, codes.BadLink, codes.BadNumber, codes.BadPerson, codes.BadType, codes.BadURL, codes.NoLink, codes.ScriptURL, codes.WrongType,
	},
	codes.PodcastMissing: {
		codes.BadEnclosure, codes.BadLanguage, codes.BadNumber, codes.BadURL, codes.BadValue, codes.Missing, codes.NoSelf, codes.ScriptURL,
	},
}

// absences are the codes of what a document that ends too soon may yet have had.
var absences = []string{codes.Missing, codes.NoDate, codes.PodcastMissing, codes.PodcastNumber}

// A site is a kind of problem at a path.
type site struct{ code, path string }

// Combine returns the reader's problems and those found in what it read,
// by line, with each cause once and at the highest severity of its effects.
func Combine(res *feedread.Result, found []feed.Problem) []feed.Problem {
	all := append(make([]feed.Problem, 0, len(res.Problems)+len(found)), res.Problems...)
	read := make(map[site]int, len(all)) // indexes into all
	for i, p := range all {
		item, field := place(p.Path)
		if field == "Updated" && p.Code == codes.BadDate { // it may have been the only date
			read[site{p.Code, item + "Published"}] = i
		}
		read[site{p.Code, item + field}] = i
	}
	// The rules of directories go last, since the others may explain them.
	found = slices.Clone(found)
	isPodcastRule := func(p feed.Problem) int { return strings.Count(p.Code, "podcast-") }
	slices.SortStableFunc(found, func(a, b feed.Problem) int { return isPodcastRule(a) - isPodcastRule(b) })

	cutOff := slices.IndexFunc(all, func(p feed.Problem) bool { return p.Code == codes.CutOff })
	lastItem := fieldpath.Index("Items", len(res.ItemLines)-1) + "."

	checked := make(map[site]int, len(found))
	causeOf := func(p feed.Problem) (int, bool) {
		item, field := place(p.Path)
		if cutOff >= 0 && item == lastItem && slices.Contains(absences, p.Code) {
			return cutOff, true
		}
		if i, ok := checked[site{p.Code, p.Path}]; ok && all[i] == p { // Check may say it twice
			return i, true
		}
		for _, code := range causes[p.Code] {
			if i, ok := read[site{code, item + field}]; ok {
				return i, true
			}
			if i, ok := read[site{code, ""}]; ok && (p.Code == codes.IllegalCharacter || p.Code == codes.DoubleEncoded) {
				return i, true // the reader knows these only by their lines
			}
			if i, ok := checked[site{code, p.Path}]; ok && code != p.Code {
				return i, true
			}
		}
		return 0, false
	}
	for _, p := range found {
		p.Line = res.Line(p.Path)
		i, ok := causeOf(p)
		if !ok {
			i, all = len(all), append(all, p)
		} else if cause := &all[i]; p.Severity > cause.Severity {
			cause.Severity, cause.Message = p.Severity, cause.Message+" ("+p.Message+")"
		}
		checked[site{p.Code, p.Path}] = i
	}
	slices.SortStableFunc(all, func(a, b feed.Problem) int { return cmp.Compare(a.Line, b.Line) })
	return all
}

// place splits "Items[3].Enclosures[0].Size" into "Items[3]." and "Enclosures".
// The fields of a podcast's Show and Episode count as fields of their own.
func place(path string) (item, field string) {
	if i, rest := fieldpath.Split(path); i >= 0 {
		item, path = fieldpath.Index("Items", i)+".", rest
	}
	start := 0
	if strings.HasPrefix(path, "Show.") || strings.HasPrefix(path, "Episode.") {
		start = strings.IndexByte(path, '.') + 1
	}
	if i := strings.IndexAny(path[start:], ".["); i >= 0 {
		path = path[:start+i]
	}
	return item, path
}

// MaxAlike is how many problems of one code [Limit] keeps.
const MaxAlike = 5000

// Limit keeps MaxAlike problems of each code, and one more to say that there are others.
func Limit(found []feed.Problem) []feed.Problem {
	counts := map[string]int{}
	kept := found[:0]
	for _, p := range found {
		counts[p.Code]++
		if counts[p.Code] == MaxAlike+1 {
			p.Path, p.Message = "", "more problems of this kind ("+p.Code+") are not listed"
		}
		if counts[p.Code] <= MaxAlike+1 {
			kept = append(kept, p)
		}
	}
	return kept
}
