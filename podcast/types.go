package podcast

import (
	"math"
	"strings"

	"github.com/feed/feed/internal/bind"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/uri"
	"github.com/feed/feed/internal/syntax/valid"
)

// The types of the values in this package's tags.
var (
	short   = bind.String.Max(valid.MaxITunesText)
	label   = bind.String.Max(128) // Podcasting 2.0's limit
	summary = bind.String.Max(valid.MaxITunesSummary)

	trueOrFalse      = bind.Bool("true", "false")
	optionalExplicit = bind.Optional(trueOrFalse)
	appleYes         = bind.Bool("Yes", "") // Apple ignores any other spelling
	yesOrNo          = bind.Bool("yes", "no")

	ordinal    = bind.Whole(1, math.MaxInt)
	priority   = bind.Optional(bind.Count)
	percentage = bind.Optional(bind.Signed) // apps clamp it to between 0 and 100

	showType      = bind.OneOf(Episodic, Serial)
	episodeType   = bind.OneOf(FullEpisode, TrailerEpisode, BonusEpisode)
	liveStatus    = bind.OneOf(Pending, Live, Ended)
	locationRel   = bind.OneOf("subject", "creator")
	integrityType = bind.OneOf("sri", "pgp-signature")
	medium        = bind.OneOf(
		"podcast", "music", "video", "film", "audiobook", "newsletter", "blog", "publisher",
		"course", "mixed", "podcastL", "musicL", "videoL", "filmL", "audiobookL", "newsletterL",
		"blogL", "publisherL", "courseL")

	guid       = bind.Matching("a UUID", valid.UUID)
	recurrence = bind.Matching("a recurrence rule such as FREQ=WEEKLY", func(s string) bool {
		return strings.Contains(strings.ToUpper(s), "FREQ=")
	})
)

func bindArtwork(n *bind.Node, url *string) {
	n.Element(ns.ITunes, "image", "Image", func() { bind.URL.Required().Attr(n, "href", "", url) })
}

func isArtwork(url string) bool {
	ext := uri.Ext(url)
	return ext == ".jpg" || ext == ".jpeg" || ext == ".png"
}
