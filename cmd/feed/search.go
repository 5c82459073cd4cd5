package main

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"github.com/feed/feed/aggregate"
	"github.com/feed/feed/feedread"
)

type searchCmd struct {
	Words topic `arg:"" help:"Words, or phrases between commas. An item matches if it has any of them."`
	OPML  bool  `help:"Print an OPML list of the feeds, without passwords or token parameters."`
	sourceFlags
}

func (*searchCmd) Help() string {
	return `Feeds with no item on the topic are left out.

Examples:

	feed search postgres list.opml
	feed search "machine learning, neural network" list.opml --opml > ml.opml`
}

func (c *searchCmd) Run(ctx context.Context, a *app) error {
	list, err := c.list(ctx, a)
	if err != nil {
		return err
	}
	all, err := c.refresh(ctx, a, list, aggregate.Config{})
	if err != nil {
		return err
	}
	c.printProblems(a, all.Status(), feedread.IsGarbling)
	ranking, words := all.Rank(c.Words.Topic), strings.Join(c.Words.Topic, ", ")
	if len(ranking) == 0 {
		a.stderr.line("feed: no feed has an item on ", words)
	}
	if c.OPML {
		opml := ranking.OPML("Feeds on " + words)
		if n := len(ranking) - len(opml.Outlines); n > 0 {
			a.stderr.line("feed: left out ", count(n, "feed"), " with no URL")
		}
		return a.printOPML(opml)
	}
	if len(ranking) > 0 {
		showRanking(a.stdout, ranking)
	}
	return nil
}

func showRanking(out *console, ranking aggregate.Ranking) {
	matches := &column{head: "MATCHES", right: true}
	items := &column{head: "ITEMS", right: true, drop: 1}
	name, address := &column{head: "FEED", shrink: true}, &column{head: "ADDRESS", drop: 2}
	for i, s := range ranking {
		shareable := s.File
		if outlines := ranking[i : i+1].OPML("").Outlines; len(outlines) > 0 {
			shareable = outlines[0].XMLURL
		}
		matches.cells = append(matches.cells, strconv.Itoa(s.Matches))
		items.cells = append(items.cells, strconv.Itoa(s.Items))
		name.cells = append(name.cells, cmp.Or(s.Name, s.Link))
		address.cells = append(address.cells, shareable)
	}
	out.table(matches, items, name, address)
}
