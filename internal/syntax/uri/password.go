package uri

import (
	"html"
	"net/url"
	"strings"

	"github.com/feed/feed/internal/lazy"
)

// userAndPassword matches the user and password of a URL inside other text.
var userAndPassword = lazy.Regexp(`://[^\s/?#"<>\\:]*:[^\s/?#"<>\\]*@`)

// WithoutPasswords removes the user and password from each URL in text.
func WithoutPasswords(text string) string {
	if !strings.Contains(text, "@") {
		return text
	}
	return userAndPassword().ReplaceAllLiteralString(text, "://")
}

// WithoutPasswordOf removes from a document the user and password of one URL,
// however they are escaped. Any others stay: they are the author's own text, or
// part of an item's ID.
func WithoutPasswordOf(address string, document []byte) []byte {
	decoded := func(s string) string {
		s = html.UnescapeString(s)
		if plain, err := url.PathUnescape(s); err == nil {
			return plain
		}
		return s
	}
	own := decoded(userAndPassword().FindString(address))
	if own == "" {
		return document
	}
	return userAndPassword().ReplaceAllFunc(document, func(found []byte) []byte {
		if decoded(string(found)) == own {
			return []byte("://")
		}
		return found
	})
}
