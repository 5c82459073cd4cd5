package podcast

import (
	"slices"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/bind"
	"github.com/feed/feed/internal/syntax/ns"
)

// Decode applies [DecodeShow] to a channel that was read, and [DecodeEpisode] to
// each of its items.
//
// If the feed had no podcast:guid, Decode sets the Show's GUID from the channel's
// Self, as directories do. The show then keeps its identity when Self changes.
func Decode(c *feed.Channel) {
	wasDecoded := bind.Has[Show](c.Extensions)
	c.Extensions = DecodeShow(c.Extensions)
	if sh, ok := bind.Find[Show](c.Extensions); ok && !wasDecoded && sh.GUID == "" {
		sh.GUID = defaultGUID(c)
		c.Extensions[bind.Index[Show](c.Extensions)] = sh
	}
	for i := range c.Items {
		c.Items[i].Extensions = DecodeEpisode(c.Items[i].Extensions)
	}
}

// DecodeShow returns a channel's extensions with a [Show] in place of the
// [feed.Element]s that it understands. If there are none, there is no Show.
// It does not change list.
//
// Nothing is lost or written twice. An element stays as it is if it has a bad
// value, or a part that no field can hold. The result may have extra extensions
// that write nothing, and that let [feed.Channel.Check] report bad values and
// missing tags.
//
// If the feed had no podcast:guid, none is written until the Show's GUID is set.
// One made from the channel's Self would be wrong if the feed has moved since.
func DecodeShow(list []feed.Extension) []feed.Extension {
	decoded := bind.Decode(list, "Show", (*Show).bind)
	if bind.Has[Show](list) || !bind.Has[Show](decoded) {
		return decoded
	}
	// Ignore repeats and unknown parts, as a directory does.
	o, _ := bind.Salvage(list, func(o *omissions, n *bind.Node) {
		var image, author, id string
		var stated *bool
		bindArtwork(n, &image)
		optionalExplicit.Leaf(n, ns.ITunes, "explicit", "", &stated)
		bind.String.Leaf(n, ns.ITunes, "author", "", &author)
		bind.String.Leaf(n, ns.Podcast, "guid", "", &id)
		*o = omissions{
			image: image == "", explicit: stated == nil, author: author == "", guid: id == "",
		}
	})
	if o.image || o.explicit || o.author || o.guid {
		return append(slices.Clip(decoded), o)
	}
	return decoded
}

// DecodeEpisode is like [DecodeShow], for an item's extensions and an [Episode].
func DecodeEpisode(list []feed.Extension) []feed.Extension {
	return bind.Decode(list, "Episode", (*Episode).bind)
}

// omissions records which tags a decoded feed lacked. The Show cannot tell,
// because it has defaults for them.
type omissions struct {
	bind.Findings // makes it an extension that writes nothing

	image, explicit, author, guid bool
}
