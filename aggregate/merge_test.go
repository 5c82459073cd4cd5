package aggregate_test

import (
	"bytes"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/aggregate"
	"github.com/feed/feed/ext"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/feedtest"
)

func TestOrderSourceAndAuthor(t *testing.T) {
	w := newWeb(t)
	w.serve("/a", "<managingEditor>ann@site.example (Ann)</managingEditor>", item("1", "a1", 1), item("2", "a2", 3), item("3", "a3", 3))
	w.serve("/b", item("1", "b1", 3, "<author>bob@site.example (Bob)</author>"), item("2", "b2", 4), item("3", "b3", 2, `<source url="https://c.example/feed">c</source>`))
	sources := w.sources("/a", "/b", "/a")
	sources[1].Title = "Bee"
	a := refreshed(t, aggregate.Config{Limit: 5}, sources)

	var got []string
	for _, it := range a.Channel().Items {
		got = append(got, it.Title+" by "+it.Authors[0].Name+" in "+it.Source.Title)
	}
	assert.Equal(t, []string{"b2 by Bee in Bee", "a2 by Ann in a", "a3 by Ann in a", "b1 by Bob in Bee", "b3 by Bee in Bee"}, got)
	assert.Equal(t, []feed.Link{{Rel: "via", URL: "https://c.example/feed", Title: "c"}}, a.Channel().Items[4].Links)
	assert.Equal(t, feed.Source{Title: "a", Link: "https://site.example/", Self: w.URL + "/a"}, a.Channel().Items[1].Source)
	assert.Contains(t, written(t, a), `"_source": {`)
	assert.Len(t, a.Status(), 2)
}

func TestSamePostAppearsOnce(t *testing.T) {
	w := newWeb(t)
	w.serve("/a",
		item("1", "By link", 9, link("https://site.example/1/")),
		item("tag:site.example,2024:2", "By ID", 8, link("https://site.example/2")),
		item("1", "By link", 9, link("https://site.example/1/")),
		item("3", "Ann on the news", 7, link("https://news.example/")),
	)
	w.serve("/b",
		item("x", "By  LINK", 9, link("http://site.example/1?utm_source=b")),
		item("tag:site.example,2024:2", "Ann: By ID", 8, link("https://site.example/2")),
		item("y", "Bob on the news", 6, link("https://news.example/")),
	)
	a := refreshed(t, aggregate.Config{}, w.sources("/a", "/b"))
	assert.Equal(t, []string{"By link", "By ID", "Ann on the news", "Bob on the news"}, titles(a))
	before := idsByTitle(a)
	assert.Equal(t, "tag:site.example,2024:2", before["By ID"])

	w.serve("/a")
	require.NoError(t, a.Refresh(t.Context()))
	assert.Equal(t, before["By link"], idsByTitle(a)["By  LINK"], "the other copy takes over under the same ID")
}

func TestDifferentPostsWithOneID(t *testing.T) {
	w := newWeb(t)
	const id = "http://localhost/?p=1"
	w.serve("/a", item("1", "a1", 1), item(id, "a2", 2, link("https://a.example/2")), item("9", "a3", 3), item("9", "a4", 4))
	w.serve("/b", item("1", "b1", 1), item(id, "b2", 2, link("https://b.example/2")))
	a := refreshed(t, aggregate.Config{}, w.sources("/a", "/b"))
	ids := idsByTitle(a)
	assert.Len(t, slices.Compact(slices.Sorted(maps.Values(ids))), 6)
	assert.Equal(t, id, ids["a2"])
	assert.Equal(t, ids["b1"], idsByTitle(refreshed(t, aggregate.Config{}, w.sources("/b")))["b1"], "an ID does not depend on the list")

	w.serve("/a", item("1", "a1, edited", 1))
	require.NoError(t, a.Refresh(t.Context()))
	assert.Equal(t, map[string]string{"a1, edited": ids["a1"], "b1": ids["b1"], "b2": ids["b2"]}, idsByTitle(a))
}

