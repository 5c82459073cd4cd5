package aggregate_test

import (
	"context"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed/aggregate"
	"github.com/feed/feed/feedread"
)

func TestPoliteness(t *testing.T) {
	w := newWeb(t)
	paths := []string{"/plain", "/ttl", "/cached", "/failing", "/moved", "/gone"}
	for _, path := range append(paths, "/new") {
		w.serve(path, item("1", path, 1))
	}
	var told int
	config := aggregate.Config{Dir: t.TempDir(), OnPoll: func(aggregate.Status) { told++ }}
	a := refreshed(t, config, w.sources(paths...))

	w.serve("/ttl", "<ttl>60</ttl>", item("1", "/ttl", 1))
	w.handle("/cached", status(http.StatusNotModified, "Cache-Control", "public, max-age=7200"))
	w.handle("/failing", status(http.StatusInternalServerError))
	w.handle("/moved", status(http.StatusMovedPermanently, "Location", "/new"))
	w.handle("/gone", status(http.StatusGone))
	require.NoError(t, a.Refresh(t.Context()))
	assert.Equal(t, []string{"/plain", "/ttl", "/cached", "/failing", "/new"}, titles(a))
	s := a.Status()
	for i, wait := range map[int]time.Duration{1: time.Hour, 2: 2 * time.Hour, 3: 30 * time.Minute} {
		assert.WithinDuration(t, s[i].Polled.Add(wait), s[i].Next, 20*time.Second)
	}
	assert.ErrorContains(t, s[3].Err, "500")
	assert.Equal(t, w.URL+"/new", s[4].MovedTo)
	assert.ErrorIs(t, s[5].Err, feedread.ErrGone)

	w.requests()
	require.NoError(t, a.Refresh(t.Context()))
	assert.ElementsMatch(t, []string{"/plain again", "/new again"}, w.requests())
	assert.Equal(t, 3*len(paths), told)

	// Backoff survives a restart only after three failures. Every other wait does at once.
	for range 2 {
		refreshed(t, config, w.sources(paths...))
		assert.ElementsMatch(t, []string{"/plain again", "/new again", "/failing again"}, w.requests())
	}
	s = refreshed(t, config, w.sources(paths...)).Status()
	assert.ElementsMatch(t, []string{"/plain again", "/new again"}, w.requests())
	assert.WithinDuration(t, time.Now().Add(2*time.Hour), s[3].Next, 30*time.Second, "the wait doubles")
	assert.ErrorContains(t, s[3].Err, "500")
}

func TestBadSourceKeepsItsItems(t *testing.T) {
	whole := rss("bad", item("1", "kept", 1), item("2", "kept too", 1))
	for cause, h := range map[string]http.HandlerFunc{
		"a web page":  document("<!doctype html><html><body>Parked</body></html>"),
		"cut off":     document(whole[:strings.Index(whole, "</item>")+len("</item>")]),
		"no items":    document(rss("bad")),
		"larger than": document(rss("bad", strings.Repeat(item("3", "huge", 1), 1000))),
		"EOF":         func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
	} {
		t.Run(cause, func(t *testing.T) {
			w := newWeb(t)
			w.handle("/bad", document(whole))
			w.serve("/good")
			a := refreshed(t, aggregate.Config{MaxSize: 10_000}, w.sources("/bad", "/good"))
			w.handle("/bad", h)
			w.serve("/good", item("1", "new", 2))
			require.NoError(t, a.Refresh(t.Context()))
			assert.Equal(t, []string{"new", "kept", "kept too"}, titles(a))
			assert.ErrorContains(t, a.Status()[0].Err, cause)
			assert.NoError(t, a.Status()[1].Err)
		})
	}
}

func TestSilentSourceKeepsItsItems(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		isSilent := false
		web := func(r *http.Request) (*http.Response, error) {
			if isSilent && r.URL.Path == "/bad" {
				<-r.Context().Done()
				return nil, r.Context().Err()
			}
			return respond(document(rss("a", item("1", r.URL.Path+" "+strconv.FormatBool(isSilent), 0))), r)
		}
		sources := []aggregate.Source{{URL: "http://127.0.0.1:1/bad"}, {URL: "http://127.0.0.1:1/good"}}
		a := refreshedFrom(t, web, aggregate.Config{}, sources)
		isSilent = true
		require.NoError(t, a.Refresh(t.Context()))
		assert.Equal(t, []string{"/bad false", "/good true"}, titles(a))
		assert.ErrorContains(t, a.Status()[0].Err, "no complete response within 30s")
	})
}

