package aggregate_test

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"regexp"
	"runtime"
	"runtime/debug"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/aggregate"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/feedtest/workload"
)

// BenchmarkRefresh reads sources of 50 items that answer after 100 ms, of
// which 5% fail, with default settings and a folder. The servers share the
// process, so the time and the memory include theirs.
func BenchmarkRefresh(b *testing.B) {
	for _, kind := range []workload.Kind{workload.Headlines, workload.Blog} {
		var bodies [][]byte
		for seed := range uint64(workload.Count) {
			var body bytes.Buffer
			require.NoError(b, workload.New(kind, seed, 50).Channel.Encode(&body, feed.RSS2))
			bodies = append(bodies, body.Bytes())
		}
		for _, n := range []int{100, 1000} {
			b.Run(fmt.Sprintf("%s/%d-sources", kind, n), func(b *testing.B) {
				for b.Loop() {
					refresh(b, bodies, n)
				}
			})
		}
	}
}

func refresh(b *testing.B, bodies [][]byte, n int) {
	const delay, concurrency = 100 * time.Millisecond, 32
	var whole, unchanged atomic.Int64
	serve := func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(delay)
		i, _ := strconv.Atoi(r.URL.RawQuery)
		w.Header().Set("ETag", `"1"`)
		switch {
		case i%20 == 7:
			w.WriteHeader(http.StatusInternalServerError)
		case r.Header.Get("If-None-Match") != "":
			unchanged.Add(1)
			w.WriteHeader(http.StatusNotModified)
		default:
			whole.Add(1)
			// A domain of its own makes each source's posts distinct.
			domain := fmt.Appendf(nil, "s%d.example", i)
			_, _ = w.Write(bytes.ReplaceAll(bodies[i%len(bodies)], []byte("example.com"), domain))
		}
	}
	var sources []aggregate.Source
	var host *web
	for i := range n {
		if i%(n/50) == 0 {
			host = newWeb(b)
			host.handle("/", serve)
		}
		sources = append(sources, host.sources("/?"+strconv.Itoa(i))...)
	}

	began := time.Now()
	for _, body := range bodies {
		_, err := feedread.Parse(bytes.NewReader(body))
		require.NoError(b, err)
	}
	perBody := time.Since(began) / time.Duration(len(bodies))
	parsing := perBody * time.Duration(n*19/20) / time.Duration(runtime.GOMAXPROCS(0))
	allowed := time.Duration((n+concurrency-1)/concurrency)*delay + parsing

	debug.FreeOSMemory()
	require.NoError(b, os.WriteFile("/proc/self/clear_refs", []byte("5"), 0)) // resets the peak
	began = time.Now()
	a := refreshed(b, aggregate.Config{Dir: b.TempDir()}, sources)
	require.Len(b, a.Channel().Items, 100)
	took := time.Since(began)

	require.NoError(b, a.Refresh(b.Context()))
	require.EqualValues(b, n*19/20, whole.Load())
	require.EqualValues(b, n*19/20, unchanged.Load(), "the second refresh is all 304s")

	status, err := os.ReadFile("/proc/self/status")
	require.NoError(b, err)
	kib, err := strconv.ParseFloat(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]), 64)
	require.NoError(b, err)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(took.Seconds(), "s")
	b.ReportMetric(float64(took)/float64(allowed), "times-the-bound")
	b.ReportMetric(kib/1024, "MiB-resident")
}
