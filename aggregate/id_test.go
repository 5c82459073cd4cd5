package aggregate

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/feed/feed/internal/syntax/uuid"
)

// These IDs must never change. Each was also worked out with Python's uuid.uuid5.
func TestIDsArePinned(t *testing.T) {
	s := Source{URL: "https://ann:secret@a.example/feed?token=1"}
	var posts []*post
	for _, id := range []string{"1", "tag:a.example,2024:1", "1"} {
		posts = append(posts, newPost(&record{ID: id, Link: "https://a.example/"}, s.space()))
	}
	inherit(posts, nil)
	for i, want := range []string{
		"urn:uuid:537d0598-78b8-5ff2-a2a1-4459d1b87b9c",
		"tag:a.example,2024:1",
		"urn:uuid:a8943803-d0a7-5c15-9f30-8d4359d5ceff",
	} {
		assert.Equal(t, want, posts[i].ID)
	}
}

// What is left of a URL in the namespace of its IDs must never change either.
func TestNamespacesArePinned(t *testing.T) {
	for given, want := range map[string]string{
		"/rss/blyesfdjrydq":                     "/rss/blyesfdjrydq",
		"/f3a9c1d7e5b24680aa17/feed?key=1":      "/f3a9c1d7e5b24680aa17/feed",
		"/feed?u=blyesfdjrydq&id=5":             "/feed?u=blyesfdjrydq&id=5",
		"/feed?n=12345678&format=rss":           "/feed?format=rss",
		"/feed?f3a9c1d7e5b24680aa17":            "/feed",
		"/feed?feed=f3a9c1d7e5b24680aa17":       "/feed",
		"/feed?channel_id=f3a9c1d7e5b24680aa17": "/feed?channel_id=f3a9c1d7e5b24680aa17",
	} {
		for _, public := range []bool{false, true} {
			s := Source{URL: "https://a.example" + given, Public: public}
			assert.Equal(t, uuid.New(uuid.URL, "https://a.example"+want), s.space(), given)
		}
	}
}
