package dates

import (
	"errors"
	"time"
)

var errNotISO8601 = errors.New("not in ISO 8601 form, such as 2006-01-02T15:04:05Z")

// ParseISO8601 reads a calendar, ordinal or week date, with or without a time
// and a zone, in the basic or the extended format.
func ParseISO8601(s string) (time.Time, error) {
	t, _, err := parseISO8601(s, "T")
	return t, err
}

// parseISO8601 takes the separator that comes between the date and the time.
func parseISO8601(s, separator string) (t time.Time, hasZone bool, err error) {
	c := cursor{s}
	d, err := c.isoDay()
	if err != nil {
		return time.Time{}, false, err
	}
	var at clock
	var offset time.Duration
	if c.take(separator) {
		if at, err = c.isoClock(); err != nil {
			return time.Time{}, false, err
		}
		hasZone = c.rest != ""
		if offset, err = c.isoZone(); err != nil {
			return time.Time{}, false, err
		}
	}
	if c.rest != "" {
		return time.Time{}, false, errNotISO8601
	}
	t, err = instant(d, at, offset)
	return t, hasZone, err
}

func (c *cursor) isoDay() (day, error) {
	year := c.digits(4)
	if year.digits != 4 {
		return day{}, errNotISO8601
	}
	if c.rest == "" {
		return day{year.value, 1, 1}, nil
	}
	extended := c.take("-")
	if c.take("W") {
		return c.isoWeekDay(year.value, extended)
	}
	switch n := c.number(); {
	case n.digits == 3:
		y, m, d := day{year.value, 1, n.value}.midnight().Date()
		if y != year.value {
			return day{}, errNoSuchDay
		}
		return day{y, int(m), d}, nil
	case n.digits == 4 && !extended:
		return day{year.value, n.value / 100, n.value % 100}, nil
	case n.digits == 2 && extended && c.rest == "":
		return day{year.value, n.value, 1}, nil
	case n.digits == 2 && extended && c.take("-"):
		if d := c.number(); d.digits == 2 {
			return day{year.value, n.value, d.value}, nil
		}
	}
	return day{}, errNotISO8601
}

func (c *cursor) isoWeekDay(year int, extended bool) (day, error) {
	week, weekday := c.digits(2), number{1, 1}
	if c.rest != "" {
		if c.take("-") != extended {
			return day{}, errNotISO8601
		}
		weekday = c.number()
	}
	if week.digits != 2 || weekday.digits != 1 {
		return day{}, errNotISO8601
	}
	// Week 1 is the one with 4 January in it, and weeks start on Monday.
	jan4 := day{year, 1, 4}.midnight()
	t := jan4.AddDate(0, 0, 7*(week.value-1)+weekday.value-1-int(jan4.Weekday()+6)%7)
	if y, w := t.ISOWeek(); y != year || w != week.value {
		return day{}, errNoSuchDay
	}
	return day{t.Year(), int(t.Month()), t.Day()}, nil
}

// isoClock reads hours, minutes and seconds. It may stop after any of them,
// and the last may have a fraction.
func (c *cursor) isoClock() (clock, error) {
	var parts [3]int
	unit := time.Hour
	extended := len(c.rest) > 2 && c.rest[2] == ':'
	for i := range parts {
		n := c.digits(2)
		if n.digits != 2 {
			return clock{}, errNotISO8601
		}
		parts[i] = n.value
		if i == 2 || (extended && !c.takeBeforeDigit(':')) || !c.digitAt(0) {
			break
		}
		unit /= 60
	}
	at := clock{hour: parts[0], minute: parts[1], second: parts[2]}
	if c.takeBeforeDigit('.') || c.takeBeforeDigit(',') {
		at.fraction = c.fraction(unit)
	}
	return at, nil
}

func (c *cursor) isoZone() (time.Duration, error) {
	if c.rest == "" || c.take("Z") {
		return 0, nil
	}
	sign, hours, minutes := c.sign(), c.digits(2), number{0, 2}
	if c.take(":") || c.digitAt(0) {
		minutes = c.number()
	}
	if sign == 0 || hours.digits != 2 || minutes.digits != 2 {
		return 0, errNotISO8601
	}
	return zoneOffset(sign, hours.value, minutes.value, 0)
}
