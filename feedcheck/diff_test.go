package feedcheck

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/feedtest"
	"github.com/feed/feed/podcast"
)

// episodes returns the items with the given numbers. A higher number is newer.
func episodes(numbers ...int) (items []feed.Item) {
	for _, n := range numbers {
		items = append(items, feed.Item{
			ID:         fmt.Sprint("id", n),
			Title:      fmt.Sprint("T", n),
			Link:       fmt.Sprint("https://old.example/p/", n),
			Published:  testNow.AddDate(0, 0, n-100),
			Enclosures: []feed.Enclosure{{URL: fmt.Sprint("https://old.example/f/", n), Type: "audio/mpeg", Size: 9}},
		})
	}
	return items
}

// with applies edits to every item.
func with(items []feed.Item, edits ...func(*feed.Item)) []feed.Item {
	for i := range items {
		for _, edit := range edits {
			edit(&items[i])
		}
	}
	return items
}

func listChanges(d *Difference) string {
	var list []string
	for _, c := range d.Changes {
		list = append(list, c.Code+" "+c.Title)
	}
	return strings.Join(list, ", ")
}

func TestDiff(t *testing.T) {
	var (
		newID    = func(it *feed.Item) { it.ID += "x" }
		noID     = func(it *feed.Item) { it.ID = "" }
		linkAsID = func(it *feed.Item) { it.ID = it.Link }
		fileAsID = func(it *feed.Item) { it.ID = it.Enclosures[0].URL }
		newTitle = func(it *feed.Item) { it.Title += "!" }
		oneTitle = func(it *feed.Item) { it.Title = "Daily" }
		newLink  = func(it *feed.Item) { it.Link += ".html" }
		newHost  = func(it *feed.Item) { it.Link = strings.Replace(it.Link, "old", "new", 1) }
		homeLink = func(it *feed.Item) { it.Link = "https://old.example/" }
		newFile  = func(it *feed.Item) { it.Enclosures[0].URL += ".mp3" }
		newSize  = func(it *feed.Item) { it.Enclosures[0].Size++ }
		noSize   = func(it *feed.Item) { it.Enclosures[0].Size = 0 }
		noFile   = func(it *feed.Item) { it.Enclosures = nil }
		newZone  = func(it *feed.Item) { it.Published = it.Published.Add(9 * time.Hour) }
		noDate   = func(it *feed.Item) { it.Published = time.Time{} }
		rebuilt  = func(it *feed.Item) { it.ID, it.Published = it.ID+"x", testNow }
		siteLink = func(it *feed.Item) { it.Link = "https://old.example/show" }
		outside  = func(it *feed.Item) { it.Link = "https://news.example/story" }
		relative = func(it *feed.Item) { it.Link = strings.TrimPrefix(it.Link, "https://old.example") }
		picture  = func(it *feed.Item) { it.Enclosures = []feed.Enclosure{{URL: "/a.png", Type: "image/png"}} }
		e        = episodes
		posts    = func(numbers ...int) []feed.Item { return with(e(numbers...), noFile) }
	)
	const (
		unrelated  = "nothing-in-common Notes"
		oneRebuilt = "id-changed T1, date-changed T1"
		twoRebuilt = "id-changed T2, date-changed T2, " + oneRebuilt
	)
	for _, c := range []struct {
		name          string
		before, after []feed.Item
		want          string
		fails         bool
	}{
		{"new posts push old ones off", e(3, 2, 1), e(5, 4, 3), "", false},
		{"oldest first", e(1, 2, 3), e(2, 3, 4), "", false},
		{"order reversed", e(1, 2, 3), e(4, 3, 2), "", false},
		{"pinned post", e(1, 7, 6, 5), e(1, 8, 7, 6), "", false},
		{"no dates", with(e(3, 2, 1), noDate), with(e(4, 3, 2), noDate), "", false},
		{"all replaced by newer", e(2, 1), e(4, 3), unrelated, true},
		{"one link for all", with(e(2, 1), homeLink), with(e(3, 2), homeLink), "", false},
		{"one link, one item", with(e(1), homeLink), with(e(2), homeLink), unrelated, true},
		{"one title for all", with(e(2, 1), oneTitle), with(e(3, 2), oneTitle), "", false},
		{"one title, one item", with(e(1), oneTitle), with(e(2), oneTitle), unrelated, true},
		{"a title recurs", append(e(2), with(e(1), oneTitle)...), append(with(e(3), oneTitle), e(2)...), "", false},
		{"the site's link, one item", with(e(1), siteLink), with(e(2), siteLink), unrelated, true},
		{"a story is linked again", with(e(1), outside), with(e(2), outside), unrelated, true},
		{"a picture is used again", with(e(1), picture), with(e(2), picture), unrelated, true},
		{"repeated item", e(2, 2, 1), e(2, 2, 1), "", false},
		{"repeated new item", e(1), e(2, 2, 1), "", false},
		{"blank item", append(e(1), feed.Item{}), append([]feed.Item{{}}, e(1)...), "", false},
		{"edited", e(1), with(e(1), newTitle, newLink), "", false},
		{"link becomes the ID", with(e(1), noID), with(e(1), linkAsID), "", false},
		{"file becomes the ID", with(e(1), noID), with(e(1), fileAsID), "", false},
		{"size left out", e(1), with(e(1), noSize), "", false},

		{"new file", e(1), with(e(1), newFile), "enclosure-changed T1", false},
		{"new size", e(1), with(e(1), newSize), "enclosure-changed T1", false},
		{"new zone", e(1), with(e(1), newZone), "date-changed T1", false},

		{"by link", with(e(1), noFile), with(e(1), noFile, newID, newTitle), "id-changed T1", true},
		{"by file", e(1), with(e(1), newID, newTitle, newLink), "id-changed T1", true},
		{"by title and date", with(e(1), noFile), with(e(1), noFile, newID, newLink), "id-changed T1", true},
		{"by path", with(e(1), noFile), with(e(1), noFile, newID, newHost, newTitle), "id-changed T1", true},
		{
			"by title", with(e(1), noFile), with(e(1), noFile, newID, newLink, newZone),
			"id-changed T1, date-changed T1", true,
		},
		{"by link alone", posts(1), with(posts(1), rebuilt, newTitle), oneRebuilt, true},
		{"by relative link", with(posts(1), relative), with(posts(1), relative, rebuilt, newTitle), oneRebuilt, true},
		{"by file alone", e(1), with(e(1), rebuilt, newTitle, newLink), oneRebuilt, true},
		{"by most titles", posts(2, 1), with(posts(3, 2, 1), rebuilt, newLink), twoRebuilt, true},
		{"by most paths", posts(2, 1), with(posts(3, 2, 1), rebuilt, newHost, newTitle), twoRebuilt, true},
		{"no ID, new link", with(e(1), noID, noFile), with(e(1), noID, noFile, newHost), "id-changed T1", true},
		{"no ID, new file", with(e(1), noID), with(e(1), noID, newFile), "id-changed T1, enclosure-changed T1", true},
		{"second copy", e(1), append(e(1), with(e(1), newID)...), "id-changed T1", true},
		{"ID reused", e(1), append(with(e(2), func(it *feed.Item) { it.ID = "id1" }), e(1)...), "id-reused T2", true},
		{"new items share an ID", nil, with(e(3, 2), func(it *feed.Item) { it.ID = "id" }), "id-reused T2", true},
		{"file removed", e(1), with(e(1), noFile), "enclosure-removed T1", true},

		{"gone from the middle", e(4, 3, 2, 1), e(6, 5, 4, 2), "item-vanished T3", true},
		{"gone from the top", e(3, 2, 1), e(2, 1), "item-vanished T3", true},
		{"gone, oldest first", e(1, 2, 3), e(1, 2), "item-vanished T3", true},
		{"gone, no dates", with(e(3, 2, 1), noDate), with(e(3, 1), noDate), "item-vanished T2", true},
		{"emptied", e(2, 1), nil, "item-vanished T2, item-vanished T1", true},
		{"all replaced by older", e(4), e(2, 1), "item-vanished T4, " + unrelated, true},

		{"a show is cut short", e(3, 2, 1), e(3), "episodes-lost Notes", true},
		{"a show loses more than it gains", e(3, 2, 1), e(4, 3), "episodes-lost Notes", true},
		{"a blog is cut short", posts(3, 2, 1), posts(3), "feed-shrank Notes", false},
		{"no ID and no link", []feed.Item{{Title: "A"}}, []feed.Item{{ID: "x", Title: "A"}}, "id-changed A", false},
	} {
		const site = "https://old.example/show/"
		before := &feedread.Result{Channel: &feed.Channel{Title: "Notes", Link: site, Items: c.before}}
		d := Diff(before, &feedread.Result{Channel: &feed.Channel{Link: site, Items: c.after}})
		assert.Equal(t, c.want, listChanges(d), c.name)
		assert.Equal(t, c.fails, d.Err() != nil, c.name)
	}
}

