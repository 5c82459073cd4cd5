package dbtest

import (
	"slices"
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
	testTypes(t, db, sqliteCases(), "n > ?", 0)
}

// sqliteCases returns the cases for both drivers.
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
		reads("published", "DATETIME", "'Fri, 01 Mar 2024 05:00:00 EST'", feed.Item{Published: ten}),
		reads("published", "DATETIME", "'0001-01-01 00:00:00+00:00'", feed.Item{}),
		reads("published", "DATETIME", "''", feed.Item{}),
		refuses("published", "DATETIME", "'soon'", "soon"),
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

// eachSQLite runs a test with each driver for SQLite, with and without a zone in its DSN.
func eachSQLite(t *testing.T, test func(*testing.T, database)) {
	eachDatabase(t, func(t *testing.T, d database) {
		if d.kind == "sqlite" {
			test(t, d)
			d.options = "?_loc=America/Lima&_timezone=America/Lima"
			test(t, d)
		}
	})
}

func TestSQLiteNeverPublishesEarly(t *testing.T) {
	far := time.Date(2999, 1, 1, 0, 0, 0, 0, time.UTC)
	tokyo := time.FixedZone("Tokyo", 9*3600)
	eachSQLite(t, func(t *testing.T, d database) {
		for _, dateType := range []string{"DATE", "datetime NOT NULL", "TIMESTAMP"} {
			db := d.open(t, "CREATE TABLE t (published "+dateType+")", `INSERT INTO t VALUES (32472144000),
				(32472144000000), ('2999-01-01 00:00:00 +0000 UTC'), ('2999-01-01T00:00:00Z'), ('2999-01-01 00:00:00+00:00')`)
			db.SetMaxOpenConns(1)
			check := func(q feed.Querier) {
				for _, s := range []feed.Scanner{{}, {Location: tokyo}} {
					var ch feed.Channel
					require.NoError(t, ch.AddAll(s.Query(t.Context(), q, "SELECT published FROM t")))
					assert.Equal(t, slices.Repeat([]feed.Item{{Published: far}}, 5), ch.Items, dateType)
				}
			}
			check(db)
			tx, err := db.Begin()
			require.NoError(t, err)
			check(tx)
			require.NoError(t, tx.Rollback())
		}
	})
}

// Dates are read through an outer query, which must change nothing else.
func TestSQLiteQueryKeepsItsMeaning(t *testing.T) {
	s := feed.Scanner{Location: time.FixedZone("Tokyo", 9*3600)}
	eachSQLite(t, func(t *testing.T, d database) {
		db := d.open(t, "CREATE TABLE t (id DATETIME, n INTEGER, updated DATETIME)", `INSERT INTO t VALUES
			('2024-03-02 00:00:00Z', 1, '2024-03-01 19:00:00'), ('2024-03-03 00:00:00Z', 3, '2024-03-01T10:00:00Z'),
			('2024-03-01 00:00:00Z', 2, 1709287200)`)
		want := []feed.Item{
			{ID: "2024-03-03T00:00:00Z", Updated: ten},
			{ID: "2024-03-01T00:00:00Z", Updated: ten},
			{ID: "2024-03-02T00:00:00Z", Updated: ten},
		}
		for _, query := range []string{
			"SELECT id, updated FROM t WHERE n > ? ORDER BY n DESC",
			"-- posts\nSELECT id, updated FROM t WHERE n > $1 ORDER BY n DESC LIMIT 9 ;\n",
			"WITH c0 AS (SELECT * FROM t) SELECT id, updated FROM c0 WHERE n > ? GROUP BY id ORDER BY -n -- newest",
		} {
			var ch feed.Channel
			require.NoError(t, ch.AddAll(s.Query(t.Context(), db, query, 0)), query)
			assert.Equal(t, want, ch.Items, query)
		}
		err := new(feed.Channel).AddAll(s.Query(t.Context(), db, "SELECT 1; SELECT updated FROM t"))
		assert.ErrorContains(t, err, "CAST(... AS TEXT)")
		assert.Zero(t, db.Stats().InUse)
	})
}

// Reading the dates as they are stored must not repeat a write or hide a name.
func TestSQLiteStatementsOtherThanPlainSelects(t *testing.T) {
	eachSQLite(t, func(t *testing.T, d database) {
		for _, s := range []feed.Scanner{{}, {Location: time.UTC}} {
			db := d.open(t, "CREATE TABLE t (id INTEGER, title TEXT, published DATETIME)",
				"INSERT INTO t VALUES (1, 'Returning', '2024-03-01 10:00:00Z')",
				"CREATE VIEW feed_rows AS SELECT * FROM t")
			read := func(query string) ([]feed.Item, error) {
				var ch feed.Channel
				err := ch.AddAll(s.Query(t.Context(), db, query))
				return ch.Items, err
			}
			want := []feed.Item{{ID: "2", Title: "Returning", Published: ten}}
			for _, query := range []string{
				"UPDATE t SET id = id + 1 RETURNING id, title, published",
				"SELECT * FROM feed_rows",
				"SELECT t.id, t.title, t.published FROM t WHERE title = 'Returning'",
				"SELECT * FROM t; -- comment",
				"SELECT * FROM t ; /* one */ ;\n-- two\n",
				"SELECT * FROM t WHERE title != '; -- text'",
				"SELECT * FROM t /* ; -- */",
			} {
				items, err := read(query)
				require.NoError(t, err, query)
				assert.Equal(t, want, items, query)
			}
			if items, err := read("SELECT * FROM t; -- it's all"); err == nil {
				assert.Equal(t, want, items)
			}
		}
	})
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
