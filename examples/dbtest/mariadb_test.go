package dbtest

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/examples/internal/testdb"
)

func TestMariaDB(t *testing.T) {
	cases := []typeCase{
		reads("id", "INT", "-42", feed.Item{ID: "-42"}),
		reads("id", "BIGINT UNSIGNED", "18446744073709551615", feed.Item{ID: "18446744073709551615"}),
		reads("id", "DECIMAL(30,0)", huge, feed.Item{ID: huge}),
		reads("id", "DOUBLE", "12345678", feed.Item{ID: "12345678"}),
		reads("id", "FLOAT", "0.1", feed.Item{ID: "0.1"}),
		reads("id", "BIT(16)", "258", feed.Item{ID: "258"}),
		reads("id", "UUID", "'"+uuid+"'", feed.Item{ID: uuid}),
		reads("id", "BINARY(16)", "x'a0eebc999c0b4ef8bb6d6bb9bd380a11'", feed.Item{ID: uuid}),
		reads("id", "BINARY(16)", "'0123456789abcdef'", feed.Item{ID: "30313233-3435-3637-3839-616263646566"}),
		reads("id", "CHAR(16)", "'0123456789abcdef'", feed.Item{ID: "0123456789abcdef"}),
		reads("id", "VARBINARY(8)", "x'ff00'", feed.Item{ID: `\xff00`}),
		reads("title", "VARCHAR(20)", "'é 🎧'", feed.Item{Title: "é 🎧"}),
		reads("content_html", "BLOB", "'<p>é</p>'", feed.Item{Content: feed.HTML("<p>é</p>")}),
		reads("published", "DATETIME(6)", "'2024-03-01 10:00:00.5'", feed.Item{Published: ten.Add(time.Second / 2)}),
		reads("published", "TIMESTAMP", "FROM_UNIXTIME(1709287200)", feed.Item{Published: ten}),
		reads("published", "DATE", "'2024-03-01'", feed.Item{Published: midnight}),
		reads("published", "DATETIME", "'0000-00-00 00:00:00'", feed.Item{}),
		reads("published", "DATE", "'0000-00-00'", feed.Item{}),
		reads("published", "INT UNSIGNED", "1709287200", feed.Item{Published: ten}),
		reads("published", "DECIMAL(16,3)", "1709287200.25", feed.Item{Published: ten.Add(time.Second / 4)}),
		refuses("published", "TINYINT(1)", "1", "flag"),
		refuses("published", "BIT(1)", "1", "flag"),
		reads("tags", "JSON", "JSON_ARRAY('a,b', 'é')", tagged("a,b", "é")),
		reads("tags", "SET('go','web feeds')", "'go,web feeds'", tagged("go", "web feeds")),
		reads("authors", "JSON", "JSON_ARRAY(JSON_OBJECT('name', 'Ann'), 'Bob, Jr.')", annAndBob),
		refuses("author", "JSON", "JSON_ARRAY('Ann')", "AS authors"),
		reads("enclosure_size", "DECIMAL(20,2)", "5000000000", withFile(5e9, 0)),
		reads("enclosure_duration", "TIME", "'01:02:03'", withFile(0, 3723*time.Second)),
	}
	for _, options := range []string{"parseTime=false", "parseTime=true"} {
		t.Run(options, func(t *testing.T) {
			db := testdb.Open(t, "mysql", testdb.MySQL(t)+"&time_zone=%27%2B00%3A00%27&"+options)
			testQueriers(t, db)
			// The driver returns other Go types when a query has arguments.
			t.Run("text protocol", func(t *testing.T) { testTypes(t, db, cases, "n > 0") })
			t.Run("binary protocol", func(t *testing.T) { testTypes(t, db, cases, "n > ?", 0) })
		})
	}
}

// A transaction hides its driver, which describes a nullable DATE just as go-sqlite3 does.
func TestZeroDatesInATransaction(t *testing.T) {
	db := testdb.Open(t, "mysql", testdb.MySQL(t)+"&parseTime=true",
		"CREATE TABLE t (a DATETIME, b DATE); INSERT INTO t VALUES (0, 0)")
	tx, err := db.Begin()
	require.NoError(t, err)
	var ch feed.Channel
	assert.NoError(t, ch.AddQuery(t.Context(), tx, "SELECT a AS published FROM t"))
	assert.NoError(t, ch.AddQuery(t.Context(), tx, "SELECT b AS published FROM t"))
	assert.Equal(t, []feed.Item{{}, {}}, ch.Items)
	assert.NoError(t, tx.Rollback())
}

func TestProcedureThatFailsAfterItsRows(t *testing.T) {
	db := testdb.Open(t, "mysql", testdb.MySQL(t),
		`CREATE PROCEDURE good() SELECT 'a' AS title`,
		`CREATE PROCEDURE bad() BEGIN SELECT 'a' AS title;
			SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT = 'too late'; END`)
	var ch feed.Channel
	assert.NoError(t, ch.AddQuery(t.Context(), db, "CALL good()"))
	assert.ErrorContains(t, ch.AddQuery(t.Context(), db, "CALL bad()"), "too late")
	assert.Len(t, ch.Items, 1)
}
