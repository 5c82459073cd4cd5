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
	"github.com/feed/feed/internal/feedtest/bindtest"
	"github.com/feed/feed/internal/feedtest/judge"
	"github.com/feed/feed/podcast"
)

const site = "https://example.com/"

func day(n int) time.Time { return time.Date(2024, 3, n, 10, 0, 0, 0, time.UTC) }

func item(n int) feed.Item {
	return feed.Item{
		ID: fmt.Sprint(n), Title: fmt.Sprint("Episode ", n), Link: fmt.Sprint(site, n), Summary: feed.Plain("On rye"), Published: day(n%28 + 1),
		Enclosures: []feed.Enclosure{{URL: fmt.Sprint(site, n, ".mp3"), Type: "audio/mpeg", Size: 1000, Duration: time.Minute}},
	}
}

// valid returns the least that a directory takes, with two episodes.
func valid() (*feed.Channel, *podcast.Show) {
	sh := &podcast.Show{Image: site + "cover.png", Categories: []podcast.Category{{Name: "Technology"}}}
	c := feed.New("Bread Talk", site, "Two bakers and an oven").Add(item(2), item(1))
	c.Self, c.Language, c.Extensions = site+"podcast.xml", "en", []feed.Extension{sh}
	return c, sh
}

// These two set every field.
var (
	fullShow = podcast.Show{
		Image: site + "cover.png", Categories: []podcast.Category{{"Arts", "Food"}, {"Kids & Family", ""}}, Explicit: true,
		Author: "Example Bakery", Owner: podcast.Owner{Name: "Ann Example", Email: "ann@example.com"},
		Title: "Bread", Subtitle: "Flour & water", Keywords: []string{"bread", "sour dough"},
		Type: podcast.Serial, Complete: true, Block: true, NewFeedURL: "https://example.org/podcast.xml",
		GUID: "9b024349-ccf0-5f69-a609-6b82873eab3c", Locked: true, LockOwner: "ann@example.com", Medium: "podcast",
		Trailers: []podcast.Trailer{{Title: "Soon", URL: site + "soon.mp3", Published: day(1), Size: 500, Type: "audio/mpeg", Season: 1}},
		Podroll: []podcast.RemoteItem{{
			FeedGUID: podcast.GUID("https://example.org/mill"), FeedURL: "https://example.org/mill", ItemGUID: "7", Medium: "podcast", Title: "The Mill",
		}},
		People:  []podcast.Person{{Name: "Ann Example", Role: "host", Group: "cast", Image: site + "ann.jpg", URL: site + "ann"}},
		Funding: []podcast.Funding{{URL: site + "give", Label: "Buy us flour"}},
		Values: []podcast.Value{{Type: "lightning", Method: "keysend", Suggested: 0.00000005, Recipients: []podcast.Recipient{
			{Name: "Ann Example", Type: "node", Address: "02d5c1", Split: 99, CustomKey: "696969", CustomValue: "x"},
			{Type: "lnaddress", Address: "host@example.com", Split: 1, Fee: true},
		}}},
		License:   podcast.License{ID: "cc-by-4.0", URL: site + "license"},
		Locations: []podcast.Location{{Name: "Stockholm", Rel: "creator", Geo: "geo:59.33,18.07", OSM: "R398021", Country: "SE"}},
		Images:    []podcast.Image{{URL: site + "wide.jpg", Alt: "A loaf", AspectRatio: "16/9", Width: 1600, Height: 900, Type: "image/jpeg", Purpose: "social"}},
		Texts:     []podcast.Text{{Purpose: "verify", Value: "abc123"}},
	}
	fullEpisode = podcast.Episode{
		Number: 2, Season: 1, Type: podcast.FullEpisode, Duration: 3723 * time.Second, Image: site + "2.jpg", Explicit: new(false), Block: true,
		Title: "Rye", Subtitle: "The dark one", Author: "Bob Example", Keywords: []string{"rye"},
		SeasonName: "Grains", Position: 2.5, Display: "Ch. 2", Chapters: site + "2.json",
		Transcripts: []podcast.Transcript{{URL: site + "2.vtt", Type: "text/vtt", Language: "en", Captions: true}},
		Soundbites:  []podcast.Soundbite{{Duration: 30500 * time.Millisecond, Title: "The crust"}, {Start: 100 * time.Second, Duration: 20 * time.Second}},
		Alternates: []podcast.Alternate{{
			Type: "video/mp4", Size: 9000, Bitrate: 511276.52, Height: 720, Language: "en", Title: "Video", Rel: "video", Codecs: "avc1.4d401f", Default: true,
			Sources:   []podcast.Source{{URL: site + "2.mp4"}, {URL: site + "2.torrent", Type: "application/x-bittorrent"}, {URL: "ipfs://QmdwGqd3"}},
			Integrity: podcast.Integrity{Type: "sri", Value: "sha384-ExVq"},
		}},
		People: []podcast.Person{{Name: "Bob Example", Role: "guest"}}, Funding: fullShow.Funding, Values: fullShow.Values,
		License: podcast.License{ID: "cc0-1.0"}, Locations: []podcast.Location{{Name: "The mill"}}, Images: fullShow.Images, Texts: fullShow.Texts,
	}
)

