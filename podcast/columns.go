package podcast

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/bind"
)

// Columns returns columns for a [feed.Scanner] that fill each item's [Episode]:
//
//	episode, episode_number  Number
//	season, season_name      Season, SeasonName
//	episode_type             Type: full, trailer or bonus
//	episode_title            Title
//	episode_image            Image
//	subtitle                 Subtitle
//	duration                 Duration: seconds, or h:mm:ss
//	explicit, block          Explicit, Block: a boolean, 0 or 1, yes or no
//	chapters_url             Chapters
//	transcript_url,
//	  transcript_type        Transcripts
//
// NULL, blank text and a number of zero leave a field empty. The map is new,
// so the caller may add to it.
func Columns() map[string]func(*feed.Item, string) error {
	number := column(bind.Int, func(e *Episode, n int) { e.Number = n })
	return map[string]func(*feed.Item, string) error{
		"episode":        number,
		"episode_number": number,
		"season":         column(bind.Int, func(e *Episode, n int) { e.Season = n }),
		"season_name":    column(bind.String, func(e *Episode, s string) { e.SeasonName = s }),
		"episode_type":   column(episodeType, func(e *Episode, t EpisodeType) { e.Type = t }),
		"episode_title":  column(bind.String, func(e *Episode, s string) { e.Title = s }),
		"episode_image":  column(bind.String, func(e *Episode, s string) { e.Image = s }),
		"subtitle":       column(bind.String, func(e *Episode, s string) { e.Subtitle = s }),
		"duration": column(bind.Seconds, func(e *Episode, d time.Duration) {
			e.Duration = d
		}),
		"explicit":     column(optionalExplicit, func(e *Episode, b *bool) { e.Explicit = b }),
		"block":        column(yesOrNo, func(e *Episode, b bool) { e.Block = b }),
		"chapters_url": column(bind.String, func(e *Episode, s string) { e.Chapters = s }),

		"transcript_url": column(bind.String, func(e *Episode, s string) {
			e.transcript().URL = s
		}),
		"transcript_type": column(bind.String, func(e *Episode, s string) {
			e.transcript().Type = s
		}),
	}
}

func column[T any](t bind.Type[T], set func(*Episode, T)) func(*feed.Item, string) error {
	return func(it *feed.Item, text string) error {
		if strings.TrimSpace(text) == "" {
			return nil
		}
		v, ok := t.Read(text)
		if !ok {
			return fmt.Errorf("%.80q is not %s", text, t.Want)
		}
		set(EpisodeOf(it), v)
		return nil
	}
}

func (e *Episode) transcript() *Transcript {
	if len(e.Transcripts) == 0 {
		e.Transcripts = make([]Transcript, 1)
	}
	return &e.Transcripts[0]
}

// EpisodeOf returns a pointer to an item's [Episode], so that the caller can change
// it. If the item has none, EpisodeOf adds one.
func EpisodeOf(it *feed.Item) *Episode {
	for i, x := range it.Extensions {
		if e, ok := x.(*Episode); ok && e != nil {
			return e
		}
		if e, ok := x.(Episode); ok {
			it.Extensions = slices.Clone(it.Extensions) // other items may share the list
			it.Extensions[i] = &e
			return &e
		}
	}
	e := new(Episode)
	it.Extensions = append(slices.Clip(it.Extensions), e)
	return e
}
