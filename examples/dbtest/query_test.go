package dbtest

import (
	"database/sql"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
)

const (
	uuid = "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"
	huge = "123456789012345678901234567890"
)

var (
	midnight = time.Date(2024, 3, 1, 0, 0, 0, 0, time.UTC)
	ten      = midnight.Add(10 * time.Hour)

	annAndBob = feed.Item{Authors: []feed.Person{{Name: "Ann"}, {Name: "Bob, Jr."}}}
)

// A typeCase stores a literal in a column of one SQL type and reads it back.
type typeCase struct {
	column, sqlType, literal string
	want                     feed.Item
	wantErr                  string
}

func reads(column, sqlType, literal string, want feed.Item) typeCase {
	return typeCase{column: column, sqlType: sqlType, literal: literal, want: want}
}

func refuses(column, sqlType, literal, cause string) typeCase {
	return typeCase{column: column, sqlType: sqlType, literal: literal, wantErr: cause}
}

func tagged(terms ...string) feed.Item { return feed.Item{Categories: feed.Tags(terms...)} }

func withFile(size int64, d time.Duration) feed.Item {
	return feed.Item{Enclosures: []feed.Enclosure{{URL: "a.mp3", Size: size, Duration: d}}}
}

// testTypes runs each case in a table of its own, with a row of NULL after it.
// Each query is given args, which condition must use and be true for.
func testTypes(t *testing.T, db *sql.DB, cases []typeCase, condition string, args ...any) {
	db.SetMaxOpenConns(1) // temporary tables belong to a connection
	exec := func(t *testing.T, statement string) {
		_, err := db.Exec(statement)
		require.NoError(t, err)
	}
	for _, c := range cases {
		t.Run(c.column+" "+c.sqlType, func(t *testing.T) {
			exec(t, "CREATE TEMPORARY TABLE t (n INTEGER, file TEXT, v "+c.sqlType+" NULL)")
			defer exec(t, "DROP TABLE t")
			exec(t, "INSERT INTO t VALUES (1, 'a.mp3', "+c.literal+"), (2, NULL, NULL)")

			columns := "v AS " + c.column
			if c.want.Enclosures != nil {
				columns += ", file AS enclosure_url"
			}
			var ch feed.Channel
			err := ch.AddQuery(t.Context(), db, "SELECT "+columns+" FROM t WHERE "+condition+" ORDER BY n", args...)
			if c.wantErr != "" {
				assert.ErrorContains(t, err, `row 1, column "`+c.column+`"`)
				assert.ErrorContains(t, err, c.wantErr)
			} else if assert.NoError(t, err) {
				assert.Equal(t, []feed.Item{c.want, {}}, ch.Items, c.literal)
			}
		})
	}
}

// testQueriers checks that each kind of Querier works, and still works
// after a loop that ended early and after an error.
func testQueriers(t *testing.T, db *sql.DB) {
	use := func(q feed.Querier) {
		const query = "SELECT 'a' AS title UNION ALL SELECT 'b'"
		for _, err := range feed.Query(t.Context(), q, query) {
			require.NoError(t, err)
			break
		}
		var ch feed.Channel
		assert.ErrorContains(t, ch.AddQuery(t.Context(), q, "SELECT 1 AS nope WHERE 1 = 0"), "unknown column")
		require.NoError(t, ch.AddQuery(t.Context(), q, query))
		assert.Equal(t, []feed.Item{{Title: "a"}, {Title: "b"}}, ch.Items)
	}
	use(db)
	require.Zero(t, db.Stats().InUse)

	// A million million rows: this ends only if the rest are not read.
	const digits = "(SELECT 0 AS n UNION SELECT 1 UNION SELECT 2 UNION SELECT 3 UNION SELECT 4 " +
		"UNION SELECT 5 UNION SELECT 6 UNION SELECT 7 UNION SELECT 8 UNION SELECT 9)"
	endless := "SELECT 'a' AS title FROM " + digits + " t"
	for i := range 11 {
		endless += fmt.Sprintf(", %s t%d", digits, i)
	}
	for _, err := range feed.Query(t.Context(), db, endless) {
		require.NoError(t, err)
		break
	}
	use(db)

	conn, err := db.Conn(t.Context())
	require.NoError(t, err)
	defer conn.Close()
	use(conn)

	tx, err := conn.BeginTx(t.Context(), nil)
	require.NoError(t, err)
	use(tx)
	assert.NoError(t, tx.Commit())
}

func TestLocation(t *testing.T) {
	s := feed.Scanner{Location: time.FixedZone("Tokyo", 9*3600)}
	eachDatabase(t, func(t *testing.T, d database) {
		zonedType := map[string]string{"sqlite": "DATETIME", "postgres": "timestamptz", "mariadb": "TEXT"}[d.kind]
		db := d.open(t, "CREATE TABLE t (local_time "+d.dateType+", zoned "+zonedType+", day DATE)",
			"INSERT INTO t VALUES ('2024-03-01 19:00:00', '2024-03-01 11:00:00+01:00', '2024-03-01')")
		var ch feed.Channel
		for _, columns := range []string{"local_time AS published, zoned AS updated", "day AS published"} {
			require.NoError(t, ch.AddAll(s.Query(t.Context(), db, "SELECT "+columns+" FROM t")))
		}
		want := []feed.Item{{Published: ten, Updated: ten}, {Published: midnight.Add(-9 * time.Hour)}}
		assert.Equal(t, want, ch.Items)
	})
}
