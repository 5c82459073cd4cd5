package feedcheck

import (
	"slices"
	"strconv"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/fieldpath"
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
	hasCategory := slices.Contains(tags, "category")
	return len(tags) > 0 && episodes > 0 && 2*episodes >= len(c.Items) || hasCategory && len(tags) > 1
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

func isRecording(e feed.Enclosure) bool { return !strings.HasPrefix(strings.ToLower(e.Type), "image/") }

// decodePodcast returns the typed extensions of a show and its episodes, and
// the bad values in the episodes' Podcasting 2.0 tags.
func decodePodcast(c *feed.Channel, f feed.Format) ([]feed.Extension, []podcast.Episode, []feed.Problem) {
	var found []feed.Problem
	show := podcast.DecodeShow(podcastTags(c.Extensions, ns.ITunes.URI))
	episodes := make([]podcast.Episode, len(c.Items))
	for i := range c.Items {
		it := &c.Items[i]
		episodes[i] = outlineEpisode(it.Extensions)
		if tags := podcastTags(it.Extensions, ns.Podlove.URI); len(tags) > 0 {
			// A decoded Episode holds only valid values. What is left knows of the others.
			rest := slices.DeleteFunc(podcast.DecodeEpisode(tags), func(x feed.Extension) bool {
				_, isEpisode := x.(podcast.Episode)
				return isEpisode
			})
			found = append(found, checkExtensions(rest, feed.Scope{Format: f, Channel: c, Item: it}, i)...)
		}
	}
	return show, episodes, found
}

// podcastTags returns the elements of Podcasting 2.0 and of one more namespace.
func podcastTags(list []feed.Extension, space string) (tags []feed.Extension) {
	for _, x := range list {
		if el, ok := x.(feed.Element); ok && (el.Space.URI == ns.Podcast.URI || el.Space.URI == space) {
			tags = append(tags, x)
		}
	}
	return tags
}

// outlineEpisode returns the few iTunes tags that the rules of directories look
// at. Decoding them all would take longer than reading the feed.
func outlineEpisode(list []feed.Extension) (e podcast.Episode) {
	for _, x := range slices.Backward(list) { // so that the first of each wins
		el, _ := x.(feed.Element)
		if el.Space.URI != ns.ITunes.URI {
			continue
		}
		switch el.Name {
		case "season":
			e.Season, _ = strconv.Atoi(el.Text)
		case "episode":
			e.Number, _ = strconv.Atoi(el.Text)
		case "episodeType":
			e.Type = podcast.EpisodeType(el.Text)
		case "image":
			if i := slices.IndexFunc(el.Attrs, func(a feed.Attr) bool { return a.Name == "href" }); i >= 0 {
				e.Image = el.Attrs[i].Value
			}
		}
	}
	return e
}

// checkExtensions returns what the extensions of an item find, or if item is -1, those of the channel.
func checkExtensions(list []feed.Extension, s feed.Scope, item int) (found []feed.Problem) {
	for _, x := range list {
		if x, ok := x.(interface {
			Check(feed.Scope) []feed.Problem
		}); ok {
			for _, p := range x.Check(s) {
				p.Path = fieldpath.Item(item, p.Path)
				found = append(found, p)
			}
		}
	}
	return found
}
