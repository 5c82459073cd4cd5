package chars_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/feed/feed/internal/syntax/chars"
)

func FuzzClean(f *testing.F) {
	for _, bad := range []string{
		"", "\x00", "\v", "\x1f", "\x7f", "\xff", "\xc3", "é", "\t\r\n", "\uFFFD", "\uFFFE", "，п\uFFFF",
		"\xed\xa0\x80", "😀", "ÿ\x1f", "，\u07FF",
	} {
		for n := range 70 {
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

func FuzzEscaper(f *testing.F) {
	for n := range 40 {
		f.Add(strings.Repeat("a", n) + "<\x00\n&>é="[n%7:] + strings.Repeat("&", n%11))
	}
	plain := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")
	f.Fuzz(func(t *testing.T, s string) {
		require.Equal(t, "x"+plain.Replace(s), string(chars.HTML.Append([]byte("x"), s)))
	})
}

func TestArenaKeepsItsStrings(t *testing.T) {
	arena := chars.Arena{Chunk: 8}
	var got []string
	for _, s := range []string{"one", "", "two", "a longer string", "four"} {
		b := []byte(s)
		got = append(got, arena.String(b))
		clear(b)
	}
	require.Equal(t, []string{"one", "", "two", "a longer string", "four"}, got)
}

func TestIsCleanFindsNoncharactersInChinese(t *testing.T) {
	for n := range 100 {
		before := strings.Repeat("这，", 6) + strings.Repeat("a", n)
		for _, after := range []string{"", strings.Repeat("这，", 20)} {
			require.True(t, chars.IsClean(before+"￥"+after))
			require.False(t, chars.IsClean(before+"\uFFFE"+after))
			require.False(t, chars.IsClean(before+"￥"+after+"\uFFFF"))
		}
	}
}

func TestIsCleanInLongText(t *testing.T) {
	plain := strings.Repeat("a", 32)
	for _, filler := range []string{plain, "é\n" + plain + plain, "这，"} {
		for _, size := range []int{600, 300_000} {
			long := strings.Repeat(filler, size/len(filler))
			for n := range 33 {
				require.True(t, chars.IsClean(long+plain[:n]+"😀\t"+plain+plain))
				for _, bad := range []string{"\x1f", "\x80", "\uFFFF", "\xc3" + plain + "\xa9"} {
					require.False(t, chars.IsClean(long+plain[:n]+bad))
					require.False(t, chars.IsClean(plain[:n]+bad+long[:len(filler)*(600/len(filler))]))
				}
			}
		}
	}
}

func TestHas(t *testing.T) {
	for n := range 600 {
		s := strings.Repeat("a", n) + "#" + strings.Repeat("b", n%70)
		require.True(t, chars.Has(s, '#'))
		require.False(t, chars.Has(s[:n], '#'))
	}
}
