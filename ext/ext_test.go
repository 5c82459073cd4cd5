package ext_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/ext"
	"github.com/feed/feed/internal/feedtest/bindtest"
)

const site = "https://example.com/"

func day(n int) time.Time { return time.Date(2024, 3, n, 10, 0, 0, 0, time.UTC) }

// channel returns a channel that has no problems, with one item.
func channel(own, item []feed.Extension) *feed.Channel {
	c := feed.New("Notes", site, "What we are building")
	c.Self, c.Authors, c.Extensions = site+"feed", []feed.Person{{Name: "Ann Example"}}, own
	return c.Add(feed.Item{
		ID: "tag:example.com,2024:2", Title: "Rye", Link: site + "posts/rye", Summary: feed.Plain("Bread"),
		Published: day(5), Extensions: item,
	})
}

func onChannel(x ...feed.Extension) *feed.Channel { return channel(x, nil) }
func onItem(x ...feed.Extension) *feed.Channel    { return channel(nil, x) }

// Between them, these values set every field.
var (
	ofChannel = []feed.Extension{
		ext.Admin{GeneratorAgent: site + "press", ErrorReportsTo: "mailto:ops@example.com"},
		ext.History{Complete: true},
		ext.RSS2{
			Docs: "https://www.rssboard.org/rss-specification", SkipHours: []int{0, 23},
			SkipDays: []time.Weekday{time.Sunday, time.Saturday},
			Image: ext.Image{
				URL: site + "logo.png", Title: "Notes", Link: site, Width: 144, Height: 72, Description: "Our logo",
			},
			Cloud: ext.Cloud{
				Domain: "rpc.example.com", Port: 443, Path: "/notify", Procedure: "hello", Protocol: "xml-rpc",
			},
			TextInput: ext.TextInput{Title: "Find", Description: "Search the notes", Name: "q", Link: site + "search"},
			Rating:    `(PICS-1.1 "https://example.com/ratings" l r (v 0))`,
		},
		ext.Syndication{Period: ext.Weekly, Frequency: 2, Base: day(1)},
		ext.Tombstones{
			{ID: "tag:example.com,2024:0", When: day(2)},
			{
				ID: "tag:example.com,2024:1", When: day(3), Comment: "Posted twice",
				By: feed.Person{Name: "Ann Example", Email: "ann@example.com", URL: site + "ann"},
			},
		},
	}
	ofItem = []feed.Extension{
		ext.DublinCore{
			Title: "Rye & caraway", Creators: []string{"Ann Example", "Bob Example"},
			Subjects: []string{"bread"}, Description: "A recipe",
			Publisher: "Example Ltd", Contributors: []string{"Cy Example"}, Date: day(5), Type: "Text",
			Format:      "text/html",
			Identifiers: []string{"doi:10.1000/182"}, Source: site + "book", Language: "en-GB",
			Relations: []string{site + "wheat"},
			Coverage:  "Sweden", Rights: "CC BY 4.0",
		},
		ext.Geo{Point: &ext.Point{Lat: 59.33, Lon: 0.0000001}, Name: "The bakery", Elevation: new(0.0), Radius: 50},
		ext.Media{
			Groups: []ext.Media{{
				Contents: []ext.MediaContent{
					{
						URL: site + "rye.mp4", Type: "video/mp4", Medium: "video", Size: 7654321,
						Duration: time.Minute, Width: 1280, Height: 720,
						Bitrate: 1020, FrameRate: 25, SampleRate: 44.1, Channels: 2, Language: "en",
						Expression: "full", Default: true,
					},
					{
						Type:    "video/webm",
						Details: ext.Media{Player: ext.Player{URL: site + "play/rye", Width: 640, Height: 360}},
					},
				},
				Title: "Kneading", Description: feed.HTML("<p>By <b>hand</b></p>"),
				Thumbnails: []ext.Thumbnail{{URL: site + "rye.jpg", Width: 480, Height: 360}},
			}},
			Contents: []ext.MediaContent{{URL: site + "loaf.jpg", Medium: "image", Details: ext.Media{
				Description: feed.Plain("Crumb & crust"),
				Credits:     []ext.Credit{{Name: "Bob Example", Role: "photographer", Scheme: "urn:ebu"}},
			}}},
			Keywords: []string{"rye", "sour dough"}, Copyright: "2024 Example Ltd",
			Categories:   []feed.Category{{Term: "food/bread", Scheme: site + "topics", Label: "Bread"}},
			Ratings:      []ext.Rating{{Value: "nonadult"}, {Value: "pg", Scheme: "urn:mpaa"}},
			Restrictions: []ext.Restriction{{Relationship: "allow", Type: "country", Value: "se no"}},
			Subtitles:    []ext.Subtitle{{URL: site + "rye.vtt", Type: "text/vtt", Language: "en"}},
			Stars:        ext.Stars{Count: 20, Average: 4.5, Min: 1, Max: 5}, Views: new(300), Favorites: new(0),
		},
		ext.Slash{Section: "recipes", Department: "slow-food", Comments: new(0), HitParade: []int{3, 2, 0}},
		ext.Taxonomy{Topics: []string{site + "topics/bread", site + "topics/rye"}},
		ext.Thread{
			InReplyTo: []ext.Parent{{
				ID: "tag:example.org,2024:9", URL: "https://example.org/9", Type: "text/html",
				Source: "https://example.org/feed",
			}},
			Replies: []ext.Replies{{
				URL: site + "rye/comments", Type: "application/atom+xml", Title: "Comments", Count: new(3),
				Updated: day(6),
			}},
			Total: new(3),
		},
		ext.YouTube{VideoID: "abc", ChannelID: "UCabc", PlaylistID: "PLabc"},
	}
	shapes = ext.Geo{
		Line:    []ext.Point{{1, 2}, {3, -4}},
		Polygon: []ext.Point{{0, 0}, {0, 1}, {1, 1}, {0, 0}},
		Box:     &ext.Box{SouthWest: ext.Point{Lat: -20, Lon: 170}, NorthEast: ext.Point{Lat: -10, Lon: -170}},
	}
)

