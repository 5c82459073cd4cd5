package feed

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/feed/feed/internal/sqlvalue"
)

// A readColumn puts a value that is not NULL in its place in a row.
type readColumn func(*sqlRow, *sqlvalue.Value) error

// A builtinColumn is a column that [Query] knows.
type builtinColumn struct {
	field string // what it fills; a query may fill each field once
	names []string
	read  readColumn
}

var builtinColumns = []builtinColumn{
	{"ID", []string{"id", "guid"}, func(r *sqlRow, v *sqlvalue.Value) (err error) {
		r.item.ID, err = v.Key()
		return err
	}},
	{"Title", []string{"title"}, textColumn(func(r *sqlRow, s string) { r.item.Title = s })},
	{"Link", []string{"link", "url"}, textColumn(func(r *sqlRow, s string) { r.item.Link = s })},
	{"Image", []string{"image"}, textColumn(func(r *sqlRow, s string) { r.item.Image = s })},
	{"Comments", []string{"comments"}, textColumn(func(r *sqlRow, s string) { r.item.Comments = s })},
	{"Summary", []string{"summary", "description"}, textColumn(func(r *sqlRow, s string) { r.item.Summary = Plain(s) })},
	{"Summary", []string{"summary_html"}, textColumn(func(r *sqlRow, s string) { r.item.Summary = HTML(s) })},
	{"Content", []string{"content_text"}, textColumn(func(r *sqlRow, s string) { r.item.Content = Plain(s) })},
	{"Content", []string{"content_html"}, textColumn(func(r *sqlRow, s string) { r.item.Content = HTML(s) })},
	{"Published", []string{"published", "published_at", "pubdate", "created_at"}, func(r *sqlRow, v *sqlvalue.Value) (err error) {
		if v.IsInfinity() {
			// It means "never". With no date, a Handler would show the item at once.
			r.item.Published = time.Date(9999, 12, 31, 23, 59, 59, 0, time.UTC)
			return nil
		}
		r.item.Published, err = v.Time()
		return err
	}},
	{"Updated", []string{"updated", "updated_at"}, func(r *sqlRow, v *sqlvalue.Value) (err error) {
		r.item.Updated, err = v.Time()
		return err
	}},
	{"Author.Name", []string{"author"}, textColumn(func(r *sqlRow, s string) { r.author.Name = s })},
	{"Author.Email", []string{"author_email"}, textColumn(func(r *sqlRow, s string) { r.author.Email = s })},
	{"Categories", []string{"categories", "tags"}, func(r *sqlRow, v *sqlvalue.Value) (err error) {
		r.terms, err = v.AppendList(r.terms)
		return err
	}},
	{"Enclosure.URL", []string{"enclosure_url"}, textColumn(func(r *sqlRow, s string) { r.enclosure.URL = s })},
	{"Enclosure.Type", []string{"enclosure_type"}, textColumn(func(r *sqlRow, s string) { r.enclosure.Type = s })},
	{"Enclosure.Size", []string{"enclosure_size"}, func(r *sqlRow, v *sqlvalue.Value) (err error) {
		r.enclosure.Size, err = v.Count()
		return err
	}},
	{"Enclosure.Duration", []string{"enclosure_duration"}, func(r *sqlRow, v *sqlvalue.Value) (err error) {
		r.enclosure.Duration, err = v.Duration()
		return err
	}},
}

// builtinByKey indexes builtinColumns by columnKey.
var builtinByKey = func() map[string]builtinColumn {
	m := make(map[string]builtinColumn)
	for _, c := range builtinColumns {
		for _, name := range c.names {
			m[columnKey(name)] = c
		}
	}
	return m
}()

// columnKey returns the form in which the names of columns are compared.
func columnKey(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

func textColumn(set func(*sqlRow, string)) readColumn {
	return func(r *sqlRow, v *sqlvalue.Value) error {
		s, err := v.Text()
		set(r, s)
		return err
	}
}

func customColumn(set func(*Item, string) error) readColumn {
	return func(r *sqlRow, v *sqlvalue.Value) error {
		s, err := v.Text()
		if err != nil {
			return err
		}
		return set(&r.item, s)
	}
}

// A columnReader reads the column at one index of a query.
type columnReader struct {
	index int
	read  readColumn
}

// columnReaders holds the readers for a query, each list in column order.
type columnReaders struct{ builtin, custom []columnReader }

// bind finds a reader for each of a query's columns.
func (s Scanner) bind(names []string) (columnReaders, error) {
	custom := make(map[string]string, len(s.Columns)) // columnKey to key of s.Columns
	for _, name := range slices.Sorted(maps.Keys(s.Columns)) {
		if other, ok := custom[columnKey(name)]; ok {
			return columnReaders{}, fmt.Errorf("feed: Scanner.Columns has both %q and %q, which are one name", other, name)
		}
		custom[columnKey(name)] = name
	}

	var readers columnReaders
	filledBy := make(map[string]string) // field to column
	for i, name := range names {
		var field string
		if own, ok := custom[columnKey(name)]; ok {
			if s.Columns[own] == nil {
				continue
			}
			field = fmt.Sprintf("Scanner.Columns[%q]", own)
			readers.custom = append(readers.custom, columnReader{i, customColumn(s.Columns[own])})
		} else if c, ok := builtinByKey[columnKey(name)]; ok {
			field = c.field
			readers.builtin = append(readers.builtin, columnReader{i, c.read})
		} else {
			return columnReaders{}, s.unknownColumn(name)
		}
		if other, ok := filledBy[field]; ok {
			return columnReaders{}, fmt.Errorf("feed: columns %q and %q are both for %s; select one", other, name, field)
		}
		filledBy[field] = name
	}

	if filledBy["Enclosure.URL"] == "" && len(readers.custom) == 0 {
		for _, field := range []string{"Enclosure.Type", "Enclosure.Size", "Enclosure.Duration"} {
			if name, ok := filledBy[field]; ok {
				return columnReaders{}, fmt.Errorf("feed: column %q needs an enclosure_url column", name)
			}
		}
	}
	return readers, nil
}

func (s Scanner) unknownColumn(name string) error {
	if columnKey(name) == "content" {
		return errors.New(`feed: column "content" could be plain text or HTML; select it AS content_text or AS content_html`)
	}
	var known []string
	for _, c := range builtinColumns {
		known = append(known, c.names...)
	}
	known = append(known, slices.Sorted(maps.Keys(s.Columns))...)
	return fmt.Errorf("feed: unknown column %q; leave it out, or rename it with AS to one of: %s", name, strings.Join(known, ", "))
}
