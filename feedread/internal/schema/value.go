package schema

import (
	"math"
	"net/mail"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/lazy"
	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/htmlscan"
	"github.com/feed/feed/internal/syntax/iso"
	"github.com/feed/feed/internal/syntax/valid"
	"github.com/feed/feed/internal/syntax/xmltree"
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
	text     = &rule{text: &syntax{}}
	nonEmpty = text.and(checkNotBlank)
	plain    = text.and(checkPlain) // readers show any markup in it as it stands

	count    = integer(0, math.MaxInt64, "a whole number")
	positive = integer(1, math.MaxInt64, "a whole number above 0")
	signed   = integer(math.MinInt64, math.MaxInt64, "an integer")
	quantity = decimal(0, math.MaxFloat64, "a decimal number of 0 or more")
	number   = decimal(-math.MaxFloat64, math.MaxFloat64, "a decimal number")
	boolean  = oneOf("true", "false")

	address = leaf(codes.BadEmail, "a plain email address", isAddress, bareAddress)
	mailbox = leaf(codes.BadEmail, "an email address like ann@example.com (Ann)", isMailbox, nil)

	language = leaf(codes.BadLanguage, "a language tag such as en or pt-BR", isLanguage,
		strings.NewReplacer("_", "-").Replace)
	mediaType = leaf(codes.BadType, "a media type such as audio/mpeg", isMediaType, nil)
)

func isSpace(c rune) bool { return c <= ' ' }

func checkNotBlank(w *walker, n *xmltree.Node) bool {
	if len(n.Children) == 0 && chars.IsBlank(n.Text) { // HasText is true of empty CDATA
		w.warn(codes.EmptyElement, n, "%s is empty", n)
	}
	return true
}

func checkPlain(w *walker, n *xmltree.Node) bool {
	// In RSS, a hexadecimal reference is the way to say that the text is not HTML.
	if htmlscan.FindMarkup(n.Text) != "" && !strings.Contains(n.Source, "&#x") {
		w.warn(codes.HTMLInText, n, "%s is plain text, but %q has HTML in it",
			n, strings.TrimSpace(n.Text))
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
	isWord := func(s string) bool { return slices.Contains(words, s) }
	return leaf(codes.BadValue, want, isWord, func(s string) string { return findFold(words, s) })
}

// findFold returns the word that equals s in any letter case, or "".
func findFold(words []string, s string) string {
	for _, word := range words {
		if strings.EqualFold(word, s) {
			return word
		}
	}
	return ""
}

// maxPatterned bounds the values that are matched with patterns, which are slow on long text.
const maxPatterned = 8 << 10

// matching returns the rule for a value that matches the whole of a pattern.
func matching(want, pattern string) *rule {
	re := lazy.Regexp(`^(?:` + pattern + `)$`)
	return leaf(codes.BadValue, want, func(s string) bool {
		return len(s) <= maxPatterned && re().MatchString(s)
	}, nil)
}

// atMost returns the rule for text of up to n characters.
func atMost(n int) *rule {
	return leaf(codes.TooLong, "within "+strconv.Itoa(n)+" characters", func(s string) bool {
		return len(s) <= n || utf8.RuneCountInString(s) <= n
	}, nil)
}

func integer(least, most int64, want string) *rule {
	return leaf(codes.BadNumber, want, func(s string) bool {
		n, err := strconv.ParseInt(s, 10, 64)
		return err == nil && least <= n && n <= most
	}, func(s string) string {
		return strings.TrimSuffix(strings.TrimSuffix(s, "px"), ".0")
	})
}

// decimal returns the rule for a number within bounds, with a leading digit and no exponent.
func decimal(least, most float64, want string) *rule {
	return leaf(codes.BadNumber, want, func(s string) bool {
		digits := strings.TrimLeft(s, "+-")
		if strings.HasPrefix(digits, ".") || strings.Trim(digits, "0123456789.") != "" {
			return false
		}
		f, err := strconv.ParseFloat(s, 64)
		return err == nil && least <= f && f <= most
	}, nil)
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
	isPrivate := strings.HasPrefix(s, "x-") || strings.HasPrefix(s, "i-") // or grandfathered
	return valid.Language(s) && (isPrivate || iso.IsLanguage(s))
}

func isMediaType(s string) bool {
	kind, params, hasParams := strings.Cut(s, ";")
	if hasParams {
		s = strings.TrimRight(kind, " ") + ";" + params
	}
	return valid.MediaType(s) && !strings.HasSuffix(s, ";")
}
