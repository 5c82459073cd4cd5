package feedcheck

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/feedtest/workload"
)

// BenchmarkEntryPoints reports the time that each entry point takes, as a
// multiple of the time to parse the same RSS 2.0 document. They take turns.
func BenchmarkEntryPoints(b *testing.B) {
	for _, w := range []struct {
		kind  workload.Kind
		items int
	}{{workload.Blog, 10}, {workload.Blog, 1000}, {workload.Headlines, 10_000}} {
		var document bytes.Buffer
		require.NoError(b, workload.New(w.kind, 1, w.items).Channel.Encode(&document, feed.RSS2))
		parse := func() *feedread.Result {
			res, err := feedread.Parse(bytes.NewReader(document.Bytes()))
			require.NoError(b, err)
			return res
		}
		body := gzipped(document.String())
		h := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Encoding", "gzip")
			respond(w, r, body)
		})
		server := httptest.NewServer(h)
		b.Cleanup(server.Close)

		// In the new version every ID is different, as after a change of generator.
		before, after := parse(), parse()
		for i := range after.Channel.Items {
			after.Channel.Items[i].ID += "-new"
		}
		for _, e := range []struct {
			name string
			run  func() int // returns the number of items
		}{
			{"Document", func() int { return Document(bytes.NewReader(document.Bytes()), nil).Items }},
			{"Handler", func() int { return Handler(b.Context(), h, "/", nil).Items }},
			{"URL", func() int { return URL(b.Context(), server.URL, &Options{AllowPrivate: true}).Items }},
			{"Diff", func() int { return Diff(before, after).Matched }},
		} {
			b.Run(fmt.Sprintf("%s/%s-%d", e.name, w.kind, w.items), func(b *testing.B) {
				var checking, reading time.Duration
				for b.Loop() {
					start := time.Now()
					require.Equal(b, w.items, e.run())
					checking += time.Since(start)
					start = time.Now()
					parse()
					reading += time.Since(start)
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(checking.Seconds()*1000/float64(b.N), "ms")
				b.ReportMetric(float64(checking)/float64(reading), "times-parse")
			})
		}
	}
}
