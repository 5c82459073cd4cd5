package servetest

import (
	"encoding/base64"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rs/cors"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/examples/internal/exampletest"
	"github.com/feed/feed/examples/internal/testdb"
	"github.com/feed/feed/feedcheck"
	"github.com/feed/feed/internal/feedtest"
)

// These tests run the examples in serving.md, members.md and caching.md.

func TestDocsShowTestedCode(t *testing.T) {
	for page, headings := range map[string][]string{
		"docs/serving.md": {"# Serving", "CORS headers", "## WebSub"},
		"docs/members.md": {"## By token", "## By password"},
		"docs/caching.md": {"## Cheap polls"},
	} {
		for _, heading := range headings {
			feedtest.SourceHas(t, "docs_test.go", feedtest.CodeBlock(t, page, heading, "go"))
		}
	}
	for _, heading := range []string{"## Routers", "In gin", "In echo"} {
		feedtest.SourceHas(t, "routers_test.go", feedtest.CodeBlock(t, "docs/serving.md", heading, "go"))
	}
}

func load(*http.Request) (*feed.Channel, error) {
	ch := feed.New("Notes", "https://example.com/", "What we are building")
	ch.IDPrefix = "tag:example.com,2026:post/"
	return ch.Add(feed.Item{ID: "1", Title: "Hello", Link: "/hello"}), nil
}

func start(t *testing.T, h http.Handler) (url string) {
	server := httptest.NewServer(h)
	t.Cleanup(server.Close)
	return server.URL
}

func TestPublicFeed(t *testing.T) {
	mux, date := http.NewServeMux(), time.Unix(1.7e9, 0)
	load := func(r *http.Request) (*feed.Channel, error) {
		ch := feed.New("Notes", "https://example.com/", "What we are building")
		ch.Self = "https://example.com/feed.xml"
		ch.IDPrefix = "tag:example.com,2026:post/"
		return ch.Add(feed.Item{ID: "1", Title: "Hello", Link: "/hello", Published: date}), nil
	}
	h := &feed.Handler{Format: feed.RSS2, Load: load, Audience: feed.Everyone, CacheFor: time.Minute}
	mux.Handle("GET /feed.xml", h)

	mux.Handle("GET /atom.xml", h.As(feed.Atom))
	mux.Handle("GET /feed.json", h.As(feed.JSON))

	url := start(t, mux)
	formats := map[string]feed.Format{"/feed.xml": feed.RSS2, "/atom.xml": feed.Atom, "/feed.json": feed.JSON}
	for path, f := range formats {
		resp := exampletest.Get(t, url+path, "Cookie", "a=b")
		header := resp.Header
		assert.Contains(t, resp.Body, `"https://example.com`+path+`"`)
		assert.Contains(t, header.Get("Content-Type"), f.MediaType())
		assert.Regexp(t, `^max-age=\d+$`, header.Get("Cache-Control"))
		assert.NoError(t, feedcheck.Handler(t.Context(), mux, "https://example.com"+path, nil).Err())
	}
}

func TestMembersByToken(t *testing.T) {
	db := testdb.Open(t, "sqlite", testdb.SQLite(t),
		`CREATE TABLE members (id INTEGER, token TEXT)`, `INSERT INTO members VALUES (1, 'secret')`)
	mux := http.NewServeMux()
	member := func(r *http.Request) (id string, err error) {
		row := db.QueryRowContext(r.Context(), `SELECT id FROM members WHERE token = $1`, r.PathValue("token"))
		err = row.Scan(&id)
		return id, err // sql.ErrNoRows gives a 404
	}
	h := &feed.Handler{Format: feed.RSS2, Load: load, Audience: member, CacheFor: time.Minute}
	mux.Handle("GET /members/{token}/feed.xml", h)

	url := start(t, mux) + "/members/secret/feed.xml"
	assert.Equal(t, "private, no-cache", exampletest.Get(t, url).Header.Get("Cache-Control"))
	_, err := db.Exec(`DELETE FROM members`)
	require.NoError(t, err)
	assert.Equal(t, http.StatusNotFound, exampletest.Get(t, url).Status)
}

func TestMembersByPassword(t *testing.T) {
	passwordMatches := func(_, password string) bool { return password == "secret" }
	hasPaid := func(name string) bool { return name == "ann" }
	mux := http.NewServeMux()
	member := func(r *http.Request) (string, error) {
		name, password, ok := r.BasicAuth()
		switch {
		case !ok:
			return feed.Everyone(r) // or feed.ErrUnauthorized, if there is no public feed
		case !passwordMatches(name, password):
			return "", feed.ErrUnauthorized
		case !hasPaid(name):
			return "", feed.ErrForbidden
		}
		return name, nil
	}
	h := &feed.Handler{Format: feed.RSS2, Load: load, Audience: member, CacheFor: time.Minute}
	mux.Handle("GET /members/feed.xml", h)

	url := start(t, mux) + "/members/feed.xml"
	for login, status := range map[string]int{"ann:secret": 200, "ann:guess": 401, "bob:secret": 403} {
		basic := "Basic " + base64.StdEncoding.EncodeToString([]byte(login))
		resp := exampletest.Get(t, url, "Authorization", basic)
		assert.Equal(t, status, resp.Status, login)
		assert.NotContains(t, resp.Header.Get("Cache-Control"), "max-age")
	}
	assert.Contains(t, exampletest.Get(t, url).Header.Get("Cache-Control"), "max-age")
}

