package dbtest

import (
	"bytes"
	"database/sql"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread"
)

// A storage is one way to keep a date in a column.
type storage struct {
	name, sqlType string
	value         func(time.Time) any
	drafts        []any // what a row with no date may hold, apart from NULL
	zoneless      bool
}

func inUTC(layout string) func(time.Time) any {
	return func(t time.Time) any { return t.UTC().Format(layout) }
}

func storages(d database) []storage {
	west := time.FixedZone("", -5*3600)
	asTime := func(t time.Time) any { return t.UTC() }
	zeroText := []any{"", "0000-00-00", "0000-00-00 00:00:00", time.Time{}.Format(time.RFC3339)}
	list := []storage{
		{"seconds", "BIGINT", func(t time.Time) any { return t.Unix() },
			[]any{0, time.Time{}.Unix()}, false},
		{"milliseconds", "BIGINT", func(t time.Time) any { return t.UnixMilli() },
			[]any{0, time.Time{}.UnixMilli()}, false},
		{"text", "VARCHAR(40)", inUTC(time.DateTime), zeroText, true},
		{"RFC 3339", "VARCHAR(40)", inUTC(time.RFC3339), zeroText, false},
		{"offset", "VARCHAR(40)", func(t time.Time) any { return t.In(west).Format(time.RFC3339) },
			zeroText, false},
	}
	switch d.kind {
	case "sqlite":
		return append(list,
			storage{"DATETIME from Go", "DATETIME", asTime, []any{time.Time{}, ""}, false},
			storage{"DATETIME as text", "DATETIME", inUTC(time.RFC3339), zeroText, false},
			storage{"DATETIME with no zone", "DATETIME", inUTC(time.DateTime), zeroText, true},
			storage{"DATETIME as seconds", "DATETIME", list[0].value, []any{0, ""}, false})
	case "postgres":
		drafts := []any{time.Time{}, "-infinity"}
		return append(list,
			storage{"timestamptz", "timestamptz", asTime, drafts, false},
			storage{"timestamp", "timestamp", asTime, drafts, true})
	}
	if strings.Contains(d.options, "loc=") { // the driver takes a DATETIME to be in that zone
		return append(list, storage{"DATETIME", "DATETIME", asTime, []any{time.Time{}}, true})
	}
	return append(list, storage{"DATETIME", "DATETIME", inUTC(time.DateTime),
		[]any{"0000-00-00", "0001-01-01"}, true})
}

// param returns the placeholder for a query's nth parameter.
func (d database) param(n int) string {
	if d.kind == "mariadb" {
		return "?"
	}
	return "$" + strconv.Itoa(n)
}

// fill makes the table posts anew. The posts 1 to 25 are published, the last an
// hour ago, and 26 to 50 are due in the hours to come. The rest are drafts.
func (s storage) fill(t *testing.T, d database, db *sql.DB) {
	var dates []any
	for id := 1; id <= 50; id++ {
		hours := id - 25
		if id <= 25 {
			hours--
		}
		dates = append(dates, s.value(time.Now().Add(time.Duration(hours)*time.Hour)))
	}
	for range 10 {
		dates = append(append(dates, nil), s.drafts...)
	}
	var rows []string
	for i := range dates {
		rows = append(rows, fmt.Sprintf("(%d, 'Post %[1]d', '/posts/%[1]d', '<p>Hi</p>', %s)", i+1, d.param(i+1)))
	}
	exec(t, db, "DROP TABLE IF EXISTS posts")
	exec(t, db, "CREATE TABLE posts (id INTEGER, title TEXT, url TEXT, body TEXT, published "+s.sqlType+")")
	exec(t, db, "INSERT INTO posts VALUES "+strings.Join(rows, ","), dates...)
}

func exec(t *testing.T, db *sql.DB, statement string, args ...any) {
	t.Helper()
	_, err := db.Exec(statement, args...)
	require.NoError(t, err)
}

// eachStorage runs a test on the table of fill, with each driver and each way to store a date.
// If kinds of database are given, it uses only those.
func eachStorage(t *testing.T, test func(*testing.T, database, storage, *sql.DB), kinds ...string) {
	eachDatabase(t, func(t *testing.T, d database) {
		if kinds != nil && !slices.Contains(kinds, d.kind) {
			return
		}
		if d.driver == "pgx" { // the table changes its types, so no statement may be cached
			d.options += "&default_query_exec_mode=describe_exec"
		}
		db := d.open(t)
		for _, s := range storages(d) {
			t.Run(s.name, func(t *testing.T) {
				s.fill(t, d, db)
				test(t, d, s, db)
			})
		}
	})
}

func countDown(from, to int) (ids []int) {
	for id := from; id >= to; id-- {
		ids = append(ids, id)
	}
	return ids
}

// poll returns the feed that a subscriber reads.
func poll(t *testing.T, h http.Handler) *feed.Channel {
	t.Helper()
	w := httptest.NewRecorder()
	h.ServeHTTP(w, httptest.NewRequest("GET", "https://example.com/feed.xml", nil))
	require.Equal(t, http.StatusOK, w.Code)
	result, err := feedread.Parse(w.Body)
	require.NoError(t, err)
	return result.Channel
}

