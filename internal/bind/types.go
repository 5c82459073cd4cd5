package bind

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/chars"
	"github.com/feed/feed/internal/sqlvalue"
	"github.com/feed/feed/internal/uri"
	"github.com/feed/feed/internal/valid"
)

// The types of text. Each is written without space around it.
var (
	String = Matching("text", func(string) bool { return true })

	// Reference is text that a reader might follow as a URL.
	Reference = Matching("a safe reference", func(s string) bool { return !isUnsafe(s) })

	// IRI is a name, such as a scheme's, and so is never resolved.
	IRI = Matching("a safe, absolute URI", func(s string) bool { return uri.IsIRI(s) && !isUnsafe(s) })

	Language = Matching("a language tag such as en or pt-BR", valid.Language)

	MediaType = Matching("a media type such as audio/mpeg", valid.MediaType)

	Email = Type[string]{Want: "an email address", Parse: same, Format: func(s feed.Scope, address string) (string, bool) {
		if address, _ = String.Format(s, address); address == "" {
			return "", true
		}
		return valid.ASCIIEmail(address)
	}}

	// URL is written absolute and escaped.
	URL = Type[string]{Want: "a safe, valid URL", Parse: same, Format: func(s feed.Scope, ref string) (string, bool) {
		if chars.IsBlank(ref) {
			return "", true
		}
		if url := s.URL(ref); url != "" && !isUnsafe(url) {
			return url, true
		}
		return ref, false
	}}

	// ID is an item's, and is written as the item's own is.
	ID = Type[string]{Want: "a safe ID", Parse: same, Format: func(s feed.Scope, id string) (string, bool) {
		return s.ID(id), !isUnsafe(id)
	}}

	// Words is a list with commas between. gPodder needs a space after each.
	Words = Joined(Matching("words without commas", func(s string) bool { return !strings.Contains(s, ",") }), ", ")
)

// The types of numbers. Zero is absent, unless a comment says otherwise.
var (
	Int   = Whole[int](0, math.MaxInt)
	Int64 = Whole[int64](0, math.MaxInt64)

	// Count writes zero.
	Count = Type[int]{Want: Int.Want, Parse: Int.Parse, Format: func(_ feed.Scope, n int) (string, bool) {
		return strconv.Itoa(n), n >= 0
	}}

	// Signed writes zero.
	Signed = Type[float64]{
		Want: "a number",
		Format: func(_ feed.Scope, x float64) (string, bool) {
			return strconv.FormatFloat(x, 'f', -1, 64), !math.IsNaN(x) && !math.IsInf(x, 0)
		},
		Parse: func(s string) (float64, bool) {
			x, err := strconv.ParseFloat(s, 64)
			return x, err == nil
		},
	}

	Decimal = Type[float64]{Want: "a number of 0 or more", Parse: Signed.Parse, Format: func(s feed.Scope, x float64) (string, bool) {
		if x == 0 {
			return "", true
		}
		text, ok := Signed.Format(s, x)
		return text, ok && x > 0
	}}

	// Seconds is written whole.
	Seconds = Type[time.Duration]{Want: wantDuration, Parse: parseDuration, Format: func(_ feed.Scope, d time.Duration) (string, bool) {
		if d == 0 {
			return "", true
		} else if d < 0 {
			return d.String(), false
		}
		return strconv.FormatInt(max(1, int64(d.Round(time.Second)/time.Second)), 10), true
	}}

	// Offset is in seconds with a fraction, and writes zero.
	Offset = Type[time.Duration]{Want: wantDuration, Parse: parseDuration, Format: func(_ feed.Scope, d time.Duration) (string, bool) {
		if d < 0 {
			return d.String(), false
		}
		return strings.TrimSuffix(strings.TrimRight(fmt.Sprintf("%d.%09d", d/time.Second, d%time.Second), "0"), "."), true
	}}

	// Clock is written as hh:mm:ss.mmm, and writes zero.
	Clock = Type[time.Duration]{Want: wantDuration, Parse: parseDuration, Format: formatClock}

	// Span is like Offset, but zero is absent.
	Span = Type[time.Duration]{Want: wantDuration, Parse: parseDuration, Format: func(s feed.Scope, d time.Duration) (string, bool) {
		if d == 0 {
			return "", true
		}
		return Offset.Format(s, d)
	}}
)

