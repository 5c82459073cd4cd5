// Package valid has the rules for short values that both the model and the
// extension modules write.
package valid

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/feed/feed/internal/syntax/uri"
)

// Language reports whether tag has the form of a language tag.
func Language(tag string) bool {
	for sub := range strings.SplitSeq(tag, "-") {
		if len(sub) > 8 || !ConsistsOf(sub, "") {
			return false
		}
	}
	primary, _, more := strings.Cut(tag, "-")
	if primary == "x" || primary == "i" { // a private or grandfathered tag, such as i-klingon
		return more
	}
	return (len(primary) == 2 || len(primary) == 3) && !strings.ContainsAny(primary, "0123456789")
}

// Email reports whether s is a bare address in ASCII.
func Email(s string) bool {
	allowed, atStart := uint8(inLocal), true // of the address, the domain, or a piece after a dot
	for i := range len(s) {
		switch c := s[i]; {
		case emailClass[c]&allowed != 0:
			atStart = false
		case atStart:
			return false
		case c == '.':
			atStart = true
		case c == '@' && allowed == inLocal:
			allowed, atStart = inDomain, true
		default:
			return false
		}
	}
	return allowed == inDomain && !atStart
}

// The parts of an email address in which a character may stand.
const inLocal, inDomain = 1, 2

// emailClass is a table because Check reads the address of every item's author.
var emailClass = func() (class [256]uint8) {
	for c := range byte(utf8.RuneSelf) {
		if ConsistsOf(string(rune(c)), "-") {
			class[c] = inLocal | inDomain
		} else if strings.IndexByte("+_'!#$%&*/=?^`{|}~", c) >= 0 {
			class[c] = inLocal
		}
	}
	return class
}()

// ASCIIEmail returns an address with its domain in punycode, and whether it is then valid.
func ASCIIEmail(s string) (string, bool) {
	local, domain, _ := strings.Cut(s, "@")
	if address := local + "@" + uri.ASCIIHost(domain); Email(address) {
		return address, true
	}
	return s, false
}

// MediaType reports whether s is a type and a subtype, perhaps with parameters.
func MediaType(s string) bool {
	s, params, hasParams := strings.Cut(s, ";")
	kind, subtype, _ := strings.Cut(s, "/")
	return ConsistsOf(kind, "!#$&^_.+-") && ConsistsOf(subtype, "!#$&^_.+-") &&
		(!hasParams || mediaParams.MatchString(params))
}

var mediaParams = regexp.MustCompile(`^( *[\w.+-]+=([\w.+-]+|"[ !#-~]*")(;|$))+$`)

// Word reports whether s can be the registered name of a link relation.
func Word(s string) bool { return ConsistsOf(s, ".-_") }

// ConsistsOf reports whether s is not empty and has only ASCII letters,
// digits and the given punctuation.
func ConsistsOf(s, punctuation string) bool {
	for i := range len(s) {
		c := s[i]
		isAlphanumeric := ('a' <= c|0x20 && c|0x20 <= 'z') || ('0' <= c && c <= '9')
		if !isAlphanumeric && strings.IndexByte(punctuation, c) < 0 {
			return false
		}
	}
	return s != ""
}
