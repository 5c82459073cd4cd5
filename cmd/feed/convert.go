package main

import (
	"cmp"
	"context"

	"github.com/feed/feed/internal/convert"
)

type convertCmd struct {
	input
	output
}

func (*convertCmd) Help() string {
	return `What was repaired, and what the format cannot carry, goes to standard error. The copy does not claim the original's address or hubs.

Examples:

	feed convert old.rss --to atom -o atom.xml
	feed convert https://example.com/ --to json
	feed convert - --to rss2 --self https://example.org/feed.xml`
}

func (c *convertCmd) Run(ctx context.Context, a *app) error {
	d, err := c.read(ctx, a)
	if err != nil {
		return err
	}
	problems := convert.Prepare(d.Result, c.To, cmp.Or(string(c.Base), c.Source), string(c.Self))
	if err := c.write(a, d.Channel, c.Source); err != nil {
		return err
	}
	a.stderr.problems(problems)
	return nil
}
