package ext

import (
	"github.com/feed/feed"
	"github.com/feed/feed/internal/bind"
	"github.com/feed/feed/internal/syntax/ns"
)

// YouTube holds the identifiers that YouTube's feeds give a channel or an item.
// The video itself is described by [Media].
type YouTube struct {
	VideoID    string
	ChannelID  string
	PlaylistID string
}

// Elements implements [feed.Extension].
func (y YouTube) Elements(s feed.Scope) []feed.Element { return bind.Write(s, y.bind) }

// Check reports the values that cannot be written.
func (y YouTube) Check(s feed.Scope) []feed.Problem { return bind.Check(s, "YouTube", y.bind) }

func (y *YouTube) bind(n *bind.Node) {
	bind.String.Leaf(n, ns.YouTube, "videoId", "VideoID", &y.VideoID)
	bind.String.Leaf(n, ns.YouTube, "channelId", "ChannelID", &y.ChannelID)
	bind.String.Leaf(n, ns.YouTube, "playlistId", "PlaylistID", &y.PlaylistID)
}
