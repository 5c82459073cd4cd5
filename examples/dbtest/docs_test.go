package dbtest

import (
	"database/sql"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/examples/internal/testdb"
	"github.com/feed/feed/feedcheck"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/feedtest"
)

// These tests run the examples in docs/sql.md.

func script(t *testing.T, name string) string {
	data, err := os.ReadFile("testdata/" + name)
	require.NoError(t, err)
	return string(data)
}

// publish serves a feed in every format and checks each. It returns the items
// that a subscriber reads from the Atom feed.
func publish(t *testing.T, load func(*http.Request) (*feed.Channel, error)) []feed.Item {
	const url = "https://example.com/feed"
	for _, f := range []feed.Format{feed.RSS1, feed.RSS2, feed.Atom03, feed.Atom, feed.JSON} {
		report := feedcheck.Handler(t.Context(), &feed.Handler{Format: f, Load: load}, url, nil)
		require.NoError(t, report.Err(), f)
		assert.Equal(t, 2, report.Items, f)
	}
	w := httptest.NewRecorder()
	(&feed.Handler{Format: feed.Atom, Load: load}).ServeHTTP(w, httptest.NewRequest("GET", url, nil))
	result, err := feedread.Parse(w.Body)
	require.NoError(t, err)
	return result.Channel.Items
}

// inZone returns a Load for a query whose times are local to the named zone.
func inZone(t *testing.T, name string, db *sql.DB, query string) func(*http.Request) (*feed.Channel, error) {
	feedtest.SourceHas(t, "docs_test.go", feedtest.CodeBlock(t, "docs/sql.md", "### Time zones", "go"))
	zone, err := time.LoadLocation(name)
	require.NoError(t, err)
	return func(r *http.Request) (*feed.Channel, error) {
		ch := feed.New("Bakery", "https://example.com/", "Bread")
		ch.IDPrefix = "tag:example.com,2026:post/"
		latest := feed.Pager{Size: 20, First: query, Scanner: feed.Scanner{Location: zone}}
		return ch, latest.Fill(r, ch, db)
	}
}

func TestWordPress(t *testing.T) {
	query := feedtest.CodeBlock(t, "docs/sql.md", "## WordPress", "sql")
	source := testdb.MySQL(t)
	testdb.Open(t, "mysql", source, script(t, "wordpress.sql"))

	for _, options := range []string{"", "&parseTime=true", "&parseTime=true&loc=America%2FLima"} {
		db := testdb.Open(t, "mysql", source+options)
		items := publish(t, inZone(t, "Asia/Tokyo", db, query))
		require.Len(t, items, 2)
		assert.Equal(t, []feed.Person{{Name: "Bob, Jr."}}, items[0].Authors)
		assert.WithinDuration(t, time.Now(), items[0].Published, 10*time.Minute)
		assert.Equal(t, feed.Item{
			ID:         "https://example.com/?p=1",
			Title:      "Rye & spelt – 1 < 2",
			Link:       "https://example.com/rye/",
			Summary:    feed.HTML("Two loaves."),
			Content:    feed.HTML(`<p>Bake <a href="https://example.com/oven/">hot</a>.</p>`),
			Published:  ten,
			Updated:    ten.Add(time.Hour),
			Authors:    []feed.Person{{Name: "秋 & Co", URL: "https://aki.example/"}, {Name: "Bob, Jr."}},
			Categories: feed.Tags("Food & drink", "Tokyo, Japan", `パン "rye"`),
			Enclosures: []feed.Enclosure{{URL: "https://example.com/a,b.mp3", Type: "audio/mpeg"}},
		}, items[1], options)
	}
}

