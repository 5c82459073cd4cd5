package feed

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/feed/feed/internal/sqlvalue"
	"github.com/feed/feed/internal/syntax/ns"
)

// A Pager serves a long history from SQL as linked pages (RFC 5005).
//
// A page starts after the key of a row, not at an offset. So with an index on
// the key, the last of a million rows costs no more than the first, and a
// reader that follows the links sees each item once while posts are being added.
//
// A Pager with no Key and no Next makes a single page, as [Channel.AddLatest]
// does. That is how to use AddLatest with a [Scanner].
type Pager struct {
	// Size is the number of items on a page. Scheduled items, which a [Handler]
	// holds back, do not count: Fill raises the limit to make up for them.
	Size int

	// Key names the columns by which the queries order their rows. Together
	// they must be unique and never NULL. They may be columns of the item, or
	// extra ones. Their values appear in the pages' URLs.
	Key []string

	// First selects the newest rows. Its last parameter is the limit:
	//
	//	SELECT id, title, url FROM posts ORDER BY id DESC LIMIT ?
	First string

	// Next selects the rows after a key. Its last parameters are the key's
	// values and then the limit:
	//
	//	SELECT id, title, url FROM posts WHERE id < ? ORDER BY id DESC LIMIT ?
	//
	// MariaDB uses no index for (published, id) < (?, ?); see docs/history.md.
	Next string

	// Archived makes the pages archives, whose URLs and items do not change,
	// so that a reader can stop at one that it has seen. The Key must be one
	// integer column that counts up in the order of publication. Each archive
	// holds a range of Size keys, and the feed itself holds the newest two ranges.
	Archived bool

	Scanner Scanner // for more columns, or a time zone
}

// Fill adds to c the items of the page that r asks for, and links to the
// other pages. The args come first among each query's parameters.
//
// The pages' URLs are those of [Paginate], except that archives have the
// parameter "archive". A URL that names no page gives [ErrNotFound].
func (p Pager) Fill(r *http.Request, c *Channel, db Querier, args ...any) error {
	switch {
	case p.Size < 1, p.First == "", (len(p.Key) == 0) != (p.Next == ""):
		return errors.New("feed: a Pager needs a Size and First, and has Key and Next or neither")
	case p.Archived && len(p.Key) != 1:
		return errors.New("feed: the Key of an archived Pager must be one column of integers")
	}
	q := p.newQuery(r.Context(), db, args)
	switch {
	case p.Archived:
		return q.fillArchive(r, c)
	case p.Next == "":
		return q.fillLatest(c)
	}
	return Paginate(r, c, q.page)
}

// keyScanner returns p.Scanner, made to ignore the columns that are only keys.
func (p Pager) keyScanner() Scanner {
	s := p.Scanner
	s.Columns = make(map[string]func(*Item, string) error)
	for _, name := range p.Key {
		if _, ok := builtinByKey[columnKey(name)]; !ok {
			s.Columns[columnKey(name)] = nil
		}
	}
	for name := range p.Scanner.Columns {
		delete(s.Columns, columnKey(name))
	}
	maps.Copy(s.Columns, p.Scanner.Columns)
	return s
}

// A pageQuery runs a Pager's queries for one request.
type pageQuery struct {
	Pager
	ctx  context.Context
	db   Querier
	args []any
	now  time.Time

	parsedKey bool // a key holds a time that the driver may have parsed from text
	hidesZone bool // as in a row
}

func (p Pager) newQuery(ctx context.Context, db Querier, args []any) *pageQuery {
	p.Size = min(p.Size, math.MaxInt32/4) // so that no limit overflows
	p.Scanner = p.keyScanner()
	return &pageQuery{Pager: p, ctx: ctx, db: db, args: args, now: time.Now()}
}

// pageRows holds a page's rows. They come from one query, and so from one snapshot.
type pageRows struct {
	items []Item
	last  sqlvalue.Cursor // the key of the last item, or else the key that the page is after
	next  sqlvalue.Cursor // the key of the row after the page, or nil if none was read
	used  int             // the items that are due or, if Archived, the ranges of keys
}

// read returns the first page, or the one after a key. While the page
// takes every row, it runs the query again with a higher limit.
func (q *pageQuery) read(after sqlvalue.Cursor) (pageRows, error) {
	limit := q.Size + 1
	if q.Archived && after == nil {
		limit += q.Size
	}
	for ; ; limit *= 4 {
		if rows, err := q.run(after, limit); err != nil || len(rows.items) < limit {
			return rows, err
		}
	}
}