func TestAddLatest(t *testing.T) {
	eachStorage(t, func(t *testing.T, d database, _ storage, db *sql.DB) {
		query := "SELECT id, published FROM posts WHERE id > " + d.param(1) +
			" ORDER BY published DESC LIMIT " + d.param(2)
		for n, want := range map[int][]int{1: {25}, 20: countDown(25, 6), 1000: countDown(25, 3)} {
			var ch, page feed.Channel
			require.NoError(t, ch.AddLatest(t.Context(), db, n, query, 2))
			assert.Equal(t, want, idsOf(&ch))
			pager := feed.Pager{Size: n, First: query}
			require.NoError(t, pager.Fill(httptest.NewRequest("GET", self, nil), &page, db, 2))
			assert.Equal(t, ch, page)
		}
	})
}

func TestLatestInLocalTime(t *testing.T) {
	tokyo := time.FixedZone("Tokyo", 9*3600)
	eachDatabase(t, func(t *testing.T, d database) {
		db := d.open(t)
		local := func(t time.Time) any { return t.In(tokyo).Format(time.DateTime) }
		storage{sqlType: d.dateType, value: local, drafts: []any{"0001-01-01"}}.fill(t, d, db)
		pager := feed.Pager{
			Size:    20,
			First:   "SELECT id, published FROM posts ORDER BY published DESC LIMIT " + d.param(1),
			Scanner: feed.Scanner{Location: tokyo},
		}
		var ch feed.Channel
		require.NoError(t, pager.Fill(httptest.NewRequest("GET", self, nil), &ch, db))
		assert.Equal(t, countDown(25, 6), idsOf(&ch))
	})
}

func TestScheduledRowAppearsOnTime(t *testing.T) {
	db := sqlite.open(t, "CREATE TABLE posts (id INTEGER, published INTEGER)")
	db.SetMaxOpenConns(1)
	version := func(*http.Request) (string, error) { return "1", nil }
	for name, h := range map[string]*feed.Handler{"CacheFor": {CacheFor: 24 * time.Hour}, "Version": {Version: version}} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				exec(t, db, "DELETE FROM posts")
				for id := range 4 {
					exec(t, db, "INSERT INTO posts VALUES (?, ?)", id, time.Now().Unix()+int64(id-1)*3600)
				}
				loads := 0
				h.Format, h.Audience = feed.RSS2, feed.Everyone
				h.Load = func(r *http.Request) (*feed.Channel, error) {
					loads++
					ch := feed.New("Notes", "https://example.com/", "")
					return ch, ch.AddLatest(r.Context(), db, 2, "SELECT * FROM posts ORDER BY published DESC LIMIT ?")
				}
				for newest := 1; newest <= 3; newest++ {
					assert.Equal(t, []int{newest, newest - 1}, idsOf(poll(t, h)))
					time.Sleep(time.Hour - time.Second)
					assert.Equal(t, []int{newest, newest - 1}, idsOf(poll(t, h)))
					assert.Equal(t, newest, loads)
					time.Sleep(time.Second)
				}
			})
		})
	}
}

func TestAddLatestErrors(t *testing.T) {
	db := sqlite.open(t, "CREATE TABLE posts (id INTEGER, published INTEGER)",
		"INSERT INTO posts VALUES (1, 1), (2, 0)")
	ch := new(feed.Channel).Add(feed.Item{ID: "pinned"})
	for query, cause := range map[string]string{
		"SELECT id FROM posts LIMIT ?":            "AS published",
		"SELECT id, published FROM posts LIMIT ?": "flag",
		"SELECT id FROM nowhere LIMIT ?":          "no such table",
	} {
		assert.ErrorContains(t, ch.AddLatest(t.Context(), db, 20, query), cause)
	}
	assert.ErrorContains(t, ch.AddLatest(t.Context(), db, 0, ""), "at least 1")
	err := ch.AddQuery(t.Context(), db, "SELECT published FROM posts WHERE id = 2")
	assert.ErrorContains(t, err, "flag", "AddQuery would publish the row")
	assert.Equal(t, []feed.Item{{ID: "pinned"}}, ch.Items)
}

func TestZoneAdviceIsOnlyForTimesWithNoZone(t *testing.T) {
	defer slog.SetDefault(slog.Default())
	eachStorage(t, func(t *testing.T, d database, s storage, db *sql.DB) {
		query := "SELECT id, published FROM posts ORDER BY published DESC LIMIT " + d.param(1)
		var logged bytes.Buffer
		slog.SetDefault(slog.New(slog.NewTextHandler(&logged, nil)))
		h := &feed.Handler{Format: feed.RSS2, Load: func(r *http.Request) (*feed.Channel, error) {
			ch := feed.New("Notes", "https://example.com/", "")
			return ch, ch.AddLatest(r.Context(), db, 20, query)
		}}
		poll(t, h)
		poll(t, h)
		warnings := map[bool]int{true: 1}[s.zoneless]
		assert.Equal(t, warnings, strings.Count(logged.String(), "Scanner.Location"))
	})
}