func mustParse(t testing.TB, document string) *feedread.Result {
	t.Helper()
	res, err := feedread.Parse(strings.NewReader(document))
	require.NoError(t, err)
	return res
}

func TestDiffCounts(t *testing.T) {
	before := mustParse(t, rss("", post("c", -3), post("b", -4), post("a", -5)))
	after := mustParse(t, rss("", post("e", -1), post("d", -2), post("c", -3)))
	assert.Equal(t, &Difference{Matched: 1, Added: 2, FellOff: 2, Changes: []Change{}}, Diff(before, after))
}

func TestDiffOfCutOffFeed(t *testing.T) {
	whole := rss("", post("b", -1), post("a", -2))
	cut := whole[:strings.LastIndex(whole, "<item>")]
	assert.Equal(t, "item-vanished T", listChanges(Diff(mustParse(t, whole), mustParse(t, cut))))
}

func TestDiffPodcastGUID(t *testing.T) {
	const a, b = "9b024349-ccf0-5f69-a609-6b82873eab3c", "917393e3-1b1e-5cef-ace4-edaa54e1f810"
	show := func(guid string) *feedread.Result {
		return mustParse(t, rss(`<guid xmlns="https://podcastindex.org/namespace/1.0">`+guid+`</guid>`))
	}
	assert.Empty(t, Diff(show(a), show(a)).Changes)
	assert.Equal(t, []Change{{feed.Error, "podcast-guid-changed", "Notes", a, b}}, Diff(show(a), show(b)).Changes)
	assert.Len(t, Diff(show(a), mustParse(t, rss(""))).Changes, 1)

	at := func(self string, extensions ...feed.Extension) *feedread.Result {
		c := &feed.Channel{Self: self, Items: episodes(1), Extensions: extensions}
		return &feedread.Result{Channel: c}
	}
	const old, moved = "https://old.example/feed", "https://new.example/feed"
	assert.ErrorContains(t, Diff(at(old), at(moved)).Err(), "podcast-guid-changed")
	assert.NoError(t, Diff(at(old), at(moved, podcast.Show{GUID: podcast.GUID(old)})).Err())
	assert.NoError(t, Diff(at(old), at("http://old.example/feed/")).Err())
	assert.NoError(t, Diff(at(old), at("")).Err())
	assert.Error(t, Diff(at(old), at("", podcast.Show{GUID: a})).Err())
}

