package podcast

import (
	"cmp"
	"slices"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/bind"
	"github.com/feed/feed/internal/syntax/mediatype"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/uri"
	"github.com/feed/feed/internal/syntax/uuid"
)

// guidSpace is the UUID namespace of podcast:guid, ead4c236-bf58-58c6-a2c6-a6b28d128cb6.
var guidSpace = uuid.UUID{
	0xea, 0xd4, 0xc2, 0x36, 0xbf, 0x58, 0x58, 0xc6, 0xa2, 0xc6, 0xa6, 0xb2, 0x8d, 0x12, 0x8c, 0xb6,
}

// GUID returns the podcast:guid of a show that was first published at
// feedURL: a UUIDv5 of the URL without its scheme and trailing slashes.
func GUID(feedURL string) string {
	if uri.HasHost(feedURL) {
		_, feedURL, _ = strings.Cut(feedURL, "://")
	}
	return uuid.New(guidSpace, strings.TrimRight(feedURL, "/")).String()
}

// GUIDOf returns the GUID by which directories know a channel, and reports
// whether it is a show. The GUID is its podcast:guid, or else the [GUID] of its
// Self, or else "".
//
// A show has a podcast:guid or a directory's category, or audio or video in at
// least half of its items. Its tags need not have been decoded.
func GUIDOf(c *feed.Channel) (guid string, isShow bool) {
	show, isShow := bind.Find[Show](c.Extensions)
	guid = show.GUID
	for _, x := range c.Extensions {
		el, _ := x.(feed.Element)
		if el.Space.URI == ns.Podcast.URI && el.Name == "guid" {
			guid = cmp.Or(guid, el.Text)
		} else if el.Space.URI == ns.ITunes.URI && el.Name == "category" {
			isShow = true
		}
	}
	episodes := 0
	for i := range c.Items {
		if slices.ContainsFunc(c.Items[i].Enclosures, isAudioOrVideo) {
			episodes++
		}
	}
	mostlyEpisodes := episodes > 0 && 2*episodes >= len(c.Items)
	return cmp.Or(guid, defaultGUID(c)), isShow || guid != "" || mostlyEpisodes
}

// isAudioOrVideo goes by the URL as well as the type, which is often wrong.
func isAudioOrVideo(e feed.Enclosure) bool {
	return mediatype.IsPlayable(mediatype.Essence(e.Type), "") || mediatype.IsPlayable("", e.URL)
}

// defaultGUID returns the GUID of a show that sets none, or "" if the channel has no address.
func defaultGUID(c *feed.Channel) string {
	url := feedURL(c)
	if url == "" {
		return ""
	}
	return GUID(withoutCredentials(url))
}

// feedURL returns the address that listeners subscribe to. On a later page or in
// an archive, that is not the channel's own address.
func feedURL(c *feed.Channel) string {
	for _, l := range c.Links {
		if (l.Rel == "first" || l.Rel == "current") && !strings.HasPrefix(l.URL, c.Self) {
			return l.URL
		}
	}
	return c.Self
}

// withoutCredentials removes what tells one member's address from another's: the
// user and password, and query parameters with names such as "token". Other
// parameters stay, because they may select the show.
//
// GUIDs are derived from the result, so it must not follow package uri's wider rule.
func withoutCredentials(url string) string {
	path, query, found := strings.Cut(uri.WithoutUser(url), "?")
	params := slices.DeleteFunc(strings.Split(query, "&"), isCredential)
	if !found || len(params) == 0 {
		return path
	}
	return path + "?" + strings.Join(params, "&")
}

// isCredential is false for a bare "key", which often names the show.
func isCredential(param string) bool {
	name, _, _ := strings.Cut(strings.ToLower(param), "=")
	suffixes := []string{"token", "apikey", "api_key", "auth", "secret", "password", "signature"}
	return slices.ContainsFunc(suffixes,
		func(suffix string) bool { return strings.HasSuffix(name, suffix) })
}

// mayBePersonal reports whether an address may differ from one listener to the next.
func mayBePersonal(url string) bool { return strings.Contains(url, "?") || uri.MayBePrivate(url) }
