package feed

import (
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/feed/feed/internal/dates"
)

// FormatRFC822 returns t as RSS 2.0 and OPML write it, in UTC:
// "Mon, 02 Jan 2006 15:04:05 +0000".
func FormatRFC822(t time.Time) string { return t.UTC().Format(time.RFC1123Z) }

// FormatISO8601 returns t as Atom, RSS 1.0 and JSON Feed write it, in UTC and
// whole seconds: "2006-01-02T15:04:05Z".
func FormatISO8601(t time.Time) string { return t.UTC().Format(time.RFC3339) }

// ParseDate reads RFC 822 and ISO 8601 dates as people really write them, and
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

// TagURI returns a tag URI (RFC 4151), an ID that survives a change of address:
// "tag:example.com,2024-03-01:posts/42".
//
// The authority is a domain name or an email address that you held on the
// given day, which is taken in UTC; a domain is put in lower case. Characters
// of specific that a URI cannot hold are percent-encoded, as is "%" itself
// unless it already starts an escape. The first "#" starts a fragment.
func TagURI(authority string, date time.Time, specific string) string {
	domain := strings.LastIndexByte(authority, '@') + 1
	tag := "tag:" + escapeTag(authority[:domain]+strings.ToLower(authority[domain:])) +
		"," + date.UTC().Format(time.DateOnly) + ":"
	if specific, fragment, ok := strings.Cut(specific, "#"); ok {
		return tag + escapeTag(specific) + "#" + escapeTag(fragment)
	}
	return tag + escapeTag(specific)
}

// escapeTag percent-encodes the bytes that RFC 4151 does not allow.
func escapeTag(s string) string {
	var b strings.Builder
	for i := range len(s) {
		c := s[i]
		ok := 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' ||
			strings.IndexByte("-._~!$&'()*+,;=:@/?", c) >= 0
		if c == '%' {
			_, err := url.PathUnescape(s[i:min(i+3, len(s))])
			ok = err == nil
		}
		if ok {
			b.WriteByte(c)
		} else {
			fmt.Fprintf(&b, "%%%02X", c)
		}
	}
	return b.String()
}
