package schema

import (
	"slices"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/valid"
	"github.com/feed/feed/internal/syntax/xmltree"
)

// A walker applies rules to a tree. Its methods report whether what they were
// given can be kept. Only when fixing does it change the tree.
type walker struct {
	report
	format feed.Format // of the document; for OPML, none
	own    ns.Space    // the namespace of the format's own elements, and their prefix in the tables
	last   ns.Space    // the last other namespace that was looked up
	links  []feed.Link // the channel's
	items  int         // how many have been seen

	hasHour24 bool // midnight is hour 24, as in RSS 0.91
}

func newWalker(f feed.Format, own ns.Space, fixing bool) *walker {
	return &walker{report: report{place: place{item: -1}, fixing: fixing}, format: f, own: own}
}

// nameOf returns the name by which the tables know an element, or false if
// they do not describe its namespace.
func (w *walker) nameOf(n *xmltree.Node) (name, bool) {
	if n.Space == w.own.URI {
		return name{w.own.Prefix, n.Local}, true
	}
	if n.Space != w.last.URI { // neighbours often share a namespace
		w.last = ns.Space{Prefix: prefixes[n.Space], URI: n.Space}
	}
	prefix := w.last.Prefix
	return name{prefix, n.Local}, prefix != "" || n.Space == ""
}

// child returns the first child of n that has the given name, or nil.
func (w *walker) child(n *xmltree.Node, prefix, local string) *xmltree.Node {
	for _, c := range n.Children {
		if w.is(c, prefix, local) {
			return c
		}
	}
	return nil
}

func (w *walker) is(n *xmltree.Node, prefix, local string) bool {
	if n.Local != local {
		return false
	}
	got, known := w.nameOf(n)
	return known && got.prefix == prefix
}

func (w *walker) isItem(n name) bool {
	return n.prefix == w.own.Prefix && (n.local == "item" || n.local == "entry")
}

var noRows = new(rows)

func (w *walker) element(n *xmltree.Node, r *rule) bool {
	listed := noRows
	if r.rows != nil {
		listed = r.rows()
	}
	ok := w.attributes(n, listed.attrs, r.anyAttr)
	switch {
	case r.anyChild:
		w.foreign(n)
	case r.text == nil:
		ok = w.container(n, listed) && ok
	case len(n.Children) == 0:
		ok = w.value(n, "", &n.Text, r.text) && ok
	case w.describesResource(n):
		w.foreign(n)
	default:
		return w.reject(codes.MarkupInText, n,
			"%q has elements inside it, where only text belongs", n)
	}
	if r.more != nil && (ok || !w.fixing) {
		ok = r.more(w, n) && ok
	}
	return ok
}

// describesResource reports whether n holds an RDF description, which may stand for a value.
func (w *walker) describesResource(n *xmltree.Node) bool {
	isProperty := n.Space != w.own.URI && !n.HasText
	return w.format == feed.RSS1 && (isProperty || n.Attr("parseType") != "")
}

func (w *walker) attributes(n *xmltree.Node, attrs []row, anyAttr bool) bool {
	if len(n.Attrs)+len(attrs) == 0 { // as most elements are
		return true
	}
	var present uint64 // by index in attrs
	kept := n.Attrs[:0]
	for _, a := range n.Attrs {
		i, ok := w.attribute(n, &a, attrs, anyAttr)
		if i >= 0 && (ok || !w.fixing) {
			present |= 1 << i
		}
		if ok && w.fixing {
			kept = append(kept, a)
		}
	}
	if w.fixing {
		n.Attrs = kept
	}
	ok := true
	for i, want := range attrs {
		if want.mustExist && present&(1<<i) == 0 {
			ok = w.reject(codes.MissingAttribute, n, "%s has no %q attribute", n, want.name)
		}
	}
	return ok
}

