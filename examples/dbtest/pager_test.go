package dbtest

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/examples/internal/testdb"
	"github.com/feed/feed/internal/feedtest"
)

const self = "https://example.com/feed?lang=en"

// A history is a table of posts that grows each time a page of it is read.
type history struct {
	db    *sql.DB
	pager feed.Pager
	posts int
}

func newHistory(t *testing.T, d database, posts int) *history {
	h := &history{db: d.open(t, "CREATE TABLE posts (id INTEGER PRIMARY KEY, day "+d.dateType+")")}
	for range posts {
		h.post(t)
	}
	return h
}

var sqlite = databases[0]

// post adds a post. Three in a row have the same date.
func (h *history) post(t *testing.T) {
	h.posts++
	_, err := h.db.Exec(fmt.Sprintf("INSERT INTO posts VALUES (%d, '2024-03-01T10:%02d:00')", h.posts, h.posts/3))
	require.NoError(t, err)
}

func (h *history) page(url string) (*feed.Channel, error) {
	c := feed.New("Notes", "https://example.com/", "")
	c.Self, c.Hubs = self, []string{"https://hub.example/"}
	return c, h.pager.Fill(httptest.NewRequest("GET", url, nil), c, h.db)
}

func linkTo(c *feed.Channel, rel string) string {
	if i := slices.IndexFunc(c.Links, func(l feed.Link) bool { return l.Rel == rel }); i >= 0 {
		return c.Links[i].URL
	}
	return ""
}

func idsOf(c *feed.Channel) (ids []int) {
	for _, it := range c.Items {
		id, _ := strconv.Atoi(it.ID)
		ids = append(ids, id)
	}
	return ids
}

// walk follows the links of one relation, and asserts that it meets each post once.
func (h *history) walk(t *testing.T, rel, home string) {
	var want, got []int
	for id := h.posts; id > 0; id-- {
		want = append(want, id)
	}
	for url := self; url != ""; h.post(t) {
		c, err := h.page(url)
		require.NoError(t, err)
		assert.Equal(t, url, c.Self)
		if url != self {
			assert.Equal(t, self, linkTo(c, home))
			assert.Empty(t, c.Hubs)
			assert.LessOrEqual(t, len(c.Items), h.pager.Size)
		}
		got, url = append(got, idsOf(c)...), linkTo(c, rel)
	}
	assert.Equal(t, want, got)
}

func byDate(columns string) feed.Pager {
	const order = " ORDER BY posts.day DESC, id DESC LIMIT ?"
	return feed.Pager{
		Size: 4, Key: []string{"day", "id"},
		First: "SELECT " + columns + " FROM posts" + order,
		Next:  "SELECT " + columns + " FROM posts WHERE (posts.day, id) < (?, ?)" + order,
	}
}

func byID() feed.Pager {
	return feed.Pager{
		Size: 4, Key: []string{"id"},
		First: "SELECT id FROM posts ORDER BY id DESC LIMIT ?",
		Next:  "SELECT id FROM posts WHERE id < ? ORDER BY id DESC LIMIT ?",
	}
}

// numbered turns the parameters of p into PostgreSQL's.
func numbered(p feed.Pager) feed.Pager {
	for i := 1; i <= 3; i++ {
		p.First = strings.Replace(p.First, "?", "$"+strconv.Itoa(i), 1)
		p.Next = strings.Replace(p.Next, "?", "$"+strconv.Itoa(i), 1)
	}
	return p
}

func TestPagerInEachDatabase(t *testing.T) {
	test := func(t *testing.T, d database) {
		h := newHistory(t, d, 16)
		dialect, columns := func(p feed.Pager) feed.Pager { return p }, "id, day"
		switch d.kind {
		case "postgres":
			dialect = numbered
		case "sqlite":
			columns = "id, CAST(day AS TEXT) AS day"
		}
		h.pager = dialect(byDate(columns))
		h.walk(t, "next", "first")
		_, err := h.page(self + "&before=1.sYWJj")
		assert.True(t, err == nil || errors.Is(err, feed.ErrNotFound), "a key of the wrong types: %v", err)
		if d.kind != "sqlite" {
			h.pager.Next = strings.Replace(h.pager.Next, "<", "<=", 1)
			c, err := h.page(self)
			require.NoError(t, err, "the first page takes one query")
			_, err = h.page(linkTo(c, "next"))
			assert.ErrorContains(t, err, "compare with <")
		}
		h.pager = dialect(byID())
		h.walk(t, "next", "first")
		h.pager.Archived = true
		h.walk(t, "prev-archive", "current")
	}
	eachDatabase(t, test)
	for _, driver := range postgresDrivers {
		t.Run(driver+" zoned", func(t *testing.T) {
			test(t, database{kind: "postgres", driver: driver, dateType: "timestamptz"})
		})
	}
}

