package codes

import (
	_ "embed"
	"fmt"
	"strconv"
	"strings"
)

// table is the source of the constants, so that there is no second list to keep up.
//
//go:embed codes.go
var table string

// Exists reports whether code is in the table.
func Exists(code string) bool { return strings.Contains(table, "= "+strconv.Quote(code)+"\n") }

// IsMeaning reports whether a code of Channel.Check's is about what the values of
// a feed mean. Its others say what encoding would repair or lose; in a document,
// the reader and the schema own those faults.
func IsMeaning(code string) bool {
	switch code {
	case ActiveContent, CutTag, DateOrder, DottedName, DoubleEncoded, DuplicateID, Empty,
		EnclosureFragment, EscapedHTML, LocalURL, Markdown, MarkupInText, NewFeedURL, NoID, NoSelf,
		NotWeb, OddImage, OddSize, SharedLink, UnstableID:
		return true
	}
	return false
}

// IsAbsence reports whether a code says that a field is not set.
func IsAbsence(code string) bool {
	switch code {
	case Missing, NoDate, NoID, NoItems, NoLink, NoSelf, NoTitle, PodcastID, PodcastMissing,
		PodcastNumber, PodcastSpotify, SharedLink:
		return true
	}
	return false
}

// IsUsable reports whether a code is about a value that was read all the same,
// and so cannot be why a field is not set.
func IsUsable(code string) bool {
	switch code {
	case EnclosureFragment, EscapedURL, LocalURL, NotWeb, OddDate, QuotedURL, RelativeURL:
		return true
	}
	return false
}

// Clip returns as much of a value as a problem holds.
func Clip(value string) string {
	const limit = 100
	if len(value) <= limit {
		return value
	}
	return strings.ToValidUTF8(value[:limit], "") + "…"
}

// Fill returns a message with a value, clipped and quoted, in place of each
// occurrence of verb. It is several times as fast as [Sprintf], for the reader
// and the encoder, and any other % in the message is text.
func Fill(message, verb string, values []string) string {
	if len(values) == 0 {
		return message
	}
	needsEscape := func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' }
	b := make([]byte, 0, 512)
	for _, v := range values {
		before, after, ok := strings.Cut(message, verb)
		if !ok {
			break
		}
		b, v, message = append(b, before...), Clip(v), after
		if strings.ContainsFunc(v, needsEscape) {
			b = strconv.AppendQuote(b, v)
		} else {
			b = append(append(append(b, '"'), v...), '"')
		}
	}
	return string(append(b, message...))
}

// Sprintf formats a message with its arguments clipped. It also returns the
// problem's value, which is the argument of the first %q.
func Sprintf(format string, args ...any) (message, value string) {
	clipped := make([]any, len(args))
	for i, arg := range args {
		switch arg := arg.(type) {
		case string:
			clipped[i] = Clip(arg)
		case fmt.Stringer:
			clipped[i] = Clip(arg.String())
		default:
			clipped[i] = arg
		}
	}
	if before, _, ok := strings.Cut(format, "%q"); ok {
		value = fmt.Sprint(clipped[strings.Count(before, "%")])
	}
	return fmt.Sprintf(format, clipped...), value
}

// Refused joins the cause and the rest of the message for a document that is not well-formed.
const Refused = ", so strict readers refuse the document; "

// MaxFeedSize is the size in bytes past which some readers refuse a feed.
const MaxFeedSize = 5 << 20

// TooLargeMessage returns the message of [TooLarge] for a feed of the given size.
func TooLargeMessage(size int) string {
	return fmt.Sprintf("the feed has %.1f MiB, and some readers refuse one of over 5 MiB; "+
		"publish fewer items, or split it into pages", float64(size)/(1<<20))
}
