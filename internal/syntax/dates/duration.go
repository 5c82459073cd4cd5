package dates

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"time"
)

// maxSeconds is the most that fits in a time.Duration.
const maxSeconds = math.MaxInt64 / int64(time.Second)

// ParseDuration reads a length of time as feeds and SQL databases write it:
// "3723", "3723.5", "62:03", "1:02:03.5" or "1 day 02:00:00".
func ParseDuration(s string) (d time.Duration, ok bool) {
	s = strings.TrimSpace(s)
	var days uint64
	if count, rest, found := strings.Cut(s, " day"); found {
		var err error
		if days, err = strconv.ParseUint(count, 10, 32); err != nil {
			return 0, false
		}
		s = cmp.Or(strings.TrimSpace(strings.TrimPrefix(rest, "s")), "0")
	}
	if strings.Count(s, ":") > 2 {
		return 0, false
	}
	var seconds, nanos int64
	limit := maxSeconds // of the first field; those after it are minutes or seconds
	for field := range strings.SplitSeq(s, ":") {
		n, fraction, ok := ParseDecimal(field)
		if !ok || n > limit || nanos != 0 { // only the last field may have a fraction
			return 0, false
		}
		seconds, nanos, limit = seconds*60+n, fraction, 59
	}
	seconds += int64(days) * secondsPerDay
	d = time.Duration(seconds)*time.Second + time.Duration(nanos)
	if seconds > maxSeconds || d < 0 {
		return 0, false
	}
	return d, true
}

// ParseDecimal reads digits and an optional fraction, such as a number of
// seconds. It is exact to nine places, which a float64 is not.
func ParseDecimal(s string) (whole, nanos int64, ok bool) {
	digits, fraction, _ := strings.Cut(s, ".")
	if !allDigits(digits) || !allDigits(fraction) {
		return 0, 0, false
	}
	whole, err := strconv.ParseInt(digits, 10, 64)
	for i := range 9 {
		nanos *= 10
		if i < len(fraction) {
			nanos += int64(fraction[i] - '0')
		}
	}
	return whole, nanos, err == nil
}

func allDigits(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r < '0' || r > '9' })
}
