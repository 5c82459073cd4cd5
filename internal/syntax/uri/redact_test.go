package uri

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestRedact(t *testing.T) {
	for given, want := range map[string]string{
		"":                    "",
		"https://example.com": "https://example.com",
		"https://ann:secret@example.com/a?secret#b": "https://example.com/a",
		"https://secret@example.com:8080/a#secret":  "https://example.com:8080/a",
		"https://ann@a.example:secret@[::1]/a":      "https://[::1]/a",
		"https://ann:se/cr?et@example.com/a?secret": "https://example.com/a",
		"https://example.com:8080/@ann?a=b@c":       "https://example.com:8080/@ann",
		"feed:https://ann:secret@example.com/":      "feed:https://example.com/",
		"ann:secret@example.com/a?next=http://b":    "example.com/a",
		"//ann:secret@example.com/a":                "//example.com/a",
		"feeds/@ann.xml":                            "feeds/@ann.xml",
	} {
		assert.Equal(t, want, Redact(given), given)
	}
	assert.Equal(t, "https://example.com/a?b#c", WithoutUser("https://ann:secret@example.com/a?b#c"))
}
