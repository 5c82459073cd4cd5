package jsontree

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed/internal/syntax/xmltree"
)

func parse(src string) (v Value, faults []*xmltree.Fault, err error) {
	report := func(f *xmltree.Fault, _ int, _ string) { faults = append(faults, f) }
	v, err = Parse(src, 0, 1000, report)
	return v, faults, err
}

var samples = []struct {
	src, want string
	faults    []*xmltree.Fault
}{
	{`{"a": [1.5, true, null], "b": {}}`, `{"a": [1.5, true, null], "b": {}}`, nil},
	{`["\u00e9\\\ud83d\ude00\ud83d\/", -0e1]`, `["\u00e9\\\ud83d\ude00\ud83d\/", -0e1]`, nil},
	{
		"{\"a\": \"\n\\x\\'\", \"b\": [1, 2],}", `{"a":"\n\\x'","b":[1, 2]}`,
		[]*xmltree.Fault{rawControl, badEscape, badEscape, trailingComma},
	},
	{`{"a": [1, "b`, `{"a":[1]}`, []*xmltree.Fault{cutOff}},
	{`["a", "\u00`, `["a"]`, []*xmltree.Fault{cutOff}},
	{`[1, 23`, `[1]`, []*xmltree.Fault{cutOff}},
	{`[1 2]`, `[1]`, []*xmltree.Fault{badSyntax}},
	{`[1, 02, 3]`, `[1]`, []*xmltree.Fault{badSyntax}},
	{`{"a": 1, b: 2}`, `{"a":1}`, []*xmltree.Fault{badSyntax}},
	{`{} x`, `{}`, []*xmltree.Fault{xmltree.AfterRoot}},
}

func TestParse(t *testing.T) {
	for _, tt := range samples {
		v, faults, err := parse(tt.src)
		require.NoError(t, err)
		assert.Equal(t, tt.want, string(v.AppendJSON(nil)), tt.src)
		assert.Equal(t, tt.faults, faults, tt.src)
	}
}

// plain returns v as encoding/json would decode it.
func plain(t *testing.T, v Value) any {
	object, array := map[string]any{}, []any{}
	for _, c := range v.Children {
		require.GreaterOrEqual(t, c.Line, v.Line)
		object[c.Name] = plain(t, c)
		array = append(array, object[c.Name])
	}
	return map[Kind]any{
		Object: object, Array: array, String: v.Text, Number: json.Number(v.Text), Bool: v.Text == "true",
	}[v.Kind]
}

// A document has faults exactly when encoding/json refuses it, and what
// AppendJSON writes of it has the same value in encoding/json as in the tree.
func FuzzParse(f *testing.F) {
	for _, tt := range samples {
		f.Add(tt.src)
	}
	f.Fuzz(func(t *testing.T, src string) {
		src = strings.ToValidUTF8(src, "")
		v, faults, err := parse(src)
		if err != nil {
			return
		}
		require.Equal(t, json.Valid([]byte(src)), len(faults) == 0)
		if v.Kind == 0 {
			return
		}
		written := string(v.AppendJSON(nil))
		if len(faults) == 0 {
			require.Equal(t, strings.TrimSpace(src), written)
		}
		var want any
		d := json.NewDecoder(strings.NewReader(written))
		d.UseNumber()
		require.NoError(t, d.Decode(&want))
		require.Equal(t, want, plain(t, v))
	})
}
