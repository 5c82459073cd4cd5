package podcast

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/language"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/bind"
	"github.com/feed/feed/internal/chars"
	"github.com/feed/feed/internal/htmlscan"
	"github.com/feed/feed/internal/ns"
	"github.com/feed/feed/internal/uri"
)

// This file has the rules of Apple Podcasts and PSP-1. A repeated guid is
// not among them, since Check finds that in any feed.

const (
	maxTitle       = 255  // characters
	maxDescription = 4000 // bytes
)

// appleTypes has the media types that Apple takes, by the extension that it wants for each.
var appleTypes = map[string]string{
	".mp3": "audio/mpeg", ".m4a": "audio/x-m4a", ".mp4": "video/mp4",
	".m4v": "video/x-m4v", ".mov": "video/quicktime", ".pdf": "application/pdf",
}

// A reviewer looks at a show as a directory does.
type reviewer struct {
	show     *Show
	at       string // what paths start with
	problems []feed.Problem

	files   map[string]int // the first item with each enclosure
	numbers map[[2]int]int // and with each season and number
}

func review(sh *Show, s feed.Scope) []feed.Problem {
	r := reviewer{show: sh, files: map[string]int{}, numbers: map[[2]int]int{}}
	if s.Format != feed.RSS2 {
		r.note(feed.Warning, "podcast-format", "Show", "directories and most podcast apps read only RSS 2.0, so publish the show in that format too")
		return r.problems
	}
	r.channel(s)
	for i := range s.Channel.Items {
		r.at, s.Item = fmt.Sprintf("Items[%d].", i), &s.Channel.Items[i]
		r.item(s, i)
	}
	return r.problems
}

func (r *reviewer) note(severity feed.Severity, code, field, format string, args ...any) {
	r.problems = append(r.problems, feed.Problem{Severity: severity, Code: code, Path: r.at + field, Message: fmt.Sprintf(format, args...)})
}

func (r *reviewer) channel(s feed.Scope) {
	c, sh := s.Channel, r.show
	if count[Show](c.Extensions) > 1 {
		r.note(feed.Error, "repeated", "Extensions", "the channel has more than one Show, so its tags are written twice")
	}
	r.title(c.Title)
	description := c.Description.Plain()
	if chars.IsBlank(description) {
		r.note(feed.Error, "podcast-missing", "Description", "directories refuse a show with no description")
	}
	r.description("Description", description)
	if c.Language == "" {
		r.note(feed.Error, "podcast-missing", "Language", "directories refuse a show with no language, such as en or pt-BR")
	} else if primary, _, _ := strings.Cut(c.Language, "-"); !isISO639(primary) {
		r.note(feed.Error, "podcast-language", "Language", "%q is not a language of ISO 639, so directories refuse the show", primary)
	}
	if c.Self == "" {
		r.note(feed.Warning, "podcast-missing", "Self", "PSP-1 requires the feed's own address, and the show's podcast:guid is made from it")
	}

	read, _ := bind.Find[omissions](c.Extensions)
	switch image, ok := bind.URL.Format(s, sh.Image); {
	case read.image, bind.Overridden(s, ns.ITunes, "image"):
	case image == "" || !ok:
		r.problems = append(r.problems, noArtwork)
	default:
		r.artwork("Show.Image", image)
	}

	if len(sh.Categories) == 0 && !bind.Overridden(s, ns.ITunes, "category") {
		r.note(feed.Error, "podcast-missing", "Show.Categories", "directories refuse a show with none of Apple's categories, such as Technology")
	}
	for i, category := range sh.Categories {
		if field, message := category.fault(); field != "" {
			r.note(feed.Error, "podcast-category", fmt.Sprintf("Show.Categories[%d].%s", i, field), "%s", message)
		}
	}
	if len(c.Items) == 0 {
		r.note(feed.Error, "podcast-missing", "Items", "directories refuse a show with no episode")
	}
}

var noArtwork = feed.Problem{
	Severity: feed.Error, Code: "podcast-missing", Path: "Show.Image",
	Message: "directories refuse a show with no artwork (itunes:image): a square JPEG or PNG, 1400 to 3000 pixels wide",
}

