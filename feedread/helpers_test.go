package feedread_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/feedtest"
)

var formats = []feed.Format{feed.RSS1, feed.RSS2, feed.Atom03, feed.Atom, feed.JSON}

var when = time.Date(2024, 3, 5, 10, 0, 0, 0, time.UTC)

func readFile(tb testing.TB, name string) []byte {
	tb.Helper()
	data, err := os.ReadFile(name)
	require.NoError(tb, err)
	return data
}

func parse(tb require.TestingT, doc string) *feedread.Result {
	res, err := feedread.Parse(strings.NewReader(doc))
	require.NoError(tb, err)
	return res
}

func encode(tb testing.TB, c *feed.Channel, f feed.Format) string {
	tb.Helper()
	var b strings.Builder
	require.NoError(tb, c.Encode(&b, f))
	return b.String()
}

// serious returns the warnings and errors, other than for text that was garbled to begin with.
func serious(problems []feed.Problem) (list []feed.Problem) {
	for _, p := range problems {
		if p.Severity > feed.Info && p.Code != "double-encoded" {
			list = append(list, p)
		}
	}
	return list
}

// corpusFeeds returns the paths of the real and the classic feeds.
func corpusFeeds(tb testing.TB) (names []string) {
	all, err := filepath.Glob(filepath.Join(feedtest.Shared(tb, "corpus"), "[rc]*", "*-*"))
	require.NoError(tb, err)
	for _, name := range all {
		if !strings.HasSuffix(name, ".opml") {
			names = append(names, name)
		}
	}
	require.NotEmpty(tb, names)
	return names
}

// codes returns the code and line of each problem, as in "cut-off@3".
func codes(problems []feed.Problem) string {
	var list []string
	for _, p := range problems {
		list = append(list, fmt.Sprintf("%s@%d", p.Code, p.Line))
	}
	return strings.Join(list, " ")
}

// archive returns a podcast's feed with n episodes of about 2 KB.
func archive(n int) string {
	var b strings.Builder
	b.WriteString(`<rss version="2.0" xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd"><channel>` +
		`<title>Show</title><link>https://example.com/</link>`)
	notes := strings.Repeat(`<p>This week we talk about what it takes to keep bees through a long winter, and <a `+
		`href="https://example.com/bees">why it’s worth it</a>.</p>`, 10)
	for i := range n {
		fmt.Fprintf(&b, `
    <item>
      <title>Episode %d: bees &amp; more</title>
      <link>https://example.com/episodes/%[1]d</link>
      <guid isPermaLink="false">episode-%[1]d</guid>
      <pubDate>Tue, 05 Mar 2024 10:00:00 +0000</pubDate>
      <description><![CDATA[%s]]></description>
      <enclosure url="https://example.com/audio/%[1]d.mp3" length="1234567" type="audio/mpeg"/>
      <itunes:duration>12:34</itunes:duration>
      <itunes:episode>%[1]d</itunes:episode>
      <itunes:explicit>false</itunes:explicit>
      <itunes:image href="https://example.com/art/%[1]d.jpg"/>
    </item>`, i+1, notes)
	}
	return b.String() + "\n</channel></rss>\n"
}

// Each of these puts an item's content on line 2 of a feed that is otherwise sound.

func inRSS(item string) string {
	return `<rss version="2.0" xmlns:atom="http://www.w3.org/2005/Atom" ` +
		`xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:media="http://search.yahoo.com/mrss/">` +
		"<channel><title>Notes</title><link>https://example.com/</link><item>\n" + item + "\n</item></channel></rss>"
}

func inAtom(entry string) string {
	return `<feed xmlns="http://www.w3.org/2005/Atom"><id>urn:x:feed</id><title>Notes</title>` +
		`<link href="https://example.com/"/>` +
		"<entry><id>urn:x:1</id>\n" + entry + "\n</entry></feed>"
}

func inJSON(members string) string {
	return `{"version": "https://jsonfeed.org/version/1.1", "title": "Notes", "home_page_url": ` +
		`"https://example.com/", "items": [{"id": "1",` + "\n" + members + "\n}]}"
}

// inChannel puts elements of the channel on line 2.
func inChannel(elements string) string {
	return `<rss version="2.0" xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd"><channel>` +
		`<title>Notes</title><link>https://example.com/</link>` +
		"\n" + elements + "\n</channel></rss>"
}
