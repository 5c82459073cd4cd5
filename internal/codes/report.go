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

// IsCut reports whether code says that the end of a document could not be read.
func IsCut(code string) bool { return code == CutOff || code == BadJSON }

// MaxAlike is how many problems of one code and severity a check lists.
// A mistake in a template recurs in every item.
const MaxAlike = 5000

// A Tally counts problems by code and severity.
type Tally map[kind]int

type kind struct {
	severity int
	code     string
}

// Add counts a problem, and reports whether to list it. For the first that is
// too many, it also returns the message to list in its place.
func (t Tally) Add(severity int, code string) (isListed bool, instead string) {
	n := t[kind{severity, code}] + 1
	t[kind{severity, code}] = n
	if n == MaxAlike+1 {
		instead = "more problems of this kind (" + code + ") are not listed"
	}
	return n <= MaxAlike, instead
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

// MaxFeedSize is the size in bytes past which some readers refuse a feed.
const MaxFeedSize = 5 << 20

// TooLargeMessage returns the message of [TooLarge] for a feed of the given size.
func TooLargeMessage(size int) string {
	return fmt.Sprintf("the feed has %.1f MiB, and some readers refuse one of over 5 MiB; "+
		"publish fewer items, or split it into pages", float64(size)/(1<<20))
}
