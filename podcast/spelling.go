package podcast

import (
	"math"
	"path"
	"regexp"
	"strings"

	"github.com/feed/feed/internal/bind"
	"github.com/feed/feed/internal/ns"
)

// This file says how values are spelt.

var (
	short = bind.String.Max(255) // Apple's limit
	label = bind.String.Max(128) // that of Podcasting 2.0

	explicit    = bind.Bool("true", "false")
	ownExplicit = bind.Optional(explicit)
	appleYes    = bind.Bool("Yes", "") // Apple acts on no other spelling
	yesNo       = bind.Bool("yes", "no")

	ordinal     = bind.Whole(1, math.MaxInt)
	showType    = bind.OneOf(Episodic, Serial)
	episodeType = bind.OneOf(FullEpisode, TrailerEpisode, BonusEpisode)

	guid = bind.Matching("a UUID", regexp.MustCompile(`^[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}$`).MatchString)

	medium = bind.OneOf(
		"podcast", "music", "video", "film", "audiobook", "newsletter", "blog", "publisher", "course", "mixed",
		"podcastL", "musicL", "videoL", "filmL", "audiobookL", "newsletterL", "blogL", "publisherL", "courseL")
)

func bindArtwork(n *bind.Node, url *string) {
	n.Element(ns.ITunes, "image", "", func() { bind.URL.Required().Attr(n, "href", "Image", url) })
}

// extensionOf returns the extension of a URL's path, in lower case.
func extensionOf(url string) string {
	if i := strings.IndexAny(url, "?#"); i >= 0 {
		url = url[:i]
	}
	return strings.ToLower(path.Ext(strings.TrimSpace(url)))
}

func isArtwork(url string) bool {
	ext := extensionOf(url)
	return ext == ".jpg" || ext == ".jpeg" || ext == ".png"
}
