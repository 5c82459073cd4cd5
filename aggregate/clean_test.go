package aggregate

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
)

const token = "f3a9c1d7e5b24680aa17"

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
	c, err := newCleaner(sourceURLs{feeds: []string{"https://a.example/" + token}}, "", false, new(report))
	require.NoError(t, err)
	for value, unwanted := range map[string]string{
		"https://a.example/?a=" + token:                    token,
		"https://a.example/" + strings.Repeat("x", 10_000): strings.Repeat("x", maxURL),
	} {
		var r record
		fill(reflect.ValueOf(&r).Elem(), value, 0)
		child := feed.Element{Text: value, Attrs: []feed.Attr{{Value: value}}}
		r.Elements = []feed.Element{{Text: value, Children: []feed.Element{child}}}
		if unwanted != token {
			r.Summary, r.Content, r.Elements = text{}, text{}, nil // these may be longer
		}
		c.clean(&r)
		line, err := json.Marshal(r)
		require.NoError(t, err)
		assert.NotContains(t, string(line), unwanted)
	}
}

func FuzzSecretsInText(f *testing.F) {
	for _, s := range []string{
		"a\nhttps://a.example/" + token, "\u2028https://ann:pw@a.example/", "\x1fx://y/" + token,
		`\https://a/` + token, "<https://a/" + token, token[:5] + token + token[5:],
		token[:5] + "?key=1234" + token[5:], "://://",
	} {
		f.Add(s)
	}
	s := sourceURLs{feeds: []string{"https://a.example/" + token + "/newsletter?key=1234"}}.secrets("", false)
	f.Fuzz(func(t *testing.T, text string) {
		clean := s.text(text)
		require.NotContains(t, clean, token)
		require.LessOrEqual(t, len(clean), len(text))
	})
}
