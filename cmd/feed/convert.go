package main

import (
	"context"
	"errors"

	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/problems"
)

type convertCmd struct {
	input
	outputFlags
	AllPages bool `help:"Follow next and prev-archive links, and copy the items of every page."`
	MaxPages int  `default:"1000" placeholder:"1000" help:"Fail if there are more pages than this."`
}

func (*convertCmd) Help() string {
	return `The copy keeps the items' IDs and a show's GUID, and has no link to the original.
Without --to it has the original's format. Standard error lists what was repaired and what
the format cannot carry. If a page fails, nothing is written.

Examples:

	feed convert old.rss --to atom -o atom.xml
	feed convert https://example.com/ --to json
	feed convert https://example.com/feed.xml --all-pages --self https://example.org/feed.xml`
}

func (c *convertCmd) Validate() error {
	if c.MaxPages < 1 {
		return errors.New("--max-pages must be 1 or more")
	}
	return c.input.Validate()
}

func (c *convertCmd) Run(ctx context.Context, a *app) error {
	read := c.readWhole // part of a feed must not replace a whole one
	if isStdout(c.Output) {
		read = c.read
	}
	d, err := read(ctx, a, c.Source)
	if err != nil {
		return err
	}
	bar := &progress{out: a.stderr, unit: "pages"}
	moved, err := d.client.Move(ctx, d.Response, feedread.MoveOptions{
		Self: string(c.Self), Format: c.To.Format,
		OnePage: !c.AllPages, MaxPages: c.MaxPages, Progress: bar.set,
	})
	bar.clear()
	if err != nil {
		return err
	}
	c.To.Format = moved.Format
	if err := c.write(a, moved.Channel); err != nil {
		return err
	}
	a.stderr.problems(moved.Problems)
	a.suggestCharset(moved.Problems)
	if !c.AllPages && problems.Has(moved.Problems, codes.MorePages) {
		a.stderr.line("feed: to copy every page, use --all-pages")
	}
	return nil
}
