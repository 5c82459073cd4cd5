package loadtest

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"
	"time"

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
			var ratio, speed float64
			rounds := 0.0
			for b.Loop() {
				mine := bytesPerCPUSecond(b, ours, docs)
				ratio += mine / bytesPerCPUSecond(b, theirs, docs)
				speed += mine
				rounds++
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(len(docs)), "feeds")
			b.ReportMetric(speed/rounds/1e6, "MB/s")
			b.ReportMetric(ratio/rounds, "x-gofeed")
		})
	}
}

// bytesPerCPUSecond reads the documents over and over, for long enough that
// the reader pays for collecting its own garbage.
func bytesPerCPUSecond(b *testing.B, read func([]byte) error, docs [][]byte) float64 {
	used := func() time.Duration {
		var u syscall.Rusage
		require.NoError(b, syscall.Getrusage(syscall.RUSAGE_SELF, &u))
		return time.Duration(u.Utime.Nano() + u.Stime.Nano())
	}
	runtime.GC()
	start, size := used(), 0
	for used()-start < 200*time.Millisecond {
		for _, doc := range docs {
			require.NoError(b, read(doc))
			size += len(doc)
		}
	}
	return float64(size) / (used() - start).Seconds()
}
