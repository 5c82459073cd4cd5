package dates

import (
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

var (
	errExtraNumber = errors.New("unexpected number")
	errTwoZones    = errors.New("two time zones disagree")
)

// Parse reads a date in any form that has just one meaning.
// A date with no zone is in UTC.
func Parse(s string) (time.Time, error) { return ParseIn(s, nil) }

// ParseIn is like Parse, but a date with no zone is in loc, unless loc is nil.
func ParseIn(s string, loc *time.Location) (time.Time, error) {
	t, hasZone, err := parse(strings.TrimSpace(s))
	if err != nil || hasZone || loc == nil {
		return t, err
	}
	return Rezone(t, loc), nil
}

// Rezone returns, in UTC, the instant when clocks in loc show the same date and
// time of day as t. The zero time means "no date", so it stays as it is.
func Rezone(t time.Time, loc *time.Location) time.Time {
	if t.IsZero() {
		return time.Time{}
	}
	year, month, day := t.Date()
	hour, minute, second := t.Clock()
	return time.Date(year, month, day, hour, minute, second, t.Nanosecond(), loc).UTC()
}

// parse tries the strict forms first, because they are common and quick to read.
func parse(s string) (t time.Time, hasZone bool, err error) {
	separator := "T"
	if len(s) >= len(time.DateTime) && s[10] == ' ' && s[13] == ':' && s[16] == ':' {
		separator = " " // as SQL databases write it
	}
	if t, hasZone, err := parseISO8601(s, separator); err == nil {
		return t, hasZone, nil
	}
	if t, err := ParseRFC822(s); err == nil {
		return t, true, nil
	}
	sc := scanner{cursor: cursor{s}}
	for sc.rest != "" {
		if err := sc.next(); err != nil {
			return time.Time{}, false, err
		}
	}
	t, err = sc.resolve()
	return t, sc.hasOffset || sc.zone != "" || sc.comment != "", err
}

// A scanner sorts the pieces of a date into parts, in whatever order they come.
type scanner struct {
	cursor
	parts
	last piece
}

// A piece is a kind of thing that the scanner reads.
type piece int

const (
	nothing piece = iota
	datePiece
	clockPiece
	zonePiece
	otherPiece
)

// next reads one piece.
func (s *scanner) next() error {
	spaced := s.space()
	r, size := utf8.DecodeRuneInString(s.rest)
	betweenDateParts := !spaced && !s.hasDay() && s.last != clockPiece && s.last != zonePiece
	switch {
	case s.digitAt(0):
		return s.scanNumber(spaced)
	case unicode.IsLetter(r):
		return s.scanWord()
	case r == '+' || r == '\u2212':
		return s.scanOffset()
	case r == '-' && s.digitAt(1) && !betweenDateParts:
		return s.scanOffset()
	case strings.ContainsRune(",./-–|", r), r == ':' && s.last == datePiece:
		s.rest = s.rest[size:]
		return nil
	}
	text, ok := s.enclosed('(', ')')
	if !ok {
		text, ok = s.enclosed('[', ']')
	}
	if !ok {
		return fmt.Errorf("unexpected %q", s.rest[:size])
	}
	s.comment = strings.TrimSpace(text)
	return nil
}

func (s *scanner) scanNumber(spaced bool) error {
	start := s.cursor
	n := s.number()
	if s.marLeads && s.month == 0 && s.count == 2 && spaced {
		if !n.short() && !s.hasDay() {
			return errExtraNumber // "mar 16 11 2022" may end in a year or a time
		}
		s.month = int(time.March)
	}
	switch {
	case n.short() && (s.takeBeforeDigit(':') || s.takeBeforeDigit('h')):
		return s.scanClock(n, ':')
	case n.short() && s.hasDay() && s.takeBeforeDigit('.'):
		return s.scanClock(n, '.')
	case s.hasDay():
		s.cursor = start
		return s.scanBareClock(n.digits)
	case s.count == 0 && s.month == 0 && (n.digits == 8 || n.digits == 14):
		s.cursor = start
		s.numbers, s.count = [3]number{s.digits(4), s.digits(2), s.digits(2)}, 3
	case n.short() || n.digits == 4:
		s.numbers[s.count] = n
		s.count++
	default:
		return errExtraNumber
	}
	s.last = datePiece
	return nil
}

// scanClock reads what follows the hour and its separator.
func (s *scanner) scanClock(hour number, sep byte) error {
	minute, second := s.number(), number{0, 2}
	var fraction time.Duration
	if s.takeBeforeDigit(sep) {
		second = s.number()
		// SQL Server puts a colon before milliseconds. Until the day is
		// known, a comma or a colon may come before the day instead.
		millis := len(s.rest) > 3 && s.digitAt(3) && !s.digitAt(4)
		hasFraction := s.takeBeforeDigit('.')
		if !hasFraction && s.hasDay() {
			hasFraction = s.takeBeforeDigit(',') || (millis && s.takeBeforeDigit(':'))
		}
		if hasFraction {
			fraction = s.fraction(time.Second)
		}
	}
	if !minute.short() || !second.short() {
		return errNoSuchTime
	}
	return s.setClock(clock{hour.value, minute.value, second.value, fraction})
}

// scanBareClock reads a time with no separators: 1504, 150405, or the 3 of "3 pm".
func (s *scanner) scanBareClock(digits int) error {
	if digits <= 2 {
		s.needsMeridiem = true
		return s.setClock(clock{hour: s.number().value})
	}
	if (digits != 4 && digits != 6) || s.last == zonePiece { // there it may be an unsigned offset
		return errExtraNumber
	}
	at, err := s.isoClock()
	if err != nil {
		return err
	}
	return s.setClock(at)
}

func (s *scanner) setClock(at clock) error {
	if s.hasClock {
		return errExtraNumber
	}
	s.clock, s.hasClock, s.last = at, true, clockPiece
	return nil
}

func (s *scanner) scanOffset() error {
	// After a date alone, "-10:30" could also be a time.
	if !s.hasClock && s.zone == "" && (!s.hasDay() || s.rest[0] == '-') {
		return errExtraNumber
	}
	sign, hours := s.sign(), s.number()
	var minutes, seconds number
	switch {
	case hours.digits == 3 || hours.digits == 4:
		hours.value, minutes.value = hours.value/100, hours.value%100
	case !hours.short():
		return errOffset
	case s.takeBeforeDigit(':'):
		// A single digit is ambiguous: ":3" could be 3 minutes or 30.
		if minutes = s.number(); minutes.digits != 2 && minutes != (number{0, 1}) {
			return errOffset
		}
		if s.takeBeforeDigit(':') {
			if seconds = s.number(); seconds.digits != 2 {
				return errOffset
			}
		}
	}
	offset, err := zoneOffset(sign, hours.value, minutes.value, seconds.value)
	if err != nil {
		return err
	}
	// Go prints the offset twice for a zone with no name.
	if s.hasOffset && offset != s.offset {
		return errTwoZones
	}
	if s.takeBeforeDigit('.') {
		return errOffset
	}
	s.offset, s.hasOffset, s.last = offset, true, zonePiece
	return nil
}

func (s *scanner) scanWord() error {
	if s.hasClock && s.meridiem == 0 && s.scanMeridiem() {
		return nil
	}
	if s.hasOffset && (s.take("m=+") || s.take("m=-")) { // Go's monotonic clock reading
		s.number()
		s.take(".")
		s.number()
		return nil
	}
	word, last := s.word(), s.last
	s.last = otherPiece
	month, isMonth := lookup(months, word)
	switch {
	case last == nothing && strings.EqualFold(word, "mar"):
		s.marLeads = true
	case isMonth && s.month == 0 && s.count < 3:
		s.month, s.monthIsLast, s.last = month, s.count == 2, datePiece
	case among(eras, word):
		return errYear
	case among(weekdays, word),
		last == clockPiece && among(afterClock, word),
		last != clockPiece && last != zonePiece && among(joiners, word):
	case last == nothing:
		s.lead, s.leadHasComma = word, s.take(",") || s.take(".,")
	case s.zone == "" && (s.hasClock || s.hasDay()):
		s.zone, s.zoneLeads, s.last = word, !s.hasOffset, zonePiece
		if s.hasOffset && strings.HasPrefix(s.rest, "/") { // the rest of Asia/Ho_Chi_Minh
			s.while(inZoneName)
		}
	case last == zonePiece && s.zone != "":
		return fmt.Errorf("unknown time zone %.40q", s.zone+" "+word)
	default:
		return fmt.Errorf("unknown word %.40q", word)
	}
	return nil
}

func inZoneName(r rune) bool { return unicode.IsLetter(r) || strings.ContainsRune("/_-", r) }

// scanMeridiem reads AM or PM if it comes next.
func (s *scanner) scanMeridiem() bool {
	ahead := s.cursor
	if !ahead.take("a") && !ahead.take("p") {
		return false
	}
	if ahead.take(".") {
		ahead.space()
	}
	if !strings.EqualFold(ahead.word(), "m") {
		return false
	}
	s.meridiem = unicode.ToLower(rune(s.rest[0]))
	s.cursor, s.last = ahead, clockPiece
	return true
}
