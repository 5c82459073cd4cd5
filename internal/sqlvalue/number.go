package sqlvalue

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

// Count returns v as a whole number that is not negative. Blank text is zero.
func (v *Value) Count() (int64, error) {
	if n, ok := v.src.(int64); ok && n >= 0 {
		return n, nil
	}
	s, err := v.trimmed()
	if s == "" {
		return 0, err
	}
	n, nanos, ok := decimal(s)
	if !ok || nanos != 0 {
		return 0, fmt.Errorf("%.80q is not a whole number of zero or more", s)
	}
	return n, nil
}

// Duration reads a number of seconds, or the text of a PostgreSQL interval or
// a MySQL TIME: "62:03", "01:02:03.5", "1 day 02:00:00". Blank text is zero.
func (v *Value) Duration() (time.Duration, error) {
	if n, ok := v.src.(int64); ok && 0 <= n && n <= maxSeconds {
		return time.Duration(n) * time.Second, nil
	}
	s, err := v.trimmed()
	if s == "" {
		return 0, err
	}
	d, ok := interval(s)
	if !ok {
		return 0, fmt.Errorf("%.80q is not a duration in seconds or as h:mm:ss", s)
	}
	return d, nil
}

// maxSeconds is the most that fits in a time.Duration.
const maxSeconds = math.MaxInt64 / int64(time.Second)

func interval(s string) (time.Duration, bool) {
	var days int64
	if count, rest, found := strings.Cut(s, " day"); found {
		n, err := strconv.ParseUint(count, 10, 32)
		if err != nil {
			return 0, false
		}
		days, s = int64(n), strings.TrimSpace(strings.TrimPrefix(rest, "s"))
		if s == "" {
			s = "0"
		}
	}
	var seconds, nanos int64
	fields := 0
	for field := range strings.SplitSeq(s, ":") {
		n, fraction, ok := decimal(field)
		fields++
		if !ok || fields > 3 || nanos != 0 || n > maxSeconds || fields > 1 && n > 59 {
			return 0, false
		}
		seconds, nanos = seconds*60+n, fraction
	}
	seconds += days * 24 * 3600
	d := time.Duration(seconds)*time.Second + time.Duration(nanos)
	return d, seconds <= maxSeconds && d >= 0
}

// trimmed returns v as text with no white space around it.
func (v *Value) trimmed() (string, error) {
	s, err := v.Text()
	return strings.TrimSpace(s), err
}

// decimal reads digits and an optional fraction exactly, which a float cannot.
func decimal(s string) (whole, nanos int64, ok bool) {
	if !isDecimal(s) {
		return 0, 0, false
	}
	digits, fraction, _ := strings.Cut(s, ".")
	whole, err := strconv.ParseInt(digits, 10, 64)
	for i := range 9 {
		nanos *= 10
		if i < len(fraction) {
			nanos += int64(fraction[i] - '0')
		}
	}
	return whole, nanos, err == nil
}

func isDecimal(s string) bool {
	rest := strings.TrimLeftFunc(s, isDigit)
	return len(rest) < len(s) && strings.TrimLeftFunc(strings.TrimPrefix(rest, "."), isDigit) == ""
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }
