package schema

import (
	"math"
	"net/mail"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	bcp47 "golang.org/x/text/language"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/dates"
	"github.com/feed/feed/internal/htmlscan"
	"github.com/feed/feed/internal/lazy"
	"github.com/feed/feed/internal/uri"
	"github.com/feed/feed/internal/valid"
	"github.com/feed/feed/internal/xmltree"
)

// A syntax is the form that an element's text or an attribute's value must have.
type syntax struct {
	code, want string              // for a problem: its code, and the form in words
	valid      func(string) bool   // nil allows any text
	respell    func(string) string // if not nil, the value that was clearly meant, or ""
	exact      bool                // white space around the value is not allowed
}

// leaf returns the rule for an element or an attribute that has only a value.
func leaf(code, want string, valid func(string) bool, respell func(string) string) *rule {
	return &rule{text: &syntax{code: code, want: want, valid: valid, respell: respell}}
}

// exact returns a rule like r that allows no white space around the value.
func exact(r *rule) *rule {
	s := *r.text
	s.exact = true
	return &rule{text: &s, more: r.more}
}

var (
	text = &rule{text: &syntax{}}

	// filled is text that should not be blank.
	filled = text.and(func(w *walker, n *xmltree.Node) bool {
		if !n.HasText && len(n.Children) == 0 {
			w.doubt(feed.Warning, "empty-element", n, "%s is empty", n)
		}
		return true
	})

	// plain is text in which readers show markup as it stands.
	plain = text.and(checkPlain)

	count    = integer(0, math.MaxInt64, "a whole number")
	positive = integer(1, math.MaxInt64, "a whole number above 0")
	signed   = integer(math.MinInt64, math.MaxInt64, "an integer")
	quantity = decimal(0, math.MaxFloat64, "a decimal number of 0 or more")
	number   = decimal(-math.MaxFloat64, math.MaxFloat64, "a decimal number")
	boolean  = oneOf("true", "false")

	rfc822 = leaf("bad-date", "a date like Mon, 02 Jan 2006 15:04:05 +0000", func(s string) bool {
		_, err := dates.ParseRFC822(s)
		return err == nil
	}, redate(feed.FormatRFC822))
	rfc3339 = exact(isoDate("a date like 2006-01-02T15:04:05Z", `-\d\d-\d\dT`+hours+`:\d\d:\d\d(\.\d+)?`+zone))
	w3cDate = isoDate("a date like 2006-01-02 or 2006-01-02T15:04:05Z", `(-\d\d(-\d\d(`+clock+zone+`)?)?)?`)
	anyZone = isoDate("a date like 2006-01-02 or 2006-01-02T15:04:05", `(-\d\d(-\d\d(`+clock+zone+`?)?)?)?`)

	// Only Atom allows characters outside ASCII in a URL.
	absolute = leaf("bad-url", "a valid absolute URL", isURL, repairURL)
	webURL   = leaf("bad-url", "a valid http or https URL", func(s string) bool {
		return uri.IsWeb(s) && isURL(s)
	}, repairURL)
	iri       = leaf("bad-url", "a valid absolute URI", isIRI, repairURL)
	reference = leaf("bad-url", "a valid URL", isReference, repairURL)

	address = leaf("bad-email", "a plain email address", isAddress, bareAddress)
	mailbox = leaf("bad-email", "an email address like ann@example.com (Ann)", isMailbox, nil)

	language = leaf("bad-language", "a language tag such as en or pt-BR", isLanguage, func(s string) string {
		return strings.ReplaceAll(s, "_", "-")
	})
	mediaType = leaf("bad-type", "a media type such as audio/mpeg", isMediaType, nil)
)

func checkPlain(w *walker, n *xmltree.Node) bool {
	// In RSS, a hexadecimal reference is the way to say that the text is not HTML.
	if markup := htmlscan.FindMarkup(n.Text); markup != "" && !strings.Contains(n.Source, "&#x") {
		w.doubt(feed.Warning, "html-in-text", n, "%s is plain text, but has %q in it", n, markup)
	}
	return true
}

// oneOf returns the rule for a value from a list. Letter case is respelled.
func oneOf(words ...string) *rule {
	last := len(words) - 1
	want := words[last]
	if last > 0 {
		want = strings.Join(words[:last], ", ") + " or " + want
	}
	return leaf("bad-value", want, func(s string) bool { return slices.Contains(words, s) }, func(s string) string {
		return findFold(words, s)
	})
}

// findFold returns the word that equals s in any letter case, or "".
func findFold(words []string, s string) string {
	if i := slices.IndexFunc(words, func(w string) bool { return strings.EqualFold(w, s) }); i >= 0 {
		return words[i]
	}
	return ""
}

// matching returns the rule for a value that matches the whole of a pattern.
func matching(want, pattern string) *rule { return leaf("bad-value", want, matches(pattern), nil) }

// maxPatterned bounds the values that are matched with patterns, which are slow on long text.
const maxPatterned = 8 << 10

func matches(pattern string) func(string) bool {
	re := lazy.Regexp(`^(?:` + pattern + `)$`)
	return func(s string) bool { return len(s) <= maxPatterned && re().MatchString(s) }
}

// atMost returns the rule for text of up to n characters.
func atMost(n int) *rule {
	return leaf("too-long", "within "+strconv.Itoa(n)+" characters", func(s string) bool {
		return len(s) <= n || utf8.RuneCountInString(s) <= n
	}, nil)
}

