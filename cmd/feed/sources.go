package main

import (
	"bytes"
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
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/uri"
)

// sourceFlags holds the arguments and flags of a command that reads many feeds.
type sourceFlags struct {
	Sources []string `arg:"" name:"source" help:"OPML or feed files, - for standard input, or URLs of feeds or sites."`
	Public  bool     `help:"Let all readers see the posts, links and files of private sources too."`
	Cache   string   `placeholder:"DIR" help:"Where to keep what was fetched (default: feed, in your cache folder)."`
	Verbose bool     `short:"v" help:"List every failure and problem."`
	fetchFlags
}

// A topic is the value of an argument that takes words.
type topic struct{ aggregate.Topic }

func (t *topic) UnmarshalText(text []byte) error {
	t.Topic = aggregate.ParseTopic(string(text))
	if len(t.Topic) == 0 {
		return errors.New("it needs at least one word")
	}
	return nil
}

// A sourceList is the feeds that the arguments name.
type sourceList struct {
	sources []aggregate.Source
	title   string            // of the first OPML file that has one
	piped   map[string][]byte // the feeds that cannot be read a second time, by name
}

func (f *sourceFlags) list(ctx context.Context, a *app) (*sourceList, error) {
	list := &sourceList{piped: map[string][]byte{}}
	var typed []int
	for _, arg := range f.Sources {
		if isAddress(arg) {
			typed = append(typed, len(list.sources))
			list.sources = append(list.sources, aggregate.Source{URL: arg})
			continue
		}
		add := func(r io.Reader) error { return list.addFile(a, arg, r) }
		if err := a.readFile(arg, add); err != nil {
			return nil, err
		}
	}
	if len(list.sources) == 0 {
		return nil, fmt.Errorf("%s: the list has no feeds", fileName(f.Sources[0]))
	}
	for i := range list.sources {
		s := &list.sources[i]
		s.AllowPrivate, s.Public = f.AllowPrivate, s.Public || f.Public
		s.Charset = cmp.Or(s.Charset, string(f.Charset))
	}
	var lookups errgroup.Group
	lookups.SetLimit(32)
	for _, i := range typed {
		lookups.Go(func() error {
			list.sources[i].AllowPrivate = f.allowsPrivate(ctx, list.sources[i].URL)
			return nil
		})
	}
	return list, lookups.Wait()
}

// addFile adds the subscriptions in an OPML file, or the file itself if it is a feed.
func (l *sourceList) addFile(a *app, name string, r io.Reader) error {
	var piped bytes.Buffer
	if info, err := os.Stat(name); name == "-" || err != nil || !info.Mode().IsRegular() {
		r = io.TeeReader(r, &piped)
	}
	res, err := feedread.ParseOPML(r)
	switch kind := kindOf(err); {
	case kind == feedread.KindFeed:
		l.sources, l.piped[name] = append(l.sources, aggregate.Source{File: name}), piped.Bytes()
		return nil
	case kind != "":
		return &feedread.KindError{Got: kind, Want: "a feed or an OPML list"}
	case err != nil:
		return err
	}
	for _, p := range res.Problems {
		mayLoseSources := p.Code == codes.CutOff || p.Code == codes.TrailingJunk
		if mayLoseSources || feedread.IsGarbling(p) {
			a.stderr.line("feed: ", fileName(name), ": ", where(p), ": ", p.Message)
		}
	}
	l.title = cmp.Or(l.title, strings.TrimSpace(res.OPML.Title))
	l.sources = append(l.sources, aggregate.Sources(res.OPML)...)
	return nil
}

func (l *sourceList) open(name string) (io.ReadCloser, error) {
	if data := l.piped[name]; len(data) > 0 {
		return io.NopCloser(bytes.NewReader(data)), nil
	}
	return os.Open(name)
}

// refresh fetches what has changed, and lists the sources that fail.
// It fails only if none can be used.
func (f *sourceFlags) refresh(
	ctx context.Context, a *app, list *sourceList, config aggregate.Config,
) (*aggregate.Aggregator, error) {
	bar := &progress{out: a.stderr, unit: "feeds"}
	config.Timeout, config.Open = f.Timeout, list.open
	config.OnPoll = func(s aggregate.Status) { bar.step(s.Err != nil) }
	all, err := f.newAggregator(a, list.sources, config)
	if err != nil {
		return nil, err
	}
	bar.set(0, len(all.Status()))
	err = all.Refresh(ctx)
	bar.clear()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil { // what was fetched is still good
		a.stderr.line("feed: ", explain(err))
	}

	status := all.Status()
	usable := slices.ContainsFunc(status, func(s aggregate.Status) bool { return s.Fetched })
	var failures []string
	for _, s := range status {
		if s.Err != nil {
			failures = append(failures, failure(s))
		}
	}
	if !usable && len(status) == 1 && len(failures) == 1 {
		return nil, errors.New(failures[0])
	}
	heading := fmt.Sprintf("%d of %s failed", len(failures), count(len(status), "source"))
	f.printList(a, heading, failures)
	if !usable {
		return nil, errors.New("no source could be read")
	}
	return all, nil
}

// newAggregator does without a cache if the user named no folder and the default is unusable.
func (f *sourceFlags) newAggregator(
	a *app, sources []aggregate.Source, config aggregate.Config,
) (*aggregate.Aggregator, error) {
	if f.Cache != "" {
		config.Dir = f.Cache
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
	a.stderr.line("feed: nothing is kept for the next run (", explain(err),
		"); --cache names another folder")
	config.Dir = ""
	return aggregate.New(sources, config)
}

// failure says which source failed, why, and what became of it.
func failure(s aggregate.Status) string {
	message := explain(s.Err)
	if s.File != "" {
		message = fileName(s.File) + ": " + message
	}
	if strings.HasSuffix(message, string(feedread.KindOPML)) {
		message += "; download it, and name the file"
	}
	if s.Polled.IsZero() && !s.Next.IsZero() {
		message += "; not requested again until " + formatTime(s.Next, timeLayout)
	}
	if s.Fetched {
		message += "; its last good copy is used"
	}
	return message
}

// printProblems lists the sources' wanted problems, grouped by code so that no kind hides another.
func (f *sourceFlags) printProblems(a *app, all []aggregate.Status, want func(feed.Problem) bool) {
	var firsts []feed.Problem
	lines := map[string][]string{}
	for _, s := range all {
		name := fileName(s.File)
		if name == "" {
			name = s.Name + " (" + uri.Redact(s.URL) + ")"
		}
		for _, p := range s.Problems {
			if !want(p) {
				continue
			}
			if lines[p.Code] == nil {
				firsts = append(firsts, p)
			}
			lines[p.Code] = append(lines[p.Code], name+": "+p.Message)
		}
	}
	for _, p := range firsts {
		f.printList(a, count(len(lines[p.Code]), "problem")+" ["+p.Code+"]", lines[p.Code])
	}
	a.suggestCharset(firsts)
}

// linesShown is how many lines of a list are printed without --verbose.
const linesShown = 10

func (f *sourceFlags) printList(a *app, heading string, lines []string) {
	if len(lines) > 0 {
		a.stderr.line("feed: ", heading, ":")
	}
	for i, line := range lines {
		if i == linesShown && !f.Verbose {
			more := fmt.Sprintf("and %d more, which --verbose lists", len(lines)-i)
			a.stderr.paragraph(2, 4, more)
			break
		}
		a.stderr.paragraph(2, 4, line)
	}
}
