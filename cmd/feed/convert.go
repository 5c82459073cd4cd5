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
	return `Standard error lists what was repaired and what the format cannot carry.
The copy does not keep the original's self link or hubs.
If the input is cut off, -o fails and leaves its file alone.

Examples:

	feed convert old.rss --to atom -o atom.xml
	feed convert https://example.com/ --to json
	feed convert - --to rss2 --self https://example.org/feed.xml`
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
	problems := convert.Prepare(d.Result, c.To, cmp.Or(string(c.Base), c.Source), string(c.Self))
	if err := c.write(a, d.Channel, c.Source); err != nil {
		return err
	}
	a.stderr.problems(problems)
	a.suggestCharset(problems)
	return nil
}