func TestUndatedAndFutureItems(t *testing.T) {
	t.Parallel()
	w := newWeb(t)
	due := time.Now().Add(3 * time.Second).Truncate(time.Second)
	old := []string{item("z", "z", 0), item("a", "a", 0), item("m", "m", 0), item("f", "future", 0, "<pubDate>"+feed.FormatRFC822(due)+"</pubDate>")}
	w.serve("/a", old...)
	a := refreshed(t, aggregate.Config{}, w.sources("/a"))
	items := a.Channel().Items
	if time.Now().Before(due) {
		assert.Len(t, items, 3)
	}
	seen := items[len(items)-1].Published
	assert.WithinRange(t, seen, due.Add(-4*time.Second), time.Now())

	time.Sleep(max(time.Until(due), time.Until(seen)) + time.Second)
	assert.Contains(t, titles(a), "future")
	w.serve("/a", append(old[:3], item("n", "new", 0))...)
	require.NoError(t, a.Refresh(t.Context()))
	assert.Equal(t, []string{"new", "z", "a", "m"}, titles(a))
	assert.Equal(t, seen, a.Channel().Items[1].Published)
}

func TestForeignMarkup(t *testing.T) {
	w := newWeb(t)
	w.serve("/a", item("1", "&lt;T&gt; in Go", 1, link("https://site.example/p/"),
		`<description><![CDATA[<p onclick="evil()">Hi <a href="javascript:evil()">x</a><img src="cat.png"><video><source src="javascript:evil()"></video><script>evil()</script><iframe src="https://evil.example/"></iframe>]]></description>`,
		`<comments>data:text/html,evil</comments><enclosure url="javascript:evil()" type="audio/mpeg"/><atom:link rel="related" href="file:///evil"/>`,
		`<category domain="javascript:evil()">go</category><source url="javascript:evil()">x</source>`,
		`<x:evil>1</x:evil><script xmlns="http://www.w3.org/1999/xhtml">evil()</script><atom:content type="html">&lt;script>evil()&lt;/script></atom:content>`,
		`<media:content url="https://site.example/v.mp4" medium="video" x:a="evil"><media:description type="html">&lt;script>evil()&lt;/script>Clip</media:description></media:content>`,
	))
	a := refreshed(t, aggregate.Config{}, w.sources("/a"))
	assert.NotContains(t, written(t, a), "evil")
	it := a.Channel().Items[0]
	assert.Regexp(t, `^<p>Hi x<img src="https://site.example/p/cat.png">`, it.Summary.HTML())
	assert.Equal(t, "<T> in Go", it.Title)
	media, _ := ext.Find[ext.Media](it.Extensions)
	require.Len(t, media.Contents, 1)
	assert.Equal(t, "https://site.example/v.mp4", media.Contents[0].URL)
}

func TestSecretsStayOut(t *testing.T) {
	const token = "f3a9c1d7e5b24680aa17"
	w := newWeb(t)
	for address, secret := range map[string]string{
		strings.Replace(w.URL, "//", "//ann:hunter2@", 1) + "/feed": "hunter2",
		w.URL + "/feed?token=abc":                                   "abc",
		w.URL + "/feed?format=rss&u=" + token:                       token,
		w.URL + "/" + token + "/feed":                               token,
		w.URL + "/private/opensesame/feed":                          "opensesame",
		w.URL + "/feed?api_key=a%2Fb%2Bc%3Ddefgh":                   "defgh",
		w.URL + "/feed?t=9f8e7d6c5b4a":                              "9f8e7d6c5b4a",
		w.URL + "/feed?k=QWERTYUIOPASDFGH":                          "QWERTY",
		w.URL + "/feed?n=1234567890":                                "1234567890",
		w.URL + "/feed?feed=" + token:                               token,
		w.URL + "/feed." + token + ".xml":                           token,
	} {
		echo := strings.ReplaceAll(address, "&", "&amp;")
		_, query, _ := strings.Cut(echo, "?")
		body := `<rss version="2.0" xmlns:atom="http://www.w3.org/2005/Atom"><channel><title>Members</title><atom:id>` + echo + `</atom:id><atom:link rel="self" href="` + echo + `"/>` +
			item(echo+"#1", "Bonus", 1, link("1.html"), `<enclosure url="https://cdn.example/1.mp3?dl=1&amp;`+query+`" type="audio/mpeg"/>`,
				`<description><![CDATA[Your feed: <a href="`+echo+`">`+echo+`</a> or podcast`+echo[len("http"):]+`]]></description>`) + `</channel></rss>`
		for _, path := range []string{"/feed", "/" + token + "/feed", "/private/opensesame/feed", "/feed." + token + ".xml"} {
			w.handle(path, document(body))
		}
		a := refreshed(t, aggregate.Config{}, []aggregate.Source{{URL: address, Title: address, AllowPrivate: true}})
		require.Equal(t, []string{"Bonus"}, titles(a))
		it := a.Channel().Items[0]
		assert.Equal(t, "Members", it.Source.Title)
		assert.Empty(t, it.Source.Self)
		assert.Contains(t, it.Enclosures[0].URL, "https://cdn.example/1.mp3?dl=1")

		var list strings.Builder
		require.NoError(t, a.Rank(aggregate.Topic{"bonus"}).OPML("Bonus").Encode(&list))
		assert.NotContains(t, strings.ReplaceAll(written(t, a), strings.TrimPrefix(it.ID, "urn:uuid:"), "")+list.String(), secret, address)
	}
}

