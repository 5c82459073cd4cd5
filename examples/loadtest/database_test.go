package loadtest

import (
	"bytes"
	"compress/gzip"
	"database/sql"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/gorilla/feeds"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/examples/internal/testdb"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/feedtest"
	"github.com/feed/feed/internal/feedtest/workload"
)

const postCount = 50

func generatedPosts(*testing.B) []feed.Item {
	return workload.New(workload.Blog, 0, postCount).Channel.Items
}

// realPosts returns the first posts of 2 to 8 KB in the feeds of real sites.
// They compress quite differently from generated ones, which have few words.
func realPosts(b *testing.B) (posts []feed.Item) {
	files, err := filepath.Glob(filepath.Join(feedtest.Shared(b, "corpus/real"), "*"))
	require.NoError(b, err)
	for _, file := range files {
		data, err := os.ReadFile(file)
		require.NoError(b, err)
		result, err := feedread.Parse(bytes.NewReader(data))
		if err != nil {
			continue // not every file is a feed
		}
		for _, it := range result.Channel.Items {
			if size := len(it.Content.HTML()); 2000 <= size && size <= 8000 {
				posts = append(posts, it)
			}
		}
	}
	require.GreaterOrEqual(b, len(posts), postCount)
	return posts[:postCount]
}

// A site has a table of posts, and the queries from the docs.
type site struct{ *sql.DB }

func newSite(b *testing.B, driver, source string, posts []feed.Item) site {
	s := site{testdb.Open(b, driver, source,
		`CREATE TABLE posts (id INTEGER PRIMARY KEY, title TEXT, url TEXT, body TEXT, published TIMESTAMP)`,
		`CREATE INDEX posts_by_date ON posts (published)`,
		`CREATE TABLE revision AS SELECT 0 AS n`)}
	for i, it := range posts {
		published := time.Date(2025, 6, 1-i, 9, 0, 0, 0, time.UTC).Format(time.DateTime)
		_, err := s.Exec(`INSERT INTO posts VALUES ($1, $2, $3, $4, $5)`,
			i, it.Title, it.Link, it.Content.HTML(), published)
		require.NoError(b, err)
	}
	return s
}

const selectPosts = `
	SELECT id, title, url, body AS content_html, published FROM posts
	ORDER BY published DESC LIMIT $1`

func (s site) load(r *http.Request) (*feed.Channel, error) {
	ch := feed.New("Notes", "https://example.com/", "What we are building")
	return ch, ch.AddLatest(r.Context(), s, postCount, selectPosts)
}

func (s site) version(r *http.Request) (v string, err error) {
	err = s.QueryRowContext(r.Context(), `SELECT n FROM revision`).Scan(&v)
	return v, err
}

// gorilla returns the usual handler written with gorilla/feeds and compress/gzip.
func (s site) gorilla(b *testing.B) http.Handler {
	z := gzip.NewWriter(nil)
	write := func(w io.Writer, r *http.Request) error {
		f := feeds.Feed{
			Title: "Notes", Link: &feeds.Link{Href: "https://example.com/"}, Description: "What we are building",
		}
		rows, err := s.QueryContext(r.Context(), selectPosts, postCount)
		if err != nil {
			return err
		}
		defer rows.Close()
		for rows.Next() {
			it := &feeds.Item{Link: new(feeds.Link), IsPermaLink: "false"}
			if err := rows.Scan(&it.Id, &it.Title, &it.Link.Href, &it.Content, &it.Created); err != nil {
				return err
			}
			f.Add(it)
		}
		z.Reset(w)
		return errors.Join(rows.Err(), f.WriteRss(z), z.Close())
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { assert.NoError(b, write(w, r)) })
}

func poll(header ...string) *http.Request {
	r := httptest.NewRequest(http.MethodGet, "/feed.xml", nil)
	r.Header.Set("Accept-Encoding", "gzip")
	for i := 0; i < len(header); i += 2 {
		r.Header.Set(header[i], header[i+1])
	}
	return r
}

func serve(h http.Handler, r *http.Request) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	h.ServeHTTP(w, r)
	return w
}

// compare sends r to two handlers, and reports how many times as fast ours is.
func compare(b *testing.B, r *http.Request, status int, ours, peer http.Handler, peerName string) {
	run := func(h http.Handler) func() {
		return func() { require.Equal(b, status, serve(h, r).Code) }
	}
	feedtest.Ratio(b, peerName, run(ours), run(peer))
}

