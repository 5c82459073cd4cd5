package dbtest

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/examples/internal/testdb"
)

func TestSQLite(t *testing.T) {
	db := testdb.Open(t, "sqlite", testdb.SQLite(t))
	testQueriers(t, db)
	testTypes(t, db, append(sqliteCases(),
		reads("published", "DATETIME", "'Fri, 01 Mar 2024 05:00:00 EST'", feed.Item{Published: ten}),
		reads("published", "DATETIME", "'0001-01-01 00:00:00+00:00'", feed.Item{}),
		reads("published", "DATETIME", "''", feed.Item{}),
	), "n > ?", 0)
}

// sqliteCases returns the cases on which both drivers agree.
func sqliteCases() []typeCase {
	return []typeCase{
		reads("id", "INTEGER", "9223372036854775807", feed.Item{ID: "9223372036854775807"}),
		reads("id", "REAL", "12345678", feed.Item{ID: "12345678"}),
		reads("id", "TEXT", "'007'", feed.Item{ID: "007"}),
		reads("id", "BLOB", "x'a0eebc999c0b4ef8bb6d6bb9bd380a11'", feed.Item{ID: uuid}),
		reads("id", "BLOB", "x'ff00'", feed.Item{ID: `\xff00`}),
		reads("id", "BLOB", "x''", feed.Item{}),
		reads("content_html", "BLOB", "CAST('<p>é</p>' AS BLOB)", feed.Item{Content: feed.HTML("<p>é</p>")}),
		reads("published", "DATETIME", "'2024-03-01 10:00:00'", feed.Item{Published: ten}),
		reads("published", "DATETIME", "'2024-03-01T11:00:00+01:00'", feed.Item{Published: ten}),
		reads("published", "DATETIME", "1709287200", feed.Item{Published: ten}),
		reads("published", "DATE", "'2024-03-01'", feed.Item{Published: midnight}),
		reads("published", "TEXT", "'2024-03-01 10:00:00.5'", feed.Item{Published: ten.Add(time.Second / 2)}),
		reads("published", "INTEGER", "1709287200000", feed.Item{Published: ten}),
		reads("published", "REAL", "1709287200.25", feed.Item{Published: ten.Add(time.Second / 4)}),
		refuses("published", "BOOLEAN", "TRUE", "flag"),
		reads("tags", "TEXT", "'go, web feeds'", tagged("go", "web feeds")),
		reads("tags", "TEXT", "json_array('a,b', 2024, NULL)", tagged("a,b", "2024")),
		reads("enclosure_size", "REAL", "5e9", withFile(5e9, 0)),
		reads("enclosure_duration", "REAL", "90.5", withFile(0, 90500*time.Millisecond)),
		reads("authors", "TEXT", "json_array(json_object('name', 'Ann'), 'Bob, Jr.')", annAndBob),
		refuses("author", "TEXT", "json_array('Ann')", "AS authors"),
	}
}

// The driver stores a time.Time in a form of its own, which it reads back only
// from a column declared as a date.
func TestSQLiteStoredTime(t *testing.T) {
	db := testdb.Open(t, "sqlite", testdb.SQLite(t), "CREATE TABLE t (published DATETIME, updated TEXT)")
	at := ten.In(time.FixedZone("IST", 5*3600+1800))
	_, err := db.Exec("INSERT INTO t VALUES (?, ?)", at, at)
	require.NoError(t, err)
	var ch feed.Channel
	require.NoError(t, ch.AddQuery(t.Context(), db, "SELECT * FROM t"))
	assert.Equal(t, []feed.Item{{Published: ten, Updated: ten}}, ch.Items)
}

// A database in memory is lost if its connection is closed.
func TestSQLiteInMemoryOutlivesALoop(t *testing.T) {
	db := testdb.Open(t, "sqlite", ":memory:", `CREATE TABLE t AS
		WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n WHERE id < 2000) SELECT id FROM n`)
	db.SetMaxOpenConns(1)
	for range 50 {
		for _, err := range feed.Query(t.Context(), db, "SELECT id FROM t") {
			require.NoError(t, err)
			break
		}
	}
}