func TestPublicFeedsKeepTheirURLs(t *testing.T) {
	w := newWeb(t)
	for _, path := range []string{
		"/acme/my-code/releases.atom", "/acme/jwt-token/releases.atom", "/category/code/python/feed", "/acme/MyRepo2020/releases.atom",
		"/feeds/8699431508730375743/posts/default", "/top-10s-of-the-1990s-and-2000s/feed",
	} {
		post := w.URL + strings.TrimSuffix(path, ".atom") + "/1?code=AB12&Signature=x"
		w.serve(path, `<atom:link rel="self" href="https://site.example/f3a9c1d7e5b24680aa17"/>`, item("tag:site.example,2024:"+path, "post", 1,
			link(strings.ReplaceAll(post, "&", "&amp;")), `<enclosure url="https://cdn.example/f3a9c1d7e5b24680aa17.mp3"/>`))
		a := refreshed(t, aggregate.Config{}, w.sources(path+"?id=12345678"))
		it := a.Channel().Items[0]
		assert.Equal(t, post, it.Link)
		assert.Equal(t, "tag:site.example,2024:"+path, it.ID)
		assert.Len(t, it.Enclosures, 1)
	}
}

func TestRealFeedsLoseNothing(t *testing.T) {
	files, err := filepath.Glob(filepath.Join(feedtest.Shared(t, "corpus/real"), "*"))
	require.NoError(t, err)
	w, merged := newWeb(t), 0
	for _, file := range files {
		data, err := os.ReadFile(file)
		require.NoError(t, err)
		read, err := feedread.Parser{Base: w.URL + "/feed"}.Parse(bytes.NewReader(data))
		if err != nil {
			continue // a list, or the expected values
		}
		w.handle("/feed", document(string(data)))
		items := refreshed(t, aggregate.Config{Limit: 1000}, w.sources("/feed")).Channel().Items
		for _, want := range read.Channel.Items {
			assert.True(t, want.Published.After(time.Now()) || slices.ContainsFunc(items, func(it feed.Item) bool {
				return strings.TrimSpace(it.Title) == strings.TrimSpace(want.Title) && (it.Link != "" || want.Link == "") && len(it.Enclosures) == len(want.Enclosures)
			}), "%s: %s", file, want.Title)
		}
		merged += len(items)
	}
	assert.Greater(t, merged, 1000)
}

func TestSameTitleAndLink(t *testing.T) {
	w := newWeb(t)
	const bare = "0f8fad5b-d9cb-469f-a165-70867728950e"
	home := link("https://site.example/")
	w.serve("/a", item("1", "Weekly", 8, home), item("2", "Pilot", 7, home), item(bare, "Note", 6),
		item("3", "Live", 5, `<enclosure url="5.mp3"/>`), item("3", "Live", 4, `<enclosure url="4.mp3"/>`))
	w.serve("/b", item("1", "Weekly", 1, home), item("2", "Pilot", 7, home), item(bare, "Note", 6))
	assert.Equal(t, []string{"Weekly", "Pilot", "Note", "Live", "Live", "Weekly"}, titles(refreshed(t, aggregate.Config{}, w.sources("/a", "/b"))))
}

func TestNoSourceSpeaksForAnother(t *testing.T) {
	site, spam := newWeb(t), newWeb(t)
	post := site.URL + "/p"
	site.serve("/", item(post, "Post", 1, link(post), "<description>real</description>"))
	for _, forged := range []string{item(post, "Post", 1, link(spam.URL+"/buy")), item("1", "Post", 1, link(post))} {
		spam.serve("/", forged)
		items := refreshed(t, aggregate.Config{}, append(spam.sources("/"), site.sources("/")...)).Channel().Items
		require.Len(t, items, 1)
		assert.Equal(t, "real", items[0].Summary.Plain())
	}
}

