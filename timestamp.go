package feed

import "time"

// A feed of headlines is mostly dates, and time.AppendFormat reads its layout
// anew for each. These two write the years 1 to 9999 directly.

// appendRFC822 appends t as "Mon, 02 Jan 2006 15:04:05 +0000".
func appendRFC822(b []byte, t time.Time) []byte {
	t = t.UTC()
	year, month, day := t.Date()
	b = append(append(b, t.Weekday().String()[:3]...), ',', ' ')
	b = append(append(appendTwo(b, day), ' '), month.String()[:3]...)
	b = appendTwo(appendTwo(append(b, ' '), year/100), year%100)
	return append(appendClock(append(b, ' '), t), " +0000"...)
}

// appendISO8601 appends t as "2006-01-02T15:04:05Z".
func appendISO8601(b []byte, t time.Time) []byte {
	t = t.UTC()
	year, month, day := t.Date()
	b = appendTwo(appendTwo(b, year/100), year%100)
	b = appendTwo(append(b, '-'), int(month))
	b = appendTwo(append(b, '-'), day)
	return append(appendClock(append(b, 'T'), t), 'Z')
}

func appendClock(b []byte, t time.Time) []byte {
	hour, minute, second := t.Clock()
	b = append(appendTwo(b, hour), ':')
	b = append(appendTwo(b, minute), ':')
	return appendTwo(b, second)
}

func appendTwo(b []byte, n int) []byte {
	return append(b, '0'+uint8(n)/10, '0'+uint8(n)%10)
}
