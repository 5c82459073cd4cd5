package aggregate_test

import (
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"net/http"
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
)

// A world has posts that come and go in a few sources. A post is known by its title.
type world struct {
	random  *rand.Rand
	sources map[string][]int // the posts of each
}

const worldPosts = 12

// step adds a post to a source, or removes it.
func (w *world) step() {
	name, post := string(rune('a'+w.random.IntN(4))), w.random.IntN(worldPosts)
	if i := slices.Index(w.sources[name], post); i >= 0 {
		w.sources[name] = slices.Delete(w.sources[name], i, i+1)
	} else {
		w.sources[name] = append(w.sources[name], post)
	}
}

func (w *world) open(name string) (io.ReadCloser, error) {
	var items []string
	for _, post := range w.sources[name] {
		guid := name + strconv.Itoa(post)
		switch {
		case post%4 == 0:
			guid = fmt.Sprint("tag:site.example,2024:", post) // the same in all sources
		case post%4 == 1:
			guid = fmt.Sprint("https://", name, ".example/", post)
		case post%4 == 2 && post/4 == int(name[0])%3:
			guid = "tag:site.example,2024:contested" // in another source, another post has it
		}
		items = append(items, item(guid, strconv.Itoa(post), 1+2*post, link(siteLink+strconv.Itoa(post))))
	}
	return io.NopCloser(strings.NewReader(rss(name, items...))), nil
}

// newest returns the titles that a list of sources should give.
func (w *world) newest(list []aggregate.Source, limit int) (titles []string) {
	for post := worldPosts - 1; post >= 0 && len(titles) < limit; post-- {
		if slices.ContainsFunc(list, func(s aggregate.Source) bool { return slices.Contains(w.sources[s.File], post) }) {
			titles = append(titles, strconv.Itoa(post))
		}
	}
	return titles
}

// TestRandomHistories runs three merged feeds in one folder, each with changing lists and limits.
func TestRandomHistories(t *testing.T) {
	t.Parallel()
	synctest.Test(t, testRandomHistories)
}

func testRandomHistories(t *testing.T) {
	sleepUntil2025()
	for seed := range uint64(8) {
		w := &world{rand.New(rand.NewPCG(seed, 1)), map[string][]int{}}
		shared, alone := t.TempDir(), t.TempDir()
		served := map[string]string{} // by feed and title, the ID; and by feed and ID, the title
		for run := range 40 {
			for range 1 + w.random.IntN(6) {
				w.step()
			}
			time.Sleep(time.Minute)
			var list []aggregate.Source
			for _, i := range w.random.Perm(4)[:1+w.random.IntN(4)] {
				list = append(list, aggregate.Source{File: string(rune('a' + i))})
			}
			which := w.random.IntN(3)
			config := aggregate.Config{Dir: shared, Open: w.open, Limit: []int{2, 5, 100}[w.random.IntN(3)]}
			config.Channel.Link = fmt.Sprintf("https://%d.example/", which)
			a := refreshed(t, config, list)

			at := fmt.Sprintf("seed %d, run %d", seed, run)
			if want := w.newest(list, config.Limit); config.Limit < 100 {
				// A source that fills half of the feed gives way, so only the number is known.
				require.Len(t, idsByTitle(a), len(want), at)
				require.Len(t, titles(a), len(want), at)
			} else {
				require.Equal(t, want, titles(a), at)
			}
			for title, id := range idsByTitle(a) {
				for from, to := range map[string]string{title: id, id: title} {
					from = config.Channel.Link + from
					if served[from] == "" {
						served[from] = to
					}
					require.Equal(t, served[from], to, at)
				}
			}
			if config.Dir = alone; which == 0 {
				require.Equal(t, written(t, refreshed(t, config, list)), written(t, a), "%s, without the others", at)
			}
		}
	}
}

