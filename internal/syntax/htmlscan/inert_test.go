package htmlscan

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/feed/feed/internal/syntax/uri"
)

func TestIsInert(t *testing.T) {
	for _, s := range []string{
		"", "a = b, one < two", `<p class="only"><a href="https://example.com/?a=b">x</a></p>`,
		`<span><img alt="" src="http://a-1.example"></span>`,
	} {
		assert.True(t, IsInert(s), s)
	}
	for _, s := range []string{
		"<ScRiPt>", `<img/onerror=x>`, `<b title="t"ONclick ="x">`, `<iframe srcdoc="x">`, `<a href="javascript:x">`,
		`<a HREF = "javascript:x">`, `<img src="http://localhost/a">`, `<a href="http://a.localhost./">`,
		`<a href="http://127.0.0.1/">`, `<a href="http://a@localhost/">`, `<a href="http://LOCALHOST/">`,
		`<a href="http://localhost:80/">`, `<a href="http://localhos&#116;/">`,
	} {
		assert.False(t, IsInert(s), s)
	}
}

func FuzzIsInert(f *testing.F) {
	seed(f)
	f.Add(`<p class="only"><a href="https://example.com/?a=b" onclick>x</a></p>`)
	f.Add(`<img src='https://example.com/a'/onerror=x>`)
	isActive := regexp.MustCompile(`^(on[a-z]+|srcdoc)$`).MatchString
	f.Fuzz(func(t *testing.T, s string) {
		if !IsInert(s) {
			return
		}
		for token := range Tokens(s) {
			assert.False(t, !token.End && strings.EqualFold(token.Name, "script"))
			for name, value := range token.Attrs() {
				if value != "" {
					assert.False(t, isActive(strings.ToLower(name)), name)
					assert.False(t, HoldsURL(name) && !uri.IsWeb(value), value)
				}
			}
		}
	})
}
