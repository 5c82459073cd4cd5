package sqlvalue_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed/internal/sqlvalue"
)

func TestCursorKeepsTypes(t *testing.T) {
	at := time.Date(2024, 3, 1, 10, 0, 0, 123456000, time.UTC)
	c := sqlvalue.Cursor{int64(-7), 0.1, "a.b/é", "", []byte{0, 255}, at}
	assert.True(t, c.Equal(sqlvalue.ParseCursor(c.String())))
	for i := range len(c) - 1 {
		assert.False(t, c[i:i+1].Equal(c[i+1:i+2]), i)
	}
	assert.Equal(t, c, sqlvalue.ParseCursor(c.String()))
	assert.Regexp(t, `^[\w.-]+$`, c.String())
}

func FuzzParseCursor(f *testing.F) {
	for _, s := range []string{"", "42", "042", "1..2", "s!", "tAA", "fz", "sYQ.7"} {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, s string) {
		if c := sqlvalue.ParseCursor(s); c != nil {
			require.Equal(t, s, c.String())
			require.Regexp(t, `^[\w.-]+$`, s)
		}
	})
}

func TestCursorIsTheSameInAnyZone(t *testing.T) {
	cursor := func(zone *time.Location) string {
		v := sqlvalue.Value{Column: sqlvalue.Column{Type: "TIMESTAMPTZ"}}
		require.NoError(t, v.Scan(time.Unix(1709629200, 0).In(zone)))
		c, err := sqlvalue.Cursor{}.Append(&v)
		require.NoError(t, err)
		return c.String()
	}
	assert.Equal(t, cursor(time.UTC), cursor(time.FixedZone("LMT", 561)))
}
