package sqlvalue

import (
	"database/sql"
	"database/sql/driver"
	"fmt"
	"reflect"
	"strings"
	"time"
)

// A Column is what is known about all the values in one column of a query.
type Column struct {
	Type     string         // the database's name for the column's type, or ""
	Location *time.Location // of times that have no zone; nil is UTC

	mysqlTime bool // the column holds MySQL dates, none of which has a zone
	lossyTime bool // the driver returns the zero time for text that it cannot parse
}

// Describe returns the Column for t. The driver may be nil if it is not known.
func Describe(t *sql.ColumnType, d driver.Driver, loc *time.Location) Column {
	c := Column{Type: t.DatabaseTypeName(), Location: loc}
	if t.ScanType() == reflect.TypeFor[sql.NullTime]() {
		// The drivers go-sql-driver/mysql and mattn/go-sqlite3 describe dates this way.
		// A transaction or a tracing wrapper hides the driver's name, but only MySQL's
		// reports a precision or NOT NULL.
		_, _, hasPrecision := t.DecimalSize()
		nullable, _ := t.Nullable()
		c.mysqlTime = hasPrecision || !nullable || strings.Contains(fmt.Sprintf("%T", d), "mysql")
		c.lossyTime = !c.mysqlTime
	}
	return c
}

// hasZone reports whether the column's type stores instants, not clock readings.
func (c *Column) hasZone() bool {
	return c.Type == "TIMESTAMPTZ" || c.Type == "DATETIMEOFFSET" || strings.HasSuffix(c.Type, "WITH TIME ZONE")
}
