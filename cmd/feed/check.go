package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/feedcheck"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/problems"
)

type checkCmd struct {
	Sources []string `arg:"" name:"source" help:"Files, - for standard input, or URLs."`
	failFlags
	Media bool `help:"Also request the enclosures, artwork, transcripts and chapters."`
	JSON  bool `help:"Print one line of JSON for each source, with every problem."`
	readFlags
}

// failFlags holds the flags that decide what fails a command.
type failFlags struct {
	Strict bool     `help:"Fail on warnings too."`
	Ignore []string `placeholder:"CODE" help:"Leave out the problems with these codes."`
}

// checkCodes refuses a misspelt code, which would ignore nothing in silence.
func (f *failFlags) checkCodes() error {
	for _, code := range f.Ignore {
		if !codes.Exists(code) {
			return fmt.Errorf("--ignore: there is no code %q; docs/problems.md lists them", code)
		}
	}
	return nil
}

func (*checkCmd) Help() string {
	return `The exit status is 1 if any source has an error, or with --strict, a warning.
For a URL, the media type, compression, conditional GET and self link are checked too.

Examples:

	feed check public/feed.xml --base https://example.com/feed.xml
	feed check --strict --ignore no-self public/*.xml
	feed check --media https://example.com/podcast.xml
	feed check --json feed.xml | jq '.warnings'`
}

func (c *checkCmd) Validate() error { return cmp.Or(c.checkCodes(), c.validate(c.Sources...)) }

func (c *checkCmd) Run(ctx context.Context, a *app) (failed error) {
	var previous *feedcheck.Report
	for _, source := range c.Sources {
		report, err := c.check(ctx, a, source)
		if err != nil {
			a.stderr.line("feed: ", explain(err))
		}
		if c.JSON {
			if err := a.stdout.json(report, ""); err != nil {
				return err
			}
		} else if err == nil {
			if previous != nil && len(previous.Problems)+len(report.Problems) > 0 {
				a.stdout.put("\n")
			}
			printReport(a.stdout, report)
			previous = report
		}
		a.suggestCharset(report.Problems)
		if problems.Has(report.Problems, codes.MediaPrivate) {
			a.stderr.line("feed: to check files at private addresses, use --allow-private")
		}
		if err := cmp.Or(a.stdout.Flush(), a.stderr.Flush()); err != nil {
			return err
		}
		if report.Err() != nil {
			failed = errReported
		}
	}
	return failed
}

// check returns the report on one source, and an error too if it is unreadable.
func (c *checkCmd) check(
	ctx context.Context, a *app, source string,
) (report *feedcheck.Report, err error) {
	bar := &progress{out: a.stderr, unit: "files"}
	defer bar.clear()
	opts := &feedcheck.Options{
		Strict: c.Strict, Ignore: c.Ignore, Media: c.Media, Progress: bar.set, Now: a.now(),
		Base: string(c.Base), Charset: string(c.Charset),
		Timeout: c.Timeout, AllowPrivate: c.AllowPrivate,
	}
	if isAddress(source) {
		opts.AllowPrivate = c.allowsPrivate(ctx, source)
		report = feedcheck.URL(ctx, source, opts)
		if report.Version == "" {
			return report, report.Err()
		}
		return report, nil
	}
	err = a.readFile(source, func(r io.Reader) error {
		report = feedcheck.Document(r, opts)
		if report.Version == "" {
			return withFileHint(report.Err())
		}
		return nil
	})
	if report == nil { // the file could not be opened
		problem := feed.Problem{Severity: feed.Error, Code: codes.Unreadable, Message: err.Error()}
		report = &feedcheck.Report{Errors: 1, Problems: []feed.Problem{problem}}
	}
	report.Source = fileName(source)
	return report, err
}

func printReport(out *console, r *feedcheck.Report) {
	kind, result := r.Version, "no problems"
	if r.Podcast {
		kind += " podcast"
	}
	if len(r.Problems) > 0 {
		out.problems(r.Problems)
		out.put("\n")
		result = fmt.Sprintf("%s, %s, %d info",
			count(r.Errors, "error"), count(r.Warnings, "warning"), r.Notes)
	}
	out.paragraph(0, 0, r.Source+" ("+kind+", "+count(r.Items, "item")+"): "+result)
}

// placesShown is how many more places are named after the first of a group.
const placesShown = 3

// problems writes the first of each group of similar problems, and where the rest are.
func (c *console) problems(problems []feed.Problem) {
	for _, group := range groupSimilar(problems) {
		p, rest := group[0], group[1:]
		c.paragraph(0, 4, p.Severity.String()+": "+where(p)+" ["+p.Code+"]")
		c.paragraph(2, 2, p.Message)
		if len(rest) == 0 {
			continue
		}
		var places []string
		for _, p := range rest[:min(len(rest), placesShown)] {
			if place := where(p); place != "" {
				places = append(places, place)
			}
		}
		if 0 < len(places) && len(places) < len(rest) {
			places = append(places, "…")
		}
		more := fmt.Sprintf("and %d more like it: %s", len(rest), strings.Join(places, "; "))
		c.paragraph(2, 2, strings.TrimSuffix(more, ": "))
	}
}

// groupSimilar groups the problems that differ only in their place and their
// values. The most severe come first.
func groupSimilar(problems []feed.Problem) (groups [][]feed.Problem) {
	index := map[feed.Problem]int{}
	for _, p := range problems {
		key := feed.Problem{Severity: p.Severity, Code: p.Code}
		key.Path, key.Message = withoutValues(p.Path), withoutValues(p.Message)
		i, ok := index[key]
		if !ok {
			i = len(groups)
			index[key], groups = i, append(groups, nil)
		}
		groups[i] = append(groups[i], p)
	}
	slices.SortStableFunc(groups, func(a, b []feed.Problem) int {
		return cmp.Compare(b[0].Severity, a[0].Severity)
	})
	return groups
}

// withoutValues returns s without its digits and quoted strings.
func withoutValues(s string) string {
	b := make([]byte, 0, len(s))
	for i := 0; i < len(s); i++ {
		if s[i] == '"' {
			quoted, _ := strconv.QuotedPrefix(s[i:])
			i += max(len(quoted)-1, 0)
		} else if s[i] < '0' || s[i] > '9' {
			b = append(b, s[i])
		}
	}
	return string(b)
}

func where(p feed.Problem) string {
	if p.Line == 0 {
		return p.Path
	}
	return strings.TrimSuffix("line "+strconv.Itoa(p.Line)+", "+p.Path, ", ")
}
