package podcast_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/feedtest/bindtest"
	"github.com/feed/feed/podcast"
)

func TestGUID(t *testing.T) {
	for _, url := range []string{"podnews.net/rss", "https://podnews.net/rss", "http://podnews.net/rss//"} {
		assert.Equal(t, "9b024349-ccf0-5f69-a609-6b82873eab3c", podcast.GUID(url), url)
	}

	c, _ := valid()
	want := "<podcast:guid>" + podcast.GUID(c.Self) + "<"
	assert.Contains(t, bindtest.Encode(t, c, feed.RSS2), want)
	c.Links = []feed.Link{{Rel: "first", URL: c.Self + "?page=1"}}
	assert.Contains(t, bindtest.Encode(t, c, feed.RSS2), want)
	c.Links, c.Self = []feed.Link{{Rel: "first", URL: c.Self}}, c.Self+"?page=2"
	assert.Contains(t, bindtest.Encode(t, c, feed.RSS2), want)
	c.Self = ""
	assert.NotContains(t, bindtest.Encode(t, c, feed.RSS2), "podcast:guid")
}

// writtenGUID returns the podcast:guid that c is written with, or "".
func writtenGUID(t *testing.T, c *feed.Channel) string {
	_, rest, _ := strings.Cut(bindtest.Encode(t, c, feed.RSS2), "<podcast:guid>")
	guid, _, _ := strings.Cut(rest, "<")
	return guid
}

func TestSelfInLinks(t *testing.T) {
	c, _ := valid()
	want := writtenGUID(t, c)
	c.Self, c.Links = "", []feed.Link{{Rel: "self", URL: c.Self}}
	assert.Equal(t, want, writtenGUID(t, c))
	assert.Empty(t, bindtest.Problems(c, feed.RSS2))
}

func TestCredentialsInSelf(t *testing.T) {
	for self, identity := range map[string]string{
		site + "feed?token=ann":                   site + "feed",
		site + "feed?show=2&API_KEY=ann&auth=1":   site + "feed?show=2",
		site + "feed?key=show2":                   site + "feed?key=show2",
		site + "m/8f3a9c1d77e24b60/feed":          site + "m/8f3a9c1d77e24b60/feed",
		site + "m/KqzXwPbnTrLmVdSa/feed":          site + "m/KqzXwPbnTrLmVdSa/feed",
		"https://ann:secret@example.com/feed":     site + "feed",
		site + "feed?author=ann&keyword=rye&m=42": site + "feed?author=ann&keyword=rye&m=42",
	} {
		c, sh := valid()
		c.Self = self
		assert.Equal(t, podcast.GUID(identity), writtenGUID(t, c), self)
		assert.Contains(t, bindtest.Problems(c, feed.RSS2), "Show.GUID podcast-guid", self)
		sh.GUID = podcast.GUID(identity)
		assert.NotContains(t, bindtest.Problems(c, feed.RSS2), "Show.GUID podcast-guid", self)
	}
}

func TestAPlainAddressIsNoWarning(t *testing.T) {
	c, _ := valid()
	c.Self = "https://d111111abcdef8.example.com/conversations/bread-talk-2024-mp3.xml"
	assert.Empty(t, bindtest.Problems(c, feed.RSS2))
}

func TestAShowThatMovesKeepsItsGUID(t *testing.T) {
	original, _ := valid()
	want := writtenGUID(t, original)
	withGUID := bindtest.Encode(t, original, feed.RSS2)
	withoutGUID := strings.Replace(withGUID, "<podcast:guid>"+want+"</podcast:guid>", "", 1)
	decodeShow := func(c *feed.Channel) { c.Extensions = podcast.DecodeShow(c.Extensions) }
	move := func(doc string, decode func(*feed.Channel)) *feed.Channel {
		c := read(t, doc)
		decode(c)
		c.Self = "https://new.example.com/feed"
		return c
	}
	assert.Equal(t, want, writtenGUID(t, move(withGUID, podcast.Decode)))
	assert.Equal(t, want, writtenGUID(t, move(withGUID, decodeShow)))
	assert.Equal(t, want, writtenGUID(t, move(withoutGUID, podcast.Decode)))

	c := move(withoutGUID, decodeShow) // which cannot know the old address
	assert.Empty(t, writtenGUID(t, c))
	assert.True(t, slices.ContainsFunc(c.Check(feed.RSS2), func(p feed.Problem) bool {
		return p.Code == "podcast-guid"
	}))
}

func read(t *testing.T, doc string) *feed.Channel {
	result, err := feedread.Parse(strings.NewReader(doc))
	require.NoError(t, err)
	return result.Channel
}
