package dates

import (
	"errors"
	"fmt"
	"strings"
	"time"
)

var (
	errIncomplete = errors.New("a year, a month and a day are needed")
	errSwappable  = errors.New("ambiguous: the day and month could be swapped")
	errWhichYear  = errors.New("ambiguous: the year could be first or last")
)

// parts holds what a scanner has found, before it is interpreted.
type parts struct {
	lead         string // an unknown first word, presumably a weekday in some language
	leadHasComma bool
	marLeads     bool // the first word is "mar": March, or Tuesday in the Romance languages

	numbers     [3]number // year, month and day, in the order written
	count       int
	month       int // from a name
	monthIsLast bool

	clock         clock
	hasClock      bool
	meridiem      rune // 'a', 'p' or 0
	needsMeridiem bool

	offset    time.Duration
	hasOffset bool
	zone      string
	zoneLeads bool // zone came before any offset
	comment   string
}

// hasDay reports whether the year, month and day have all been found.
func (p *parts) hasDay() bool {
	hasMonthName := p.month != 0 || (p.marLeads && p.numbers[1].digits == 4)
	return p.count == 3 || (p.count == 2 && hasMonthName)
}

func (p *parts) resolve() (time.Time, error) {
	d, err := p.resolveDay()
	if err != nil {
		return time.Time{}, err
	}
	at, err := p.resolveClock()
	if err != nil {
		return time.Time{}, err
	}
	wall := time.Date(d.year, time.Month(d.month), d.day, at.hour, at.minute, 0, 0, time.UTC)
	offset, err := p.resolveZone(wall)
	if err != nil {
		return time.Time{}, err
	}
	return instant(d, at, offset)
}

func (p *parts) resolveDay() (day, error) {
	a, b, c := p.numbers[0], p.numbers[1], p.numbers[2]
	month := p.month
	if month == 0 && p.marLeads {
		month = int(time.March)
	}
	switch {
	case p.count == 3 && b.short():
		return numericDay(a, b, c)
	case p.count != 2 || month == 0:
	case a.digits == 4 && b.short():
		return day{a.value, month, b.value}, nil
	case a.short() && b.digits > 1 && !p.monthIsLast: // not "3-15 March"
		return day{b.year(), month, a.value}, nil
	}
	return day{}, errIncomplete
}

// numericDay tries the three orders in use, and fails if they give different days.
func numericDay(a, b, c number) (day, error) {
	var found day
	if a.short() && c.digits > 1 {
		dayFirst, monthFirst := day{c.year(), b.value, a.value}, day{c.year(), a.value, b.value}
		switch {
		case dayFirst.exists() && monthFirst.exists() && dayFirst != monthFirst:
			return day{}, errSwappable
		case dayFirst.exists():
			found = dayFirst
		case monthFirst.exists():
			found = monthFirst
		}
	}
	yearFirst := day{a.year(), b.value, c.value}
	if a.digits > 1 && c.short() && yearFirst.exists() {
		if found.exists() && found != yearFirst {
			return day{}, errWhichYear
		}
		found = yearFirst
	}
	if !found.exists() {
		return day{}, errNoSuchDay
	}
	return found, nil
}

func (p *parts) resolveClock() (clock, error) {
	at := p.clock
	switch {
	case p.meridiem == 0 && p.needsMeridiem:
		return clock{}, errExtraNumber
	case p.meridiem == 'a' && at.hour > 12, p.meridiem == 'p' && (at.hour == 0 || at.hour > 23):
		return clock{}, errNoSuchTime
	case p.meridiem == 'a' && at.hour == 12:
		at.hour = 0
	case p.meridiem == 'p' && at.hour < 12:
		at.hour += 12
	}
	return at, nil
}

func (p *parts) resolveZone(wall time.Time) (time.Duration, error) {
	switch {
	case p.hasOffset:
		// An offset overrides a name, as in "+0800 CST" and "GMT+2".
		// But "EST+1" may mean an hour ahead of EST.
		if p.zoneLeads {
			named, _ := namedOffset(p.zone, wall) // 0 if the name is unknown
			if named != 0 && named != p.offset {
				return 0, errTwoZones
			}
		}
		return p.offset, nil
	case p.zone != "":
		return namedOffset(p.zone, wall)
	case p.comment != "":
		return namedOffset(p.comment, wall)
	case p.lead == "" || p.leadHasComma:
		return 0, nil
	}
	if _, err := namedOffset(p.lead, wall); err == nil || p.lead == strings.ToUpper(p.lead) {
		return 0, fmt.Errorf("ambiguous: %.40q could be a weekday or a time zone", p.lead)
	}
	return 0, nil
}
