package jsontree

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// plain returns v as encoding/json would decode it.
func plain(t *testing.T, v Value) any {
	require.True(t, v.Cut || json.Valid([]byte(v.Source)), v.Source)
	object, array := map[string]any{}, []any{}
	for _, c := range v.Children {
		require.GreaterOrEqual(t, c.Line, v.Line)
		object[c.Name] = plain(t, c)
		array = append(array, object[c.Name])
	}
	return map[byte]any{'{': object, '[': array, '"': v.Text, '0': json.Number(v.Text), 't': v.Text == "true"}[v.Kind]
}

// A document has faults just if encoding/json refuses it, and otherwise the same value.
func FuzzParse(f *testing.F) {
	for _, src := range []string{`{"a": [1.5, true, null, "\u00e9\\"],` + "\n" + `"b": {}}`, "{\"a\": \"\n\\x\",}", `{"a": [1, "b`, `[1 2]`, `{} x`} {
		f.Add(src)
	}
	f.Fuzz(func(t *testing.T, src string) {
		src = strings.ToValidUTF8(src, "")
		faults := 0
		v, err := Parse(src, Options{MaxDepth: 50, MaxValues: 1000, Fault: func(Fault, int, string) { faults++ }})
		if err != nil {
			return
		}
		require.Equal(t, json.Valid([]byte(src)), faults == 0)
		if v.Kind == 0 {
			return
		}
		if got := plain(t, v); faults == 0 {
			var want any
			d := json.NewDecoder(strings.NewReader(src))
			d.UseNumber()
			require.NoError(t, d.Decode(&want))
			require.Equal(t, want, got)
		}
	})
}
