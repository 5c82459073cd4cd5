package main

import (
	"context"
	"io"

	"github.com/feed/feed/feedcheck"
)

type checkCmd struct {
	input
	JSON bool `help:"Print JSON, with no problems folded together."`
}

func (*checkCmd) Help() string {
	return `The exit status is 1 if there is an error, and 0 if there are only warnings and notes. For a URL, the media type and conditional GET are tested too.

Examples:

	feed check public/feed.xml --base https://example.com/feed.xml
	feed check http://localhost:8080/feed.xml
	feed check --json feed.xml | jq '.warnings'`
}

func (c *checkCmd) Run(ctx context.Context, a *app) error {
	opts := &feedcheck.Options{Base: string(c.Base), Now: a.now()}
	var report *feedcheck.Report
	if isAddress(c.Source) {
		opts.Timeout, opts.AllowPrivate = c.Timeout, c.allowsPrivate(ctx, c.Source)
		if report = feedcheck.URL(ctx, c.Source, opts); report.Version == "" {
			return withHint(report.Err())
		}
	} else if err := a.readFile(c.Source, func(r io.Reader) error {
		report = feedcheck.Document(r, opts)
		if report.Source = fileName(c.Source); report.Version == "" {
			return withHint(report.Err())
		}
		return nil
	}); err != nil {
		return err
	}
	if !c.JSON {
		printReport(a.stdout, report)
	} else if err := a.stdout.json(report); err != nil {
		return err
	}
	if report.Err() != nil {
		return errReported
	}
	return nil
}

func printReport(out *console, v *feedcheck.Report) {
	kind, result := v.Version, "no problems"
	if v.Podcast {
		kind += " podcast"
	}
	if len(v.Problems) > 0 {
		out.problems(v.Problems)
		out.put("\n")
		result = count(v.Errors, "error") + ", " + count(v.Warnings, "warning") + ", " + count(v.Notes, "note")
	}
	out.paragraph(0, 0, v.Source+" ("+kind+", "+count(v.Items, "item")+"): "+result)
}
