package podcast

import (
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/uri"
	"github.com/feed/feed/internal/uuid"
)

// guidSpace is ead4c236-bf58-58c6-a2c6-a6b28d128cb6.
var guidSpace = uuid.UUID{0xea, 0xd4, 0xc2, 0x36, 0xbf, 0x58, 0x58, 0xc6, 0xa2, 0xc6, 0xa6, 0xb2, 0x8d, 0x12, 0x8c, 0xb6}

// GUID returns the podcast:guid of a show that was first published at
// feedURL: a UUIDv5 of the URL without its scheme and final slashes.
func GUID(feedURL string) string {
	if uri.HasHost(feedURL) {
		_, feedURL, _ = strings.Cut(feedURL, "://")
	}
	return uuid.New(guidSpace, strings.TrimRight(feedURL, "/")).String()
}

// feedURL returns the address to which listeners subscribe, so that a later
// page or an archive does not pass for another show.
func feedURL(c *feed.Channel) string {
	for _, l := range c.Links {
		if (l.Rel == "first" || l.Rel == "current") && !strings.HasPrefix(l.URL, c.Self) {
			return l.URL
		}
	}
	return c.Self
}
