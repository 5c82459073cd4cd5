package sanitizetest

import (
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/feed/feed"
	"github.com/feed/feed/sanitize"
)

// iframe matches a frame with an address, and its fallback content.
var iframe = regexp.MustCompile(`(?s)<iframe[^>]*? src="([^"]+)".*?</iframe>`)

func TestRealPostsKeepTheirText(t *testing.T) {
	letters := func(text feed.Text) string { return strings.Join(strings.Fields(text.Plain()), "") }
	frames := 0
	for _, s := range corpus(t) {
		safe := sanitize.HTML(s)
		assert.Equal(t, safe, sanitize.HTML(safe.HTML()))
		for _, frame := range iframe.FindAllStringSubmatch(s, -1) {
			assert.Contains(t, html.UnescapeString(safe.HTML()), `<a href="`+html.UnescapeString(frame[1]))
			frames++
		}
		if !strings.Contains(s, "<svg") { // it goes with its text
			assert.Equal(t, letters(feed.HTML(s)), letters(sanitize.HTML(iframe.ReplaceAllString(s, ""))))
		}
	}
	assert.Positive(t, frames)
}
