package sqlvalue

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/feed/feed/internal/syntax/dates"
)

// A Field is one piece of text in a list: an element that is a string or a
// number, or a member of an element that is a JSON object.
type Field struct {
	First bool   // it starts a new element
	Key   string // the member's name, or "" if the element is not an object
	Text  string // in a list, it is trimmed and never empty
}

// Field returns v as a field with the given key, for a column that holds one
// value. An array is an error, which suggests the column named plural.
func (v *Value) Field(key, plural string) (Field, error) {
	if v.isArray() {
		return Field{}, fmt.Errorf("it takes one value, not an array; select a list AS %s", plural)
	}
	text, err := v.Text()
	return Field{Key: key, Text: text}, err
}

// Count reads a whole number that is not negative. Blank text is zero.
func (f Field) Count() (int64, error) {
	s := strings.TrimSpace(f.Text)
	n, nanos, ok := dates.ParseDecimal(s)
	if s != "" && (!ok || nanos != 0) {
		return 0, fmt.Errorf("%.80q is not a whole number of zero or more", s)
	}
	return n, nil
}

// Duration reads a number of seconds, or the text of a PostgreSQL interval or
// a MySQL TIME: "62:03", "01:02:03.5", "1 day 02:00:00". Blank text is zero.
func (f Field) Duration() (time.Duration, error) {
	d, ok := dates.ParseDuration(f.Text)
	if !ok && strings.TrimSpace(f.Text) != "" {
		return 0, fmt.Errorf("%.80q is not a duration in seconds or as h:mm:ss", f.Text)
	}
	return d, nil
}

// QuotedKey returns the first key, if f is an element that is the text of a
// JSON object. Otherwise it returns "".
func (f Field) QuotedKey() string {
	if f.Key != "" || !isJSONObject(f.Text) {
		return ""
	}
	key, _ := cutScalar(f.Text[1:])
	return key
}

// isJSONObject reports whether s is a JSON object with at least one member.
func isJSONObject(s string) bool { return strings.HasPrefix(s, `{"`) && json.Valid([]byte(s)) }

// isArray reports whether v is a PostgreSQL or JSON array. Text that is merely
// in brackets, such as "[deleted]", "[404]" or "{anonymous}", is not one.
func (v *Value) isArray() bool {
	s, _ := v.trimmed()
	switch {
	case strings.HasPrefix(v.Type, "_"):
		return true
	case strings.HasPrefix(s, "["):
		return json.Valid([]byte(s)) && !unicode.IsDigit(rune(s[1]))
	case strings.HasPrefix(s, "{") && strings.HasSuffix(s, "}"):
		return strings.ContainsAny(s, `",`)
	}
	return false
}

// AppendList appends the fields of a JSON array, a PostgreSQL array or a
// comma-separated list. It skips those that are null or blank.
func (v *Value) AppendList(list []Field) ([]Field, error) {
	s, err := v.trimmed()
	if s == "" || s == "null" { // JSON encoders write an absent list as null
		return list, err
	}
	if strings.HasPrefix(v.Type, "_") && s[0] == '[' { // a PostgreSQL array's bounds: [0:1]={a,b}
		_, s, _ = strings.Cut(s, "=")
	}
	switch {
	case v.Type == "_RECORD":
		err = errors.New("a row has no names for its fields; use json_build_object")
	case strings.HasPrefix(v.Type, "JSON"), looksLikeJSON(s), isJSONObject(s):
		list, err = appendJSON(list, s)
	case strings.HasPrefix(s, "{") && strings.HasSuffix(s, "}"):
		list, err = appendArray(list, s, strings.HasPrefix(v.Type, "_JSON"))
	default:
		for e := range strings.SplitSeq(s, ",") {
			list = appendField(list, Field{First: true, Text: e})
		}
	}
	if err != nil {
		return nil, fmt.Errorf("list %.80q: %w", s, err)
	}
	return list, nil
}

// looksLikeJSON reports whether s is a JSON array, or the start of one that
// was cut off, which must be an error and not be split at its commas.
func looksLikeJSON(s string) bool {
	rest, ok := strings.CutPrefix(s, "[")
	rest = strings.TrimLeft(rest, "{ \t\r\n")
	return ok && (strings.HasPrefix(rest, `"`) || json.Valid([]byte(s)))
}

