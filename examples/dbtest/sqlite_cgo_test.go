//go:build cgo

package dbtest

import (
	"testing"

	_ "github.com/mattn/go-sqlite3" // the driver "sqlite3"

	"github.com/feed/feed/examples/internal/testdb"
)

func TestMattn(t *testing.T) {
	db := testdb.Open(t, "sqlite3", testdb.SQLite(t))
	testQueriers(t, db)
	testTypes(t, db, sqliteCases(), "n > ?", 0)
}
