package feed

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/feed/feed/internal/sqlvalue"
)

// A readColumn puts a value that is not NULL in its place in a row.
type readColumn func(*sqlRow, *sqlvalue.Value) error

// A builtinColumn is a column that [Query] knows.
type builtinColumn struct {
	field string // what it fills; a query may fill each field once
	names string // separated by spaces
	read  readColumn
}

var builtinColumns = []builtinColumn{
	{"ID", "id guid", func(r *sqlRow, v *sqlvalue.Value) (err error) {
		r.item.ID, err = v.Key()
		return err
	}},
	{"Title", "title", textColumn(func(r *sqlRow, s string) { r.item.Title = s })},
	{"Title", "title_html", textColumn(func(r *sqlRow, s string) { r.item.Title = HTML(s).Plain() })},
	{"Link", "link url", textColumn(func(r *sqlRow, s string) { r.item.Link = s })},
	{"Language", "language", textColumn(func(r *sqlRow, s string) { r.item.Language = strings.TrimSpace(s) })},
	{"Image", "image", textColumn(func(r *sqlRow, s string) { r.item.Image = s })},
	{"Comments", "comments", textColumn(func(r *sqlRow, s string) { r.item.Comments = s })},
	{"Summary", "summary description", textColumn(func(r *sqlRow, s string) { r.item.Summary = Plain(s) })},
	{"Summary", "summary_html", textColumn(func(r *sqlRow, s string) { r.item.Summary = HTML(s) })},
	{"Content", "content_text", textColumn(func(r *sqlRow, s string) { r.item.Content = Plain(s) })},
	{"Content", "content_html", textColumn(func(r *sqlRow, s string) { r.item.Content = HTML(s) })},
	{"Published", "published published_at pubdate created_at", readPublished},
	{"Updated", "updated updated_at", func(r *sqlRow, v *sqlvalue.Value) (err error) {
		r.item.Updated, err = v.Time()
		return err
	}},

	{"Authors.Name", "author", singleColumn("authors", func(r *sqlRow, s string) { r.author.Name = s })},
	{"Authors.Email", "author_email", singleColumn("authors", func(r *sqlRow, s string) { r.author.Email = s })},
	{"Authors.URL", "author_url", singleColumn("authors", func(r *sqlRow, s string) { r.author.URL = s })},
	{"Authors", "authors", func(r *sqlRow, v *sqlvalue.Value) (err error) {
		r.item.Authors, err = readList(r, v, setPersonField)
		return err
	}},

	{"Categories", "categories tags", func(r *sqlRow, v *sqlvalue.Value) (err error) {
		r.item.Categories, err = readList(r, v, setCategoryField)
		// An outer join leaves only the scheme, if the query gives that as a constant.
		r.item.Categories = without(r.item.Categories, func(c Category) bool { return c.Term == "" && c.Label == "" })
		return err
	}},

	{"Enclosures.URL", "enclosure_url", singleColumn("enclosures", func(r *sqlRow, s string) { r.enclosure.URL = s })},
	{"Enclosures.Type", "enclosure_type", singleColumn("enclosures", func(r *sqlRow, s string) {
		r.enclosure.Type = s
	})},
	{"Enclosures.Size", "enclosure_size", func(r *sqlRow, v *sqlvalue.Value) (err error) {
		r.enclosure.Size, err = v.Count()
		return err
	}},
	{"Enclosures.Duration", "enclosure_duration", func(r *sqlRow, v *sqlvalue.Value) (err error) {
		r.enclosure.Duration, err = v.Duration()
		return err
	}},
	{"Enclosures", "enclosures", func(r *sqlRow, v *sqlvalue.Value) (err error) {
		r.item.Enclosures, err = readList(r, v, setEnclosureField)
		return err
	}},
}

