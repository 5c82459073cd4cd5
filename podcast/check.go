package podcast

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/bind"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/fieldpath"
	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/iso"
	"github.com/feed/feed/internal/syntax/mediatype"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/uri"
	"github.com/feed/feed/internal/syntax/valid"
)

// This file has the rules of Apple Podcasts, Spotify and PSP-1. It does not look
// for repeated guids, because Channel.Check finds those in any feed.

const (
	maxDescriptionBytes = 4000   // Apple's limit for a show, and PSP-1's for an episode too
	maxEpisodeNotes     = 10_000 // characters; Apple's limit
)

// appleTypes has the media types for each file extension that Apple accepts.
// The first is the one that Apple documents.
var appleTypes = map[string][]string{
	".mp3": {"audio/mpeg"},
	".m4a": {"audio/x-m4a", "audio/m4a", "audio/mp4"},
	".mp4": {"video/mp4", "audio/mp4"},
	".m4v": {"video/x-m4v", "video/mp4"},
	".mov": {"video/quicktime"},
	".pdf": {"application/pdf"},
}

// A checker finds the reasons why a directory would refuse a show.
type checker struct {
	scope    feed.Scope
	show     *Show // with its defaults filled in
	index    int   // of the current item, or -1
	problems []feed.Problem

	// These hold the index of the first item with each value.
	files   map[string]int
	numbers map[[2]int]int // season and number
	dates   map[int64]int  // of unnumbered episodes
}

// checkShow checks a show, which it gets both as given and with its defaults.
func checkShow(s feed.Scope, given, sh *Show) []feed.Problem {
	c := checker{
		scope: s, show: sh, index: -1,
		files: map[string]int{}, numbers: map[[2]int]int{}, dates: map[int64]int{},
	}
	if s.Format != feed.RSS2 {
		c.add(feed.Warning, codes.PodcastFormat, "Show", "directories and most podcast apps read "+
			"only RSS 2.0, so publish the show in that format too")
		return c.problems
	}
	c.channel(given)
	for i := range s.Channel.Items {
		c.index, c.scope.Item = i, &s.Channel.Items[i]
		c.item()
	}
	return c.problems
}

func (c *checker) add(severity feed.Severity, code, field, format string, args ...any) {
	p := feed.Problem{Severity: severity, Code: code, Path: fieldpath.Item(c.index, field)}
	p.Message, p.Value = codes.Sprintf(format, args...)
	c.problems = append(c.problems, p)
}

// hasElement reports whether the current channel or item has an iTunes tag as a feed.Element.
func (c *checker) hasElement(name string) bool { return bind.Overridden(c.scope, ns.ITunes, name) }

func (c *checker) channel(given *Show) {
	ch := c.scope.Channel
	if isRepeated[Show](ch.Extensions) {
		c.add(feed.Error, codes.Repeated, "Extensions",
			"the channel has more than one Show, so its tags are written twice")
	}
	c.title(ch.Title)
	description := cmp.Or(htmlDescription(c.scope), ch.Description.Plain())
	if len(description) > maxDescriptionBytes {
		c.add(feed.Error, codes.PodcastTooLong, "Description", "it has %d bytes, "+
			"and directories accept %d; shorten it", len(description), maxDescriptionBytes)
	}
	if ch.Language != "" && !iso.IsLanguage(ch.Language) {
		c.add(feed.Error, codes.PodcastLanguage, "Language", "%q is not in ISO 639, "+
			"so directories refuse the show; write a code such as en", ch.Language)
	}
	if ch.Self == "" {
		c.add(feed.Warning, codes.PodcastMissing, "Self", "PSP-1 requires the feed's own address, "+
			"and the show's podcast:guid is made from it; add it")
	}
	if given.GUID == "" && !bind.Overridden(c.scope, ns.Podcast, "guid") {
		c.defaultGUID()
	}
	for i, category := range c.show.Categories {
		c.category(fieldpath.Index("Show.Categories", i), category)
	}
	if !c.show.isList() {
		c.required(given, description)
	}
}

// category reports a category that is not in Apple's list.
func (c *checker) category(field string, given Category) {
	name, sub := strings.TrimSpace(given.Name), strings.TrimSpace(given.Sub)
	switch {
	case !slices.Contains(categories(), Category{Name: name}):
		c.add(feed.Error, codes.PodcastCategory, field+".Name", "%q is not one of Apple's "+
			"categories; the nearest is %q", name, Category{name, sub}.nearest())
	case !slices.Contains(categories(), Category{name, sub}):
		c.add(feed.Error, codes.PodcastCategory, field+".Sub", "%q is not a subcategory of %s; "+
			"the nearest is %q", sub, name, Category{name, sub}.nearest())
	}
}

