package main

import (
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed/examples/internal/exampletest"
	"github.com/feed/feed/examples/internal/testdb"
	"github.com/feed/feed/internal/feedtest"
)

// startNginx runs nginx.conf, with other addresses, and returns its URL.
func startNginx(t *testing.T, first, second string) string {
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
	config += strings.NewReplacer(
		"/var/cache/nginx-feeds", "cache", "127.0.0.1:8080", addr,
		"127.0.0.1:8081", strings.TrimPrefix(first, "http://"), "127.0.0.1:8082", strings.TrimPrefix(second, "http://"),
	).Replace(string(site)) + "}"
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
			go func() { stopFirst(); close(stopped) }()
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
