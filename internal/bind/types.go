package bind

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/dates"
	"github.com/feed/feed/internal/syntax/mediatype"
	"github.com/feed/feed/internal/syntax/uri"
	"github.com/feed/feed/internal/syntax/valid"
)

// The types of text. Each is written without space around it.
var (
	String = Matching("text", func(string) bool { return true })

	// Reference is text that a reader might follow as a URL.
	Reference = Matching("a safe reference", func(s string) bool { return !isUnsafe(s) })

	// IRI is a name, such as a scheme's, and so is never resolved.
	IRI = Matching("a safe, absolute URI",
		func(s string) bool { return uri.IsIRI(s) && !isUnsafe(s) })

	Language = Matching("a language tag such as en or pt-BR", valid.Language)

	MediaType = Matching("a media type such as audio/mpeg", valid.MediaType)

	Email = textType("an email address", func(s feed.Scope, address string) (string, bool) {
		address, _ = String.Format(s, address)
		if address == "" || valid.Email(address) {
			return address, true
		}
		return valid.ASCIIEmail(address)
	})

	// URL is written absolute and escaped.
	URL = textType("a safe, valid URL", func(s feed.Scope, ref string) (string, bool) {
		if chars.IsBlank(ref) {
			return "", true
		}
		if url := s.URL(ref); url != "" && !isUnsafe(url) {
			return url, true
		}
		return ref, false
	})

	// ID is an item's, and is written as the item's own is.
	ID = textType("a safe ID", func(s feed.Scope, id string) (string, bool) {
		return s.ID(id), !isUnsafe(id)
	})

	// Words is a list with commas between. gPodder needs a space after each.
	Words = Joined(Matching("words without commas",
		func(s string) bool { return !strings.Contains(s, ",") }), ", ")
)

// The types of numbers. Zero is absent, unless a comment says otherwise.
var (
	Int   = Whole[int](0, math.MaxInt)
	Int64 = Whole[int64](0, math.MaxInt64)

	// Count writes zero.
	Count = Appended(Int.Want, Int.Parse, func(b []byte, _ feed.Scope, n int) ([]byte, bool) {
		return strconv.AppendInt(b, int64(n), 10), n >= 0
	})

	// Signed writes zero.
	Signed = Appended("a number", parseFloat, appendFloat)

	Decimal = Appended("a number of 0 or more", parseFloat,
		func(b []byte, s feed.Scope, x float64) ([]byte, bool) {
			if x == 0 {
				return b, true
			}
			b, ok := appendFloat(b, s, x)
			return b, ok && x > 0
		})

	// Seconds is written whole.
	Seconds = duration(func(b []byte, s feed.Scope, d time.Duration) ([]byte, bool) {
		if d > 0 {
			d = max(time.Second, d.Round(time.Second)/time.Second*time.Second)
		}
		return Span.append(b, s, d)
	})

	// Offset is in seconds with a fraction, and writes zero.
	Offset = duration(appendSeconds)

	// Clock is written as hh:mm:ss.mmm, and writes zero.
	Clock = duration(appendClock)

	// Span is like Offset, but zero is absent.
	Span = duration(func(b []byte, s feed.Scope, d time.Duration) ([]byte, bool) {
		if d == 0 {
			return b, true
		}
		return appendSeconds(b, s, d)
	})
)

func parseFloat(s string) (float64, bool) {
	x, err := strconv.ParseFloat(s, 64)
	return x, err == nil
}

func appendFloat(b []byte, _ feed.Scope, x float64) ([]byte, bool) {
	if x >= 1 && x < 1e15 && x == math.Trunc(x) {
		return strconv.AppendInt(b, int64(x), 10), true // the same, and far quicker
	}
	return strconv.AppendFloat(b, x, 'f', -1, 64), !math.IsNaN(x) && !math.IsInf(x, 0)
}

func appendSeconds(b []byte, _ feed.Scope, d time.Duration) ([]byte, bool) {
	if d < 0 {
		return append(b, d.String()...), false
	}
	b = strconv.AppendInt(b, int64(d/time.Second), 10)
	if fraction := d % time.Second; fraction != 0 {
		point := len(b)
		b = strconv.AppendInt(b, int64(time.Second+fraction), 10) // a 1, and then nine digits
		b[point] = '.'
		b = bytes.TrimRight(b, "0")
	}
	return b, true
}

// The types of dates. Each reads any spelling.
var (
	ISO8601 = date(dates.AppendISO8601)
	RFC822  = date(dates.AppendRFC822)
)

// True is "true" or absent.
var True = Bool("true", "")

func duration(add func([]byte, feed.Scope, time.Duration) ([]byte, bool)) Type[time.Duration] {
	return Appended("a duration in seconds or as h:mm:ss", dates.ParseDuration, add)
}

// textType returns a type of text that is read as it is, and judged by format.
func textType(want string, format func(feed.Scope, string) (string, bool)) Type[string] {
	same := func(s string) (string, bool) { return s, true }
	return Type[string]{Want: want, Parse: same, Format: format}
}

// isUnsafe reports whether following s could run a script. Browsers ignore
// tabs and line ends in a URL, and a data URL can be a whole page.
func isUnsafe(s string) bool {
	if strings.HasPrefix(s, "http") || !strings.Contains(s, ":") {
		return false
	}
	s = strings.Map(func(r rune) rune {
		if r <= ' ' {
			return -1
		}
		return r
	}, strings.TrimSpace(chars.Clean(s)))
	return uri.IsScript(s) || strings.EqualFold(uri.Scheme(s), "data")
}

