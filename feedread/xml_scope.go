package feedread

import (
	"slices"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/htmlscan"
	"github.com/feed/feed/internal/syntax/xmltree"
)

// A scope reads the elements of one channel or item.
type scope struct {
	*reader
	base  string // from xml:base, or ""
	parts []part
	items []*xmltree.Node
	main  *xmltree.Node // the feed's channel, while that is being read

	language      string    // that of the channel or item, once it is known
	ownAuthor     bool      // an author is in the format's own element
	ownCategories int       // how many categories are in the format's own element
	page          string    // the item's link, once it is known
	seen          stringSet // see first

	// hasID is true if the item has an ID or a link. Otherwise its ID is derived
	// from its text, so the way that text is read must never change.
	hasID bool
}

// A part is a child element of a channel or an item.
type part struct {
	*xmltree.Node
	key  string        // see reader.key
	own  bool          // it is the format's own, and not a module's
	done bool          // a field holds all that it says
	as   *feed.Element // if set, this is kept instead of the element as written
}

// collect gathers sibling elements into s.items and s.parts.
func (s *scope) collect(nodes []*xmltree.Node) {
	s.parts = slices.Grow(s.parts, len(nodes))
	for _, n := range nodes {
		key := s.key(n)
		switch key {
		case "rss:item", "atom:entry":
			s.items = append(s.items, n)
			continue
		case "feed:xml", "rss:items":
			s.parts = append(s.parts, part{Node: n, key: key, done: true})
			s.collect(n.Children)
			continue
		case "rdf:Seq":
			continue
		case "rss:channel":
			if s.main != nil && n != s.main && n.Child("item") != nil {
				s.furtherChannel(n)
				continue
			}
		}
		// An element with no end tag was parsed with those that follow it as its children.
		var following []*xmltree.Node
		if (n.Unclosed || n.Cut) && key != "rss:channel" {
			i := slices.IndexFunc(n.Children, func(c *xmltree.Node) bool {
				return !htmlscan.IsElement(c.Local)
			})
			if i >= 0 && (n.Unclosed || n.Child("item") != nil) {
				n.Children, following = n.Children[:i], n.Children[i:]
				n.Cut = false
			}
		}
		if !n.Cut {
			s.parts = append(s.parts, part{Node: n, key: key, own: s.isOwn(n)})
		}
		s.collect(following)
	}
}

// furtherChannel gathers the items of a channel other than the first.
func (s *scope) furtherChannel(n *xmltree.Node) {
	s.warn(codes.RepeatedChannel, n.Line, "",
		"there is more than one channel, and most readers see only the first; "+
			"the items of this one are added to it, and the rest is left out; "+
			"publish a feed for each")
	parts := len(s.parts)
	s.collect(n.Children)
	s.parts = s.parts[:parts]
}

// each calls read for the format's own elements and then for those of modules,
// so that the former win. Read reports whether the part is done.
func (s *scope) each(read func(*part) bool) {
	for _, own := range [...]bool{true, false} {
		for i := range s.parts {
			if p := &s.parts[i]; p.own == own && p.key != foreign && !p.done {
				p.done = read(p)
			}
		}
	}
}

// find returns the first part with the given key, or nil.
func (s *scope) find(key string) *part {
	for i := range s.parts {
		if s.parts[i].key == key {
			return &s.parts[i]
		}
	}
	return nil
}

// set gives a field its value, unless an earlier element has. It always
// returns true, so that a function passed to each can return its result.
func set[T comparable](s *scope, p *part, field string, to *T, value T) bool {
	var zero T
	switch {
	case *to == zero:
		*to = value
	case *to == value, value == zero:
	case p.own:
		s.warn(codes.RepeatedElement, p.Line, field, repeated, p.String())
	default:
		s.note(feed.Info, codes.Superseded, p.Line, field,
			"%q differs from another element that says the same thing, and is left out", p.String())
	}
	return true
}

// first reports whether this is its first call with this key in this channel or item.
func (s *scope) first(what string) bool { return s.seen.add(what) }

// A stringSet's zero value is empty, and costs no allocation.
type stringSet map[string]bool

// add adds s, and reports whether it is new.
func (set *stringSet) add(s string) bool {
	if (*set)[s] {
		return false
	}
	if *set == nil {
		*set = stringSet{}
	}
	(*set)[s] = true
	return true
}
