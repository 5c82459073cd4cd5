package podcast_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/feedtest/bindtest"
	"github.com/feed/feed/podcast"
)

func TestNearestCategory(t *testing.T) {
	for given, want := range map[podcast.Category]string{
		{"Tecnology", ""}:                       "Technology",
		{"Tech", ""}:                            "Technology",
		{"health and fitness", ""}:              "Health & Fitness",
		{"Kids &amp; Family", "Parenting"}:      "Kids & Family > Parenting",
		{"Science Fictoin", ""}:                 "Fiction > Science Fiction",
		{"Politics", ""}:                        "News > Politics",
		{"Arts", "Book"}:                        "Arts > Books",
		{"Technology", "Tech News"}:             "News > Tech News",
		{"Technology", "Gadgets"}:               "Technology",
		{"Sports & Recreation", "Professional"}: "Sports",
	} {
		c, sh := valid()
		sh.Categories[0] = given
		var messages string
		for _, p := range c.Check(feed.RSS2) {
			messages += p.Message
		}
		assert.Contains(t, messages, fmt.Sprintf("the nearest is %q", want))
	}

	c, sh := valid()
	sh.Categories = podcast.Categories()
	assert.Len(t, sh.Categories, 19+91)
	assert.Empty(t, bindtest.Problems(c, feed.RSS2))
}