// documentedPager returns the Pager that docs/history.md gives for a database.
func documentedPager(tb testing.TB, d database) feed.Pager {
	pager := feed.Pager{
		Size: 50,
		Key:  []string{"published", "id"},
		First: `SELECT id, title, url, published FROM posts WHERE published <= CURRENT_TIMESTAMP
			ORDER BY published DESC, id DESC LIMIT $1`,
		Next: `SELECT id, title, url, published FROM posts WHERE published <= CURRENT_TIMESTAMP
			AND (published, id) < ($1, $2) ORDER BY published DESC, id DESC LIMIT $3`,
	}
	feedtest.SourceHas(tb, "pager_test.go", feedtest.CodeBlock(tb, "docs/history.md", "## From SQL", "go"))
	switch d.kind {
	case "mariadb":
		pager.First = strings.Replace(pager.First, "$1", "?", 1)
		pager.Next = feedtest.CodeBlock(tb, "docs/history.md", "### MariaDB", "sql")
	case "sqlite":
		pager.Next = feedtest.CodeBlock(tb, "docs/history.md", "### SQLite", "sql")
		pager.First = strings.Replace(pager.Next, "(posts.published, id) < (?, ?) AND", "", 1)
	}
	return pager
}

// manyPosts makes the documented table, with the IDs 1 to n. Three posts in a row
// have the same date. There are also 100 scheduled posts.
func manyPosts(tb testing.TB, d database, n int) *sql.DB {
	var rows []string
	for id := 1; id <= n+100; id++ {
		date := ten.Add(time.Duration(id/3) * time.Minute)
		if id > n {
			date = date.AddDate(900, 0, 0)
		}
		rows = append(rows, fmt.Sprintf("(%d, 'Post %[1]d', '/posts/%[1]d', '%s')", id, date.Format(time.DateTime)))
	}
	analyze := map[string]string{"mariadb": "ANALYZE TABLE posts"}[d.kind]
	return d.open(tb, "CREATE TABLE posts (id INTEGER PRIMARY KEY, title TEXT, url TEXT, published "+d.dateType+")",
		"INSERT INTO posts VALUES "+strings.Join(rows, ","),
		"CREATE INDEX by_date ON posts (published, id)", cmp.Or(analyze, "ANALYZE"))
}

// A spy is a Querier that calls a function before each query.
type spy struct {
	feed.Querier
	before func(query string, args []any)
}

func (s spy) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	s.before(query, args)
	return s.Querier.QueryContext(ctx, query, args...)
}

func TestDocumentedQueriesUseTheIndex(t *testing.T) {
	const posts = 3000
	eachDatabase(t, func(t *testing.T, d database) {
		db, pager := manyPosts(t, d, posts), documentedPager(t, d)
		var deepest []any
		watched := spy{db, func(_ string, args []any) {
			if len(args) == 3 && args[2] == pager.Size+1 && deepest == nil {
				deepest = args
			}
		}}
		var ids []int
		for url := self; url != ""; {
			c := feed.New("Notes", "https://example.com/", "")
			q := feed.Querier(db)
			if len(ids) > posts*3/4 {
				q = watched
			}
			require.NoError(t, pager.Fill(httptest.NewRequest("GET", url, nil), c, q))
			require.Len(t, c.Items, pager.Size)
			ids, url = append(ids, idsOf(c)...), linkTo(c, "next")
		}
		require.Len(t, ids, posts)
		assert.IsDecreasing(t, ids)

		var plan string
		switch d.kind {
		case "mariadb":
			require.NoError(t, db.QueryRow("ANALYZE FORMAT=JSON "+pager.Next, deepest...).Scan(&plan))
			assert.Regexp(t, `(?s)"table_name": "posts".*"key": "by_date".*"r_rows": 5\d,`, plan)
		case "postgres":
			require.NoError(t, db.QueryRow("EXPLAIN (FORMAT JSON) "+pager.Next, deepest...).Scan(&plan))
			assert.Regexp(t, `"Index Cond": .*ROW\(published, id\) <`, plan)
		case "sqlite":
			var unused int
			row := db.QueryRow("EXPLAIN QUERY PLAN "+pager.Next, deepest...)
			require.NoError(t, row.Scan(&unused, &unused, &unused, &plan))
			assert.Contains(t, plan, "SEARCH posts USING INDEX by_date")
		}
	})
}

