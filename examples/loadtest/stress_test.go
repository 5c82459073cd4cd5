package loadtest

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/feed/feed"
	"github.com/feed/feed/examples/internal/testdb"
)

func liveHeap() int {
	runtime.GC()
	runtime.GC() // the second empties the pools
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	return int(m.HeapAlloc)
}

// TestStress sends distinct query strings, 100,000 of them in CI, while the
// database fails, hangs and returns, Load panics, and clients stall and vanish.
func TestStress(t *testing.T) {
	requests := 14_000 // half of them fill both caches
	if os.Getenv("FEED_TEST_STRICT") != "" {
		requests = 100_000
	}
	t.Cleanup(func() { goleak.VerifyNone(t) })
	db := testdb.Open(t, "sqlite", testdb.SQLite(t),
		`CREATE TABLE posts (id INTEGER, title TEXT)`, `INSERT INTO posts VALUES (1, 'a'), (2, 'b'), (3, 'c')`)
	db.SetMaxOpenConns(4)
	db.SetMaxIdleConns(4)

	// The number of a request decides what happens to it, so that each response can be checked.
	panics := func(n int) bool { return n%101 == 100 }
	isDown := func(n int) bool { return n/200%5 == 4 }
	vanishes := func(n int) bool { return n%53 == 1 }
	var down atomic.Bool // for the popular one
	var hung atomic.Int64
	hanging, endHangs := context.WithCancel(t.Context())
	large := strings.Repeat("more than a socket holds ", 1<<18)
	load := func(r *http.Request) (*feed.Channel, error) {
		n, _ := strconv.Atoi(r.URL.RawQuery)
		if panics(n) {
			panic("load")
		}
		if isDown(n) && vanishes(n) {
			hung.Add(1)
			defer hung.Add(-1)
			select {
			case <-r.Context().Done():
			case <-hanging.Done():
			}
		}
		// The title says whose feed this is. While the database is down, it fails on the third row.
		ch := feed.New(r.URL.RawQuery+r.Header.Get("Cookie"), "https://example.com/", "")
		if r.URL.RawQuery == "large" {
			ch.Description = feed.Plain(large)
		}
		const query = `SELECT id, iif(? AND id = 3, json('{'), title) AS title FROM posts`
		return ch, ch.AddQuery(r.Context(), db, query, isDown(n) || r.URL.RawQuery == "popular" && down.Load())
	}
	mux := http.NewServeMux()
	const cacheBytes = 1 << 20
	for path, cacheFor := range map[string]time.Duration{"/0": 0, "/1": 20 * time.Millisecond} {
		mux.Handle(path, &feed.Handler{
			Format: feed.JSON, Load: load, CacheFor: cacheFor, CacheBytes: cacheBytes,
			Audience: func(r *http.Request) (string, error) {
				if r.Header.Get("Cookie") != "" {
					return "", nil
				}
				return feed.Everyone(r)
			},
			OnError: func(*http.Request, error) {},
		})
	}
	server := httptest.NewServer(mux)
	defer server.Close()
	defer endHangs()
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 16, DisableCompression: true}}
	gzipClient := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 16}}
	defer client.CloseIdleConnections()
	defer gzipClient.CloseIdleConnections()

	var served, failed atomic.Int64
	fetch := func(i int, query string) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		if query != "popular" && vanishes(i) {
			time.AfterFunc(time.Duration(i%7)*100*time.Microsecond, cancel)
		}
		req, _ := http.NewRequestWithContext(ctx, http.MethodGet, fmt.Sprintf("%s/%d?%s", server.URL, i%2, query), nil)
		want, c := query, client
		if i%5 == 0 {
			req.Header.Set("Cookie", fmt.Sprint("user=", i))
			want += req.Header.Get("Cookie")
		}
		if i%11 == 0 {
			c = gzipClient
		}
		resp, err := c.Do(req)
		var body []byte
		if err == nil {
			body, err = io.ReadAll(resp.Body)
			resp.Body.Close()
		}
		var doc struct {
			Title string
			Items []struct{ Title string }
		}
		mustFail, mayFail := panics(i) || isDown(i), false
		if query == "popular" { // the cached handler has a last good copy of it
			mustFail, mayFail = false, i%2 == 0 || want != query
		}
		switch {
		case err != nil:
			assert.ErrorIs(t, err, context.Canceled)
		case resp.StatusCode == http.StatusInternalServerError:
			failed.Add(1)
			assert.True(t, mustFail || mayFail, "request %d for %s", i, query)
			assert.Equal(t, "Internal Server Error\n", string(body))
		case assert.NoError(t, json.Unmarshal(body, &doc)):
			served.Add(1)
			assert.False(t, mustFail, "request %d", i)
			assert.Equal(t, want, doc.Title)
			assert.Len(t, doc.Items, 3)
		}
	}
	run := func(from, to int) {
		var wg sync.WaitGroup
		const workers = 8
		for w := range workers {
			wg.Go(func() {
				for i := from + w; i < to && !t.Failed(); i += workers {
					down.Store(isDown(i))
					fetch(i, strconv.Itoa(i))
					if i%9 == 0 {
						fetch(i, "popular")
					}
				}
			})
		}
		wg.Wait()
	}

	fetch(1, "popular")

	// These clients ask for a large feed and stall. Half of them later read it.
	var stalled []net.Conn
	for i := range 4 {
		conn, err := net.Dial("tcp", server.Listener.Addr().String())
		require.NoError(t, err)
		fmt.Fprintf(conn, "GET /%d?large HTTP/1.1\r\nHost: localhost\r\n\r\n", i%2)
		stalled = append(stalled, conn)
	}
	run(0, requests/4)
	for i, conn := range stalled {
		if i < 2 {
			resp, err := http.ReadResponse(bufio.NewReader(conn), nil)
			require.NoError(t, err)
			var doc struct{ Description string }
			require.NoError(t, json.NewDecoder(resp.Body).Decode(&doc))
			assert.Len(t, doc.Description, len(large))
			resp.Body.Close()
		}
		require.NoError(t, conn.Close())
	}
	// A failure is remembered for a second, so the memory for those follows the machine's speed.
	settledHeap := func() int {
		time.Sleep(1200 * time.Millisecond)
		return liveHeap()
	}
	run(requests/4, requests/2)
	half := settledHeap()
	run(requests/2, requests)
	end := settledHeap()

	assert.Less(t, end, half+cacheBytes/2, "memory is flat")
	assert.Greater(t, int(served.Load()), requests/2)
	assert.Greater(t, int(failed.Load()), requests/20)
	assert.Eventually(t, func() bool { return hung.Load() <= 16 }, 10*time.Second, 10*time.Millisecond,
		"Loads pile up for clients that have gone")
	assert.Eventually(t, func() bool { return db.Stats().InUse == 0 }, time.Minute, 10*time.Millisecond,
		"a connection was not given back")
	t.Logf("%d feeds and %d clean failures; heap %d KiB half-way, %d KiB at the end",
		served.Load(), failed.Load(), half>>10, end>>10)
}