func TestGolden(t *testing.T) {
	c := channel(ofChannel, ofItem)
	bindtest.Golden(t, "modules", c)
	for _, f := range []feed.Format{feed.RSS1, feed.RSS2, feed.Atom03, feed.Atom, feed.JSON} {
		assert.Empty(t, bindtest.Problems(c, f), f)
	}
}

func TestRoundTrip(t *testing.T) {
	c := channel(nil, nil)
	for s, values := range map[feed.Scope][]feed.Extension{
		{Format: feed.RSS2, Channel: c}: append([]feed.Extension{
			shapes, ext.History{Archive: true},
		}, ofChannel...),
		{Format: feed.RSS2, Channel: c, Item: &c.Items[0]}: ofItem,
	} {
		for _, x := range values {
			s := s
			if _, ok := x.(ext.DublinCore); ok {
				s.Format = feed.RSS1 // in RSS 2.0, some of it is read back into the model
			}
			list := bindtest.List(x.Elements(s))
			assert.Equal(t, []feed.Extension{x}, ext.Decode(list))
			assert.Equal(t, bindtest.List(x.Elements(s)), list, "Decode changed its argument")
		}
	}
}

func TestDublinCoreDoesNotContradictRSS2(t *testing.T) {
	c := channel([]feed.Extension{ext.DublinCore{Language: "fr", Rights: "New"}}, nil)
	c.Language, c.Rights = "en", "Old"
	doc := bindtest.Encode(t, c, feed.RSS2)
	assert.Contains(t, doc, "<language>fr</language>\n    <copyright>New</copyright>")
	assert.NotRegexp(t, `>en<|Old|dc:language|dc:rights`, doc)
}

func TestThreadToANumber(t *testing.T) {
	c := channel(nil, []feed.Extension{ext.Thread{InReplyTo: []ext.Parent{{ID: "2"}}}})
	assert.Equal(t, []string{"Items[0].Thread.InReplyTo[0].ID odd-id"}, bindtest.Problems(c, feed.RSS2))
	assert.Empty(t, bindtest.Problems(c, feed.Atom))
}

func TestRDFModulesStayOutOfTheLiteral(t *testing.T) {
	doc := bindtest.Encode(t, channel(ofChannel, ofItem), feed.RSS1)
	for _, part := range strings.Split(doc, "<feed:xml")[1:] {
		literal, _, _ := strings.Cut(part, "</feed:xml>")
		assert.NotRegexp(t, `<(admin|dc|sy|slash|taxo|georss):`, literal)
	}
}