// attribute checks a, and returns its index in attrs or -1. An open list allows others.
func (w *walker) attribute(n *xmltree.Node, a *xmltree.Attr, attrs []row, open bool) (int, bool) {
	prefix := ""
	if a.Space != "" {
		prefix = prefixes[a.Space]
		if prefix == "" {
			return -1, true
		}
	}
	index := indexFold(attrs, name{prefix, a.Local})
	switch {
	case index >= 0:
		want := attrs[index]
		if a.Local != want.local {
			if n.Attr(want.local) != a.Value || (w.fixing && hasAttr(n, want.local)) {
				return -1, w.reject(codes.UndefinedAttribute, n,
					"%s has %s twice, in two spellings", n, want.name)
			}
			w.respell(codes.LetterCase, n, want.local,
				"the attribute %q has the wrong letter case", a.Local)
			a.Name = &xmltree.Name{Space: a.Space, Prefix: a.Prefix, Local: want.local}
		}
		return index, w.value(n, want.local, &a.Value, want.text)
	case prefix == "xml" && a.Local == "lang":
		return -1, a.Value == "" || w.value(n, "xml:lang", &a.Value, language.text)
	case prefix == "xml" && a.Local == "base":
		return -1, w.value(n, "xml:base", &a.Value, reference.text)
	case prefix == "xml", open, prefix == "rdf" && w.format == feed.RSS1 && isRDFSyntax(a.Local):
		return -1, true
	}
	return -1, w.reject(codes.UndefinedAttribute, n,
		"the attribute %q is not defined for %s", name{prefix, a.Local}, n)
}

// attrIndex returns the index of the attribute with exactly the given name, or -1.
func attrIndex(n *xmltree.Node, space, local string) int {
	is := func(a xmltree.Attr) bool { return a.Space == space && a.Local == local }
	return slices.IndexFunc(n.Attrs, is)
}

// hasAttr reports whether n has an attribute, with no namespace or that of any module.
func hasAttr(n *xmltree.Node, local string) bool {
	return slices.ContainsFunc(n.Attrs, func(a xmltree.Attr) bool {
		return a.Local == local && (a.Space == "" || prefixes[a.Space] != "")
	})
}

func isRDFSyntax(attr string) bool {
	return slices.Contains([]string{"about", "datatype", "ID", "nodeID", "parseType", "resource",
		"type"}, attr)
}

// value checks the text of n, or the value of its attribute attr.
func (w *walker) value(n *xmltree.Node, attr string, value *string, s *syntax) bool {
	if s.valid == nil {
		return true
	}
	given := *value
	if attr == "" {
		given = strings.TrimFunc(given, isSpace)
	}
	respeltCode := s.code
	if s.code == codes.BadURL {
		respeltCode = codes.EscapedURL
		if mistake := valid.URLMistake(given); mistake != "" && !w.fixing {
			w.add(feed.Warning, codes.OddURL, n, ", because "+mistake,
				"%q probably leads nowhere", given)
			return true
		}
	}
	if s.valid(given) {
		if s.exact && given != *value {
			w.warn(codes.StraySpace, n, "%s has white space around its value", subject(n, attr))
		}
		return true
	}
	if given == "" && attr != "" {
		return w.reject(s.code, n, "the %q of %s is empty, which is not %s", attr, n, s.want)
	}
	const cause = "%s is %q, which is not %s"
	if s.respell != nil {
		if meant := s.respell(strings.TrimSpace(given)); meant != "" && s.valid(meant) {
			w.respell(respeltCode, n, meant, cause, subject(n, attr), given, s.want)
			if w.fixing {
				*value = meant
			}
			return true
		}
	}
	return w.reject(s.code, n, cause, subject(n, attr), given, s.want)
}

// subject names an element, or one of its attributes, in a message.
func subject(n *xmltree.Node, attr string) string {
	if attr == "" {
		return n.String()
	}
	return "the " + attr + " of " + n.String()
}

// maxRows bounds the number of children that a rule lists.
const maxRows = 256

// container checks an element that holds only other elements.
func (w *walker) container(n *xmltree.Node, r *rows) bool {
	if n.HasText && !n.Cut {
		w.reject(codes.StrayText, n, "the text %q does not belong in %s", strayText(n), n)
		if w.fixing {
			n.Text = ""
			for _, c := range n.Children {
				c.Tail = ""
			}
		}
	}
	var seen [maxRows]bool
	w.children(n, r, &seen)
	isOnlyText := n.HasText && len(n.Children) == 0 && !w.fixing // that has been reported
	// An element with no end tag holds those after it, which only seem to be missing.
	isUnclosed := func(c *xmltree.Node) bool { return c.Unclosed }
	if n.Cut || isOnlyText || slices.ContainsFunc(n.Children, isUnclosed) {
		return true
	}
	ok := true
	for _, want := range r.required {
		if !seen[want.index] {
			spelt := strings.TrimPrefix(want.String(), w.own.Prefix+":")
			ok = w.missing(n, want.name, "%s has no %s", n, spelt)
		}
	}
	return ok
}