// defaultGUID reports on a show whose GUID is not set.
func (c *checker) defaultGUID() {
	switch url := feedURL(c.scope.Channel); {
	case url == "":
	case c.show.GUID == "":
		c.add(feed.Info, codes.PodcastGUID, "Show.GUID",
			"the feed has no podcast:guid, so directories derive one from the address where they "+
				"first found it; add that GUID before the feed moves")
	case mayBePersonal(url):
		c.add(feed.Warning, codes.PodcastGUID, "Show.GUID",
			"it is derived from Self, which may hold a token that differs from one listener to "+
				"the next; set it, for example to its present value, %s", c.show.GUID)
	default:
		c.add(feed.Info, codes.PodcastGUID, "Show.GUID", "it is derived from Self, "+
			"and changes if Self does; to keep it, set it to %s", c.show.GUID)
	}
}

// required reports what directories require of a show and it lacks.
func (c *checker) required(given *Show, description string) {
	ch, sh := c.scope.Channel, c.show
	lacked, _ := bind.Find[omissions](ch.Extensions)
	missing := func(field, what string) {
		c.add(feed.Error, codes.PodcastMissing, field,
			"directories refuse a show with no %s; add it", what)
	}
	if chars.IsBlank(description) {
		missing("Description", "description")
	}
	if ch.Language == "" {
		missing("Language", "language, such as en or pt-BR")
	}
	switch image := c.scope.URL(sh.Image); {
	case lacked.image && given.Image == "", image == "" && !c.hasElement("image"):
		missing("Show.Image",
			"artwork (itunes:image): a square JPEG or PNG, 1400 to 3000 pixels wide")
	case !c.hasElement("image"):
		c.artwork("Show.Image", image)
	}
	if len(sh.Categories) == 0 && !c.hasElement("category") {
		missing("Show.Categories", "category from Apple's list, such as Technology")
	}
	if lacked.explicit && !given.Explicit {
		missing("Show.Explicit", "itunes:explicit of true or false")
	}
	if len(ch.Items) == 0 {
		missing("Items", "episode")
	}

	hasNoAuthor := chars.IsBlank(sh.Author) && !c.hasElement("author")
	if hasNoAuthor || (lacked.author && given.Author == "") {
		c.add(feed.Warning, codes.PodcastSpotify, "Show.Author",
			"Spotify refuses a show with no author; add one (itunes:author)")
	}
	if chars.IsBlank(sh.Owner.Email) && !c.hasElement("owner") {
		c.add(feed.Warning, codes.PodcastSpotify, "Show.Owner.Email",
			"Spotify refuses a show with no owner's email address; add one (itunes:email)")
	}
}

func (c *checker) item() {
	it := c.scope.Item
	e, _ := bind.Find[Episode](it.Extensions)
	if isRepeated[Episode](it.Extensions) {
		c.add(feed.Error, codes.Repeated, "Extensions", "the item has more than one Episode, "+
			"so its tags may be written twice; EpisodeOf returns the first")
	}
	if chars.IsBlank(it.ID) {
		c.add(feed.Warning, codes.PodcastID, "ID", "the episode has no ID, "+
			"so apps download it again whenever its link or file moves; give it one (guid)")
	}
	if chars.IsBlank(it.Title) {
		c.add(feed.Error, codes.PodcastMissing, "Title",
			"directories refuse an episode with no title; add one")
	}
	c.title(it.Title)
	if it.Summary.IsZero() {
		c.notes("Content", it.Content)
	} else {
		c.notes("Summary", it.Summary)
	}
	picture := c.scope.URL(it.Image)
	if image := c.scope.URL(e.Image); image != "" {
		c.artwork("Episode.Image", image)
	} else if picture != "" && !isArtwork(picture) && !c.hasElement("image") {
		c.add(feed.Warning, codes.PodcastArtwork, "Image",
			"the path of %q does not end in .jpg, .jpeg or .png, as Apple requires, "+
				"so it is not written as the episode's itunes:image", picture)
	}
	c.enclosure(e.Duration)
	c.order(&e)
}

// order reports an episode that apps cannot put in its place.
func (c *checker) order(e *Episode) {
	kind, _ := episodeType.Read(string(e.Type))
	isFull := kind != TrailerEpisode && kind != BonusEpisode
	if e.Number <= 0 && c.hasElement("episode") {
		given, _ := bind.Salvage(c.scope.Item.Extensions, (*Episode).bind)
		e.Season, e.Number = cmp.Or(given.Season, e.Season), given.Number
	}
	if e.Number > 0 {
		if !isFull {
			return
		}
		if first, taken := firstWith(c.numbers, [2]int{e.Season, e.Number}, c.index); taken {
			c.add(feed.Warning, codes.PodcastNumber, "Episode.Number", "Items[%d] has the same "+
				"season and number, so apps cannot put them in order; renumber one", first)
		}
		return
	}
	if order, _ := showType.Read(string(c.show.Type)); order == Serial && isFull {
		c.add(feed.Error, codes.PodcastNumber, "Episode.Number",
			"the show is a serial, so each full episode needs a number; add one, from 1")
		return
	}
	date := c.scope.Item.Published
	if date.IsZero() {
		date = c.scope.Item.Updated
	}
	if first, taken := firstWith(c.dates, date.Unix(), c.index); taken && !date.IsZero() {
		c.add(feed.Warning, codes.PodcastDate, "Published",
			"Items[%d] has the same date and time and neither has a number, "+
				"so apps show them in any order; number them, or change one time", first)
	}
}