func eachKindOfPost(b *testing.B, run func(*testing.B, []feed.Item)) {
	b.Run("real", func(b *testing.B) { run(b, realPosts(b)) })
	b.Run("generated", func(b *testing.B) { run(b, generatedPosts(b)) })
}

func eachSite(b *testing.B, run func(*testing.B, site)) {
	eachKindOfPost(b, func(b *testing.B, posts []feed.Item) {
		b.Run("sqlite", func(b *testing.B) { run(b, newSite(b, "sqlite", testdb.SQLite(b), posts)) })
		b.Run("postgres", func(b *testing.B) { run(b, newSite(b, "pgx", testdb.Postgres(b), posts)) })
	})
}

// BenchmarkUnchangedPoll compares a 304 with Version to one without.
func BenchmarkUnchangedPoll(b *testing.B) {
	eachSite(b, func(b *testing.B, s site) {
		with := &feed.Handler{Format: feed.RSS2, Load: s.load, Audience: feed.Everyone, Version: s.version}
		without := &feed.Handler{Format: feed.RSS2, Load: s.load, Audience: feed.Everyone}
		r := poll("If-None-Match", serve(with, poll()).Header().Get("ETag"))
		compare(b, r, http.StatusNotModified, with, without, "no-Version")
	})
}

// BenchmarkChangedFeed has an edited item in every response, so that each is
// queried, encoded and compressed in full.
func BenchmarkChangedFeed(b *testing.B) {
	eachSite(b, func(b *testing.B, s site) {
		edits := 0
		ours := &feed.Handler{Format: feed.RSS2, Load: func(r *http.Request) (*feed.Channel, error) {
			ch, err := s.load(r)
			require.NoError(b, err)
			edits++
			ch.Items[0].Title += strconv.Itoa(edits)
			return ch, nil
		}}
		peer := s.gorilla(b)
		compare(b, poll(), http.StatusOK, ours, peer, "gorilla")
		b.ReportMetric(sizeRatio(serve(ours, poll()), serve(peer, poll())), "of-the-size-of-gorilla")
	})
}

func sizeRatio(a, b *httptest.ResponseRecorder) float64 {
	return float64(a.Body.Len()) / float64(b.Body.Len())
}

// BenchmarkDelta reports the mean size of a delta after one new post, relative
// to the whole feed of 20. Both are compressed.
func BenchmarkDelta(b *testing.B) {
	eachKindOfPost(b, func(b *testing.B, posts []feed.Item) {
		ch := feed.New("Notes", "https://example.com/", "What we are building")
		h := &feed.Handler{Format: feed.RSS2, Deltas: true}
		h.Load = func(*http.Request) (*feed.Channel, error) { return ch, nil }
		const size = 20
		var sum float64
		for b.Loop() {
			for newest := len(posts) - size; newest > 0; newest-- {
				ch.Items = posts[newest:][:size]
				etag := serve(h, poll()).Header().Get("ETag")
				ch.Items = posts[newest-1:][:size]
				delta := serve(h, poll("A-IM", "feed", "If-None-Match", etag))
				require.Equal(b, http.StatusIMUsed, delta.Code)
				sum += sizeRatio(delta, serve(h, poll()))
			}
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(sum/float64(b.N*(len(posts)-size)), "of-the-whole-feed")
	})
}

// BenchmarkCacheHit reports the cost of a response from the cache, without the network.
func BenchmarkCacheHit(b *testing.B) {
	s := newSite(b, "sqlite", testdb.SQLite(b), generatedPosts(b))
	h := &feed.Handler{Format: feed.RSS2, Load: s.load, Audience: feed.Everyone, CacheFor: time.Hour}
	conditional := poll("If-None-Match", serve(h, poll()).Header().Get("ETag"))
	for name, r := range map[string]*http.Request{"200": poll(), "304": conditional} {
		b.Run(name, func(b *testing.B) {
			w := discard{}
			h.ServeHTTP(w, r)
			b.ReportAllocs()
			for b.Loop() {
				clear(w)
				h.ServeHTTP(w, r)
			}
		})
	}
}

// discard is a ResponseWriter that keeps only the header.
type discard http.Header

func (d discard) Header() http.Header       { return http.Header(d) }
func (discard) Write(p []byte) (int, error) { return len(p), nil }
func (discard) WriteHeader(int)             {}
