package feed_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/feed/feed"
)

func TestMediaTypeLosesOnlyItsBadParameters(t *testing.T) {
	for given, want := range map[string]string{
		"audio/ogg; codecs=a,b":                            "audio/ogg",
		"application/x-bittorrent;x-scheme-handler/magnet": "application/x-bittorrent",
		"audio/ogg ; bad; rate=44100;;codecs=a,b;x=y":      "audio/ogg; rate=44100;x=y",
		"audio; rate=44100":                                "application/octet-stream",
	} {
		c := notes(feed.Item{ID: "urn:x:1", Enclosures: []feed.Enclosure{{URL: "/file", Type: given}}})
		assert.Contains(t, encode(t, c, feed.RSS2), `type="`+want+`"`)
		assert.Equal(t, []string{"Items[0].Enclosures[0].Type"}, paths(c.Check(feed.RSS2), "bad-type"))
	}
}
