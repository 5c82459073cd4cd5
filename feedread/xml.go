package feedread

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread/internal/schema"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/htmlscan"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/xmltree"
)

// tree parses an XML document of the wanted kind, and calls read with its root.
func (r *reader) tree(given string, want Kind, read func(root *xmltree.Node) error) error {
	var readErr error
	var roots rootFinder
	earlier := r.found
	parse := func(loose func(*xmltree.Node) bool) error {
		r.report = newReport(r.tally.Max)
		r.found = earlier
		src := r.legal(given)
		roots = rootFinder{src: src, want: want, takesEntry: r.validate && want == KindFeed}
		options := xmltree.Options{
			MaxNodes: r.maxNodes, IsRoot: roots.isRoot, Namespace: r.namespace,
			Loose: loose, Instruction: r.readStylesheet, Fault: r.fault,
		}
		return xmltree.Parse(src, options, func(root *xmltree.Node) {
			r.countXML(root, 0, false)
			if readErr = r.checkExpanded(); readErr != nil {
				return
			}
			if r.validate {
				r.validateProlog(src, root)
			}
			readErr = read(root)
		})
	}
	err := parse(nil)
	if errors.Is(err, xmltree.ErrTooDeep) { // perhaps only because end tags are missing
		err = parse(isLoose)
	}
	if err == nil {
		return readErr
	}
	if !errors.Is(err, xmltree.ErrNoRoot) {
		return pastLimit(err)
	}
	kind := kindOf(given, roots.first)
	if kind == want {
		kind = "cut off or broken in its first tag"
	}
	return &KindError{Got: kind, Want: want}
}

// A rootFinder picks the root among the first tags of a document. It skips the
// HTML of a server's warning, but does not take a feed that a page only quotes.
type rootFinder struct {
	src        string
	want       Kind
	takesEntry bool // a lone Atom entry can be the root

	first    string // the name of the first tag
	otherXML bool   // that tag is neither the root nor HTML
	inPage   bool   // there has been a tag that only a whole page has
}

func (f *rootFinder) isRoot(local string, offset int) bool {
	name := strings.ToLower(local)
	isRoot := (f.want == KindOPML && name == "opml") || (f.want == KindFeed && isFeedRoot(name))
	if f.first == "" {
		isRoot = isRoot || (f.takesEntry && name == "entry")
		f.first, f.otherXML = local, !isRoot && !htmlscan.IsElement(name)
	}
	f.inPage = f.inPage || name == "html" || name == "head" || name == "body" || name == "script"
	if !isRoot || f.otherXML {
		return false
	}
	before := f.src[max(0, offset-500):offset]
	return !f.inPage || strings.Contains(before, "</html>") || strings.Contains(before, "</HTML>")
}

// isLoose reports whether n is an element whose end tag people leave out.
func isLoose(n *xmltree.Node) bool {
	name := strings.ToLower(n.Local)
	isEntry := name == "item" || name == "entry" || (name == "outline" && n.Attr("xmlUrl") != "")
	return isEntry || name == "p" || name == "li" || htmlscan.IsVoid(name)
}

// xmlFeed reads a feed in any XML format.
func (r *reader) xmlFeed(root *xmltree.Node) error {
	written := root
	if strings.EqualFold(root.Local, "entry") { // read it as a feed of one
		name := &xmltree.Name{Space: root.Space, Local: "feed"}
		root = &xmltree.Node{Name: name, Line: root.Line, Children: []*xmltree.Node{root}}
		defer func() { r.ChannelLine = 0 }()
	}
	channel := r.identify(root)
	if channel == nil {
		got := Kind("XML with no channel in its root, " + quote(root.String()))
		return &KindError{Got: got, Want: KindFeed}
	}
	r.ChannelLine = channel.Line
	if r.validate { // before reading rearranges the tree
		r.invalid = schema.Check(written, channel, r.Format, r.tally.Max)
	}

	s := &scope{reader: r, base: r.rebase("", root), main: channel}
	if channel != root {
		s.base = r.rebase(s.base, channel)
	}
	if r.Version == "rss1.0" {
		r.readSeq(channel)
	}
	r.strayText(channel)
	s.collect(channel.Children)
	// RSS 1.0 puts beside the channel what RSS 2.0 puts inside it, and feeds mix the two up.
	if channel != root {
		r.strayText(root)
		s.collect(root.Children)
		s.parts = slices.DeleteFunc(s.parts, func(p part) bool { return p.Node == channel })
	}
	s.channel(root, channel)
	if root.Cut && len(s.items) == 0 && r.Channel.Title == "" && r.Channel.Link == "" {
		return &KindError{Got: "cut off before its title", Want: KindFeed}
	}
	return s.readItems(s.items, s.base)
}

