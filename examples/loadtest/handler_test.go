package loadtest

import (
	"bytes"
	"compress/gzip"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/feedtest"
	"github.com/feed/feed/internal/feedtest/workload"
)

// rotate makes wrk ask for each of the feeds in turn.
var rotate = `n = 0; function request() n = (n + 1) % ` + strconv.Itoa(workload.Count) + `
	return wrk.format(nil, "/" .. n) end`

// wrk returns the requests a second that h answers, to clients that accept gzip.
func wrk(b *testing.B, h http.Handler) float64 {
	mux := http.NewServeMux()
	mux.Handle("/{n}", h)
	server := httptest.NewServer(mux)
	defer server.Close()
	script := filepath.Join(b.TempDir(), "rotate.lua")
	require.NoError(b, os.WriteFile(script, []byte(rotate), 0o666))
	args := []string{"-t1", "-c16", "-d2s", "-s", script, "-H", "Accept-Encoding: gzip", server.URL}
	out, err := exec.Command(feedtest.Program(b, "wrk"), args...).Output()
	require.NoError(b, err)
	require.NotRegexp(b, "Non-2xx|Socket errors", string(out))
	rate, err := strconv.ParseFloat(regexp.MustCompile(`Requests/sec: *(\S+)`).FindStringSubmatch(string(out))[1], 64)
	require.NoError(b, err)
	return rate
}

func BenchmarkHandler(b *testing.B) {
	pairs := workload.All(workload.Blog)
	index := func(r *http.Request) int {
		n, _ := strconv.Atoi(r.PathValue("n"))
		return n
	}
	load := func(r *http.Request) (*feed.Channel, error) { return pairs[index(r)].Channel, nil }
	var loads atomic.Int64
	loadChanged := func(r *http.Request) (*feed.Channel, error) {
		c := *pairs[index(r)].Channel
		c.Items = slices.Clone(c.Items) // a change outside the items would not be compressed in full
		c.Items[0].Updated = time.Unix(1<<31+loads.Add(1), 0)
		return &c, nil
	}

	compressors := sync.Pool{New: func() any { return gzip.NewWriter(nil) }}
	gorilla := func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/rss+xml")
		w.Header().Set("Content-Encoding", "gzip")
		z := compressors.Get().(*gzip.Writer)
		defer compressors.Put(z)
		z.Reset(w)
		_ = pairs[index(r)].Gorilla.WriteRss(z) // wrk hangs up at the end
		_ = z.Close()
	}

	var bodies [workload.Count]bytes.Buffer
	for i, p := range pairs {
		z := gzip.NewWriter(&bodies[i])
		require.NoError(b, p.Channel.Encode(z, feed.RSS2))
		require.NoError(b, z.Close())
	}
	readyBytes := func(w http.ResponseWriter, r *http.Request) {
		body := bodies[index(r)].Bytes()
		w.Header().Set("Content-Type", "application/rss+xml")
		w.Header().Set("Content-Encoding", "gzip")
		w.Header().Set("Content-Length", strconv.Itoa(len(body)))
		_, _ = w.Write(body)
	}

	cached := &feed.Handler{Format: feed.RSS2, Load: load, Audience: feed.Everyone, CacheFor: time.Hour}
	for _, test := range []struct {
		name, peerName string
		handler        *feed.Handler
		peer           http.HandlerFunc
	}{
		{"uncached", "gorilla", &feed.Handler{Format: feed.RSS2, Load: load}, gorilla},
		{"ever-changing", "gorilla", &feed.Handler{Format: feed.RSS2, Load: loadChanged}, gorilla},
		{"cached", "ready-bytes", cached, readyBytes},
	} {
		b.Run(test.name, func(b *testing.B) {
			wrk(b, test.handler) // the first request for each feed compresses it
			var ours, theirs float64
			const rounds = 3
			for range rounds {
				ours += wrk(b, test.handler)
				theirs += wrk(b, test.peer)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(ours/rounds, "requests/s")
			b.ReportMetric(ours/theirs, "times-the-rate-of-"+test.peerName)
		})
	}
}
