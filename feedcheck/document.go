package feedcheck

import (
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/causes"
	"github.com/feed/feed/internal/fieldpath"
	"github.com/feed/feed/internal/ns"
	"github.com/feed/feed/internal/xmltree"
	"github.com/feed/feed/podcast"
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
	return checkFeed(res, m, now), res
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

func checkFeed(res *feedread.Result, m markup, now time.Time) *Report {
	c := res.Channel
	report := &Report{Version: res.Version, Items: len(c.Items), Podcast: isPodcast(c)}
	clipped := clip(c)
	found := limit(advise(c, checkValues(c, res.Format, report.Podcast), res.Format))
	found = append(found, limit(checkDates(c, res.Format, now))...)
	if clipped {
		found = append(found, feed.Problem{
			Severity: feed.Warning, Code: "partly-checked",
			Message: "the feed is so large that only the markup of some of it was checked, " +
				"and many readers will refuse it; publish fewer items in each document",
		})
	}
	if len(c.Items) == 0 && !slices.ContainsFunc(found, func(p feed.Problem) bool { return p.Path == "Items" }) {
		found = append(found, feed.Problem{
			Severity: feed.Warning, Code: "no-items", Path: "Items",
			Message: "the feed has no items, so subscribers have nothing to read; check the query that fills it",
		})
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

// checkValues runs Channel.Check, and for a podcast the rules of directories.
// It removes the elements that the content models have already dealt with,
// which would take most of the time.
func checkValues(c *feed.Channel, f feed.Format, isPodcast bool) (found []feed.Problem) {
	var show []feed.Extension
	var episodes []podcast.Episode
	if isPodcast {
		show, episodes, found = decodePodcast(c, f)
	}
	c.Extensions = slices.DeleteFunc(c.Extensions, isModuleElement)
	for i := range c.Items {
		it := &c.Items[i]
		it.Extensions = slices.DeleteFunc(it.Extensions, isModuleElement)
		if len(it.Enclosures) > 0 {
			it.Enclosures[0].Duration = 0 // it came from one of those, and Check would miss it
		}
	}
	found = append(c.Check(f), found...)

	c.Extensions = append(c.Extensions, show...)
	for i := range episodes {
		c.Items[i].Extensions = append(c.Items[i].Extensions, &episodes[i])
	}
	return append(found, checkExtensions(show, feed.Scope{Format: f, Channel: c}, -1)...)
}

// isModuleElement reports whether x is an element that stands in for no field.
func isModuleElement(x feed.Extension) bool {
	el, ok := x.(feed.Element)
	return ok && el.Space.URI != ns.Atom.URI && el.Space.URI != ns.Atom03.URI
}
