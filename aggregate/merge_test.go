package aggregate_test

import (
	"bytes"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/aggregate"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/feedtest"
	"github.com/feed/feed/sanitize"
)

func TestOrderSourceAndAuthor(t *testing.T) {
	w := newWeb(t)
	w.serve("/a", "<managingEditor>ann@site.example (Ann)</managingEditor>",
		item("1", "a1", 1), item("2", "a2", 3), item("3", "a3", 3))
	w.serve("/b", item("1", "b1", 3, "<author>bob@site.example (Bob)</author>"), item("2", "b2", 4),
		item("3", "b3", 2, `<source url="https://c.example/feed">c</source>`))
	sources := w.sources("/a", "/b", "/a")
	sources[1].Title = "Bee"
	a := refreshed(t, aggregate.Config{Limit: 5}, sources)

	var got []string
	items := a.Channel().Items
	for _, it := range items {
		got = append(got, it.Title+" by "+it.Authors[0].Name+" in "+it.Source.Title)
	}
	assert.Equal(t, []string{
		"b2 by Bee in Bee", "a2 by Ann in a", "a3 by Ann in a", "b1 by Bob in Bee", "b3 by Bee in Bee",
	}, got)
	assert.Equal(t, []feed.Link{{Rel: "via", URL: "https://c.example/feed", Title: "c"}}, items[4].Links)
	assert.Equal(t, feed.Source{ID: siteLink, Title: "a", Link: siteLink, Self: w.URL + "/a", Updated: items[1].Published},
		items[1].Source)
	assert.Contains(t, written(t, a), `"_source": {`)
	assert.Len(t, a.Status(), 2)
}

func TestUndatedAndFutureItems(t *testing.T) {
	synctest.Test(t, testUndatedAndFutureItems)
}

func testUndatedAndFutureItems(t *testing.T) {
	seen := time.Now().UTC()
	due := seen.Add(time.Hour)
	old := []string{item("z", "z", 0), item("a", "a", 0), item("m", "m", 0), item("f", "future", 0, pubDate(due))}
	body := rss("a", old...)
	a := refreshed(t, opening(&body), []aggregate.Source{{File: "a"}})
	assert.Equal(t, []string{"z", "a", "m"}, titles(a))
	assert.Equal(t, seen, a.Channel().Items[0].Published)

	time.Sleep(time.Until(due))
	assert.Contains(t, titles(a), "future", "without another poll")
	body = rss("a", append(old[:3], item("n", "new", 0))...)
	require.NoError(t, a.Refresh(t.Context()))
	assert.Equal(t, []string{"new", "z", "a", "m"}, titles(a))
	assert.Equal(t, seen, a.Channel().Items[1].Published)
}

// many returns n items with the given title, and with the given date unless that is zero.
func many(n int, title string, date time.Time) string {
	var b strings.Builder
	for i := range n {
		b.WriteString(item(title+strconv.Itoa(i), title, 0, pubDate(date)))
	}
	return b.String()
}

func countTitles(a *aggregate.Aggregator) map[string]int {
	count := map[string]int{}
	for _, title := range titles(a) {
		count[title]++
	}
	return count
}

func TestUndatedBacklogIsNotNews(t *testing.T) {
	w := newWeb(t)
	w.serve("/a", many(45, "recent", time.Now().Add(-time.Minute)))
	w.serve("/b", many(45, "old", time.Now().AddDate(-1, 0, 0)))
	w.serve("/new", many(100, "backlog", time.Time{}))
	config, sources := aggregate.Config{Dir: t.TempDir()}, w.sources("/new", "/a", "/b")
	refreshed(t, config, sources[1:])

	for _, a := range []*aggregate.Aggregator{refreshed(t, config, sources), start(t, config, sources)} {
		assert.Equal(t, map[string]int{"recent": 45, "old": 45, "backlog": 10}, countTitles(a))
		assert.Equal(t, "recent", titles(a)[0])
	}
	w.serve("/new", many(1, "news", time.Time{}), many(100, "backlog", time.Time{}))
	assert.Equal(t, "news", titles(refreshed(t, config, sources))[0])
}