func TestGolden(t *testing.T) {
	c, sh := valid()
	*sh = fullShow
	c.Items[0].Extensions = []feed.Extension{fullEpisode}
	podcast.EpisodeOf(&c.Items[1]).Number = 1
	bindtest.Golden(t, "show", c)
	assert.Empty(t, bindtest.Problems(c, feed.RSS2))

	t.Run("podcastparser", func(t *testing.T) {
		c.Items = c.Items[:1]
		assert.JSONEq(t, `{
			"title": "Bread Talk", "link": "https://example.com/", "description": "Two bakers and an oven", "language": "en",
			"cover_url": "https://example.com/cover.png", "itunes_categories": [["Arts", "Food"], ["Kids & Family"]],
			"explicit": true, "type": "serial", "itunes_author": "Example Bakery", "itunes_keywords": ["bread", "sour dough"],
			"itunes_owner": {"name": "Ann Example", "email": "ann@example.com"}, "new_url": "https://example.org/podcast.xml",
			"episodes": [{
				"guid": "2", "title": "Episode 2", "link": "https://example.com/2", "description": "On rye", "published": 1709460000,
				"enclosures": [{"url": "https://example.com/2.mp3", "file_size": 1000, "mime_type": "audio/mpeg"}],
				"total_time": 3723, "season": 1, "number": 2, "type": "full", "explicit": false, "subtitle": "The dark one",
				"itunes_author": "Bob Example", "episode_art_url": "https://example.com/2.jpg", "payment_url": null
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

func TestGUID(t *testing.T) {
	for _, url := range []string{"podnews.net/rss", "https://podnews.net/rss", "http://podnews.net/rss//"} {
		assert.Equal(t, "9b024349-ccf0-5f69-a609-6b82873eab3c", podcast.GUID(url), url)
	}

	c, _ := valid()
	want := "<podcast:guid>" + podcast.GUID(c.Self) + "<"
	assert.Contains(t, bindtest.Encode(t, c, feed.RSS2), want)
	c.Links = []feed.Link{{Rel: "first", URL: c.Self + "?page=1"}}
	assert.Contains(t, bindtest.Encode(t, c, feed.RSS2), want)
	c.Links, c.Self = []feed.Link{{Rel: "first", URL: c.Self}}, c.Self+"?page=2"
	assert.Contains(t, bindtest.Encode(t, c, feed.RSS2), want)
	c.Self = ""
	assert.NotContains(t, bindtest.Encode(t, c, feed.RSS2), "podcast:guid")
}

func TestDefaults(t *testing.T) {
	c, sh := valid()
	sh.Image, c.Logo = "", "logo.jpg"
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
	} {
		assert.Equal(t, times, strings.Count(doc, want), want)
	}
	assert.Empty(t, sh.Image, "encoding changed the Show")
}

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
		"Show.Image podcast-missing":               func(_ channel, sh show) { sh.Image = "" },
		"Show.Image podcast-artwork":               func(_ channel, sh show) { sh.Image = "cover.webp" },
		"Show.Categories podcast-missing":          func(_ channel, sh show) { sh.Categories = nil },
		"Show.Categories[0].Name podcast-category": func(_ channel, sh show) { sh.Categories[0].Name = "technology" },
		"Show.Categories[0].Sub podcast-category":  func(_ channel, sh show) { sh.Categories[0].Sub = "Gadgets" },
		"Show.Type bad-value":                      func(_ channel, sh show) { sh.Type = "weekly" },
		"Show.GUID bad-value":                      func(_ channel, sh show) { sh.GUID = "42" },
		"Show.Owner.Email bad-value":               func(_ channel, sh show) { sh.Owner.Email = "Ann" },
		"Show.Author too-long":                     func(_ channel, sh show) { sh.Author = strings.Repeat("é", 256) },
		"Show.Funding[0].URL missing":              func(_ channel, sh show) { sh.Funding = []podcast.Funding{{Label: "Give"}} },
		"Show.Values[0].Recipients missing":        func(_ channel, sh show) { sh.Values = []podcast.Value{{Type: "a", Method: "b"}} },

		"Language podcast-missing":          func(c channel, _ show) { c.Language = "" },
		"Self podcast-missing":              func(c channel, _ show) { c.Self = "" },
		"Items podcast-missing":             func(c channel, _ show) { c.Items = nil },
		"Title podcast-spaces":              func(c channel, _ show) { c.Title += " " },
		"Items[0].Summary podcast-too-long": func(c channel, _ show) { c.Items[0].Summary = feed.Plain(strings.Repeat("Q&A ", 1000)) },
		"Title podcast-too-long":            func(c channel, _ show) { c.Title = strings.Repeat("x", 256) },
		"Description podcast-too-long":      func(c channel, _ show) { c.Description = feed.Plain(strings.Repeat("é", 2001)) },
		"Episode misplaced":                 func(c channel, _ show) { c.Extensions = append(c.Extensions, podcast.Episode{}) },

		"Items[1].Title podcast-missing":               func(c channel, _ show) { c.Items[1].Title = " " },
		"Items[1].Summary podcast-too-long":            func(c channel, _ show) { c.Items[1].Summary = feed.HTML(strings.Repeat("x", 4001)) },
		"Items[1].ID duplicate-id":                     func(c channel, _ show) { c.Items[1].ID = c.Items[0].ID },
		"Items[1].Enclosures podcast-missing":          func(c channel, _ show) { c.Items[1].Enclosures = nil },
		"Items[1].Enclosures[0].Size podcast-missing":  func(c channel, _ show) { c.Items[1].Enclosures[0].Size = 0 },
		"Items[1].Enclosures[0].URL podcast-duplicate": func(c channel, _ show) { c.Items[1].Enclosures = c.Items[0].Enclosures },
		"Items[1].Enclosures[0].URL podcast-file":      func(c channel, _ show) { c.Items[1].Enclosures[0].URL = site + "1.ogg" },
		"Items[1].Enclosures[0].Type podcast-file":     func(c channel, _ show) { c.Items[1].Enclosures[0].Type = "audio/mp3" },
		"Items[1].Episode.Number podcast-number":       func(c channel, sh show) { sh.Type, episode(c, 0).Type = podcast.Serial, podcast.BonusEpisode },
		"Items[1].Episode.Image podcast-artwork":       func(c channel, _ show) { episode(c, 1).Image = "1.gif" },
		"Items[1].Episode.Number bad-value":            func(c channel, _ show) { episode(c, 1).Number = -1 },
		"Items[1].Episode.Season missing":              func(c channel, _ show) { episode(c, 1).SeasonName = "Grains" },
		"Items[1].Episode.Transcripts[0].Type missing": func(c channel, _ show) { episode(c, 1).Transcripts = []podcast.Transcript{{URL: "t"}} },
		"Language podcast-language":                    func(c channel, _ show) { c.Language = "zz" },
		"Items[1].Content podcast-too-long": func(c channel, _ show) {
			c.Items[1].Summary, c.Items[1].Content = feed.Text{}, feed.HTML(strings.Repeat(`<a href="/x">y</a>`, 200))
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
	c.Add(item(3)).Items[2].Extensions = []feed.Extension{feed.Element{Space: feed.Namespace{URI: "http://www.itunes.com/dtds/podcast-1.0.dtd"}, Name: "episode", Text: "3"}}
	assert.Empty(t, bindtest.Problems(c, feed.RSS2))
	podcast.EpisodeOf(&c.Items[0]).Number = 1
	assert.Equal(t, []string{"Items[1].Episode.Number podcast-number"}, bindtest.Problems(c, feed.RSS2))
}

func TestNearestCategory(t *testing.T) {
	for given, want := range map[podcast.Category]string{
		{"Tecnology", ""}:                       "Technology",
		{"Tech", ""}:                            "Technology",
		{"health and fitness", ""}:              "Health & Fitness",
		{"Kids &amp; Family", "Parenting"}:      "Kids & Family > Parenting",
		{"Science Fictoin", ""}:                 "Fiction > Science Fiction",
		{"Politics", ""}:                        "News > Politics",
		{"Arts", "Book"}:                        "Arts > Books",
		{"Technology", "Tech News"}:             "News > Tech News",
		{"Technology", "Gadgets"}:               "Technology",
		{"Sports & Recreation", "Professional"}: "Sports",
	} {
		c, sh := valid()
		sh.Categories[0] = given
		var messages string
		for _, p := range c.Check(feed.RSS2) {
			messages += p.Message
		}
		assert.Contains(t, messages, fmt.Sprintf("the nearest is %q", want))
	}

	c, sh := valid()
	sh.Categories = podcast.Categories()
	assert.Len(t, sh.Categories, 19+91)
	assert.Empty(t, bindtest.Problems(c, feed.RSS2))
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

func TestColumns(t *testing.T) {
	columns := podcast.Columns()
	var it feed.Item
	require.NoError(t, columns["season"](&it, " "))
	assert.Empty(t, it.Extensions)
	for name, text := range map[string]string{
		"episode": "3", "episode_number": "3.0", "season": "1", "season_name": "Grains", "episode_type": "Bonus", "episode_title": "Rye",
		"episode_image": "3.png", "subtitle": "Dark", "duration": "1:02:03", "explicit": "0", "block": "true",
		"chapters_url": "3.json", "transcript_url": "3", "transcript_type": "text/vtt",
	} {
		require.NoError(t, columns[name](&it, text), name)
	}
	assert.Equal(t, []feed.Extension{&podcast.Episode{
		Number: 3, Season: 1, SeasonName: "Grains", Type: podcast.BonusEpisode, Title: "Rye", Image: "3.png", Subtitle: "Dark",
		Duration: 3723 * time.Second, Explicit: new(false), Block: true, Chapters: "3.json", Transcripts: []podcast.Transcript{{URL: "3", Type: "text/vtt"}},
	}}, it.Extensions)

	assert.EqualError(t, columns["episode"](&it, "three"), `"three" is not a whole number of 0 or more`)
	assert.EqualError(t, columns["episode_type"](&it, "extra"), `"extra" is not one of full, trailer, bonus`)
	assert.EqualError(t, columns["explicit"](&it, "maybe"), `"maybe" is not true or false`)
}

func BenchmarkEncode(b *testing.B) {
	c, _ := valid()
	c.Items = nil
	for n := range 1000 {
		it := item(n)
		it.Extensions = []feed.Extension{podcast.Episode{Number: n + 1, Season: 1, Transcripts: []podcast.Transcript{{URL: site + "t.vtt"}}}}
		c.Add(it)
	}
	b.ReportAllocs()
	for b.Loop() {
		require.NoError(b, c.Encode(io.Discard, feed.RSS2))
	}
}
