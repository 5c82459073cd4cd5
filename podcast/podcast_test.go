package podcast_test

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/feedtest"
	"github.com/feed/feed/internal/feedtest/bindtest"
	"github.com/feed/feed/internal/feedtest/judge"
	"github.com/feed/feed/podcast"
)

const site = "https://example.com/"

func day(n int) time.Time { return time.Date(2024, 3, n, 10, 0, 0, 0, time.UTC) }

func item(n int) feed.Item {
	return feed.Item{
		ID: fmt.Sprint(n), Title: fmt.Sprint("Episode ", n), Link: fmt.Sprint(site, n),
		Summary: feed.Plain("On rye"), Published: day(n%28 + 1),
		Enclosures: []feed.Enclosure{{
			URL: fmt.Sprint(site, n, ".mp3"), Type: "audio/mpeg", Size: 100_000_000, Duration: time.Minute,
		}},
	}
}

// valid returns the least that a directory takes, with two episodes.
func valid() (*feed.Channel, *podcast.Show) {
	sh := &podcast.Show{Image: site + "cover.png", Categories: []podcast.Category{{Name: "Technology"}}}
	sh.Author, sh.Owner.Email = "Example Bakery", "ann@example.com"
	c := feed.New("Bread Talk", site, "Two bakers and an oven").Add(item(2), item(1))
	c.Self, c.Language, c.Extensions = site+"podcast.xml", "en", []feed.Extension{sh}
	return c, sh
}

