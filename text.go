package feed

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/htmlscan"
)

// Text is a string marked as either plain text or HTML, so that it is always
// escaped correctly. Make one with [Plain] or [HTML]. The zero value is empty.
type Text struct {
	s    string
	html bool
}

// Plain returns s as plain text: characters such as < and & are shown as they are.
func Plain(s string) Text { return Text{s: s} }

// HTML returns s as HTML, which the caller must trust. When it is
// written, its relative URLs are made absolute, but scripts and the like are
// not removed. For HTML that users wrote, see package sanitize.
func HTML(s string) Text { return Text{s: s, html: s != ""} }

// Plain returns t as plain text. Of HTML it keeps what a browser would show,
// on one line: no tags, scripts, styles or hidden elements, and each formula once.
func (t Text) Plain() string {
	if t.html {
		return string(htmlscan.AppendText(nil, t.HTML()))
	}
	return t.s
}

// HTML returns t as markup. Plain text is escaped, and its line breaks become <br>.
// HTML loses a CDATA section that wraps all of it, which would hide its text.
func (t Text) HTML() string {
	if t.html {
		return htmlscan.UnwrapCDATA(t.s)
	}
	return quotes.Replace(string(chars.AppendHTML(nil, t.s)))
}

// quotes makes escaped text safe in an attribute too.
var quotes = strings.NewReplacer(`"`, "&#34;", "'", "&#39;")

// Excerpt returns the start of t as plain text on one line, of at most n
// characters (runes). If the text is longer, it is cut between words and ends
// in "…", which counts as one of the n. If n is less than 1, it is empty.
//
// A script without spaces, such as Chinese or Thai, may be cut after any
// character, as may a first word that is too long by itself. What people see as
// one character, such as a flag, stays whole. Only the start of t is read.
func (t Text) Excerpt(n int) Text {
	if n < 1 {
		return Text{}
	}
	if t.html {
		t.s = t.HTML() // a prefix would lack the end of any CDATA
	}
	n = min(n, len(t.s))

	// Ever longer prefixes are read until one has enough text. The last few
	// characters of that text may be half of a tag or a reference.
	const margin = 40
	for size := 2 * (n + margin); ; size *= 4 {
		prefix := Text{t.s[:min(size, len(t.s))], t.html}
		line := chars.OneLine(chars.Clean(prefix.Plain()))
		length := utf8.RuneCountInString(line)
		switch isWhole := size >= len(t.s); {
		case isWhole && length <= n:
			return Plain(line)
		case isWhole, length > n+margin:
			return Plain(wholeWords(line, n-1) + "…")
		}
	}
}

// wholeWords returns at most limit runes from the start of a longer line.
func wholeWords(line string, limit int) string {
	// Finding characters is slow, so start at a space that is sure to fit.
	end := max(0, strings.LastIndexByte(line[:limit], ' '))
	wordEnd := end
	limit -= utf8.RuneCountInString(line[:end])
	afterUnspaced := false
	for rest, state := line[end:], -1; limit >= 0 && rest != ""; {
		end = len(line) - len(rest)
		var character string
		character, rest, _, state = uniseg.FirstGraphemeClusterInString(rest, state)
		first, _ := utf8.DecodeRuneInString(character)
		isUnspaced := first > unicode.MaxLatin1 && unicode.In(first, unspaced...)
		if first == ' ' || isUnspaced || afterUnspaced {
			wordEnd = end
		}
		afterUnspaced = isUnspaced
		limit -= utf8.RuneCountInString(character)
	}
	return strings.TrimSuffix(line[:cmp.Or(wordEnd, end)], " ")
}

// unspaced has the scripts that put no space between words, and symbols such as emoji.
var unspaced = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer,
	unicode.Myanmar, unicode.Tibetan, unicode.So,
}

// String returns the string that t was made from, whether it is plain text or HTML.
func (t Text) String() string { return t.s }

// IsHTML reports whether t holds markup.
func (t Text) IsHTML() bool { return t.html }

// IsZero reports whether t is empty.
func (t Text) IsZero() bool { return t.s == "" }

// htmlJSON is the JSON form of a Text that is HTML.
type htmlJSON struct {
	HTML string `json:"html"`
}

// MarshalJSON implements [json.Marshaler]. Plain text is a string, and HTML
// is an object such as {"html": "<p>Hi</p>"}.
func (t Text) MarshalJSON() ([]byte, error) {
	if t.html {
		return json.Marshal(htmlJSON{t.s})
	}
	return json.Marshal(t.s)
}

// UnmarshalJSON implements [json.Unmarshaler]. It reads what [Text.MarshalJSON] writes.
func (t *Text) UnmarshalJSON(data []byte) error {
	var s *string
	if json.Unmarshal(data, &s) == nil {
		if s != nil { // null changes nothing, as for any other type
			*t = Plain(*s)
		}
		return nil
	}
	var object htmlJSON
	d := json.NewDecoder(bytes.NewReader(data))
	d.DisallowUnknownFields()
	if err := d.Decode(&object); err != nil {
		const example = `{"html": "<p>Hi</p>"}`
		return fmt.Errorf("feed: a Text is a string or an object such as %s: %w", example, err)
	}
	*t = HTML(object.HTML)
	return nil
}

// words returns the text of HTML, fit to write. It is valid until *buf is used again.
func (t Text) words(buf *[]byte) string {
	*buf = htmlscan.AppendText((*buf)[:0], t.s)
	// A reference may stand for a forbidden character, or for a blank.
	if s := chars.Clean(chars.View(*buf)); !chars.IsBlank(s) {
		return s
	}
	return ""
}

// hasTags reports whether t is HTML that plain text could not stand for.
func (t Text) hasTags() bool { return t.html && strings.Contains(t.s, "<") }
