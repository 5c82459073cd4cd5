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
	outputFlags
	Link  webURL `required:"" placeholder:"URL" help:"The site of the merged feed, which is also its identity."`
	Title string `placeholder:"TEXT" help:"The title of the merged feed (default: the list's)."`
	Limit int    `default:"100" placeholder:"100" help:"The most items to write."`
	Match topic  `placeholder:"WORDS" help:"Take only items with one of these words, or comma-separated phrases."`
	sourceFlags
}

func (*mergeCmd) Help() string {
	return "Each item appears once, newest first, with its HTML sanitized. A second run with " +
		"the same --link downloads only what has changed. A source whose URL may be private is " +
		`left out until it has public="true" in the list. What fails or is left out is listed ` +
		`on standard error. The exit status is 0 if any source could be used.

Examples:

	feed merge list.opml --to atom --link https://planet.example/ -o atom.xml
	feed merge list.opml --match "go golang" --to json --link https://go.example/
	feed merge news.xml https://b.example/ --to rss --link https://c.example/`
}

func (c *mergeCmd) Validate() error {
	if c.To.Format == 0 {
		return errors.New("missing flags: --to=FORMAT")
	}
	if c.Limit < 1 {
		return errors.New("--limit must be 1 or more")
	}
	return nil
}

func (c *mergeCmd) Run(ctx context.Context, a *app) error {
	list, err := c.list(ctx, a)
	if err != nil {
		return err
	}
	title := cmp.Or(strings.TrimSpace(c.Title), list.title, "Merged feeds")
	config := aggregate.Config{
		Channel: feed.Channel{Title: title, Link: string(c.Link), Self: string(c.Self)},
		Limit:   c.Limit,
	}
	if c.Match.Topic != nil {
		config.Filter = c.Match.Match
	}
	all, err := c.refresh(ctx, a, list, config)
	if err != nil {
		return err
	}
	isShown := func(p feed.Problem) bool { return p.Severity > feed.Info || c.Verbose }
	c.printProblems(a, all.Status(), isShown)
	merged := all.Channel()
	if len(merged.Items) == 0 {
		a.stderr.line("feed: the merged feed has no items")
	}
	return c.write(a, merged)
}
