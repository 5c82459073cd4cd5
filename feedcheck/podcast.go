package feedcheck

import (
	"slices"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/fieldpath"
	"github.com/feed/feed/internal/syntax/mediatype"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/podcast"
)

// isPodcast reports whether a feed is meant for podcast directories. Blog
// platforms add iTunes tags to every feed, and blogs enclose a recording now
// and then, so it takes both the tags and mostly episodes.
func isPodcast(c *feed.Channel) bool {
	tags, episodes := itunesTags(c), 0
	for _, it := range c.Items {
		if slices.ContainsFunc(it.Enclosures, isRecording) {
			episodes++
		}
	}
	// A directory's category shows the intent even before there is an episode.
	if len(tags) > 1 && slices.Contains(tags, "category") {
		return true
	}
	return len(tags) > 0 && episodes > 0 && 2*episodes >= len(c.Items)
}

// itunesTags returns the names of the channel's own iTunes elements.
func itunesTags(c *feed.Channel) (names []string) {
	for _, x := range c.Extensions {
		if el, ok := x.(feed.Element); ok && el.Space.URI == ns.ITunes.URI {
			names = append(names, el.Name)
		}
	}
	return names
}

// isRecording reports whether an enclosure may be an episode. Its type is often wrong or missing.
func isRecording(e feed.Enclosure) bool { return !mediatype.IsImage(e.Type) }

// isNewerTag reports whether x is an element of Podcasting 2.0 or Podlove.
func isNewerTag(x feed.Extension) bool {
	el, _ := x.(feed.Element)
	return el.Space.URI == ns.Podcast.URI || el.Space.URI == ns.Podlove.URI
}

// checkPodcast decodes the podcast's tags, and applies the rules of directories.
func (l *problemList) checkPodcast() {
	c := l.res.Channel
	// Directories require three iTunes tags. A show with only one, such as
	// itunes:block, is in no directory, so its subscribers lose nothing by their rules.
	worst := feed.Error
	if len(itunesTags(c)) == 1 {
		worst = feed.Warning
	}
	c.Extensions = podcast.DecodeShow(c.Extensions)
	for i := range c.Items {
		it := &c.Items[i]
		hasNewerTags := slices.ContainsFunc(it.Extensions, isNewerTag)
		it.Extensions = podcast.DecodeEpisode(it.Extensions)
		if hasNewerTags { // the schema has checked those of iTunes
			l.checkExtensions(it.Extensions, i, worst)
		}
	}
	l.checkExtensions(c.Extensions, -1, worst)
}

// checkExtensions adds what the extensions of an item find, or if item is -1,
// those of the channel. No problem is more severe than worst.
func (l *problemList) checkExtensions(extensions []feed.Extension, item int, worst feed.Severity) {
	scope := feed.Scope{Format: l.res.Format, Channel: l.res.Channel}
	if item >= 0 {
		scope.Item = &scope.Channel.Items[item]
	}
	for _, x := range extensions {
		checker, ok := x.(feed.Checker)
		if !ok {
			continue
		}
		for _, p := range checker.Check(scope) {
			p.Path, p.Severity = fieldpath.Item(item, p.Path), min(p.Severity, worst)
			if p.Code == codes.PodcastFormat { // the show may have an RSS feed as well
				p.Severity = feed.Info
			}
			l.add(p)
		}
	}
}
