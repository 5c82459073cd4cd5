package feedread

import (
	"fmt"
	"io"
	"mime"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/chars"
)

// IsGarbling reports whether a problem names a cause of garbled text, such as
// a wrong character set. Show these even where other problems are not shown.
func IsGarbling(p feed.Problem) bool {
	switch p.Code {
	case codes.BadEncoding, codes.CharsetConflict, codes.DoubleEncoded,
		codes.ReplacementCharacter, codes.UnknownCharset, codes.WrongCharset:
		return true
	}
	return false
}

// A charsetChoice is the character set that a document is read in.
type charsetChoice struct {
	label string // as it is spelt
	by    string // what declares it, for messages
}

// decode returns the text of a document in UTF-8, with "\n" as its line ending.
// It uses the declared character set, and reports any sign that this is wrong.
func (r *reader) decode(data string, p Parser, want Kind) (string, error) {
	r.size = len(data)
	set, data := r.charsetOf(data, p)
	e, name := lookupCharset(set.label)
	if e == nil {
		return "", fmt.Errorf("feedread: unknown character set %s; "+
			"use a name such as utf-8 or windows-1252", quote(set.label))
	}

	text := data
	r.isLegal = name == "utf-8" && chars.IsClean(data)
	isDecoded := !r.isLegal && (name != "utf-8" || !utf8.ValidString(data))
	if isDecoded {
		// The decoder replaces what does not fit, so only the limit can stop it.
		decoder := e.NewDecoder().Reader(strings.NewReader(data))
		b, err := readAll(io.LimitReader(decoder, r.maxSize+1), make([]byte, 0, len(data)*9/8))
		if err != nil || int64(len(b)) > r.maxSize {
			return "", fmt.Errorf("%w in UTF-8", errTooLarge(r.maxSize))
		}
		text = chars.View(withNewlines(b))
	} else if strings.Contains(text, "\r") {
		text = chars.View(withNewlines([]byte(text)))
	}
	if isWide(text) {
		const wide = "in UTF-16 with no byte order mark, or in UTF-32; save it as UTF-8"
		return "", &KindError{Got: wide, Want: want}
	}
	text = strings.TrimLeft(text, "\uFEFF") // each included file may bring its own mark

	if !isDecoded || !r.checkBytes(data, text, set, name) {
		r.checkText(text)
	}
	return text, r.countSource(text)
}

// lookupCharset returns the character set that a label names, or nil, and its usual name.
func lookupCharset(label string) (encoding.Encoding, string) {
	e, name := charset.Lookup(label)
	if name == "replacement" { // sets that browsers no longer decode
		return nil, ""
	}
	return e, name
}

// charsetOf returns the character set of a document, and the document without
// its byte order mark.
func (r *reader) charsetOf(data string, p Parser) (charsetChoice, string) {
	const mark = "its byte order mark"
	data, isUTF8 := strings.CutPrefix(data, "\xEF\xBB\xBF")
	switch {
	case strings.HasPrefix(data, "\xFF\xFE"):
		r.marked = "utf-16"
		return charsetChoice{"utf-16le", mark}, data[2:]
	case strings.HasPrefix(data, "\xFE\xFF"):
		r.marked = "utf-16"
		return charsetChoice{"utf-16be", mark}, data[2:]
	case p.Charset != "":
		return charsetChoice{p.Charset, "the caller's choice"}, data
	case isUTF8:
		r.marked = "utf-8"
		return charsetChoice{"utf-8", mark}, data
	case jsonStart(data) >= 0 && !isWide(data):
		return charsetChoice{"utf-8", "the rules of JSON"}, data
	}

	own := xmlEncoding(data)
	_, name := lookupCharset(own)
	// In UTF-16, the declaration would not have been found.
	isUsable := name != "" && !strings.HasPrefix(name, "utf-16")
	_, params, _ := mime.ParseMediaType(p.ContentType)
	if served := params["charset"]; served != "" {
		if e, servedName := lookupCharset(served); e != nil {
			if own != "" && servedName != name {
				r.warn(codes.CharsetConflict, 1, "",
					"the server says that the character set is %q and the document that it is %q; "+
						"most readers believe the server, so make the two agree", served, own)
				// Many servers label everything UTF-8. The bytes can prove that wrong.
				if servedName == "utf-8" && isUsable && !utf8.ValidString(data) {
					return charsetChoice{own, "its XML declaration"}, data
				}
			}
			return charsetChoice{served, "its Content-Type"}, data
		}
		r.warn(codes.UnknownCharset, 1, "",
			"the server names an unknown character set, %q, which is ignored; "+
				"send charset=utf-8", served)
	}
	switch {
	case own == "":
		return charsetChoice{"utf-8", "default, as it declares no other"}, data
	case !isUsable:
		r.note(feed.Error, codes.UnknownCharset, 1, "",
			"the document declares the character set %q, "+
				"which is unknown or not the one it is in, so strict readers refuse it; "+
				"it is read as UTF-8; declare the right one", own)
		return charsetChoice{"utf-8", "default"}, data
	}
	return charsetChoice{own, "its XML declaration"}, data
}