// Between them, fullShow and fullEpisode set every field.
var (
	song = podcast.RemoteItem{FeedGUID: podcast.GUID("https://example.org/songs"), ItemGUID: "3", Medium: "music"}

	fullShow = podcast.Show{
		Image: site + "cover.png", Categories: []podcast.Category{{"Arts", "Food"}, {"Kids & Family", ""}},
		Explicit: true,
		Author:   "Example Bakery", Owner: podcast.Owner{Name: "Ann Example", Email: "ann@example.com"},
		Title: "Bread", Subtitle: "Flour & water", Keywords: []string{"bread", "sour dough"},
		Type: podcast.Serial, Complete: true, Block: true, NewFeedURL: "https://example.org/podcast.xml",
		GUID: "9b024349-ccf0-5f69-a609-6b82873eab3c", Locked: true, LockOwner: "ann@example.com", Medium: "podcast",
		Trailers: []podcast.Trailer{{
			Title: "Soon", URL: site + "soon.mp3", Published: day(1), Size: 500, Type: "audio/mpeg", Season: 1,
		}},
		Podroll: []podcast.RemoteItem{{
			FeedGUID: podcast.GUID("https://example.org/mill"), FeedURL: "https://example.org/mill",
			ItemGUID: "7", Medium: "podcast", Title: "The Mill",
		}},
		People: []podcast.Person{{
			Name: "Ann Example", Role: "host", Group: "cast", Image: site + "ann.jpg", URL: site + "ann",
		}},
		Funding: []podcast.Funding{{URL: site + "give", Label: "Buy us flour"}},
		Values: []podcast.Value{{Type: "lightning", Method: "keysend", Suggested: 5e-8, Recipients: []podcast.Recipient{
			{Name: "Ann Example", Type: "node", Address: "02d5c1", Split: 99, CustomKey: "696969", CustomValue: "x"},
			{Type: "lnaddress", Address: "host@example.com", Split: 1, Fee: true},
		}}},
		License: podcast.License{ID: "cc-by-4.0", URL: site + "license"},
		Locations: []podcast.Location{{
			Name: "Stockholm", Rel: "creator", Geo: "geo:59.33,18.07", OSM: "R398021", Country: "SE",
		}},
		Images: []podcast.Image{{
			URL: site + "wide.jpg", Alt: "A loaf", AspectRatio: "16/9", Width: 1600, Height: 900,
			Type: "image/jpeg", Purpose: "social",
		}},
		Texts: []podcast.Text{{Purpose: "verify", Value: "abc123"}},
		Social: []podcast.SocialInteract{
			{
				Protocol: "activitypub", URI: site + "@ann/1", AccountID: "@ann", AccountURL: site + "@ann",
				Priority: new(0),
			},
			{Protocol: "atproto", URI: "at://did:plc:abc/app.bsky.feed.post/1"},
		},
		Summary: "All about bread", AppleVerify: "123456", Podping: true,
		Blocks: []podcast.Block{{}, {Platform: "amazon", Allow: true}},
		UpdateFrequency: podcast.UpdateFrequency{
			Label: "Ten Mondays", Rule: "FREQ=WEEKLY;BYDAY=MO;COUNT=10", Start: day(4), Complete: true,
		},
		Publisher:   podcast.RemoteItem{FeedGUID: podcast.GUID(site + "shows"), Medium: "publisher"},
		RemoteItems: []podcast.RemoteItem{song},
		LiveItems: []podcast.LiveItem{{
			Status: podcast.Live, Start: day(9), End: day(10), ID: "live-1", Title: "Baking live",
			Description: feed.HTML("<p>Join us</p>"), Link: site + "live", Author: "ann@example.com (Ann Example)",
			Stream:  podcast.Stream{URL: site + "live.mp3", Type: "audio/mpeg", Size: 1},
			Episode: podcast.Episode{ContentLinks: []podcast.ContentLink{{URL: site + "watch", Label: "Watch"}}},
		}},
	}
	fullEpisode = podcast.Episode{
		Number: 2, Season: 1, Type: podcast.FullEpisode, Duration: 3723 * time.Second, Image: site + "2.jpg",
		Explicit: new(false), Block: true,
		Title: "Rye", Subtitle: "The dark one", Author: "Bob Example", Keywords: []string{"rye"},
		SeasonName: "Grains", Position: 2.5, Display: "Ch. 2", Chapters: site + "2.json",
		Transcripts: []podcast.Transcript{{URL: site + "2.vtt", Type: "text/vtt", Language: "en", Captions: true}},
		Soundbites: []podcast.Soundbite{
			{Duration: 30500 * time.Millisecond, Title: "The crust"},
			{Start: 100 * time.Second, Duration: 20 * time.Second},
		},
		Alternates: []podcast.Alternate{{
			Type: "video/mp4", Size: 9000, Bitrate: 511276.52, Height: 720, Language: "en", Title: "Video",
			Rel: "video", Codecs: "avc1.4d401f", Default: true,
			Sources: []podcast.Source{
				{URL: site + "2.mp4"}, {URL: site + "2.torrent", Type: "application/x-bittorrent"},
				{URL: "ipfs://QmdwGqd3"},
			},
			Integrity: podcast.Integrity{Type: "sri", Value: "sha384-ExVq"},
		}},
		People: []podcast.Person{{Name: "Bob Example", Role: "guest"}}, Funding: fullShow.Funding,
		Values: []podcast.Value{{
			Type: "lightning", Method: "keysend", Recipients: fullShow.Values[0].Recipients,
			TimeSplits: []podcast.TimeSplit{
				{Duration: time.Minute, Remote: song, RemoteStart: time.Second, RemotePercentage: new(95.0)},
				{Start: time.Minute, Duration: time.Second, Recipients: fullShow.Values[0].Recipients[:1]},
			},
		}},
		Summary: "All about rye", Social: []podcast.SocialInteract{{Protocol: "disabled"}},
		ContentLinks: []podcast.ContentLink{{URL: site + "2/video"}},
		ChapterList: []podcast.Chapter{
			{Title: "Starter"},
			{Start: 3601500 * time.Millisecond, Title: "Oven", URL: site + "oven", Image: site + "oven.jpg"},
		},
		License: podcast.License{ID: "cc0-1.0"}, Locations: []podcast.Location{{Name: "The mill"}},
		Images: fullShow.Images, Texts: fullShow.Texts,
	}
)

func TestGolden(t *testing.T) {
	c, sh := valid()
	*sh = fullShow
	c.Items[0].Extensions = []feed.Extension{fullEpisode}
	podcast.EpisodeOf(&c.Items[1]).Number = 1
	c.Items[0].Enclosures[0].Size, c.Items[1].Enclosures[0].Size = 1000, 1000
	bindtest.Golden(t, "show", c)
	assert.Equal(t, []string{
		"Show.NewFeedURL new-feed-url",
		"Items[0].Enclosures[0].Size odd-size", "Items[1].Enclosures[0].Size odd-size",
	}, bindtest.Problems(c, feed.RSS2))

	t.Run("podcastparser", func(t *testing.T) {
		c.Items = c.Items[:1]
		assert.JSONEq(t, `{
			"title": "Bread Talk", "link": "https://example.com/", "description": "Two bakers and an oven",
			"language": "en", "cover_url": "https://example.com/cover.png",
			"itunes_categories": [["Arts", "Food"], ["Kids & Family"]],
			"explicit": true, "type": "serial", "itunes_author": "Example Bakery",
			"itunes_keywords": ["bread", "sour dough"],
			"itunes_owner": {"name": "Ann Example", "email": "ann@example.com"},
			"new_url": "https://example.org/podcast.xml",
			"episodes": [{
				"guid": "2", "title": "Episode 2", "link": "https://example.com/2", "description": "All about rye",
				"published": 1709460000,
				"enclosures": [{"url": "https://example.com/2.mp3", "file_size": 1000, "mime_type": "audio/mpeg"}],
				"total_time": 3723, "season": 1, "number": 2, "type": "full", "explicit": false,
				"subtitle": "The dark one",
				"itunes_author": "Bob Example", "episode_art_url": "https://example.com/2.jpg", "payment_url": null,
				"chapters": [
					{"start": 0, "title": "Starter"},
					{"start": 3601, "title": "Oven", "href": "https://example.com/oven",
						"image": "https://example.com/oven.jpg"}
				]
			}]}`, judge.Podcast(t, bindtest.Encode(t, c, feed.RSS2)))
	})
}

