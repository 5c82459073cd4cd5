package feedcheck

import (
	"slices"

	"github.com/feed/feed"
	"github.com/feed/feed/ext"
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

// A mediaList holds the files that a feed names, each once.
type mediaList struct {
	files []*mediaFile
	seen  map[mediaKey]bool
}

type mediaKey struct {
	kind mediaKind
	url  string
}

func (l *mediaList) add(kind mediaKind, file feed.Enclosure, path string, s feed.Severity) {
	// The document's check has reported any other kind of URL.
	if key := (mediaKey{kind, file.URL}); uri.IsWeb(file.URL) && !l.seen[key] {
		l.seen[key] = true
		l.files = append(l.files, &mediaFile{Enclosure: file, kind: kind, path: path, severity: s})
	}
}

// listMedia returns the files of a channel.
func listMedia(c *feed.Channel, isPodcast bool) []*mediaFile {
	l := &mediaList{seen: map[mediaKey]bool{}}
	scope := feed.Scope{Format: feed.RSS2, Channel: c}
	show, _ := ext.Find[podcast.Show](c.Extensions)
	l.add(artwork, feed.Enclosure{URL: scope.URL(show.Image)}, "Show.Image", feed.Error)
	for _, el := range tagsOf(c.Extensions, scope, ns.ITunes, "new-feed-url") {
		l.add(newFeed, feed.Enclosure{URL: scope.URL(el.Text)}, "Show.NewFeedURL", feed.Error)
	}
	severity := feed.Warning
	if isPodcast {
		severity = feed.Error
	}
	for i := range c.Items {
		scope.Item = &c.Items[i]
		for j, e := range scope.Item.Enclosures {
			l.add(enclosure, e, fieldpath.Item(i, fieldpath.Index("Enclosures", j)), severity)
		}
		l.addEpisode(scope, i)
	}
	return l.files
}

// addEpisode adds the files that apps can play an episode without.
func (l *mediaList) addEpisode(s feed.Scope, index int) {
	add := func(kind mediaKind, file feed.Enclosure, field string) {
		file.URL = s.URL(file.URL)
		l.add(kind, file, fieldpath.Item(index, field), feed.Warning)
	}
	episode, _ := ext.Find[podcast.Episode](s.Item.Extensions)
	add(artwork, feed.Enclosure{URL: episode.Image}, "Episode.Image")
	for i, el := range tagsOf(s.Item.Extensions, s, ns.Podcast, "transcript") {
		add(transcript, fileOf(el), fieldpath.Index("Episode.Transcripts", i))
	}
	for _, el := range tagsOf(s.Item.Extensions, s, ns.Podcast, "chapters") {
		file := fileOf(el)
		if len(s.Item.Enclosures) > 0 {
			file.Duration = s.Item.Enclosures[0].Duration
		}
		add(chapters, file, "Episode.Chapters")
	}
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

func fileOf(el feed.Element) (file feed.Enclosure) {
	for _, a := range el.Attrs {
		switch a.Name {
		case "url":
			file.URL = a.Value
		case "type":
			file.Type = a.Value
		}
	}
	return file
}
