package main

import (
	"strings"
	"testing"

	"github.com/rivo/uniseg"
	"github.com/stretchr/testify/assert"
)

func TestShowTable(t *testing.T) {
	in := rss("",
		"<title>日本語のとても長い見出しが端末の幅を超えます</title><link>https://example.com/1</link><dc:creator>山田</dc:creator>"+pubDate,
		"<title>Family 👨‍👩‍👧‍👦 day</title><link>https://example.com/2</link>",
		"<description>&lt;p>No\ntitle&lt;/p></description>")
	table := func(width int) string {
		_, table, _ := strings.Cut(shell{stdin: in, width: width}.ok(t, "show", "-").out, "\n\n")
		return "\n" + table
	}
	assert.Equal(t, `
DATE        TITLE                                         AUTHOR  LINK
2006-01-02  日本語のとても長い見出しが端末の幅を超えます  山田    https://example.com/1
            Family 👨‍👩‍👧‍👦 day                                         https://example.com/2
            No title
`, table(0))
	assert.Equal(t, `
DATE        TITLE
2006-01-02  日本語のとても長…
            Family 👨‍👩‍👧‍👦 day
            No title
`, table(30))
	for width := 1; width < 100; width++ {
		for line := range strings.SplitSeq(shell{stdin: in, width: width}.ok(t, "show", "-").out, "\n") {
			assert.LessOrEqual(t, uniseg.StringWidth(line), width, line)
		}
	}
}

var fullItem = rss("", `<title>One</title><link>https://example.com/1</link>`+
	`<guid isPermaLink="false">42</guid>`+pubDate+
	`<author>ann@example.com (Ann)</author><wfw:commentRss>https://example.com/1/feed</wfw:commentRss>`+
	`<enclosure url="https://example.com/1.mp3" type="audio/mpeg" length="1000"/>`+
	`<media:thumbnail url="https://example.com/a.png"/>`+
	`<media:group><media:content url="https://example.com/1.mp4" type="video/mp4" width="640" height="360"`+
	` duration="90" odd="1">`+
	`<media:thumbnail url="https://example.com/b.png"/></media:content></media:group>`)

func TestShowLong(t *testing.T) {
	_, item, _ := strings.Cut(shell{stdin: fullItem, width: 20}.ok(t, "show", "--long", "-").out, "\n\n")
	assert.Equal(t, `Title:         One
Link:          https://example.com/1
Date:          2006-01-02 15:04 UTC
Feed:          Notes
GUID:          42
Author:        Ann
Comments feed: https://example.com/1/feed
Enclosure:     https://example.com/1.mp3 (audio/mpeg, 1000 bytes)
Media:         https://example.com/1.mp4 (video/mp4, 640×360, 1m30s)
Thumbnail:     https://example.com/a.png
Thumbnail:     https://example.com/b.png
`, item)
}

func TestShowJSON(t *testing.T) {
	assert.JSONEq(t, `{
		"version": "rss2.0", "title": "Notes", "description": "About",
		"link": "https://example.com/", "self": "https://example.com/feed.xml",
		"items": [{
			"id": "42", "title": "One", "link": "https://example.com/1", "published": "2006-01-02T15:04:05Z", "feed": "Notes",
			"authors": [{"name": "Ann", "email": "ann@example.com"}], "comments_feed": "https://example.com/1/feed",
			"enclosures": [{"url": "https://example.com/1.mp3", "type": "audio/mpeg", "size": 1000}],
			"media": [{"url": "https://example.com/1.mp4", "type": "video/mp4", "seconds": 90, "width": 640, "height": 360}],
			"thumbnails": [{"url": "https://example.com/a.png"}, {"url": "https://example.com/b.png"}]
		}]}`, shell{stdin: fullItem}.ok(t, "show", "--json", "-").out)
}

func TestShowSaysThatAFeedIsBroken(t *testing.T) {
	assert.Contains(t, shell{stdin: rss("", "<title>A & B</title>")}.ok(t, "show", "-").err, "feed check")
	assert.Empty(t, shell{stdin: fullItem}.ok(t, "show", "-").err)
}