// missing rejects n for the lack of a child. A field of the channel or an item
// has the same code in every format.
func (w *walker) missing(n *xmltree.Node, child name, cause string, args ...any) bool {
	defer w.leave(w.enter(nil, child))
	switch field := fields[w.place.child]; {
	case w.node != nil || field == "":
		return w.reject(codes.MissingElement, n, cause, args...)
	case field == "Updated":
		return w.reject(codes.NoDate, n, cause, args...)
	}
	return w.reject(codes.Missing, n, cause, args...)
}

func strayText(n *xmltree.Node) string {
	text := strings.TrimSpace(n.Text)
	for i := 0; text == "" && i < len(n.Children); i++ {
		text = strings.TrimSpace(n.Children[i].Tail)
	}
	return text
}

func (w *walker) children(n *xmltree.Node, r *rows, seen *[maxRows]bool) {
	w.filter(n, func(c *xmltree.Node) bool { return w.childOf(n, c, r, seen) })
}

// filter checks each child of n. When fixing, it removes those that cannot be kept.
func (w *walker) filter(n *xmltree.Node, check func(*xmltree.Node) bool) {
	if w.fixing {
		n.Children = slices.DeleteFunc(n.Children, func(c *xmltree.Node) bool { return !check(c) })
		return
	}
	for _, c := range n.Children {
		check(c)
	}
}

// childOf checks c, a child of the element n whose children r lists.
func (w *walker) childOf(n, c *xmltree.Node, r *rows, seen *[maxRows]bool) bool {
	key, known := w.nameOf(c)
	if !known {
		if c.Local == "xml" && c.Space == ns.Feed.URI { // our RSS 1.0 wraps what RDF forbids
			w.children(c, r, seen)
			return true
		}
		return w.element(c, anything)
	}
	// A qualified element, such as Flickr's dc:date.Taken.
	if key.prefix == "dc" && strings.Contains(key.local, ".") {
		base, _, _ := strings.Cut(key.local, ".")
		if want := r.find(name{"dc", base}); want != nil && want.local == base {
			return w.element(c, want.rule)
		}
	}
	// The reader reports it, and reads it as the next item.
	if w.isItem(key) && w.item >= 0 && !w.fixing {
		w.items++
		return true
	}
	want := r.find(key)
	if want == nil {
		return w.reject(codes.UndefinedElement, c, "%q is not defined in %s", c, n)
	}
	if want.local != c.Local {
		w.respell(codes.LetterCase, c, want.local, "%q has the wrong letter case", c.Local)
		if w.fixing {
			c.Name = &xmltree.Name{Space: c.Space, Prefix: c.Prefix, Local: want.local}
		}
	}
	outer := w.enter(c, want.name)
	if w.isItem(want.name) {
		w.place = place{item: w.items}
		w.items++
	}
	ok := true
	switch {
	case seen[want.index] && !want.repeats:
		ok = w.reject(codes.RepeatedElement, c, "%s has more than one %q", n, c)
	case c.Unclosed, c.Cut && len(c.Children) == 0:
		// The parser has reported it, and its content is not its own.
	default:
		ok = w.element(c, want.rule)
	}
	seen[want.index] = seen[want.index] || ok || !w.fixing
	w.leave(outer)
	return ok
}

// foreign applies the few rules that hold inside markup that no table describes.
func (w *walker) foreign(n *xmltree.Node) {
	if w.format == feed.RSS1 && !w.fixing { // the encoder puts such markup in a literal
		if n.Attr("parseType") == "Literal" {
			return
		}
		if n.HasText && len(n.Children) > 0 {
			w.warn(codes.BadRDF, n, "%q mixes text and elements, which RDF forbids", n)
		}
	}
	isItem := n.Space == ns.Podcast.URI && n.Local == "liveItem" // it holds RSS 2.0's own elements
	for _, c := range n.Children {
		if c.Space == "" && n.Space != "" && !isItem && w.format == feed.RSS2 {
			w.noNamespace(c, n)
		}
		w.foreign(c)
	}
}

// noNamespace handles an element with no namespace inside an extension. RSS 2.0
// would take it for one of its own.
func (w *walker) noNamespace(n, parent *xmltree.Node) {
	const cause = "%q, inside %q, has no namespace"
	if !w.fixing {
		w.warn(codes.NoNamespace, n, cause, n, parent)
		return
	}
	w.add(feed.Info, codes.NoNamespace, n,
		", which RSS 2.0 requires; it is given one", cause, n, parent)
	n.Name = &xmltree.Name{Space: ns.Stray.URI, Prefix: ns.Stray.Prefix, Local: n.Local}
}
