package ext_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/ext"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/feedtest/bindtest"
)

func TestDecodeSpellings(t *testing.T) {
	for fragment, want := range map[string]feed.Extension{
		"<sy:updateperiod>\n\tHourly </sy:updateperiod>":        ext.Syndication{Period: ext.Hourly},
		`<sy:updateBase>2024-03-01T11:00+01:00</sy:updateBase>`: ext.Syndication{Base: day(1)},
		`<georss:point>45.25, -71.9</georss:point>`: ext.Geo{
			Point: &ext.Point{Lat: 45.25, Lon: -71.9},
		},
		`<admin:generatorAgent resource="https://a.example/"/>`: ext.Admin{GeneratorAgent: "https://a.example/"},
		`<skipHours> <hour>24</hour> </skipHours>`:              ext.RSS2{SkipHours: []int{0}},
		`<skipDays><day>sunday</day></skipDays>`:                ext.RSS2{SkipDays: []time.Weekday{time.Sunday}},
		`<media:title type="html">A &amp;amp; B</media:title>`:  ext.Media{Title: "A & B"},
		`<media:content url="a.mp4" duration="1:02:03" width="0"/>`: ext.Media{
			Contents: []ext.MediaContent{{URL: "a.mp4", Duration: 3723 * time.Second}},
		},
		`<media:thumbnail url="a.jpg" width="480.0" height=""/>`: ext.Media{
			Thumbnails: []ext.Thumbnail{{URL: "a.jpg", Width: 480}},
		},
		`<slash:hit_parade>3, 2,0</slash:hit_parade><slash:section/>`: ext.Slash{HitParade: []int{3, 2, 0}},
	} {
		assert.Equal(t, []feed.Extension{want}, ext.Decode(bindtest.Parse(t, fragment)), fragment)
	}
}

func TestDecodeLeavesWhatItCannotHold(t *testing.T) {
	list := bindtest.Parse(t, `<other/>
		<media:content url="a.mp4"><media:title>A</media:title><media:hash>12</media:hash></media:content>
		<media:content url="b.mp4"/>
		<media:community><media:statistics views="1"/><media:tags>x</media:tags></media:community>
		<dc:type>Text</dc:type><dc:type>Image</dc:type>
		<atom:link rel="license" href="javascript:x"/>`)
	decoded := ext.Decode(list)
	media := ext.Media{Contents: []ext.MediaContent{{URL: "b.mp4"}}}
	assert.Equal(t, []feed.Extension{list[0], list[1], media, list[3], list[4], list[5], list[6]}, decoded)
	assert.Equal(t, decoded, ext.Decode(decoded))
}

func TestDecodeLimitsLists(t *testing.T) {
	content := `<media:content url="a.mp4"><media:keywords>` + strings.Repeat("a,", 300_000) +
		`</media:keywords></media:content>`
	list := bindtest.Parse(t, content+content)
	decoded := ext.Decode(list)
	require.Len(t, decoded, 2)
	media, _ := ext.Find[ext.Media](decoded)
	require.Len(t, media.Contents, 1)
	assert.Len(t, media.Contents[0].Details.Keywords, 300_000)
	assert.Equal(t, list[1], decoded[1])
}

func TestDecodeReportsBadValues(t *testing.T) {
	list := bindtest.Parse(t, `<slash:comments>many</slash:comments>
		<slash:section>a</slash:section><slash:section>b</slash:section>
		<media:thumbnail url="a.jpg"/><media:thumbnail width="1"/><georss:point>1 2 3</georss:point>`)
	c := onItem(ext.Decode(list)...)
	assert.ElementsMatch(t, []string{
		"Items[0].Slash.Comments bad-value", "Items[0].Slash.Section repeated",
		"Items[0].Media.Thumbnails[1].URL missing", "Items[0].Geo.Point bad-value",
	}, bindtest.Problems(c, feed.RSS2))
	assert.Subset(t, c.Items[0].Extensions, []feed.Extension{list[0], list[1], list[2], list[4], list[5]})
}

func TestSalvage(t *testing.T) {
	list := bindtest.Parse(t, `<script>x</script><dc:description>&lt;script>x&lt;/script></dc:description>
		<dc:rights>Mine</dc:rights>
		<media:content url="a.mp4" width="auto" onload="x"><media:hash>12</media:hash>
			<media:description type="html">&lt;b>Hi&lt;/b>&lt;script>x&lt;/script></media:description>
			<media:thumbnail url="javascript:x"/>
		</media:content>
		<media:content url="data:text/html,x"/>`)
	assert.Equal(t, []feed.Extension{
		ext.DublinCore{Rights: "Mine"},
		ext.Media{Contents: []ext.MediaContent{{URL: "a.mp4", Details: ext.Media{Description: feed.Plain("Hi")}}}},
	}, ext.Salvage(list))
}

