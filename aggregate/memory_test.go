package aggregate_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/klauspost/compress/gzip"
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
	t.Parallel()
	times := strings.Repeat
	tooLarge := func() string { return rss("a", times(" ", 33<<20)) }
	for name, c := range map[string]struct {
		sources  int
		asFile   bool // a .gz file, not a Content-Encoding
		signed   bool // behind a redirect to a token, so it is read twice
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
		"read twice": {sources: 4, signed: true, document: func() string {
			return rss("a", times("<item/>", 100_000))
		}},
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
			t.Parallel()
			feedtest.Capped(t, func() {
				body := gzipped(c.document())
				w := newWeb(t)
				w.serve("/good", item("1", "good", 2, description("text")))
				w.handle("*", func(rw http.ResponseWriter, r *http.Request) {
					if c.signed && r.URL.Path != "/"+token {
						status(http.StatusFound, "Location", "/"+token)(rw, r)
						return
					}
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

// A stall is the end of a body, which never comes.
type stall struct{ request *http.Request }

func (s stall) Read([]byte) (int, error) {
	<-s.request.Context().Done()
	return 0, context.Cause(s.request.Context())
}

func TestStalledSourcesCostOneTimeout(t *testing.T) {
	t.Parallel()
	const stalled, timeout = 32, 30 * time.Second
	padding := "<!--" + strings.Repeat("x", 15<<20) + "-->"
	large := document(rss("large", padding, item("1", "post", 1)))
	begun := "\x1f\x8b" + padding[:2<<20] // together, more than the memory for downloads
	web := func(r *http.Request) (*http.Response, error) {
		if r.URL.Path == "/large" {
			return respond(large, r)
		}
		body := io.NopCloser(io.MultiReader(strings.NewReader(begun), stall{r}))
		return &http.Response{StatusCode: http.StatusOK, Body: body}, nil
	}
	for _, hosts := range []int{1, stalled} {
		synctest.Test(t, func(t *testing.T) {
			sleepUntil2025()
			sources := []aggregate.Source{{URL: "http://127.0.0.1:1/large"}}
			for i := range stalled {
				url := fmt.Sprintf("http://127.0.0.1:%d/%d", 1+i%hosts, i)
				sources = append(sources, aggregate.Source{URL: url})
			}
			config, began := aggregate.Config{Dir: t.TempDir()}, time.Now()
			a := refreshedFrom(t, web, config, sources)
			assert.Less(t, time.Since(began), timeout*4/3, "on %d hosts", hosts)
			assert.Equal(t, []string{"post"}, titles(a))
			assert.WithinDuration(t, began, a.Status()[0].Polled, timeout/3, "it waits for no timeout")
			for _, s := range a.Status()[1:] {
				assert.ErrorIs(t, s.Err, context.DeadlineExceeded)
			}
			left, err := filepath.Glob(filepath.Join(config.Dir, "*", "feed-download-*"))
			require.NoError(t, err)
			assert.Empty(t, left)
		})
	}
}

func TestSlowServerGetsNoMoreThanPerHost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		slow := func(r *http.Request) (*http.Response, error) {
			time.Sleep(10 * time.Second)
			return respond(document(rss("a")), r)
		}
		var sources []aggregate.Source
		for i := range 12 {
			sources = append(sources, aggregate.Source{URL: "http://127.0.0.1:1/" + strconv.Itoa(i)})
		}
		began := time.Now()
		refreshedFrom(t, slow, aggregate.Config{}, sources)
		assert.Equal(t, 30*time.Second, time.Since(began))
	})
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