// run is like read, but runs the query once, for at most limit rows.
func (q *pageQuery) run(after sqlvalue.Cursor, limit int) (pageRows, error) {
	query := q.First
	if after != nil {
		query = q.Next
	}
	// A huge Size must cost nothing on a small table.
	rows := pageRows{items: make([]Item, 0, min(limit, 1024)), last: after}
	var columns []int
	args := slices.Concat(q.args, after, []any{limit})
	err := q.Scanner.eachRow(q.ctx, q.db, query, args, func(r *sqlRow) (more bool, err error) {
		if columns == nil {
			if columns, err = q.keyColumns(r.names); err != nil {
				return false, err
			}
		}
		key := make(sqlvalue.Cursor, 0, len(columns))
		for _, i := range columns {
			q.parsedKey = q.parsedKey || r.values[i].IsParsedTime()
			if key, err = key.Append(&r.values[i]); err != nil {
				return false, fmt.Errorf("feed: column %q of Pager.Key: %w", r.names[i], err)
			}
		}
		if err := q.checkKey(key, after, rows.last); err != nil {
			return false, err
		}
		q.hidesZone = r.hidesZone
		if !q.admit(&rows, &r.item, key, after) {
			rows.next = key
			return false, nil
		}
		rows.items, rows.last = append(rows.items, r.item), key
		return len(rows.items) < limit, nil
	})
	return rows, err
}

// admit reports whether a row belongs on the page, and counts the room that it takes.
func (q *pageQuery) admit(rows *pageRows, it *Item, key, after sqlvalue.Cursor) bool {
	if !q.Archived {
		hasRoom := rows.used < q.Size
		if !it.isScheduled(q.now) && !q.isDraft(*it) {
			rows.used++
		}
		return hasRoom
	}
	if after != nil {
		return q.archiveOf(key) == q.archiveOf(after)-1
	}
	// The feed itself has two ranges of keys, because the newest may have a single item,
	// too few for a reader that polls. A range with a scheduled item counts as the newest.
	if rows.last == nil || it.isScheduled(q.now) {
		rows.used = 1
	} else if q.archiveOf(key) != q.archiveOf(rows.last) {
		rows.used++
	}
	return rows.used <= 2
}

// checkKey returns an error if a row's key shows that the query is wrong.
// After is the key that the query was given, and previous that of the row before.
func (q *pageQuery) checkKey(key, after, previous sqlvalue.Cursor) error {
	if after != nil && key.Equal(after) {
		return q.wrongStart()
	}
	if !q.Archived {
		return nil
	}
	if key.Serial() < 0 {
		const format = "feed: the Key %q of an archived Pager must be an integer, 0 or more"
		return fmt.Errorf(format, q.Key[0])
	}
	if previous != nil && key.Serial() >= previous.Serial() {
		return errors.New("feed: an archived Pager must order by a unique Key, descending")
	}
	return nil
}

// keyColumns returns the index in names of each column of the Key.
func (q *pageQuery) keyColumns(names []string) (columns []int, err error) {
	for _, name := range q.Key {
		key := columnKey(name)
		i := slices.IndexFunc(names, func(s string) bool { return columnKey(s) == key })
		if i < 0 {
			return nil, fmt.Errorf("feed: the query does not select %q of Pager.Key", name)
		}
		columns = append(columns, i)
	}
	return columns, nil
}

// wrongStart returns the error for a Next query that repeats or skips rows.
func (q *pageQuery) wrongStart() error {
	if q.parsedKey {
		return fmt.Errorf("feed: Pager.Next does not start at the row after its key; select a "+
			"date that is in Key %q as CAST(... AS TEXT) in SQLite or CAST(... AS CHAR) in MySQL, "+
			"and check the query's comparison and order", q.Key)
	}
	return errors.New("feed: Pager.Next returns the row that it should start after; " +
		"compare with <, not <=")
}

// fillLatest adds the first Size items that are dated and due.
func (q *pageQuery) fillLatest(c *Channel) error {
	q.Scanner.datedOnly = true
	rows, err := q.read(nil)
	if err != nil {
		return err
	}
	if q.hidesZone { // the advice about zones is only for a time that had none
		q.Scanner.needsZone = true
		if stored, err := q.read(nil); err == nil {
			rows = stored
		}
	}
	// Scheduled items are left out here, so that Encode cannot publish them.
	dated := Channel{Items: slices.DeleteFunc(rows.items, q.isDraft), nextDue: c.nextDue}
	due, next := dated.holdBack(q.now)
	c.Items, c.nextDue = slices.Concat(c.Items, due.Items), next
	return nil
}

