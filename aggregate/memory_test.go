package aggregate_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"io"
	"net/http"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/aggregate"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/feedtest"
)

func gzipped(parts ...string) []byte {
	var b bytes.Buffer
	z, _ := gzip.NewWriterLevel(&b, gzip.BestSpeed)
	for _, part := range parts {
		_, _ = io.WriteString(z, part)
	}
	_ = z.Close()
	return b.Bytes()
}

// repeated returns a feed with n items, each of which has its number and the given XML.
func repeated(n int, inner string) string {
	var b strings.Builder
	for i := range n {
		b.WriteString(item(strconv.Itoa(i), "Post", 1, inner))
	}
	return rss("a", b.String())
}

func description(s string) string { return "<description><![CDATA[" + s + "]]></description>" }

// TestMemoryIsCapped merges sources that are costly in different ways beside a
// good one, and writes and restores the result, under the operating system's cap.
func TestMemoryIsCapped(t *testing.T) {
	times := strings.Repeat
	tooLarge := func() string { return rss("a", times(" ", 33<<20)) }
	for name, c := range map[string]struct {
		sources  int
		asFile   bool // a .gz file, not a Content-Encoding
		refused  bool
		document func() string
	}{
		"a long namespace": {sources: 2, refused: true, document: func() string {
			return rss("a", `<item xmlns:y="urn:`+times("y", 2000)+`">`+times("<y:a/>", 400_000)+"</item>")
		}},
		"too large":         {sources: 32, refused: true, document: tooLarge},
		"too large, as .gz": {sources: 32, refused: true, asFile: true, document: tooLarge},
		"just small enough": {sources: 8, document: func() string {
			return rss("a", item("1", "Post", 1, description(times("a", 31<<20))))
		}},
		"a long title":     {sources: 4, document: func() string { return rss("a", item("1", times("a", 15<<20), 1)) }},
		"many small parts": {sources: 4, document: func() string { return repeated(20, times("<x:a/>", 7500)) }},
		"many items":       {sources: 4, document: func() string { return rss("a", times("<item/>", 100_000)) }},
		"text that escapes": {sources: 2, document: func() string {
			return repeated(8, description("<b>"+times(`&"`, 500_000)))
		}},
		"relative URLs": {sources: 16, document: func() string {
			return repeated(100, link(siteLink+times("a", 8000)+"/")+description(times("<a href=a>", 15)))
		}},
		"a podcast's archive": {sources: 1, document: func() string {
			notes := times(`<p>In this episode, <a href="https://site.example/">our guest</a> talks about bread.</p>`, 55)
			return repeated(3000, description(notes)+"<itunes:summary><![CDATA["+notes+"]]></itunes:summary>"+
				enclosure("https://cdn.example/1.mp3")+"<itunes:duration>3600</itunes:duration>")
		}},
	} {
		t.Run(name, func(t *testing.T) {
			feedtest.Capped(t, func() {
				body := gzipped(c.document())
				w := newWeb(t)
				w.serve("/good", item("1", "good", 2, description("text")))
				w.handle("*", func(rw http.ResponseWriter, _ *http.Request) {
					if !c.asFile {
						rw.Header().Set("Content-Encoding", "gzip")
					}
					_, _ = rw.Write(body)
				})
				sources := w.sources("/good")
				for i := range c.sources {
					sources = append(sources, w.sources("/"+strconv.Itoa(i))...)
				}
				config := aggregate.Config{Dir: t.TempDir(), PerHost: 32}
				for _, s := range refreshed(t, config, sources).Status()[1:] {
					if c.refused {
						require.ErrorIs(t, s.Err, feedread.ErrLimit)
					} else {
						require.NoError(t, s.Err)
						require.NotZero(t, s.Items)
					}
				}
				merged := start(t, config, sources).Channel()
				assert.True(t, slices.ContainsFunc(merged.Items, func(it feed.Item) bool { return it.Summary.Plain() == "text" }))
				require.NoError(t, merged.Encode(new(bytes.Buffer), feed.Atom))
			})
		})
	}
}

func TestStalledSourcesCostOneTimeout(t *testing.T) {
	t.Parallel()
	const stalled, timeout = 32, 3 * time.Second
	w, padding := newWeb(t), "<!--"+strings.Repeat("x", 15<<20)+"-->"
	var stalling sync.WaitGroup
	stalling.Add(stalled)
	w.handle("*", func(rw http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(rw, "\x1f\x8b"+padding[:2<<20]) // together, more than the memory for downloads
		_ = http.NewResponseController(rw).Flush()
		stalling.Done()
		<-r.Context().Done()
	})
	w.handle("/large", func(rw http.ResponseWriter, r *http.Request) {
		stalling.Wait()
		document(rss("large", padding, item("1", "post", 1)))(rw, r)
	})
	sources := w.sources("/large")
	for i := range stalled {
		sources = append(sources, w.sources("/"+strconv.Itoa(i))...)
	}
	config := aggregate.Config{Dir: t.TempDir(), Timeout: timeout, Concurrency: 33, PerHost: 33}
	a := refreshed(t, config, sources)
	status := a.Status()
	require.NoError(t, status[0].Err)
	assert.Equal(t, []string{"post"}, titles(a))
	for _, s := range status[1:] {
		assert.ErrorIs(t, s.Err, context.DeadlineExceeded)
		assert.WithinDuration(t, status[1].Polled, s.Polled, timeout/2, "all time out together")
	}
	left, err := filepath.Glob(filepath.Join(config.Dir, "*", "feed-download-*"))
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestDocumentsAreNotKept(t *testing.T) {
	heap := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // the second empties the pools
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	w, padding := newWeb(t), strings.Repeat(" ", 8<<20)
	w.handle("/page", document(`<html><link rel="alternate" type="application/rss+xml" href="`+w.URL+`/a">`+padding))
	w.serve("/a", item("tag:site.example,2024:1", "post", 1), padding)
	before := heap()
	a := refreshed(t, aggregate.Config{}, w.sources("/page"))
	assert.Less(t, heap()-before, 4<<20)
	assert.Len(t, titles(a), 1)
}
