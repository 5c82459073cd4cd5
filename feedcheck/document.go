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

// maxAlike is how many problems of one code are listed. It is enough for a
// fault in every item of a large archive, and bounds the memory of a report.
const maxAlike = 5000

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
	decode(c, report.Podcast)
	found := advise(c, c.Check(res.Format), res.Format)
	found = limit(append(found, checkDates(c, res.Format, now)...))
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

// limit keeps maxAlike problems of each code, and one more to say that there are others.
func limit(found []feed.Problem) []feed.Problem {
	counts := map[string]int{}
	kept := found[:0]
	for _, p := range found {
		counts[p.Code]++
		if counts[p.Code] == maxAlike+1 {
			p.Path, p.Message = "", "more problems of this kind ("+p.Code+") are not listed"
		}
		if counts[p.Code] <= maxAlike+1 {
			kept = append(kept, p)
		}
	}
	return kept
}

// isPodcast reports whether a feed is meant for podcast directories. Blog
// platforms add iTunes tags to every feed, and blogs enclose a recording now
// and then, so it takes both the tags and mostly episodes.
func isPodcast(c *feed.Channel) bool {
	tags, category, episodes := 0, false, 0
	for _, x := range c.Extensions {
		if el, ok := x.(feed.Element); ok && el.Space.URI == ns.ITunes.URI {
			tags++
			category = category || el.Name == "category"
		}
	}
	for _, it := range c.Items {
		if slices.ContainsFunc(it.Enclosures, isRecording) {
			episodes++
		}
	}
	// A directory's category shows the intent even before there is an episode.
	return tags > 0 && episodes > 0 && 2*episodes >= len(c.Items) || category && tags > 1
}

func isRecording(e feed.Enclosure) bool { return !strings.HasPrefix(strings.ToLower(e.Type), "image/") }

// decode prepares c's extensions for Check. A podcast's become typed, so that
// the rules of directories apply. Those that the tables have dealt with are
// removed, unless they stand in for a field.
func decode(c *feed.Channel, isPodcast bool) {
	isChecked := func(x feed.Extension) bool {
		el, ok := x.(feed.Element)
		switch el.Space.URI {
		case ns.Atom.URI, ns.Atom03.URI:
			return false
		case ns.ITunes.URI, ns.Podcast.URI:
			return !isPodcast
		}
		return ok
	}
	c.Extensions = slices.DeleteFunc(c.Extensions, isChecked)
	if isPodcast {
		c.Extensions = podcast.DecodeShow(c.Extensions)
	}
	for i := range c.Items {
		it := &c.Items[i]
		it.Extensions = slices.DeleteFunc(it.Extensions, isChecked)
		if isPodcast {
			it.Extensions = podcast.DecodeEpisode(it.Extensions)
		}
	}
}