// builtinByKey indexes builtinColumns by columnKey.
var builtinByKey = func() map[string]builtinColumn {
	m := make(map[string]builtinColumn)
	for _, c := range builtinColumns {
		for name := range strings.FieldsSeq(c.names) {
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

// singleColumn is a textColumn that refuses an array, which belongs in the column plural.
func singleColumn(plural string, set func(*sqlRow, string)) readColumn {
	read := textColumn(set)
	return func(r *sqlRow, v *sqlvalue.Value) error {
		if v.IsArray() {
			return fmt.Errorf("it takes one value, not an array; select a list AS %s", plural)
		}
		return read(r, v)
	}
}

// readPublished takes care that a post is never left undated by mistake,
// because an undated post is published at once.
func readPublished(r *sqlRow, v *sqlvalue.Value) (err error) {
	if v.IsInfinity() { // it means "never"
		r.item.Published = time.Date(9999, 12, 31, 23, 59, 59, 0, time.UTC)
		return nil
	}
	r.item.Published, err = v.Time()
	return err
}

// readList reads a list of authors, categories or enclosures. It calls set for
// each field of each element, with the field's key in lower case.
func readList[T any](r *sqlRow, v *sqlvalue.Value, set func(*T, sqlvalue.Field) error) (list []T, err error) {
	r.list, err = v.AppendList(r.list[:0])
	n := 0
	for _, f := range r.list {
		if f.First {
			n++
		}
	}
	list = slices.Grow(list, n)
	for _, f := range r.list {
		if f.First {
			list = append(list, *new(T))
		}
		// SQLite turns an object into a string when it passes through a subquery.
		if key := f.QuotedKey(); key != "" && set(new(T), sqlvalue.Field{Key: strings.ToLower(key)}) == nil {
			return nil, fmt.Errorf("%.80q is a JSON object inside a string; in SQLite, wrap it in json()", f.Text)
		}
		key := f.Key
		f.Key = strings.ToLower(key)
		if err := set(&list[len(list)-1], f); err != nil {
			return nil, fmt.Errorf("key %.40q: %w", key, err)
		}
	}
	return list, err
}

func setPersonField(p *Person, f sqlvalue.Field) error {
	switch f.Key {
	case "", "name":
		p.Name = f.Text
	case "email":
		p.Email = f.Text
	case "url":
		p.URL = f.Text
	default:
		return errors.New("the keys of an author are name, email and url")
	}
	return nil
}

func setCategoryField(c *Category, f sqlvalue.Field) error {
	switch f.Key {
	case "", "term":
		c.Term = f.Text
	case "scheme":
		c.Scheme = f.Text
	case "label":
		c.Label = f.Text
	default:
		return errors.New("the keys of a category are term, scheme and label")
	}
	return nil
}

func setEnclosureField(e *Enclosure, f sqlvalue.Field) (err error) {
	switch f.Key {
	case "", "url":
		e.URL = f.Text
	case "type":
		e.Type = f.Text
	case "title":
		e.Title = f.Text
	case "size":
		e.Size, err = f.Value().Count()
	case "duration":
		e.Duration, err = f.Value().Duration()
	default:
		err = errors.New("the keys of an enclosure are url, type, title, size and duration")
	}
	return err
}

// without is slices.DeleteFunc, but returns nil if nothing is left.
func without[T any](list []T, del func(T) bool) []T {
	list = slices.DeleteFunc(list, del)
	if len(list) == 0 {
		return nil
	}
	return list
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
type columnReaders struct {
	builtin, custom []columnReader
	dates           []int // the indexes of the columns for Published and Updated
}

// bind finds a reader for each of a query's columns.
func (s Scanner) bind(names []string) (columnReaders, error) {
	custom := make(map[string]string, len(s.Columns)) // columnKey to key of s.Columns
	for _, name := range slices.Sorted(maps.Keys(s.Columns)) {
		if other, ok := custom[columnKey(name)]; ok {
			const format = "feed: Scanner.Columns has both %q and %q, which count as one name"
			return columnReaders{}, fmt.Errorf(format, other, name)
		}
		custom[columnKey(name)] = name
	}

	var readers columnReaders
	var unknown []string
	fields := make([]string, len(names)) // what each column fills, if anything
	for i, name := range names {
		key := columnKey(name)
		own, isCustom := custom[key]
		c, isBuiltin := builtinByKey[key]
		switch {
		case isCustom && s.Columns[own] == nil:
		case isCustom:
			fields[i] = "Scanner.Columns[" + strconv.Quote(own) + "]"
			readers.custom = append(readers.custom, columnReader{i, customColumn(s.Columns[own])})
		case isBuiltin:
			fields[i] = c.field
			readers.builtin = append(readers.builtin, columnReader{i, c.read})
			if c.field == "Published" || c.field == "Updated" {
				readers.dates = append(readers.dates, i)
			}
		default:
			unknown = append(unknown, name)
		}
	}
	if len(unknown) > 0 {
		return columnReaders{}, s.unknownColumns(unknown)
	}
	return readers, checkFields(names, fields, len(readers.custom) > 0)
}

// checkFields returns an error if two columns fill one field, or if no column
// could give an enclosure its URL.
func checkFields(names, fields []string, hasCustom bool) error {
	for i, field := range fields {
		if field == "" {
			continue
		}
		list, _, _ := strings.Cut(field, ".") // "Authors" also fills "Authors.Name"
		for j, other := range fields {
			if j < i && other == field || j != i && other == list && list != field {
				return fmt.Errorf("feed: columns %q and %q are both for %s; select one", names[j], names[i], other)
			}
		}
		if strings.HasPrefix(field, "Enclosures.") && !hasCustom && !slices.Contains(fields, "Enclosures.URL") {
			return fmt.Errorf("feed: column %q needs an enclosure_url column", names[i])
		}
	}
	return nil
}

// unknownColumns returns one error for all of them, so that one edit can fix the query.
func (s Scanner) unknownColumns(names []string) error {
	var quoted, known []string
	var hint string
	for _, name := range names {
		quoted = append(quoted, strconv.Quote(name))
		if columnKey(name) == "content" {
			hint = fmt.Sprintf("; %q could be text or HTML, so select it AS content_text or AS content_html", name)
		}
	}
	for _, c := range builtinColumns {
		known = append(known, strings.Fields(c.names)...)
	}
	known = append(known, slices.Sorted(maps.Keys(s.Columns))...)
	format := "feed: unknown column %s%s; leave it out, or rename it with AS to one of: %s"
	if len(names) > 1 {
		format = "feed: unknown columns %s%s; leave them out, or rename each with AS to one of: %s"
	}
	return fmt.Errorf(format, strings.Join(quoted, ", "), hint, strings.Join(known, ", "))
}