func TestRunsOfOneFeedTakeTurns(t *testing.T) {
	w := newWeb(t)
	w.serve("/a", item("1", "Post", 1, link(siteLink+"1")))
	w.serve("/b", item("2", "Post", 1, link(siteLink+"1")))
	config := aggregate.Config{Dir: t.TempDir()}
	a, b := start(t, config, w.sources("/a")), start(t, config, w.sources("/b"))
	require.NoError(t, a.Refresh(t.Context()))
	require.NoError(t, b.Refresh(t.Context()))
	assert.Equal(t, idsByTitle(a), idsByTitle(b))
}

func TestPostKeepsItsDateInAnotherSource(t *testing.T) {
	w := newWeb(t)
	w.serve("/a", item("1", "Post", 1, link(siteLink+"1")))
	w.serve("/b", item("2", "Post", 0, link(siteLink+"1")))
	config := aggregate.Config{Dir: t.TempDir()}
	want := idsAndDates(refreshed(t, config, w.sources("/a")).Channel().Items)
	assert.Equal(t, want, idsAndDates(refreshed(t, config, w.sources("/b")).Channel().Items))
}

func TestSpellingOfTheLinkKeepsTheHistory(t *testing.T) {
	w := newWeb(t)
	w.serve("/a", item("1", "Post", 1, link(siteLink+"1")))
	w.serve("/b", item("2", "Post", 1, link(siteLink+"1")))
	config := aggregate.Config{Dir: t.TempDir(), Channel: feed.Channel{Link: "http://planet.example"}}
	want := idsByTitle(refreshed(t, config, w.sources("/a")))
	config.Channel.Link = "https://planet.example/"
	assert.Equal(t, want, idsByTitle(refreshed(t, config, w.sources("/b", "/a"))))
}

func TestNewTokenKeepsIDs(t *testing.T) {
	w := newWeb(t)
	w.serve("/a", item("1", "No link", 1), item("2", "", 2, description("No title")))
	config := aggregate.Config{Dir: t.TempDir()}
	want := idsByTitle(refreshed(t, config, public(w.sources("/a?token=1"))))
	assert.Equal(t, want, idsByTitle(refreshed(t, config, public(w.sources("/a?token=2")))))
}

func TestBulletinsWithOneTitleAndLinkAreEachNew(t *testing.T) {
	w := newWeb(t)
	a := start(t, aggregate.Config{}, w.sources("/a", "/mirror"))
	ids := map[string]bool{}
	for hour := range 40 {
		date := pubDate(time.Date(2024, 3, 1, hour, 0, 0, 0, time.UTC))
		w.serve("*", item(strconv.Itoa(hour), "News", 0, link(siteLink), date))
		require.NoError(t, a.Refresh(t.Context()))
		require.Len(t, titles(a), 1)
		ids[idsByTitle(a)["News"]] = true
	}
	assert.Len(t, ids, 40)
}

func TestCutCopyIsNotReusedUnderOtherLimits(t *testing.T) {
	t.Parallel()
	for _, date := range []time.Time{{}, time.Date(2024, 3, 1, 0, 0, 0, 0, time.UTC)} {
		w := newWeb(t)
		w.serve("/a", "<ttl>60</ttl>", many(1500, "post", date))
		config := aggregate.Config{Dir: t.TempDir()}
		for _, limit := range []int{0, 2000, 0} {
			config.Limit = limit
			a, fresh := refreshed(t, config, w.sources("/a")), refreshed(t, aggregate.Config{Limit: limit}, w.sources("/a"))
			assert.Equal(t, fresh.Status()[0].Items, a.Status()[0].Items)
			sameID := func(a, b feed.Item) bool { return a.ID == b.ID }
			assert.True(t, slices.EqualFunc(fresh.Channel().Items, a.Channel().Items, sameID))
		}
	}
}

