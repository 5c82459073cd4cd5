package feedcheck

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/causes"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/fieldpath"
	"github.com/feed/feed/internal/syntax/xmltree"
)

// checkDocument reads a document with p and checks it. It also returns the
// feed, with typed podcast extensions, or nil if the document is not a feed.
func checkDocument(r io.Reader, p feedread.Parser, now time.Time) (*Report, *feedread.Result) {
	p.MaxAlike = maxAlike
	var m markup
	tap := &xmltree.Tap{Reader: r}
	tap.Visit = func(src string, root *xmltree.Node) { m = checkMarkup(tap.Data, src, root) }
	res, err := p.Parse(tap)
	if kind, ok := errors.AsType[*feedread.KindError](err); ok && kind.Got == feedread.KindOPML {
		tap.Reader = strings.NewReader(tap.Data)
		list, err := p.ParseOPML(tap)
		if err != nil {
			return unreadable(err), nil
		}
		return checkOPML(list, m), nil
	}
	if err != nil {
		return unreadable(err), nil
	}
	return checkFeed(res, m, len(tap.Data), now), res
}

func checkOPML(list *feedread.OPMLResult, m markup) *Report {
	read := m.filter(list.Problems)
	problems := append(read, causes.Unexplained(m.problems, read)...)
	slices.SortStableFunc(problems, func(a, b feed.Problem) int { return a.Line - b.Line })
	return &Report{Version: list.Version, Items: countFeeds(list.OPML.Outlines), Problems: problems}
}

func countFeeds(outlines []feed.Outline) (n int) {
	for _, o := range outlines {
		if o.XMLURL != "" {
			n++
		}
		n += countFeeds(o.Children)
	}
	return n
}

// maxSize is the size in bytes past which some readers refuse a feed.
const maxSize = 5 << 20

func checkFeed(res *feedread.Result, m markup, size int, now time.Time) *Report {
	c := res.Channel
	report := &Report{Version: res.Version, Items: len(c.Items), Podcast: isPodcast(c)}
	clipped := clip(c)
	found := causes.Limit(advise(c, checkValues(c, res.Format, report.Podcast), res.Format))
	found = append(found, causes.Limit(checkDates(c, res.Format, now))...)
	warn := func(code, path, message string) {
		found = append(found, feed.Problem{Severity: feed.Warning, Code: code, Path: path, Message: message})
	}
	if size > maxSize {
		warn(codes.TooLarge, "", fmt.Sprintf("the feed has %.1f MiB, and some readers refuse one over 5 MiB; "+
			"publish fewer items, or split it into pages", float64(size)/(1<<20)))
	}
	if clipped {
		warn(codes.PartlyChecked, "", "the feed has so many parts that only the markup of some was checked, "+
			"and many readers will refuse it; publish fewer items in each document")
	}
	if len(c.Items) == 0 && !slices.ContainsFunc(found, func(p feed.Problem) bool { return p.Path == "Items" }) {
		warn(codes.NoItems, "Items", "the feed has no items, so subscribers have nothing to read; "+
			"check the query that fills it")
	}
	res.Problems = m.filter(res.Problems)
	if m.isEntry { // there is no feed to lack a title
		ofChannel := func(p feed.Problem) bool {
			item, field := fieldpath.Split(p.Path)
			return item < 0 && field != ""
		}
		res.Problems, found = slices.DeleteFunc(res.Problems, ofChannel), slices.DeleteFunc(found, ofChannel)
	}
	res.Problems = append(res.Problems, causes.Unexplained(m.problems, res.Problems, found)...)
	report.Problems = causes.Combine(res, found)
	return report
}
