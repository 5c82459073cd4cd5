// Package testdb gives a test an empty database of its own, which is deleted
// when the test ends. Importing it registers the drivers "sqlite", "pgx" and
// "mysql".
package testdb

import (
	"crypto/rand"
	"database/sql"
	"net/url"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-sql-driver/mysql"
	_ "github.com/jackc/pgx/v5/stdlib" // the driver "pgx"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	_ "modernc.org/sqlite" // the driver "sqlite"

	"github.com/feed/feed/internal/feedtest"
)

// SQLite returns the name of a new SQLite file.
func SQLite(tb testing.TB) string { return filepath.Join(tb.TempDir(), "test.db") }

// Postgres returns the postgres:// URL of a new database on the server that
// FEED_TEST_POSTGRES names.
func Postgres(tb testing.TB) string {
	tb.Helper()
	server := feedtest.Env(tb, "FEED_TEST_POSTGRES")
	u, err := url.Parse(server)
	require.NoError(tb, err)
	u.Path = "/" + create(tb, Open(tb, "pgx", server), " WITH (FORCE)")
	return u.String()
}

// MySQL returns the DSN of a new database on the server that FEED_TEST_MYSQL
// names. The DSN may be extended with "&name=value".
func MySQL(tb testing.TB) string {
	tb.Helper()
	server := feedtest.Env(tb, "FEED_TEST_MYSQL")
	config, err := mysql.ParseDSN(server)
	require.NoError(tb, err)
	config.DBName = create(tb, Open(tb, "mysql", server), "")
	config.MultiStatements = true
	return config.FormatDSN()
}

// Open opens a database, runs statements in it, and closes it when the test ends.
func Open(tb testing.TB, driver, source string, statements ...string) *sql.DB {
	tb.Helper()
	db, err := sql.Open(driver, source)
	require.NoError(tb, err)
	tb.Cleanup(func() { assert.NoError(tb, db.Close()) })
	for _, s := range statements {
		_, err := db.ExecContext(tb.Context(), s)
		require.NoError(tb, err)
	}
	return db
}

// create makes a database and returns its name.
func create(tb testing.TB, server *sql.DB, dropOptions string) string {
	tb.Helper()
	name := "feed_" + strings.ToLower(rand.Text())
	_, err := server.ExecContext(tb.Context(), "CREATE DATABASE "+name)
	require.NoError(tb, err)
	tb.Cleanup(func() {
		_, err := server.Exec("DROP DATABASE " + name + dropOptions)
		assert.NoError(tb, err)
	})
	return name
}