// isDraft reports whether an item is left out for having no date. Go's zero
// time may come back from a database in another zone, so any of year 1 counts.
func (q *pageQuery) isDraft(it Item) bool {
	return q.Scanner.datedOnly && it.Published.Year() <= 1
}

// page is the function that Fill gives to Paginate.
func (q *pageQuery) page(cursor string) (items []Item, next string, err error) {
	after := sqlvalue.ParseCursor(cursor)
	if cursor != "" && len(after) != len(q.Key) {
		return nil, "", fmt.Errorf("%w: no page %q", ErrNotFound, cursor)
	}
	rows, err := q.read(after)
	switch {
	case err != nil && after != nil && q.isBadKey(after):
		return nil, "", fmt.Errorf("%w: no page %q", ErrNotFound, cursor)
	case err != nil || rows.next == nil:
		return rows.items, "", err
	}
	return rows.items, rows.last.String(), q.checkBoundary(after, rows.last, rows.next)
}

// isBadKey reports whether the database refuses a key from a URL, as PostgreSQL
// does when a column cannot hold it. Drivers have no common error for that, so
// it compares two queries that ask for no rows: with that key and with a real one.
func (q *pageQuery) isBadKey(key sqlvalue.Cursor) bool {
	accepts := func(key sqlvalue.Cursor) bool {
		_, err := q.run(key, 0)
		return err == nil
	}
	newest, err := q.run(nil, 1)
	return err == nil && newest.last != nil && !accepts(key) && accepts(newest.last)
}

// checkBoundary makes sure that readers lose no item between two pages. The
// first starts after the key after and ends with last; next is the row after that.
func (q *pageQuery) checkBoundary(after, last, next sqlvalue.Cursor) error {
	if last.Equal(next) {
		return fmt.Errorf("feed: Pager.Key %q is the same in two rows; add a unique column", q.Key)
	}
	if !q.parsedKey {
		return nil
	}
	// SQLite compares dates as text, and its drivers may format a time
	// differently from the table. The only way to know is to ask for the row.
	got, err := q.run(last, 1)
	if err != nil || got.last.Equal(next) {
		return err
	}
	// A row may have been added or deleted meanwhile. The query is at fault
	// only if the two rows are still neighbors.
	rows, err := q.read(after)
	if err == nil && rows.last.Equal(last) && rows.next.Equal(next) {
		return q.wrongStart()
	}
	return err
}

// fillArchive fills c with the archive that the request names, or else with the
// feed itself. Archive n holds the keys from n*Size up to (n+1)*Size. Counting
// keys and not rows keeps an item in its archive when another is deleted.
func (q *pageQuery) fillArchive(r *http.Request, c *Channel) error {
	urls := newPageURLs(r, c, "archive")
	page := r.URL.Query().Get(urls.param)
	var links []Link
	var after sqlvalue.Cursor
	if page != "" {
		top, err := q.run(nil, 1)
		if err != nil {
			return err
		}
		// The range of keys that holds the newest row is not an archive yet.
		n, err := strconv.ParseInt(page, 10, 64)
		if err != nil || top.last == nil || n < 0 || n >= q.archiveOf(top.last) {
			return fmt.Errorf("%w: no archive %q", ErrNotFound, page)
		}
		links = append(links, urls.link("current", ""))
		if n+1 < q.archiveOf(top.last) {
			links = append(links, urls.link("next-archive", fmt.Sprint(n+1)))
		}
		after = sqlvalue.Cursor{(n + 1) * int64(q.Size)}
	}

	rows, err := q.read(after)
	if err != nil {
		return err
	}
	if rows.next != nil {
		links = append(links, urls.link("prev-archive", fmt.Sprint(q.archiveOf(rows.next))))
	}
	urls.fill(c, page, rows.items, links)
	if page != "" {
		marker := Element{Space: ns.History, Name: "archive"}
		c.Extensions = append(slices.Clip(c.Extensions), marker)
	}
	return nil
}

func (q *pageQuery) archiveOf(key sqlvalue.Cursor) int64 { return key.Serial() / int64(q.Size) }
