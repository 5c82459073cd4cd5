package podcast

import (
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/bind"
	"github.com/feed/feed/internal/syntax/ns"
)

// An Episode holds the podcast tags of an item. Every field is optional.
// The audio or video is the item's first enclosure.
type Episode struct {
	Number   int           // from 1
	Season   int           // from 1
	Type     EpisodeType   // if empty, apps assume FullEpisode
	Duration time.Duration // if zero, the enclosure's
	Image    string        // as for a Show; if empty, the item's Image, if that is a JPEG or PNG
	Explicit *bool         // if nil, apps use the Show's
	Block    bool          // keep it out of Apple's directory
	Title    string        // without its number or the name of the show
	Subtitle string
	Summary  string // some apps show it in place of the description, and as HTML
	Author   string
	Keywords []string

	SeasonName   string    // needs Season
	Position     float64   // a place between numbers, such as 12.5; if zero, Number
	Display      string    // shown for the number, such as "Ch. 3"; needs Number or Position
	Chapters     string    // URL of a JSON chapters file
	ChapterList  []Chapter // chapters in the feed itself, in order
	Transcripts  []Transcript
	Soundbites   []Soundbite
	Alternates   []Alternate
	ContentLinks []ContentLink
	People       []Person // they replace the Show's
	Funding      []Funding
	Values       []Value
	License      License
	Locations    []Location
	Images       []Image
	Texts        []Text
	Social       []SocialInteract
}

// An EpisodeType tells trailers and bonus material from regular episodes.
type EpisodeType string

// The types of episode.
const (
	FullEpisode    EpisodeType = "full"
	TrailerEpisode EpisodeType = "trailer"
	BonusEpisode   EpisodeType = "bonus"
)

// Elements implements [feed.Extension].
func (e Episode) Elements(s feed.Scope) []feed.Element { return bind.Write(s, e.write) }

func init() {
	bind.Register((*Episode).write)
	bind.RegisterItems((*Show).writeItem)
}

// write fills in what the item supplies, and then writes e.
func (e *Episode) write(n *bind.Node) {
	if it := n.Scope.Item; it != nil {
		if e.Duration == 0 && len(it.Enclosures) > 0 {
			e.Duration = it.Enclosures[bind.MainEnclosure(it.Enclosures)].Duration
		}
		if e.Image == "" && isArtwork(it.Image) {
			e.Image = it.Image
		}
	}
	e.bind(n)
}

// Check reports the values that cannot be written. The directories' rules are
// in [Show.Check], because they also apply to items that have no Episode.
func (e Episode) Check(s feed.Scope) []feed.Problem { return bind.Check(s, "Episode", e.bind) }

func (e *Episode) bind(n *bind.Node) {
	if n.OnItem() {
		e.bindTags(n)
	}
}

// bindTags describes the tags of an item or a live item.
func (e *Episode) bindTags(n *bind.Node) {
	short.Leaf(n, ns.ITunes, "title", "Title", &e.Title)
	ordinal.Leaf(n, ns.ITunes, "season", "Season", &e.Season)
	ordinal.Leaf(n, ns.ITunes, "episode", "Number", &e.Number)
	episodeType.Leaf(n, ns.ITunes, "episodeType", "Type", &e.Type)
	bind.Seconds.Leaf(n, ns.ITunes, "duration", "Duration", &e.Duration)
	bindArtwork(n, &e.Image)
	optionalExplicit.Leaf(n, ns.ITunes, "explicit", "Explicit", &e.Explicit)
	appleYes.Leaf(n, ns.ITunes, "block", "Block", &e.Block)
	short.Leaf(n, ns.ITunes, "subtitle", "Subtitle", &e.Subtitle)
	summary.Leaf(n, ns.ITunes, "summary", "Summary", &e.Summary)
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
	bind.List(n, ns.Podcast, "contentLink", "ContentLinks", &e.ContentLinks, (*ContentLink).bind)
	common{
		&e.People, &e.Funding, &e.Values, &e.License,
		&e.Locations, &e.Images, &e.Texts, &e.Social,
	}.bind(n)

	n.Element(ns.Podlove, "chapters", "", func() {
		if n.Reading() { // earlier versions have the same chapters, and some feeds name none
			bind.String.Attr(n, "version", "", new(string))
		} else {
			n.Fixed("version", "1.2")
		}
		bind.List(n, ns.Podlove, "chapter", "ChapterList", &e.ChapterList, (*Chapter).bind)
		n.Needs(ns.Podlove, "chapter", "ChapterList")
	})
}

// bindSeason describes podcast:season, which shares its number with Apple's tag.
func (e *Episode) bindSeason(n *bind.Node) {
	season := bind.Temp(n, max(e.Season, 0)) // itunes:season has already reported a negative one
	label.Attr(n, "name", "SeasonName", &e.SeasonName)
	bind.Int.Required().Text(n, "Season", season)
	switch {
	case !n.Reading():
	case e.Season != 0 && e.Season != *season:
		n.Reject()
	default:
		bind.Set(n, &e.Season, *season)
	}
}

// bindPosition describes podcast:episode, which is Apple's number unless Position is set.
func (e *Episode) bindPosition(n *bind.Node) {
	position, field := bind.Temp(n, e.Position), "Position"
	if *position == 0 && !n.Reading() {
		*position, field = float64(max(e.Number, 0)), "Number"
	}
	bind.String.Max(32).Attr(n, "display", "Display", &e.Display)
	bind.Decimal.Required().Text(n, field, position)
	if n.Reading() && *position != float64(e.Number) {
		bind.Set(n, &e.Position, *position)
	}
}