func (r *reviewer) item(s feed.Scope, index int) {
	it := s.Item
	e, _ := bind.Find[Episode](it.Extensions)
	if count[Episode](it.Extensions) > 1 {
		r.note(feed.Error, "repeated", "Extensions", "the item has more than one Episode, so its tags may be written twice; EpisodeOf returns the first")
	}
	if chars.IsBlank(it.Title) {
		r.note(feed.Error, "podcast-missing", "Title", "directories refuse an episode with no title")
	}
	r.title(it.Title)
	if it.Summary.IsZero() {
		r.description("Content", written(s, it.Content))
	} else {
		r.description("Summary", written(s, it.Summary))
	}
	if image, ok := bind.URL.Format(s, e.Image); ok && image != "" {
		r.artwork("Episode.Image", image)
	}
	r.enclosure(s, index)

	if kind, _ := episodeType.Read(string(e.Type)); kind == TrailerEpisode || kind == BonusEpisode {
		return
	}
	place := [2]int{e.Season, e.Number}
	if first, taken := r.numbers[place]; taken {
		r.note(feed.Warning, "podcast-number", "Episode.Number", "Items[%d] has the same season and number, so apps cannot put them in order", first)
	} else if e.Number > 0 {
		r.numbers[place] = index
	} else if kind, _ := showType.Read(string(r.show.Type)); kind == Serial && !bind.Overridden(s, ns.ITunes, "episode") {
		r.note(feed.Error, "podcast-number", "Episode.Number", "the show is a serial, so each full episode needs a number, from 1")
	}
}

func (r *reviewer) enclosure(s feed.Scope, index int) {
	i := slices.IndexFunc(s.Item.Enclosures, func(e feed.Enclosure) bool { return s.URL(e.URL) != "" })
	if i < 0 {
		r.note(feed.Error, "podcast-missing", "Enclosures", "directories skip an episode with no audio or video file")
		return
	}
	e, at := s.Item.Enclosures[i], fmt.Sprintf("Enclosures[%d].", i)
	url := s.URL(e.URL)
	if first, taken := r.files[url]; taken {
		r.note(feed.Error, "podcast-duplicate", at+"URL", "%.100q is also the file of Items[%d], so Apple skips this episode", url, first)
	} else {
		r.files[url] = index
	}
	if e.Size <= 0 {
		r.note(feed.Error, "podcast-missing", at+"Size", "directories require the size of the file in bytes")
	}
	mediaType, _, _ := strings.Cut(strings.ToLower(strings.TrimSpace(e.Type)), ";")
	switch want := appleTypes[extensionOf(url)]; {
	case !uri.IsWeb(url):
		r.note(feed.Error, "podcast-file", at+"URL", "%.100q is not an http or https address, so directories cannot fetch it", url)
	case want == "":
		r.note(feed.Error, "podcast-file", at+"URL", "the path of %.100q does not end in .mp3, .m4a, .mp4, .m4v, .mov or .pdf, so Apple skips this episode", url)
	case cmp.Or(mediaType, want) != want:
		r.note(feed.Warning, "podcast-file", at+"Type", "it is %.80q, where Apple expects %s", e.Type, want)
	}
}

// written returns an item's text as long as it will be in the feed.
func written(s feed.Scope, t feed.Text) string {
	if t.IsHTML() {
		return htmlscan.ResolveURLs(t.HTML(), s.Base())
	}
	return t.HTML()
}

func isISO639(code string) bool {
	_, err := language.ParseBase(code)
	return err == nil
}

func (r *reviewer) title(title string) {
	if n := utf8.RuneCountInString(title); n > maxTitle {
		r.note(feed.Error, "podcast-too-long", "Title", "it has %d characters, and directories take %d", n, maxTitle)
	}
	if trimmed := strings.TrimSpace(title); trimmed != title && trimmed != "" {
		r.note(feed.Warning, "podcast-spaces", "Title", "it starts or ends with white space, which Apple forbids")
	}
}

func (r *reviewer) description(field, text string) {
	if len(text) > maxDescription {
		r.note(feed.Error, "podcast-too-long", field, "it has %d bytes, and directories take %d", len(text), maxDescription)
	}
}

func (r *reviewer) artwork(field, url string) {
	if !uri.IsWeb(url) || !isArtwork(url) {
		r.note(feed.Error, "podcast-artwork", field, "Apple takes artwork only from an http or https address whose path ends in .jpg, .jpeg or .png, not %.100q", url)
	}
}

func count[T any](list []feed.Extension) (n int) {
	for _, x := range list {
		if _, ok := bind.As[T](x); ok {
			n++
		}
	}
	return n
}
