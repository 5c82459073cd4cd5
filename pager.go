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

// pageRows holds the rows of one query.
type pageRows struct {
	items []Item
	keys  []sqlvalue.Cursor // of each item
}

// run returns at most limit rows: the newest, or those after a key. Unless the
// pages are archives, it stops once it has read past the end of a page.
func (q *pageQuery) run(after sqlvalue.Cursor, limit int) (rows pageRows, err error) {
	query := q.First
	if after != nil {
		query = q.Next
	}
	size := min(limit, 1024) // a huge Size must cost nothing on a small table
	rows = pageRows{make([]Item, 0, size), make([]sqlvalue.Cursor, 0, size)}
	var columns []int
	var keyErr error
	due := 0
	args := slices.Concat(q.args, after, []any{limit})
	err = q.Scanner.eachRow(q.ctx, q.db, query, args, func(r *sqlRow) bool {
		if columns == nil {
			columns, keyErr = q.keyColumns(r.names)
		}
		key := make(sqlvalue.Cursor, 0, len(columns))
		for _, i := range columns {
			q.parsedKey = q.parsedKey || r.values[i].IsParsedTime()
			if key, keyErr = key.Append(&r.values[i]); keyErr != nil {
				keyErr = fmt.Errorf("feed: column %q of Pager.Key: %w", r.names[i], keyErr)
				return false
			}
		}
		if keyErr == nil && after != nil && key.Equal(after) {
			keyErr = q.wrongStart()
		}
		q.hidesZone = r.hidesZone
		rows.items = append(rows.items, r.item)
		rows.keys = append(rows.keys, key)
		if !q.Archived && q.counts(&r.item) {
			due++
		}
		return keyErr == nil && len(rows.items) < limit && due <= q.Size
	})
	return rows, errors.Join(err, keyErr)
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

// read returns the rows after a key, and n, the number of them that end says
// make a page. If that is all of them and there may be more, read runs the
// query again with a higher limit, so a page always comes from one snapshot.
func (q *pageQuery) read(after sqlvalue.Cursor, limit int,
	end func(pageRows) (int, error)) (rows pageRows, n int, err error) {
	for ; ; limit *= 4 {
		if rows, err = q.run(after, limit); err == nil {
			n, err = end(rows)
		}
		if err != nil || n < limit {
			return rows, n, err
		}
	}
}

// fillLatest adds the first Size items that are dated and due.
func (q *pageQuery) fillLatest(c *Channel) error {
	q.Scanner.datedOnly = true
	rows, n, err := q.read(nil, q.Size+1, q.pageEnd)
	if err != nil {
		return err
	}
	if q.hidesZone { // the advice about zones is only for a time that had none
		q.Scanner.needsZone = true
		if stored, end, err := q.read(nil, q.Size+1, q.pageEnd); err == nil {
			rows, n = stored, end
		}
	}
	// Scheduled items are left out here, so that Encode cannot publish them.
	dated := Channel{Items: slices.DeleteFunc(rows.items[:n], q.isDraft), nextDue: c.nextDue}
	due, next := dated.holdBack(q.now)
	c.Items, c.nextDue = slices.Concat(c.Items, due.Items), next
	return nil
}

// isDraft reports whether an item is left out for having no date. Go's zero
// time may come back from a database in another zone, so any of year 1 counts.
func (q *pageQuery) isDraft(it Item) bool {
	return q.Scanner.datedOnly && it.Published.Year() <= 1
}

// counts reports whether an item takes up room on a page.
func (q *pageQuery) counts(it *Item) bool { return !it.isScheduled(q.now) && !q.isDraft(*it) }

// page is the function that Fill gives to Paginate.
func (q *pageQuery) page(cursor string) (items []Item, next string, err error) {
	after := sqlvalue.ParseCursor(cursor)
	if cursor != "" && len(after) != len(q.Key) {
		return nil, "", fmt.Errorf("%w: no page %q", ErrNotFound, cursor)
	}
	rows, n, err := q.read(after, q.Size+1, q.pageEnd)
	switch {
	case err != nil && after != nil && q.isBadKey(after):
		return nil, "", fmt.Errorf("%w: no page %q", ErrNotFound, cursor)
	case err != nil || n == len(rows.items):
		return rows.items, "", err
	}
	last := rows.keys[n-1]
	return rows.items[:n], last.String(), q.checkBoundary(after, last, rows.keys[n])
}

// pageEnd returns how many of the rows it takes to have Size that are due.
func (q *pageQuery) pageEnd(rows pageRows) (n int, err error) {
	for due := 0; due < q.Size && n < len(rows.items); n++ {
		if q.counts(&rows.items[n]) {
			due++
		}
	}
	return n, nil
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
	return err == nil && len(newest.keys) > 0 && !accepts(key) && accepts(newest.keys[0])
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
	if err != nil || (len(got.keys) > 0 && got.keys[0].Equal(next)) {
		return err
	}
	// A row may have been added or deleted meanwhile. The query is at fault
	// only if the two rows are still neighbors.
	rows, n, err := q.read(after, q.Size+1, q.pageEnd)
	if err != nil || n == len(rows.keys) {
		return err
	}
	if rows.keys[n-1].Equal(last) && rows.keys[n].Equal(next) {
		return q.wrongStart()
	}
	return nil
}

// fillArchive fills c with the archive that the request names, or else with the
// feed itself. Archive n holds the keys from n*Size up to (n+1)*Size. Counting
// keys and not rows keeps an item in its archive when another is deleted.
func (q *pageQuery) fillArchive(r *http.Request, c *Channel) error {
	urls := newPageURLs(r, c, "archive")
	page := r.URL.Query().Get(urls.param)
	var links []Link
	var after sqlvalue.Cursor
	limit, end := 2*q.Size+1, q.feedEnd
	if page != "" {
		newest, err := q.newestArchive()
		if err != nil {
			return err
		}
		n, err := strconv.ParseInt(page, 10, 64)
		if err != nil || n < 0 || n > newest {
			return fmt.Errorf("%w: no archive %q", ErrNotFound, page)
		}
		links = append(links, urls.link("current", ""))
		if n < newest {
			links = append(links, urls.link("next-archive", fmt.Sprint(n+1)))
		}
		after, limit = sqlvalue.Cursor{(n + 1) * int64(q.Size)}, q.Size+1
		end = func(rows pageRows) (int, error) { return q.archiveEnd(rows, n) }
	}

	rows, n, err := q.read(after, limit, end)
	if err != nil {
		return err
	}
	if n < len(rows.keys) {
		links = append(links, urls.link("prev-archive", fmt.Sprint(q.archiveOf(rows.keys[n]))))
	}
	urls.fill(c, page, rows.items[:n], links)
	if page != "" {
		marker := Element{Space: ns.History, Name: "archive"}
		c.Extensions = append(slices.Clip(c.Extensions), marker)
	}
	return nil
}

// newestArchive returns the number of the newest archive, or -1 if there is none.
// The range of keys that holds the newest row is not an archive yet.
func (q *pageQuery) newestArchive() (int64, error) {
	rows, err := q.run(nil, 1)
	if err != nil || len(rows.keys) == 0 {
		return -1, err
	}
	return q.archiveOf(rows.keys[0]) - 1, q.checkSerial(rows.keys, math.MaxInt64)
}

// archiveEnd returns how many of the rows are in the given archive.
func (q *pageQuery) archiveEnd(rows pageRows, archive int64) (n int, err error) {
	for n < len(rows.keys) && q.archiveOf(rows.keys[n]) == archive {
		n++
	}
	return n, q.checkSerial(rows.keys, archive)
}

// feedEnd returns how many of the rows are in the feed itself. That has two
// ranges of keys, because the newest may have a single item, too few for a
// reader that polls. A range with a scheduled item counts as the newest.
func (q *pageQuery) feedEnd(rows pageRows) (n int, err error) {
	for ranges := 0; n < len(rows.keys); n++ {
		if n == 0 || q.archiveOf(rows.keys[n]) != q.archiveOf(rows.keys[n-1]) {
			ranges++
		}
		if rows.items[n].isScheduled(q.now) {
			ranges = 1
		}
		if ranges > 2 {
			break
		}
	}
	return n, q.checkSerial(rows.keys, math.MaxInt64)
}

func (q *pageQuery) archiveOf(key sqlvalue.Cursor) int64 {
	n, _ := key.Serial()
	return n / int64(q.Size)
}

// checkSerial returns an error unless the keys are integers that count down,
// from the given archive or an older one.
func (q *pageQuery) checkSerial(keys []sqlvalue.Cursor, archive int64) error {
	var previous int64
	for i, key := range keys {
		n, ok := key.Serial()
		if !ok {
			return fmt.Errorf("feed: the Key %q of an archived Pager must be an integer, 0 or more",
				q.Key[0])
		}
		if (i > 0 && n >= previous) || q.archiveOf(key) > archive {
			return errors.New("feed: an archived Pager must order by a unique Key, descending")
		}
		previous = n
	}
	return nil
}
