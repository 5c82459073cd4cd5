package feedcheck

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/feedtest"
)

// corpus returns the real feeds, without the OPML lists.
func corpus(tb testing.TB) (docs [][]byte) {
	files, err := filepath.Glob(filepath.Join(feedtest.Shared(tb, "corpus/real"), "*"))
	require.NoError(tb, err)
	for _, file := range files {
		data, err := os.ReadFile(file)
		require.NoError(tb, err)
		if _, err := feedread.Parse(bytes.NewReader(data)); err == nil {
			docs = append(docs, data)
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

// atomLog returns a valid Atom feed of n short entries, where markup is most of the work.
func atomLog(n int) []byte {
	doc := []byte(`<feed xmlns="http://www.w3.org/2005/Atom"><title>Log</title><id>https://example.com/</id>
		<updated>2024-03-04T10:00:00Z</updated><author><name>Ann</name></author>`)
	for i := range n {
		doc = fmt.Appendf(doc, `<entry><title>Change %d</title><id>tag:example.com,2024:change/%[1]d</id>
			<link type="text/html" href="https://example.com/%[1]d"/><updated>2024-03-04T10:00:00Z</updated>
			<published>2024-03-04T10:00:00Z</published><summary>A short note.</summary></entry>`, i)
	}
	return append(doc, "</feed>"...)
}

// BenchmarkDocument reports the speed of checking as a fraction of the speed
// of reading the same documents, in CPU time. At 0.5, it takes twice as long.
func BenchmarkDocument(b *testing.B) {
	run := func(b *testing.B, docs ...[]byte) {
		feedtest.Ratio(b, "reading", func() {
			for _, doc := range docs {
				require.NotEmpty(b, Document(bytes.NewReader(doc), &Options{Now: testNow}).Version)
			}
		}, func() {
			for _, doc := range docs {
				_, err := feedread.Parse(bytes.NewReader(doc))
				require.NoError(b, err)
			}
		})
	}
	b.Run("corpus", func(b *testing.B) { run(b, corpus(b)...) })
	b.Run("podcast", func(b *testing.B) { run(b, longShow(2000)) })
	b.Run("atom", func(b *testing.B) { run(b, atomLog(20)) })
}

func BenchmarkDocumentGrowth(b *testing.B) {
	feedtest.Growth(b, 1000, func(size int) func() {
		doc := longShow(size)
		return func() { Document(bytes.NewReader(doc), &Options{Now: testNow}) }
	})
}
