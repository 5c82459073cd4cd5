//go:build cgo

package dbtest

import (
	"testing"
	"time"

	_ "github.com/mattn/go-sqlite3" // the driver "sqlite3"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/examples/internal/testdb"
)

func TestMattn(t *testing.T) {
	db := testdb.Open(t, "sqlite3", testdb.SQLite(t))
	testQueriers(t, db)
	testTypes(t, db, append(sqliteCases(),
		refuses("published", "DATETIME", "'Fri, 01 Mar 2024 05:00:00 EST'", "CAST(... AS TEXT)"),
		refuses("published", "DATETIME", "''", "CAST(... AS TEXT)"),
	), "n > ?", 0)
}

func TestMattnNeverPublishesEarly(t *testing.T) {
	for _, options := range []string{"", "?_loc=Asia/Tokyo"} {
		for _, dateType := range []string{"DATE", "datetime NOT NULL", "TIMESTAMP"} {
			db := testdb.Open(t, "sqlite3", testdb.SQLite(t)+options,
				"CREATE TABLE t (published "+dateType+"); INSERT INTO t VALUES ('2999-01-01 00:00:00 +0000 UTC')")
			tx, err := db.Begin()
			require.NoError(t, err)
			for _, q := range []feed.Querier{db, tx} {
				var ch feed.Channel
				assert.ErrorContains(t, ch.AddQuery(t.Context(), q, "SELECT published FROM t"), "CAST(... AS TEXT)")
				require.NoError(t, ch.AddQuery(t.Context(), q, "SELECT CAST(published AS TEXT) AS published FROM t"))
				assert.Equal(t, []feed.Item{{Published: time.Date(2999, 1, 1, 0, 0, 0, 0, time.UTC)}}, ch.Items)
			}
			require.NoError(t, tx.Rollback())
		}
	}
}
