package uri

import (
	"html"
	"net/url"
	"strings"

	"github.com/feed/feed/internal/lazy"
)

// userAndPassword matches the user and password of a URL inside other text.
// In HTML, the password may have a character reference.
var userAndPassword = lazy.Regexp(`://[^\s/?#"<>\\:]*:(?:&#|[^\s/?#"<>\\])*@`)

// WithoutPasswords removes the user and password from each URL in text.
func WithoutPasswords(text string) string {
	if !strings.Contains(text, "@") {
		return text
	}
	return userAndPassword().ReplaceAllLiteralString(text, "://")
}

// WithoutPasswordOf removes from text the user and password of one URL, however
// they are escaped. Any others stay: they are the author's own text, or part of
// an item's ID.
func WithoutPasswordOf(address, text string) string {
	if !strings.Contains(text, "@") {
		return text
	}
	decoded := func(s string) string {
		s = html.UnescapeString(s)
		if plain, err := url.PathUnescape(s); err == nil {
			return plain
		}
		return s
	}
	own := decoded(userAndPassword().FindString(address))
	if own == "" {
		return text
	}
	text = strings.ReplaceAll(text, own, "://") // the pattern would stop at a space or a slash
	return userAndPassword().ReplaceAllStringFunc(text, func(found string) string {
		if decoded(found) == own {
			return "://"
		}
		return found
	})
}
