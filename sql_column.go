package feed

import (
	"cmp"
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
	{"Title", "title", textColumn(func(it *Item, s string) { it.Title = s })},
	{"Title", "title_html", func(r *sqlRow, v *sqlvalue.Value) (err error) {
		r.titleHTML, err = v.Text()
		return err
	}},
	{"Link", "link url", textColumn(func(it *Item, s string) { it.Link = s })},
	{"Language", "language",
		textColumn(func(it *Item, s string) { it.Language = strings.TrimSpace(s) })},
	{"Image", "image", textColumn(func(it *Item, s string) { it.Image = s })},
	{"Comments", "comments", textColumn(func(it *Item, s string) { it.Comments = s })},
	{"Summary", "summary description",
		textColumn(func(it *Item, s string) { it.Summary = Plain(s) })},
	{"Summary", "summary_html", textColumn(func(it *Item, s string) { it.Summary = HTML(s) })},
	{"Content", "content_text", textColumn(func(it *Item, s string) { it.Content = Plain(s) })},
	{"Content", "content_html", textColumn(func(it *Item, s string) { it.Content = HTML(s) })},
	{"Published", "published published_at pubdate created_at", readPublished},
	{"Updated", "updated updated_at", func(r *sqlRow, v *sqlvalue.Value) (err error) {
		r.item.Updated, err = v.Time()
		return err
	}},

	{"Authors.Name", "author", authorColumn("name")},
	{"Authors.Email", "author_email", authorColumn("email")},
	{"Authors.URL", "author_url", authorColumn("url")},
	{"Authors", "authors", func(r *sqlRow, v *sqlvalue.Value) (err error) {
		r.item.Authors, err = readList(r, v, setPersonField)
		return err
	}},

	{"Categories", "categories tags", func(r *sqlRow, v *sqlvalue.Value) error {
		list, err := readList(r, v, setCategoryField)
		// An outer join leaves only the scheme, if the query gives that as a constant.
		isEmpty := func(c Category) bool { return c.Term == "" && c.Label == "" }
		r.item.Categories = without(list, isEmpty)
		return err
	}},

	{"Enclosures.URL", "enclosure_url", enclosureColumn("url")},
	{"Enclosures.Type", "enclosure_type", enclosureColumn("type")},
	{"Enclosures.Size", "enclosure_size", enclosureColumn("size")},
	{"Enclosures.Duration", "enclosure_duration", enclosureColumn("duration")},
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

func textColumn(set func(*Item, string)) readColumn {
	return customColumn(func(it *Item, s string) error {
		set(it, s)
		return nil
	})
}

// authorColumn reads one field of a row's only author, as if from a list's object.
func authorColumn(key string) readColumn {
	return func(r *sqlRow, v *sqlvalue.Value) error {
		f, err := v.Field(key, "authors")
		return cmp.Or(err, setPersonField(&r.author, f))
	}
}

// enclosureColumn is like authorColumn, for a row's only enclosure.
func enclosureColumn(key string) readColumn {
	return func(r *sqlRow, v *sqlvalue.Value) error {
		f, err := v.Field(key, "enclosures")
		return cmp.Or(err, setEnclosureField(&r.enclosure, f))
	}
}

// readPublished takes care that a post is never left undated by mistake,
// because Query publishes an undated post at once.
func readPublished(r *sqlRow, v *sqlvalue.Value) error {
	if v.IsInfinity() { // it means "never"
		r.item.Published = time.Date(9999, 12, 31, 23, 59, 59, 0, time.UTC)
		return nil
	}
	if r.datedOnly && v.IsUnsetUnixTime() { // for Query it is an error, since 0 may be a flag
		return nil
	}
	t, err := v.Time()
	// A local time from east of Greenwich, read as UTC, is up to 14 hours ahead.
	if t.After(r.now) && t.Sub(r.now) <= 14*time.Hour && v.NeedsLocation() {
		t, r.hidesZone = t.In(assumedUTC), v.IsParsedTime()
	}
	r.item.Published = t
	return err
}

// assumedUTC is UTC, as the zone of a time for which mayBeLocalTime is true.
var assumedUTC = time.FixedZone("UTC", 0)

// mayBeLocalTime reports whether an item that is due at t may only seem to be
// scheduled, because a local time in a database was read as UTC.
func mayBeLocalTime(t time.Time) bool { return t.Location() == assumedUTC }

// readList reads a list of authors, categories or enclosures. It calls set for
// each field of each element, with the field's key in lower case.
func readList[T any](r *sqlRow, v *sqlvalue.Value,
	set func(*T, sqlvalue.Field) error) (list []T, err error) {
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
		quoted := sqlvalue.Field{Key: strings.ToLower(f.QuotedKey())}
		if quoted.Key != "" && set(new(T), quoted) == nil {
			const format = "%.80q is a JSON object inside a string; in SQLite, wrap it in json()"
			return nil, fmt.Errorf(format, f.Text)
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
		e.Size, err = f.Count()
	case "duration":
		e.Duration, err = f.Duration()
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

	if len(names) == 0 { // mattn/go-sqlite3 takes what follows a ";" for the last statement
		return columnReaders{}, errors.New(`feed: the query has no columns; end it at its ";"`)
	}

	var readers columnReaders
	var hasPublished bool
	var unknown []string
	fields := make([]string, len(names)) // what each column fills, if anything
	for i, name := range names {
		key := columnKey(name)
		own, isCustom := custom[key]
		c, isBuiltin := builtinByKey[key]
		hasPublished = hasPublished || c.field == "Published"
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
	if s.datedOnly && !hasPublished {
		return columnReaders{}, errors.New("feed: the query must select a date AS published")
	}
	return readers, checkFields(names, fields, len(readers.custom) > 0)
}

// checkFields returns an error if two columns fill one field, or if no column
// could give an enclosure its URL.
func checkFields(names, fields []string, hasCustom bool) error {
	mayHaveURL := hasCustom || slices.Contains(fields, "Enclosures.URL")
	for i, field := range fields {
		if field == "" {
			continue
		}
		list, _, _ := strings.Cut(field, ".") // "Authors" also fills "Authors.Name"
		for j, other := range fields {
			if (j < i && other == field) || (list != field && other == list) {
				const format = "feed: columns %q and %q are both for %s; select one"
				return fmt.Errorf(format, names[j], names[i], other)
			}
		}
		if strings.HasPrefix(field, "Enclosures.") && !mayHaveURL {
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
			hint = `; "content" could be text or HTML, so select it ` +
				"AS content_text or AS content_html"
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