func TestWriteBetweenQueries(t *testing.T) {
	// The spy hides the driver, so Fill checks where the page ends with a second query.
	d := database{kind: "postgres", driver: "pgx", dateType: "timestamp"}
	for _, change := range []string{
		"DELETE FROM posts WHERE id = 12", // the first row of the next page
		"DELETE FROM posts WHERE id = 13", // the last row of this one
		"DELETE FROM posts",
		"UPDATE posts SET day = day + interval '1 day' WHERE id = 12",
		"UPDATE posts SET id = -id WHERE id < 13",
	} {
		h, queries := newHistory(t, d, 16), 0
		db := spy{h.db, func(string, []any) {
			queries++
			if queries == 2 {
				_, err := h.db.Exec(change)
				require.NoError(t, err)
			}
		}}
		c := feed.New("Notes", "https://example.com/", "")
		require.NoError(t, numbered(byDate("id, day")).Fill(httptest.NewRequest("GET", self, nil), c, db), change)
		assert.Equal(t, []int{16, 15, 14, 13}, idsOf(c))
		assert.GreaterOrEqual(t, queries, 2)
	}
}

// However the table and the driver format a date, the advice is the same.
func TestSQLiteDateKey(t *testing.T) {
	eachDatabase(t, func(t *testing.T, d database) {
		if d.kind != "sqlite" {
			return
		}
		h := newHistory(t, d, 17)
		h.pager = byDate("id, day")
		for _, separator := range []string{"T", " "} {
			_, err := h.db.Exec("UPDATE posts SET day = replace(day, 'T', ?)", separator)
			require.NoError(t, err)
			_, err = h.page(self)
			assert.ErrorContains(t, err, "CAST(... AS TEXT)")
		}
	})
}

func TestKeyInAnHourThatTheDSNSkips(t *testing.T) {
	for zone, day := range map[string]string{"America%2FNew_York": "2020-03-08", "Europe%2FBerlin": "2020-03-29"} {
		d := database{kind: "mariadb", driver: "mysql", options: "&parseTime=true&loc=" + zone}
		h := history{pager: byDate("id, day"), posts: 4}
		h.db = d.open(t, "CREATE TABLE posts (id INTEGER PRIMARY KEY, day DATETIME)", strings.ReplaceAll(
			"INSERT INTO posts VALUES (1, '@ 00:30'), (2, '@ 02:00'), (3, '@ 02:30'), (4, '@ 09:00')", "@", day))
		h.pager.Size = 2
		_, err := h.page(self)
		assert.ErrorContains(t, err, "CAST(... AS CHAR)", zone)

		h.pager = byDate("id, CAST(day AS CHAR) AS day")
		h.pager.Size = 2
		c, err := h.page(self)
		require.NoError(t, err)
		c, err = h.page(linkTo(c, "next"))
		require.NoError(t, err)
		assert.Equal(t, []int{2, 1}, idsOf(c))
	}
}

func TestPagerKeepsLocation(t *testing.T) {
	h := newHistory(t, sqlite, 1)
	h.pager = byDate("id, day, day AS published")
	h.pager.Scanner.Location = time.FixedZone("", 3600)
	c, err := h.page(self)
	require.NoError(t, err)
	assert.Equal(t, []feed.Item{{ID: "1", Published: ten.Add(-time.Hour)}}, c.Items)
}

func TestKeyThatTheColumnCannotHold(t *testing.T) {
	db := testdb.Open(t, "pgx", testdb.Postgres(t), `CREATE TABLE posts (n integer, u uuid, s text, published text);
		INSERT INTO posts VALUES (2, gen_random_uuid(), 'b', NULL), (1, NULL, NULL, 'no date')`)
	page := func(key, before string) error {
		from := "SELECT " + key + ", published FROM posts WHERE "
		h := history{db: db, pager: feed.Pager{
			Size: 1, Key: []string{key}, First: from + "n = 2 LIMIT $1", Next: from + key + " < $1 LIMIT $2",
		}}
		_, err := h.page(self + "&before=" + before)
		return err
	}
	for _, bad := range [][2]string{{"n", "99999999999"}, {"n", "sYWJj"}, {"u", "sYWJj"}, {"s", "sAA"}, {"s", "s_w"}} {
		assert.ErrorIs(t, page(bad[0], bad[1]), feed.ErrNotFound, bad)
	}
	assert.ErrorContains(t, page("n", "2"), "no date", "a bad row is not a missing page")
}

