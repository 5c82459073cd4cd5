package sqlvalue

import (
	"fmt"
	"strings"
	"time"

	"github.com/feed/feed/internal/syntax/dates"
)

// Count reads a whole number that is not negative. Blank text is zero.
func (f Field) Count() (int64, error) {
	s := strings.TrimSpace(f.Text)
	n, nanos, ok := dates.ParseDecimal(s)
	if s != "" && (!ok || nanos != 0) {
		return 0, fmt.Errorf("%.80q is not a whole number of zero or more", s)
	}
	return n, nil
}

// Duration reads a number of seconds, or the text of a PostgreSQL interval or
// a MySQL TIME: "62:03", "01:02:03.5", "1 day 02:00:00". Blank text is zero.
func (f Field) Duration() (time.Duration, error) {
	d, ok := dates.ParseDuration(f.Text)
	if !ok && strings.TrimSpace(f.Text) != "" {
		return 0, fmt.Errorf("%.80q is not a duration in seconds or as h:mm:ss", f.Text)
	}
	return d, nil
}
