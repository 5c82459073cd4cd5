package aggregate_test

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"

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
	const address = "http://127.0.0.1:18097"
	site := func(r *http.Request) (*http.Response, error) {
		if r.Header.Get("If-Modified-Since") != "" {
			return respond(status(http.StatusNotModified), r)
		}
		return http.NewFileTransportFS(os.DirFS("testdata/v1-damaged/site")).RoundTrip(r)
	}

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
			sources = append(sources, aggregate.Source{URL: address + path, AllowPrivate: true})
		}
		for range 2 {
			a := refreshedFrom(t, site, config, sources)
			assert.ErrorIs(t, a.Status()[1].Err, aggregate.ErrMayBePrivate)
			assert.Subset(t, want, idsAndDates(a.Channel().Items))
			assert.Len(t, titles(a), len(want)-1)
		}

		public(sources)
		assert.Equal(t, want, idsAndDates(start(t, config, sources).Channel().Items), "before any request")
		for _, link := range []string{"", "", "https://second.example/"} {
			config.Channel.Link = link // the folder did not say which feeds had served it
			a := refreshedFrom(t, site, config, sources)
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
