package feed_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/aggregate"
	"github.com/feed/feed/ext"
	"github.com/feed/feed/feedcheck"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/feedtest"
	"github.com/feed/feed/podcast"
	"github.com/feed/feed/sanitize"
)

// prose returns a Markdown file without its code blocks.
func prose(t *testing.T, page string) string {
	data, err := os.ReadFile(page)
	require.NoError(t, err)
	return regexp.MustCompile("(?s)```.*?```").ReplaceAllString(string(data), "")
}

// anchors returns the names that GitHub gives to a page's headings.
func anchors(t *testing.T, page string) (names []string) {
	punctuation := regexp.MustCompile(`[^\pL\pN _-]`)
	for _, m := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(prose(t, page), -1) {
		name := punctuation.ReplaceAllString(strings.ToLower(m[1]), "")
		names = append(names, strings.ReplaceAll(name, " ", "-"))
	}
	return names
}

func TestDocsHaveNoBrokenLinks(t *testing.T) {
	manual, err := filepath.Glob("docs/*.md")
	require.NoError(t, err)
	require.NotEmpty(t, manual)
	relativeLink := regexp.MustCompile(`\]\(([^:)#]*)(?:#([^)]*))?\)`)
	linkedFromREADME := map[string]bool{}
	for _, page := range append([]string{"README.md", "CHANGELOG.md"}, manual...) {
		for _, m := range relativeLink.FindAllStringSubmatch(prose(t, page), -1) {
			target, anchor := page, m[2]
			if m[1] != "" {
				target = filepath.Join(filepath.Dir(page), m[1])
			}
			if page == "README.md" {
				linkedFromREADME[target] = true
			}
			_, err := os.Stat(target)
			if assert.NoError(t, err, page) && anchor != "" {
				assert.Contains(t, anchors(t, target), anchor, "%s links to %s", page, target)
			}
		}
	}
	for _, page := range manual {
		assert.True(t, linkedFromREADME[page], "the README does not link to %s", page)
	}
}

// shownIn asserts that this file has the Go example after each heading of a page.
func shownIn(t *testing.T, page string, headings ...string) {
	t.Helper()
	for _, heading := range headings {
		feedtest.SourceHas(t, "docs_test.go", feedtest.CodeBlock(t, "docs/"+page, heading, "go"))
	}
}

func parsePosts(t *testing.T, items ...string) *feedread.Result {
	res, err := feedread.Parse(strings.NewReader(feedtest.RSS("", items...)))
	require.NoError(t, err)
	return res
}

func servePlanet(ctx context.Context, mux *http.ServeMux, file io.Reader) error {
	list, err := feedread.ParseOPML(file)
	if err != nil {
		return err
	}
	a, err := aggregate.New(aggregate.Sources(list.OPML), aggregate.Config{
		Channel: feed.Channel{Title: "Planet Go", Link: "https://planet.example/"},
		Filter:  aggregate.Topic{"go", "golang"}.Match, // optional
		Dir:     "state",                               // optional
	})
	if err != nil {
		return err
	}
	go a.Run(ctx)
	mux.Handle("GET /atom.xml", &feed.Handler{Format: feed.Atom, Load: a.Load, Audience: feed.Everyone})
	return nil
}

func TestDocsAggregating(t *testing.T) {
	shownIn(t, "aggregating.md", "# Aggregating")
	t.Chdir(t.TempDir())
	synctest.Test(t, func(t *testing.T) { // which waits for Run to return
		// The list is empty, since the example would refuse a source on loopback.
		mux, list := http.NewServeMux(), `<opml version="2.0"><body/></opml>`
		require.NoError(t, servePlanet(t.Context(), mux, strings.NewReader(list)))
		w := httptest.NewRecorder()
		mux.ServeHTTP(w, httptest.NewRequest("GET", "/atom.xml", nil))
		assert.Contains(t, w.Body.String(), "<title>Planet Go</title>")
		assert.DirExists(t, "state")
	})
}

func TestDocsReading(t *testing.T) {
	shownIn(t, "reading.md", "# Reading feeds", "## Extensions and edits")
	convert := func(w io.Writer, file io.Reader) error {
		res, err := feedread.Parser{Base: "https://example.com/feed.xml"}.Parse(file)
		if err != nil {
			return err
		}
		for _, p := range res.Problems {
			log.Print(p)
		}
		return res.Channel.Encode(w, feed.Atom)
	}
	var atom strings.Builder
	require.NoError(t, convert(&atom, strings.NewReader(feedtest.RSS("", feedtest.Post("rye", 0)))))
	assert.Contains(t, atom.String(), "<id>https://example.com/rye</id>")

	res, err := feedread.Parse(strings.NewReader(`{"version": "https://jsonfeed.org/version/1.1",
		"title": "Notes", "items": [{"id": "1", "content_html": "<p>Paid</p>", "content_text": "Paid!"}]}`))
	require.NoError(t, err)
	assert.Contains(t, encode(t, res.Channel, feed.JSON), "Paid!")
	item := &res.Channel.Items[0]
	item.Content = feed.HTML("<p>The rest is for members.</p>") // content_text goes too
	assert.NotContains(t, encode(t, res.Channel, feed.JSON), "Paid")
}

