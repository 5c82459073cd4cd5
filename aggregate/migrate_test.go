package aggregate_test

import (
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/aggregate"
	"github.com/feed/feed/feedread"
)

// idsAndDates returns what a subscriber knows the items by, in order.
func idsAndDates(items []feed.Item) (list []string) {
	for _, it := range items {
		date := it.Published
		if date.IsZero() {
			date = it.Updated
		}
		list = append(list, it.ID+" "+feed.FormatISO8601(date.UTC()))
	}
	return list
}

// Each release merged testdata/v1-damaged/site, stored the folder that is named after its
// commit, and wrote the feed beside it. None of them may ever be rewritten.
func TestDamagedPostsComeBackWhole(t *testing.T) {
	// IDs depend on the URLs, so the site must be where it was. It answers 304 if it can.
	const address = "127.0.0.1:18097"
	site := &httptest.Server{Config: &http.Server{ReadHeaderTimeout: time.Minute}}
	site.Config.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("If-Modified-Since") != "" {
			w.WriteHeader(http.StatusNotModified)
			return
		}
		http.ServeFileFS(w, r, os.DirFS("testdata/v1-damaged/site"), r.URL.Path)
	})
	require.Eventually(t, func() bool {
		var err error
		site.Listener, err = net.Listen("tcp", address)
		return err == nil
	}, time.Minute, 10*time.Millisecond)
	site.Start()
	defer site.Close()

	for _, release := range []string{"35ed746", "bb5ddba"} {
		stored := filepath.Join("testdata/v1-damaged", release)
		config := aggregate.Config{Dir: t.TempDir()}
		require.NoError(t, os.CopyFS(config.Dir, os.DirFS(stored)))
		file, err := os.Open(stored + ".json")
		require.NoError(t, err)
		defer file.Close()
		served, err := feedread.Parse(file)
		require.NoError(t, err)
		want := idsAndDates(served.Channel.Items)

		var sources []aggregate.Source
		for _, path := range []string{"/feeds/JavaScript.xml", "/" + token + "/show.xml", "/planet.xml"} {
			sources = append(sources, aggregate.Source{URL: site.URL + path, AllowPrivate: true})
		}
		for range 2 {
			a := refreshed(t, config, sources)
			assert.ErrorIs(t, a.Status()[1].Err, aggregate.ErrMayBePrivate)
			assert.Subset(t, want, idsAndDates(a.Channel().Items))
			assert.Len(t, titles(a), len(want)-1)
		}

		public(sources)
		assert.Equal(t, want, idsAndDates(start(t, config, sources).Channel().Items), "before any request")
		for _, link := range []string{"", "", "https://second.example/"} {
			config.Channel.Link = link // the folder did not say which feeds had served it
			a := refreshed(t, config, sources)
			assert.Equal(t, want, idsAndDates(a.Channel().Items), release)
			for _, whole := range []string{
				"Closures in JavaScript", "JavaScript has them.", `href="https://blog.example/JavaScript/closures"`,
				"Undated JavaScript", "https://cdn.example/" + token + "/1.mp3",
			} {
				assert.Contains(t, written(t, a), whole, release)
			}
			for _, s := range a.Status() {
				assert.NoError(t, s.Err)
				assert.Empty(t, s.Problems)
			}
		}
	}
}
