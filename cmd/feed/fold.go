package main

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/feed/feed"
)

// placesShown is how many more places a group names after its first.
const placesShown = 3

// A group is problems that differ only in their place and their values.
type group struct {
	listed []feed.Problem
}

var (
	quoted = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
	digits = regexp.MustCompile(`\d+`)
)

// fold groups problems, the gravest first and then in their order.
func fold(problems []feed.Problem) []*group {
	var groups []*group
	alike := map[feed.Problem]*group{}
	for _, p := range problems {
		key := feed.Problem{Severity: p.Severity, Code: p.Code}
		key.Path = digits.ReplaceAllString(p.Path, "")
		key.Message = digits.ReplaceAllString(quoted.ReplaceAllString(p.Message, ""), "")
		g := alike[key]
		if g == nil {
			g = new(group)
			alike[key], groups = g, append(groups, g)
		}
		g.listed = append(g.listed, p)
	}
	slices.SortStableFunc(groups, func(a, b *group) int { return cmp.Compare(b.listed[0].Severity, a.listed[0].Severity) })
	return groups
}

// problems writes each group's first problem in full, and where the rest are.
func (c *console) problems(problems []feed.Problem) {
	for _, g := range fold(problems) {
		p := g.listed[0]
		severity := p.Severity.String()
		if p.Severity == feed.Info {
			severity = "note"
		}
		c.paragraph(0, 4, severity+": "+where(p)+" ["+p.Code+"]")
		c.paragraph(2, 2, p.Message)
		if len(g.listed) == 1 {
			continue
		}
		var places []string
		for _, p := range g.listed[1:min(len(g.listed), 1+placesShown)] {
			places = append(places, where(p))
		}
		if len(places) < len(g.listed)-1 {
			places = append(places, "…")
		}
		c.paragraph(2, 2, "and "+strconv.Itoa(len(g.listed)-1)+" more like it: "+strings.Join(places, "; "))
	}
}

func where(p feed.Problem) string {
	if p.Line == 0 {
		return p.Path
	}
	return strings.TrimSuffix("line "+strconv.Itoa(p.Line)+", "+p.Path, ", ")
}