func TestDocsFetching(t *testing.T) {
	shownIn(t, "reading.md", "## Fetching")
	load := func(*http.Request) (*feed.Channel, error) { return notes(), nil }
	server := httptest.NewServer(&feed.Handler{Format: feed.RSS2, Load: load})
	defer server.Close()
	ctx, client, url := t.Context(), feedread.Client{AllowPrivate: true}, server.URL
	var saved feedread.Validators
	shown := 0
	show := func(*feed.Channel) { shown++ }
	for range 2 {
		resp, err := client.Fetch(ctx, url, saved) // a feed, or a page that announces one
		switch {
		case errors.Is(err, feedread.ErrGone):
			// unsubscribe
		case err != nil:
			// try later; a *StatusError has StatusCode and RetryAfter
		case !resp.NotModified:
			show(resp.Channel)
			fallthrough
		default:
			saved = resp.Validators // wait at least resp.MaxAge, and use resp.MovedTo if it is set
		}
		require.NoError(t, err)
	}
	assert.Equal(t, 1, shown)
}

func TestDocsChecking(t *testing.T) {
	shownIn(t, "checking.md", "# Checking a feed", "## Comparing two versions")
	before, after := parsePosts(t, feedtest.Post("rye", -4000)), parsePosts(t, feedtest.Post("oat", -4000))
	load := func(*http.Request) (*feed.Channel, error) { return before.Channel, nil }
	mux := http.NewServeMux()
	mux.Handle("GET /feed.xml", &feed.Handler{Format: feed.RSS2, Load: load})

	report := feedcheck.Handler(t.Context(), mux, "/feed.xml", nil)
	require.NoError(t, report.Err())
	assert.Equal(t, 1, report.Items)

	diff := feedcheck.Diff(before, after)
	for _, change := range diff.Changes {
		t.Log(change)
	}
	assert.ErrorContains(t, diff.Err(), "id-changed")
}

func TestDocsExtensions(t *testing.T) {
	shownIn(t, "extensions.md", "# Extensions", "## Your own namespace", "## Your own JSON members")
	ownType := feedtest.CodeBlock(t, "docs/extensions.md", "## Your own type", "go")
	feedtest.SourceHas(t, "ext/example_test.go", ownType)

	item := feed.Item{Title: "Rye"}
	item.Extensions = append(item.Extensions,
		ext.Slash{Comments: new(12)},
		ext.Geo{Point: &ext.Point{Lat: 59.33, Lon: 18.07}})

	var recipe = feed.Namespace{Prefix: "recipe", URI: "https://example.com/ns/recipe"}

	item.Extensions = append(item.Extensions, feed.Element{
		Space: recipe, Name: "time", Text: "90",
		Attrs: []feed.Attr{{Name: "unit", Value: "min"}},
	})
	item.Extensions = append(item.Extensions, feed.Member{Name: "_recipe", Value: json.RawMessage(`{"minutes": 90}`)})

	rss := encode(t, notes(item), feed.RSS2)
	assert.Contains(t, rss, "<slash:comments>12</slash:comments>")
	assert.Contains(t, rss, "<georss:point>59.33 18.07</georss:point>")
	assert.Contains(t, rss, `<recipe:time unit="min">90</recipe:time>`)
	assert.Contains(t, encode(t, notes(item), feed.JSON), `"minutes": 90`)
}

func TestDocsPodcasts(t *testing.T) {
	shownIn(t, "podcasts.md", "## A feed for members", "## Reading a podcast")
	var show podcast.Show
	show.GUID = podcast.GUID("example.com/members")
	show.Block, show.Blocks = true, []podcast.Block{{}} // Apple's directory, and all others
	members := notes()
	members.Extensions = []feed.Extension{show}
	res, err := feedread.Parse(strings.NewReader(encode(t, members, feed.RSS2)))
	require.NoError(t, err)

	ch := res.Channel
	podcast.Decode(ch)
	show, isPodcast := ext.Find[podcast.Show](ch.Extensions)
	assert.True(t, isPodcast)
	assert.True(t, show.Block)
	assert.Equal(t, []podcast.Block{{}}, show.Blocks)
	assert.Equal(t, podcast.GUID("example.com/members"), show.GUID)
}

func TestDocsSanitizing(t *testing.T) {
	shownIn(t, "sanitizing.md", "# Sanitizing HTML")
	var item feed.Item
	item.Content = sanitize.HTML(`<p onclick="steal()">Try <a href="/rye">this <b>loaf</a><script>steal()</script>`)
	// <p>Try <a href="/rye" rel="nofollow">this <b>loaf</b></a></p>
	feedtest.SourceHas(t, "docs/sanitizing.md", fmt.Sprintf("// %s ```", item.Content))
}

func TestDocsDates(t *testing.T) {
	shownIn(t, "dates.md", "# Dates")
	date, err := feed.ParseDate("Tue, 13 Jul 2004 15:03:56 MDT") // 2004-07-13 21:03:56 +0000 UTC
	require.NoError(t, err)
	assert.Equal(t, time.Date(2004, 7, 13, 21, 3, 56, 0, time.UTC), date)
}
