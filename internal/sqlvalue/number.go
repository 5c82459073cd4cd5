package sqlvalue

import (
	"fmt"
	"strings"
	"time"

	"github.com/feed/feed/internal/syntax/dates"
)

// Count returns v as a whole number that is not negative. Blank text is zero.
func (v *Value) Count() (int64, error) {
	if n, ok := v.src.(int64); ok && n >= 0 {
		return n, nil
	}
	s, err := v.trimmed()
	if s == "" {
		return 0, err
	}
	n, nanos, ok := dates.ParseDecimal(s)
	if !ok || nanos != 0 {
		return 0, fmt.Errorf("%.80q is not a whole number of zero or more", s)
	}
	return n, nil
}

// Duration reads a number of seconds, or the text of a PostgreSQL interval or
// a MySQL TIME: "62:03", "01:02:03.5", "1 day 02:00:00". Blank text is zero.
func (v *Value) Duration() (time.Duration, error) {
	s, err := v.trimmed()
	if s == "" {
		return 0, err
	}
	d, ok := dates.ParseDuration(s)
	if !ok {
		return 0, fmt.Errorf("%.80q is not a duration in seconds or as h:mm:ss", s)
	}
	return d, nil
}

// trimmed returns v as text with no white space around it.
func (v *Value) trimmed() (string, error) {
	s, err := v.Text()
	return strings.TrimSpace(s), err
}
