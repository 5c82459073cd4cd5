package servetest

import (
	"context"
	"database/sql"
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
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

// These tests run the examples in docs/serving.md, and the README's query.

func documented(t *testing.T, heading, language string) string {
	return feedtest.CodeBlock(t, "docs/serving.md", heading, language)
}

func TestDocsShowTestedCode(t *testing.T) {
	for _, heading := range []string{
		"## A public feed", "## Several formats", "### By token", "### By password", "## Cheap polls",
		"## CORS", "## WebSub",
	} {
		feedtest.SourceHas(t, "docs_test.go", documented(t, heading, "go"))
	}
	for _, heading := range []string{"### net/http and chi", "### gorilla/mux", "### gin", "### echo"} {
		feedtest.SourceHas(t, "routers_test.go", documented(t, heading, "go"))
	}
}

func load(*http.Request) (*feed.Channel, error) {
	ch := feed.New("Notes", "https://example.com/", "What we are building")
	return ch.Add(feed.Item{ID: "1", Title: "Hello", Link: "/hello"}), nil
}

func start(t *testing.T, h http.Handler) (url string) {
	server := httptest.NewServer(h)
	t.Cleanup(server.Close)
	return server.URL
}

func TestPublicFeed(t *testing.T) {
	load := func(r *http.Request) (*feed.Channel, error) {
		ch, err := load(r)
		ch.Self = "https://example.com" + r.URL.EscapedPath()
		return ch, err
	}
	mux := http.NewServeMux()
	h := &feed.Handler{Format: feed.RSS2, Load: load, Audience: feed.Everyone, CacheFor: time.Minute}
	mux.Handle("GET /feed.xml", h)

	mux.Handle("GET /atom.xml", h.As(feed.Atom))
	mux.Handle("GET /feed.json", h.As(feed.JSON))

	url := start(t, mux)
	formats := map[string]feed.Format{"/feed.xml": feed.RSS2, "/atom.xml": feed.Atom, "/feed.json": feed.JSON}
	for path, f := range formats {
		header := exampletest.Get(t, url+path, "Cookie", "a=b").Header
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
		name, password, _ := r.BasicAuth()
		switch {
		case name == "" || !passwordMatches(name, password):
			return "", feed.ErrUnauthorized
		case !hasPaid(name):
			return "", feed.ErrForbidden
		}
		return name, nil
	}
	h := &feed.Handler{Format: feed.RSS2, Load: load, Audience: member, CacheFor: time.Minute}
	mux.Handle("GET /members/feed.xml", h)

	url := start(t, mux) + "/members/feed.xml"
	for login, status := range map[string]int{"ann:secret": 200, "ann:guess": 401, "bob:secret": 403, ":secret": 401} {
		basic := "Basic " + base64.StdEncoding.EncodeToString([]byte(login))
		assert.Equal(t, status, exampletest.Get(t, url, "Authorization", basic).Status, login)
	}
	assert.Contains(t, exampletest.Get(t, url).Header.Get("WWW-Authenticate"), "Basic")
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
	announce := func(ctx context.Context, ch *feed.Channel) error { // ch has Self and Hubs
		h.Invalidate()
		return ch.NotifyHubs(ctx, nil)
	}
	topics := make(chan string, 1)
	hub := start(t, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { topics <- r.FormValue("hub.url") }))
	require.NoError(t, announce(t.Context(), &feed.Channel{Self: "https://example.com/atom.xml", Hubs: []string{hub}}))
	assert.Equal(t, "https://example.com/atom.xml", <-topics)
}

// A blog is a table of posts: 25 published, 25 scheduled and a draft.
type blog struct {
	*sql.DB
	t *testing.T
}

func newBlog(t *testing.T, driver, source, dateType string) blog {
	b := blog{testdb.Open(t, driver, source,
		`CREATE TABLE posts (id INTEGER PRIMARY KEY, title TEXT, url TEXT, body TEXT, published `+dateType+`)`,
		`INSERT INTO posts (id, title) VALUES (0, 'Draft')`), t}
	for day := 1; day <= 25; day++ {
		b.add(day, time.Date(2025, 6, day, 0, 0, 0, 0, time.UTC))
		b.add(100+day, time.Now().AddDate(0, 0, day))
	}
	return b
}

func (b blog) run(statement string) {
	_, err := b.Exec(statement)
	require.NoError(b.t, err)
}

func (b blog) add(id int, published time.Time) {
	date := published.UTC().Format(time.DateTime)
	b.run(fmt.Sprintf(`INSERT INTO posts VALUES (%d, 'Post %[1]d', '/%[1]d', '<p>Text</p>', '%s')`, id, date))
}

func (b blog) loader(query string) func(*http.Request) (*feed.Channel, error) {
	return func(r *http.Request) (*feed.Channel, error) {
		ch := feed.New("Notes", "https://example.com/", "What we are building")
		return ch, ch.AddQuery(r.Context(), b, query)
	}
}

// soon returns a whole second that is one or two seconds away.
func soon() time.Time { return time.Now().Truncate(time.Second).Add(2 * time.Second) }

