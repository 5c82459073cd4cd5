package dates

import "time"

// A feed of headlines is mostly dates, and time.AppendFormat reads its layout
// again for each, which adds up to half to the work. These functions write the
// years 1 to 9999 directly.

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
	seconds := uint64(t.Unix() - year1)
	year, month, day := t.UTC().Date()
	b = append(append(b, "Mon, 02 Jan 2006"...), " 15:04:05 +0000"...)
	s := (*[31]byte)(b[len(b)-31:])
	copy(s[:3], "MonTueWedThuFriSatSun"[seconds/secondsPerDay%7*3:][:3])
	putTwo(s[5:], uint(day))
	copy(s[8:11], "JanFebMarAprMayJunJulAugSepOctNovDec"[(month-1)*3:][:3])
	putTwo(s[12:], uint(year)/100)
	putTwo(s[14:], uint(year)%100)
	putClock((*[8]byte)(s[17:]), seconds)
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
	putClock((*[8]byte)(s[11:]), uint64(t.Unix()-year1))
	return b
}

const secondsPerDay = 24 * 60 * 60

// putClock writes the time of day, from the seconds since any midnight.
func putClock(b *[8]byte, seconds uint64) {
	second := uint32(seconds % secondsPerDay)
	putTwo(b[6:], uint(second%60))
	putTwo(b[3:], uint(second/60%60))
	putTwo(b[0:], uint(second/3600))
}

func putTwo(b []byte, n uint) { *(*[2]byte)(b) = twoDigits[uint8(n)] }

var twoDigits = func() (t [256][2]byte) {
	for n := range byte(100) {
		t[n] = [2]byte{'0' + n/10, '0' + n%10}
	}
	return t
}()
