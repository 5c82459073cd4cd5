package main

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed/examples/internal/exampletest"
	"github.com/feed/feed/examples/internal/testdb"
	"github.com/feed/feed/feedcheck"
	"github.com/feed/feed/internal/feedtest/judge"
)

func TestMain(m *testing.M) { exampletest.Main(m, main) }

func TestEveryLinkWorks(t *testing.T) {
	url, _ := exampletest.Start(t, "-items", "7")
	home := exampletest.Get(t, url+"/").Body
	assert.Contains(t, home, `<link rel="alternate" type="application/feed+json" href="`+url+`/feed.json"`)

	links := regexp.MustCompile(`<a href="(/[^"]+)"`).FindAllStringSubmatch(home, -1)
	require.Len(t, links, 5+3+1, "the formats, the tags and the list")
	var files []string
	for _, link := range links {
		resp := exampletest.Get(t, url+link[1])
		require.Equal(t, http.StatusOK, resp.Status, link[1])
		if link[1] != "/feeds.opml" {
			assert.NoError(t, feedcheck.URL(t.Context(), url+link[1], &feedcheck.Options{AllowPrivate: true}).Err())
		}
		if strings.Contains(resp.Header.Get("Content-Type"), "+xml") {
			files = append(files, filepath.Join(t.TempDir(), "feed.xml"))
			require.NoError(t, os.WriteFile(files[len(files)-1], []byte(resp.Body), 0o666))
		}
	}
	for path, status := range map[string]int{
		"/posts/7": 200, "/posts/8": 404, "/posts/x": 404, "/tags/none/feed.xml": 404, "/feed.xml?before=x": 404,
	} {
		assert.Equal(t, status, exampletest.Get(t, url+path).Status, path)
	}

	var counts []int
	for _, f := range judge.Read(t, files...) {
		counts = append(counts, len(f.Entries))
	}
	assert.Equal(t, []int{7, 7, 7, 7, 5, 3, 2}, counts)
}

// eachDatabase runs a test with an empty database of each kind.
func eachDatabase(t *testing.T, test func(t *testing.T, driver, source string)) {
	t.Run("sqlite", func(t *testing.T) { test(t, "sqlite", testdb.SQLite(t)) })
	t.Run("postgres", func(t *testing.T) { test(t, "pgx", testdb.Postgres(t)) })
}

func TestPages(t *testing.T) {
	eachDatabase(t, func(t *testing.T, _, db string) {
		_, stop := exampletest.Start(t, "-items", "25", "-db", db)
		stop()
		url, _ := exampletest.Start(t, "-page", "10", "-db", db) // the posts are already there
		var ids []string
		for next := url + "/feed.json"; next != ""; {
			var page struct {
				Next  string `json:"next_url"`
				Items []struct{ ID string }
			}
			require.NoError(t, json.Unmarshal([]byte(exampletest.Get(t, next).Body), &page))
			for _, it := range page.Items {
				ids = append(ids, strings.TrimPrefix(it.ID, "tag:example.com,2026:post/"))
			}
			next = page.Next
		}
		assert.Equal(t, "25 24 23 22 21 20 19 18 17 16 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1", strings.Join(ids, " "))
	})
}

func TestEveryChangeIsServedAsADelta(t *testing.T) {
	eachDatabase(t, func(t *testing.T, driver, source string) {
		url, _ := exampletest.Start(t, "-items", "5", "-db", source, "-cache", "0")
		db := testdb.Open(t, driver, source)
		etag := exampletest.Get(t, url+"/atom.xml").Header.Get("ETag")
		poll := func() exampletest.Response {
			return exampletest.Get(t, url+"/atom.xml", "A-IM", "feed", "If-None-Match", etag)
		}
		for _, change := range []struct {
			statement string
			entries   int
		}{
			{`INSERT INTO posts (id, title, published) VALUES (6, 'New', '2025-06-02 00:00:00')`, 1},
			{`UPDATE posts SET title = 'Edited' WHERE id < 3`, 2},
			{`INSERT INTO tags VALUES (4, 'news')`, 1},
			{`DELETE FROM posts WHERE id = 3`, 0},
		} {
			assert.Equal(t, http.StatusNotModified, poll().Status)
			_, err := db.Exec(change.statement)
			require.NoError(t, err)
			resp := poll()
			require.Equal(t, http.StatusIMUsed, resp.Status, change.statement)
			assert.Equal(t, change.entries, strings.Count(resp.Body, "<entry"), change.statement)
			etag = resp.Header.Get("ETag")
		}
	})
}

func TestMembers(t *testing.T) {
	eachDatabase(t, func(t *testing.T, driver, source string) {
		url, _ := exampletest.Start(t, "-items", "1", "-db", source, "-cache", "1h")
		db := testdb.Open(t, driver, source, `INSERT INTO members VALUES ('ann', 'a'), ('bob', 'b')`)
		get := func(token string) exampletest.Response { return exampletest.Get(t, url+"/members/"+token+"/feed.xml") }
		assert.Regexp(t, "(?s)Letters for ann.*Only members", get("a").Body)
		assert.Contains(t, get("b").Body, "Letters for bob")
		report := feedcheck.URL(t.Context(), url+"/members/a/feed.xml", &feedcheck.Options{AllowPrivate: true})
		assert.NoError(t, report.Err())

		_, err := db.Exec(`DELETE FROM members WHERE name = 'ann'`)
		require.NoError(t, err)
		for _, token := range []string{"a", "unknown", "%00", "%ff"} {
			assert.Equal(t, http.StatusNotFound, get(token).Status, token)
		}
	})
}

func TestNewsboatSubscribes(t *testing.T) {
	dir := t.TempDir()
	url, _ := exampletest.Start(t, "-items", "5")
	list := exampletest.Get(t, url+"/feeds.opml").Body
	require.NoError(t, os.WriteFile(filepath.Join(dir, "feeds.opml"), []byte(list), 0o666))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "urls"), nil, 0o666))
	exampletest.Newsboat(t, dir, "-i", "feeds.opml")
	exampletest.Newsboat(t, dir, "-x", "reload")

	// Newsboat keeps one copy of an ID, and a post has the same in every feed.
	var titles, posts int
	cache := testdb.Open(t, "sqlite", filepath.Join(dir, "cache.db"))
	const query = `SELECT count(DISTINCT title), count(*) FROM rss_item WHERE title LIKE '%(no. _)'`
	require.NoError(t, cache.QueryRow(query).Scan(&titles, &posts))
	assert.Equal(t, 5, titles)
	assert.Equal(t, 5, posts)
}
