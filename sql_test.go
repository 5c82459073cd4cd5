package feed_test

import (
	"context"
	"database/sql/driver"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
)

// scanRow reads a query of one row.
func scanRow(t *testing.T, s feed.Scanner, columns string, values ...driver.Value) (feed.Item, error) {
	db := (&fakeTable{columns: columns, rows: [][]driver.Value{values}}).open(t)
	var ch feed.Channel
	if err := ch.AddAll(s.Query(t.Context(), db, "")); err != nil {
		return feed.Item{}, err
	}
	require.Len(t, ch.Items, 1)
	return ch.Items[0], nil
}

func TestQueryColumns(t *testing.T) {
	day := time.Date(2024, 3, 1, 0, 0, 0, 0, time.UTC)
	for _, c := range []struct {
		names []string
		value driver.Value
		want  feed.Item
	}{
		{[]string{"id", "GUID"}, int64(42), feed.Item{ID: "42"}},
		{[]string{"id"}, []byte{0xff, 0}, feed.Item{ID: `\xff00`}},
		{[]string{"title", "Title"}, 1984.0, feed.Item{Title: "1984"}},
		{[]string{"link", "url"}, []byte("/a"), feed.Item{Link: "/a"}},
		{[]string{"image"}, "a.png", feed.Item{Image: "a.png"}},
		{[]string{"comments"}, "#c", feed.Item{Comments: "#c"}},
		{[]string{"summary", "description"}, "<b>", feed.Item{Summary: feed.Plain("<b>")}},
		{[]string{"summary_html", "SummaryHTML"}, "<b>", feed.Item{Summary: feed.HTML("<b>")}},
		{[]string{"content_text"}, "<b>", feed.Item{Content: feed.Plain("<b>")}},
		{[]string{"content_html"}, "<b>", feed.Item{Content: feed.HTML("<b>")}},
		{[]string{"published", "published_at", "pubDate", "pub_date", "createdAt"}, day, feed.Item{Published: day}},
		{[]string{"updated", "updated_at"}, day, feed.Item{Updated: day}},
		{[]string{"updated"}, "infinity", feed.Item{}},
		{[]string{"author"}, "Ann", feed.Item{Authors: []feed.Person{{Name: "Ann"}}}},
		{[]string{"author_email"}, "a@example.com", feed.Item{Authors: []feed.Person{{Email: "a@example.com"}}}},
		{[]string{"author", "tags", "enclosure_url"}, "", feed.Item{}},
		{[]string{"categories", "tags"}, "a, b", feed.Item{Categories: []feed.Category{{Term: "a"}, {Term: "b"}}}},
		{[]string{"tags"}, `["a,b"]`, feed.Item{Categories: []feed.Category{{Term: "a,b"}}}},
		{[]string{"tags"}, `{"a,b"}`, feed.Item{Categories: []feed.Category{{Term: "a,b"}}}},
		{[]string{"enclosure_url"}, "a.mp3", feed.Item{Enclosures: []feed.Enclosure{{URL: "a.mp3"}}}},
	} {
		for _, name := range c.names {
			got, err := scanRow(t, feed.Scanner{}, name, c.value)
			require.NoError(t, err)
			assert.Equal(t, c.want, got, name)

			got, err = scanRow(t, feed.Scanner{}, name, nil)
			require.NoError(t, err)
			assert.Zero(t, got, "NULL in %s", name)
		}
	}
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
			Enclosures: []feed.Enclosure{{URL: "a.ogg", Type: "audio/ogg", Size: 5, Duration: 1500 * time.Millisecond}},
			Authors:    []feed.Person{{Name: "Ann", Email: "a@example.com"}},
			Categories: []feed.Category{{Term: "x"}, {Term: "y"}},
		},
		{Authors: []feed.Person{{Name: "Bob"}}, Categories: []feed.Category{{Term: "z"}}},
	}, ch.Items)
}

func TestQueryDates(t *testing.T) {
	for want, values := range map[string][]driver.Value{
		"2024-03-01T10:00:00Z": {
			time.Date(2024, 3, 1, 11, 0, 0, 0, time.FixedZone("", 3600)),
			"2024-03-01 10:00:00", []byte("Fri, 01 Mar 2024 05:00 EST"), "20240301100000", int64(20240301100000),
			int64(1709287200), int64(1709287200000), uint64(1709287200), 1709287200.0, []byte("1709287200"),
		},
		"2024-03-01T10:00:00.123Z": {int64(1709287200123), 1709287200.123, "1709287200.123000"},
		"2024-03-01T00:00:00Z":     {"2024-03-01", "20240301"},
		"1973-03-03T09:46:40Z":     {int64(100_000_000), int64(100_000_000_000)},
		"9999-12-31T23:59:59Z":     {"infinity"},
		"0001-01-01T00:00:00Z":     {"", " ", []byte("0000-00-00"), "0000-00-00 00:00:00.000", time.Time{}, "-infinity"},
	} {
		for _, v := range values {
			got, err := scanRow(t, feed.Scanner{}, "published", v)
			require.NoError(t, err)
			assert.Equal(t, want, got.Published.Format(time.RFC3339Nano), v)
		}
	}
	for cause, values := range map[string][]driver.Value{
		"flag":      {true, false, int64(0), int64(1), int64(-5), int64(99_999_999), int64(20240301), 1.0, []byte("1"), "2024"},
		"too large": {int64(1709287200000000)},
		"swapped":   {"03/04/2024"},
		"zone":      {"2024-03-01 10:00 IST"},
	} {
		for _, v := range values {
			_, err := scanRow(t, feed.Scanner{}, "published", v)
			assert.ErrorContains(t, err, cause, v)
		}
	}
}

func TestQueryRefusesColumns(t *testing.T) {
	for columns, want := range map[string]string{
		"id body":                   `unknown column "body"; leave it out, or rename it with AS to one of: id, guid, title,`,
		"Content":                   "AS content_text or AS content_html",
		"id guid":                   `columns "id" and "guid" are both for ID`,
		"title title":               "both for Title",
		"created_at published":      "both for Published",
		"summary summary_html":      "both for Summary",
		"content_html content_text": "both for Content",
		"enclosure_size":            `"enclosure_size" needs an enclosure_url`,
	} {
		// With no rows, so that a mistake shows before the first post is written.
		err := new(feed.Channel).AddQuery(t.Context(), (&fakeTable{columns: columns}).open(t), "")
		assert.ErrorContains(t, err, want)
	}
}

func TestQueryErrors(t *testing.T) {
	var ch feed.Channel
	bad := &fakeTable{columns: "id Title", rows: [][]driver.Value{{"a", "A"}, {"b", struct{}{}}}}
	assert.EqualError(t, ch.AddQuery(t.Context(), bad.open(t), ""), `feed: row 2, column "Title": cannot read a value of type struct {}`)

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
	const rows = 1000
	row := []driver.Value{"id", "Title", "/a", "<p>Body</p>", "2024-03-01 10:00:00", int64(1709287200), "Ann", "a,b,c"}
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
