package sqlvalue

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAppendList(t *testing.T) {
	for src, want := range map[string][]string{
		"": nil, "[]": nil, "{}": nil, "null": nil, "[null]": nil, "{NULL}": nil, " , ": nil, `[{"a":null},{}]`: nil,
		"go, web feeds,,C++":              {"go", "web feeds", "C++"},
		"[draft], {x}, [y]":               {"[draft]", "{x}", "[y]"},
		`[ "a,b", "\u00e9", 2024, null ]`: {"a,b", "é", "2024"},
		`[5e9,true,"]"]`:                  {"5000000000", "true", "]"},
		`{go,"a,b","\"q\\",NULL,"NULL"}`:  {"go", "a,b", `"q\`, "NULL"},
		`{{a,b},{c,"}"}}`:                 {"a", "b", "c", "}"},
	} {
		list, err := scanned(t, "TEXT", src).AppendList(nil)
		require.NoError(t, err)
		var got []string
		for _, f := range list {
			assert.Equal(t, Field{First: true, Text: f.Text}, f)
			got = append(got, f.Text)
		}
		assert.Equal(t, want, got, src)
	}
	for _, src := range []string{`["a",`, `[{"a":1},{"a`, `[ {"a"`, `[["a"]]`, `[{"a":{}}]`, `{"a":1}`, `{"a}`} {
		_, err := scanned(t, "TEXT", src).AppendList(nil)
		assert.Error(t, err, src)
	}
}

func TestAppendListOfObjects(t *testing.T) {
	want := []Field{{true, "a", "1"}, {false, "B", "}"}, {true, "", "x"}, {true, "b", "2"}}
	for dbType, src := range map[string]string{
		"TEXT":   "[\n {\"a\" : 1, \"\\u0042\": \"}\"\n}, \"x\", {\"a\": null}, {\"a\": \" \", \"b\": 2}]",
		"_JSONB": `{"{\"a\": 1, \"B\": \"}\"}","\"x\"",NULL,"null","{\"b\": 2}"}`,
	} {
		got, err := scanned(t, dbType, src).AppendList(nil)
		require.NoError(t, err)
		assert.Equal(t, want, got, dbType)
	}
}
