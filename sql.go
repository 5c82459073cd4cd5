package feed

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"fmt"
	"iter"
	"strings"
	"time"

	"github.com/feed/feed/internal/lazy"
	"github.com/feed/feed/internal/sqlvalue"
	"github.com/feed/feed/internal/syntax/htmlscan"
)

// A Querier runs a query. [*sql.DB], [*sql.Tx] and [*sql.Conn] are Queriers;
// use pgx through its stdlib package.
type Querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// AddLatest adds the n newest items that are published by now. The query
// orders its rows newest first, with the date in a column named published, and
// its last parameter, after args, is its limit:
//
//	SELECT id, title, url, published FROM posts ORDER BY published DESC LIMIT $1
//
// Rows with no date are drafts, and rows with a later date are scheduled. Both
// are left out, and the query runs again with a higher limit to make up for
// them. A [Handler] reloads the feed when the first scheduled row is due.
//
// Columns are read as by [Query]; for a [Scanner], see [Pager]. After an error,
// AddLatest adds nothing.
func (c *Channel) AddLatest(ctx context.Context, db Querier, n int, query string,
	args ...any) error {
	if n < 1 {
		return fmt.Errorf("feed: AddLatest of %d items; n must be at least 1", n)
	}
	return Pager{Size: n, First: query}.newQuery(ctx, db, args).fillLatest(c)
}

// AddQuery runs a query and appends an item for each row, as [Query] reads
// them. After an error it adds nothing.
func (c *Channel) AddQuery(ctx context.Context, db Querier, query string, args ...any) error {
	return c.AddAll(Query(ctx, db, query, args...))
}

// Query returns the rows of a query as items. The query runs each time the
// sequence is ranged over, and its rows are closed however the loop ends.
// An error is the last thing in the sequence.
//
// Columns are matched by name, ignoring case and underscores:
//
//	id, guid                  ID: text, a number, a UUID or a binary key
//	title                     Title
//	title_html                Title, stored as HTML; it becomes plain text
//	link, url                 Link
//	language                  Language
//	image                     Image
//	comments                  Comments
//	summary, description      Summary, as plain text
//	summary_html              Summary, as HTML
//	content_text              Content, as plain text
//	content_html              Content, as HTML
//	published, published_at,  Published: a time, text that [ParseDate] reads,
//	  pubdate, created_at       or Unix seconds or milliseconds
//	updated, updated_at       Updated, likewise
//	author, author_email,     Authors: one person
//	  author_url
//	enclosure_url, enclosure_type,
//	  enclosure_size,         Enclosures: one file, with its size in bytes
//	  enclosure_duration        and its duration in seconds
//	authors                   Authors: a list
//	enclosures                Enclosures: a list
//	categories, tags          Categories: a list
//
// A list is a JSON array, a PostgreSQL array or text such as "a, b". Each
// element is a string (a name, a URL or a term), or a JSON object whose keys
// are the fields of [Person], [Enclosure] or [Category], in any letter case.
//
// NULL leaves a field empty. Any other column is an error, as are two columns
// for one field; rename them with AS, or see [Scanner]. A time with no zone is
// in UTC, unless a Scanner says otherwise.
//
// SQLite's drivers lose part of what a column declared as a date holds. Where
// that matters, Query starts the query again, inside a SELECT that prevents it.
//
// If the ID is a date, have the database format it as text. How a driver
// delivers a date depends on its DSN, and an ID must never change.
func Query(ctx context.Context, db Querier, query string, args ...any) iter.Seq2[Item, error] {
	return Scanner{}.Query(ctx, db, query, args...)
}

// A Scanner is [Query] with settings: more columns, and a time zone.
type Scanner struct {
	// Columns maps the name of a column to a function that puts its value
	// in the item. Names are matched ignoring case and underscores, and one
	// that Query knows loses its usual meaning. A nil function ignores the
	// column.
	//
	// The functions are called after the row's other columns have been
	// read, in the order of the query's columns, and not for NULL. A number
	// is given in decimal and a time in RFC 3339. They must not keep the
	// pointer.
	Columns map[string]func(*Item, string) error

	// Location is the zone of times that are stored without one, as in MySQL's
	// DATETIME and PostgreSQL's timestamp. If it is nil they are in UTC, or in
	// the zone that the driver is configured with. It never changes an ID.
	Location *time.Location

	datedOnly bool // rows with no Published will be left out, as drafts
	needsZone bool // it matters whether a time was stored with a zone
}

// Query is like the function [Query], with the settings of s.
func (s Scanner) Query(ctx context.Context, db Querier, query string,
	args ...any) iter.Seq2[Item, error] {
	return func(yield func(Item, error) bool) {
		err := s.eachRow(ctx, db, query, args, func(r *sqlRow) (bool, error) {
			return yield(r.item, nil), nil
		})
		if err != nil {
			yield(Item{}, err)
		}
	}
}

// queryEnd matches a final semicolon and the comments after it, which
// mattn/go-sqlite3 would run in place of the query. They must have no character
// that could close a string, a name or a comment that the semicolon is in.
var queryEnd = lazy.Regexp(`;([;\s]|--[^\n'"$*\]\x60]*(\n|$)|/\*[^'"$*\]\x60]*\*/)*$`)

