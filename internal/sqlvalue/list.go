package sqlvalue

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// AppendList appends the elements of a JSON array, a PostgreSQL array or a
// comma-separated list, less those that are null or blank.
func (v *Value) AppendList(list []string) ([]string, error) {
	s, err := v.trimmed()
	if s == "" || s == "null" { // JSON encoders write an absent list as null
		return list, err
	}
	if strings.HasPrefix(v.Type, "_") && s[0] == '[' { // a PostgreSQL array with bounds: [0:1]={a,b}
		_, s, _ = strings.Cut(s, "=")
	}
	switch {
	case strings.HasPrefix(v.Type, "JSON"), strings.HasPrefix(s, `["`),
		strings.HasPrefix(s, "[") && json.Valid([]byte(s)):
		list, err = appendJSON(list, s)
	case strings.HasPrefix(s, "{") && strings.HasSuffix(s, "}"):
		list, err = appendArray(list, s)
	default:
		for e := range strings.SplitSeq(s, ",") {
			list = appendElement(list, e)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("list %.80q: %w", s, err)
	}
	return list, nil
}

func appendElement(list []string, e string) []string {
	if e = strings.TrimSpace(e); e == "" {
		return list
	}
	return append(list, e)
}

func appendJSON(list []string, s string) ([]string, error) {
	var elements []json.RawMessage
	if err := json.Unmarshal([]byte(s), &elements); err != nil {
		return nil, fmt.Errorf("not a JSON array: %w", err)
	}
	for _, raw := range elements {
		switch raw[0] {
		case '[', '{':
			return nil, errors.New("an element is an array or an object")
		case '"', 'n':
			var e string
			if err := json.Unmarshal(raw, &e); err != nil {
				return nil, err
			}
			list = appendElement(list, e)
		default:
			list = append(list, string(raw))
		}
	}
	return list, nil
}

var errArray = errors.New("not a PostgreSQL array")

// appendArray reads the text form of a PostgreSQL array, and flattens one of
// several dimensions.
func appendArray(list []string, s string) ([]string, error) {
	for s != "" {
		var e string
		if s = strings.TrimLeft(s, "{ "); strings.HasPrefix(s, `"`) {
			var ok bool
			if e, s, ok = cutQuoted(s[1:]); !ok {
				return nil, errArray
			}
		} else {
			end := strings.IndexAny(s, ",}")
			if end < 0 {
				return nil, errArray
			}
			if e, s = strings.TrimSpace(s[:end]), s[end:]; e == "NULL" {
				e = ""
			}
		}
		list = appendElement(list, e)
		var more bool
		if s, more = strings.CutPrefix(strings.TrimLeft(s, "} "), ","); !more && s != "" {
			return nil, errArray
		}
	}
	return list, nil
}

var unescape = strings.NewReplacer(`\\`, `\`, `\"`, `"`)

// cutQuoted splits s at the first quotation mark that has no backslash before it.
func cutQuoted(s string) (text, rest string, ok bool) {
	for i := 0; i < len(s); i++ {
		switch s[i] {
		case '\\':
			i++
		case '"':
			if text = s[:i]; strings.Contains(text, `\`) {
				text = unescape.Replace(text)
			}
			return text, s[i+1:], true
		}
	}
	return "", "", false
}