func integer(least, most int64, want string) *rule {
	return leaf("bad-number", want, func(s string) bool {
		n, err := strconv.ParseInt(s, 10, 64)
		return err == nil && least <= n && n <= most
	}, func(s string) string {
		return strings.TrimSuffix(strings.TrimSuffix(s, "px"), ".0")
	})
}

func decimal(least, most float64, want string) *rule {
	return leaf("bad-number", want, func(s string) bool { return isDecimal(s, least, most) }, nil)
}

// isDecimal reports whether s is a number within bounds, with a leading digit and no exponent.
func isDecimal(s string, least, most float64) bool {
	digits := strings.TrimLeft(s, "+-")
	if digits == "" || digits[0] == '.' || strings.Trim(digits, "0123456789.") != "" {
		return false
	}
	f, err := strconv.ParseFloat(s, 64)
	return err == nil && !strings.ContainsAny(s, "eExX_") && least <= f && f <= most
}

const (
	hours = `([01]\d|2[0-3])`
	clock = `T` + hours + `:\d\d(:\d\d(\.\d+)?)?`
	zone  = `(Z|[+-]\d\d:\d\d)`
)

// isoDate returns the rule for a profile of ISO 8601. The pattern is for what follows the year.
func isoDate(want, pattern string) *rule {
	hasForm := matches(`\d\d\d\d` + pattern)
	return leaf("bad-date", want, func(s string) bool {
		_, err := dates.ParseISO8601(s)
		return err == nil && hasForm(s)
	}, redate(feed.FormatISO8601))
}

func redate(format func(time.Time) string) func(string) string {
	return func(s string) string {
		t, err := dates.Parse(s)
		if err != nil {
			return ""
		}
		return format(t)
	}
}

func repairURL(s string) string { return uri.Resolve("", s) }

func isURL(s string) bool {
	return uri.IsPlain(s) || s != "" && uri.Resolve("", s) == s && isIRI(s)
}

func isIRI(s string) bool {
	if uri.IsPlain(s) {
		return true
	}
	needsHost := strings.EqualFold(uri.Scheme(s), "ftp")
	return uri.IsIRI(s) && schemeFault(s) == "" && (!needsHost || uri.HasHost(s))
}

// isReference reports whether s is an IRI, which may be relative.
func isReference(s string) bool {
	switch {
	case uri.Scheme(s) != "":
		return isIRI(s)
	case strings.HasPrefix(s, "//"):
		return uri.IsIRI("https:" + s)
	}
	first, _, _ := strings.Cut(s, "/")
	return !strings.HasPrefix(first, ":") && uri.IsIRI("https://host/"+s)
}

const uriChars = `[\w;/?:@&=+$.!~*'()%,-]*`

var (
	isTag  = matches(`tag:([a-z0-9._-]+@)?[a-z0-9.-]+,\d{4}(-\d\d){0,2}:` + uriChars + `(#` + uriChars + `)?`)
	isUUID = matches(`(?i:urn:uuid:)[[:xdigit:]]{8}(-[[:xdigit:]]{4}){4}[[:xdigit:]]{8}`)
	isURN  = matches(`(?i:urn):[a-zA-Z0-9][a-zA-Z0-9-]{1,31}:([\w()+,.:=@;$!*'-]|%[[:xdigit:]]{2})+`)
)

// schemeFault returns the form that a tag URI or a URN should have, if s is one that lacks it.
func schemeFault(s string) (want string) {
	switch start := strings.ToLower(s[:min(len(s), len("urn:uuid:"))]); {
	case strings.HasPrefix(start, "tag:") && !isTag(s):
		return "tag:example.com,2024:name"
	case start == "urn:uuid:" && !isUUID(s):
		return "urn:uuid:60a76c80-d399-11d9-b93c-0003939e0af6"
	case strings.HasPrefix(start, "urn:") && start != "urn:uuid:" && !isURN(s):
		return "urn:kind:name, with only letters, digits and hyphens in the kind"
	}
	return ""
}

func isAddress(s string) bool {
	s, ok := valid.ASCIIEmail(s)
	return ok && strings.Contains(s[strings.IndexByte(s, '@'):], ".")
}

// bareAddress returns the address in "mailto:ann@example.com" or "Ann <ann@example.com>".
func bareAddress(s string) string {
	a, err := mail.ParseAddress(strings.TrimPrefix(s, "mailto:"))
	if err != nil {
		return ""
	}
	return a.Address
}

// isMailbox reports whether s is an address, which may be followed by a name in parentheses.
func isMailbox(s string) bool {
	address, name, hasName := strings.Cut(strings.TrimPrefix(s, "mailto:"), "(")
	address, _, _ = strings.Cut(address, "?")
	return isAddress(strings.TrimSpace(address)) && (!hasName || strings.HasSuffix(name, ")"))
}

func isLanguage(s string) bool {
	if !valid.Language(s) {
		return false
	}
	primary, _, _ := strings.Cut(s, "-")
	_, err := bcp47.ParseBase(primary)
	return err == nil || len(primary) == 1 // "x" and "i" start private and grandfathered tags
}

func isMediaType(s string) bool {
	kind, params, hasParams := strings.Cut(s, ";")
	if hasParams {
		s = strings.TrimRight(kind, " ") + ";" + params
	}
	return valid.MediaType(s) && !strings.HasSuffix(s, ";")
}
