package feed_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/feedtest"
	"github.com/feed/feed/internal/syntax/ns"
)

// mistakes returns the code and path of each problem of c that is not an info.
func mistakes(c *feed.Channel) string {
	var list []string
	for _, p := range c.Check(feed.RSS2) {
		if p.Severity > feed.Info {
			list = append(list, p.Code+" "+p.Path)
		}
	}
	return strings.Join(list, "; ")
}

func TestOddURLs(t *testing.T) {
	for _, link := range []string{
		"https://example.com/?a=1&amp;b=2", "/?a=1&#038;b=2",
		"https://https://example.com/rye", "https://example.com//rye", "https://example.com/blog//rye",
		"https://example.com/{{.Slug}}", "/posts/${slug}", "https://example.com/%7B%7Bslug%7D%7D",
		"/blog//rye", "//cdn.example.com//a", "https://example.com/https://example.com/rye",
		"https://example.comhttps://example.com/rye",
	} {
		assert.Equal(t, "odd-url Items[0].Link", mistakes(notes(feed.Item{Link: link})), link)
	}
	for _, link := range []string{
		"https://example.com/?a=1&b=2&amp=1", "https://example.com/?a=1&#top", "//example.com/rye",
		"https://web.archive.org/web/2024/https://example.com//rye",
		"https://example.com/go?to=https://example.org/", "https://example.com/#//rye",
		"https://example.com/find?q={searchTerms}", "https://example.com/find?q=%7B%7B", "/go?to=https://example.org//a",
		"https://img.example.com/fetch/https%3A//example.org/a.png", "https://op3.example/https://example.com/1.mp3",
	} {
		assert.Empty(t, mistakes(notes(feed.Item{Link: link})), link)
	}
}

func TestHTMLThatIsNot(t *testing.T) {
	for want, texts := range map[string][]string{
		"markdown Items[0].Content": {
			"# Rye\n\nMix and wait.", "See [the recipe](https://example.com/rye).",
			"```go\nx := 1\n```", "You need:\n- rye\n- salt", "It is **very** good and **cheap**.",
			"## Types\n\nUse `Vec<T>`, or see <https://example.com/>.", "1. Mix\n2. Wait",
			"![A loaf](img/a.png)",
		},
		"escaped-html Items[0].Content": {
			"&lt;p&gt;Hello&lt;/p&gt;", "\n&lt;p&gt;Hello&lt;/p&gt; Read more",
			"&#60;img src=&#34;https://example.com/a.png&#34;&#62;", "&lt;h2&gt;Rye&lt;/h2&gt;Mix and wait.",
			"&lt;img src=a.png&gt; A loaf", "&lt;p class=a&gt;Hello&lt;/p&gt; Read more",
			"&lt;P&gt;Hello &lt;/p&gt;", "&lt;!-- wp --&gt;&lt;p&gt;Hello&lt;/p&gt;", "&lt;em&gt;Hello&lt;/em&gt;",
			"&lt;div&gt;\n&lt;p&gt;Hello&lt;/p&gt;", "&lt;a href=/rye&gt;Rye&lt;/a&gt; is good",
		},
		"": {
			"<p>In Markdown, write</p><pre># Title\n\n[a](https://example.com/)</pre>",
			"<p>Write <code>&lt;p&gt;Hello&lt;/p&gt;</code></p>", "<pre>&lt;p&gt;Hello&lt;/p&gt;</pre>",
			"Use the &lt;br&gt; element", "&lt;b&gt; and &lt;/b&gt; make text bold",
			"Markdown has **bold** and [text](url).", "# of loaves: 2 ** 3", "&lt;3 to all -&gt;",
			"Rye\n- Ann", "In Markdown, a link is [text](https://example.com/).", "&lt;br&gt; or &lt;br/&gt;",
			"&lt;b&gt;bold&lt;/b&gt; makes text bold", "&lt;p&gt; ends with &lt;/p&gt;", "&lt;img&gt; and &lt;br&gt;",
		},
	} {
		for _, text := range texts {
			c := notes(feed.Item{Link: "/1", Content: feed.HTML(text)})
			assert.Equal(t, want, mistakes(c), text)
		}
	}
}

// Real posts are given as HTML here even if they have no tags, as a program might.
func TestRealPostsAreHTML(t *testing.T) {
	files, err := filepath.Glob(filepath.Join(feedtest.Shared(t, "corpus/real"), "*"))
	require.NoError(t, err)
	posts := 0
	for _, file := range files {
		data, err := os.ReadFile(file)
		require.NoError(t, err)
		res, err := feedread.Parse(bytes.NewReader(data))
		if err != nil {
			continue // it is not a feed
		}
		for _, it := range res.Channel.Items {
			it.Summary, it.Content = feed.HTML(it.Summary.HTML()), feed.HTML(it.Content.HTML())
			for _, p := range notes(it).Check(feed.RSS2) {
				assert.NotContains(t, []string{"markdown", "escaped-html"}, p.Code, "%s: %v", file, p)
			}
			posts++
		}
	}
	assert.Greater(t, posts, 500)
}

func TestOddSize(t *testing.T) {
	check := func(mediaType string, size int64) string {
		return mistakes(notes(feed.Item{Link: "/1", Enclosures: []feed.Enclosure{
			{URL: "/1.mp3", Type: mediaType, Size: size, Duration: 30 * time.Minute},
		}}))
	}
	const want = "odd-size Items[0].Enclosures[0].Size"
	assert.Equal(t, want, check("audio/mpeg", 1800), "seconds")
	assert.Equal(t, want, check("", 28_800), "kilobytes")
	assert.Empty(t, check("audio/ogg", 2150/8*1800), "speech at the lowest rate")
	assert.Empty(t, check("audio/mpeg", 0), "unknown")
	assert.Empty(t, check("audio/x-mpegURL", 1800), "a playlist")
}

func TestChannelOlderThanItsItems(t *testing.T) {
	c := notes(feed.Item{Link: "/1", Published: day(1), Updated: day(3)})
	for updated, want := range map[time.Time]string{
		day(2): "date-order Updated", day(3): "", day(3).Add(-time.Second): "", {}: "",
	} {
		c.Updated = updated
		assert.Equal(t, want, mistakes(c), updated)
	}
}

func TestNewFeedURL(t *testing.T) {
	c := notes()
	c.Extensions = []feed.Extension{
		feed.Element{Space: ns.ITunes, Name: "new-feed-url", Text: "https://old.example/feed"},
	}
	for self, want := range map[string]string{
		"https://new.example/feed": "new-feed-url Show.NewFeedURL",
		"https://old.example/feed": "", "http://old.example/feed/": "", "": "",
	} {
		c.Self = self
		assert.Equal(t, want, mistakes(c), self)
	}
}
