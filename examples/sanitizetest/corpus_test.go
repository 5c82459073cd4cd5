package sanitizetest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/feed/feed"
	"github.com/feed/feed/sanitize"
)

func TestRealPostsKeepTheirText(t *testing.T) {
	letters := func(text feed.Text) string { return strings.Join(strings.Fields(text.Plain()), "") }
	for _, s := range corpus(t) {
		safe := sanitize.HTML(s)
		if !strings.Contains(s, "<svg") && !strings.Contains(s, "<noscript") { // these go with their text
			assert.Equal(t, letters(feed.HTML(s)), letters(safe))
		}
		assert.Equal(t, safe, sanitize.HTML(safe.HTML()))
	}
}
