package main

import (
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/examples/internal/exampletest"
	"github.com/feed/feed/examples/internal/testdb"
	"github.com/feed/feed/internal/feedtest"
)

// startNginx runs nginx.conf, with other addresses, and returns its URL.
// The edits are further pairs of old and new text.
func startNginx(t *testing.T, first, second string, edits ...string) string {
	program, dir := feedtest.Program(t, "nginx"), t.TempDir()
	ln, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	addr := ln.Addr().String()
	require.NoError(t, ln.Close())

	site, err := os.ReadFile("nginx.conf")
	require.NoError(t, err)
	config := "daemon off; master_process off; pid nginx.pid; events {} http { access_log off;\n"
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		config += kind + "_temp_path temp;\n"
	}
	config += strings.NewReplacer(append(edits,
		"/var/cache/nginx-feeds", "cache", "127.0.0.1:8080", addr,
		"127.0.0.1:8081", strings.TrimPrefix(first, "http://"), "127.0.0.1:8082", strings.TrimPrefix(second, "http://"),
	)...).Replace(string(site)) + "}"
	require.NoError(t, os.WriteFile(filepath.Join(dir, "nginx.conf"), []byte(config), 0o666))

	cmd := exec.Command(program, "-p", dir, "-c", "nginx.conf", "-e", "stderr")
	cmd.Stderr = t.Output()
	require.NoError(t, cmd.Start())
	t.Cleanup(func() {
		assert.NoError(t, cmd.Process.Signal(syscall.SIGTERM))
		assert.NoError(t, cmd.Wait())
	})
	require.Eventually(t, func() bool {
		conn, err := net.Dial("tcp", addr)
		return err == nil && conn.Close() == nil
	}, 30*time.Second, 10*time.Millisecond)
	return "http://" + addr
}

func TestReplicasBehindNginx(t *testing.T) {
	t.Parallel()
	source := testdb.Postgres(t)
	args := []string{"-db", source, "-site", "https://blog.example", "-items", "5", "-cache", "2s"}
	first, stopFirst := exampletest.Start(t, args...)
	second, _ := exampletest.Start(t, args...)
	proxy := startNginx(t, first, second)

	etag := exampletest.Get(t, first+"/feed.xml").Header.Get("ETag")
	poll := func(url string) exampletest.Response {
		return exampletest.Get(t, url+"/feed.xml", "If-None-Match", etag)
	}
	// until polls through nginx, and fails if the answer does not come.
	until := func(wanted func(exampletest.Response) bool) exampletest.Response {
		for range 600 {
			if resp := poll(proxy); wanted(resp) {
				return resp
			}
			time.Sleep(50 * time.Millisecond)
		}
		require.FailNow(t, "the answer never came")
		panic("unreachable")
	}
	assert.Equal(t, http.StatusNotModified, poll(second).Status, "one replica's ETag works on the other")
	hit := until(func(r exampletest.Response) bool { return r.Header.Get("X-Cache") == "HIT" })
	assert.Equal(t, http.StatusNotModified, hit.Status)

	page := exampletest.Get(t, proxy+"/feed.xml", "Sec-Fetch-Dest", "document")
	assert.Contains(t, page.Body, "This is a web feed")
	assert.Contains(t, exampletest.Get(t, proxy+"/feed.xml").Body, "<rss", "the page is not what nginx keeps")

	testdb.Open(t, "pgx", source, `INSERT INTO posts (id, title, published) VALUES (6, 'Just in', '2025-06-02')`)
	fresh := until(func(r exampletest.Response) bool { return r.Status != http.StatusNotModified })
	assert.Contains(t, fresh.Body, "Just in")

	stopped := make(chan struct{})
	for i, after := 0, 0; after < 20 && i < 100_000; i++ {
		if i == 20 {
			go func() {
				stopFirst()
				close(stopped)
			}()
		}
		select {
		case <-stopped:
			after++
		default:
		}
		// Each address is new, so that nginx must ask a replica.
		resp := exampletest.Get(t, proxy+"/feed.xml?"+strconv.Itoa(i))
		require.Equal(t, http.StatusOK, resp.Status)
		require.Contains(t, resp.Body, "</rss>")
	}
	<-stopped
}

