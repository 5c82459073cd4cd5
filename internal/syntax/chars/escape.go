package chars

import (
	"slices"
	"strings"
)

// An Escaper replaces a few ASCII characters in text.
type Escaper struct {
	special []byte
	table   [256]uint8 // one more than a byte's index in special, or else zero
	escapes [maxSpecial]Literal
}

const maxSpecial = 8

// HTML escapes plain text for use between HTML's tags.
var HTML = NewEscaper("&", "&amp;", "<", "&lt;", ">", "&gt;")

// NewEscaper returns an Escaper from at most eight pairs of a character and its escape.
func NewEscaper(pairs ...string) *Escaper {
	e := new(Escaper)
	for i := range len(pairs) / 2 {
		c := pairs[2*i][0]
		e.special = append(e.special, c)
		e.table[c], e.escapes[i] = uint8(i+1), NewLiteral(pairs[2*i+1])
	}
	return e
}

// Append appends s, escaped.
//
// One vector search for each special character is quicker than one loop that
// looks for them all, unless s is short.
func (e *Escaper) Append(b []byte, s string) []byte {
	if len(s) < 20*len(e.special) {
		if e.hasSpecial(s) {
			return e.appendSpecial(b, s, e.special)
		}
		return append(b, s...)
	}
	for k, c := range e.special {
		if strings.IndexByte(s, c) >= 0 {
			return e.appendSpecial(b, s, e.special[k:])
		}
	}
	return append(b, s...)
}

// hasSpecial branches once for eight bytes, which saves a tenth of the work on headlines.
func (e *Escaper) hasSpecial(s string) bool {
	var found uint8
	if len(s) < 8 {
		for i := range len(s) {
			found |= e.table[s[i]]
		}
		return found != 0
	}
	eight := func(s string) uint8 {
		t := &e.table
		return t[s[7]] | t[s[6]] | t[s[5]] | t[s[4]] | t[s[3]] | t[s[2]] | t[s[1]] | t[s[0]]
	}
	for rest := s; len(rest) > 8; rest = rest[8:] {
		found |= eight(rest)
	}
	return found|eight(s[len(s)-8:]) != 0
}

// appendSpecial appends s, which has no special characters other than the given ones.
// It searches for each by itself: a loop over the bytes makes a blog in JSON half again as slow.
func (e *Escaper) appendSpecial(b []byte, s string, special []byte) []byte {
	// Where each of those that s has comes next, in order; the last is the end of s.
	var next [maxSpecial + 2]int
	next[0] = len(s)
	n := 1
	for _, c := range special {
		if i := strings.IndexByte(s, c); i >= 0 {
			next[n] = i
			n++
		}
	}
	slices.Sort(next[:n])
	done := 0
	for i := next[0]; i < len(s); i = next[0] {
		b = e.escapes[e.table[s[i]]-1].Append(append(b, s[done:i]...))
		done = i + 1
		again := len(s)
		if j := strings.IndexByte(s[done:], s[i]); j >= 0 {
			again = done + j
		}
		k := 0 // replace the first entry with again, keeping the order
		for ; next[k+1] < again; k++ {
			next[k] = next[k+1]
		}
		next[k] = again
	}
	return append(b, s[done:]...)
}

var lines = NewEscaper("&", "&amp;", "<", "&lt;", ">", "&gt;", "\n", "<br>")

// AppendHTML appends HTML that shows the given plain text, with its line breaks.
func AppendHTML(b []byte, s string) []byte {
	for {
		i := strings.IndexByte(s, '\r')
		if i < 0 {
			return lines.Append(b, s)
		}
		b = append(lines.Append(b, s[:i]), "<br>"...)
		s = strings.TrimPrefix(s[i+1:], "\n")
	}
}