func TestSalvageKeepsRatings(t *testing.T) {
	const rating = `<media:rating>Adult</media:rating>`
	list := bindtest.Parse(t, rating+`<media:group>`+rating+
		`<media:content url="a">`+rating+`</media:content></media:group>`)
	adult := []ext.Rating{{Value: "adult"}}
	file := ext.MediaContent{URL: "a", Details: ext.Media{Ratings: adult}}
	want := ext.Media{Ratings: adult, Groups: []ext.Media{{Ratings: adult, Contents: []ext.MediaContent{file}}}}
	assert.Equal(t, []feed.Extension{want}, ext.Salvage(list))
}

func TestFind(t *testing.T) {
	want := ext.Slash{Section: "a"}
	for _, x := range []feed.Extension{want, &want} {
		got, ok := ext.Find[ext.Slash]([]feed.Extension{nil, (*ext.Slash)(nil), ext.Geo{}, x})
		assert.True(t, ok)
		assert.Equal(t, want, got)
	}
	_, ok := ext.Find[ext.Slash]([]feed.Extension{ext.Geo{}})
	assert.False(t, ok)
}

func TestDecodeRealFeeds(t *testing.T) {
	var video ext.Media
	left := map[string]int{}
	bindtest.Corpus(t, func(file string, isItem bool, list []feed.Extension) {
		decoded := ext.Decode(list)
		c := onChannel(decoded...)
		if isItem {
			c = onItem(decoded...)
		}
		c.Self = "" // the feeds' own new-feed-url would lead away from it
		assert.Empty(t, bindtest.Problems(c, feed.RSS2), file)
		for _, x := range decoded {
			if el, ok := x.(feed.Element); ok && el.Space.Prefix != "itunes" && el.Space.Prefix != "podcast" {
				left[el.Space.Prefix+":"+el.Name]++
			}
		}
		if file == "feedrs-atom_mediarss_youtube_1.xml" && isItem {
			video, _ = ext.Find[ext.Media](decoded)
		}
	})
	assert.Empty(t, left)

	require.Len(t, video.Groups, 1)
	group := video.Groups[0]
	require.Len(t, group.Contents, 1)
	require.Len(t, group.Thumbnails, 1)
	assert.Equal(t, 640, group.Contents[0].Width)
	assert.Equal(t, 480, group.Thumbnails[0].Width)
	assert.Equal(t, new(304321), group.Views)
}

func TestSalvageOfDecoded(t *testing.T) {
	names, err := filepath.Glob("testdata/*.xml")
	require.NoError(t, err)
	require.NotEmpty(t, names)
	for _, name := range names {
		data, err := os.ReadFile(name)
		require.NoError(t, err)
		res, err := feedread.Parse(bytes.NewReader(data))
		require.NoError(t, err)
		lists := [][]feed.Extension{res.Channel.Extensions}
		for _, it := range res.Channel.Items {
			lists = append(lists, it.Extensions)
		}
		require.NotEmpty(t, ext.Salvage(lists[1]), name)
		for _, list := range lists {
			assert.Equal(t, ext.Salvage(list), ext.Salvage(ext.Decode(list)), name)
		}
	}

	unsafe := &ext.Media{Title: "Rye", Contents: []ext.MediaContent{{URL: "javascript:alert(1)"}}}
	assert.Equal(t, []feed.Extension{ext.Media{Title: "Rye"}}, ext.Salvage([]feed.Extension{unsafe}))
}

func TestReferencesFollowIDPrefix(t *testing.T) {
	const prefix = "tag:example.com,2025:"
	c := &feed.Channel{Title: "Notes", Link: "https://example.com/", IDPrefix: prefix}
	c.Extensions = []feed.Extension{ext.Tombstones{{ID: "1", When: time.Unix(1e9, 0)}}}
	reply := ext.Thread{InReplyTo: []ext.Parent{{ID: "2"}}}
	c.Add(feed.Item{ID: "3", Extensions: []feed.Extension{reply}})
	for _, f := range []feed.Format{feed.RSS1, feed.RSS2, feed.Atom03, feed.Atom} {
		var b bytes.Buffer
		require.NoError(t, c.Encode(&b, f))
		assert.Contains(t, b.String(), `<at:deleted-entry ref="`+prefix+`1"`)
		assert.Contains(t, b.String(), `<thr:in-reply-to ref="`+prefix+`2"`)
		assert.NotContains(t, fmt.Sprint(c.Check(f)), "odd-id")
	}
}
