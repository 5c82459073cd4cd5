package dates

import (
	"fmt"
	"strings"
	"time"
)

const hour, halfHour = time.Hour, 30 * time.Minute

// rfc822Zones leaves out the military letters other than Z. RFC 822 gave them
// the wrong signs, so they are ambiguous.
var rfc822Zones = map[string]time.Duration{
	"ut": 0, "gmt": 0, "z": 0,
	"est": -5 * hour, "edt": -4 * hour,
	"cst": -6 * hour, "cdt": -5 * hour,
	"mst": -7 * hour, "mdt": -6 * hour,
	"pst": -8 * hour, "pdt": -7 * hour,
}

// otherZones holds abbreviations that have one meaning in common use.
// IST, AST, SST, GST and their like have several, and must stay out.
var otherZones = map[string]time.Duration{
	"utc": 0,

	// Europe
	"wet": 0, "west": 1 * hour, "bst": 1 * hour,
	"cet": 1 * hour, "cest": 2 * hour,
	"met": 1 * hour, "mest": 2 * hour,
	"mez": 1 * hour, "mesz": 2 * hour,
	"eet": 2 * hour, "eest": 3 * hour,
	"msd": 4 * hour,

	// Africa
	"wat": 1 * hour, "cat": 2 * hour, "sast": 2 * hour, "eat": 3 * hour,

	// Asia
	"idt": 3 * hour, "pkt": 5 * hour, "ict": 7 * hour,
	"wib": 7 * hour, "wita": 8 * hour, "wit": 9 * hour,
	"hkt": 8 * hour, "sgt": 8 * hour, "myt": 8 * hour, "pht": 8 * hour,
	"jst": 9 * hour, "kst": 9 * hour,

	// Oceania
	"awst": 8 * hour, "chst": 10 * hour,
	"acst": 9*hour + halfHour, "acdt": 10*hour + halfHour,
	"aest": 10 * hour, "aedt": 11 * hour,
	"nzst": 12 * hour, "nzdt": 13 * hour,

	// The Americas
	"hst": -10 * hour, "hdt": -9 * hour,
	"akst": -9 * hour, "akdt": -8 * hour,
	"nst": -3*hour - halfHour, "ndt": -2*hour - halfHour,
	"adt": -3 * hour, "art": -3 * hour,
	"brt": -3 * hour, "brst": -2 * hour,
}

// usZones holds the winter offsets of the names that are used all year.
var usZones = map[string]time.Duration{
	"et": -5 * hour, "ct": -6 * hour, "mt": -7 * hour, "pt": -8 * hour,
}

// namedOffset returns the offset of the named zone when its clocks show wall.
func namedOffset(name string, wall time.Time) (time.Duration, error) {
	if offset, ok := lookup(rfc822Zones, name); ok {
		return offset, nil
	}
	if offset, ok := lookup(otherZones, name); ok {
		return offset, nil
	}
	if winter, ok := lookup(usZones, name); ok {
		saving, ok := usDaylightSaving(wall)
		if !ok {
			return 0, fmt.Errorf("time zone %q is ambiguous at that time", name)
		}
		return winter + saving, nil
	}
	if strings.EqualFold(name, "MSK") {
		// Moscow kept its summer time, under its winter name, for three years.
		from := day{2011, 3, 27}.midnight().Add(2 * hour)
		to := day{2014, 10, 26}.midnight().Add(2 * hour)
		if !wall.Before(from) && wall.Before(to) {
			return 4 * hour, nil
		}
		return 3 * hour, nil
	}
	return 0, fmt.Errorf("unknown or ambiguous time zone %.40q", name)
}

// usDaylightSaving returns how far clocks in the United States are put forward
// when they show wall. It has no answer before 1987, nor for the hours that
// are skipped and repeated.
func usDaylightSaving(wall time.Time) (saving time.Duration, ok bool) {
	sundayFrom := func(month, first int) time.Time {
		t := day{wall.Year(), month, first}.midnight()
		return t.AddDate(0, 0, int(7-t.Weekday())%7)
	}
	start, end := sundayFrom(3, 8), sundayFrom(11, 1)
	if wall.Year() < 2007 {
		start, end = sundayFrom(4, 1), sundayFrom(10, 25)
	}
	skipped, repeated := start.Add(2*hour), end.Add(1*hour)
	if h := wall.Truncate(hour); wall.Year() < 1987 || h.Equal(skipped) || h.Equal(repeated) {
		return 0, false
	}
	if wall.After(skipped) && wall.Before(repeated) {
		return hour, true
	}
	return 0, true
}
