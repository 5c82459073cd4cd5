package aggregate_test

import (
	"context"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed/aggregate"
	"github.com/feed/feed/feedread"
)

func TestPoliteness(t *testing.T) {
	w := newWeb(t)
	paths := []string{"/plain", "/ttl", "/busy", "/failing", "/moved", "/gone"}
	for _, path := range append(paths, "/new") {
		w.serve(path, item("1", path, 1))
	}
	var told int
	config := aggregate.Config{Dir: t.TempDir(), OnPoll: func(aggregate.Status) { told++ }}
	a := refreshed(t, config, w.sources(paths...))

	w.serve("/ttl", "<ttl>60</ttl>", item("1", "/ttl", 1))
	w.handle("/busy", status(http.StatusTooManyRequests, "Retry-After", "7200"))
	w.handle("/failing", status(http.StatusInternalServerError))
	w.handle("/moved", status(http.StatusMovedPermanently, "Location", "/new"))
	w.handle("/gone", status(http.StatusGone))
	require.NoError(t, a.Refresh(t.Context()))
	assert.Equal(t, []string{"/plain", "/ttl", "/busy", "/failing", "/new"}, titles(a))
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

	// A restart forgives the first two failures, and nothing else.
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
		"a web page":      document("<!doctype html><html><body>Parked</body></html>"),
		"cut off":         document(whole[:strings.Index(whole, "</item>")+len("</item>")]),
		"larger than":     document(rss("bad", strings.Repeat(item("3", "huge", 1), 1000))),
		"no whole answer": func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() },
		"EOF":             func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
	} {
		t.Run(cause, func(t *testing.T) {
			t.Parallel()
			w := newWeb(t)
			w.handle("/bad", document(whole))
			w.serve("/good")
			a := refreshed(t, aggregate.Config{MaxSize: 10_000, Timeout: 2 * time.Second}, w.sources("/bad", "/good"))
			w.handle("/bad", h)
			w.serve("/good", item("1", "new", 2))
			require.NoError(t, a.Refresh(t.Context()))
			assert.Equal(t, []string{"new", "kept", "kept too"}, titles(a))
			assert.ErrorContains(t, a.Status()[0].Err, cause)
			assert.NoError(t, a.Status()[1].Err)
		})
	}
}

func TestWhatIsKeptIsBounded(t *testing.T) {
	w := newWeb(t)
	many := []string{item("x", "a bomb", 3, link("https://site.example/"+strings.Repeat("x/", 4000)), "<description>"+strings.Repeat("&lt;a href=a>", 10_000)+"</description>")}
	for i := range 1100 {
		many = append(many, item(strconv.Itoa(i), strconv.Itoa(i), 1+i/1099))
	}
	w.serve("/a", append(many, item("y", "long", 4, "<description>"+strings.Repeat("x", 1<<20+1)+"</description>"))...)
	a := refreshed(t, aggregate.Config{Limit: 2}, w.sources("/a"))
	assert.Equal(t, 1000, a.Status()[0].Items)
	assert.Equal(t, []string{"long", "1099"}, titles(a))
	assert.True(t, a.Channel().Items[0].Summary.IsZero())
}

func TestPrivateAddressesNeedLeave(t *testing.T) {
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
