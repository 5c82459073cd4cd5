package schema

import (
	"strings"
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/dates"
	"github.com/feed/feed/internal/syntax/valid"
)

var (
	rfc822 = leaf(codes.BadDate, "a date like Mon, 02 Jan 2006 15:04:05 +0000", isRFC822,
		redate(feed.FormatRFC822))
	rfc3339 = exact(isoDate("a date like 2006-01-02T15:04:05Z", "0000-00-00T00:00:00", "Z|+00:00"))
	w3cDate = isoDate("a date like 2006-01-02 or 2006-01-02T15:04:05Z", w3cLayouts, "Z|+00:00")
	anyZone = isoDate("a date like 2006-01-02 or 2006-01-02T15:04:05", w3cLayouts, "|Z|+00:00")
)

func isRFC822(s string) bool {
	_, err := dates.ParseRFC822(s)
	return err == nil
}

const w3cLayouts = "0000-00-00T00:00:00|0000-00-00T00:00|0000-00-00|0000-00|0000"

// isoDate returns the rule for a profile of ISO 8601. Layouts and zones are
// separated by "|". A time may have a fraction of a second, and must have one of the zones.
func isoDate(want, layouts, zones string) *rule {
	return leaf(codes.BadDate, want, func(s string) bool {
		if _, err := dates.ParseISO8601(s); err != nil {
			return false
		}
		const clockAt = len("2006-01-02T")
		if len(s) <= clockAt {
			return fitsOne(s, layouts)
		}
		zone := strings.TrimLeft(s[clockAt:], "0123456789:.")
		seconds, _, _ := strings.Cut(s[:len(s)-len(zone)], ".")
		isHour24 := strings.HasPrefix(s[clockAt:], "24")
		return fitsOne(seconds, layouts) && fitsOne(zone, zones) && !isHour24
	}, redate(feed.FormatISO8601))
}

func fitsOne(s, layouts string) bool {
	for layout := range strings.SplitSeq(layouts, "|") {
		if valid.Fits(s, layout) {
			return true
		}
	}
	return false
}

// redate returns a function that respells any date in the given format.
func redate(format func(time.Time) string) func(string) string {
	return func(s string) string {
		t, err := dates.Parse(s)
		if err != nil {
			return ""
		}
		return format(t)
	}
}