// The types of dates. Each reads any spelling.
var (
	ISO8601 = date(feed.FormatISO8601)
	RFC822  = date(feed.FormatRFC822)
)

// True is "true" or absent.
var True = Bool("true", "")

const wantDuration = "a duration in seconds or as h:mm:ss"

func same(s string) (string, bool) { return s, true }

// isUnsafe reports whether following s could run a script. Browsers ignore
// tabs and line ends in a URL, and a data URL can be a whole page.
func isUnsafe(s string) bool {
	if strings.HasPrefix(s, "http") {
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
	return Type[string]{Want: want, Parse: same, Format: func(_ feed.Scope, s string) (string, bool) {
		clean := strings.TrimSpace(chars.Clean(s))
		return clean, clean == "" || ok(clean)
	}}
}

// OneOf returns the type that has the given values, in any letter case.
func OneOf[T ~string](values ...T) Type[T] {
	names := make([]string, len(values))
	for i, v := range values {
		names[i] = string(v)
	}
	find := func(s string) (T, bool) {
		if i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, s) }); i >= 0 {
			return values[i], true
		}
		return T(s), s == ""
	}
	return Type[T]{Want: "one of " + strings.Join(names, ", "), Parse: find, Format: func(_ feed.Scope, v T) (string, bool) {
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
	return Type[T]{
		Want: want,
		Format: func(_ feed.Scope, n T) (string, bool) {
			if n == 0 {
				return "", true
			}
			return strconv.FormatInt(int64(n), 10), least <= n && n <= most
		},
		Parse: func(s string) (T, bool) {
			if whole, fraction, _ := strings.Cut(s, "."); strings.Trim(fraction, "0") == "" {
				s = whole
			}
			n, err := strconv.ParseInt(s, 10, 64)
			return T(n), err == nil && int64(least) <= n && n <= int64(most)
		},
	}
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
	return Type[*T]{
		Want: t.Want,
		Format: func(s feed.Scope, p *T) (string, bool) {
			if p == nil {
				return "", true
			}
			return t.Format(s, *p)
		},
		Parse: func(s string) (*T, bool) {
			v, ok := t.Parse(s)
			return &v, ok
		},
	}
}

// Joined returns the type of a list of t with comma between. It reads a
// comma with or without space around it.
func Joined[T any](t Type[T], comma string) Type[[]T] {
	return Type[[]T]{
		Want: t.Want,
		Format: func(s feed.Scope, list []T) (string, bool) {
			var texts []string
			for _, v := range list {
				if text, ok := t.Format(s, v); !ok {
					return text, false
				} else if text != "" {
					texts = append(texts, text)
				}
			}
			return strings.Join(texts, comma), true
		},
		Parse: func(s string) (list []T, ok bool) {
			for text := range strings.SplitSeq(s, ",") {
				if text = strings.TrimSpace(text); text == "" {
					continue
				}
				v, ok := t.Parse(text)
				if !ok {
					return nil, false
				}
				list = append(list, v)
			}
			return list, true
		},
	}
}

func date(format func(time.Time) string) Type[time.Time] {
	return Type[time.Time]{
		Want: "a date in the years 1 to 9999",
		Format: func(_ feed.Scope, t time.Time) (string, bool) {
			if t.IsZero() {
				return "", true
			}
			year := t.UTC().Year()
			return format(t), 1 <= year && year <= 9999
		},
		Parse: func(s string) (time.Time, bool) {
			t, err := feed.ParseDate(s)
			return t.UTC(), err == nil
		},
	}
}

func formatClock(_ feed.Scope, d time.Duration) (string, bool) {
	if d < 0 {
		return d.String(), false
	}
	ms := d.Milliseconds()
	return fmt.Sprintf("%02d:%02d:%02d.%03d", ms/3_600_000, ms/60_000%60, ms/1000%60, ms%1000), true
}

// parseDuration reads what a column of durations may hold, which takes in
// the spellings of feeds: 3723, 3723.5, 62:03 and 1:02:03.
func parseDuration(s string) (time.Duration, bool) {
	var v sqlvalue.Value
	if v.Scan(s) != nil {
		return 0, false
	}
	d, err := v.Duration()
	return d, err == nil
}
