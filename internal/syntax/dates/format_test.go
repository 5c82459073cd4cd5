package dates

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func FuzzTimestamps(f *testing.F) {
	for _, unix := range []int64{year1 + 1, -1, 0, 951782400, 1709629200, year10000 - 1} {
		f.Add(uint64(unix-year1), int16(-330))
	}
	f.Fuzz(func(t *testing.T, seconds uint64, zoneMinutes int16) {
		zone := time.FixedZone("", 60*int(zoneMinutes))
		at := time.Unix(year1+int64(seconds%(year10000-year1)), 999_999_999).In(zone)
		assert.Equal(t, "x"+at.UTC().Format(time.RFC1123Z), string(AppendRFC822([]byte("x"), at)))
		assert.Equal(t, "x"+at.UTC().Format(time.RFC3339), string(AppendISO8601([]byte("x"), at)))
	})
}
