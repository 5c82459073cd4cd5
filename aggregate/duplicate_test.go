package aggregate_test

import (
	"maps"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/aggregate"
)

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

	w.serve("/a", item("4", "Something else", 1))
	require.NoError(t, a.Refresh(t.Context()))
	assert.Equal(t, before["By link"], idsByTitle(a)["By  LINK"], "the other copy takes over under the same ID")
}

func TestDifferentPostsWithOneID(t *testing.T) {
	w := newWeb(t)
	const id = "http://localhost/?p=1"
	w.serve("/a", item("1", "a1", 1), item(id, "a2", 2, link("https://a.example/2")),
		item("9", "a3", 3), item("9", "a4", 4))
	w.serve("/b", item("1", "b1", 1), item(id, "b2", 2, link("https://b.example/2")))
	a := refreshed(t, aggregate.Config{}, w.sources("/a", "/b"))
	ids := idsByTitle(a)
	assert.Len(t, slices.Compact(slices.Sorted(maps.Values(ids))), 6)
	assert.Equal(t, id, ids["a2"])
	alone := refreshed(t, aggregate.Config{}, w.sources("/b"))
	assert.Equal(t, ids["b1"], idsByTitle(alone)["b1"], "an ID does not depend on the list")

	w.serve("/a", item("1", "a1, edited", 1))
	require.NoError(t, a.Refresh(t.Context()))
	assert.Equal(t, map[string]string{"a1, edited": ids["a1"], "b1": ids["b1"], "b2": ids["b2"]}, idsByTitle(a))
}

func TestSameTitleAndLink(t *testing.T) {
	w := newWeb(t)
	const bare = "0f8fad5b-d9cb-469f-a165-70867728950e"
	home := link("https://site.example/")
	w.serve("/a", item("1", "Weekly", 8, home), item("2", "Pilot", 7, home), item(bare, "Note", 6),
		item("3", "Live", 5, `<enclosure url="5.mp3"/>`), item("3", "Live", 4, `<enclosure url="4.mp3"/>`))
	w.serve("/b", item("1", "Weekly", 1, home), item("2", "Pilot", 7, home), item(bare, "Note", 6))
	a := refreshed(t, aggregate.Config{}, w.sources("/a", "/b"))
	assert.Equal(t, []string{"Weekly", "Pilot", "Note", "Live", "Live", "Weekly"}, titles(a))
}

func TestNoSourceSpeaksForAnother(t *testing.T) {
	site, spam := newWeb(t), newWeb(t)
	post := site.URL + "/p"
	site.serve("/", item(post, "Post", 1, link(post), "<description>real</description>"))
	for _, forged := range []string{item(post, "Post", 1, link(spam.URL+"/buy")), item("1", "Post", 1, link(post))} {
		spam.serve("/", forged)
		sources := append(spam.sources("/"), site.sources("/")...)
		items := refreshed(t, aggregate.Config{}, sources).Channel().Items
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
		for _, present := range [][]string{items[:1], {items[1], items[0]}, items[1:], {item("3", "Other", 3)}, items[:]} {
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

func TestServedPostStaysWithItsSource(t *testing.T) {
	const id = "urn:uuid:0f8fad5b-d9cb-469f-a165-70867728950e"
	for name, steps := range map[string]func(own string) []string{
		"a copy":            func(own string) []string { return []string{item(id, "Post", 5, own)} },
		"a back-dated copy": func(own string) []string { return []string{item(id, "Post", 1, own)} },
		"a scheduled copy": func(own string) []string {
			return []string{item(id, "Post", 0, own, pubDate(time.Now().Add(time.Hour)))}
		},
		"an older post, edited to match": func(own string) []string {
			return []string{item("1", "Post", 5, own), item(id, "Post", 5, own)}
		},
	} {
		t.Run(name, func(t *testing.T) {
			site, spam := newWeb(t), newWeb(t)
			site.serve("/", item(id, "Post", 5, link("https://site.example/p"), "<description>real</description>"))
			spam.serve("/", item("1", "Own", 5, link(spam.URL+"/buy")))
			config := aggregate.Config{Dir: t.TempDir()}
			sources := append(spam.sources("/"), site.sources("/")...)
			running := refreshed(t, config, sources)
			want := running.Channel().Items[1]
			require.Equal(t, id, want.ID)

			for _, forged := range steps(link(spam.URL + "/buy")) {
				spam.serve("/", forged)
				assert.Contains(t, refreshed(t, config, sources).Channel().Items, want, "after a restart")
				require.NoError(t, running.Refresh(t.Context()))
				assert.Contains(t, running.Channel().Items, want)
			}
		})
	}
}
