package feedread_test

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/feedtest"
	"github.com/feed/feed/podcast"
)

const movedSelf = "https://new.example/feed"

// pageOf returns a page that has an item for each letter of ids, and links such as "next /2".
func pageOf(ids string, links ...string) string {
	var head string
	for _, l := range links {
		rel, href, _ := strings.Cut(l, " ")
		head += `<atom:link rel="` + rel + `" href="` + href + `"/>`
	}
	var items []string
	for _, id := range ids {
		items = append(items, fmt.Sprintf(`<guid isPermaLink="false">%c</guid><title>%s</title>`, id, ids))
	}
	return feedtest.RSS(head, items...)
}

// movePages serves pages by their paths, to a member only, and moves the feed at /1.
func movePages(t *testing.T, pages map[string]string, opts feedread.MoveOptions) (*feedread.Result, error) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		page, ok := pages[r.URL.RequestURI()]
		if _, password, _ := r.BasicAuth(); !ok || password != "secret" {
			http.NotFound(w, r)
			return
		}
		fmt.Fprint(w, strings.ReplaceAll(page, "HOST", "http://"+r.Host))
	}))
	defer server.Close()
	client := &feedread.Client{AllowPrivate: true, WrapTransport: func(next http.RoundTripper) http.RoundTripper {
		return onlyTo{strings.TrimPrefix(server.URL, "http://"), next}
	}}
	address := strings.Replace(server.URL, "://", "://ann:secret@", 1) + "/1"
	old, err := client.Fetch(t.Context(), address, feedread.Validators{})
	require.NoError(t, err)
	before := written(t, old.Channel, feed.RSS2)
	moved, err := client.Move(t.Context(), old, opts)
	assert.Equal(t, before, written(t, old.Channel, feed.RSS2), "the original is not changed")
	if err == nil {
		assert.NotContains(t, written(t, moved.Channel, moved.Format), "127.0.0.1")
	}
	return moved, err
}

// onlyTo fails a request for any host but one.
type onlyTo struct {
	host string
	next http.RoundTripper
}

func (o onlyTo) RoundTrip(r *http.Request) (*http.Response, error) {
	if r.URL.Host != o.host {
		return nil, fmt.Errorf("a request for %s", r.URL.Host)
	}
	return o.next.RoundTrip(r)
}

func TestMoveFollowsPages(t *testing.T) {
	moved, err := movePages(t, map[string]string{
		"/1":        pageOf("ab", "next HOST/2", "prev-archive /old", "last HOST/9"),
		"/2":        pageOf("", "next ?page=3"),
		"/2?page=3": pageOf("bc", "next HOST/1"),
		"/old":      pageOf("ad", "prev-archive HOST/old"),
	}, feedread.MoveOptions{Self: movedSelf})
	require.NoError(t, err)
	var got []string
	for _, it := range moved.Channel.Items {
		got = append(got, it.ID+" of "+it.Title)
	}
	assert.Equal(t, []string{"a of ab", "b of ab", "d of ad", "c of bc"}, got)
	assert.Empty(t, moved.Channel.Links)
}

func TestMoveFailsWithAPage(t *testing.T) {
	first := pageOf("a", "next HOST/2")
	for want, pages := range map[string]map[string]string{
		"HTTP 404":          {"/1": first},
		"web page":          {"/1": first, "/2": `<!doctype html><link rel="feed" href="/1">`},
		"missing (page 2":   {"/1": first, "/2": strings.TrimSuffix(pageOf("b"), "</rss>")},
		"breaks off":        {"/1": strings.TrimSuffix(pageOf("b"), "</rss>")},
		"more than 2 pages": {"/1": first, "/2": pageOf("b", "next HOST/3"), "/3": pageOf("c")},
	} {
		_, err := movePages(t, pages, feedread.MoveOptions{MaxPages: 2})
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "secret")
	}
}

func TestMoveSaysWhichPagesAreLeftOut(t *testing.T) {
	for link, onePage := range map[string]bool{"next HOST/2": true, "previous HOST/0": false} {
		pages := map[string]string{"/1": pageOf("a", link)}
		moved, err := movePages(t, pages, feedread.MoveOptions{OnePage: onePage})
		require.NoError(t, err)
		assert.Contains(t, codes(moved.Problems), "more-pages")
	}
}

