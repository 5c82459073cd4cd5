package sqlvalue

import (
	"database/sql"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"
)

// SQLite has no type for dates. Its drivers parse the values of a column that is
// declared as one, and lose what was stored: "10:00", "10:00Z" and a Unix time come
// out alike. mattn/go-sqlite3 also returns the zero time for text that it cannot
// parse, and wraps Unix milliseconds after the year 2262 around to the past.

// SQLiteProbe is a query that only SQLite accepts.
const SQLiteProbe = "SELECT sqlite_version()"

// MayBeSQLite reports whether the columns of a query are described as SQLite's
// drivers describe them. Another database's can be too; see [SQLiteProbe].
func MayBeSQLite(types []*sql.ColumnType) bool {
	return !slices.ContainsFunc(types, func(t *sql.ColumnType) bool {
		nullable, _ := t.Nullable()
		_, _, hasPrecision := t.DecimalSize()
		return !nullable || hasPrecision
	})
}

// MayMisreadDates reports whether a SQLite driver could give a wrong time for the column.
func (c *Column) MayMisreadDates(t *sql.ColumnType) bool {
	isDate := slices.Contains([]string{"DATE", "DATETIME", "TIMESTAMP"}, strings.ToUpper(c.Type))
	isMattn := t.ScanType() == reflect.TypeFor[sql.NullTime]()
	return isDate && !c.NativeTime && (isMattn || c.Location != nil)
}

// Unparsed returns a SQLite query with the same parameters and rows as query, which
// has n columns. The driver delivers the columns at the given indexes as they are stored.
func Unparsed(query string, n int, indexes []int) string {
	names := make([]string, n)
	for i := range names {
		names[i] = fmt.Sprint("c", i)
	}
	results := slices.Clone(names)
	for _, i := range indexes {
		results[i] = "+" + names[i] // the same value, but an expression has no declared type
	}
	query = strings.TrimRightFunc(query, func(r rune) bool { return r == ';' || unicode.IsSpace(r) })
	// SQLite keeps the order of a subquery if the outer query has no join or order of its own.
	return fmt.Sprintf("WITH feed_rows(%s) AS (%s\n) SELECT %s FROM feed_rows",
		strings.Join(names, ", "), query, strings.Join(results, ", "))
}
