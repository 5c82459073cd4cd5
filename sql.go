package feed

import (
	"context"
	"database/sql"
	"fmt"
	"iter"
	"slices"

	"github.com/feed/feed/internal/sqlvalue"
)

// A Querier runs a query. [*sql.DB], [*sql.Tx] and [*sql.Conn] are Queriers;
// use pgx through its stdlib package.
type Querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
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
//	link, url                 Link
//	image                     Image
//	comments                  Comments
//	summary, description      Summary, as plain text
//	summary_html              Summary, as HTML
//	content_text              Content, as plain text
//	content_html              Content, as HTML
//	published, published_at,  Published: a time, text that [ParseDate] reads,
//	  pubdate, created_at       or Unix seconds or milliseconds
//	updated, updated_at       Updated, likewise
//	author, author_email      Authors
//	categories, tags          Categories: a JSON or PostgreSQL array, or "a, b"
//	enclosure_url, enclosure_type,
//	  enclosure_size,         Enclosures: the size in bytes,
//	  enclosure_duration        the duration in seconds
//
// NULL leaves a field empty. Any other column is an error, as are two columns
// for one field; rename them with AS, or see [Scanner].
func Query(ctx context.Context, db Querier, query string, args ...any) iter.Seq2[Item, error] {
	return Scanner{}.Query(ctx, db, query, args...)
}

// A Scanner reads queries that have more columns than [Query] knows.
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
}

// Query is like the function [Query], with the columns of s as well.
func (s Scanner) Query(ctx context.Context, db Querier, query string, args ...any) iter.Seq2[Item, error] {
	return func(yield func(Item, error) bool) {
		err := s.eachRow(ctx, db, query, args, func(r *sqlRow) bool { return yield(r.item, nil) })
		if err != nil {
			yield(Item{}, err)
		}
	}
}

// eachRow runs a query and calls f with each row, which is valid until f
// returns. If f returns false, eachRow stops and returns nil.
func (s Scanner) eachRow(ctx context.Context, db Querier, query string, args []any, f func(*sqlRow) bool) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return fmt.Errorf("feed: query: %w", err)
	}
	defer rows.Close()
	defer func() {
		// A server's driver reads all the remaining rows to close them. Cancelling
		// is quicker but costs the connection, which only a pool can spare.
		if _, isPool := db.(*sql.DB); isPool && skip(rows, 1000) {
			cancel()
		}
	}()

	types, err := rows.ColumnTypes()
	if err != nil {
		return fmt.Errorf("feed: query: %w", err)
	}
	r := &sqlRow{names: make([]string, len(types)), values: make([]sqlvalue.Value, len(types))}
	dest := make([]any, len(types))
	for i, t := range types {
		r.names[i], r.values[i].Type, dest[i] = t.Name(), t.DatabaseTypeName(), &r.values[i]
	}
	readers, err := s.bind(r.names)
	if err != nil {
		return err
	}

	n := 1
	for ; rows.Next(); n++ {
		if err := rows.Scan(dest...); err != nil {
			return fmt.Errorf("feed: row %d: %w", n, err)
		}
		if err := r.fill(readers); err != nil {
			return fmt.Errorf("feed: row %d, %w", n, err)
		}
		if !f(r) {
			return nil
		}
	}
	for rows.NextResultSet() { // a stored procedure may fail after its rows
	}
	if err := rows.Err(); err != nil {
		return fmt.Errorf("feed: row %d: %w", n, err)
	}
	return nil
}

// skip passes over n rows, and reports whether there were that many.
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

	// The item's lists are gathered here, since several columns make one entry.
	author    Person
	enclosure Enclosure
	terms     []string
}

// fill makes r.item from r.values.
func (r *sqlRow) fill(readers columnReaders) error {
	r.item, r.author, r.enclosure, r.terms = Item{}, Person{}, Enclosure{}, r.terms[:0]
	if err := r.read(readers.builtin); err != nil {
		return err
	}
	if r.author != (Person{}) {
		r.item.Authors = []Person{r.author}
	}
	if r.enclosure != (Enclosure{}) {
		r.item.Enclosures = []Enclosure{r.enclosure}
	}
	if len(r.terms) > 0 {
		r.item.Categories = make([]Category, len(r.terms))
		for i, term := range r.terms {
			r.item.Categories[i].Term = term
		}
	}
	err := r.read(readers.custom)
	// A query may give one enclosure_type to rows with and without a file.
	// This comes last because a custom column may supply the URL.
	r.item.Enclosures = slices.DeleteFunc(r.item.Enclosures, func(e Enclosure) bool { return e.URL == "" })
	if len(r.item.Enclosures) == 0 {
		r.item.Enclosures = nil
	}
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
