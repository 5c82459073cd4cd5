package aggregate

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed/internal/chars"
)

// These IDs must never change. Each was also worked out with Python's uuid.uuid5.
func TestIDsArePinned(t *testing.T) {
	s := source{Source: Source{URL: "https://ann:secret@a.example/feed?token=1"}}
	var posts []*post
	for _, id := range []string{"1", "tag:a.example,2024:1", "1"} {
		posts = append(posts, newPost(&record{ID: id, Link: "https://a.example/"}, s.space()))
	}
	inherit(posts, nil)
	for i, want := range []string{"urn:uuid:537d0598-78b8-5ff2-a2a1-4459d1b87b9c", "tag:a.example,2024:1", "urn:uuid:a8943803-d0a7-5c15-9f30-8d4359d5ceff"} {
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

// Items are scrubbed as JSON, which must stay JSON.
func FuzzScrub(f *testing.F) {
	const token = "f3a9c1d7e5b24680aa17"
	for _, s := range []string{"a\nhttps://a.example/" + token, "\u2028https://ann:pw@a.example/", "\x1fx://y/" + token, "\f" + token[1:], `\https://a/` + token, "<https://a/" + token, token[:5] + token + token[5:]} {
		f.Add(s)
	}
	s := secretsOf("https://a.example/" + token + "/feed?key=1234")
	f.Fuzz(func(t *testing.T, text string) {
		text = chars.Clean(text)
		line, err := json.Marshal([]string{text, "x"})
		require.NoError(t, err)
		clean, changed := s.scrubJSON(line)
		var got []string
		require.NoError(t, json.Unmarshal(clean, &got))
		require.Equal(t, []string{s.scrub(text), "x"}, got)
		require.Equal(t, got[0] != text, changed)
		require.NotContains(t, got[0], token)
	})
}
