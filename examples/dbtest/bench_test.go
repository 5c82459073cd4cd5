package dbtest

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
)

// benchDatabases runs a benchmark with each driver that returns dates as times.
func benchDatabases(b *testing.B, bench func(*testing.B, database)) {
	for _, d := range databases {
		if slices.Contains(sql.Drivers(), d.driver) && (d.driver != "mysql" || d.options == "&parseTime=true") {
			b.Run(d.name, func(b *testing.B) { bench(b, d) })
		}
	}
}

// compare runs ours and theirs by turns, and reports the ratio of their median times.
func compare(b *testing.B, ours, theirs func() error) {
	var took [2][]float64
	for b.Loop() {
		for i, run := range []func() error{ours, theirs} {
			start := time.Now()
			err := run()
			took[i] = append(took[i], time.Since(start).Seconds())
			require.NoError(b, err)
		}
	}
	median := func(s []float64) float64 { return slices.Sorted(slices.Values(s))[len(s)/2] }
	b.ReportMetric(median(took[0])*1e9, "ns/op")
	b.ReportMetric(median(took[0])/median(took[1]), "times-by-hand")
}

// scanByHand is the loop that AddQuery replaces. The query has the columns id,
// title, url and published, and if full is set, content, tags and authors.
func scanByHand(ctx context.Context, db *sql.DB, full bool, query string, args ...any) (items []feed.Item, err error) {
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var it feed.Item
	var content, tags string
	var authors sql.RawBytes
	var published any
	dest := []any{&it.ID, &it.Title, &it.Link, &published}
	if full {
		dest = append(dest, &content, &tags, &authors)
	}
	for rows.Next() {
		it = feed.Item{}
		if err := rows.Scan(dest...); err != nil {
			return nil, err
		}
		switch published := published.(type) {
		case time.Time:
			it.Published = published
		case string:
			it.Published, err = time.Parse(time.DateTime, published)
		}
		if full && err == nil {
			it.Content, it.Categories = feed.HTML(content), feed.Tags(strings.Split(tags, ",")...)
			err = json.Unmarshal(authors, &it.Authors)
		}
		if err != nil {
			return nil, err
		}
		items = append(items, it)
	}
	return items, rows.Err()
}

// BenchmarkAddQuery compares AddQuery with a loop over Rows.Scan.
func BenchmarkAddQuery(b *testing.B) {
	const more = `, '%s' AS content_html, 'go,feeds,sql' AS tags,
		'[{"name": "Ann Lee", "url": "https://ann.example/"}, {"name": "Bob", "url": null}]' AS authors`
	benchDatabases(b, func(b *testing.B, d database) {
		db := manyPosts(b, d, 20_000)
		for _, full := range []bool{false, true} {
			for _, n := range []int{1, 20, 20_000} {
				columns, name := "id, title, url, published", "headlines"
				if full {
					columns, name = columns+fmt.Sprintf(more, strings.Repeat("<p>Words.</p>", 150)), "posts"
				}
				query := "SELECT " + columns + " FROM posts ORDER BY id DESC LIMIT " + strconv.Itoa(n)
				b.Run(name+"/"+strconv.Itoa(n), func(b *testing.B) {
					compare(b, func() error {
						return new(feed.Channel).AddQuery(b.Context(), db, query)
					}, func() error {
						_, err := scanByHand(b.Context(), db, full, query)
						return err
					})
				})
			}
		}
	})
}

// BenchmarkAddLatest compares AddLatest, with no scheduled rows and with 100, to
// a query that leaves them out itself and is read by hand.
func BenchmarkAddLatest(b *testing.B) {
	const columns, order = "SELECT id, title, url, published FROM posts ", " ORDER BY published DESC LIMIT "
	benchDatabases(b, func(b *testing.B, d database) {
		db := manyPosts(b, d, 20_000)
		const due = "WHERE published <= CURRENT_TIMESTAMP"
		for name, where := range map[string]string{"scheduled=0": due, "scheduled=100": ""} {
			b.Run(name, func(b *testing.B) {
				compare(b, func() error {
					return new(feed.Channel).AddLatest(b.Context(), db, 20, columns+where+order+d.param(1))
				}, func() error {
					_, err := scanByHand(b.Context(), db, false, columns+due+order+d.param(1), 20)
					return err
				})
			})
		}
	})
}

// BenchmarkPager compares a page of the documented Pager with its one query, read by hand.
func BenchmarkPager(b *testing.B) {
	benchDatabases(b, func(b *testing.B, d database) {
		db, pager := manyPosts(b, d, 20_000), documentedPager(b, d)
		for _, test := range []struct{ size, depth int }{{20, 20}, {20, 19_900}, {2000, 2000}} {
			b.Run(fmt.Sprintf("size=%d/depth=%d", test.size, test.depth), func(b *testing.B) {
				c := feed.New("Notes", "https://example.com/", "")
				pager.Size = test.depth
				require.NoError(b, pager.Fill(httptest.NewRequest("GET", self, nil), c, db))
				r := httptest.NewRequestWithContext(b.Context(), "GET", linkTo(c, "next"), nil)

				pager.Size = test.size
				var args []any
				require.NoError(b, pager.Fill(r, c, spy{db, func(_ string, a []any) {
					if args == nil {
						args = a
					}
				}}))
				compare(b, func() error {
					return pager.Fill(r, feed.New("Notes", "https://example.com/", ""), db)
				}, func() error {
					_, err := scanByHand(b.Context(), db, false, pager.Next, args...)
					return err
				})
			})
		}
	})
}
