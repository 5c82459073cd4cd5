package chars_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/feed/feed/internal/chars"
)

func FuzzClean(f *testing.F) {
	for _, bad := range []string{"", "\x00", "\v", "\x1f", "\x7f", "\xff", "\xc3", "é", "\t\r\n", "\uFFFD", "\uFFFE", "\uFFFF", "\xed\xa0\x80", "😀"} {
		for n := range 40 {
			f.Add(strings.Repeat("a", n) + bad + strings.Repeat("é ", n%7))
		}
	}
	f.Fuzz(func(t *testing.T, s string) {
		var want []rune
		for _, r := range strings.ToValidUTF8(s, string(utf8.RuneError)) {
			switch {
			case r == '\v', r == '\f':
				want = append(want, ' ')
			case r == '\t', r == '\n', r == '\r', 0x20 <= r && r <= 0xFFFD, r >= 0x10000:
				want = append(want, r)
			}
		}
		require.Equal(t, string(want), chars.Clean(s))
		require.Equal(t, strings.TrimSpace(s) == "", chars.IsBlank(s))
	})
}
