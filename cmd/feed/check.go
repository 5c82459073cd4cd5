package main

import (
	"context"
	"slices"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/ext"
	"github.com/feed/feed/podcast"
)

type checkCmd struct {
	input
	JSON bool `help:"Print JSON, with no problems folded together."`
}

func (*checkCmd) Help() string {
	return `The exit status is 1 if there is an error, and 0 if there are only warnings and notes. For a URL, the media type and conditional GET are tested too.

Examples:

	feed check public/feed.xml --base https://example.com/feed.xml
	feed check http://localhost:8080/feed.xml
	feed check --json feed.xml | jq '.warnings'`
}

// A verdict is the result of a check, and the shape of its JSON.
type verdict struct {
	Source   string         `json:"source"`
	Version  string         `json:"version"`
	Podcast  bool           `json:"podcast"`
	Items    int            `json:"items"`
	Errors   int            `json:"errors"`
	Warnings int            `json:"warnings"`
	Notes    int            `json:"notes"`
	Problems []feed.Problem `json:"problems"`
}

func (c *checkCmd) Run(ctx context.Context, a *app) error {
	d, err := c.read(ctx, a)
	if err != nil {
		return err
	}
	v := verdict{Source: d.name, Version: d.Version, Items: len(d.Channel.Items), Problems: []feed.Problem{}}
	v.Podcast = isPodcast(d.Channel)
	decode(d.Channel, v.Podcast)
	if d.response != nil {
		v.Problems = append(v.Problems, checkServer(ctx, d)...)
	}
	found := append(advise(d.Channel.Check(d.Format), d.Format), checkDates(d.Channel, d.Format, a.now())...)
	v.Problems = append(v.Problems, combine(d.Result, found)...)

	totals := map[feed.Severity]int{}
	for _, p := range v.Problems {
		totals[p.Severity]++
	}
	v.Errors, v.Warnings, v.Notes = totals[feed.Error], totals[feed.Warning], totals[feed.Info]
	if c.JSON {
		err = a.stdout.json(v)
	} else {
		v.print(a.stdout)
	}
	if err == nil && v.Errors > 0 {
		return errReported
	}
	return err
}

func (v verdict) print(out *console) {
	kind, result := v.Version, "no problems"
	if v.Podcast {
		kind += " podcast"
	}
	if len(v.Problems) > 0 {
		out.problems(v.Problems)
		out.put("\n")
		result = count(v.Errors, "error") + ", " + count(v.Warnings, "warning") + ", " + count(v.Notes, "note")
	}
	out.paragraph(0, 0, v.Source+" ("+kind+", "+count(v.Items, "item")+"): "+result)
}

// isPodcast reports whether a feed is meant for podcast directories. Blog
// platforms add iTunes tags to every feed, and blogs enclose a recording now
// and then, so it takes both the tags and mostly episodes.
func isPodcast(c *feed.Channel) bool {
	tags, category, episodes := 0, false, 0
	for _, x := range c.Extensions {
		if el, ok := x.(feed.Element); ok && strings.Contains(strings.ToLower(el.Space.URI), "itunes.com/dtds/podcast") {
			tags++
			category = category || el.Name == "category"
		}
	}
	for _, it := range c.Items {
		if slices.ContainsFunc(it.Enclosures, isRecording) {
			episodes++
		}
	}
	// A directory's category shows the intent even before there is an episode.
	return tags > 0 && episodes > 0 && 2*episodes >= len(c.Items) || category && tags > 1
}

func isRecording(e feed.Enclosure) bool { return !strings.HasPrefix(strings.ToLower(e.Type), "image/") }

// decode puts typed extensions in place of elements, so that Check applies their rules.
func decode(c *feed.Channel, isPodcast bool) {
	if c.Extensions = ext.Decode(c.Extensions); isPodcast {
		c.Extensions = podcast.DecodeShow(c.Extensions)
	}
	for i := range c.Items {
		it := &c.Items[i]
		if it.Extensions = ext.Decode(it.Extensions); isPodcast {
			it.Extensions = podcast.DecodeEpisode(it.Extensions)
		}
	}
}
