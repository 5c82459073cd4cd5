package schema

import (
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/problems"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/xmltree"
)

// formats has the rules for the root, the channel and an item in each XML format.
var formats = map[feed.Format]struct {
	own                 ns.Space
	root, channel, item *rule
}{
	0:           {root: opml},
	feed.RSS2:   {ns.None, rss2, rss2Channel, rss2Item},
	feed.RSS1:   {ns.Space{URI: ns.RSS1.URI}, rss1, rss1Channel, rss1Item},
	feed.Atom:   {ns.Atom, atomFeed, atomFeed, atomEntry},
	feed.Atom03: {ns.Atom03, atom03Feed, atom03Feed, atom03Entry},
}

// Check returns the places where a document departs from the content model of
// format f, which is zero for OPML. Channel is the root, except in RSS.
func Check(root, channel *xmltree.Node, f feed.Format, maxAlike int) problems.Check {
	// The reader reports a wrong namespace, and takes it for the right one.
	w := newWalker(f, ns.Space{Prefix: formats[f].own.Prefix, URI: channel.Space}, false)
	w.Tally.Max, w.hasHour24 = maxAlike, root.Attr("version") == "0.91"
	r := formats[f].root
	switch kind := strings.ToLower(root.Local); {
	case kind == "channel": // the reader reports that there is no root around it
		return w.Check
	case kind == "entry":
		w.format, w.own.Prefix, w.item, r = feed.Atom, "atom", 0, atomEntry
		w.checkAuthor(root)
	case f == feed.RSS1 && channel.Space == ns.RSS09.URI:
		r = rss09
	case f == feed.Atom03:
		w.warn(codes.Obsolete, root, "Atom 0.3 has been replaced by Atom 1.0")
	}
	for _, c := range channel.Children {
		if w.is(c, "atom", "link") {
			w.addLink(relOf(c), c.Attr("href"))
		}
	}
	w.element(root, r)
	w.checkEnds(channel)
	return w.Check
}