func TestExplicitReplacesTheModel(t *testing.T) {
	c := channel(
		[]feed.Extension{
			&ext.Syndication{Period: ext.Yearly}, &ext.Admin{ErrorReportsTo: "new@example.com"},
			&ext.DublinCore{Rights: "New"}, &ext.RSS2{Image: ext.Image{Width: 100}},
		},
		[]feed.Extension{
			ext.DublinCore{Creators: []string{"New"}},
			ext.Media{
				Groups: []ext.Media{{
					Contents: []ext.MediaContent{{URL: "b.mp4"}}, Thumbnails: []ext.Thumbnail{{URL: "new.jpg"}},
				}},
			},
			ext.Thread{Replies: []ext.Replies{{URL: "comments", Count: new(2)}}},
		})
	c.TTL, c.Logo, c.Rights, c.Webmaster.Email = time.Hour, "logo.png", "Old", "old@example.com"
	it := &c.Items[0]
	it.Authors, it.Image, it.CommentsFeed = []feed.Person{{Name: "Old"}}, "old.jpg", "comments"
	it.Enclosures = []feed.Enclosure{{URL: "a.mp3"}, {URL: "b.mp4"}}

	doc := bindtest.Encode(t, c, feed.RSS1)
	assert.NotRegexp(t, `(?i)\bold\b|hourly|updateFrequency`, doc)
	assert.Contains(t, doc, `rdf:resource="mailto:new@example.com"`)

	doc = bindtest.Encode(t, c, feed.RSS2)
	for _, once := range []string{
		"<image>", "<url>" + site + "logo.png</url>", "<width>100<", "<media:thumbnail", site + "posts/b.mp4",
	} {
		assert.Equal(t, 1, strings.Count(doc, once), once)
	}
	assert.Equal(t, 1, strings.Count(bindtest.Encode(t, c, feed.Atom), `rel="replies"`))
}

func TestReferencesFollowTheItemsID(t *testing.T) {
	gone := channel(nil, nil)
	gone.Items[0].ID = "42"
	_, id, _ := strings.Cut(bindtest.Encode(t, gone, feed.Atom), "<id>urn:")
	id, _, _ = strings.Cut(id, "<")
	require.NotEmpty(t, id)

	c := channel(
		[]feed.Extension{ext.Tombstones{{ID: "42", When: day(6)}}},
		[]feed.Extension{ext.Thread{InReplyTo: []ext.Parent{{ID: "42"}}}})
	assert.Equal(t, 2, strings.Count(bindtest.Encode(t, c, feed.Atom), `ref="urn:`+id+`"`))
	assert.Equal(t, 2, strings.Count(bindtest.Encode(t, c, feed.RSS2), `ref="42"`))
}

func TestRepairs(t *testing.T) {
	for want, c := range map[string]*feed.Channel{
		"<georss:polygon>0 0 0 1 1 1 0 0<": onItem(ext.Geo{Polygon: []ext.Point{{0, 0}, {0, 1}, {1, 1}}}),
		site + "posts/a%20b.jpg":           onItem(ext.Media{Thumbnails: []ext.Thumbnail{{URL: "a b.jpg"}}}),
		`src="` + site + `posts/a.jpg"`:    onItem(ext.Media{Description: feed.HTML(`<img src="a.jpg">`)}),
		`registerProcedure=""`: onChannel(ext.RSS2{
			Cloud: ext.Cloud{Domain: "example.com", Port: 80, Path: "/", Protocol: "http-post"},
		}),
	} {
		assert.Contains(t, bindtest.Encode(t, c, feed.RSS2), want)
		assert.Empty(t, bindtest.Problems(c, feed.RSS2))
	}
}

