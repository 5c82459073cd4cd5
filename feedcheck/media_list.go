package feedcheck

import (
	"slices"

	"github.com/feed/feed"
	"github.com/feed/feed/ext"
	"github.com/feed/feed/internal/bind"
	"github.com/feed/feed/internal/fieldpath"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/uri"
	"github.com/feed/feed/podcast"
)

// A mediaKind is what a feed uses a file for.
type mediaKind int

const (
	enclosure mediaKind = iota
	artwork
	transcript
	chapters
	newFeed
)

// listMedia returns the files that a channel names, each once.
func listMedia(c *feed.Channel, isPodcast bool) (files []*mediaFile) {
	type use struct {
		kind mediaKind
		url  string
	}
	seen := map[use]bool{}
	add := func(kind mediaKind, file feed.Enclosure, path string, s feed.Severity) {
		// The document's check has reported any other kind of URL.
		if u := (use{kind, file.URL}); uri.IsWeb(file.URL) && !seen[u] {
			seen[u] = true
			files = append(files, &mediaFile{Enclosure: file, kind: kind, path: path, severity: s})
		}
	}

	s := feed.Scope{Format: feed.RSS2, Channel: c}
	show, _ := ext.Find[podcast.Show](c.Extensions)
	add(artwork, feed.Enclosure{URL: s.URL(show.Image)}, "Show.Image", feed.Error)
	for _, el := range tagsOf(c.Extensions, s, ns.ITunes, "new-feed-url") {
		add(newFeed, feed.Enclosure{URL: s.URL(el.Text)}, "Show.NewFeedURL", feed.Error)
	}
	severity := feed.Warning
	if isPodcast {
		severity = feed.Error
	}
	for i := range c.Items {
		it := &c.Items[i]
		s.Item = it
		for j, e := range it.Enclosures {
			add(enclosure, e, fieldpath.Item(i, fieldpath.Index("Enclosures", j)), severity)
		}

		// Apps can play an episode without the rest.
		path := fieldpath.Item(i, "Episode")
		episode, _ := ext.Find[podcast.Episode](it.Extensions)
		add(artwork, feed.Enclosure{URL: s.URL(episode.Image)}, path+".Image", feed.Warning)
		for j, el := range tagsOf(it.Extensions, s, ns.Podcast, "transcript") {
			add(transcript, fileOf(el, s), fieldpath.Index(path+".Transcripts", j), feed.Warning)
		}
		for _, el := range tagsOf(it.Extensions, s, ns.Podcast, "chapters") {
			file := fileOf(el, s)
			if len(it.Enclosures) > 0 {
				file.Duration = it.Enclosures[bind.MainEnclosure(it.Enclosures)].Duration
			}
			add(chapters, file, path+".Chapters", feed.Warning)
		}
	}
	return files
}

// tagsOf returns the elements of a name, whether or not they have been decoded.
// Apps follow the URL of a tag even if another of its attributes is wrong.
func tagsOf(list []feed.Extension, s feed.Scope, space ns.Space, name string) []feed.Element {
	var tags []feed.Element
	for _, x := range list {
		tags = append(tags, x.Elements(s)...)
	}
	return slices.DeleteFunc(tags, func(el feed.Element) bool {
		return el.Space.URI != space.URI || el.Name != name
	})
}

func fileOf(el feed.Element, s feed.Scope) (file feed.Enclosure) {
	for _, a := range el.Attrs {
		switch a.Name {
		case "url":
			file.URL = s.URL(a.Value)
		case "type":
			file.Type = a.Value
		}
	}
	return file
}
