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
	Old  string `arg:"" help:"The feed that subscribers have now: a file, - for standard input, or a URL."`
	New  string `arg:"" help:"The feed that will replace it."`
	JSON bool   `help:"Print JSON, for scripts."`
	reading
}

func (*diffCmd) Help() string {
	return `The exit status is 1 if subscribers would see duplicates or lose items.
New items, and old ones that fall off the end, are normal.

Examples:

	feed diff https://example.com/feed.xml public/feed.xml
	feed diff --json old.rss atom.xml | jq -r '.changes[].title'`
}

func (c *diffCmd) Validate() error {
	if c.Old == "-" && c.New == "-" {
		return errors.New("only one of the feeds can be standard input")
	}
	return c.validate(c.Old, c.New)
}

func (c *diffCmd) Run(ctx context.Context, a *app) error {
	var versions [2]*feedread.Result
	for i, source := range []string{c.Old, c.New} {
		d, err := c.readWhole(ctx, a, source)
		if err != nil {
			return err
		}
		a.warnGarbled(d.name, d.Problems)
		versions[i] = d.Result
	}
	diff := feedcheck.Diff(versions[0], versions[1])
	if !c.JSON {
		printDifference(a.stdout, diff)
	} else if err := a.stdout.json(diff); err != nil {
		return err
	}
	if diff.Err() != nil {
		return errReported
	}
	return nil
}

// changeHeadings says what each kind of change means for subscribers, in the order they are printed.
var changeHeadings = []struct{ code, heading string }{
	{codes.IDChanged, "The ID changed, so subscribers see the item twice and download its file again"},
	{codes.IDReused, "A new item has the ID of another, so subscribers never see it"},
	{codes.ItemVanished, "The item is gone, although it did not fall off the end"},
	{codes.EnclosureRemoved, "The enclosure is gone, so podcast apps skip the episode"},
	{codes.EnclosureChanged, "The enclosure changed, so some apps download it again"},
	{codes.DateChanged, "The date changed, so the item may move in subscribers' lists"},
	{codes.PodcastGUIDChanged, "The podcast:guid changed, so directories may take this for another show"},
}

func printDifference(out *console, d *feedcheck.Difference) {
	for _, h := range changeHeadings {
		first := true
		for _, c := range d.Changes {
			if c.Code != h.code {
				continue
			}
			if first {
				out.paragraph(0, 4, c.Severity.String()+": "+h.heading+" ["+h.code+"]")
				first = false
			}
			out.paragraph(2, 4, cmp.Or(c.Title, "(untitled)"))
			out.fields(len("    old: "), true, field{"    old", c.Old}, field{"    new", c.New})
		}
		if !first {
			out.put("\n")
		}
	}
	verdict := "subscribers will see no duplicates and lose no items"
	if d.Err() != nil {
		verdict = "subscribers would see duplicates or lose items"
	} else if d.Matched == 0 {
		verdict = "nothing could be compared; if the new items are old posts, subscribers will see them twice"
	}
	counts := fmt.Sprintf("%s in both, %d new, %d fell off the end", count(d.Matched, "item"), d.Added, d.FellOff)
	out.paragraph(0, 0, counts+": "+verdict)
}