func TestPrivateAddressesAreRefused(t *testing.T) {
	w := newWeb(t)
	w.serve("/a", item("1", "private", 1))
	config := aggregate.Config{Dir: t.TempDir()}
	refreshed(t, config, w.sources("/a"))
	w.requests()

	a := refreshed(t, config, []aggregate.Source{{URL: w.URL + "/a"}})
	assert.ErrorIs(t, a.Status()[0].Err, feedread.ErrPrivate)
	assert.Empty(t, titles(a))
	assert.Empty(t, w.requests())
}

func TestConcurrencyIsBounded(t *testing.T) {
	var mu sync.Mutex
	now, most := map[string]int{}, map[string]int{}
	count := func(by int, keys ...string) {
		mu.Lock()
		defer mu.Unlock()
		for _, key := range keys {
			now[key] += by
			most[key] = max(most[key], now[key])
		}
	}
	// No request is answered until six are under way, so fewer would never end.
	full := make(chan struct{})
	fill := sync.OnceFunc(func() { time.AfterFunc(50*time.Millisecond, func() { close(full) }) })
	var sources []aggregate.Source
	for range 2 {
		w := newWeb(t)
		w.handle("/", func(rw http.ResponseWriter, r *http.Request) {
			count(1, "all", r.Host)
			mu.Lock()
			if now["all"] == 6 {
				fill()
			}
			mu.Unlock()
			<-full
			count(-1, "all", r.Host)
			document(rss("a"))(rw, r)
		})
		for i := range 20 {
			sources = append(sources, w.sources("/?"+strconv.Itoa(i))...)
		}
	}
	refreshed(t, aggregate.Config{Concurrency: 6}, sources)
	assert.Equal(t, 6, most["all"])
	delete(most, "all")
	for _, n := range most {
		assert.LessOrEqual(t, n, 4)
	}
}

func TestRunNeverWaitsForASlowSource(t *testing.T) {
	w := newWeb(t)
	w.handle("/slow", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	w.serve("/quick")
	a := start(t, aggregate.Config{Interval: 10 * time.Millisecond, Timeout: time.Hour}, w.sources("/slow", "/quick"))
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { a.Run(ctx) })

	for _, title := range []string{"first", "second"} {
		w.serve("/quick", item(title, title, 1))
		require.Eventually(t, func() bool {
			c, err := a.Load(nil)
			return err == nil && len(c.Items) == 1 && c.Items[0].Title == title
		}, time.Minute, time.Millisecond)
	}
	cancel()
	running.Wait()
	assert.NoError(t, a.Status()[0].Err, "being stopped is no failure")
	assert.ErrorIs(t, a.Refresh(ctx), context.Canceled)
}

func TestMaxAgeIsLikeTTL(t *testing.T) {
	for header, want := range map[string]time.Duration{
		"max-age=60": 10 * time.Minute, "max-age=3600": time.Hour, "max-age=31536000": 24 * time.Hour,
	} {
		w := newWeb(t)
		w.handle("/a", func(rw http.ResponseWriter, r *http.Request) {
			rw.Header().Set("Cache-Control", header)
			document(rss("a", "<ttl>10</ttl>", item("1", "post", 1)))(rw, r)
		})
		s := refreshed(t, aggregate.Config{}, w.sources("/a")).Status()[0]
		assert.WithinDuration(t, s.Polled.Add(want), s.Next, 20*time.Second, header)
	}
}

func TestRetryAfterPausesTheHost(t *testing.T) {
	busy, other := newWeb(t), newWeb(t)
	busy.handle("*", status(http.StatusTooManyRequests, "Retry-After", "7200"))
	other.serve("/a", item("1", "post", 1))
	other.handle("/via", status(http.StatusFound, "Location", busy.URL+"/5"))
	config := aggregate.Config{Dir: t.TempDir(), PerHost: 1}
	sources := append(busy.sources("/1", "/2", "/3"), other.sources("/a")...)
	a := refreshed(t, config, sources)
	assert.Len(t, busy.requests(), 1)
	for _, s := range a.Status()[:3] {
		assert.WithinDuration(t, time.Now().Add(2*time.Hour), s.Next, 20*time.Second)
		assert.Error(t, s.Err)
	}

	other.requests()
	refreshed(t, config, slices.Concat(sources, busy.sources("/4"), other.sources("/via")))
	assert.Empty(t, busy.requests(), "after a restart, for a new source, and behind a redirect")
	assert.ElementsMatch(t, []string{"/a again", "/via"}, other.requests())
}