func TestGhost(t *testing.T) {
	query := feedtest.CodeBlock(t, "docs/sql.md", "## Ghost", "sql")
	source := testdb.Postgres(t)
	testdb.Open(t, "pgx", source, script(t, "ghost.sql"))

	for _, driver := range postgresDrivers {
		db := testdb.Open(t, driver, source)
		items := publish(t, inZone(t, "Europe/Berlin", db, query))
		require.Len(t, items, 2)
		assert.Equal(t, "Just now", items[0].Title)
		assert.Equal(t, feed.Item{
			ID:         "tag:example.com,2026:post/p1",
			Title:      "Roggen & Dinkel",
			Link:       "https://example.com/roggen/",
			Language:   "de",
			Summary:    feed.Plain("Zwei Brote."),
			Content:    feed.HTML(`<p><a href="https://example.com/ofen/">Heiß</a> backen.</p>`),
			Image:      "https://example.com/content/images/a.png",
			Published:  ten,
			Updated:    time.Date(2024, 7, 1, 10, 0, 0, 0, time.UTC), // summer time
			Authors:    []feed.Person{{Name: "Ann Lee", URL: "https://ann.example/"}, {Name: "Bob, Jr."}},
			Categories: feed.Tags(`Köln, "Altstadt"`, "Brot"),
		}, items[1], driver)
	}
}

func TestScheduledRowsLeaveTheLimitAlone(t *testing.T) {
	feedtest.SourceHas(t, "docs_test.go", feedtest.CodeBlock(t, "docs/sql.md", "# Items from SQL", "go"))
	ctx, ch := t.Context(), new(feed.Channel)
	db := testdb.Open(t, "pgx", testdb.Postgres(t), `
		CREATE TABLE posts AS SELECT id, 'A' AS title, 'a' AS slug, 'Text' AS body, 'public' AS status,
			now() + (id - 30.5) * interval '1 day' AS published_at FROM generate_series(1, 60) id`)
	ch.IDPrefix = "tag:example.com,2026:post/"
	err := ch.AddLatest(ctx, db, 20, `
		SELECT id, title, '/posts/' || slug AS link, body AS content_html, published_at
		FROM posts WHERE status = $1 ORDER BY published_at DESC LIMIT $2`, "public")
	require.NoError(t, err)
	assert.Equal(t, countDown(30, 11), idsOf(ch))
}

func TestMoreColumns(t *testing.T) {
	feedtest.SourceHas(t, "docs_test.go", feedtest.CodeBlock(t, "docs/sql.md", "## More columns", "go"))
	ctx, ch := t.Context(), new(feed.Channel)
	db := testdb.Open(t, "sqlite", testdb.SQLite(t),
		`CREATE TABLE papers AS SELECT 1 AS id, 'A' AS title, '/a.pdf' AS pdf, 0.5 AS score`)
	s := feed.Scanner{Columns: map[string]func(*feed.Item, string) error{
		"pdf": func(it *feed.Item, url string) error {
			it.Links = append(it.Links, feed.Link{URL: url, Type: "application/pdf"})
			return nil
		},
		"score": nil, // ignored
	}}
	err := ch.AddAll(s.Query(ctx, db, `SELECT id, title, pdf, score FROM papers`))
	require.NoError(t, err)
	links := []feed.Link{{URL: "/a.pdf", Type: "application/pdf"}}
	assert.Equal(t, []feed.Item{{ID: "1", Title: "A", Links: links}}, ch.Items)
}

func TestDateAsKey(t *testing.T) {
	const (
		mariaDB  = `DATE_FORMAT(day, '%Y-%m-%dT%H:%i:%sZ') AS id`
		postgres = `to_char(day, 'YYYY-MM-DD"T"HH24:MI:SS"Z"') AS id`
		sqlite   = `strftime('%Y-%m-%dT%H:%M:%SZ', day) AS id`
	)
	eachDatabase(t, func(t *testing.T, d database) {
		column := map[string]string{"mariadb": mariaDB, "postgres": postgres, "sqlite": sqlite}[d.kind]
		feedtest.SourceHas(t, "../../docs/sql.md", column)
		db := d.open(t, "CREATE TABLE t (day "+d.dateType+")", "INSERT INTO t VALUES ('2024-03-01 10:00:00')")
		var ch feed.Channel
		require.NoError(t, ch.AddQuery(t.Context(), db, "SELECT "+column+" FROM t"))
		assert.Equal(t, []feed.Item{{ID: "2024-03-01T10:00:00Z"}}, ch.Items)
	})
}
