// Package sqlvalue reads the values of a database/sql row as text, keys, times,
// numbers and lists, in whichever Go type a driver delivers them.
package sqlvalue

import (
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/uuid"
)

// A Value is a destination for [database/sql.Rows.Scan] that can be used for
// row after row. What its methods return stays valid after the next Scan.
type Value struct {
	Column

	src     any    // the driver's value, unless that is a []byte
	bytes   string // a copy of the driver's []byte
	isBytes bool
}

// Scan implements [database/sql.Scanner].
func (v *Value) Scan(src any) error {
	v.src, v.bytes, v.isBytes = nil, "", false
	b, ok := src.([]byte)
	switch {
	case !ok:
		v.src = src
	case v.Type == "BIT" && len(b) <= 8: // MySQL sends the bits themselves
		var n uint64
		for _, c := range b {
			n = n<<8 | uint64(c)
		}
		v.src = n
	default:
		v.bytes, v.isBytes = string(b), true
	}
	return nil
}

// IsNull reports whether v is NULL. The methods that convert v need it not to be.
func (v *Value) IsNull() bool { return v.src == nil && !v.isBytes }

// Text returns v as text. Numbers have no exponent and lose no digit, and
// times are in RFC 3339, in UTC.
func (v *Value) Text() (string, error) {
	if v.isBytes {
		return v.bytes, nil
	}
	switch src := v.src.(type) {
	case string:
		return src, nil
	case int64:
		return strconv.FormatInt(src, 10), nil
	case float64:
		return strconv.FormatFloat(src, 'f', -1, 64), nil
	case float32:
		return strconv.FormatFloat(float64(src), 'f', -1, 32), nil
	case time.Time:
		return v.instant(src).Format(time.RFC3339Nano), nil
	case [16]byte:
		return uuid.UUID(src).String(), nil
	case bool, int, int8, int16, int32, uint, uint8, uint16, uint32, uint64, fmt.Stringer:
		return fmt.Sprint(src), nil
	}
	return "", fmt.Errorf("cannot read a value of type %T", v.src)
}

// trimmed returns v as text with no white space around it.
func (v *Value) trimmed() (string, error) {
	s, err := v.Text()
	return strings.TrimSpace(s), err
}

// Key is like Text, but every feed format can hold its result unchanged, so
// different keys stay different.
//
// Bytes that are not text become a UUID if there are 16 of them, and otherwise
// `\x` and hexadecimal, as PostgreSQL prints them.
func (v *Value) Key() (string, error) {
	if t, ok := v.src.(time.Time); ok {
		return t.UTC().Format(time.RFC3339Nano), nil // setting Location must not change an ID
	}
	s, err := v.Text()
	if err != nil {
		return "", err
	}
	encode := !chars.IsClean(s)
	if v.isBytes && v.mayBeBinary() {
		// A few binary keys are valid text by chance. They must not
		// differ in white space alone, or look like an encoded key.
		encode = encode || strings.ContainsFunc(s, unicode.IsControl) ||
			strings.TrimSpace(s) != s || strings.HasPrefix(s, `\x`)
	}
	switch {
	case v.isBytes && len(s) == 16 && (encode || v.Type == "BINARY"):
		return uuid.UUID([]byte(s)).String(), nil
	case encode:
		return `\x` + hex.EncodeToString([]byte(s)), nil
	}
	return s, nil
}

// mayBeBinary is false for the text that MySQL's driver delivers as []byte.
func (v *Value) mayBeBinary() bool {
	return !strings.HasSuffix(v.Type, "CHAR") && !strings.HasSuffix(v.Type, "TEXT")
}