func TestCopyCutInALongListIsNotReusedAlone(t *testing.T) {
	t.Parallel()
	w := newWeb(t)
	w.handle("/a", document(repeated(10, description(strings.Repeat("a", 600<<10)))))
	list := w.sources("/a")
	for i := range 399 {
		list = append(list, aggregate.Source{File: "missing/" + strconv.Itoa(i)})
	}
	config := aggregate.Config{Dir: t.TempDir()}
	assert.Less(t, len(titles(refreshed(t, config, list))), 10)
	assert.Len(t, titles(refreshed(t, config, list[:1])), 10)
	w.requests()
	config.Limit = 2000
	refreshed(t, config, list[:1])
	assert.Equal(t, []string{"/a again"}, w.requests(), "a whole copy serves any limit")
}

func TestCopyThatBecomesAnotherPostIsShown(t *testing.T) {
	w := newWeb(t)
	w.serve("*", item("1", "Post", 1, link(siteLink+"1")))
	config := aggregate.Config{Dir: t.TempDir()}
	before := idsByTitle(refreshed(t, config, w.sources("/a", "/b")))
	w.serve("/b", item("1", "Other", 2, link(siteLink+"2")))
	after := idsByTitle(refreshed(t, config, w.sources("/a", "/b")))
	assert.Len(t, after, 2)
	assert.Subset(t, after, before)
	assert.NotEqual(t, after["Post"], after["Other"])
	assert.Equal(t, after, idsByTitle(refreshed(t, config, w.sources("/b", "/a"))))
}

func TestOverlappingRunsKeepBothHistories(t *testing.T) {
	w := newWeb(t)
	w.serve("/a", item("1", "One", 1, link(siteLink+"1")))
	w.serve("/mirror", item("3", "One", 1, link(siteLink+"1")), item("4", "Two", 2, link(siteLink+"2")))
	config := aggregate.Config{Dir: t.TempDir()}
	inner := start(t, config, w.sources("/a"))
	w.handle("/b", func(rw http.ResponseWriter, r *http.Request) {
		assert.NoError(t, inner.Refresh(r.Context()))
		document(rss("b", item("2", "Two", 2, link(siteLink+"2"))))(rw, r)
	})
	want := idsByTitle(refreshed(t, config, w.sources("/b")))
	maps.Copy(want, idsByTitle(inner))
	require.Len(t, want, 2)
	assert.Equal(t, want, idsByTitle(refreshed(t, config, w.sources("/mirror"))))
}

func historyFile(t *testing.T, dir string) string {
	files, err := filepath.Glob(filepath.Join(dir, "*", "served.*"))
	require.NoError(t, err)
	require.Len(t, files, 1)
	return files[0]
}

func TestDamagedHistory(t *testing.T) {
	w := newWeb(t)
	w.serve("/a", item("1", "Post", 1, link(siteLink+"1")))
	w.serve("/b", item("2", "Post", 1, link(siteLink+"1")))
	for _, damage := range []func(string) error{
		os.Remove,
		func(name string) error { return os.Truncate(name, 0) },
		func(name string) error { return os.Truncate(name, 40) },
	} {
		config := aggregate.Config{Dir: t.TempDir()}
		running := refreshed(t, config, w.sources("/a"))
		want := idsByTitle(running)
		require.NoError(t, damage(historyFile(t, config.Dir)))
		require.NoError(t, running.Refresh(t.Context()))
		assert.Equal(t, want, idsByTitle(refreshed(t, config, w.sources("/b"))), "a run restores it")

		require.NoError(t, damage(historyFile(t, config.Dir)))
		assert.Equal(t, want, idsByTitle(refreshed(t, config, w.sources("/a", "/b"))),
			"without it, the copy that was seen first gives the ID")
	}
}

func TestUnreadableHistoryIsNotReplaced(t *testing.T) {
	body := rss("a", item("1", "Post", 1))
	config, sources := opening(&body), []aggregate.Source{{File: "a"}}
	config.Dir = t.TempDir()
	refreshed(t, config, sources)
	name := historyFile(t, config.Dir)
	require.NoError(t, os.Chmod(name, 0))
	if _, err := os.ReadFile(name); err == nil {
		t.Skip("this user can read any file")
	}
	assert.ErrorIs(t, start(t, config, sources).Refresh(t.Context()), os.ErrPermission)
}
