package sqlvalue

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func scanned(t *testing.T, dbType string, src any) *Value {
	v := &Value{Column: Column{Type: dbType}}
	require.NoError(t, v.Scan(src))
	return v
}

func TestScanCopiesBytes(t *testing.T) {
	buf := []byte("one")
	v := scanned(t, "", buf)
	copy(buf, "two")
	text, err := v.Text()
	require.NoError(t, err)
	assert.Equal(t, "one", text)
	require.NoError(t, v.Scan(nil))
	assert.True(t, v.IsNull())
}

// Keys become item IDs, so these results must never change.
func TestKey(t *testing.T) {
	id := [16]byte{0xa0, 0xee, 0xbc, 0x99, 0x9c, 0x0b, 0x4e, 0xf8, 0xbb, 0x6d, 0x6b, 0xb9, 0xbd, 0x38, 0x0a, 0x11}
	const idText = "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"
	for _, c := range []struct {
		dbType string
		src    any
		want   string
	}{
		{"", int64(math.MinInt64), "-9223372036854775808"},
		{"", uint64(math.MaxUint64), "18446744073709551615"},
		{"", 12345678.0, "12345678"},
		{"", 1e21, "1000000000000000000000"},
		{"", 0.30000000000000004, "0.30000000000000004"},
		{"", float32(0.1), "0.1"},
		{"", time.Date(2024, 3, 1, 10, 0, 0, 5, time.FixedZone("", 3600)), "2024-03-01T09:00:00.000000005Z"},
		{"", id, idText},
		{"BYTEA", id[:], idText},
		{"CHAR", []byte(idText), idText},
		{"BINARY", []byte("0123456789abcdef"), "30313233-3435-3637-3839-616263646566"},
		{"VARCHAR", []byte("0123456789abcdef"), "0123456789abcdef"},
		{"VARCHAR", []byte(" café\t"), " café\t"},
		{"BLOB", []byte("post/é"), "post/é"},
		{"BLOB", []byte{0xff}, `\xff`},
		{"BLOB", []byte(`\xff`), `\x5c786666`},
		{"BLOB", []byte("a "), `\x6120`},
		{"TEXT", `\xff`, `\xff`},
		{"TEXT", "a\x01", `\x6101`},
		{"BIT", []byte{1, 0}, "256"},
	} {
		got, err := scanned(t, c.dbType, c.src).Key()
		require.NoError(t, err)
		assert.Equal(t, c.want, got)
	}
}

func TestBinaryKeysAreDistinct(t *testing.T) {
	seen := map[string]bool{}
	for n := range 1 << 16 {
		key, err := scanned(t, "BLOB", []byte{byte(n >> 8), byte(n)}).Key()
		require.NoError(t, err)
		seen[string([]rune(key))] = true // as after a repair of its UTF-8
	}
	assert.Len(t, seen, 1<<16)
}

func TestDuration(t *testing.T) {
	for src, want := range map[any]time.Duration{
		int64(90): 90 * time.Second, 1.5: 1500 * time.Millisecond, "90.250": 90250 * time.Millisecond, " ": 0,
		"62:03": 3723 * time.Second, "838:00:00.5": 838*time.Hour + time.Second/2,
		"1 day 02:00:00": 26 * time.Hour, "2 days": 48 * time.Hour,
	} {
		got, err := field(t, src).Duration()
		require.NoError(t, err)
		assert.Equal(t, want, got, src)
	}
	for _, src := range []any{
		int64(-1), int64(1e10), math.NaN(), math.Inf(1), true,
		"1 mon", "-00:01:00", "1:60", "1:2:3:4", "1.5:00", "999999 days", "1:",
	} {
		_, err := field(t, src).Duration()
		assert.ErrorContains(t, err, "not a duration", src)
	}
}

func TestCount(t *testing.T) {
	for src, want := range map[any]int64{int64(7): 7, 5e9: 5e9, "9007199254740993.00": 9007199254740993, "": 0} {
		got, err := field(t, src).Count()
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
	for _, src := range []any{int64(-1), 1.5, "12 MB", uint64(math.MaxUint64), true} {
		_, err := field(t, src).Count()
		assert.ErrorContains(t, err, "not a whole number", src)
	}
}

func field(t *testing.T, src any) Field {
	f, err := scanned(t, "", src).Field("size", "enclosures")
	require.NoError(t, err)
	return f
}
