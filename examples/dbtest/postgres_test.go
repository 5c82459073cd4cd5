package dbtest

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/feed/feed"
	"github.com/feed/feed/examples/internal/testdb"
)

func TestPostgres(t *testing.T) {
	for _, driver := range postgresDrivers {
		t.Run(driver, func(t *testing.T) {
			source := testdb.Postgres(t) + "&timezone=Asia/Kolkata"
			if driver == "pgx" {
				// The cases share the text of their queries but not their types, so no statement may be cached.
				source += "&default_query_exec_mode=describe_exec"
			}
			db := testdb.Open(t, driver, source, "CREATE TYPE topic AS ENUM ('go', 'web feeds')")
			testQueriers(t, db)
			testTypes(t, db, postgresCases(), "n > $1", 0)
		})
	}
}

func postgresCases() []typeCase {
	never := time.Date(9999, 12, 31, 23, 59, 59, 0, time.UTC)
	return []typeCase{
		reads("id", "bigint", "9223372036854775807", feed.Item{ID: "9223372036854775807"}),
		reads("id", "numeric", huge, feed.Item{ID: huge}),
		reads("id", "float8", "12345678", feed.Item{ID: "12345678"}),
		reads("id", "uuid", "'"+uuid+"'", feed.Item{ID: uuid}),
		reads("id", "bytea", "uuid_send('"+uuid+"')", feed.Item{ID: uuid}),
		reads("id", "bytea", `'\xff00'`, feed.Item{ID: `\xff00`}),
		reads("id", "timestamptz", "'2024-03-01 10:00:00.000001Z'", feed.Item{ID: "2024-03-01T10:00:00.000001Z"}),
		reads("title", "topic", "'go'", feed.Item{Title: "go"}),
		reads("content_html", "bytea", "convert_to('<p>é</p>', 'UTF8')", feed.Item{Content: feed.HTML("<p>é</p>")}),
		reads("content_html", "xml", "'<p>é</p>'", feed.Item{Content: feed.HTML("<p>é</p>")}),
		reads("published", "timestamptz", "'2024-03-01 05:00-05'", feed.Item{Published: ten}),
		reads("published", "timestamp", "'2024-03-01 10:00'", feed.Item{Published: ten}),
		reads("published", "date", "'2024-03-01'", feed.Item{Published: midnight}),
		reads("published", "text", "'2024-03-01 10:00Z'::timestamptz::text", feed.Item{Published: ten}),
		reads("published", "numeric", "extract(epoch FROM timestamp '2024-03-01 10:00')", feed.Item{Published: ten}),
		reads("published", "timestamptz", "'infinity'", feed.Item{Published: never}),
		reads("published", "date", "'-infinity'", feed.Item{}),
		reads("updated", "timestamp", "'infinity'", feed.Item{}),
		refuses("published", "boolean", "true", "flag"),
		refuses("published", "time", "'10:00'", "a year, a month and a day"),
		reads("tags", "text[]", `ARRAY['go', 'a,b', 'say "hi"', 'c:\d', '{é}', NULL, 'NULL', '']`,
			tagged("go", "a,b", `say "hi"`, `c:\d`, "{é}", "NULL")),
		reads("tags", "text[]", "'{}'", feed.Item{}),
		reads("tags", "text[]", "'[0:1]={a,b}'", tagged("a", "b")),
		reads("tags", "int[][]", "'{{1,2},{3,4}}'", tagged("1", "2", "3", "4")),
		reads("tags", "topic[]", "'{go,web feeds}'", tagged("go", "web feeds")),
		reads("tags", "json", `'["a,b", "\u00e9", null]'`, tagged("a,b", "é")),
		reads("tags", "jsonb", `'["go", 2024]'`, tagged("go", "2024")),
		reads("tags", "jsonb", "'null'", feed.Item{}),
		refuses("tags", "jsonb", `'{"go": true}'`, "not a JSON array"),
		reads("enclosure_size", "numeric(20,2)", "5000000000", withFile(5e9, 0)),
		reads("enclosure_duration", "numeric", "90.5", withFile(0, 90500*time.Millisecond)),
		reads("enclosure_duration", "interval", "'62 min 3.5 sec'", withFile(0, 3723500*time.Millisecond)),
		reads("enclosure_duration", "interval", "'1 day 2 hours'", withFile(0, 26*time.Hour)),
		reads("authors", "text[]", `ARRAY['Ann', 'Bob, Jr.']`, annAndBob),
		reads("authors", "jsonb", `'[{"Name": "Ann"}, {"name": null}, "Bob, Jr."]'`, annAndBob),
		reads("authors", "json[]", `ARRAY[json_build_object('name', 'Ann'), NULL, '{"name": "Bob, Jr."}']`, annAndBob),
		refuses("authors", "text", `'{"name":"Ann"}'`, "not a JSON array"),
		refuses("author", "text[]", `ARRAY['Ann']`, "AS authors"),
		refuses("enclosure_url", "jsonb", `'["a.mp3"]'`, "AS enclosures"),
	}
}

func TestArrayOfRows(t *testing.T) {
	source := testdb.Postgres(t)
	for _, driver := range postgresDrivers {
		db := testdb.Open(t, driver, source)
		err := new(feed.Channel).AddQuery(t.Context(), db, "SELECT array_agg(('Ann', 'ann@example.com')) AS authors")
		assert.ErrorContains(t, err, "json_build_object", driver)
	}
}
