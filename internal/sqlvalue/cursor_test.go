package sqlvalue_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed/internal/sqlvalue"
)

func TestCursorKeepsTypes(t *testing.T) {
	c := sqlvalue.Cursor{int64(-7), 0.1, "a.b/é", "", []byte{0, 255}, time.Date(2024, 3, 1, 10, 0, 0, 123456000, time.UTC)}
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