func moveDocument(t *testing.T, document string, opts feedread.MoveOptions) (*feedread.Result, string) {
	t.Helper()
	opts.OnePage = true
	moved, err := new(feedread.Client).Move(t.Context(), &feedread.Response{Result: parse(t, document)}, opts)
	require.NoError(t, err)
	return moved, written(t, moved.Channel, moved.Format)
}

func TestMoveNamesTheOldFeedNowhere(t *testing.T) {
	const old = "https://old.example/show/feed"
	document := `<rss version="2.0" xmlns:atom="http://www.w3.org/2005/Atom" xmlns:x="urn:x"><channel>
		<title>T</title><link>` + old + `</link><atom:link rel="self" href="` + old + `"/>
		<atom:link rel="alternate" type="application/rss+xml" href="` + old + `.ogg"/>
		<atom:link rel="via" href="http://OLD.example/show/feed/" hreflang="en"/>
		<image><url>https://cdn.example/a.png</url><link>` + old + `</link><width>9</width></image>
		<x:list><x:feed url="` + old + `"/></x:list>
		<item><link>` + old + `</link><source url="` + old + `">T</source>
		<enclosure url="https://cdn.example/1.mp3" type="audio/mpeg" length="9"/></item></channel></rss>`
	for _, self := range []string{"", movedSelf} {
		for f := feed.RSS1; f <= feed.JSON; f++ {
			_, out := moveDocument(t, document, feedread.MoveOptions{Self: self, Format: f})
			assert.NotContains(t, out, "/show/feed", f)
			assert.Equal(t, f != feed.JSON, strings.Contains(out, podcast.GUID(old)), f)
			assert.Equal(t, "https://cdn.example/1.mp3", parse(t, out).Channel.Items[0].ID,
				"apps know an episode with no ID by its file")
		}
	}
}

func TestMovedFeedCanBeEdited(t *testing.T) {
	old := parse(t, feedtest.RSS("", `<guid>1</guid><enclosure url="https://old.example/1.mp3"/>`))
	moved, err := new(feedread.Client).Move(t.Context(), &feedread.Response{Result: old}, feedread.MoveOptions{})
	require.NoError(t, err)
	moved.Channel.Items[0].Enclosures[0].URL = "https://new.example/1.mp3"
	assert.Equal(t, "https://old.example/1.mp3", old.Channel.Items[0].Enclosures[0].URL)
}

func TestMoveKeepsWhatIsNotAnAddress(t *testing.T) {
	const notes = `See <a href="https://example.com/x">this</a>`
	moved, out := moveDocument(t, `<?xml-stylesheet type="text/xsl" href="https://example.com/a.xsl"?>
		<rss version="2.0" xmlns:sy="http://purl.org/rss/1.0/modules/syndication/"><channel><title>T</title>
		<link>https://example.com/</link><description><![CDATA[`+notes+`]]></description>
		<link xmlns="http://www.w3.org/2005/Atom" rel="self" href="https://example.com"/>
		<author xmlns="http://www.itunes.com/dtds/podcast-1.0.dtd">A</author>
		<sy:updatePeriod>often</sy:updatePeriod></channel></rss>`, feedread.MoveOptions{Self: movedSelf})
	c := parse(t, out).Channel
	assert.Equal(t, feed.HTML(notes), c.Description)
	assert.Equal(t, "https://example.com/", c.Link)
	assert.Equal(t, "https://example.com/a.xsl", c.Stylesheet)
	require.Len(t, moved.Problems, 1)
	assert.Regexp(t, `sy:updatePeriod is "often".*left out`, moved.Problems[0].Message)
}

// tolerated has the problems that a copy may keep: those of IDs, which never
// change, and those that the W3C's validator does not count as errors.
var tolerated = []string{
	"bad-guid", "bad-id", "odd-id", "odd-url",
	"empty-element", "html-in-text", "incomplete", "obsolete", "podcast-category", "redundant",
	"double-encoded", "missing", "unknown-charset",
}

