package feed_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
)

func TestBaseOfAnItem(t *testing.T) {
	for _, c := range []struct{ site, link, want string }{
		{"https://example.com/", "http://a.example/b/c", "http://a.example/b/y"},
		{"https://example.com/", "data://x/", "https://example.com/y"},
		{"https://example.com/", "file://x/", "https://example.com/y"},
		{"gemini://example.com/", "/b/c.gmi", "gemini://example.com/b/y"},
	} {
		ch := feed.New("Notes", c.site, "")
		ch.Add(feed.Item{Link: c.link, Content: feed.HTML(`<a href="y">y</a>`)})
		repaired, err := ch.Repaired()
		require.NoError(t, err)
		assert.Equal(t, `<a href="`+c.want+`">y</a>`, repaired.Items[0].Content.HTML())
	}
}
