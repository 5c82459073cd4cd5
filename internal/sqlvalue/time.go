package sqlvalue

import (
	"fmt"
	"strings"
	"time"

	"github.com/feed/feed/internal/dates"
)

// The bounds of a Unix time. Either lower bound is in March 1973.
const (
	minUnixSeconds = 100_000_000
	minUnixMillis  = 100_000_000_000
	maxUnixMillis  = 253_402_300_799_999 // the end of the year 9999
)

// IsInfinity reports whether v is PostgreSQL's time after all others.
func (v *Value) IsInfinity() bool { return v.src == "infinity" || v.bytes == "infinity" }

// Time reads a time, the text of one, or Unix seconds or milliseconds, and
// returns it in UTC. Blank text, MySQL's zero date and PostgreSQL's infinities
// are the zero time.
func (v *Value) Time() (time.Time, error) {
	switch src := v.src.(type) {
	case time.Time:
		return src.UTC(), nil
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
	if n, nanos, ok := decimal(s); ok {
		// As milliseconds, 14 digits would be centuries away.
		if _, isString := v.src.(string); len(s) == 14 || len(s) == 8 && (isString || v.isBytes) {
			if t, err := dates.Parse(s); err == nil && !strings.Contains(s, ".") {
				return t, nil
			}
		}
		return unix(n, nanos)
	}
	t, err := dates.Parse(s)
	if err != nil {
		return time.Time{}, fmt.Errorf("date %.80q: %w", s, err)
	}
	return t, nil
}

// unix reads n and its fraction as seconds or, if it is too large for that, milliseconds.
func unix(n, nanos int64) (time.Time, error) {
	switch {
	case n < minUnixSeconds:
		return time.Time{}, fmt.Errorf("%d is a flag or a count, not a date: a Unix time must be at least %d", n, minUnixSeconds)
	case n < minUnixMillis:
		return time.Unix(n, nanos).UTC(), nil
	case n <= maxUnixMillis:
		return time.UnixMilli(n).Add(time.Duration(nanos / 1000)).UTC(), nil
	}
	return time.Time{}, fmt.Errorf("%d is too large for Unix seconds or milliseconds", n)
}
