package podcast

import (
	"slices"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/bind"
	"github.com/feed/feed/internal/ns"
)

// DecodeShow returns a channel's extensions with a [Show] in place of the
// [feed.Element]s that it understands. If there are none, there is no Show.
// It does not change list.
//
// Nothing is lost, and nothing will be written twice: an element that has a
// part which no field can hold stays as it is. So does one with a bad value.
// The result may have more extensions, which write nothing and tell
// [feed.Channel.Check] of such values, and of required tags that were not there.
func DecodeShow(list []feed.Extension) []feed.Extension {
	decoded := bind.Decode(list, "Show", (*Show).bind)
	if count[Show](decoded) == count[Show](list) {
		return decoded
	}
	// Read with no regard for repeats or unknown parts, as a directory does.
	o, _ := bind.Salvage(list, func(o *omissions, n *bind.Node) {
		var image string
		var stated *bool
		bindArtwork(n, &image)
		ownExplicit.Leaf(n, ns.ITunes, "explicit", "", &stated)
		o.image, o.explicit = image == "", stated == nil
	})
	if o.image || o.explicit {
		return append(slices.Clip(decoded), o)
	}
	return decoded
}

// DecodeEpisode is like [DecodeShow], for an item's extensions and an [Episode].
func DecodeEpisode(list []feed.Extension) []feed.Extension {
	return bind.Decode(list, "Episode", (*Episode).bind)
}

// omissions says which required tags a feed lacked. A Show cannot, since it
// has defaults for them.
type omissions struct {
	bind.Findings // for its methods that write nothing

	image, explicit bool
}

func (o omissions) Check(s feed.Scope) (problems []feed.Problem) {
	if o.image && s.Format == feed.RSS2 {
		problems = append(problems, noArtwork)
	}
	if o.explicit && s.Format == feed.RSS2 {
		problems = append(problems, feed.Problem{
			Severity: feed.Error, Code: "podcast-missing", Path: "Show.Explicit",
			Message: "directories refuse a show unless its itunes:explicit is true or false",
		})
	}
	return problems
}
