package feedcheck

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/feedtest"
)

// corpus returns the real feeds, without the OPML lists.
func corpus(tb testing.TB) map[string][]byte {
	files, err := filepath.Glob(filepath.Join(feedtest.Shared(tb, "corpus/real"), "*"))
	require.NoError(tb, err)
	docs := map[string][]byte{}
	for _, file := range files {
		data, err := os.ReadFile(file)
		require.NoError(tb, err)
		if _, err := feedread.Parse(bytes.NewReader(data)); err == nil {
			docs[filepath.Base(file)] = data
		}
	}
	require.NotEmpty(tb, docs)
	return docs
}

// longShow returns a valid podcast with n episodes.
func longShow(n int) []byte {
	notes := strings.Repeat(`<p>How to keep bees through a winter, and <a href="https://example.com/">why</a>.</p>`, 15)
	episodes := make([]string, n)
	for i := range episodes {
		episodes[i] = post(fmt.Sprint(i), -1-i) + fmt.Sprintf(`<description><![CDATA[%s]]></description>
			<enclosure url="https://example.com/%d.mp3" length="1234567" type="audio/mpeg"/>
			<itunes:duration>12:34</itunes:duration><itunes:episode>%[2]d</itunes:episode>
			<itunes:explicit>false</itunes:explicit><itunes:image href="https://example.com/%[2]d.jpg"/>`, notes, n-i)
	}
	return []byte(rss(showTags+"<itunes:explicit>false</itunes:explicit>", episodes...))
}

// BenchmarkDocument reports how many times as long checking takes as reading.
// The two take turns on the same documents.
func BenchmarkDocument(b *testing.B) {
	run := func(b *testing.B, docs map[string][]byte) {
		var checking, reading time.Duration
		for b.Loop() {
			for _, doc := range docs {
				start := time.Now()
				_, err := feedread.Parse(bytes.NewReader(doc))
				turn := time.Now()
				report := Document(bytes.NewReader(doc), &Options{Now: testNow})
				reading, checking = reading+turn.Sub(start), checking+time.Since(turn)
				require.NoError(b, err)
				require.NotEmpty(b, report.Version)
			}
		}
		b.ReportMetric(checking.Seconds()/reading.Seconds(), "times-reading")
	}
	b.Run("corpus", func(b *testing.B) { run(b, corpus(b)) })
	b.Run("podcast", func(b *testing.B) { run(b, map[string][]byte{"": longShow(2000)}) })
}

func BenchmarkDocumentGrowth(b *testing.B) {
	feedtest.Growth(b, 1000, func(size int) func() {
		doc := longShow(size)
		return func() { Document(bytes.NewReader(doc), &Options{Now: testNow}) }
	})
}