func TestAnIDThatWasHandedOutStays(t *testing.T) {
	w, answer := newWeb(t), make(chan struct{})
	const id = "http://localhost/?p=1"
	w.handle("/slow", func(rw http.ResponseWriter, r *http.Request) {
		<-answer
		document(rss("slow", item("17", "same", 1, link("https://site.example/1")), item(id, "slow", 2)))(rw, r)
	})
	w.serve("/quick", item("99", "same", 1, link("https://site.example/1")), item(id, "quick", 2))
	var a *aggregate.Aggregator
	var during map[string]string
	config := aggregate.Config{Dir: t.TempDir(), OnPoll: func(s aggregate.Status) {
		if s.Name == "quick" {
			during = idsByTitle(a)
			close(answer)
		}
	}}
	a = start(t, config, w.sources("/slow", "/quick"))
	require.NoError(t, a.Refresh(t.Context()))
	assert.Len(t, during, 2)
	assert.Subset(t, idsByTitle(a), during)
	assert.Equal(t, idsByTitle(a), idsByTitle(start(t, config, w.sources("/slow", "/quick"))))
}

func TestIDsOutlastChangesInTheSource(t *testing.T) {
	home := link("https://site.example/")
	for name, items := range map[string][2]string{
		"one guid": {item("1", "One", 0), item("1", "Two", 0)},
		"one link": {item("", "One", 1, home), item("", "Two", 2, home)},
	} {
		w := newWeb(t)
		config := aggregate.Config{Dir: t.TempDir()}
		known := map[string]feed.Item{}
		for _, present := range [][]string{items[:1], {items[1], items[0]}, items[1:], nil, items[:]} {
			w.serve("/a", present...)
			merged := refreshed(t, config, w.sources("/a")).Channel().Items
			require.Len(t, merged, len(present))
			for _, it := range merged {
				if before, ok := known[it.Title]; ok {
					assert.Equal(t, before, it, name)
				}
				known[it.Title] = it
			}
		}
		assert.NotEqual(t, known["One"].ID, known["Two"].ID, name)
	}
}

func TestThreadsHold(t *testing.T) {
	w := newWeb(t)
	w.serve("/a", item("1", "Post", 1), item("2", "Reply", 2, `<in-reply-to xmlns="http://purl.org/syndication/thread/1.0" ref="1"/>`))
	a := refreshed(t, aggregate.Config{}, w.sources("/a"))
	assert.Contains(t, written(t, a), `ref="`+idsByTitle(a)["Post"])
}

func TestTopic(t *testing.T) {
	assert.Equal(t, aggregate.Topic{"go", "rust"}, aggregate.ParseTopic(" go  rust"))
	topic := aggregate.ParseTopic("go, web feeds,, C++, straße, 東京")
	for text, want := range map[string]bool{
		"Go, again": true, "A good ago go": true, "good, ago": false, "Web\nFeeds": true, "web of feeds": false,
		"c++20": true, "objc++": false, "STRASSE": true, "今日の東京は": true,
	} {
		assert.Equal(t, want, topic.Match(feed.Item{Title: text}), text)
	}
	assert.True(t, topic.Match(feed.Item{Categories: []feed.Category{{Term: "GO"}}}))
	assert.True(t, topic.Match(feed.Item{Content: feed.HTML("<p>web <b>feeds</b></p>")}))
	assert.False(t, topic.Match(feed.Item{Content: feed.HTML(`<a href="/go">x</a>`)}))
}

func TestFilterAndRank(t *testing.T) {
	w := newWeb(t)
	w.serve("/a", item("1", "Go", 1), item("2", "Rust", 9))
	w.serve("/b", item("1", "Go 2", 2), item("2", "Go 3", 3), item("3", "Cats", 9))
	w.serve("/c", item("1", "Cats", 9))
	w.serve("/d", item("1", "Go 4", 4))
	topic := aggregate.Topic{"go"}
	a := refreshed(t, aggregate.Config{Filter: topic.Match, Limit: 3}, w.sources("/a", "/b", "/c", "/d"))
	assert.Equal(t, []string{"Go 4", "Go 3", "Go 2"}, titles(a))

	ranking := a.Rank(topic)
	assert.Equal(t, 2, ranking[0].Matches)
	assert.Equal(t, []aggregate.Source{{URL: w.URL + "/b", Title: "b"}, {URL: w.URL + "/d", Title: "d"}, {URL: w.URL + "/a", Title: "a"}},
		aggregate.Sources(&feed.OPML{Outlines: []feed.Outline{{Text: "Folder", Children: ranking.OPML("Go").Outlines}}}))
	assert.Len(t, a.Rank(aggregate.Topic{"cats"}), 2, "whatever the filter")
}
