package feedcheck

import (
	"io"
	"slices"
	"strings"
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/ext"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/causes"
	"github.com/feed/feed/podcast"
)

// maxAlike makes the reader list a problem even if every item has it.
const maxAlike = 1 << 17

// checkDocument reads a document with p and checks it. It also returns the
// feed, with typed extensions, or nil if the document is not a feed.
func checkDocument(r io.Reader, p feedread.Parser, now time.Time) (*Report, *feedread.Result) {
	p.MaxAlike = maxAlike
	res, err := p.Parse(r)
	if err != nil {
		return unreadable(err), nil
	}
	return checkFeed(res, now), res
}

func checkFeed(res *feedread.Result, now time.Time) *Report {
	c := res.Channel
	report := &Report{Version: res.Version, Items: len(c.Items), Podcast: isPodcast(c)}
	decode(c, report.Podcast)
	found := advise(c, c.Check(res.Format), res.Format)
	found = append(found, checkDates(c, res.Format, now)...)
	if len(c.Items) == 0 && !slices.ContainsFunc(found, func(p feed.Problem) bool { return p.Path == "Items" }) {
		found = append(found, feed.Problem{
			Severity: feed.Warning, Code: "no-items", Path: "Items",
			Message: "the feed has no items, so subscribers have nothing to read; check the query that fills it",
		})
	}
	report.Problems = causes.Combine(res, found)
	return report
}

// isPodcast reports whether a feed is meant for podcast directories. Blog
// platforms add iTunes tags to every feed, and blogs enclose a recording now
// and then, so it takes both the tags and mostly episodes.
func isPodcast(c *feed.Channel) bool {
	tags, category, episodes := 0, false, 0
	for _, x := range c.Extensions {
		if el, ok := x.(feed.Element); ok && strings.Contains(strings.ToLower(el.Space.URI), "itunes.com/dtds/podcast") {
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

// decode puts typed extensions in place of elements, so that Check applies their rules.
func decode(c *feed.Channel, isPodcast bool) {
	if c.Extensions = ext.Decode(c.Extensions); isPodcast {
		c.Extensions = podcast.DecodeShow(c.Extensions)
	}
	for i := range c.Items {
		it := &c.Items[i]
		if it.Extensions = ext.Decode(it.Extensions); isPodcast {
			it.Extensions = podcast.DecodeEpisode(it.Extensions)
		}
	}
}
