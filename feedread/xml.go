package feedread

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/xmltree"
)

// tree parses an XML document of the wanted kind, and has read take what it needs.
func (r *reader) tree(given string, want Kind, read func(root *xmltree.Node) error) (failure error) {
	src := given
	if !r.isLegal {
		src = r.legal(given)
	}
	first, otherXML, inPage := "", false, false
	options := xmltree.Options{
		MaxNodes:  r.maxNodes,
		Namespace: r.namespace,
		Fault:     r.fault,
		// A server's warning is HTML, but a feed that a page only quotes is no feed.
		IsRoot: func(local string, at int) bool {
			name := strings.ToLower(local)
			isRoot := want == KindOPML && name == "opml" || want == KindFeed && isFeedRoot(name)
			isRoot = isRoot || r.tap != nil && want == KindFeed && first == "" && name == "entry"
			if first == "" {
				first, otherXML = local, !isRoot && !isHTML(name)
			}
			inPage = inPage || name == "html" || name == "head" || name == "body" || name == "script"
			if !isRoot || otherXML || !inPage {
				return isRoot && !otherXML
			}
			before := strings.ToLower(src[max(0, at-500):at])
			return strings.Contains(before, "</html>")
		},
	}
	use := func(root *xmltree.Node) {
		r.respelled = map[string]bool{}
		r.lostStylesheet(src, root.Line)
		if r.tap != nil {
			r.tap.Visit(src, root)
		}
		if strings.EqualFold(root.Local, "entry") { // read as a feed of one
			name := &xmltree.Name{Space: root.Space, Local: "feed"}
			root = &xmltree.Node{Name: name, Line: root.Line, Children: []*xmltree.Node{root}}
		}
		failure = read(root)
	}
	before := r.snapshot()
	err := xmltree.Parse(src, options, use)
	if errors.Is(err, xmltree.ErrTooDeep) { // perhaps only for want of end tags
		r.report, options.Loose, first, inPage = before, isLoose, "", false
		err = xmltree.Parse(src, options, use)
	}
	switch {
	case errors.Is(err, xmltree.ErrTooDeep):
		return errTooDeep
	case errors.Is(err, xmltree.ErrTooMany):
		return r.errTooMany()
	case err != nil:
		kind := kindOf(given, first)
		if kind == want {
			kind = "cut off or broken in its first tag"
		}
		return &KindError{Got: kind, Want: want}
	}
	return failure
}

func isLoose(n *xmltree.Node) bool {
	name := strings.ToLower(n.Local)
	return isVoid(name) || name == "p" || name == "li" || name == "item" || name == "entry" ||
		name == "outline" && n.Attr("xmlUrl") != ""
}

func (r *reader) xmlFeed(root *xmltree.Node) error {
	channel := r.identify(root)
	if channel == nil {
		return &KindError{Got: Kind("XML with no channel in its root, " + quote(root.String())), Want: KindFeed}
	}
	r.ChannelLine = channel.Line

	// RSS 1.0 has beside the channel what RSS 2.0 has inside it, and feeds mix the two up.
	s := &scope{reader: r, base: r.rebase("", root), main: channel, parts: make([]part, 0, 32)}
	if channel != root {
		s.base = r.rebase(s.base, channel)
	}
	if r.Version == "rss1.0" {
		r.readSeq(channel)
	}
	r.strayText(channel)
	s.collect(channel)
	if channel != root {
		r.strayText(root)
		s.collect(root)
		s.parts = slices.DeleteFunc(s.parts, func(p part) bool { return p.Node == channel })
	}
	items := s.items
	s.channel(root, channel)
	if root.Cut && len(items) == 0 && r.Channel.Title == "" && r.Channel.Link == "" {
		return &KindError{Got: "cut off before its title", Want: KindFeed}
	}

	return s.readItems(items, s.base)
}

// readItems reads each item, reusing s.
func (s *scope) readItems(items []*xmltree.Node, base string) error {
	if err := s.reserve(len(items)); err != nil {
		return err
	}
	for _, n := range items {
		*s = scope{reader: s.reader, base: s.rebase(base, n), parts: s.parts[:0]}
		s.collect(n)
		s.add(n.Line, n.Cut && len(s.items) == 0, func(it *feed.Item) { s.item(n, it) })
		if len(s.items) > 0 {
			s.note(feed.Warning, "nested-item", s.items[0].Line, "", "an item is inside another, where readers miss it; it is read as the next one; close each item before the next")
			if err := s.readItems(s.items, base); err != nil {
				return err
			}
		}
	}
	return nil
}

