package sqlvalue

import (
	"database/sql"
	"reflect"
	"slices"
	"strings"
)

// Unparsed returns a SQLite query with the same parameters and rows as query,
// whose columns at the indexes in dates are delivered as they are stored. It
// returns "" if there is no need, or if query cannot be run again. Other drivers
// can describe columns as SQLite's do, so the caller must check the database.
//
// SQLite has no type for dates. Its drivers parse a column that is declared as
// one, and then "10:00", "10:00Z" and a Unix time come out alike, which matters
// with needsZone. mattn/go-sqlite3 also returns the zero time for text that it
// cannot parse, and wraps Unix milliseconds after 2262 around to the past.
// Any of these can publish a scheduled post early.
func Unparsed(query string, types []*sql.ColumnType, values []Value, dates []int,
	needsZone bool) string {
	mayMisread := func(i int) bool {
		v := &values[i]
		declared := strings.ToUpper(v.Type)
		isDate := declared == "DATE" || declared == "DATETIME" || declared == "TIMESTAMP"
		isMattn := types[i].ScanType() == reflect.TypeFor[sql.NullTime]()
		return isDate && !v.NativeTime && (isMattn || needsZone)
	}
	if !slices.ContainsFunc(dates, mayMisread) || slices.ContainsFunc(types, isNotSQLite) {
		return ""
	}
	// A statement that writes has columns only with RETURNING, and has already run.
	upper := strings.ToUpper(strings.TrimSpace(query))
	if strings.Contains(upper, "RETURNING") && !strings.HasPrefix(upper, "SELECT") {
		return ""
	}
	columns := make([]string, len(types))
	for i, t := range types {
		columns[i] = "`" + strings.ReplaceAll(t.Name(), "`", "``") + "`"
		if slices.Contains(dates, i) {
			columns[i] = "+" + columns[i] // the same value, but an expression has no declared type
		}
	}
	// SQLite keeps the order of a subquery if the outer query has no join or order of its own.
	return "SELECT " + strings.Join(columns, ", ") + " FROM (" + query + "\n)"
}

// isNotSQLite reports whether t says more than SQLite's drivers say of any column.
func isNotSQLite(t *sql.ColumnType) bool {
	nullable, _ := t.Nullable()
	_, _, hasPrecision := t.DecimalSize()
	return !nullable || hasPrecision
}
