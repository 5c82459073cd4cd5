package aggregate

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

// These IDs must never change. Each was also worked out with Python's uuid.uuid5.
func TestIDsArePinned(t *testing.T) {
	posts := []*post{{given: "1"}, {given: "tag:a.example,2024:1"}, {given: "2", detail: "a"}, {given: "2", detail: "a"}}
	name(posts, "https://a.example/feed", time.Time{})
	for i, want := range []string{"urn:uuid:537d0598-78b8-5ff2-a2a1-4459d1b87b9c", "tag:a.example,2024:1", "urn:uuid:f276e50a-78b7-596d-9bb0-4d53b5b8820c", "urn:uuid:015d60d2-8ccd-597e-88a3-4d16dc515ec9"} {
		assert.Equal(t, want, posts[i].ID)
	}
}

func TestPlainAddresses(t *testing.T) {
	for address, want := range map[string]bool{
		"/feed.xml": true, "/?feed=rss2": true, "/2024/my-blog/index.atom": true, "/@Ann.rss": true, "/RSS": true,
		"/feeds/videos.xml?channel_id=UC1a2b3c4d5e6f7g8h9i0j": true,
		"/feed?u=1": false, "/ab12cd34/feed": false, "/SECRETWORD/feed": false, "/token/letmein/rss": false, "/123456789": false,
	} {
		assert.Equal(t, want, isPlainAddress("https://a.example"+address), address)
	}
}
