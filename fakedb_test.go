package feed_test

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// A fakeTable is a database/sql driver that answers every query with its rows.
type fakeTable struct {
	columns string // separated by spaces
	rows    [][]driver.Value
	err     error // ends the rows, if set

	args []driver.NamedValue // of the last query
}

// open returns a database, and fails the test if any rows are left open.
func (f *fakeTable) open(tb testing.TB) *sql.DB {
	db := sql.OpenDB(f)
	tb.Cleanup(func() {
		assert.Zero(tb, db.Stats().InUse, "rows left open")
		assert.NoError(tb, db.Close())
	})
	return db
}

func (f *fakeTable) Connect(context.Context) (driver.Conn, error) { return f, nil }
func (f *fakeTable) Driver() driver.Driver                        { return nil }
func (f *fakeTable) Prepare(string) (driver.Stmt, error)          { return nil, errors.ErrUnsupported }
func (f *fakeTable) Begin() (driver.Tx, error)                    { return nil, errors.ErrUnsupported }
func (f *fakeTable) Close() error                                 { return nil }

func (f *fakeTable) QueryContext(_ context.Context, _ string, args []driver.NamedValue) (driver.Rows, error) {
	f.args = args
	return &fakeRows{table: f}, nil
}

type fakeRows struct {
	table *fakeTable
	next  int
}

func (r *fakeRows) Columns() []string { return strings.Fields(r.table.columns) }
func (r *fakeRows) Close() error      { return nil }

func (r *fakeRows) Next(dest []driver.Value) error {
	switch {
	case r.next < len(r.table.rows):
		copy(dest, r.table.rows[r.next])
		r.next++
		return nil
	case r.table.err != nil:
		return r.table.err
	}
	return io.EOF
}