func TestScheduledPosts(t *testing.T) {
	readme := strings.Split(feedtest.CodeBlock(t, "README.md", "# feed", "go"), "`")[1]
	feedtest.SourceHas(t, feedtest.Root()+"/docs/serving.md", readme)
	feedtest.SourceHas(t, feedtest.Root()+"/example_test.go", readme)
	mysql := documented(t, "MySQL and MariaDB", "sql")
	for _, test := range []struct {
		driver          string
		source          func(testing.TB) string
		dateType, query string
	}{
		{"pgx", testdb.Postgres, "TIMESTAMPTZ", readme},
		{"sqlite", testdb.SQLite, "TEXT", readme},
		{"mysql", testdb.MySQL, "DATETIME", mysql},
	} {
		t.Run(test.driver, func(t *testing.T) {
			t.Parallel()
			b := newBlog(t, test.driver, inUTC(test.source(t)), test.dateType)
			h := &feed.Handler{Format: feed.RSS2, Load: b.loader(test.query), CacheFor: time.Hour}
			assert.NoError(t, feedcheck.Handler(t.Context(), h, "https://example.com/feed.xml", nil).Err())
			url, due := start(t, h), soon()
			b.add(99, due)
			items := channel(t, exampletest.Get(t, url)).Items
			require.Len(t, items, 20)
			if time.Now().Before(due) {
				assert.Equal(t, "Post 25", items[0].Title)
			}
			time.Sleep(time.Until(due))
			items = channel(t, exampletest.Get(t, url)).Items
			require.Len(t, items, 20)
			assert.Equal(t, "Post 99", items[0].Title)
		})
	}
}

func TestScheduledPostsWithOtherDates(t *testing.T) {
	newYork, err := time.LoadLocation("America/New_York")
	require.NoError(t, err)
	query := documented(t, "## Scheduled posts", "sql")
	for _, test := range []struct {
		driver              string
		source              func(testing.TB) string
		dateType, condition string
		value               func(time.Time) string
	}{
		{"sqlite", testdb.SQLite, "INTEGER", "WHERE published > unixepoch()",
			func(at time.Time) string { return strconv.FormatInt(at.Unix(), 10) }},
		{"sqlite", testdb.SQLite, "TEXT", "WHERE datetime(published) > CURRENT_TIMESTAMP",
			func(at time.Time) string { return at.Format(time.RFC3339) }},
		{"pgx", testdb.Postgres, "TIMESTAMP", "WHERE published > now() AT TIME ZONE 'America/New_York'",
			func(at time.Time) string { return at.Format(time.DateTime) }},
	} {
		t.Run(test.dateType, func(t *testing.T) {
			feedtest.SourceHas(t, feedtest.Root()+"/docs/serving.md", test.condition)
			b := blog{testdb.Open(t, test.driver, inUTC(test.source(t)),
				`CREATE TABLE posts (id INTEGER, title TEXT, url TEXT, body TEXT, published `+test.dateType+`)`), t}
			for id := range 50 { // half of them are due in two hours
				at := time.Now().Add(time.Duration(id%2*4-2) * time.Hour).In(newYork)
				b.run(fmt.Sprintf(`INSERT INTO posts VALUES (%d, 'Post', '/', '', '%s')`, id, test.value(at)))
			}
			query := strings.Replace(query, "WHERE published > CURRENT_TIMESTAMP", test.condition, 1)
			ch := feed.New("Notes", "https://example.com/", "")
			require.NoError(t, ch.AddAll(feed.Scanner{Location: newYork}.Query(t.Context(), b, query)))
			assert.Len(t, ch.Due(time.Now()).Items, 20)
		})
	}
}

// inUTC makes a PostgreSQL session read dates with no zone as UTC.
func inUTC(source string) string {
	return strings.Replace(source, "sslmode=", "timezone=UTC&sslmode=", 1)
}

func TestVersionQuery(t *testing.T) {
	t.Parallel()
	db := newBlog(t, "pgx", inUTC(testdb.Postgres(t)), "TIMESTAMPTZ")
	db.run(documented(t, "## Cheap polls", "sql"))
	// This query hides scheduled posts from the handler, so only Version can tell when one is due.
	load := db.loader(`SELECT id, title FROM posts WHERE published <= CURRENT_TIMESTAMP ORDER BY published DESC`)
	version := func(r *http.Request) (v string, err error) {
		err = db.QueryRowContext(r.Context(), `
			SELECT n || '-' || (SELECT count(*) FROM posts WHERE published > CURRENT_TIMESTAMP) FROM revision`).Scan(&v)
		return v, err
	}
	h := &feed.Handler{Format: feed.RSS2, Load: load, Audience: feed.Everyone, Version: version}

	loads := make(chan bool, 100)
	h.Load = func(r *http.Request) (*feed.Channel, error) {
		loads <- true
		return load(r)
	}
	url := start(t, h)
	newest := func() string { return channel(t, exampletest.Get(t, url)).Items[0].Title }
	assert.Equal(t, "Post 25", newest())
	assert.Equal(t, "Post 25", newest())
	assert.Len(t, loads, 1)
	db.run(`UPDATE posts SET title = 'Edited' WHERE id = 25`)
	assert.Equal(t, "Edited", newest())
	db.run(`DELETE FROM posts WHERE id = 25`)
	assert.Equal(t, "Post 24", newest())
	due := soon()
	db.add(99, due)
	newest()
	time.Sleep(time.Until(due))
	assert.Equal(t, "Post 99", newest())
}
