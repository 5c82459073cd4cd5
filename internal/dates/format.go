package dates

import "time"

// A feed of headlines is mostly dates, and time.AppendFormat reads its layout
// again for each. These functions write the years 1 to 9999 directly.

// The starts of two years, in Unix time.
const year1, year10000 = -62135596800, 253402300800

// CanWrite reports whether t is set and falls in the years 1 to 9999, UTC,
// which are those that every format can write.
func CanWrite(t time.Time) bool {
	s := t.Unix()
	return year1 < s && s < year10000
}

// AppendRFC822 appends t as "Mon, 02 Jan 2006 15:04:05 +0000".
func AppendRFC822(b []byte, t time.Time) []byte {
	t = t.UTC()
	year, month, day := t.Date()
	b = append(append(b, "Mon, 02 Jan 2006"...), " 15:04:05 +0000"...)
	s := (*[31]byte)(b[len(b)-31:])
	copy(s[:3], t.Weekday().String()[:3])
	putTwo(s[5:], uint(day))
	copy(s[8:11], month.String()[:3])
	putTwo(s[12:], uint(year)/100)
	putTwo(s[14:], uint(year)%100)
	putClock(s[17:], t)
	return b
}

// AppendISO8601 appends t as "2006-01-02T15:04:05Z".
func AppendISO8601(b []byte, t time.Time) []byte {
	year, month, day := t.UTC().Date()
	b = append(append(b, "2006-01-02T15:04"...), ":05Z"...)
	s := (*[20]byte)(b[len(b)-20:])
	putTwo(s[0:], uint(year)/100)
	putTwo(s[2:], uint(year)%100)
	putTwo(s[5:], uint(month))
	putTwo(s[8:], uint(day))
	putClock(s[11:], t)
	return b
}

func putClock(b []byte, t time.Time) {
	second := uint(uint64(t.Unix()-year1) % (24 * 60 * 60))
	putTwo(b[6:8], second%60)
	putTwo(b[3:5], second/60%60)
	putTwo(b[0:2], second/3600)
}

func putTwo(b []byte, n uint) { b[0], b[1] = '0'+uint8(n)/10, '0'+uint8(n)%10 }
