package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/syntax/uri"
)

type discoverCmd struct {
	input
	OPML bool `xor:"output" help:"Print an OPML list, for a reader to import."`
	JSON bool `xor:"output" help:"Print a JSON array, for scripts."`
}

func (*discoverCmd) Help() string {
	return `Each line has a feed's URL, media type and title, separated by tabs.

Examples:

	feed discover https://example.com/
	feed discover --json https://example.com/ | jq -r '.[0].url'
	feed discover --opml https://example.com/ > feeds.opml
	feed discover index.html --base https://example.com/`
}

func (c *discoverCmd) Run(ctx context.Context, a *app) error {
	links, err := c.links(ctx, a)
	if err != nil {
		return err
	}
	switch {
	case c.OPML:
		return a.printOPML(c.opml(links))
	case c.JSON:
		list := make([]linkView, len(links))
		for i, l := range links {
			list[i] = linkView{l.URL, l.Type, l.Title}
		}
		return a.stdout.json(list, "  ")
	}
	for _, l := range links {
		a.stdout.put(printable(l.URL) + "\t" + printable(l.Type) + "\t" + printable(l.Title) + "\n")
	}
	return nil
}

// A linkView defines the JSON of a feed that was found.
type linkView struct {
	URL   string `json:"url"`
	Type  string `json:"type"`
	Title string `json:"title"`
}

func (c *discoverCmd) opml(links []feed.Link) *feed.OPML {
	page := string(c.Base)
	if isAddress(c.Source) {
		page = uri.WithoutQuery(c.Source)
	}
	list := &feed.OPML{Title: "Feeds of " + cmp.Or(page, fileName(c.Source))}
	for _, l := range links {
		o := feed.Outline{Text: l.Title, XMLURL: uri.WithoutPasswords(l.URL)}
		if l.Rel != "self" {
			o.HTMLURL = page
		}
		list.Outlines = append(list.Outlines, o)
	}
	return list
}

var errNoFeeds = errors.New("the page announces no feed")

// links returns at least one feed.
func (c *discoverCmd) links(ctx context.Context, a *app) (links []feed.Link, err error) {
	if !isAddress(c.Source) {
		err = a.readFile(c.Source, func(r io.Reader) (err error) {
			links, err = discoverIn(r, c.parser())
			return err
		})
		return links, err
	}
	links, err = c.client(ctx, c.Source).Discover(ctx, c.Source)
	for i, l := range links { // a feed's own URL comes back as it was typed
		links[i].URL = cmp.Or(uri.Resolve("", l.URL), uri.WithoutUser(l.URL))
	}
	if err == nil && len(links) == 0 {
		err = fmt.Errorf("%s: %w", uri.Redact(c.Source), errNoFeeds)
	}
	return links, withHint(err)
}

// discoverIn does for a file what [feedread.Client.Discover] does for a URL.
func discoverIn(r io.Reader, p feedread.Parser) ([]feed.Link, error) {
	var data bytes.Buffer
	res, err := p.Parse(io.TeeReader(r, &data))
	if err == nil {
		address := cmp.Or(p.Base, res.Channel.Self)
		if address == "" {
			return nil, errors.New("it is a feed, and does not give its own URL; use --base")
		}
		return []feed.Link{{
			Rel: "self", URL: address, Type: res.Format.MediaType(), Title: res.Channel.Title,
		}}, nil
	}
	if kindOf(err) != feedread.KindPage {
		return nil, withHint(err)
	}
	links, err := p.Discover(&data)
	if err == nil && len(links) == 0 {
		err = errNoFeeds
	}
	return links, err
}
