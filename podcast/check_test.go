package podcast_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/feedtest/bindtest"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/podcast"
)

func TestCheck(t *testing.T) {
	type (
		channel = *feed.Channel
		show    = *podcast.Show
	)
	episode := func(c channel, i int) *podcast.Episode { return podcast.EpisodeOf(&c.Items[i]) }
	c, _ := valid()
	require.Empty(t, bindtest.Problems(c, feed.RSS2))
	assert.Contains(t, bindtest.Problems(c, feed.Atom), "Show podcast-format")

	for want, spoil := range map[string]func(channel, show){
		"Show.Image podcast-missing":      func(_ channel, sh show) { sh.Image = "" },
		"Show.Image podcast-artwork":      func(_ channel, sh show) { sh.Image = "cover.webp" },
		"Show.Categories podcast-missing": func(_ channel, sh show) { sh.Categories = nil },
		"Show.Categories[0].Name podcast-category": func(_ channel, sh show) {
			sh.Categories[0].Name = "technology"
		},
		"Show.Categories[0].Sub podcast-category": func(_ channel, sh show) {
			sh.Categories[0].Sub = "Gadgets"
		},
		"Show.Type bad-value":        func(_ channel, sh show) { sh.Type = "weekly" },
		"Show.GUID bad-value":        func(_ channel, sh show) { sh.GUID = "42" },
		"Show.Owner.Email bad-value": func(_ channel, sh show) { sh.Owner.Email = "Ann" },
		"Show.Author too-long":       func(_ channel, sh show) { sh.Author = strings.Repeat("é", 256) },
		"Show.Funding[0].URL missing": func(_ channel, sh show) {
			sh.Funding = []podcast.Funding{{Label: "Give"}}
		},
		"Show.Values[0].Recipients missing": func(_ channel, sh show) {
			sh.Values = []podcast.Value{{Type: "a", Method: "b"}}
		},

		"Show.Locations[0].Country bad-value": func(_ channel, sh show) {
			sh.Locations = []podcast.Location{{Name: "Oslo", Country: "Norway"}, {Name: "Bern", Country: "ch"}}
		},
		"Show.License.URL missing": func(c channel, sh show) {
			sh.License.ID = "my-podcast-license-v1"
			episode(c, 0).License.ID = "CC-BY-4.0"
			episode(c, 1).License = podcast.License{ID: "mine", URL: site + "license"}
		},
		"Show.LiveItems[0].Episode.ContentLinks missing": func(_ channel, sh show) {
			sh.LiveItems = []podcast.LiveItem{{Status: podcast.Live, Start: day(1)}}
		},
		"Items[1].Enclosures[0].Size odd-size": func(c channel, _ show) {
			c.Items[1].Enclosures[0].Size, c.Items[1].Enclosures[0].Duration = 1800, 0
			episode(c, 1).Duration = 30 * time.Minute
		},

		"Language podcast-missing": func(c channel, _ show) { c.Language = "" },
		"Self podcast-missing":     func(c channel, _ show) { c.Self = "" },
		"Items podcast-missing":    func(c channel, _ show) { c.Items = nil },
		"Title podcast-spaces":     func(c channel, _ show) { c.Title += "\u00a0" },
		"Items[0].Summary podcast-too-long": func(c channel, _ show) {
			c.Items[0].Summary = feed.Plain(strings.Repeat("Q&A ", 1000))
		},
		"Title podcast-too-long": func(c channel, _ show) { c.Title = strings.Repeat("x", 256) },
		"Description podcast-too-long": func(c channel, _ show) {
			c.Description = feed.Plain(strings.Repeat("é", 2001))
		},
		"Episode misplaced": func(c channel, _ show) {
			c.Extensions = append(c.Extensions, podcast.Episode{})
		},

		"Items[1].Title podcast-missing": func(c channel, _ show) { c.Items[1].Title = " " },
		"Items[1].Summary podcast-too-long": func(c channel, _ show) {
			c.Items[1].Summary = feed.HTML(strings.Repeat("x", 4001))
		},
		"Items[1].ID duplicate-id":            func(c channel, _ show) { c.Items[1].ID = c.Items[0].ID },
		"Items[1].Enclosures podcast-missing": func(c channel, _ show) { c.Items[1].Enclosures = nil },
		"Items[1].Enclosures[0].Size podcast-missing": func(c channel, _ show) {
			c.Items[1].Enclosures[0].Size = 0
		},
		"Items[1].Enclosures[0].URL podcast-duplicate": func(c channel, _ show) {
			c.Items[1].Enclosures = c.Items[0].Enclosures
		},
		"Items[1].Enclosures[0].URL podcast-file": func(c channel, _ show) {
			c.Items[1].Enclosures[0].URL = site + "1.ogg"
		},
		"Items[1].Enclosures[0].Type podcast-file": func(c channel, _ show) {
			c.Items[1].Enclosures[0].Type = "audio/mp3"
		},
		"Items[1].Episode.Number podcast-number": func(c channel, sh show) {
			sh.Type, episode(c, 0).Type = podcast.Serial, podcast.BonusEpisode
		},
		"Items[1].Episode.Image podcast-artwork": func(c channel, _ show) {
			episode(c, 1).Image = "1.gif"
		},
		"Items[1].Episode.Number bad-value": func(c channel, _ show) { episode(c, 1).Number = -1 },
		"Items[1].Episode.Season missing": func(c channel, _ show) {
			episode(c, 1).SeasonName = "Grains"
		},
		"Items[1].Episode.Transcripts[0].Type missing": func(c channel, _ show) {
			episode(c, 1).Transcripts = []podcast.Transcript{{URL: "t"}}
		},
		"Language podcast-language": func(c channel, _ show) { c.Language = "zz" },
		"Items[1].Content podcast-too-long": func(c channel, _ show) {
			c.Items[1].Summary, c.Items[1].Content = feed.Text{}, feed.HTML(strings.Repeat(`<a href="/x">y</a>`, 200))
		},
		"Show.Author podcast-spotify": func(_ channel, sh show) { sh.Author = "" },
		"Show.Owner.Email podcast-spotify": func(_ channel, sh show) {
			sh.Owner = podcast.Owner{Name: "Ann"}
		},
		"Items[1].ID podcast-id": func(c channel, _ show) { c.Items[1].ID = "" },
		"Items[1].Published podcast-date": func(c channel, _ show) {
			c.Items[1].Published = c.Items[0].Published.Add(time.Millisecond)
		},
		"Show.UpdateFrequency.Rule bad-value": func(_ channel, sh show) {
			sh.UpdateFrequency.Rule = "weekly"
		},
		"Show.UpdateFrequency.Start missing": func(_ channel, sh show) {
			sh.UpdateFrequency.Rule = "FREQ=DAILY;COUNT=3"
		},
		"Show.Social[0].URI missing": func(_ channel, sh show) {
			sh.Social = []podcast.SocialInteract{{Protocol: "nostr"}}
		},
		"Show.LiveItems[0].Status missing": func(_ channel, sh show) {
			sh.LiveItems = []podcast.LiveItem{{Start: day(1)}}
		},
		"Items[1].Episode.Values[0].TimeSplits[0].Recipients missing": func(c channel, _ show) {
			episode(c, 1).Values = valueWith(podcast.TimeSplit{Duration: time.Second})
		},
		"Items[1].Episode.Values[0].TimeSplits[0].Recipients bad-value": func(c channel, _ show) {
			both := podcast.TimeSplit{Duration: time.Second, Remote: song, Recipients: fullShow.Values[0].Recipients}
			episode(c, 1).Values = valueWith(both)
		},
		"Items[1].Extensions repeated": func(c channel, _ show) {
			c.Items[1].Extensions = []feed.Extension{podcast.Episode{}, &podcast.Episode{}}
		},
	} {
		c, sh := valid()
		spoil(c, sh)
		// The channel's Check may have more to say of the same field.
		found := bindtest.Problems(c, feed.RSS2)
		assert.Contains(t, found, want)
		field, _, _ := strings.Cut(want, " ")
		for _, other := range found {
			assert.True(t, strings.HasPrefix(other, field), "%s: also %s", want, other)
		}
	}
}

