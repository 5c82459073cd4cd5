package feedread

import (
	"encoding/json"
	"reflect"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/uri"
)

// removePassword removes the user and password of the old address from the copy
// and its problems. A members' feed may repeat them in any of its URLs.
func (m *move) removePassword(address string) {
	if uri.WithoutUser(address) == address {
		return
	}
	found := false
	remove := func(s string) string {
		kept := uri.WithoutPasswordOf(address, s)
		found = found || kept != s
		return kept
	}
	editStrings(reflect.ValueOf(&m.Problems).Elem(), remove)
	found = false
	editStrings(reflect.ValueOf(m.Channel).Elem(), remove)
	if found {
		m.Problems = append(m.Problems, feed.Problem{
			Severity: feed.Info, Code: codes.NotKept, Line: m.ChannelLine,
			Message: "your password was removed from the URLs that contained it",
		})
	}
}

// bareSlashes respells the "\/" that some encoders of JSON write in a URL.
var bareSlashes = strings.NewReplacer(`\\`, `\\`, `\/`, `/`)

// editStrings replaces each string in v, at any depth, by what edit returns. It
// copies slices first, since the original feed shares them.
func editStrings(v reflect.Value, edit func(string) string) {
	switch p := v.Addr().Interface().(type) {
	case *string:
		*p = edit(*p)
	case *json.RawMessage:
		*p = []byte(edit(bareSlashes.Replace(string(*p))))
	case *feed.Text:
		if p.IsHTML() {
			*p = feed.HTML(edit(p.String()))
		} else {
			*p = feed.Plain(edit(p.String()))
		}
	default:
		editParts(v, edit)
	}
}

func editParts(v reflect.Value, edit func(string) string) {
	switch {
	case v.IsZero():
	case v.Kind() == reflect.Struct:
		for _, field := range v.Fields() {
			if field.CanSet() {
				editStrings(field, edit)
			}
		}
	case v.Kind() == reflect.Slice:
		v.Set(reflect.AppendSlice(reflect.Zero(v.Type()), v))
		for _, element := range v.Seq2() {
			editStrings(element, edit)
		}
	case v.Kind() == reflect.Interface: // an extension, which cannot be set in place
		value := reflect.New(v.Elem().Type()).Elem()
		value.Set(v.Elem())
		editStrings(value, edit)
		v.Set(value)
	}
}