func TestDiffStrictAndIgnore(t *testing.T) {
	before, after := mustParse(t, rss("", post("b", -1), post("a", -2))), mustParse(t, rss("", post("b", -1)))
	assert.NoError(t, Diff(before, after).Err())
	assert.ErrorContains(t, DiffWith(before, after, &Options{Strict: true}).Err(), "feed-shrank")
	assert.NoError(t, DiffWith(before, after, &Options{Strict: true, Ignore: []string{"feed-shrank"}}).Err())
}

func TestDiffAcrossFormats(t *testing.T) {
	in := func(f feed.Format) *feedread.Result {
		var b strings.Builder
		require.NoError(t, feed.New("Notes", "https://old.example/", "About").Add(episodes(1)...).Encode(&b, f))
		return mustParse(t, b.String())
	}
	assert.Empty(t, Diff(in(feed.RSS2), in(feed.JSON)).Changes)
	assert.Equal(t, "id-changed T1", listChanges(Diff(in(feed.RSS2), in(feed.Atom))), "Atom needs an IRI")
}

// Every real feed equals itself, and a new post on top is no change.
func TestDiffCorpus(t *testing.T) {
	files, err := filepath.Glob(filepath.Join(feedtest.Shared(t, "corpus"), "*", "*"))
	require.NoError(t, err)
	read := 0
	for _, file := range files {
		data, err := os.ReadFile(file)
		require.NoError(t, err)
		res, err := feedread.Parse(bytes.NewReader(data))
		if err != nil {
			continue // OPML, or the index
		}
		read++
		next := &feedread.Result{Channel: new(*res.Channel)}
		next.Channel.Items = slices.Concat(episodes(99), res.Channel.Items)
		d := Diff(res, next)
		assert.Equal(t, &Difference{Matched: d.Matched, Added: 1, Changes: []Change{}}, d, file)
	}
	assert.NotZero(t, read)
}

func TestDiffHidesTheTokenOfTheFeed(t *testing.T) {
	const (
		address = "https://example.com/members/f3a9c1d7e5b24680aa17/feed.xml"
		hidden  = "https://example.com/members/…/"
		other   = "https://cdn.example/0123456789abcdef0123.mp3?v=2"
	)
	for _, c := range []struct{ name, base, attr, self string }{
		{"base", address + "?a=b", "", "https://example.com/feed.xml"},
		{"relative xml:base", address, `xml:base="./"`, "https://example.com/feed.xml"},
		{"self link", "", "", address},
	} {
		read := func(id, file string) *feedread.Result {
			res, err := feedread.Parser{Base: c.base}.Parse(strings.NewReader(
				`<feed xmlns="http://www.w3.org/2005/Atom" ` + c.attr + `><link rel="self" href="` + c.self + `"/>` +
					`<entry>` + id + `<link href="1"/><link rel="enclosure" href="` + file + `"/></entry></feed>`))
			require.NoError(t, err)
			return res
		}
		assert.Equal(t, []Change{
			{feed.Error, "id-changed", hidden + "1", hidden + "1", "urn:x:1"},
			{feed.Warning, "enclosure-changed", hidden + "1",
				hidden + "1.mp3 (no type, 0 bytes)", other + " (no type, 0 bytes)"},
		}, Diff(read("", "1.mp3"), read("<id>urn:x:1</id>", other)).Changes, c.name)
	}
}