func TestCORS(t *testing.T) {
	mux := http.NewServeMux()
	h := &feed.Handler{Format: feed.JSON, Load: load, Audience: feed.Everyone}
	crossOrigin := cors.New(cors.Options{
		AllowedOrigins: []string{"*"},
		AllowedHeaders: []string{"If-None-Match", "If-Modified-Since"},
		ExposedHeaders: []string{"ETag"},
	})
	mux.Handle("/feed.json", crossOrigin.Handler(h)) // no method, so that OPTIONS reaches the middleware

	url := start(t, mux) + "/feed.json"
	etag := exampletest.Get(t, url).Header.Get("ETag")
	resp := exampletest.Get(t, url, "Origin", "https://reader.example", "If-None-Match", etag)
	assert.Equal(t, http.StatusNotModified, resp.Status)
	assert.Equal(t, "*", resp.Header.Get("Access-Control-Allow-Origin"))
	assert.Equal(t, []string{"Origin, Accept-Encoding"}, resp.Header["Vary"])

	w, preflight := httptest.NewRecorder(), httptest.NewRequest(http.MethodOptions, "/feed.json", nil)
	preflight.Header.Set("Origin", "https://reader.example")
	preflight.Header.Set("Access-Control-Request-Method", "GET")
	preflight.Header.Set("Access-Control-Request-Headers", "if-none-match")
	mux.ServeHTTP(w, preflight)
	assert.Equal(t, "if-none-match", w.Header().Get("Access-Control-Allow-Headers"))
}

func TestWebSub(t *testing.T) {
	h := &feed.Handler{Format: feed.Atom, Load: load}
	topics := make(chan string, 1)
	hub := start(t, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { topics <- r.FormValue("hub.url") }))
	ctx, ch := t.Context(), &feed.Channel{Self: "https://example.com/atom.xml", Hubs: []string{hub}}
	h.Invalidate()
	err := ch.NotifyHubs(ctx, nil)
	require.NoError(t, err)
	assert.Equal(t, "https://example.com/atom.xml", <-topics)
}

func TestVersionQuery(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t, "pgx", testdb.Postgres(t),
		`CREATE TABLE posts (id INTEGER PRIMARY KEY, title TEXT, published TIMESTAMPTZ)`,
		`INSERT INTO posts VALUES (1, 'First', '2025-06-01'), (2, 'Second', '2025-06-02')`,
		feedtest.CodeBlock(t, "docs/caching.md", "## Cheap polls", "sql"))
	var loads atomic.Int64
	load := func(r *http.Request) (*feed.Channel, error) {
		loads.Add(1)
		ch := feed.New("Notes", "https://example.com/", "What we are building")
		ch.IDPrefix = "tag:example.com,2026:post/"
		return ch, ch.AddLatest(r.Context(), db, 20, `SELECT * FROM posts ORDER BY published DESC LIMIT $1`)
	}
	version := func(r *http.Request) (v string, err error) {
		err = db.QueryRowContext(r.Context(), `SELECT n FROM revision`).Scan(&v)
		return v, err
	}
	h := &feed.Handler{Format: feed.RSS2, Load: load, Audience: feed.Everyone, Version: version}

	url := start(t, h)
	newest := func() string { return channel(t, exampletest.Get(t, url)).Items[0].Title }
	run := func(statement string, args ...any) {
		_, err := db.Exec(statement, args...)
		require.NoError(t, err)
	}
	assert.Equal(t, "Second", newest())
	assert.Equal(t, "Second", newest())
	assert.EqualValues(t, 1, loads.Load())
	run(`UPDATE posts SET title = 'Edited' WHERE id = 2`)
	assert.Equal(t, "Edited", newest())
	run(`DELETE FROM posts WHERE id = 2`)
	assert.Equal(t, "First", newest())

	due := time.Now().Add(time.Second)
	run(`INSERT INTO posts VALUES (3, 'Scheduled', $1)`, due)
	if title := newest(); time.Now().Before(due) {
		assert.Equal(t, "First", title)
	}
	time.Sleep(time.Until(due) + time.Millisecond) // PostgreSQL rounds to microseconds
	assert.Equal(t, "Scheduled", newest())
}