// Matching returns the type of text for which ok is true.
func Matching(want string, ok func(string) bool) Type[string] {
	return textType(want, func(_ feed.Scope, s string) (string, bool) {
		if s == "" {
			return "", true
		}
		clean := strings.TrimSpace(chars.Clean(s))
		return clean, clean == "" || ok(clean)
	})
}

// OneOf returns the type that has the given values, in any letter case.
func OneOf[T ~string](values ...T) Type[T] {
	names := make([]string, len(values))
	for i, v := range values {
		names[i] = string(v)
	}
	find := func(s string) (T, bool) {
		i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, s) })
		if i >= 0 {
			return values[i], true
		}
		return T(s), s == ""
	}
	want := "one of " + strings.Join(names, ", ")
	return Type[T]{Want: want, Parse: find, Format: func(_ feed.Scope, v T) (string, bool) {
		v, ok := find(strings.TrimSpace(string(v)))
		return string(v), ok
	}}
}

// Whole returns the type of numbers from least to most. Zero is absent, and
// can be read only if it is in that range.
func Whole[T int | int64](least, most T) Type[T] {
	want := fmt.Sprintf("a whole number from %d to %d", least, most)
	if most >= math.MaxInt32 {
		want = fmt.Sprintf("a whole number of %d or more", least)
	}
	parse := func(s string) (T, bool) {
		if whole, fraction, _ := strings.Cut(s, "."); strings.Trim(fraction, "0") == "" {
			s = whole
		}
		n, err := strconv.ParseInt(s, 10, 64)
		return T(n), err == nil && int64(least) <= n && n <= int64(most)
	}
	return Appended(want, parse, func(b []byte, _ feed.Scope, n T) ([]byte, bool) {
		if n == 0 {
			return b, true
		}
		return strconv.AppendInt(b, int64(n), 10), least <= n && n <= most
	})
}

// Bool returns the type that is written as yes or no, either of which may be
// "" for absent. It reads the spellings of feeds and of databases.
func Bool(yes, no string) Type[bool] {
	return Type[bool]{
		Want: "true or false",
		Format: func(_ feed.Scope, b bool) (string, bool) {
			if b {
				return yes, true
			}
			return no, true
		},
		Parse: func(s string) (value, ok bool) {
			switch strings.ToLower(s) {
			case "true", "yes", "t", "y", "1", "explicit":
				return true, true
			case "false", "no", "f", "n", "0", "clean":
				return false, true
			}
			return false, false
		},
	}
}

// Optional returns t for a pointer, which is absent if it is nil.
func Optional[T any](t Type[T]) Type[*T] {
	parse := func(s string) (*T, bool) {
		v, ok := t.Parse(s)
		return &v, ok
	}
	return Appended(t.Want, parse, func(b []byte, s feed.Scope, p *T) ([]byte, bool) {
		if p == nil {
			return b, true
		}
		return t.Append(b, s, *p)
	})
}

// Joined returns the type of a list of t with comma between. It reads a
// comma with or without space around it.
func Joined[T any](t Type[T], comma string) Type[[]T] {
	parse := func(s string) (list []T, ok bool) {
		for text := range strings.SplitSeq(s, ",") {
			text = strings.TrimSpace(text)
			if text == "" {
				continue
			}
			v, ok := t.Parse(text)
			if !ok {
				return nil, false
			}
			list = append(list, v)
		}
		return list, true
	}
	return Appended(t.Want, parse, func(b []byte, s feed.Scope, list []T) ([]byte, bool) {
		start, end := len(b), len(b)
		for _, v := range list {
			at := len(b)
			longer, ok := t.Append(b, s, v)
			if !ok {
				return append(longer[:start], longer[at:]...), false
			}
			if len(longer) > at {
				b, end = append(longer, comma...), len(longer)
			}
		}
		return b[:end], true
	}).Split()
}

func date(add func([]byte, time.Time) []byte) Type[time.Time] {
	parse := func(s string) (time.Time, bool) {
		t, err := feed.ParseDate(s)
		return t, err == nil
	}
	return Appended("a date in the years 1 to 9999", parse,
		func(b []byte, _ feed.Scope, t time.Time) ([]byte, bool) {
			switch {
			case t.IsZero():
				return b, true
			case dates.CanWrite(t):
				return add(b, t), true
			}
			return t.UTC().AppendFormat(b, time.RFC3339), false
		})
}

func appendClock(b []byte, _ feed.Scope, d time.Duration) ([]byte, bool) {
	if d < 0 {
		return append(b, d.String()...), false
	}
	if d < 10*time.Hour {
		b = append(b, '0')
	}
	b = strconv.AppendInt(b, int64(d/time.Hour), 10) // it may be over 23
	return time.Time{}.Add(d).AppendFormat(b, ":04:05.000"), true
}

// MainEnclosure returns the index of the file that podcast tags describe, and
// that RSS 2.0 has as the enclosure: the first audio or video, or else the first.
func MainEnclosure(files []feed.Enclosure) int {
	return max(0, slices.IndexFunc(files, func(e feed.Enclosure) bool {
		return mediatype.IsPlayable(e.Type, e.URL)
	}))
}
