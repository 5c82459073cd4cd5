package sqlvalue_test

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/feed/feed/internal/sqlvalue"
	"github.com/feed/feed/internal/syntax/chars"
)

func FuzzValue(f *testing.F) {
	for _, s := range []string{
		`{a,"b \"c\"",NULL}`, `[1:2]={{a},{b}}`, `["a",1,null]`, `[{"a": 1e3, "b": null}, {}]`, "a, b",
		"1 day 01:02:03.5", "1e3", "1700000000.5", "\xff\x00",
	} {
		f.Add(s)
	}
	value := func(t *testing.T, s string) *sqlvalue.Value {
		v := new(sqlvalue.Value)
		require.NoError(t, v.Scan([]byte(s)))
		return v
	}
	f.Fuzz(func(t *testing.T, s string) {
		v := value(t, s)
		_, _ = v.AppendList(nil) // any answer but a panic
		field, _ := v.Field("size", "enclosures")
		_, _ = v.Time()
		if n, err := field.Count(); err == nil {
			require.GreaterOrEqual(t, n, int64(0))
		}
		if d, err := field.Duration(); err == nil {
			require.GreaterOrEqual(t, int64(d), int64(0))
		}
		key, err := v.Key()
		require.NoError(t, err)
		require.Equal(t, key, chars.Clean(key))

		// A term reads back from either kind of array.
		if s == "" || s != strings.TrimSpace(s) || !utf8.ValidString(s) {
			return
		}
		asJSON, err := json.Marshal([]string{s, "b"})
		require.NoError(t, err)
		asArray := `{"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(s) + `",b}`
		for _, array := range []string{string(asJSON), asArray} {
			list, err := value(t, array).AppendList(nil)
			require.NoError(t, err)
			require.Equal(t, []sqlvalue.Field{{First: true, Text: s}, {First: true, Text: "b"}}, list)
		}
		asJSON, err = json.MarshalIndent([]map[string]string{{s: s}}, "", "\t")
		require.NoError(t, err)
		list, err := value(t, string(asJSON)).AppendList(nil)
		require.NoError(t, err)
		require.Equal(t, []sqlvalue.Field{{First: true, Key: s, Text: s}}, list)
	})
}
