package chars

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Mojibake tells whether s is UTF-8 that was read as Windows-1252 or Latin-1,
// as "GrÃ¼ÃŸe" is for "Grüße". It returns the first garbled run of characters,
// or "" if there is none.
func Mojibake(s string) (found string) {
	// Each garbled character starts with one of U+00C2 to U+00F4, whose first byte is 0xC3.
	for from := 0; ; {
		i := strings.IndexByte(s[from:], 0xC3)
		if i < 0 {
			return ""
		}
		start := from + i
		from = start + 1
		if next := start + len("Ã"); next < len(s) && s[next] < utf8.RuneSelf {
			continue // an ordinary accent, since no part of a garbled character is ASCII
		}
		end, count := start, 0
		var first rune
		for r, n := misread(s[end:]); n > 0 && count < 10; r, n = misread(s[end:]) {
			if count == 0 {
				first = r
			}
			end += n
			count++
		}
		if count > 1 || (count == 1 && isGarbledAlone(first, s[:start], s[start:end], s[end:])) {
			return s[start:end]
		}
	}
}

// windows1252 holds the characters for the bytes 0x80 to 0x9F.
const windows1252 = "€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008DŽ\u008F\u0090‘’“”•–—˜™š›œ\u009DžŸ"

// byteOf returns the byte outside ASCII that reads as r, or 0.
func byteOf(r rune) byte {
	if r < utf8.RuneSelf {
		return 0
	}
	if r <= 0xFF {
		return byte(r)
	}
	if before, _, ok := strings.Cut(windows1252, string(r)); ok {
		return byte(0x80 + utf8.RuneCountInString(before))
	}
	return 0
}

// misread returns the character whose UTF-8 bytes read as the start of s, and
// the length of that start, which is 0 if there is no such character.
func misread(s string) (r rune, n int) {
	b := make([]byte, 0, utf8.UTFMax)
	for !utf8.FullRune(b) {
		c, size := utf8.DecodeRuneInString(s[n:])
		b = append(b, byteOf(c))
		n += size
	}
	r, size := utf8.DecodeRune(b)
	if size == 1 || (!unicode.IsGraphic(r) && !unicode.Is(unicode.Cf, r)) {
		return 0, 0
	}
	return r, n
}

// isGarbledAlone judges a single piece of text that could stand for r. Correct
// text has such pieces where a word ends in an accented letter and punctuation
// follows, as in "Fuß“", "CAFÉ®", "IRMÃ”" and "été »".
func isGarbledAlone(r rune, before, piece, after string) bool {
	previous, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	last, _ := utf8.DecodeLastRuneInString(piece)
	switch {
	case 0x2000 <= r && r < 0x2800, r > 0xFE00: // punctuation, symbols and emoji: "â€™"
		return true
	case r > 0x24F && (r < 0x1E00 || r > 0x1EFF): // other scripts have whole words garbled
		return false
	case unicode.IsLower(previous) && r <= 0x24F: // a capital after a small letter: "cafÃ©"
		return true
	case r <= 0xFF && !unicode.IsUpper(previous): // no word is "Ã" or "Â" alone: "Â©", "Ã©tÃ©"
		return true
	}
	mayBeInWord := unicode.IsLetter(last) || strings.ContainsRune("’–—\u00A0\u00AD", last)
	return unicode.IsLower(next) && (r <= 0xFF || !mayBeInWord)
}