func TestBadValues(t *testing.T) {
	paged := onChannel(ext.History{Complete: true})
	paged.Links = []feed.Link{{Rel: "next", URL: site + "feed?page=2"}}
	lastPage := onChannel(ext.History{Complete: true})
	lastPage.Links, lastPage.Self = []feed.Link{{Rel: "first", URL: lastPage.Self}}, site+"feed?page=9"
	file := ext.MediaContent{URL: "a.mp4", Default: true}

	for _, test := range []struct {
		c       *feed.Channel
		problem string
		text    string // how the output would show the value,
		times   int    // and how often it does
	}{
		{onChannel(ext.Admin{GeneratorAgent: "javascript:x"}), "Admin.GeneratorAgent bad-value", "admin:", 0},
		{onItem(ext.Admin{GeneratorAgent: site}), "Items[0].Admin misplaced", "admin:", 0},
		{onChannel(ext.Slash{Section: "x"}), "Slash misplaced", "slash:", 0},
		{onItem(ext.Slash{Comments: new(-1)}), "Items[0].Slash.Comments bad-value", "slash:", 0},
		{onChannel(ext.Syndication{Period: "often"}), "Syndication.Period bad-value", "often", 0},
		{onChannel(ext.DublinCore{Date: day(1).AddDate(9000, 0, 0)}), "DublinCore.Date bad-value", "dc:date", 0},
		{onChannel(ext.Taxonomy{Topics: []string{""}}), "Taxonomy.Topics[0] missing", "taxo:", 0},
		{onItem(ext.Geo{Point: &ext.Point{Lat: 91}}), "Items[0].Geo.Point bad-value", "georss:", 0},
		{onItem(ext.Geo{Point: &ext.Point{Lon: math.NaN()}}), "Items[0].Geo.Point bad-value", "georss:", 0},
		{onItem(ext.Geo{Line: []ext.Point{{1, 2}}}), "Items[0].Geo.Line bad-value", "georss:", 0},
		{onItem(ext.Geo{Polygon: []ext.Point{{1, 2}, {3, 4}}}), "Items[0].Geo.Polygon bad-value", "georss:", 0},
		{onItem(ext.Geo{Box: &ext.Box{SouthWest: ext.Point{Lat: 1}}}), "Items[0].Geo.Box bad-value", "georss:", 0},
		{
			onItem(ext.Media{Contents: []ext.MediaContent{{Type: "video/mp4"}}}),
			"Items[0].Media.Contents[0].URL missing", "media:", 0,
		},
		{
			onItem(ext.Media{Contents: []ext.MediaContent{{URL: "a.mp4", Type: "mp4"}}}),
			"Items[0].Media.Contents[0].Type bad-value", `"mp4"`, 0,
		},
		{
			onItem(ext.Media{Groups: []ext.Media{{Title: "x"}}}), "Items[0].Media.Groups[0].Contents missing",
			"media:", 0,
		},
		{
			onItem(ext.Media{Groups: []ext.Media{{Contents: []ext.MediaContent{file, file}}}}),
			"Items[0].Media.Groups[0].Contents[1].Default repeated", "isDefault", 1,
		},
		{
			onItem(ext.Media{Ratings: []ext.Rating{{Value: "pg"}}}),
			"Items[0].Media.Ratings[0].Value bad-value", "media:", 0,
		},
		{
			onItem(ext.Thread{InReplyTo: []ext.Parent{{URL: site}}}), "Items[0].Thread.InReplyTo[0].ID missing",
			"thr:", 0,
		},
		{onChannel(ext.Tombstones{{ID: "1"}}), "Tombstones[0].When missing", "deleted", 0},
		{
			onChannel(ext.Tombstones{{ID: "1", When: day(1)}, {ID: "1", When: day(1)}}),
			"Tombstones[1] repeated", "deleted", 1,
		},
		{
			onChannel(ext.Tombstones{{ID: "1", When: day(1), By: feed.Person{URL: site}}}),
			"Tombstones[0].By.Name missing", "at:by", 0,
		},
		{onChannel(ext.RSS2{SkipHours: []int{24}}), "RSS2.SkipHours[0] bad-value", "skipHours", 0},
		{onChannel(ext.RSS2{SkipDays: []time.Weekday{1, 1}}), "RSS2.SkipDays[1] repeated", "Monday", 1},
		{onChannel(ext.RSS2{Image: ext.Image{URL: "a.png", Width: 145}}), "RSS2.Image.Width bad-value", "145", 0},
		{onChannel(ext.RSS2{Image: ext.Image{Width: 100}}), "RSS2.Image.URL missing", "<image", 0},
		{paged, "History.Complete bad-value", "fh:", 0},
		{lastPage, "History.Complete bad-value", "fh:", 0},
	} {
		assert.Equal(t, []string{test.problem}, bindtest.Problems(test.c, feed.RSS2))
		assert.Equal(t, test.times, strings.Count(bindtest.Encode(t, test.c, feed.RSS2), test.text), test.problem)
	}
}

func TestHostileValues(t *testing.T) {
	var channels []*feed.Channel
	for _, s := range bindtest.Hostile {
		all := []feed.Extension{
			bindtest.Filled[ext.Admin](s), bindtest.Filled[ext.DublinCore](s), bindtest.Filled[ext.Geo](s),
			bindtest.Filled[ext.History](s),
			bindtest.Filled[ext.Media](s), bindtest.Filled[ext.RSS2](s), bindtest.Filled[ext.Slash](s),
			bindtest.Filled[ext.Syndication](s),
			bindtest.Filled[ext.Taxonomy](s), bindtest.Filled[ext.Thread](s),
			bindtest.Filled[ext.Tombstones](s), bindtest.Filled[ext.YouTube](s),
		}
		c := channel(all, all)
		bindtest.AssertSafe(t, bindtest.Encode(t, c, feed.RSS2))
		channels = append(channels, c)
	}
	bindtest.Judge(t, channels...)
}
