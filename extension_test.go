package feed_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/feed/feed"
)

func TestScopeBase(t *testing.T) {
	c := notes()
	assert.Empty(t, feed.Scope{}.Base())
	assert.Equal(t, "https://example.com/blog/", feed.Scope{Channel: c}.Base())
	assert.Equal(t, "https://example.com/blog/", feed.Scope{Channel: c, Item: &feed.Item{}}.Base())
	assert.Equal(t, "https://example.com/blog/2024/rye", feed.Scope{Channel: c, Item: &feed.Item{Link: "2024/rye"}}.Base())
}
