package podcast

import (
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/bind"
	"github.com/feed/feed/internal/ns"
)

// An Episode is what an item says as part of a podcast. Every field is
// optional. The audio or video is the item's first enclosure.
type Episode struct {
	Number   int           // from 1
	Season   int           // from 1
	Type     EpisodeType   // if empty, apps assume FullEpisode
	Duration time.Duration // if zero, that of the enclosure
	Image    string        // as for a Show; if empty, the item's Image, if that is a JPEG or PNG
	Explicit *bool         // if nil, as the Show is
	Block    bool          // keep it out of Apple's directory
	Title    string        // without its number or the name of the show
	Subtitle string
	Author   string
	Keywords []string

	SeasonName  string  // needs Season
	Position    float64 // a place between numbers, such as 12.5; if zero, Number
	Display     string  // shown for the number, such as "Ch. 3"; needs Number or Position
	Chapters    string  // URL of a JSON chapters file
	Transcripts []Transcript
	Soundbites  []Soundbite
	Alternates  []Alternate
	People      []Person // they replace the Show's
	Funding     []Funding
	Values      []Value
	License     License
	Locations   []Location
	Images      []Image
	Texts       []Text
}

// An EpisodeType sets extras apart from a show's regular episodes.
type EpisodeType string

// The types of episode.
const (
	FullEpisode    EpisodeType = "full"
	TrailerEpisode EpisodeType = "trailer"
	BonusEpisode   EpisodeType = "bonus"
)

// Elements implements [feed.Extension].
func (e Episode) Elements(s feed.Scope) []feed.Element {
	if it := s.Item; it != nil {
		if e.Duration == 0 && len(it.Enclosures) > 0 {
			e.Duration = it.Enclosures[0].Duration
		}
		if e.Image == "" && isArtwork(it.Image) {
			e.Image = it.Image
		}
	}
	return bind.Write(s, e.bind)
}

// Check reports the values that cannot be written. The rules of directories
// are in [Show.Check], since they hold for items that have no Episode too.
func (e Episode) Check(s feed.Scope) []feed.Problem { return bind.Check(s, "Episode", e.bind) }

func (e *Episode) bind(n *bind.Node) {
	if !n.OnItem() {
		return
	}
	short.Leaf(n, ns.ITunes, "title", "Title", &e.Title)
	ordinal.Leaf(n, ns.ITunes, "season", "Season", &e.Season)
	ordinal.Leaf(n, ns.ITunes, "episode", "Number", &e.Number)
	episodeType.Leaf(n, ns.ITunes, "episodeType", "Type", &e.Type)
	bind.Seconds.Leaf(n, ns.ITunes, "duration", "Duration", &e.Duration)
	bindArtwork(n, &e.Image)
	ownExplicit.Leaf(n, ns.ITunes, "explicit", "Explicit", &e.Explicit)
	appleYes.Leaf(n, ns.ITunes, "block", "Block", &e.Block)
	short.Leaf(n, ns.ITunes, "subtitle", "Subtitle", &e.Subtitle)
	short.Leaf(n, ns.ITunes, "author", "Author", &e.Author)
	bind.Words.Leaf(n, ns.ITunes, "keywords", "Keywords", &e.Keywords)

	n.Element(ns.Podcast, "season", "", func() { e.bindSeason(n) })
	n.Element(ns.Podcast, "episode", "", func() { e.bindPosition(n) })
	n.Element(ns.Podcast, "chapters", "", func() {
		bind.URL.Required().Attr(n, "url", "Chapters", &e.Chapters)
		n.Fixed("type", "application/json+chapters")
	})
	bind.List(n, ns.Podcast, "transcript", "Transcripts", &e.Transcripts, (*Transcript).bind)
	bind.List(n, ns.Podcast, "soundbite", "Soundbites", &e.Soundbites, (*Soundbite).bind)
	bind.List(n, ns.Podcast, "alternateEnclosure", "Alternates", &e.Alternates, (*Alternate).bind)
	common{&e.People, &e.Funding, &e.Values, &e.License, &e.Locations, &e.Images, &e.Texts}.bind(n)
}

// bindSeason describes podcast:season, which shares its number with Apple's tag.
func (e *Episode) bindSeason(n *bind.Node) {
	season := max(e.Season, 0) // a bad one has been reported
	label.Attr(n, "name", "SeasonName", &e.SeasonName)
	bind.Int.Required().Text(n, "Season", &season)
	switch {
	case !n.Reading():
	case e.Season != 0 && e.Season != season:
		n.Reject()
	default:
		bind.Set(n, &e.Season, season)
	}
}

// bindPosition describes podcast:episode, which is Apple's number unless Position is set.
func (e *Episode) bindPosition(n *bind.Node) {
	position, field := e.Position, "Position"
	if position == 0 && !n.Reading() {
		position, field = float64(max(e.Number, 0)), "Number"
	}
	bind.String.Max(32).Attr(n, "display", "Display", &e.Display)
	bind.Decimal.Required().Text(n, field, &position)
	if n.Reading() && position != float64(e.Number) {
		bind.Set(n, &e.Position, position)
	}
}
