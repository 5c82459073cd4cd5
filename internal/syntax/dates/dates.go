// Package dates reads dates and times from text. It never uses the clock or
// the host's time zone, and every result is in UTC.
package dates

import (
	"errors"
	"time"
)

var (
	errNoSuchDay  = errors.New("no such day")
	errNoSuchTime = errors.New("no such time of day")
	errYear       = errors.New("year is not between 1 and 9999")
	errOffset     = errors.New("bad zone offset")
)

// A day is a date in the calendar, which may not exist.
type day struct{ year, month, day int }

func (d day) midnight() time.Time {
	return time.Date(d.year, time.Month(d.month), d.day, 0, 0, 0, 0, time.UTC)
}

func (d day) exists() bool {
	inRange := 1 <= d.month && d.month <= 12 && d.day >= 1
	return inRange && (d.day <= 28 || d.midnight().Day() == d.day) // time.Date wraps 30 February
}

// A clock is a time of day, which may not exist.
type clock struct {
	hour, minute, second int
	fraction             time.Duration
}

// sinceMidnight allows 24:00, the end of the day, and a leap second, which
// Unix time counts as the start of the next minute.
func (c clock) sinceMidnight() (time.Duration, error) {
	if (c.hour > 23 || c.minute > 59 || c.second > 60) && c != (clock{hour: 24}) {
		return 0, errNoSuchTime
	}
	return time.Duration(c.hour*3600+c.minute*60+c.second)*time.Second + c.fraction, nil
}

// instant returns the time c on day d, in a zone that is offset ahead of UTC.
func instant(d day, c clock, offset time.Duration) (time.Time, error) {
	if !d.exists() {
		return time.Time{}, errNoSuchDay
	}
	elapsed, err := c.sinceMidnight()
	if err != nil {
		return time.Time{}, err
	}
	t := d.midnight().Add(elapsed - offset)
	if y := t.Year(); y < 1 || y > 9999 {
		return time.Time{}, errYear
	}
	return t, nil
}

// zoneOffset checks and adds up the parts of a numeric zone.
func zoneOffset(sign, hours, minutes, seconds int) (time.Duration, error) {
	if hours > 23 || minutes > 59 || seconds > 59 {
		return 0, errOffset
	}
	return time.Duration(sign*(hours*3600+minutes*60+seconds)) * time.Second, nil
}
