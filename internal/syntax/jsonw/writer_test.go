package jsonw_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/jsonw"
)

func FuzzString(f *testing.F) {
	for n := range 40 {
		f.Add(strings.Repeat("a", n)+"\"\\\x00\n é\u2028"[n%5:]+strings.Repeat("!#", n%9), n%2 == 0)
	}
	f.Fuzz(func(t *testing.T, s string, compact bool) {
		s = chars.Clean(s)
		raw, err := json.Marshal([]string{s})
		require.NoError(t, err)
		var w jsonw.Writer
		w.Root(compact)
		w.Key(jsonw.NewKey("ours"))
		w.String(s)
		w.Raw("raw", raw)
		w.Close('}')

		var got struct {
			Ours string
			Raw  []string
		}
		require.NoError(t, json.Unmarshal(w.Buf, &got))
		require.Equal(t, s, got.Ours)
		require.Equal(t, []string{s}, got.Raw)
	})
}
