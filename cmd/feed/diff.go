package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/feed/feed/feedcheck"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/codes"
)

type diffCmd struct {
	Old string `arg:"" help:"The present feed: a file, - for standard input, or a URL."`
	New string `arg:"" help:"The feed that will replace it."`
	failFlags
	JSON bool `help:"Print JSON, for scripts."`
	readFlags
}

func (*diffCmd) Help() string {
	return `The exit status is 1 if subscribers would see duplicates or lose items, if no item
is in both feeds, or if a show loses episodes or its GUID. With --strict, warnings fail too.

Examples:

	feed diff https://example.com/feed.xml public/feed.xml
	feed diff --strict --ignore enclosure-changed old.xml new.xml
	feed diff --json old.rss atom.xml | jq -r '.changes[].title'`
}

func (c *diffCmd) Validate() error {
	if c.Old == "-" && c.New == "-" {
		return errors.New("only one of the feeds can be standard input")
	}
	return cmp.Or(c.checkCodes(), c.validate(c.Old, c.New))
}

func (c *diffCmd) Run(ctx context.Context, a *app) error {
	var versions [2]*feedread.Result
	for i, source := range []string{c.Old, c.New} {
		d, err := c.readWhole(ctx, a, source)
		if err != nil {
			return err
		}
		a.warnGarbled(d.name, d.Problems)
		d.Channel.Self = cmp.Or(d.Channel.Self, d.Requested, d.URL) // for a show's GUID
		versions[i] = d.Result
	}
	opts := &feedcheck.Options{Strict: c.Strict, Ignore: c.Ignore}
	diff := feedcheck.DiffWith(versions[0], versions[1], opts)
	if !c.JSON {
		printDifference(a.stdout, diff)
	} else if err := a.stdout.json(diff, "  "); err != nil {
		return err
	}
	if diff.Err() != nil {
		return errReported
	}
	return nil
}

// changeHeadings says what each kind of change means, in the order they are printed.
var changeHeadings = []struct{ code, heading string }{
	{codes.IDChanged,
		"The ID changed, so subscribers see the item twice and download its file again"},
	{codes.IDReused, "A new item has the ID of another, so subscribers never see it"},
	{codes.ItemVanished, "The item is gone, although it did not fall off the end"},
	{codes.EnclosureRemoved, "The enclosure is gone, so podcast apps skip the episode"},
	{codes.EnclosureChanged, "The enclosure changed, so some apps download it again"},
	{codes.DateChanged, "The date changed, so the item may move in subscribers' lists"},
	{codes.PodcastGUIDChanged, "The show's GUID changed, so directories may take it for another"},
	{codes.NothingInCommon, "No item is in both feeds, so subscribers see every one as new"},
	{codes.EpisodesLost, "The show loses more episodes than it gains, and directories drop them"},
	{codes.FeedShrank, "The feed has fewer items"},
}

func printDifference(out *console, d *feedcheck.Difference) {
	for _, h := range changeHeadings {
		previous := ""
		for _, c := range d.Changes {
			if c.Code != h.code {
				continue
			}
			if heading := c.Severity.String() + ": " + h.heading; heading != previous {
				out.paragraph(0, 4, heading+" ["+h.code+"]")
				previous = heading
			}
			out.paragraph(2, 4, cmp.Or(c.Title, "(untitled)"))
			out.fields(len("    old: "), true, field{"    old", c.Old}, field{"    new", c.New})
		}
		if previous != "" {
			out.put("\n")
		}
	}
	verdict := "subscribers will see no duplicates and lose no items"
	if d.Err() != nil {
		verdict = "subscribers would notice the change"
	} else if len(d.Changes) > 0 {
		verdict = "there are only warnings"
	}
	counts := fmt.Sprintf("%s in both, %d new, %d fell off the end",
		count(d.Matched, "item"), d.Added, d.FellOff)
	out.paragraph(0, 0, counts+": "+verdict)
}
