package sqlvalue

import (
	"database/sql"
	"database/sql/driver"
	"reflect"
	"strings"
	"time"
)

// A Column is what is known about all the values in one column of a query.
type Column struct {
	Type     string         // the database's name for the column's type, or ""
	Location *time.Location // of times that have no zone; nil is UTC

	// NativeTime is set if the database is known to store and compare the column's
	// times as times. SQLite, for one, keeps them as text or numbers.
	NativeTime bool

	mysqlTime bool // the column holds MySQL dates, none of which has a zone
}

// Describe returns the Column for t. The driver is nil if it is not known, as in
// a transaction; a tracing wrapper hides it too. So Describe goes by t where it can.
func Describe(t *sql.ColumnType, d driver.Driver, loc *time.Location) Column {
	c := Column{Type: t.DatabaseTypeName(), Location: loc}
	var driverType string
	if d != nil {
		driverType = reflect.TypeOf(d).String()
	}
	if t.ScanType() == reflect.TypeFor[sql.NullTime]() {
		// Both go-sql-driver/mysql and mattn/go-sqlite3 describe dates this way,
		// but only the former ever reports a precision or NOT NULL.
		_, _, hasPrecision := t.DecimalSize()
		nullable, known := t.Nullable()
		isNotNull := known && !nullable
		c.mysqlTime = hasPrecision || isNotNull || strings.HasPrefix(driverType, "*mysql.")
	}
	isPostgres := driverType == "*stdlib.Driver" || driverType == "*pq.Driver" // the first is pgx
	c.NativeTime = isPostgres || c.mysqlTime || c.hasZone()
	return c
}

// hasZone reports whether the column's type stores instants, not clock readings.
func (c *Column) hasZone() bool {
	return c.Type == "TIMESTAMPTZ" || c.Type == "DATETIMEOFFSET" ||
		strings.HasSuffix(c.Type, "WITH TIME ZONE")
}