func appendField(list []Field, f Field) []Field {
	f.Text = strings.TrimSpace(f.Text)
	if f.Text == "" {
		return list
	}
	return append(list, f)
}

// appendJSON reads an array of scalars and flat objects. Once the syntax is
// known to be valid, the punctuation between values can be skipped unread,
// which is several times as fast as json.Unmarshal into maps.
func appendJSON(list []Field, s string) ([]Field, error) {
	if !json.Valid([]byte(s)) {
		return nil, fmt.Errorf("not a JSON array: %w", json.Unmarshal([]byte(s), new(any)))
	}
	if s[0] != '[' {
		return nil, errors.New("not a JSON array")
	}
	start, inObject := len(list), false // start is where the current element's fields begin
	for s = skipPunctuation(s[1:]); s[0] != ']'; s = skipPunctuation(s) {
		if !inObject {
			start = len(list)
		}
		if (s[0] == '{' && !inObject) || s[0] == '}' {
			inObject, s = !inObject, s[1:]
			continue
		}
		f := Field{First: len(list) == start}
		if inObject {
			f.Key, s = cutScalar(s)
			s = skipPunctuation(s)
		}
		if s[0] == '[' || s[0] == '{' {
			return nil, errors.New("an element holds a nested array or object")
		}
		f.Text, s = cutScalar(s)
		list = appendField(list, f)
	}
	return list, nil
}

func skipPunctuation(s string) string {
	for s[0] <= ' ' || s[0] == ',' || s[0] == ':' {
		s = s[1:]
	}
	return s
}

// cutScalar splits valid JSON after its first string, number or literal, and
// returns that as text. The text of null is empty.
func cutScalar(s string) (text, rest string) {
	if s[0] == '"' {
		text, rest, _ = cutQuoted(s)
		if strings.Contains(text, `\`) {
			var unescaped string
			_ = json.Unmarshal([]byte(s[:len(text)+2]), &unescaped) // it is valid
			return unescaped, rest
		}
		return text, rest
	}
	end := strings.IndexAny(s, ",]} \t\r\n")
	text, rest = s[:end], s[end:]
	if text == "null" {
		return "", rest
	}
	if strings.ContainsAny(text, "eE") { // SQLite and MySQL write large floats as 5e9
		if n, err := strconv.ParseFloat(text, 64); err == nil {
			text = strconv.FormatFloat(n, 'f', -1, 64)
		}
	}
	return text, rest
}

var errArray = errors.New("not a PostgreSQL array")

// appendArray reads the text form of a PostgreSQL array, and flattens one of
// several dimensions. If ofJSON is set, each element is a JSON value.
func appendArray(list []Field, s string, ofJSON bool) ([]Field, error) {
	for s != "" {
		e, rest, err := cutArrayElement(strings.TrimLeft(s, "{ "))
		if err == nil && ofJSON {
			list, err = appendJSON(list, "["+e+"]")
		} else {
			list = appendField(list, Field{First: true, Text: e})
		}
		if err != nil {
			return nil, err
		}
		var more bool
		s, more = strings.CutPrefix(strings.TrimLeft(rest, "} "), ",")
		if !more && s != "" {
			return nil, errArray
		}
	}
	return list, nil
}

var unescape = strings.NewReplacer(`\\`, `\`, `\"`, `"`)

// cutArrayElement splits s after its first element. The text of NULL is empty.
func cutArrayElement(s string) (text, rest string, err error) {
	if strings.HasPrefix(s, `"`) {
		text, rest, ok := cutQuoted(s)
		if !ok {
			return "", "", errArray
		}
		if strings.Contains(text, `\`) {
			text = unescape.Replace(text)
		}
		return text, rest, nil
	}
	end := strings.IndexAny(s, ",}")
	if end < 0 {
		return "", "", errArray
	}
	text = strings.TrimSpace(s[:end])
	if text == "NULL" {
		text = ""
	}
	return text, s[end:], nil
}

// cutQuoted splits s, which starts with a quotation mark, at the next one that
// is not escaped by a backslash. It leaves the escapes in text.
func cutQuoted(s string) (text, rest string, ok bool) {
	for i := 1; i < len(s); i++ {
		switch s[i] {
		case '\\':
			i++
		case '"':
			return s[1:i], s[i+1:], true
		}
	}
	return "", "", false
}
