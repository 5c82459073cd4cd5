package podcast_test

import (
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/feedtest/bindtest"
	"github.com/feed/feed/podcast"
)

func TestDecodingKeepsNoLargeItem(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // so that there is one pooled reader
	heap := func() int {
		var m runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&m)
		return int(m.HeapAlloc)
	}
	before := heap()
	podcast.DecodeEpisode(slices.Repeat([]feed.Extension{feed.Element{Name: "a"}}, 100_000))
	assert.Less(t, heap()-before, 4<<20)
}

func TestDecodeSpellings(t *testing.T) {
	for fragment, want := range map[string]podcast.Episode{
		`<itunes:duration>1:02:03</itunes:duration>`:       {Duration: 3723 * time.Second},
		`<itunes:duration> 62:03 </itunes:duration>`:       {Duration: 3723 * time.Second},
		`<itunes:duration>3723.5</itunes:duration>`:        {Duration: 3723500 * time.Millisecond},
		`<itunes:explicit>Yes</itunes:explicit>`:           {Explicit: new(true)},
		`<itunes:explicit>clean</itunes:explicit>`:         {Explicit: new(false)},
		`<itunes:block>No</itunes:block><itunes:title/>`:   {},
		`<itunes:episodetype>Trailer</itunes:episodetype>`: {Type: podcast.TrailerEpisode},
		`<itunes:keywords>a, b c,,</itunes:keywords>`:      {Keywords: []string{"a", "b c"}},
		`<podcast:season name="A">2</podcast:season>`:      {Season: 2, SeasonName: "A"},
	} {
		assert.Equal(t, []feed.Extension{want}, podcast.DecodeEpisode(bindtest.Parse(t, fragment)), fragment)
	}

	list := podcast.DecodeShow(bindtest.Parse(t, `<itunes:category text="Arts">
		<itunes:category text="Food"/><itunes:category text="Books"/></itunes:category>`))
	assert.Equal(t, podcast.Show{Categories: []podcast.Category{{"Arts", "Food"}, {"Arts", "Books"}}}, list[0])
}

func TestDecodeNewerTags(t *testing.T) {
	list := podcast.DecodeShow(bindtest.Parse(t, `<podcast:podping/><podcast:block id="google">No</podcast:block>
		<podcast:liveItem status="pending" start="2024-03-01T04:00:00.000-0600">
			<guid isPermaLink="true">https://example.com/live</guid>
			<enclosure url="https://example.com/live.mp3" type="audio/mpeg"/>
		</podcast:liveItem>`))
	assert.Equal(t, podcast.Show{
		Podping: true,
		Blocks:  []podcast.Block{{Platform: "google", Allow: true}},
		LiveItems: []podcast.LiveItem{{
			Status: podcast.Pending, Start: day(1), ID: site + "live", Link: site + "live",
			Stream: podcast.Stream{URL: site + "live.mp3", Type: "audio/mpeg"},
		}},
	}, list[0])

	for _, version := range []string{`version="1.2"`, `version="1.1"`, ""} {
		list = podcast.DecodeEpisode(bindtest.Parse(t, `<psc:chapters `+version+`>
			<psc:chapter start="0" title="A"/><psc:chapter start="3:07.25" title="B"/></psc:chapters>`))
		chapters := []podcast.Chapter{{Title: "A"}, {Start: 187250 * time.Millisecond, Title: "B"}}
		assert.Equal(t, []feed.Extension{podcast.Episode{ChapterList: chapters}}, list, version)
	}
}

func TestDecodeMakesNoShowOfABlog(t *testing.T) {
	list := bindtest.Parse(t, `<dc:rights>Mine</dc:rights>`)
	assert.Equal(t, list, podcast.DecodeShow(list))
	assert.Equal(t, list, podcast.DecodeEpisode(list))
}

func TestDecodeLosesAndRepeatsNothing(t *testing.T) {
	c, _ := valid()
	c.Logo, c.Items = site+"logo.png", c.Items[:1]
	c.Extensions = podcast.DecodeShow(bindtest.Parse(t, `<itunes:explicit>maybe</itunes:explicit>
		<itunes:category text="Technology"/><itunes:summary>Kept</itunes:summary>
		<podcast:locked owner="a@example.com" since="2020">yes</podcast:locked>`))
	c.Items[0].Extensions = podcast.DecodeEpisode(bindtest.Parse(t, `<itunes:duration>an hour</itunes:duration>
		<itunes:season>1</itunes:season><podcast:season name="B">2</podcast:season><podcast:episode>0</podcast:episode>
		<podcast:chapters url="c.json" type="application/json"/>`))
	assert.Equal(t, c.Extensions, podcast.DecodeShow(c.Extensions))

	assert.ElementsMatch(t, []string{
		"Show.Explicit bad-value", "Show.Explicit podcast-missing", "Show.Image podcast-missing",
		"Show.Author podcast-spotify", "Show.Owner.Email podcast-spotify", "Items[0].Episode.Duration bad-value",
	}, bindtest.Problems(c, feed.RSS2))
	doc := bindtest.Encode(t, c, feed.RSS2)
	for _, once := range []string{
		"<itunes:explicit", ">maybe<", ">Kept<", "<podcast:locked", `since="2020"`, "<itunes:duration", ">an hour<",
		"<itunes:season>1<", "<podcast:season", `name="B">2<`, "<podcast:episode>0<", `type="application/json"`,
	} {
		assert.Equal(t, 1, strings.Count(doc, once), once)
	}
}

func TestDecodeRealFeeds(t *testing.T) {
	left, durations := map[string]int{}, 0
	var problems []string
	bindtest.Corpus(t, func(file string, isItem bool, list []feed.Extension) {
		c, _ := valid()
		if isItem {
			list = podcast.DecodeEpisode(list)
			c.Items[0].Extensions = list
			if podcast.EpisodeOf(&c.Items[0]).Duration > 0 {
				durations++
			}
		} else {
			list = podcast.DecodeShow(list)
			c.Extensions = list
		}
		for _, p := range bindtest.Problems(c, feed.RSS2) {
			if p != "Show.NewFeedURL new-feed-url" { // the channel is not at the feed's address
				problems = append(problems, file+" "+p)
			}
		}
		for _, x := range list {
			if el, ok := x.(feed.Element); ok && (el.Space.Prefix == "itunes" || el.Space.Prefix == "podcast") {
				left[el.Space.Prefix+":"+el.Name]++
			}
		}
	})
	assert.Equal(t, 87, durations)
	assert.Equal(t, map[string]int{
		"itunes:keywords": 1, // it has its words in an attribute
		"podcast:follow":  1,
	}, left)
	assert.Equal(t, []string{
		"feedrs-rss_2.0_spreaker.xml Show.Subtitle too-long",
		"nnw-theomnishow.rss Show.Categories[0].Sub podcast-category",
		"picofeed-podbean.xml Show.Categories[0].Name podcast-category",
		"rssreader-podcast-example2.xml Show.Subtitle too-long",
		"rssreader-podcast-example2.xml Show.Explicit podcast-missing",
	}, problems)
}