// eachRow runs a query and calls f with each row, which is valid until f
// returns. If f returns false, eachRow stops and returns its error.
func (s Scanner) eachRow(ctx context.Context, db Querier, query string, args []any,
	f func(*sqlRow) (more bool, err error)) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if strings.Contains(query, ";") {
		query = queryEnd().ReplaceAllString(query, "")
	}
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return fmt.Errorf("feed: query: %w", err)
	}
	defer func() {
		if rows == nil {
			return
		}
		// To close rows, a network driver reads all that remain. Cancelling is
		// quicker, but it closes the connection, which only a pool can replace.
		if _, isPool := db.(*sql.DB); isPool && skip(rows, 1000) {
			cancel()
		}
		rows.Close()
	}()

	types, err := rows.ColumnTypes()
	if err != nil {
		return fmt.Errorf("feed: query: %w", err)
	}
	var d driver.Driver
	if pool, ok := db.(interface{ Driver() driver.Driver }); ok {
		d = pool.Driver()
	}
	r := &sqlRow{now: time.Now(), datedOnly: s.datedOnly}
	r.names, r.values = make([]string, len(types)), make([]sqlvalue.Value, len(types))
	dest := make([]any, len(types))
	for i, t := range types {
		r.names[i] = t.Name()
		r.values[i].Column = sqlvalue.Describe(t, d, s.Location)
		dest[i] = &r.values[i]
	}
	readers, err := s.bind(r.names)
	if err != nil {
		return err
	}
	needsZone := s.Location != nil || s.needsZone
	unparsed := sqlvalue.Unparsed(query, types, r.values, readers.dates, needsZone)
	if unparsed != "" {
		rows.Close()
		if rows, err = queryUnparsed(ctx, db, query, unparsed, args); err != nil {
			return err
		}
	}

	n := 1
	for ; rows.Next(); n++ {
		if err := rows.Scan(dest...); err != nil {
			return fmt.Errorf("feed: row %d: %w", n, err)
		}
		if err := r.fill(readers); err != nil {
			return fmt.Errorf("feed: row %d, %w", n, err)
		}
		if more, err := f(r); !more {
			return err
		}
	}
	for rows.NextResultSet() { // a stored procedure may fail after its rows
	}
	if err := rows.Err(); err != nil {
		return fmt.Errorf("feed: row %d: %w", n, err)
	}
	return nil
}

// queryUnparsed runs a query again: in SQLite as unparsed, and otherwise as it is.
func queryUnparsed(ctx context.Context, db Querier, query, unparsed string,
	args []any) (*sql.Rows, error) {
	format := "feed: query: %w"
	if probe, err := db.QueryContext(ctx, "SELECT sqlite_version()"); err == nil {
		probe.Close()
		query = unparsed
		format += "; to read its dates, make it a single SELECT, or select CAST(... AS TEXT)"
	}
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, fmt.Errorf(format, err)
	}
	return rows, nil
}

// skip discards n rows, and reports whether there were that many.
func skip(rows *sql.Rows, n int) bool {
	for n > 0 && rows.Next() {
		n--
	}
	return n == 0
}

// An sqlRow is one row of a query and the item made from it.
type sqlRow struct {
	names  []string         // of the columns, as the database spells them
	values []sqlvalue.Value // by column
	item   Item

	now       time.Time // when the query ran
	datedOnly bool      // as in the Scanner
	hidesZone bool      // a time may be local, or the driver may have dropped its zone

	// Several columns make up one author or enclosure, so they are gathered here.
	author    Person
	enclosure Enclosure
	titleHTML string // how it is read depends on whether the row has an ID

	list []sqlvalue.Field // a buffer for reading lists
}

// fill makes r.item from r.values.
func (r *sqlRow) fill(readers columnReaders) error {
	r.item, r.author, r.enclosure, r.titleHTML = Item{}, Person{}, Enclosure{}, ""
	if err := r.read(readers.builtin); err != nil {
		return err
	}
	switch {
	case r.titleHTML == "":
	case explicitID(r.item.ID) == "": // one may be derived from the title
		r.item.Title = htmlscan.TitleText(r.titleHTML)
	default:
		r.item.Title = HTML(r.titleHTML).Plain()
	}
	if r.author != (Person{}) {
		r.item.Authors = []Person{r.author}
	}
	if r.enclosure != (Enclosure{}) {
		r.item.Enclosures = []Enclosure{r.enclosure}
	}
	err := r.read(readers.custom)
	// A query may give one enclosure_type to rows with and without a file.
	// This comes last because a custom column may supply the URL.
	r.item.Enclosures = without(r.item.Enclosures, func(e Enclosure) bool { return e.URL == "" })
	return err
}

func (r *sqlRow) read(readers []columnReader) error {
	for _, c := range readers {
		if v := &r.values[c.index]; !v.IsNull() {
			if err := c.read(r, v); err != nil {
				return fmt.Errorf("column %q: %w", r.names[c.index], err)
			}
		}
	}
	return nil
}
