package sanitizetest

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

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
	feedtest.Ratio(b, "bluemonday", func() {
		for _, s := range inputs {
			sanitize.HTML(s)
		}
	}, func() {
		for _, s := range inputs {
			policy.Sanitize(s)
		}
	})
	b.ReportMetric(float64(len(strings.Join(inputs, "")))/float64(len(inputs)), "bytes/input")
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
