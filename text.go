package feed

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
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
// on one line: no tags, scripts, styles or hidden elements.
func (t Text) Plain() string {
	if t.html {
		return string(htmlscan.AppendText(nil, t.s))
	}
	return t.s
}

// HTML returns t as markup. Plain text is escaped, and its line breaks become <br>.
func (t Text) HTML() string {
	if t.html {
		return t.s
	}
	return quotes.Replace(string(chars.AppendHTML(nil, t.s)))
}

// quotes makes escaped text safe in an attribute too.
var quotes = strings.NewReplacer(`"`, "&#34;", "'", "&#39;")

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
		return fmt.Errorf(`feed: a Text is a string or an object such as {"html": "<p>Hi</p>"}: %w`, err)
	}
	*t = HTML(object.HTML)
	return nil
}

// words returns the text of HTML in the memory of buf, fit to write.
func (t Text) words(buf []byte) []byte {
	// A reference may stand for a forbidden character, or for a blank.
	return chars.CleanBytes(htmlscan.AppendText(buf[:0], t.s))
}

// excerpt returns the start of t as one line of at most limit characters.
func (t Text) excerpt(limit int) string {
	var b strings.Builder
	for word := range strings.FieldsSeq(chars.Clean(t.Plain())) {
		if b.Len() > 0 {
			word = " " + word
		}
		length := utf8.RuneCountInString(word)
		if length >= limit {
			if length > 20 { // a script without spaces
				b.WriteString(wholeCharacters(word, limit-1))
			}
			return strings.TrimSuffix(b.String(), " ") + "…"
		}
		limit -= length
		b.WriteString(word)
	}
	return b.String()
}

// wholeCharacters returns at most limit runes from the start of s. It does not
// cut inside what people see as one character, such as a flag.
func wholeCharacters(s string, limit int) string {
	rest, state := s, -1
	for rest != "" {
		var character, after string
		character, after, _, state = uniseg.FirstGraphemeClusterInString(rest, state)
		limit -= utf8.RuneCountInString(character)
		if limit < 0 {
			break
		}
		rest = after
	}
	return s[:len(s)-len(rest)]
}

// hasTags reports whether t is HTML that plain text could not stand for.
func (t Text) hasTags() bool { return t.html && strings.Contains(t.s, "<") }
