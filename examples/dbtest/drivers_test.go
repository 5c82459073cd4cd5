package dbtest

import (
	"database/sql"
	"slices"
	"testing"

	_ "github.com/lib/pq" // the driver "postgres"

	"github.com/feed/feed/examples/internal/testdb"
)

var postgresDrivers = []string{"pgx", "postgres"}

// A database is a driver with the options of its DSN.
type database struct {
	name, kind      string
	driver, options string
	dateType        string // for a date and time with no zone
}

var databases = []database{
	{"modernc", "sqlite", "sqlite", "", "DATETIME"},
	{"mattn", "sqlite", "sqlite3", "", "DATETIME"},
	{"pgx", "postgres", "pgx", "", "timestamp"},
	{"pq", "postgres", "postgres", "&timezone=Asia/Kolkata", "timestamp"},
	{"mysql", "mariadb", "mysql", "", "DATETIME(6)"},
	{"mysql parseTime", "mariadb", "mysql", "&parseTime=true", "DATETIME"},
	{"mysql loc", "mariadb", "mysql", "&parseTime=true&loc=America%2FLima", "DATETIME"},
}

// open makes an empty database and runs statements in it.
func (d database) open(tb testing.TB, statements ...string) *sql.DB {
	source := map[string]func(testing.TB) string{
		"sqlite": testdb.SQLite, "postgres": testdb.Postgres, "mariadb": testdb.MySQL,
	}[d.kind]
	return testdb.Open(tb, d.driver, source(tb)+d.options, statements...)
}

// eachDatabase runs a test with each driver that is built in.
func eachDatabase(t *testing.T, test func(*testing.T, database)) {
	for _, d := range databases {
		if slices.Contains(sql.Drivers(), d.driver) {
			t.Run(d.name, func(t *testing.T) { test(t, d) })
		}
	}
}