func TestBlogBehindNginx(t *testing.T) {
	source := testdb.SQLite(t)
	blog, _ := exampletest.Start(t, "-db", source, "-items", "5", "-cache", "1h")
	db := testdb.Open(t, "sqlite", source, `INSERT INTO members VALUES ('ann', 'a')`)
	proxy := startNginx(t, blog, blog)

	for path, cached := range map[string]string{"/feed.xml": "HIT", "/members/a/feed.xml": ""} {
		first := exampletest.Get(t, proxy+path).Header
		exampletest.Get(t, proxy+path, "A-IM", "feed") // nginx keeps a copy for each value
		for _, header := range [][]string{
			{"If-Modified-Since", first.Get("Last-Modified")},
			{"If-None-Match", first.Get("ETag"), "Cookie", "lb=1"},
			{"If-None-Match", first.Get("ETag"), "A-IM", "feed"},
		} {
			resp := exampletest.Get(t, proxy+path, header...)
			assert.Equal(t, http.StatusNotModified, resp.Status, "%s %s", path, header)
			assert.Equal(t, cached, resp.Header.Get("X-Cache"), "%s %s", path, header)
		}
	}
	_, err := db.Exec(`DELETE FROM members`)
	require.NoError(t, err)
	assert.Equal(t, http.StatusNotFound, exampletest.Get(t, proxy+"/members/a/feed.xml").Status)
}

func TestNginxGivesNoMembersFeedToAStranger(t *testing.T) {
	key := func(r *http.Request) (string, error) { return r.Header.Get("X-Api-Key"), nil }
	load := func(*http.Request) (*feed.Channel, error) { return feed.New("Paid", "https://example.com/", ""), nil }
	mux := http.NewServeMux()
	mux.Handle("/default", &feed.Handler{Format: feed.RSS2, Load: load, CacheFor: time.Hour})
	mux.Handle("/audience", &feed.Handler{Format: feed.RSS2, Load: load, CacheFor: time.Hour, Audience: key})
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-Api-Key") != "ann" {
			w.WriteHeader(http.StatusForbidden)
			return
		}
		mux.ServeHTTP(w, r)
	}))
	defer app.Close()
	proxy := startNginx(t, app.URL, app.URL)
	for _, path := range []string{"/default", "/audience"} {
		assert.Contains(t, exampletest.Get(t, proxy+path, "X-Api-Key", "ann").Body, "Paid")
		assert.Equal(t, http.StatusForbidden, exampletest.Get(t, proxy+path).Status)
	}
}

// When nginx revalidates, it sends its own ETag with the client's other headers.
func TestNginxGetsNoDeltaOfItsOwnCopy(t *testing.T) {
	var posts atomic.Int64
	h := &feed.Handler{Format: feed.RSS2, Audience: feed.Everyone, CacheFor: time.Second, Deltas: true}
	h.Load = func(*http.Request) (*feed.Channel, error) {
		ch := feed.New("Notes", "https://example.com/", "")
		for i := range posts.Add(1) {
			ch.Add(feed.Item{Title: "Post " + strconv.FormatInt(i, 10)})
		}
		return ch, nil
	}
	app := httptest.NewServer(h)
	defer app.Close()
	proxy := startNginx(t, app.URL, app.URL, `proxy_set_header A-IM "";`, "")
	exampletest.Get(t, proxy)
	exampletest.Get(t, proxy, "A-IM", "feed")
	time.Sleep(2100 * time.Millisecond) // nginx counts whole seconds
	newReader := exampletest.Get(t, proxy, "A-IM", "feed")
	assert.Equal(t, http.StatusOK, newReader.Status)
	assert.Regexp(t, "(?s)Post 0.*Post 1", newReader.Body)
}