func TestBacklogAfterABadFirstResponse(t *testing.T) {
	backlog := rss("New", many(100, "backlog", time.Time{}))
	for _, first := range []string{rss("New"), backlog[:len(backlog)/10]} {
		w := newWeb(t)
		w.serve("/a", many(100, "recent", time.Now().Add(-time.Minute)))
		w.handle("/new", document(first))
		config, sources := aggregate.Config{Dir: t.TempDir()}, w.sources("/new", "/a")
		refreshed(t, config, sources)
		w.handle("/new", document(backlog))
		assert.Equal(t, map[string]int{"recent": 100}, countTitles(refreshed(t, config, sources)))
	}
}

func TestNoSourceFillsTheFeed(t *testing.T) {
	for age, want := range map[time.Duration]map[string]int{
		time.Minute:         {"flood": 50, "other": 50},
		6 * 24 * time.Hour:  {"flood": 50, "other": 50},
		30 * 24 * time.Hour: {"flood": 100},
	} {
		w := newWeb(t)
		w.serve("/flood", many(150, "flood", time.Now().Add(-time.Second)))
		w.serve("/other", many(60, "other", time.Now().Add(-age)))
		a := refreshed(t, aggregate.Config{}, w.sources("/flood", "/other"))
		assert.Equal(t, want, countTitles(a), age)
		assert.True(t, slices.IsSorted(titles(a)), "newest first")
	}
}

func TestItemsKeepTheirLanguage(t *testing.T) {
	w := newWeb(t)
	w.serve("/a", "<language>de</language>", item("1", "Brot", 3))
	w.handle("/b", document(`{"version": "https://jsonfeed.org/version/1.1", "title": "b", "language": "en", "items": [
		{"id": "1", "language": "fr", "date_published": "2024-03-02T00:00:00Z"},
		{"id": "2", "date_published": "2024-03-01T00:00:00Z"}]}`))
	config := aggregate.Config{Dir: t.TempDir()}
	refreshed(t, config, w.sources("/a", "/b"))
	var got []string
	for _, it := range start(t, config, w.sources("/a", "/b")).Channel().Items {
		got = append(got, it.Language)
	}
	assert.Equal(t, []string{"de", "fr", "en"}, got)
}

// TestRealFeedsLoseNothing serves each feed at the path of its own self link.
func TestRealFeedsLoseNothing(t *testing.T) {
	t.Parallel()
	files, err := filepath.Glob(filepath.Join(feedtest.Shared(t, "corpus/real"), "*"))
	require.NoError(t, err)
	w, merged, waiting := newWeb(t), 0, 0
	for _, file := range files {
		data, err := os.ReadFile(file)
		require.NoError(t, err)
		read, err := feedread.Parse(bytes.NewReader(data))
		if err != nil {
			continue // a list, or the expected values
		}
		self, err := url.Parse(read.Channel.Self)
		require.NoError(t, err)
		path := "/" + strings.TrimPrefix(self.RequestURI(), "/")
		read, err = feedread.Parser{Base: w.URL + path}.Parse(bytes.NewReader(data))
		require.NoError(t, err)
		read.FillFromModules()
		source, err := read.Channel.Repaired()
		require.NoError(t, err)
		if slices.ContainsFunc(read.Problems, func(p feed.Problem) bool { return p.Code == "cut-item" && p.Path != "" }) {
			source.Items = source.Items[:len(source.Items)-1]
		}

		w.handle("*", document(string(data)))
		a := refreshed(t, aggregate.Config{Limit: 1000}, w.sources(path))
		if errors.Is(a.Status()[0].Err, aggregate.ErrMayBePrivate) {
			waiting++
			a = refreshed(t, aggregate.Config{Limit: 1000}, public(w.sources(path)))
		}
		assert.NotContains(t, codes(a.Status()[0]), "over-limit", file)
		items := a.Channel().Items
		for _, want := range source.Items {
			isWhole := func(it feed.Item) bool {
				return it.Title == want.Title && (it.Link == want.Link || want.Link == "") &&
					(it.Image == want.Image || want.Image == "") && slices.Equal(it.Enclosures, want.Enclosures) &&
					it.Summary == sanitized(want.Summary) && it.Content == sanitized(want.Content)
			}
			assert.True(t, want.Published.After(time.Now()) || slices.ContainsFunc(items, isWhole), "%s: %s", file, want.Title)
		}
		merged += len(items)
	}
	t.Logf("%d items; %d feeds waited for a mark", merged, waiting)
	assert.Greater(t, merged, 1000)
	assert.Less(t, waiting, 10)
}

func sanitized(t feed.Text) feed.Text {
	if t.IsHTML() {
		return sanitize.HTML(t.HTML())
	}
	return t
}
