package dates

import (
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// A cursor holds the text that is still to be read.
type cursor struct{ rest string }

// A number is a run of digits. The value of a very long one is meaningless,
// so check digits first.
type number struct{ value, digits int }

// short reports whether n has one or two digits.
func (n number) short() bool { return n.digits == 1 || n.digits == 2 }

// year expands a year of two digits as RFC 5322 does.
func (n number) year() int {
	switch {
	case n.digits != 2:
		return n.value
	case n.value < 50:
		return 2000 + n.value
	}
	return 1900 + n.value
}

// digitAt reports whether the byte i places ahead is a digit.
func (c *cursor) digitAt(i int) bool {
	return i < len(c.rest) && '0' <= c.rest[i] && c.rest[i] <= '9'
}

// take reads prefix, in any letter case, if it comes next.
func (c *cursor) take(prefix string) bool {
	if len(c.rest) < len(prefix) || !strings.EqualFold(c.rest[:len(prefix)], prefix) {
		return false
	}
	c.rest = c.rest[len(prefix):]
	return true
}

// takeBeforeDigit reads sep if it comes next and a digit follows it.
func (c *cursor) takeBeforeDigit(sep byte) bool {
	if !c.digitAt(1) || c.rest[0] != sep {
		return false
	}
	c.rest = c.rest[1:]
	return true
}

// digits reads at most limit digits.
func (c *cursor) digits(limit int) (n number) {
	for n.digits < limit && c.digitAt(n.digits) {
		n.value = n.value*10 + int(c.rest[n.digits]-'0')
		n.digits++
	}
	c.rest = c.rest[n.digits:]
	return n
}

// number reads all the digits that come next.
func (c *cursor) number() number { return c.digits(len(c.rest)) }

// fraction reads the digits after a decimal mark as a fraction of unit.
func (c *cursor) fraction(unit time.Duration) (d time.Duration) {
	for c.digitAt(0) {
		unit /= 10
		d += unit * time.Duration(c.digits(1).value)
	}
	return d
}

// sign reads a plus or a minus and returns 1 or -1, or 0 if there is neither.
func (c *cursor) sign() int {
	switch {
	case c.take("+"):
		return 1
	case c.take("-"), c.take("\u2212"):
		return -1
	}
	return 0
}

// word reads the letters that come next.
func (c *cursor) word() string { return c.while(unicode.IsLetter) }

// space reads white space and reports whether there was any.
func (c *cursor) space() bool { return c.while(unicode.IsSpace) != "" }

func (c *cursor) while(in func(rune) bool) string {
	rest := strings.TrimLeftFunc(c.rest, in)
	run := c.rest[:len(c.rest)-len(rest)]
	c.rest = rest
	return run
}

// enclosed reads text between a pair of brackets, which may nest, if it comes next.
func (c *cursor) enclosed(left, right byte) (text string, ok bool) {
	if c.rest == "" || c.rest[0] != left {
		return "", false
	}
	depth := 0
	for i := range len(c.rest) {
		switch c.rest[i] {
		case left:
			depth++
		case right:
			depth--
			if depth == 0 {
				text, c.rest = c.rest[1:i], c.rest[i+1:]
				return text, true
			}
		}
	}
	return "", false
}

// lookup finds a word, in any letter case, in a table of lower-case names.
func lookup[V any](table map[string]V, word string) (V, bool) {
	lower := make([]byte, 0, 32)
	for _, r := range word {
		lower = utf8.AppendRune(lower, unicode.ToLower(r))
	}
	v, ok := table[string(lower)]
	return v, ok
}