// xmlEncoding returns the encoding that a document's XML declaration names, or "".
func xmlEncoding(data string) string {
	before, tag, ok := strings.Cut(data[:min(len(data), maxJunk)], "<?xml")
	if !ok || (before != "" && rootPattern().MatchString(before)) { // a post may quote one
		return ""
	}
	tag, _, _ = strings.Cut(tag, ">")
	_, rest, _ := strings.Cut(strings.ToLower(tag), "encoding")
	value, ok := strings.CutPrefix(strings.TrimSpace(rest), "=")
	if !ok || !chars.IsSpace(tag[0]) {
		return ""
	}
	value = strings.TrimLeft(value, " \t\r\n\"'")
	if i := strings.IndexAny(value, " \t\r\n\"'?"); i >= 0 {
		return value[:i]
	}
	return value
}

// isWide reports whether text starts like XML or JSON with NULs between its characters.
func isWide(text string) bool {
	head := text[:min(len(text), 32)]
	start := strings.TrimLeft(head, "\x00\uFFFD \t\r\n")
	return strings.Count(head, "\x00") >= 12 && start != "" && (start[0] == '<' || start[0] == '{')
}

// checkBytes reports data that is not in its declared character set, whose
// usual name is given. Text is the decoded data. It returns true if it found any.
func (r *reader) checkBytes(data, text string, set charsetChoice, name string) (found bool) {
	firstNonASCII := strings.IndexFunc(text, func(c rune) bool { return c >= utf8.RuneSelf })
	bad, readAs := strings.Index(text, "\uFFFD"), "U+FFFD"
	// The decoder takes ASCII as a name for Windows-1252, as browsers do.
	label := strings.ToLower(set.label)
	if strings.Contains(label, "ascii") || label == "ansi_x3.4-1968" {
		bad, readAs = firstNonASCII, "Windows-1252"
	}
	if bad >= 0 {
		r.note(feed.Error, codes.BadEncoding, lineAt(text, bad), "",
			"the document's character set is %q by "+set.by+", but from here on it has bytes "+
				"that are not in that set, so strict readers refuse it and others garble it; "+
				"they are read as "+readAs+"; "+
				"declare the character set that it is saved in", set.label)
	}

	// Text in another character set is almost never valid UTF-8 by chance.
	isUTF8 := !strings.HasPrefix(name, "utf-") && utf8.ValidString(data) &&
		utf8.RuneCountInString(data) < len(data)
	if isUTF8 {
		r.warn(codes.WrongCharset, lineAt(text, max(0, firstNonASCII)), "",
			"the document's character set is %q by "+set.by+", but its bytes are UTF-8, "+
				"so readers garble every character outside ASCII; declare UTF-8", set.label)
	}
	return bad >= 0 || isUTF8
}

// checkText reports text that was garbled before it was put in the document.
func (r *reader) checkText(text string) {
	if found := chars.Mojibake(text); found != "" {
		r.warn(codes.DoubleEncoded, lineAt(text, strings.Index(text, found)), "",
			"%q is UTF-8 that was read in another character set before the feed was written, "+
				"so readers show it garbled; "+
				"check the character set of the database connection or the source file", found)
	}
	if i := strings.Index(text, "\uFFFD"); i >= 0 {
		r.note(feed.Info, codes.ReplacementCharacter, lineAt(text, i), "",
			"the text has U+FFFD, which marks a character that was lost to a wrong character "+
				"set before the feed was written; restore the original text")
	}
}

// lineAt returns the number of the line that an offset of text lies in.
func lineAt(text string, offset int) int { return 1 + strings.Count(text[:offset], "\n") }
