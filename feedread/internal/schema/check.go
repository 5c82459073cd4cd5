package schema

import (
	"cmp"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/xmltree"
)

// Check returns the places where a document departs from the content model of
// its format. The root is that of a feed, a lone Atom entry or an OPML list.
func Check(root *xmltree.Node) []feed.Problem {
	// The reader reports a wrong namespace, and takes it for the right one.
	kind, channel := strings.ToLower(root.Local), root
	if kind == "rss" || kind == "rdf" {
		channel = cmp.Or(root.Child("channel"), root)
	}
	w := newWalker(0, ns.Space{URI: channel.Space}, false)
	isAtom03 := root.Space == ns.Atom03.URI ||
		(root.Space != ns.Atom.URI && root.Attr("version") == "0.3")
	var r *rule
	switch {
	case kind == "opml":
		r = opml
	case kind == "rdf" && channel.Space == ns.RSS09.URI:
		w.format, r = feed.RSS1, rss09
	case kind == "rdf":
		w.format, r = feed.RSS1, rss1
	case kind == "feed" && isAtom03:
		w.format, w.own.Prefix, r = feed.Atom03, "atom03", atom03Feed
		w.warn(codes.Obsolete, root, "Atom 0.3 has been replaced by Atom 1.0")
	case kind == "feed":
		w.format, w.own.Prefix, r = feed.Atom, "atom", atomFeed
	case kind == "entry":
		w.format, w.own.Prefix, w.item, r = feed.Atom, "atom", 0, atomEntry
		w.checkAuthor(root)
	case kind == "rss":
		w.format, w.hasHour24, r = feed.RSS2, root.Attr("version") == "0.91", rss2
	default: // a channel with no root around it, which the reader reports
		return nil
	}
	for _, c := range channel.Children {
		if w.is(c, "atom", "link") {
			w.addLink(relOf(c), c.Attr("href"))
		}
	}
	w.element(root, r)
	w.checkEnds(channel)
	return w.all()
}
