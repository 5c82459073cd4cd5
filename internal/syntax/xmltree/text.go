package xmltree

import (
	"encoding/binary"
	"html"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/feed/feed/internal/syntax/chars"
)

func trimLeft(s string) string {
	for s != "" && chars.IsSpace(s[0]) {
		s = s[1:]
	}
	return s
}

func trimRight(s string) string {
	for s != "" && chars.IsSpace(s[len(s)-1]) {
		s = s[:len(s)-1]
	}
	return s
}

// appendDecoded appends s, which lies at the given offset, with its references decoded.
func (p *parser) appendDecoded(b []byte, s string, at int) []byte {
	end := at + len(s)
	for p.err == nil {
		b, s = appendUntilAmpersand(b, s)
		switch {
		case s == "":
			return b
		case strings.HasPrefix(s, "&lt;"):
			b, s = append(b, '<'), s[4:]
		case strings.HasPrefix(s, "&gt;"):
			b, s = append(b, '>'), s[4:]
		case strings.HasPrefix(s, "&amp;"):
			b, s = append(b, '&'), s[5:]
		case strings.HasPrefix(s, "&quot;"):
			b, s = append(b, '"'), s[6:]
		case strings.HasPrefix(s, "&apos;"):
			b, s = append(b, '\''), s[6:]
		default:
			b, s = p.appendReference(b, s, end-len(s))
		}
	}
	return b
}

// appendUntilAmpersand appends what comes before the first "&" of s, and returns
// the rest. It copies and searches eight bytes at a time, since escaped HTML has
// references so close together that calls to do either would take longer.
func appendUntilAmpersand(b []byte, s string) ([]byte, string) {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	b = slices.Grow(b, len(s))
	out, i := b[len(b):][:len(s)], 0
	for ; i+8 <= len(s); i += 8 {
		w := binary.LittleEndian.Uint64([]byte(s[i : i+8]))
		binary.LittleEndian.PutUint64(out[i:], w)
		w ^= '&' * ones // now each "&" is a zero byte
		if found := (w - ones) &^ w & highs; found != 0 {
			i += bits.TrailingZeros64(found) / 8
			return b[:len(b)+i], s[i:]
		}
	}
	for ; i < len(s) && s[i] != '&'; i++ {
		out[i] = s[i]
	}
	return b[:len(b)+i], s[i:]
}

// appendReference decodes what starts with the "&" of s, and returns the rest of s.
func (p *parser) appendReference(b []byte, s string, at int) ([]byte, string) {
	if r, n := numeric(s); n > 0 {
		if low, m := numeric(s[n:]); utf16.DecodeRune(r, low) != utf8.RuneError {
			p.fault(badReference, at, s[:n+m])
			return utf8.AppendRune(b, utf16.DecodeRune(r, low)), s[n+m:]
		}
		switch {
		case 0x80 <= r && r <= 0x9F: // browsers read these as Windows-1252
			p.fault(windowsReference, at, s[:n])
			return append(b, html.UnescapeString(s[:n])...), s[n:]
		case r < ' ' && !chars.IsSpace(byte(r)), r == 0xFFFE, r == 0xFFFF, !utf8.ValidRune(r):
			p.fault(badReference, at, s[:n])
			return append(b, chars.Clean(string(r))...), s[n:]
		case s[2] == 'X':
			p.fault(badReference, at, s[:n])
		}
		return utf8.AppendRune(b, r), s[n:]
	}
	n := 1 + nameLen(s[1:])
	if n == 1 || n == len(s) || s[n] != ';' {
		p.fault(bareAmpersand, at, "&")
		return append(b, '&'), s[1:]
	}
	// UnescapeString takes "&copy" from the front of "&copyright;".
	ref := s[:n+1]
	if text := html.UnescapeString(ref); len(text) == 1 || !strings.HasSuffix(text, ";") {
		p.fault(htmlEntity, at, ref)
		return append(b, text...), s[len(ref):]
	}
	p.fault(unknownEntity, at, ref)
	return append(b, ref...), s[len(ref):]
}

// numeric returns the character reference that starts s and its length, or zeros.
func numeric(s string) (rune, int) {
	const longest = 16
	digits, _, ended := strings.Cut(s[:min(len(s), longest)], ";")
	n := len(digits) + 1
	digits, ok := strings.CutPrefix(digits, "&#")
	if !ended || !ok || digits == "" {
		return 0, 0
	}
	base := 10
	if digits[0] == 'x' || digits[0] == 'X' {
		base, digits = 16, digits[1:]
	}
	v, err := strconv.ParseUint(digits, base, 64)
	if err != nil {
		return 0, 0
	}
	return rune(min(v, utf8.MaxRune+1)), n
}

// Where a byte can appear in a name. Names outside ASCII are checked in full later.
const (
	continuesName = 1 + iota
	startsName
)

var nameByte = func() (table [256]uint8) {
	for c := range table {
		switch {
		case 'a' <= c|0x20 && c|0x20 <= 'z', c == '_', c >= utf8.RuneSelf:
			table[c] = startsName
		case '0' <= c && c <= '9', c == ':', c == '-', c == '.':
			table[c] = continuesName
		}
	}
	return table
}()

// nameLen returns the length of what may be a name at the start of s.
func nameLen(s string) int {
	if s == "" || nameByte[s[0]] != startsName {
		return 0
	}
	i := 1
	for i < len(s) && nameByte[s[i]] != 0 {
		i++
	}
	return i
}
