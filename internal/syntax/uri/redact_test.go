package uri

import (
	"encoding/base64"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestRedact(t *testing.T) {
	for given, want := range map[string]string{
		"":                    "",
		"https://example.com": "https://example.com",
		"https://ann:secret@example.com/a?secret#b":       "https://example.com/a",
		"https://secret@example.com:8080/a#secret":        "https://example.com:8080/a",
		"https://ann@a.example:secret@[::1]/a":            "https://[::1]/a",
		"https://ann:se/cr?et@example.com/a?secret":       "https://example.com/a",
		"https://example.com:8080/@ann?a=b@c":             "https://example.com:8080/@ann",
		"feed:https://ann:secret@example.com/":            "feed:https://example.com/",
		"ann:secret@example.com/a?next=http://b":          "example.com/a",
		"//ann:secret@example.com/a":                      "//example.com/a",
		"https://a.example/members/f3a9c1d7e5b2/feed.xml": "https://a.example/members/…/feed.xml",
		"https://a.example/feed-mvkqzrtwpxjdhbnc.xml":     "https://a.example/…",
		"https://a.example/f3a9c1%64%37e5b2/":             "https://a.example/…/",
		"https://a.example/feed;token=abc":                "https://a.example/…",
		"https://averylongnameforahost1.example/a":        "https://averylongnameforahost1.example/a",
		"https://www.blogger.com/feeds/1234567890123/":    "https://www.blogger.com/feeds/1234567890123/",
		"https://notblogger.com/feeds/1234567890123/":     "https://notblogger.com/feeds/…/",
		"a.example/f3a9c1d7e5b2":                          "a.example/…",
		"feeds/@ann.xml":                                  "feeds/@ann.xml",
	} {
		assert.Equal(t, want, Redact(given), given)
	}
	assert.Equal(t, "https://example.com/a?b#c", WithoutUser("https://ann:secret@example.com/a?b#c"))
}

func TestRedactAll(t *testing.T) {
	for given, want := range map[string]string{
		"no URL": "no URL",
		"://://": "://://",
		`Get "https://a.example/f3a9c1d7e5b2/x?k=1": EOF`:  `Get "https://a.example/…/x": EOF`,
		"postgres://ann:pw@db/x: see (http://b/?token=1).": "postgres://db/x: see (http://b/).",
	} {
		assert.Equal(t, want, RedactAll(given))
		assert.Equal(t, want, RedactAll(want))
	}
}

func TestMayBePrivate(t *testing.T) {
	for given, want := range map[string]bool{
		"":                            false,
		"https://ann@a.example/":      true,
		"https://a.example/?apiKey=1": true,
		"https://a.example/?a=1&amp;X-Amz-Signature=1":                     true,
		"https://a.example/?url=http%3A%2F%2Fb%2F%3Ftoken%3D1":             true,
		"https://a.example/0f8fad5b-d9cb-469f-a165-70867728950e":           true,
		"https://www.youtube.com/feed?token=1":                             true,
		"https://youtube.com.a.example/f3a9c1d7e5b2":                       true,
		"https://bsky.app/profile/did:plc:f3a9c1d7e5b24680aa17/rss":        false,
		"https://a.example/?author=ann&keywords=key":                       false,
		"https://a.example/tag/token/feed":                                 false,
		"https://a.example/top-10s-of-the-1990s/feed":                      false,
		"https://a.example/tag/%D0%BD%D0%BE%D0%B2%D0%BE%D1%81%D1%82%D0%B8": false,
	} {
		assert.Equal(t, want, MayBePrivate(given), given)
	}
}

func TestRandomTokensAreFound(t *testing.T) {
	random, token, missed := rand.NewChaCha8([32]byte{}), make([]byte, 16), 0
	for range 10_000 {
		_, _ = random.Read(token)
		if !MayBePrivate("https://a.example/" + base64.RawURLEncoding.EncodeToString(token)) {
			missed++
		}
	}
	assert.Less(t, missed, 100)
	t.Log(missed)
}