func TestCopiesAreValid(t *testing.T) {
	const base = "https://old.example/feed"
	converted := 0
	for _, dir := range []string{"corpus/real", "cases/documents"} {
		files, err := filepath.Glob(filepath.Join(feedtest.Shared(t, dir), "*"))
		require.NoError(t, err)
		for _, file := range files {
			res, err := feedread.Parser{Base: base}.Parse(bytes.NewReader(readFile(t, file)))
			if err != nil {
				continue // it is not a feed
			}
			for _, to := range []feed.Format{feed.RSS1, feed.RSS2, feed.Atom} {
				moved, err := new(feedread.Client).Move(t.Context(), &feedread.Response{Result: res, URL: base},
					feedread.MoveOptions{Format: to, OnePage: true})
				require.NoError(t, err, file)
				again, err := feedread.Parser{Validate: true}.Parse(strings.NewReader(written(t, moved.Channel, to)))
				require.NoError(t, err, file)
				converted++
				for _, p := range again.Problems {
					if p.Severity > feed.Info {
						assert.Contains(t, tolerated, p.Code, "%s as %v: %v", file, to, p)
					}
				}
			}
		}
	}
	assert.Greater(t, converted, 200)
}

func TestMoveRefusesToChangeAnID(t *testing.T) {
	pages := map[string]string{"/1": pageOf("", "next HOST/2"), "/2": pageOf("7")}
	for f := feed.RSS1; f <= feed.JSON; f++ {
		moved, err := movePages(t, pages, feedread.MoveOptions{Format: f})
		if f == feed.RSS2 || f == feed.JSON {
			require.NoError(t, err)
			assert.Equal(t, "7", parse(t, written(t, moved.Channel, f)).Channel.Items[0].ID)
		} else {
			require.ErrorContains(t, err, `cannot hold the ID "7"`)
		}
	}
}

// Readers know such an item by its text, so a guid would show it again.
func TestMoveGivesNoGUIDToAnItemWithNoLinkOfItsOwn(t *testing.T) {
	const shared = "<link>https://example.com/news</link>"
	document := feedtest.RSS("", "<title>A</title>", "<title>B</title>"+shared, "<title>C</title>"+shared)
	_, out := moveDocument(t, document, feedread.MoveOptions{Self: "https://ann:secret@new.example/"})
	assert.NotContains(t, out, "<guid")
	assert.NotContains(t, out, "secret")
}

func TestMoveIdentifiesAnEpisodeByItsRecording(t *testing.T) {
	document := feedtest.RSS("", `<title>A</title>
		<enclosure url="https://example.com/a.png" type="image/png" length="9"/>
		<enclosure url="https://example.com/a.mp3" type="audio/mpeg" length="9"/>`)
	moved, _ := moveDocument(t, document, feedread.MoveOptions{})
	assert.Equal(t, "https://example.com/a.mp3", moved.Channel.Items[0].ID)
}

func TestMoveReportsGarbledTextOnce(t *testing.T) {
	moved, _ := moveDocument(t, feedtest.RSS("<copyright>GrÃ¼ÃŸe</copyright>", "<title>GrÃ¼ÃŸe</title>"),
		feedread.MoveOptions{})
	assert.Equal(t, 1, strings.Count(fmt.Sprint(moved.Problems), "another character set"))
}

func TestEditsWinBeforeAndAfterAMove(t *testing.T) {
	for _, document := range []string{
		rssToEdit(`<description>&lt;b>OLD&lt;/b></description><itunes:author>A</itunes:author>`,
			`<itunes:summary>OLD</itunes:summary>`),
		strings.Replace(atomToEdit("", `<itunes:summary>OLD</itunes:summary>`), "urn:x:1", "OLD", 1),
	} {
		old := parse(t, document)
		old.Channel.Items[0].Content = feed.Plain("A teaser")
		moved, err := new(feedread.Client).Move(t.Context(), &feedread.Response{Result: old}, feedread.MoveOptions{})
		require.NoError(t, err)
		require.Contains(t, written(t, moved.Channel, moved.Format), "OLD")
		moved.Channel.Description, moved.Channel.Items[0].ID = feed.Plain("New"), "urn:x:new"
		assert.NotContains(t, written(t, moved.Channel, moved.Format), "OLD")
	}
}