func TestArchivesDoNotChange(t *testing.T) {
	h := newHistory(t, sqlite, 13)
	h.pager = byID()
	h.pager.Archived = true
	c, err := h.page(self)
	require.NoError(t, err)
	assert.Equal(t, []int{13, 12, 11, 10, 9, 8}, idsOf(c))
	archive := linkTo(c, "prev-archive")
	assert.Equal(t, self+"&archive=1", archive)

	for _, unfinished := range []string{"3", "4", "-1", "x", "9223372036854775807"} {
		_, err = h.page(self + "&archive=" + unfinished)
		assert.ErrorIs(t, err, feed.ErrNotFound, unfinished)
	}

	_, err = h.db.Exec("DELETE FROM posts WHERE id IN (1, 2, 3, 9); INSERT INTO posts (id) VALUES (14), (900)")
	require.NoError(t, err)
	c, err = h.page(archive)
	require.NoError(t, err)
	assert.Equal(t, []int{7, 6, 5, 4}, idsOf(c))
	assert.Empty(t, linkTo(c, "prev-archive"))
	assert.Equal(t, self+"&archive=2", linkTo(c, "next-archive"))
	var b strings.Builder
	require.NoError(t, c.Encode(&b, feed.RSS2))
	assert.Contains(t, b.String(), "<fh:archive/>")
}

func TestScheduledPostsTakeNoRoom(t *testing.T) {
	h := newHistory(t, sqlite, 27)
	h.pager = byID()
	h.pager.First = strings.Replace(h.pager.First, "id", "id, day AS published", 1)
	h.pager.Next = strings.Replace(h.pager.Next, "id", "id, day AS published", 1)
	_, err := h.db.Exec("UPDATE posts SET day = '2999-01-01' WHERE id > 14 OR id = 1")
	require.NoError(t, err)

	c, err := h.page(self)
	require.NoError(t, err)
	assert.Equal(t, []int{14, 13, 12, 11}, idsOf(c)[13:])
	assert.Equal(t, self+"&before=11", linkTo(c, "next"))

	h.pager.Archived = true
	c, err = h.page(self)
	require.NoError(t, err)
	assert.Equal(t, []int{14, 13, 12, 11, 10, 9, 8}, idsOf(c)[13:])
	assert.Equal(t, self+"&archive=1", linkTo(c, "prev-archive"))
	_, err = h.page(self + "&archive=1")
	require.NoError(t, err)

	// One that is already in an archive leaves the history whole.
	_, err = h.db.Exec("UPDATE posts SET day = '2999-01-01' WHERE id = 6")
	require.NoError(t, err)
	c, err = h.page(self + "&archive=1")
	require.NoError(t, err)
	assert.Equal(t, []int{7, 5, 4}, idsOf(c.Due(time.Now())))
	assert.Equal(t, self+"&archive=0", linkTo(c, "prev-archive"))
	c, err = h.page(self + "&archive=0")
	require.NoError(t, err)
	assert.Equal(t, []int{3, 2, 1}, idsOf(c), "the handler serves it when it is due")
}

func TestPagerMistakes(t *testing.T) {
	h := newHistory(t, sqlite, 17)
	notUnique, inclusive, unselected := byDate("id, CAST(day AS TEXT) AS day"), byID(), byID()
	notUnique.Key = []string{"day"}
	inclusive.Next = strings.Replace(inclusive.Next, "<", "<=", 1)
	unselected.Key = []string{"n"}
	ascending, notSerial := byID(), notUnique
	ascending.First = strings.Replace(ascending.First, "DESC", "ASC", 1)
	ascending.Archived, notSerial.Archived = true, true
	for cause, test := range map[string]struct {
		pager feed.Pager
		query string
	}{
		"unique Key, descending": {ascending, ""},
		"must be an integer":     {notSerial, ""},
		"the same in two rows":   {notUnique, ""},
		"compare with <":         {inclusive, "&before=9"},
		`does not select "n"`:    {unselected, ""},
		"needs a Size":           {feed.Pager{}, ""},
		`no page "9.9"`:          {byID(), "&before=9.9"},
		`no page "1 OR 1"`:       {byID(), "&before=1+OR+1"},
	} {
		h.pager = test.pager
		_, err := h.page(self + test.query)
		assert.ErrorContains(t, err, cause)
	}
}

func TestPagerWithNoSelf(t *testing.T) {
	h := newHistory(t, sqlite, 9)
	c := feed.New("Notes", "https://example.com/blog/", "")
	r := httptest.NewRequest("GET", "http://evil.example//evil.example/feed?before=8&a=1", nil)
	require.NoError(t, byID().Fill(r, c, h.db))
	assert.Equal(t, "https://example.com//evil.example/feed?a=1&before=4", linkTo(c, "next"))
	assert.Empty(t, c.Self)
}
