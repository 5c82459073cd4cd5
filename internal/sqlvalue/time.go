package sqlvalue

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/feed/feed/internal/syntax/dates"
)

// The bounds of a Unix time. Either lower bound is in March 1973.
const (
	minUnixSeconds = 100_000_000
	minUnixMillis  = 100_000_000_000
	maxUnixMillis  = 253_402_300_799_999 // the end of the year 9999
)

// IsInfinity reports whether v is PostgreSQL's "infinity", which is later than any time.
func (v *Value) IsInfinity() bool { return v.src == "infinity" || v.bytes == "infinity" }

// IsUnsetUnixTime reports whether v is 0, or Go's zero time as a Unix time.
func (v *Value) IsUnsetUnixTime() bool {
	const year1 = "-62135596800"
	s, _ := v.trimmed()
	return s == "0" || s == year1 || s == year1+"000"
}

// NeedsLocation reports whether v is a time with no zone, which Time reads as UTC
// for want of a Location. If [Value.IsParsedTime], the text may have said UTC.
func (v *Value) NeedsLocation() bool {
	if v.Location != nil {
		return false
	}
	local := *v
	local.Location = time.FixedZone("", 3600)
	asUTC, _ := v.Time()
	asLocal, _ := local.Time()
	return !asUTC.Equal(asLocal)
}

// IsParsedTime reports whether v is a time that the driver may have parsed from
// text. As a query's argument, it may then not equal what is stored.
func (v *Value) IsParsedTime() bool {
	t, ok := v.src.(time.Time)
	if !ok || !v.mysqlTime {
		return ok && !v.NativeTime
	}
	// MySQL's driver moves a time that the zone in its DSN skips for daylight saving.
	start, end := t.ZoneBounds()
	return t.Sub(start) <= time.Hour || (!end.IsZero() && end.Sub(t) <= time.Hour)
}

// Time reads a time, the text of one, or Unix seconds or milliseconds, and
// returns it in UTC. Blank text, MySQL's zero date and PostgreSQL's infinities
// are the zero time.
func (v *Value) Time() (time.Time, error) {
	switch src := v.src.(type) {
	case time.Time:
		if v.Type == "TIME" || v.Type == "TIMETZ" { // lib/pq puts these in the year 0
			return time.Time{}, errors.New("a date needs a year, a month and a day")
		}
		return v.instant(src), nil
	case bool:
		return time.Time{}, fmt.Errorf("%t is a flag, not a date", src)
	case int64:
		if src < 1e13 { // else it may be YYYYMMDDhhmmss
			return unix(src, 0)
		}
	}
	s, err := v.trimmed()
	if s == "" || s == "infinity" || s == "-infinity" || strings.HasPrefix(s, "0000-00-00") {
		return time.Time{}, err
	}
	if n, nanos, ok := dates.ParseDecimal(s); ok {
		// As milliseconds, 14 digits would be centuries away, so they are YYYYMMDDhhmmss.
		_, isString := v.src.(string)
		isDay := len(s) == len("YYYYMMDD") && (isString || v.isBytes)
		if (len(s) == 14 || isDay) && !strings.Contains(s, ".") {
			if t, err := dates.ParseIn(s, v.Location); err == nil {
				return t, nil
			}
		}
		return unix(n, nanos)
	}
	t, err := dates.ParseIn(s, v.Location)
	if err != nil {
		return time.Time{}, fmt.Errorf("date %.80q: %w", s, err)
	}
	return t, nil
}

// instant returns a driver's time in UTC, taking it to be in v.Location if it
// was stored with no zone. Drivers label such a time as UTC, except that
// MySQL's uses the zone in its DSN.
func (v *Value) instant(t time.Time) time.Time {
	if v.Location == nil || v.hasZone() {
		return t.UTC()
	}
	if _, offset := t.Zone(); offset != 0 && !v.mysqlTime {
		return t.UTC()
	}
	return dates.Rezone(t, v.Location)
}

// unix reads n and its fraction as seconds or, if n is too large for that, as milliseconds.
func unix(n, nanos int64) (time.Time, error) {
	switch {
	case n < minUnixSeconds:
		const format = "%d is a flag or a count, not a date: a Unix time must be at least %d"
		return time.Time{}, fmt.Errorf(format, n, minUnixSeconds)
	case n < minUnixMillis:
		return time.Unix(n, nanos).UTC(), nil
	case n <= maxUnixMillis:
		return time.UnixMilli(n).Add(time.Duration(nanos / 1000)).UTC(), nil
	}
	return time.Time{}, fmt.Errorf("%d is too large for Unix seconds or milliseconds", n)
}