func TestRoundTrip(t *testing.T) {
	c, _ := valid()
	list := bindtest.List(fullShow.Elements(feed.Scope{Format: feed.RSS2, Channel: c}))
	assert.Equal(t, []feed.Extension{fullShow}, podcast.DecodeShow(list))

	for _, e := range []podcast.Episode{fullEpisode, {Number: 3}, {Position: 0.5}, {Season: 2}} {
		list = bindtest.List(e.Elements(feed.Scope{Format: feed.RSS2, Channel: c, Item: &feed.Item{}}))
		assert.Equal(t, []feed.Extension{e}, podcast.DecodeEpisode(list))
	}
}

func TestDefaults(t *testing.T) {
	c, sh := valid()
	sh.Image, sh.Author, c.Logo = "", "", "logo.jpg"
	sh.Publisher.FeedURL = site + "shows"
	c.Authors = []feed.Person{{Name: "Ann"}, {Email: "private@example.com"}, {Name: "Bob"}}
	sh.Podroll = []podcast.RemoteItem{{FeedURL: "https://podnews.net/rss"}}
	c.Items[0].Image, c.Items[1].Image = "2.png", "1.webp"
	podcast.EpisodeOf(&c.Items[0]).Transcripts = []podcast.Transcript{{URL: "2.SRT?v=1"}}

	doc := bindtest.Encode(t, c, feed.RSS2)
	for want, times := range map[string]int{
		`<itunes:image href="` + site + `logo.jpg"/>`: 1,
		`<itunes:image href="` + site + `2.png"/>`:    1,
		`<itunes:image`:               2,
		"<itunes:author>Ann, Bob<":    1,
		"<itunes:explicit>false<":     1,
		"<itunes:duration>60<":        2,
		`type="application/x-subrip"`: 1,
		`feedGuid="9b024349-`:         1,
		`medium="publisher"`:          1,
	} {
		assert.Equal(t, times, strings.Count(doc, want), want)
	}
	assert.Empty(t, sh.Image, "encoding changed the Show")
}

func TestHostileValues(t *testing.T) {
	var channels []*feed.Channel
	for _, s := range bindtest.Hostile {
		c, sh := valid()
		*sh = bindtest.Filled[podcast.Show](s)
		*podcast.EpisodeOf(&c.Items[0]) = bindtest.Filled[podcast.Episode](s)
		bindtest.AssertSafe(t, bindtest.Encode(t, c, feed.RSS2))
		assert.Contains(t, bindtest.Problems(c, feed.RSS2), "Items[0].Episode.Number bad-value")
		channels = append(channels, c)
	}
	bindtest.Judge(t, channels...)
}

func TestAllocationsDoNotGrow(t *testing.T) {
	if feedtest.Race {
		t.Skip("the race detector makes sync.Pool drop what it is given")
	}
	allocs := func(episodes int) float64 {
		c, _ := valid()
		for n := range episodes {
			it := item(n + 3)
			it.Extensions = []feed.Extension{fullEpisode}
			c.Add(it)
		}
		return testing.AllocsPerRun(5, func() { require.NoError(t, c.Encode(io.Discard, feed.RSS2)) })
	}
	assert.Less(t, allocs(200), allocs(10)+20)
}

func BenchmarkEncode(b *testing.B) {
	c, _ := valid()
	c.Items = nil
	for n := range 1000 {
		it := item(n)
		it.Extensions = []feed.Extension{
			podcast.Episode{Number: n + 1, Season: 1, Transcripts: []podcast.Transcript{{URL: site + "t.vtt"}}},
		}
		c.Add(it)
	}
	b.ReportAllocs()
	for b.Loop() {
		require.NoError(b, c.Encode(io.Discard, feed.RSS2))
	}
}