// identify finds the version of a feed, and returns its channel or nil.
func (r *reader) identify(root *xmltree.Node) *xmltree.Node {
	version := strings.TrimSpace(root.Attr("version"))
	channel := cmp.Or(root.Child("channel"), root)
	r.own = channel.Space
	switch strings.ToLower(root.Local) {
	case "feed":
		channel, r.own = root, root.Space
		r.Version, r.Format = "atom1.0", feed.Atom
		if r.own == nsAtom03 || r.own != nsAtom && version == "0.3" {
			r.Version, r.Format = "atom0.3", feed.Atom03
		}
		if r.own != nsAtom && r.own != nsAtom03 {
			if root.Child("title") == nil && root.Child("entry") == nil {
				return nil
			}
			r.note(feed.Error, "bad-namespace", root.Line, "", "the feed is not in Atom's namespace"+refused+"add xmlns=%q", nsAtom)
		}
	case "rdf":
		if channel == root && root.Child("item") == nil {
			return nil
		}
		r.Version, r.Format = "rss1.0", feed.RSS1
		if r.own == nsRSS09 {
			r.Version = "rss0.90"
		} else if r.own != nsRSS1 {
			r.note(feed.Error, "bad-namespace", root.Line, "", "the channel is not in the namespace of RSS 1.0"+refused+"add xmlns=%q", nsRSS1)
		}
	default:
		if channel == root && root.Child("item") == nil && root.Child("title") == nil {
			return nil
		}
		r.Version, r.Format = "rss2.0", feed.RSS2
		if slices.Contains([]string{"0.91", "0.92", "0.93", "0.94"}, version) {
			r.Version = "rss" + version
		} else if version != "2.0" {
			r.note(feed.Warning, "bad-version", root.Line, "", `the version of RSS is %q, which some readers do not know; it is read as 2.0; write <rss version="2.0">`, version)
		}
		if r.own != "" {
			r.note(feed.Warning, "bad-namespace", root.Line, "", "RSS 2.0 has no namespace, and some readers miss elements that are in %q; remove the xmlns", r.own)
		}
	}
	if r.key(root); !r.isAtom() && (channel == root || r.key(channel) == foreign) {
		r.note(feed.Error, "bad-structure", root.Line, "", "there is no channel inside the root"+refused+"write <rss><channel>")
	}
	return channel
}

func (r *reader) isAtom() bool { return r.Format == feed.Atom || r.Format == feed.Atom03 }

// A scope reads the elements of one channel or item.
type scope struct {
	*reader
	base  string // by xml:base, or ""
	parts []part
	items []*xmltree.Node
	main  *xmltree.Node // the feed's channel, if that is what is being read

	language      string          // that of the channel or item, once it is known
	ownAuthor     bool            // an author is in the format's own element
	ownCategories int             // how many categories are in the format's own element
	page          string          // the item's link, once it is known
	seen          map[string]bool // see first
}

// A part is an element of a channel or an item.
type part struct {
	*xmltree.Node
	key  string
	own  bool          // it is the format's own, and not a module's
	done bool          // the model says all that it does
	as   *feed.Element // what to keep in its place
}

// collect gathers the parts of n, and apart from them, the items in it.
func (s *scope) collect(n *xmltree.Node) { s.collectAll(n.Children) }

func (s *scope) collectAll(nodes []*xmltree.Node) {
	for _, n := range nodes {
		key := s.key(n)
		switch key {
		case "rss:item", "atom:entry":
			s.items = append(s.items, n)
			continue
		case "feed:xml", "rss:items":
			s.parts = append(s.parts, part{Node: n, key: key, done: true})
			s.collect(n)
			continue
		case "rdf:Seq":
			continue
		case "rss:channel":
			if s.main != nil && n != s.main && n.Child("item") != nil {
				s.furtherChannel(n)
				continue
			}
		}
		// An element with no end tag has swallowed those that follow it.
		var swallowed []*xmltree.Node
		if (n.Unclosed || n.Cut) && key != "rss:channel" {
			if i := slices.IndexFunc(n.Children, func(c *xmltree.Node) bool { return !isHTML(c.Local) }); i >= 0 && (n.Unclosed || n.Child("item") != nil) {
				n.Children, swallowed, n.Cut = n.Children[:i], n.Children[i:], false
			}
		}
		if !n.Cut {
			s.parts = append(s.parts, part{Node: n, key: key, own: n.Space == s.own || n.Space == ""})
		}
		s.collectAll(swallowed)
	}
}

// furtherChannel gathers the items of a channel other than the first.
func (s *scope) furtherChannel(n *xmltree.Node) {
	s.note(feed.Warning, "repeated-channel", n.Line, "", "there is more than one channel, and most readers see only the first; the items of this one are added to it, and the rest is left out; publish a feed for each")
	parts := len(s.parts)
	s.collect(n)
	s.parts = s.parts[:parts]
}

// each offers read the format's own elements and then those of modules, so
// that the former win. Read reports whether the model now says all that the
// element does.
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

// set gives a field its value, unless an earlier element has. It returns true, for each.
func set[T comparable](s *scope, p *part, field string, to *T, value T) bool {
	var zero T
	switch {
	case *to == zero:
		*to = value
	case *to == value, value == zero:
	case p.own:
		s.note(feed.Warning, "repeated-element", p.Line, field, repeated, p.String())
	default:
		s.note(feed.Info, "superseded", p.Line, field, "%q differs from another element that says the same thing, and is left out", p.String())
	}
	return true
}

// first reports whether this is the first time that the scope meets something.
func (s *scope) first(what string) bool {
	if s.seen[what] {
		return false
	}
	if s.seen == nil {
		s.seen = map[string]bool{}
	}
	s.seen[what] = true
	return true
}
