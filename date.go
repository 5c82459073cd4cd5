package feed

import (
	"fmt"
	"time"

	"github.com/feed/feed/internal/syntax/dates"
)

// FormatRFC822 returns t as RSS 2.0 and OPML write it, in UTC:
// "Mon, 02 Jan 2006 15:04:05 +0000".
func FormatRFC822(t time.Time) string { return t.UTC().Format(time.RFC1123Z) }

// FormatISO8601 returns t as Atom, RSS 1.0 and JSON Feed write it, in UTC and
// whole seconds: "2006-01-02T15:04:05Z".
func FormatISO8601(t time.Time) string { return t.UTC().Format(time.RFC3339) }

// ParseDate reads RFC 822 and ISO 8601 dates as people write them in practice, and
// the forms that SQL databases, Go and JavaScript print. It accepts any letter
// case, years of two digits (1950 to 2049), a missing or wrong weekday, missing
// seconds, the common zone abbreviations, and the month names of the main
// European languages.
//
// The result is in UTC and never depends on the host's time zone. A time with
// no zone is read as UTC, and a date with no time as its midnight. A zone that
// is unknown or has several meanings (IST), or a day and month that could be
// swapped (03/04/2024), is an error.
func ParseDate(s string) (time.Time, error) { return parseDate(s, dates.Parse) }

// ParseRFC822 is like [ParseDate] but reads only the form that RFC 822 defines,
// with a year of two or four digits. The zone must be an offset such as -0600,
// UT, GMT, Z or one of the eight North American names, and a weekday must be
// the right one.
func ParseRFC822(s string) (time.Time, error) { return parseDate(s, dates.ParseRFC822) }

// ParseISO8601 is like [ParseDate] but reads only ISO 8601, of which RFC 3339
// and W3CDTF are profiles: calendar, ordinal and week dates, with or without
// hyphens and colons. A year or a month alone stands for its first day.
func ParseISO8601(s string) (time.Time, error) { return parseDate(s, dates.ParseISO8601) }

func parseDate(s string, parse func(string) (time.Time, error)) (time.Time, error) {
	t, err := parse(s)
	if err != nil {
		return time.Time{}, fmt.Errorf("feed: date %.80q: %w", s, err)
	}
	return t, nil
}
