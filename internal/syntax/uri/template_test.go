package uri

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestKeepBraces(t *testing.T) {
	const site = "https://example.com"
	for ref, want := range map[string]string{
		"/find?q={searchTerms}&p={startPage?}": "/find?q={searchTerms}&p={startPage?}",
		"/é f{?query,author}":                  "/%C3%A9%20f{?query,author}",
		"/?filter=%7B%7D&q={searchTerms}":      "/?filter=%7B%7D&q={searchTerms}",
		"/{a}/../{b}":                          "/%7Bb%7D",
	} {
		assert.Equal(t, site+want, KeepBraces(Resolve(site, ref), ref))
	}
}
