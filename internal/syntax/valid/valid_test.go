package valid

import (
	"mime"
	"net/mail"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestASCIIEmail(t *testing.T) {
	for given, want := range map[string]string{
		"ann@example.com": "ann@example.com", "ann@bücher.example": "ann@xn--bcher-kva.example",
		"ann@[1.2.3.4]": "", "Ann <ann@example.com>": "", "ann": "", "ann@": "", "a..b@example.com": "",
		"ann@example..com": "",
	} {
		got, ok := ASCIIEmail(given)
		if assert.Equal(t, want != "", ok, given) && ok {
			assert.Equal(t, want, got)
		}
	}
}

// What passes here must pass the standard library's parsers, which allow more.
func FuzzValid(f *testing.F) {
	for _, s := range []string{"ann@example.com", ".ann@example.com", "audio/mpeg", `audio/ogg; codecs="opus"`} {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, s string) {
		if Email(s) {
			_, err := mail.ParseAddress(s)
			assert.NoError(t, err)
		}
		if MediaType(s) && !strings.Contains(s, ";") { // package mime refuses a repeated parameter
			_, _, err := mime.ParseMediaType(s)
			assert.NoError(t, err)
		}
	})
}