// readItems reads each item, reusing s.
func (s *scope) readItems(items []*xmltree.Node, base string) error {
	if err := s.reserve(len(items)); err != nil {
		return err
	}
	for _, n := range items {
		if err := s.checkExpanded(); err != nil {
			return err
		}
		*s = scope{reader: s.reader, base: s.rebase(base, n), parts: s.parts[:0]}
		s.collect(n.Children)
		s.add(n.Line, n.Cut && len(s.items) == 0, func(it *feed.Item) { s.item(n, it) })
		if len(s.items) > 0 {
			s.warn(codes.NestedItem, s.items[0].Line, "",
				"an item is inside another, where readers miss it; "+
					"it is read as the next one; close each item before the next")
			if err := s.readItems(s.items, base); err != nil {
				return err
			}
		}
	}
	return nil
}

// identify finds the version of a feed, and returns its channel or nil.
func (r *reader) identify(root *xmltree.Node) *xmltree.Node {
	channel := cmp.Or(root.Child("channel"), root)
	has := func(local string) bool { return root.Child(local) != nil }
	isAtomSpace := root.Space == ns.Atom.URI || root.Space == ns.Atom03.URI
	switch kind := strings.ToLower(root.Local); {
	case kind == "feed" && (isAtomSpace || has("title") || has("entry")):
		channel = root
		r.identifyAtom(root)
	case kind == "rdf" && (has("channel") || has("item")):
		r.identifyRDF(root, channel)
	case kind != "feed" && kind != "rdf" && (has("channel") || has("item") || has("title")):
		r.identifyRSS(root, channel)
	default:
		return nil
	}
	r.own = channel.Space
	r.key(root) // reports a wrong letter case
	if !r.isAtom() && (channel == root || r.key(channel) == foreign) {
		r.note(feed.Error, codes.BadStructure, root.Line, "",
			"there is no channel inside the root"+refused+"write <rss><channel>")
	}
	return channel
}

func (r *reader) identifyAtom(root *xmltree.Node) {
	space, version := root.Space, strings.TrimSpace(root.Attr("version"))
	r.Version, r.Format = "atom1.0", feed.Atom
	if space == ns.Atom03.URI || (space != ns.Atom.URI && version == "0.3") {
		r.Version, r.Format = "atom0.3", feed.Atom03
	}
	if space != ns.Atom.URI && space != ns.Atom03.URI {
		r.note(feed.Error, codes.BadNamespace, root.Line, "",
			"the feed is not in Atom's namespace"+refused+"add xmlns=%q", ns.Atom.URI)
	}
}

func (r *reader) identifyRDF(root, channel *xmltree.Node) {
	r.Version, r.Format = "rss1.0", feed.RSS1
	if channel.Space == ns.RSS09.URI {
		r.Version = "rss0.90"
	} else if channel.Space != ns.RSS1.URI {
		r.note(feed.Error, codes.BadNamespace, root.Line, "",
			"the channel is not in the namespace of RSS 1.0"+refused+"add xmlns=%q", ns.RSS1.URI)
	}
}

func (r *reader) identifyRSS(root, channel *xmltree.Node) {
	r.Version, r.Format = "rss2.0", feed.RSS2
	switch version := strings.TrimSpace(root.Attr("version")); version {
	case "0.91", "0.92", "0.93", "0.94", "2.0":
		r.Version = "rss" + version
	default:
		r.warn(codes.BadVersion, root.Line, "",
			`the version of RSS is %q, which some readers do not know; it is read as 2.0; `+
				`write <rss version="2.0">`, version)
	}
	if channel.Space != "" {
		r.warn(codes.BadNamespace, root.Line, "",
			"RSS 2.0 has no namespace, and some readers miss elements that are in %q; "+
				"remove the xmlns", channel.Space)
	}
}

func (r *reader) isAtom() bool { return r.Format == feed.Atom || r.Format == feed.Atom03 }

// strayText reports the text between the children of an element that should have none.
func (r *reader) strayText(n *xmltree.Node) {
	if !n.HasText {
		return
	}
	report := func(line int, run string) {
		if words := strings.TrimSpace(run); words != "" {
			line += strings.Count(run[:strings.Index(run, words)], "\n")
			r.recovered(codes.StrayText, line, "",
				"%q appears between elements, so validators refuse it; it is skipped; "+
					"keep the server's messages out of the response", words)
		}
	}
	// The text at the end of a cut-off document is usually half a tag.
	if !n.Cut || len(n.Children) > 0 {
		report(n.Line, n.Text)
	}
	for i, c := range n.Children {
		if strings.TrimSpace(c.Tail) != "" && (!n.Cut || i < len(n.Children)-1) {
			report(c.Line+strings.Count(c.Source, "\n"), c.Tail)
		}
	}
}
