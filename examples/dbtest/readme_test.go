package dbtest

import (
	"context"
	"database/sql"
	"fmt"
	"net/http"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/feedcheck"
	"github.com/feed/feed/internal/feedtest"
)

// useNewMux gives a test a default mux of its own, which the examples register with.
func useNewMux(t *testing.T) {
	old := http.DefaultServeMux
	http.DefaultServeMux = http.NewServeMux()
	t.Cleanup(func() { http.DefaultServeMux = old })
}

// assertServesLatest asserts that the default mux serves the posts 25 to 6, in a valid feed.
func assertServesLatest(t *testing.T) {
	items := poll(t, http.DefaultServeMux).Items
	require.Len(t, items, 20)
	for i, it := range items {
		assert.Equal(t, fmt.Sprint("tag:example.com,2026:post/", 25-i), it.ID)
		assert.Equal(t, fmt.Sprint("Post ", 25-i), it.Title)
		assert.Equal(t, fmt.Sprint("https://example.com/posts/", 25-i), it.Link)
		assert.WithinDuration(t, time.Now().Add(-time.Duration(i+1)*time.Hour), it.Published, time.Minute)
	}
	report := feedcheck.Handler(t.Context(), http.DefaultServeMux, "https://example.com/feed.xml", nil)
	assert.NoError(t, report.Err())
}

func TestREADMEFromSQL(t *testing.T) {
	code := feedtest.CodeBlock(t, "README.md", "## From SQL", "go")
	feedtest.SourceHas(t, "readme_test.go", code)
	feedtest.SourceHas(t, feedtest.Root()+"/example_test.go", code)
	eachStorage(t, func(t *testing.T, _ database, _ storage, db *sql.DB) {
		exec(t, db, feedtest.CodeBlock(t, "README.md", "## From SQL", "sql"))
		useNewMux(t)
		http.Handle("GET /feed.xml", &feed.Handler{
			Format:   feed.RSS2,
			Audience: feed.Everyone,
			CacheFor: time.Minute,
			Load: func(r *http.Request) (*feed.Channel, error) {
				ch := feed.New("Notes", "https://example.com/", "What we are building")
				ch.IDPrefix = "tag:example.com,2026:post/"
				return ch, ch.AddLatest(r.Context(), db, 20, `
					SELECT id, title, url, body AS content_html, published FROM posts
					WHERE published IS NOT NULL ORDER BY published DESC, id DESC LIMIT $1`)
			},
		})
		assertServesLatest(t)
		exec(t, db, "DROP TABLE posts")
		assertServesLatest(t) // from the cache
	}, "sqlite", "postgres")
}

type post struct {
	ID                int
	Title, Slug, Body string
	Date              time.Time
}

func TestREADMEFromStructs(t *testing.T) {
	feedtest.SourceHas(t, "readme_test.go", feedtest.CodeBlock(t, "README.md", "## From structs", "go"))
	eachDatabase(t, func(t *testing.T, d database) {
		db := d.open(t)
		storage{sqlType: "BIGINT", value: func(t time.Time) any { return t.Unix() }}.fill(t, d, db)
		latestPosts := func(ctx context.Context) (posts []post, err error) {
			rows, err := db.QueryContext(ctx,
				"SELECT id, title, body, published FROM posts WHERE id BETWEEN 6 AND 50 ORDER BY id DESC")
			require.NoError(t, err)
			defer rows.Close()
			for rows.Next() {
				var p post
				var seconds int64
				require.NoError(t, rows.Scan(&p.ID, &p.Title, &p.Body, &seconds))
				p.Slug, p.Date = strconv.Itoa(p.ID), time.Unix(seconds, 0)
				posts = append(posts, p)
			}
			return posts, rows.Err()
		}
		useNewMux(t)
		http.Handle("GET /feed.xml", &feed.Handler{
			Format: feed.RSS2,
			Load: func(r *http.Request) (*feed.Channel, error) {
				ch := feed.New("Notes", "https://example.com/", "What we are building")
				ch.IDPrefix = "tag:example.com,2026:post/"
				posts, err := latestPosts(r.Context()) // your code
				for _, p := range posts {
					ch.Add(feed.Item{ID: strconv.Itoa(p.ID), Title: p.Title, Link: "/posts/" + p.Slug,
						Content: feed.HTML(p.Body), Published: p.Date})
				}
				return ch, err
			},
		})
		assertServesLatest(t)
	})
}
