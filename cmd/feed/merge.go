package main

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/aggregate"
)

type mergeCmd struct {
	output
	Link  webURL `required:"" placeholder:"URL" help:"The site of the merged feed, which is also its identity."`
	Title string `placeholder:"TEXT" help:"The title of the merged feed (default: the list's)."`
	Limit int    `default:"100" placeholder:"100" help:"The most items to write."`
	Match topic  `placeholder:"WORDS" help:"Take only items with one of these words, or of these phrases between commas."`
	gathering
}

func (*mergeCmd) Help() string {
	return `Items go newest first, each once, with their HTML sanitised. A second run downloads only what has changed. The exit status is 0 if any source could be used.

Examples:

	feed merge list.opml --to atom --link https://planet.example/ -o atom.xml
	feed merge list.opml --match "go golang" --to json --link https://go.example/
	feed merge https://a.example/ https://b.example/ --to rss2 --link https://c.example/`
}

func (c *mergeCmd) Validate() error {
	if c.Limit < 1 {
		return errors.New("--limit must be 1 or more")
	}
	return nil
}

func (c *mergeCmd) Run(ctx context.Context, a *app) error {
	sources, title, err := c.list(ctx, a)
	if err != nil {
		return err
	}
	config := aggregate.Config{
		Channel: feed.Channel{Title: cmp.Or(strings.TrimSpace(c.Title), title, "Merged feeds"), Link: string(c.Link), Self: string(c.Self)},
		Limit:   c.Limit,
	}
	if c.Match.Topic != nil {
		config.Filter = c.Match.Match
	}
	all, err := c.refresh(ctx, a, sources, config)
	if err != nil {
		return err
	}
	merged := all.Channel()
	if len(merged.Items) == 0 {
		a.stderr.line("feed: the merged feed has no items")
	}
	return c.write(a, merged, "") // the aggregator has removed the secrets
}
