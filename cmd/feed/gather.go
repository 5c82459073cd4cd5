package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/feed/feed"
	"github.com/feed/feed/aggregate"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/uri"
)

// A gathering is the many feeds that a command works on.
type gathering struct {
	Sources []string `arg:"" name:"source" help:"OPML files, - for one on standard input, or the URLs of feeds or sites."`
	Cache   string   `placeholder:"DIR" help:"Where to keep what was fetched (default: feed, in your cache folder)."`
	Verbose bool     `short:"v" help:"List every source that fails."`
	network
}

// A topic is the value of an argument that takes words.
type topic struct{ aggregate.Topic }

func (t *topic) UnmarshalText(text []byte) error {
	if t.Topic = aggregate.ParseTopic(string(text)); len(t.Topic) == 0 {
		return errors.New("it needs at least one word")
	}
	return nil
}

// list returns the feeds to fetch, and the first title that a list has.
func (g *gathering) list(ctx context.Context, a *app) (sources []aggregate.Source, title string, err error) {
	var typed []int
	for _, source := range g.Sources {
		if isAddress(source) {
			typed, sources = append(typed, len(sources)), append(sources, aggregate.Source{URL: source})
			continue
		}
		list, err := a.readList(source)
		if err != nil {
			return nil, "", err
		}
		title = cmp.Or(title, strings.TrimSpace(list.Title))
		for _, s := range aggregate.Sources(list) {
			s.AllowPrivate = g.AllowPrivate
			sources = append(sources, s)
		}
	}
	if len(sources) == 0 {
		return nil, "", fmt.Errorf("%s: the list has no feeds", fileName(g.Sources[0]))
	}
	var lookups errgroup.Group
	lookups.SetLimit(32)
	for _, i := range typed {
		lookups.Go(func() error {
			sources[i].AllowPrivate = g.allowsPrivate(ctx, sources[i].URL)
			return nil
		})
	}
	return sources, title, lookups.Wait()
}

func (a *app) readList(source string) (*feed.OPML, error) {
	var res *feedread.OPMLResult
	err := a.readFile(source, func(r io.Reader) (err error) {
		if res, err = feedread.ParseOPML(r); kindOf(err) == feedread.KindFeed {
			return fmt.Errorf("%w; give the address that it is served at", err)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	// Of the reader's recoveries, these may have lost subscriptions.
	for _, p := range res.Problems {
		if p.Code == "cut-off" || p.Code == "trailing-junk" {
			a.stderr.line("feed: ", fileName(source), ": ", where(p), ": ", p.Message)
		}
	}
	return res.OPML, nil
}

// refresh fetches what has changed, and tells of the sources that fail.
// It is an error only if none can be used.
func (g *gathering) refresh(ctx context.Context, a *app, sources []aggregate.Source, config aggregate.Config) (*aggregate.Aggregator, error) {
	bar := &progress{out: a.stderr}
	config.Timeout, config.OnPoll = g.Timeout, func(s aggregate.Status) { bar.step(s.Err != nil) }
	all, err := g.open(a, sources, config)
	if err != nil {
		return nil, err
	}
	bar.start(len(all.Status()))
	err = all.Refresh(ctx)
	if bar.clear(); ctx.Err() != nil {
		return nil, ctx.Err()
	} else if err != nil { // what was fetched is still good
		a.stderr.line("feed: ", explain(err))
	}

	status := all.Status()
	usable := slices.ContainsFunc(status, func(s aggregate.Status) bool { return s.Fetched })
	if !usable && len(status) == 1 && status[0].Err != nil {
		return nil, errors.New(failure(status[0]))
	}
	if g.report(a.stderr, status); !usable {
		return nil, errors.New("no source could be read")
	}
	return all, nil
}

// open does without a cache folder if the user named none and has none to write in.
func (g *gathering) open(a *app, sources []aggregate.Source, config aggregate.Config) (*aggregate.Aggregator, error) {
	if config.Dir = g.Cache; g.Cache != "" {
		return aggregate.New(sources, config)
	}
	dir, err := os.UserCacheDir()
	if err == nil {
		var all *aggregate.Aggregator
		config.Dir = filepath.Join(dir, "feed")
		if all, err = aggregate.New(sources, config); err == nil {
			return all, nil
		}
	}
	a.stderr.line("feed: nothing is kept for the next run (", explain(err), "); --cache names another folder")
	config.Dir = ""
	return aggregate.New(sources, config)
}

// failuresShown is how many failed sources are named without --verbose.
const failuresShown = 10

func (g *gathering) report(out *console, status []aggregate.Status) {
	total := len(status)
	failed := slices.DeleteFunc(status, func(s aggregate.Status) bool { return s.Err == nil })
	if len(failed) == 0 {
		return
	}
	out.line(fmt.Sprintf("feed: %d of %s failed:", len(failed), count(total, "source")))
	for i, s := range failed {
		if i == failuresShown && !g.Verbose {
			out.paragraph(2, 4, fmt.Sprintf("and %d more, which --verbose lists", len(failed)-i))
			break
		}
		out.paragraph(2, 4, failure(s))
	}
}

// failure says which source failed, why, and what became of it.
func failure(s aggregate.Status) string {
	name, message := uri.Redact(s.URL), explain(s.Err)
	if !strings.HasPrefix(message, strings.TrimSuffix(name, "/")) {
		message = name + ": " + message
	}
	if strings.HasSuffix(message, string(feedread.KindOPML)) {
		message += "; download it, and name the file"
	}
	if s.Polled.IsZero() && !s.Next.IsZero() {
		message += "; not asked again until " + stamp(s.Next, timeLayout)
	}
	if s.Fetched {
		message += "; its last good copy is used"
	}
	return message
}