func TestCutDocumentChangesNoPost(t *testing.T) {
	post := func(n string, day int) string {
		return item(n, "post "+n, day, link("https://site.example/"+n), "<description>text</description>")
	}
	w := newWeb(t)
	w.serve("/a", post("2", 2), post("1", 1))
	a := refreshed(t, aggregate.Config{Interval: time.Nanosecond}, w.sources("/a"))
	want := a.Channel().Items

	whole := rss("a", post("3", 3), post("2", 2), post("1", 1))
	for n := strings.Index(whole, "<item>"); n < len(whole); n += 3 {
		w.handle("/a", document(whole[:n]))
		require.NoError(t, a.Refresh(t.Context()))
		got := a.Channel().Items
		if strings.Contains(whole[:n], "</item>") {
			require.Equal(t, "text", got[0].Summary.Plain(), "a new post that came whole is merged")
			got = got[1:]
		}
		require.Equal(t, want, got, whole[:n])
		require.Equal(t, []string{"cut-off"}, codes(a.Status()[0]))
	}
}

func TestEmptyFeedIsBelievedTheThirdTime(t *testing.T) {
	w := newWeb(t)
	w.serve("/a", item("1", "post", 1))
	config := aggregate.Config{Dir: t.TempDir()}
	refreshed(t, config, w.sources("/a"))
	w.serve("/a")
	for _, want := range []int{1, 1, 0} {
		a := refreshed(t, config, w.sources("/a"))
		assert.Len(t, titles(a), want)
		assert.Equal(t, want == 0, a.Status()[0].Err == nil)
	}
}

func TestGone(t *testing.T) {
	w := newWeb(t)
	w.serve("/a", item("1", "undated", 0))
	w.handle("/gone", status(http.StatusGone))
	config := aggregate.Config{Dir: t.TempDir()}
	want := refreshed(t, config, w.sources("/a")).Channel().Items

	w.handle("/a", status(http.StatusFound, "Location", "/gone"))
	a := refreshed(t, config, w.sources("/a"))
	assert.Equal(t, want, a.Channel().Items, "a temporary redirect cannot end a source")
	assert.NotErrorIs(t, a.Status()[0].Err, feedread.ErrGone)

	w.handle("/a", status(http.StatusMovedPermanently, "Location", "/gone"))
	a = refreshed(t, config, w.sources("/a"))
	assert.Empty(t, titles(a))
	assert.WithinDuration(t, time.Now().Add(30*24*time.Hour), a.Status()[0].Next, time.Minute)

	w.serve("/a", item("1", "undated", 0))
	assert.Empty(t, titles(refreshed(t, config, w.sources("/a"))))
	editState(t, config.Dir, func(state map[string]any) { state["not_before"] = time.Now() })
	a = refreshed(t, config, w.sources("/a"))
	assert.Equal(t, want, a.Channel().Items, "it is back, with the same ID and date")
	assert.NoError(t, a.Status()[0].Err)
}

func TestRefusedSourceExpires(t *testing.T) {
	for code, want := range map[int]int{401: 0, 403: 0, 404: 0, 500: 1} {
		w := newWeb(t)
		w.serve("/a", item("1", "post", 1))
		a := refreshed(t, aggregate.Config{Interval: time.Nanosecond}, w.sources("/a"))
		w.handle("/a", status(code))
		poll := func() {
			time.Sleep(time.Until(a.Status()[0].Next))
			require.NoError(t, a.Refresh(t.Context()))
		}
		for range 10 {
			require.Len(t, titles(a), 1)
			poll()
		}
		assert.Len(t, titles(a), want, code)

		w.serve("/a", item("1", "post", 1))
		poll()
		assert.Len(t, titles(a), 1)
	}
}

func TestFileAndCharset(t *testing.T) {
	t.Chdir(t.TempDir())
	config, sources := aggregate.Config{Dir: "state"}, []aggregate.Source{{File: "a.xml"}}
	require.NoError(t, os.WriteFile("a.xml", []byte(rss("a", "<ttl>60</ttl>", item("1", "caf\xe9", 1))), 0o666))
	a := refreshed(t, config, sources)
	assert.Equal(t, []string{"bad-encoding"}, codes(a.Status()[0]))
	id := a.Channel().Items[0].ID

	sources[0].Charset = "latin1"
	a = refreshed(t, config, sources)
	assert.Equal(t, map[string]string{"café": id}, idsByTitle(a))
	assert.Empty(t, a.Status()[0].Problems)

	a = refreshed(t, config, []aggregate.Source{{URL: "a.xml"}, {URL: "file:a.xml"}})
	assert.Empty(t, titles(a), "a URL, which may come from a stranger's list, never names a file")
}
