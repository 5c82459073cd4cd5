package aggregate

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// fill sets every string that can be reached from v, giving each list one entry.
func fill(v reflect.Value, s string, depth int) {
	switch {
	case !v.CanSet() || depth > 6:
	case v.Kind() == reflect.String:
		v.SetString(s)
	case v.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fill(v.Index(0), s, depth+1)
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			fill(v.Field(i), s, depth+1)
		}
	}
}

// A field that is added to a record, or to a type inside one, must be cleaned too.
func TestCleanerReachesEveryField(t *testing.T) {
	long := "https://a.example/" + strings.Repeat("x", 10_000)
	var r record
	fill(reflect.ValueOf(&r).Elem(), long, 0)
	r.Summary, r.Content, r.Elements = text{}, text{}, nil // these may be longer
	r.Source = new(Source).origin(r.Source, "", report{})
	report{}.clean(&r)
	line, err := json.Marshal(r)
	require.NoError(t, err)
	assert.NotContains(t, string(line), strings.Repeat("x", maxURL))
}
