package feed_test

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/feedtest"
)

func TestTags(t *testing.T) {
	assert.Equal(t, []feed.Category{{Term: "go"}, {Term: "a, b"}}, feed.Tags(" go", "", "a, b", " "))
	assert.Nil(t, feed.Tags(strings.Split("", ",")...))
}

func TestQueryRowsAreIndependent(t *testing.T) {
	table := &fakeTable{
		columns: "enclosure_size enclosure_type enclosure_duration enclosure_url author_email author tags",
		rows: [][]driver.Value{
			{int64(5), "audio/ogg", 1.5, "a.ogg", "a@example.com", "Ann", "x,y"},
			{int64(0), "audio/ogg", nil, nil, nil, "Bob", "z"},
		},
	}
	ch := new(feed.Channel).Add(feed.Item{ID: "first"})
	require.NoError(t, ch.AddQuery(t.Context(), table.open(t), "", "arg"))
	assert.Equal(t, []driver.NamedValue{{Ordinal: 1, Value: "arg"}}, table.args)
	assert.Equal(t, []feed.Item{
		{ID: "first"},
		{
			Enclosures: []feed.Enclosure{{URL: "a.ogg", Type: "audio/ogg", Size: 5, Duration: 3 * time.Second / 2}},
			Authors:    []feed.Person{{Name: "Ann", Email: "a@example.com"}},
			Categories: []feed.Category{{Term: "x"}, {Term: "y"}},
		},
		{Authors: []feed.Person{{Name: "Bob"}}, Categories: []feed.Category{{Term: "z"}}},
	}, ch.Items)
}

func TestQueryErrors(t *testing.T) {
	var ch feed.Channel
	bad := &fakeTable{columns: "id Title", rows: [][]driver.Value{{"a", "A"}, {"b", struct{}{}}}}
	assert.EqualError(t, ch.AddQuery(t.Context(), bad.open(t), ""),
		`feed: row 2, column "Title": cannot read a value of type struct {}`)

	cut := &fakeTable{columns: "id", rows: [][]driver.Value{{"a"}}, err: errors.New("connection lost")}
	assert.ErrorIs(t, ch.AddQuery(t.Context(), cut.open(t), ""), cut.err)

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	assert.ErrorIs(t, ch.AddQuery(ctx, cut.open(t), ""), context.Canceled)
	assert.Empty(t, ch.Items)
}

func TestQueryClosesRows(t *testing.T) {
	db := (&fakeTable{columns: "id", rows: [][]driver.Value{{"a"}, {"b"}}}).open(t)
	items := feed.Query(t.Context(), db, "")
	assert.Zero(t, db.Stats().OpenConnections, "the query ran before the loop")
	for it, err := range items {
		require.NoError(t, err)
		assert.Equal(t, "a", it.ID)
		break
	}
	assert.Zero(t, db.Stats().InUse)
	assert.PanicsWithValue(t, "a", func() {
		for it, err := range items {
			require.NoError(t, err)
			panic(it.ID)
		}
	})
	assert.Zero(t, db.Stats().InUse)
}

func TestScanner(t *testing.T) {
	errEpisode := errors.New("bad episode")
	addToTitle := func(it *feed.Item, s string) error {
		it.Title += " " + s
		return nil
	}
	s := feed.Scanner{Columns: map[string]func(*feed.Item, string) error{
		"a": addToTitle, "Season_No": addToTitle, "content": addToTitle, "id": addToTitle,
		"rank":    nil,
		"episode": func(*feed.Item, string) error { return errEpisode },
		"file": func(it *feed.Item, s string) error {
			it.Enclosures[0].URL = "/audio/" + s
			return nil
		},
	}}

	got, err := scanRow(t, s, "seasonno episode id rank content title a guid",
		int64(2), nil, "taken", 0.5, "over", "T", time.Unix(0, 0), "g")
	require.NoError(t, err)
	assert.Equal(t, feed.Item{ID: "g", Title: "T 2 taken over 1970-01-01T00:00:00Z"}, got)

	got, err = scanRow(t, s, "file enclosure_size", "a.mp3", int64(5))
	require.NoError(t, err)
	assert.Equal(t, []feed.Enclosure{{URL: "/audio/a.mp3", Size: 5}}, got.Enclosures)

	_, err = scanRow(t, s, "episode", "x")
	assert.ErrorIs(t, err, errEpisode)
	assert.ErrorContains(t, err, `row 1, column "episode"`)

	_, err = scanRow(t, s, "other", "x")
	assert.ErrorContains(t, err, "Season_No")

	_, err = scanRow(t, s, "a A", "x", "y")
	assert.ErrorContains(t, err, `"a" and "A"`)

	s.Columns["seasonno"] = addToTitle
	_, err = scanRow(t, s, "title", "x")
	assert.ErrorContains(t, err, "one name")
}

func TestQueryAllocations(t *testing.T) {
	if feedtest.Race {
		t.Skip("with the race detector, slices.Grow allocates twice")
	}
	const rows = 1000
	row := []driver.Value{"id", "Title", "/a", "<p>Hi</p>", "2024-03-01 10:00:00", int64(1709287200), "Ann", "a,b,c"}
	db := (&fakeTable{
		columns: "id title link content_html published updated author tags",
		rows:    slices.Repeat([][]driver.Value{row}, rows),
	}).open(t)
	n := 0
	allocs := testing.AllocsPerRun(1, func() {
		for it, err := range feed.Query(t.Context(), db, "") {
			if err != nil {
				t.Fatal(err)
			}
			n += len(it.Authors)
		}
	})
	require.Equal(t, 2*rows, n)
	assert.Less(t, allocs/rows, 2.5, "want only the Authors and Categories slices")
}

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