func TestMoveThroughRedirects(t *testing.T) {
	const token = "f3a9c1d7e5b24680aa17"
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.RequestURI() != "/"+token {
			http.Redirect(w, r, "/"+token, http.StatusFound)
			return
		}
		fmt.Fprint(w, `<rss version="2.0" xmlns:atom="http://www.w3.org/2005/Atom"><channel>
			<link>https://site.example/</link><atom:link rel="next" href="?page=2"/>
			<atom:link rel="via" href="http://`+r.Host+`/"/>
			<item><enclosure url="https://cdn.example/1.mp3"/></item></channel></rss>`)
	}))
	defer server.Close()
	client := &feedread.Client{AllowPrivate: true}
	old, err := client.Fetch(t.Context(), server.URL, feedread.Validators{})
	require.NoError(t, err)
	moved, err := client.Move(t.Context(), old, feedread.MoveOptions{Self: movedSelf})
	require.NoError(t, err)

	out := written(t, moved.Channel, moved.Format)
	assert.Contains(t, out, podcast.GUID(server.URL), "the address that listeners have")
	assert.NotContains(t, out, server.URL)
	assert.Contains(t, codes(moved.Problems), "more-pages", "page 2 leads back to page 1")
	assert.Contains(t, codes(moved.Problems), "relative-url")
	assert.NotContains(t, fmt.Sprint(moved.Problems), token)
}

func TestMoveRemovesThePassword(t *testing.T) {
	const own, others = "https://ann:secret@cdn.example", "https://bob:his@cdn.example"
	for _, document := range []string{
		feedtest.RSS(`<image><url>OWN/logo.png</url></image>`,
			`<link>OWN/a b</link><guid>`+others+`</guid><enclosure url="OWN/1.mp3" type="audio/mpeg"/>`+
				`<description>&lt;img src="https://%61nn:secre&amp;#116;@cdn.example/1.png"&gt;</description>`+
				`<comments>"OWN/c"</comments><x:a xmlns:x="urn:x:x"><x:b href="OWN/b">OWN/t</x:b></x:a>`),
		`{"version": "https://jsonfeed.org/version/1.1", "title": "T", "home_page_url": "OWN/",
			"items": [{"id": "` + others + `", "content_text": "See OWN/1",
			"_x": {"url": "https:\/\/ann:secret@cdn.example\/b"}}]}`,
	} {
		pages := map[string]string{"/1": strings.ReplaceAll(document, "OWN", own)}
		moved, err := movePages(t, pages, feedread.MoveOptions{Self: movedSelf})
		require.NoError(t, err)
		out, problems := written(t, moved.Channel, moved.Format), fmt.Sprintf("%#v", moved.Problems)
		assert.NotContains(t, out+problems, "secre")
		assert.Contains(t, out, "https://cdn.example/1")
		assert.Contains(t, out, "https://cdn.example/b")
		assert.Contains(t, out, others)
		assert.Contains(t, problems, "your password was removed")
	}
}

func TestMoveRemovesThePasswordAfterARedirect(t *testing.T) {
	storage := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, feedtest.RSS("", "<link>https://ann:secret@cdn.example/1</link>"))
	}))
	defer storage.Close()
	site := httptest.NewServer(http.RedirectHandler(storage.URL, http.StatusFound))
	defer site.Close()

	client := &feedread.Client{AllowPrivate: true}
	old, err := client.Fetch(t.Context(), strings.Replace(site.URL, "//", "//ann:secret@", 1), feedread.Validators{})
	require.NoError(t, err)
	require.NotContains(t, old.URL, "secret", "another site is not sent the password")
	moved, err := client.Move(t.Context(), old, feedread.MoveOptions{})
	require.NoError(t, err)
	assert.Equal(t, "https://cdn.example/1", moved.Channel.Items[0].Link)
}