func TestSerialSeesValuesAndPointers(t *testing.T) {
	c, sh := valid()
	sh.Type = podcast.Serial
	c.Extensions = []feed.Extension{*sh}
	c.Items[0].Extensions = []feed.Extension{podcast.Episode{Number: 2}}
	c.Items[1].Extensions = []feed.Extension{&podcast.Episode{Number: 1}}
	assert.Empty(t, bindtest.Problems(c, feed.RSS2))
	c.Add(item(3)).Items[2].Extensions = []feed.Extension{feed.Element{Space: ns.ITunes, Name: "episode", Text: "3"}}
	assert.Empty(t, bindtest.Problems(c, feed.RSS2))
	podcast.EpisodeOf(&c.Items[0]).Number = 1
	assert.Equal(t, []string{"Items[1].Episode.Number podcast-number"}, bindtest.Problems(c, feed.RSS2))
}

func valueWith(split podcast.TimeSplit) []podcast.Value {
	v := fullShow.Values[0]
	v.TimeSplits = []podcast.TimeSplit{split}
	return []podcast.Value{v}
}

func TestLengthOfNotes(t *testing.T) {
	for characters, want := range map[int][]feed.Severity{
		2000: nil, 2001: {feed.Warning}, 10_000: {feed.Warning}, 10_001: {feed.Error},
	} {
		c, _ := valid()
		c.Items[0].Summary = feed.Plain(strings.Repeat("é", characters))
		var got []feed.Severity
		for _, p := range c.Check(feed.RSS2) {
			if p.Code == "podcast-too-long" {
				got = append(got, p.Severity)
			}
		}
		assert.Equal(t, want, got, characters)
	}
}

func TestNoFalseAlarms(t *testing.T) {
	for _, medium := range []string{"musicL", "podcastl", "mixed", "publisher"} {
		c, sh := valid()
		*sh = podcast.Show{Medium: medium, RemoteItems: []podcast.RemoteItem{song}}
		c.Items = nil
		assert.Empty(t, bindtest.Problems(c, feed.RSS2), medium)
	}
	for _, mediaType := range []string{"audio/x-m4a", "audio/m4a", "audio/mp4"} {
		c, _ := valid()
		c.Items[0].Enclosures[0] = feed.Enclosure{URL: site + "2.m4a", Type: mediaType, Size: 1}
		assert.Empty(t, bindtest.Problems(c, feed.RSS2), mediaType)
	}

	c, _ := valid()
	for i := range c.Items { // a season that is released at once
		c.Items[i].Published = day(1)
		podcast.EpisodeOf(&c.Items[i]).Number = i + 1
	}
	assert.Empty(t, bindtest.Problems(c, feed.RSS2))
}