// enclosure checks the file of an episode whose Duration is given.
func (c *checker) enclosure(duration time.Duration) {
	enclosures := c.scope.Item.Enclosures
	i := slices.IndexFunc(enclosures,
		func(e feed.Enclosure) bool { return c.scope.URL(e.URL) != "" })
	if i < 0 {
		c.add(feed.Error, codes.PodcastMissing, "Enclosures",
			"directories skip an episode with no audio or video file; add one")
		return
	}
	i += bind.MainEnclosure(enclosures[i:])
	e := enclosures[i]
	field := func(name string) string { return fieldpath.Index("Enclosures", i) + "." + name }
	url := c.scope.URL(e.URL)
	if first, taken := firstWith(c.files, url, c.index); taken {
		c.add(feed.Error, codes.PodcastDuplicate, field("URL"), "%q is also the file of "+
			"Items[%d], so Apple skips this episode; give each its own", url, first)
	}
	if e.Size <= 0 {
		c.add(feed.Error, codes.PodcastMissing, field("Size"),
			"directories require the size of the file in bytes; add it")
	}
	mediaType := mediatype.Essence(e.Type)
	// Channel.Check compares the size with the enclosure's own duration.
	isTooSmall := mediatype.IsTooSmall(cmp.Or(mediaType, mediatype.OfURL(url)), e.Size, duration)
	if isTooSmall && e.Duration == 0 {
		c.add(feed.Warning, codes.OddSize, field("Size"), "%d bytes cannot hold a recording of "+
			"%v, so apps misjudge the download; give the file's size in bytes", e.Size, duration)
	}
	switch want := appleTypes[uri.Ext(url)]; {
	case !uri.IsWeb(url):
		c.add(feed.Error, codes.PodcastFile, field("URL"),
			"%q is not an http or https address, so directories cannot fetch it; give one", url)
	case want == nil:
		c.add(feed.Error, codes.PodcastFile, field("URL"), "%q does not end in .mp3, .m4a, .mp4, "+
			".m4v, .mov or .pdf, so Apple skips this episode; rename the file", fileName(url))
	case mediaType != "" && !slices.Contains(want, mediaType):
		c.add(feed.Warning, codes.PodcastFile, field("Type"),
			"it is %q, but Apple expects %s; write that", e.Type, want[0])
	}
}

func (c *checker) title(title string) {
	if n := utf8.RuneCountInString(title); n > valid.MaxITunesText {
		c.add(feed.Error, codes.PodcastTooLong, "Title",
			"it has %d characters, and directories accept %d; shorten it", n, valid.MaxITunesText)
	}
	if trimmed := strings.TrimSpace(title); trimmed != title && trimmed != "" {
		c.add(feed.Warning, codes.PodcastSpaces, "Title",
			"it starts or ends with white space, which Apple forbids")
	}
}

// notes checks the length of an episode's description.
func (c *checker) notes(field string, t feed.Text) {
	// Making URLs absolute is slow. Each follows an equals sign or a comma, and gains at
	// most the base.
	source := t.HTML()
	urls := strings.Count(source, "=") + strings.Count(source, ",")
	if len(source)+urls*len(c.scope.Base()) <= maxDescriptionBytes {
		return
	}
	html := itemHTML(c.scope, t)
	if len(html) <= maxDescriptionBytes {
		return
	}
	if n := utf8.RuneCountInString(html); n > maxEpisodeNotes {
		c.add(feed.Error, codes.PodcastTooLong, field,
			"it has %d characters, and Apple accepts %d; shorten it", n, maxEpisodeNotes)
		return
	}
	c.add(feed.Warning, codes.PodcastTooLong, field,
		"it has %d bytes, which Apple accepts, but PSP-1 allows %d and some apps may cut it "+
			"short; shorten it", len(html), maxDescriptionBytes)
}

func (c *checker) artwork(field, url string) {
	if uri.IsWeb(url) {
		if isArtwork(url) {
			return
		}
		url = fileName(url)
	}
	c.add(feed.Error, codes.PodcastArtwork, field,
		"Apple accepts artwork only from an http or https address whose path ends in .jpg, "+
			".jpeg or .png, not %q; publish it at such an address", url)
}

// isRepeated reports whether list has more than one T.
func isRepeated[T any](list []feed.Extension) bool {
	first := bind.Index[T](list)
	return bind.Has[T](list[first+1:])
}

// fileName returns the last segment of a URL's path.
func fileName(url string) string { return path.Base(uri.WithoutQuery(url)) }

// firstWith records that the item at index has key, unless an earlier one has it.
func firstWith[K comparable](seen map[K]int, key K, index int) (first int, taken bool) {
	first, taken = seen[key]
	if !taken {
		seen[key] = index
	}
	return first, taken
}
