package sanitizetest

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/microcosm-cc/bluemonday"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/feedtest"
	"github.com/feed/feed/internal/feedtest/workload"
	"github.com/feed/feed/sanitize"
)

// BenchmarkSanitize runs sanitize.HTML and bluemonday's UGCPolicy by turns over the same inputs.
func BenchmarkSanitize(b *testing.B) {
	var comments, posts []string
	for _, it := range workload.New(workload.Blog, 1, 250).Channel.Items {
		comments = append(comments, "<p>"+it.Summary.HTML()+` <a href="`+it.Link+`">More</a></p>`)
		posts = append(posts, it.Content.HTML())
	}
	b.Run("comments", func(b *testing.B) { compare(b, comments) })
	b.Run("posts", func(b *testing.B) { compare(b, posts) })
	b.Run("book", func(b *testing.B) { compare(b, []string{strings.Join(posts, "")}) })
	b.Run("corpus", func(b *testing.B) { compare(b, corpus(b)) })
}

func compare(b *testing.B, inputs []string) {
	policy := bluemonday.UGCPolicy()
	sanitizers := []func(string) string{func(s string) string { return sanitize.HTML(s).HTML() }, policy.Sanitize}
	var seconds [2]float64
	for b.Loop() {
		for i, run := range sanitizers {
			start := time.Now()
			for _, s := range inputs {
				run(s)
			}
			seconds[i] += time.Since(start).Seconds()
		}
	}
	size := float64(len(strings.Join(inputs, "")))
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(size/float64(len(inputs)), "bytes/input")
	b.ReportMetric(size*float64(b.N)/seconds[0]/1e6, "MB/s")
	b.ReportMetric(seconds[1]/seconds[0], "times-as-fast-as-bluemonday")
}

// corpus returns the HTML of every item in the shared corpus of real feeds.
func corpus(tb testing.TB) (html []string) {
	files, err := filepath.Glob(filepath.Join(feedtest.Shared(tb, "corpus/real"), "*"))
	require.NoError(tb, err)
	for _, file := range files {
		data, err := os.ReadFile(file)
		require.NoError(tb, err)
		result, err := feedread.Parse(bytes.NewReader(data))
		if err != nil { // OPML, or the expected values
			continue
		}
		for _, it := range result.Channel.Items {
			for _, text := range []feed.Text{it.Summary, it.Content} {
				if text.IsHTML() {
					html = append(html, text.HTML())
				}
			}
		}
	}
	require.NotEmpty(tb, html)
	return html
}
