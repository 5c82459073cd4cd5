package sqlvalue

import (
	"encoding/base64"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Cursor holds values of one row as arguments for a later query. Its text
// keeps their types, since a database does not compare 10 as it does "10".
type Cursor []any

// Append returns c with the value of v added.
func (c Cursor) Append(v *Value) (Cursor, error) {
	if v.isBytes {
		isText := !v.mayBeBinary() || strings.HasPrefix(v.Type, "DATE") ||
			v.Type == "TIMESTAMP" || v.Type == "DECIMAL" || v.Type == "UUID"
		if isText {
			return append(c, v.bytes), nil // as bytes, MySQL would compare it without its collation
		}
		return append(c, []byte(v.bytes)), nil
	}
	switch raw := v.src.(type) {
	case nil:
		return nil, errors.New("it is NULL, which nothing can be compared with")
	case int64, float64, string:
		return append(c, v.src), nil
	case time.Time:
		if v.Type == "TIMESTAMPTZ" { // it comes in the host's zone, on which replicas may differ
			raw = raw.UTC()
		}
		return append(c, raw), nil
	case float32:
		return append(c, float64(raw)), nil
	case bool:
		if raw {
			return append(c, "1"), nil
		}
		return append(c, "0"), nil
	case uint64:
		if raw <= math.MaxInt64 {
			return append(c, int64(raw)), nil
		}
	}
	text, err := v.Text()
	return append(c, text), err
}

// String returns c in characters that need no escaping in a URL. Each value
// is a letter for its type and then its text; an integer has no letter.
func (c Cursor) String() string {
	parts := make([]string, len(c))
	encode := base64.RawURLEncoding.EncodeToString
	for i, v := range c {
		switch v := v.(type) {
		case float64:
			parts[i] = "f" + strconv.FormatUint(math.Float64bits(v), 16)
		case string:
			parts[i] = "s" + encode([]byte(v))
		case []byte:
			parts[i] = "b" + encode(v)
		case time.Time:
			parts[i] = "t" + encode([]byte(v.Format(time.RFC3339Nano)))
		default:
			parts[i] = fmt.Sprint(v)
		}
	}
	return strings.Join(parts, ".")
}

// ParseCursor is the inverse of String. It returns nil for any other text.
func ParseCursor(s string) (c Cursor) {
	for part := range strings.SplitSeq(s, ".") {
		if part == "" {
			return nil
		}
		// What fails to parse comes out as some other value, and is caught below.
		data, _ := base64.RawURLEncoding.DecodeString(part[1:])
		switch part[0] {
		case 'f':
			bits, _ := strconv.ParseUint(part[1:], 16, 64)
			c = append(c, math.Float64frombits(bits))
		case 's':
			c = append(c, string(data))
		case 'b':
			c = append(c, data)
		case 't':
			t, _ := time.Parse(time.RFC3339Nano, string(data))
			c = append(c, t)
		default:
			n, _ := strconv.ParseInt(part, 10, 64)
			c = append(c, n)
		}
	}
	if c.String() != s {
		return nil
	}
	return c
}

// Equal reports whether c and d hold the same values.
func (c Cursor) Equal(d Cursor) bool {
	return slices.EqualFunc(c, d, func(a, b any) bool {
		t, isTime := a.(time.Time)
		if u, ok := b.(time.Time); ok && isTime {
			return t.Equal(u)
		}
		return reflect.DeepEqual(a, b) // == would panic on a []byte
	})
}

// Serial returns the first value if it is an integer, and otherwise -1.
func (c Cursor) Serial() int64 {
	if n, ok := c[0].(int64); ok {
		return n
	}
	return -1
}
