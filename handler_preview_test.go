package feed_test

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/feed/feed"
)

func TestPreviewIsForBrowsersAlone(t *testing.T) {
	h := &feed.Handler{Format: feed.Atom, Load: serving(fullChannel()), Preview: true}
	h.Audience, h.CacheFor = feed.Everyone, time.Hour
	doc := encode(t, fullChannel(), feed.Atom)
	for range 2 { // the second time, from the cache
		page := get(h, "Sec-Fetch-Dest", "document", "If-None-Match", get(h).Header().Get("ETag"))
		assert.Equal(t, "text/html; charset=utf-8", page.Header().Get("Content-Type"))
		assert.Equal(t, "private, no-store", page.Header().Get("Cache-Control"))
		assert.Contains(t, page.Header().Get("Content-Security-Policy"), "default-src 'none'")
		for _, want := range []string{
			"<code>https://example.com/feed</code>", "Rye bread", "5 March 2024", "Flour, water &amp; time",
			`<img src="https://example.com/loaf.jpg"`, `<audio controls preload="none" src="https://example.com/rye.mp3">`,
		} {
			assert.Contains(t, page.Body.String(), want)
		}

		for _, header := range [][]string{{"Accept", "text/html"}, {"Sec-Fetch-Dest", "empty"}} {
			w := get(h, header...)
			assert.Equal(t, doc, w.Body.String())
			assert.Equal(t, "Accept-Encoding, Sec-Fetch-Dest", w.Header().Get("Vary"))
		}
	}
	assert.Equal(t, doc, get(&feed.Handler{
		Format: feed.Atom, Load: serving(fullChannel()),
	}, "Sec-Fetch-Dest", "document").Body.String())
}

func TestPreviewShowsTheLatest(t *testing.T) {
	c := notes(feed.Item{Title: "Scheduled", Published: time.Now().Add(time.Hour)})
	for i := 1; i <= 25; i++ {
		c.Add(feed.Item{Title: "Post " + strconv.Itoa(i), Published: day(i)})
	}
	h := &feed.Handler{Format: feed.JSON, Load: serving(c), Preview: true}
	page := serve(h, request("http://evil.example/feed", "Sec-Fetch-Dest", "document")).Body.String()
	assert.Equal(t, 20, strings.Count(page, "<article>"))
	assert.Contains(t, page, "Post 25<")
	assert.Contains(t, page, "And 5 more")
	assert.NotRegexp(t, "Post 5<|Scheduled|evil", page)
	assert.Equal(t, "Post 1", c.Items[1].Title, "the channel is not sorted")
}

func TestPreviewEscapesEveryValue(t *testing.T) {
	const markup = `"'><x %s`
	c := feed.New(markup, "https://example.com/"+markup, markup)
	c.Self, c.Logo, c.Language = markup, "data:text/html,"+markup, markup
	c.Add(feed.Item{
		Title: markup, Link: "javascript:alert(1)", Image: markup, Summary: feed.Plain(markup),
		Authors: []feed.Person{{Name: markup}}, Source: feed.Source{Title: "From " + markup, Self: "/"},
		Enclosures: []feed.Enclosure{
			{URL: markup + ".mp4"}, {URL: markup + ".pdf", Title: markup}, {URL: "ms-word:ofe"},
		},
	}, feed.Item{Link: "/untitled" + markup, Content: feed.Plain(markup)})
	h := &feed.Handler{Format: feed.Atom, Load: serving(c), Preview: true}
	page := get(h, "Sec-Fetch-Dest", "document").Body.String()
	assert.NotRegexp(t, `<x|"'|javascript:|data:|ms-word:|%!`, page)
	assert.Equal(t, 9, strings.Count(page, "&#34;&#39;&gt;&lt;x %s"))
	assert.Contains(t, page, `.mp4"></video>`)
	assert.Contains(t, page, ">Open</a>")
}
