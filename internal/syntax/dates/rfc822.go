package dates

import (
	"errors"
	"fmt"
	"strings"
	"time"
)

var errNotRFC822 = errors.New("not in RFC 822 form, such as Mon, 02 Jan 2006 15:04:05 +0000")

// ParseRFC822 reads the date-time of RFC 822, whose year may have four digits
// as in RFC 1123.
func ParseRFC822(s string) (time.Time, error) {
	c := cursor{s}
	c.gap()
	weekday := c.word()
	c.gap()
	if weekday != "" && !c.take(",") {
		return time.Time{}, errNotRFC822
	}
	c.gap()
	d, ok := c.rfc822Day()
	if !ok {
		return time.Time{}, errNotRFC822
	}
	at, ok := c.rfc822Clock()
	if !ok {
		return time.Time{}, errNotRFC822
	}
	offset, err := c.rfc822Zone()
	if err != nil {
		return time.Time{}, err
	}
	c.gap()
	if c.rest != "" {
		return time.Time{}, errNotRFC822
	}
	want := d.midnight().Weekday().String()[:3]
	if weekday != "" && d.exists() && !strings.EqualFold(weekday, want) {
		return time.Time{}, fmt.Errorf("the weekday is %s, not %.20q", want, weekday)
	}
	return instant(d, at, offset)
}

// gap reads white space and comments, and reports whether there were any.
func (c *cursor) gap() bool {
	before := len(c.rest)
	for more := true; more; {
		c.space()
		_, more = c.enclosed('(', ')')
	}
	return len(c.rest) < before
}

func (c *cursor) rfc822Day() (day, bool) {
	d := c.number()
	if !d.short() || !c.gap() {
		return day{}, false
	}
	name := c.word()
	month, ok := lookup(months, name)
	if !ok || !strings.EqualFold(name, time.Month(month).String()[:3]) || !c.gap() {
		return day{}, false
	}
	y := c.number()
	return day{y.year(), month, d.value}, (y.digits == 2 || y.digits == 4) && c.gap()
}

func (c *cursor) rfc822Clock() (clock, bool) {
	hour := c.number()
	if !c.take(":") {
		return clock{}, false
	}
	minute, second := c.number(), number{0, 2}
	if c.take(":") {
		second = c.number()
	}
	ok := hour.digits == 2 && hour.value < 24 && minute.digits == 2 && second.digits == 2 && c.gap()
	return clock{hour: hour.value, minute: minute.value, second: second.value}, ok
}

func (c *cursor) rfc822Zone() (time.Duration, error) {
	if name := c.word(); name != "" {
		if offset, ok := lookup(rfc822Zones, name); ok {
			return offset, nil
		}
		return 0, fmt.Errorf("unknown time zone %.20q for RFC 822", name)
	}
	sign, n := c.sign(), c.number()
	if sign == 0 || n.digits != 4 {
		return 0, errNotRFC822
	}
	return zoneOffset(sign, n.value/100, n.value%100, 0)
}
