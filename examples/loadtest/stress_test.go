package loadtest

import (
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
// database fails and returns, Load panics, and clients stall and vanish.
func TestStress(t *testing.T) {
	requests := 6000
	if os.Getenv("FEED_TEST_STRICT") != "" {
		requests = 100_000
	}
	t.Cleanup(func() { goleak.VerifyNone(t) })
	db := testdb.Open(t, "sqlite", testdb.SQLite(t), `CREATE TABLE posts (id INTEGER, title TEXT); INSERT INTO posts VALUES (1, 'a'), (2, 'b'), (3, 'c')`)
	db.SetMaxOpenConns(4)
	db.SetMaxIdleConns(4)

	var down atomic.Bool
	load := func(r *http.Request) (*feed.Channel, error) {
		n, _ := strconv.Atoi(r.URL.RawQuery)
		if n%101 == 100 {
			panic("load")
		}
		// The title says whose feed this is. While the database is down, it fails on the third row.
		ch := feed.New(r.URL.RawQuery+r.Header.Get("Cookie"), "https://example.com/", "")
		if r.URL.RawQuery == "large" {
			ch.Description = feed.Plain(strings.Repeat("more than a socket holds ", 1<<18))
		}
		return ch, ch.AddQuery(r.Context(), db, `SELECT id, iif(? AND id = 3, json('{'), title) AS title FROM posts`, down.Load())
	}
	mux := http.NewServeMux()
	const cacheBytes = 1 << 20
	for path, cacheFor := range map[string]time.Duration{"/0": 0, "/1": 20 * time.Millisecond} {
		mux.Handle(path, &feed.Handler{Format: feed.JSON, Load: load, CacheFor: cacheFor, CacheBytes: cacheBytes, OnError: func(*http.Request, error) {}})
	}
	server := httptest.NewServer(mux)
	defer server.Close()
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 16, DisableCompression: true}}
	gzipClient := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 16}}
	defer client.CloseIdleConnections()
	defer gzipClient.CloseIdleConnections()

	var served, failed atomic.Int64
	fetch := func(i int, query string) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		if i%53 == 0 { // a client that vanishes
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
		switch {
		case err != nil:
			assert.ErrorIs(t, err, context.Canceled)
		case resp.StatusCode == http.StatusInternalServerError:
			failed.Add(1)
			assert.Equal(t, "Internal Server Error\n", string(body))
		case assert.NoError(t, json.Unmarshal(body, &doc)):
			served.Add(1)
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
					down.Store(i/200%5 == 4)
					if fetch(i, strconv.Itoa(i)); i%9 == 0 {
						fetch(i, "popular")
					}
				}
			})
		}
		wg.Wait()
	}

	// These clients ask for a large feed and never read it.
	var stalled []net.Conn
	for i := range 4 {
		conn, err := net.Dial("tcp", server.Listener.Addr().String())
		require.NoError(t, err)
		fmt.Fprintf(conn, "GET /%d?large HTTP/1.1\r\nHost: localhost\r\n\r\n", i%2)
		stalled = append(stalled, conn)
	}
	run(0, requests/4)
	for _, conn := range stalled {
		require.NoError(t, conn.Close())
	}
	run(requests/4, requests/2)
	half := liveHeap()
	run(requests/2, requests)

	assert.Less(t, liveHeap(), half+cacheBytes/2, "memory is flat")
	assert.Greater(t, int(served.Load()), requests/2)
	assert.Greater(t, int(failed.Load()), requests/20)
	assert.Eventually(t, func() bool { return db.Stats().InUse == 0 }, time.Minute, 10*time.Millisecond, "a connection was not given back")
	t.Logf("%d feeds and %d clean failures; heap %d KiB half-way, %d KiB at the end", served.Load(), failed.Load(), half>>10, liveHeap()>>10)
}
