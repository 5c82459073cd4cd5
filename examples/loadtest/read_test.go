package loadtest

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/mmcdole/gofeed"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/feedtest"
)

// BenchmarkRead reports how many times as fast feedread is as gofeed, in CPU
// time that includes garbage collection. The two take turns on all the real
// feeds of the corpus that both can read.
func BenchmarkRead(b *testing.B) {
	peer := gofeed.NewParser()
	ours := func(doc []byte) error {
		_, err := feedread.Parse(bytes.NewReader(doc))
		return err
	}
	theirs := func(doc []byte) error {
		_, err := peer.Parse(bytes.NewReader(doc))
		return err
	}

	names, err := filepath.Glob(filepath.Join(feedtest.Shared(b, "corpus/real"), "*-*"))
	require.NoError(b, err)
	docs := map[bool][][]byte{} // by whether they are JSON
	for _, name := range names {
		doc, err := os.ReadFile(name)
		require.NoError(b, err)
		if res, err := feedread.Parse(bytes.NewReader(doc)); err == nil && theirs(doc) == nil {
			docs[res.Format == feed.JSON] = append(docs[res.Format == feed.JSON], doc)
		}
	}

	for _, syntax := range []string{"XML", "JSON"} {
		b.Run(syntax, func(b *testing.B) {
			docs := docs[syntax == "JSON"]
			require.NotEmpty(b, docs)
			all := func(read func([]byte) error) func() {
				return func() {
					for _, doc := range docs {
						require.NoError(b, read(doc))
					}
				}
			}
			feedtest.Ratio(b, "gofeed", all(ours), all(theirs))
			b.ReportMetric(float64(len(docs)), "feeds")
		})
	}
}
