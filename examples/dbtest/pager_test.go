package dbtest

import (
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
)

const self = "https://example.com/feed?lang=en"

// A history is a table of posts that grows each time a page of it is read.
type history struct {
	db    *sql.DB
	pager feed.Pager
	posts int
}

func newHistory(t *testing.T, driver, source, dateType string, posts int) *history {
	h := &history{db: testdb.Open(t, driver, source, "CREATE TABLE posts (id INTEGER PRIMARY KEY, day "+dateType+")")}
	for range posts {
		h.post(t)
	}
	return h
}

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
	return feed.Pager{
		Size: 4, Key: []string{"day", "id"},
		First: "SELECT " + columns + " FROM posts ORDER BY posts.day DESC, id DESC LIMIT ?",
		Next:  "SELECT " + columns + " FROM posts WHERE (posts.day, id) < (?, ?) ORDER BY posts.day DESC, id DESC LIMIT ?",
	}
}

func byID() feed.Pager {
	return feed.Pager{Size: 4, Key: []string{"id"}, First: "SELECT id FROM posts ORDER BY id DESC LIMIT ?", Next: "SELECT id FROM posts WHERE id < ? ORDER BY id DESC LIMIT ?"}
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
	for name, test := range map[string]struct {
		driver            string
		source            func(testing.TB) string
		options, dateType string
		columns           string
	}{
		"sqlite":            {"sqlite", testdb.SQLite, "", "DATETIME", "id, CAST(day AS TEXT) AS day"},
		"postgres":          {"pgx", testdb.Postgres, "", "timestamp", "id, day"},
		"postgres zoned":    {"pgx", testdb.Postgres, "", "timestamptz", "id, day"},
		"mariadb":           {"mysql", testdb.MySQL, "", "DATETIME(6)", "id, day"},
		"mariadb parseTime": {"mysql", testdb.MySQL, "&parseTime=true", "DATETIME", "id, day"},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHistory(t, test.driver, test.source(t)+test.options, test.dateType, 16)
			dialect := func(p feed.Pager) feed.Pager { return p }
			if test.driver == "pgx" {
				dialect = numbered
			}
			h.pager = dialect(byDate(test.columns))
			h.walk(t, "next", "first")
			_, err := h.page(self + "&before=1.sYWJj")
			assert.True(t, err == nil || errors.Is(err, feed.ErrNotFound), "a key of the wrong types: %v", err)
			h.pager = dialect(byID())
			h.walk(t, "next", "first")
			h.pager.Archived = true
			h.walk(t, "prev-archive", "current")
		})
	}
}

func TestKeyThatTheColumnCannotHold(t *testing.T) {
	db := testdb.Open(t, "pgx", testdb.Postgres(t), `CREATE TABLE posts (n integer, u uuid, s text, published text);
		INSERT INTO posts VALUES (2, gen_random_uuid(), 'b', NULL), (1, NULL, NULL, 'no date')`)
	page := func(key, before string) error {
		from := "SELECT " + key + ", published FROM posts WHERE "
		h := history{db: db, pager: feed.Pager{Size: 1, Key: []string{key}, First: from + "n = 2 LIMIT $1", Next: from + key + " < $1 LIMIT $2"}}
		_, err := h.page(self + "&before=" + before)
		return err
	}
	for _, bad := range [][2]string{{"n", "99999999999"}, {"n", "sYWJj"}, {"u", "sYWJj"}, {"s", "sAA"}, {"s", "s_w"}} {
		assert.ErrorIs(t, page(bad[0], bad[1]), feed.ErrNotFound, bad)
	}
	assert.ErrorContains(t, page("n", "2"), "no date", "a bad row is not a missing page")
}

func TestArchivesDoNotChange(t *testing.T) {
	h := newHistory(t, "sqlite", testdb.SQLite(t), "TEXT", 13)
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
	h := newHistory(t, "sqlite", testdb.SQLite(t), "TEXT", 27)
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
	h := newHistory(t, "sqlite", testdb.SQLite(t), "DATETIME", 17)
	notUnique, inclusive, unselected := byDate("id, CAST(day AS TEXT) AS day"), byID(), byID()
	notUnique.Key = []string{"day"}
	inclusive.Next = strings.Replace(inclusive.Next, "<", "<=", 1)
	unselected.Key = []string{"n"}
	for cause, test := range map[string]struct {
		pager feed.Pager
		query string
	}{
		"CAST(... AS TEXT)":    {byDate("id, day"), ""},
		"the same in two rows": {notUnique, ""},
		"compare with <":       {inclusive, "&before=9"},
		`does not select "n"`:  {unselected, ""},
		"needs a Size":         {feed.Pager{}, ""},
		`no page "9.9"`:        {byID(), "&before=9.9"},
		`no page "1 OR 1"`:     {byID(), "&before=1+OR+1"},
	} {
		h.pager = test.pager
		_, err := h.page(self + test.query)
		assert.ErrorContains(t, err, cause)
	}
}

func TestPagerWithNoSelf(t *testing.T) {
	h := newHistory(t, "sqlite", testdb.SQLite(t), "TEXT", 9)
	c := feed.New("Notes", "https://example.com/blog/", "")
	require.NoError(t, byID().Fill(httptest.NewRequest("GET", "http://evil.example//evil.example/feed?before=8&a=1", nil), c, h.db))
	assert.Equal(t, "https://example.com//evil.example/feed?a=1&before=4", linkTo(c, "next"))
	assert.Empty(t, c.Self)
}
