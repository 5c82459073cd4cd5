package schema

import (
	"slices"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/problems"
	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/valid"
	"github.com/feed/feed/internal/syntax/xmltree"
)

// Conform makes the languages and the extensions of type [feed.Element] in c
// and its items valid in format f. It respells what has one meaning, leaves out
// the rest, and returns what it did. It replaces the Extensions slices, and
// modifies no Element in place.
func Conform(c *feed.Channel, f feed.Format) []feed.Problem {
	target := formats[f]
	if target.channel == nil {
		return nil
	}
	w := newWalker(f, target.own, true)
	w.addLink("self", c.Self)
	for _, l := range c.Links {
		w.addLink(l.Rel, l.URL)
	}
	for _, x := range c.Extensions {
		if el, ok := x.(feed.Element); ok && el.Space == ns.Atom && el.Name == "link" {
			link := toNode(el)
			w.addLink(relOf(link), link.Attr("href"))
		}
	}
	w.conformLanguage(&c.Language, "the channel")
	c.Extensions = w.conform(c.Extensions, "the channel", target.channel.rows())
	for i := range c.Items {
		w.item = i
		w.conformLanguage(&c.Items[i].Language, "an item")
		c.Items[i].Extensions = w.conform(c.Items[i].Extensions, "an item", target.item.rows())
	}
	return append(w.Found, problems.Unlisted(&w.Tally)...)
}

var settings = element(rssSettings)

// ConformSetting is like [Conform], for one of the elements of an RSS channel
// that no field holds, such as skipDays. It returns false if el cannot be made valid.
func ConformSetting(el feed.Element, version string) (feed.Element, []feed.Problem, bool) {
	w := newWalker(feed.RSS2, ns.None, true)
	w.hasHour24 = version != "rss2.0"
	n := toNode(el)
	ok := w.childOf(n, n, settings.rows(), new([maxRows]bool))
	return toElement(n), w.Found, ok
}

// conformLanguage clears a tag that has the right form but names no language,
// such as "jp". The encoder deals with other faults, but has no list of languages.
func (w *walker) conformLanguage(tag *string, owner string) {
	if valid.Language(*tag) && !isLanguage(*tag) {
		defer w.leave(w.enter(nil, name{local: "language"}))
		w.reject(codes.BadLanguage, new(xmltree.Node),
			"the language of %s is %q, which is not in ISO 639", owner, *tag)
		*tag = ""
	}
}

// conform returns the extensions of one channel or item, made to follow r.
func (w *walker) conform(list []feed.Extension, owner string, r *rows) []feed.Extension {
	if len(list) == 0 {
		return list
	}
	parent := &xmltree.Node{Name: &xmltree.Name{Local: owner}}
	var seen [maxRows]bool
	fixed := make([]feed.Extension, 0, len(list))
	for _, x := range list {
		// The encoder itself reports an element of RSS 2.0 that another format cannot carry.
		if el, ok := x.(feed.Element); ok && (el.Space.URI != "" || w.format == feed.RSS2) {
			el, isTranslated := translate(el, w.format)
			n, before := toNode(el), w.total
			if !w.childOf(parent, n, r, &seen) {
				continue
			}
			if isTranslated || w.total > before {
				x = toElement(n)
			}
		}
		fixed = append(fixed, x)
	}
	return fixed
}

// translate rewrites the elements that RSS 1.0 spells with rdf:resource and
// other formats with text. It reports whether el is one that needed it.
func translate(el feed.Element, to feed.Format) (feed.Element, bool) {
	toAtom := to == feed.Atom || to == feed.Atom03
	isLicense := toAtom && el.Space.URI == ns.CC.URI && el.Name == "license"
	if (!isLicense && el.Space.URI != ns.TrackBack.URI) || len(el.Children) > 0 {
		return el, false
	}
	i := slices.IndexFunc(el.Attrs,
		func(a feed.Attr) bool { return a.Space.URI == ns.RDF.URI && a.Name == "resource" })
	switch {
	case to == feed.RSS1 && i < 0 && el.Text != "":
		el.Attrs = []feed.Attr{{Space: ns.RDF, Name: "resource", Value: strings.TrimSpace(el.Text)}}
		el.Text = ""
	case to != feed.RSS1 && i >= 0:
		el.Text, el.Attrs = el.Attrs[i].Value, nil
	case !isLicense:
		return el, false
	}
	if isLicense {
		el.Space = ns.CreativeCommons
	}
	return el, true
}

func toNode(el feed.Element) *xmltree.Node {
	n := &xmltree.Node{Name: toName(el.Space, el.Name), Text: el.Text}
	n.HasText = !chars.IsBlank(el.Text)
	for _, a := range el.Attrs {
		n.Attrs = append(n.Attrs, xmltree.Attr{Name: toName(a.Space, a.Name), Value: a.Value})
	}
	for _, c := range el.Children {
		switch {
		case c.Name != "":
			n.Children = append(n.Children, toNode(c))
			continue
		case len(n.Children) == 0:
			n.Text += c.Text
		default:
			n.Children[len(n.Children)-1].Tail += c.Text
		}
		n.HasText = n.HasText || !chars.IsBlank(c.Text)
	}
	return n
}

func toName(s feed.Namespace, local string) *xmltree.Name {
	return &xmltree.Name{Space: s.URI, Prefix: s.Prefix, Local: local}
}

func spaceOf(n *xmltree.Name) feed.Namespace {
	return feed.Namespace{Prefix: n.Prefix, URI: n.Space}
}

func toElement(n *xmltree.Node) feed.Element {
	el := feed.Element{Space: spaceOf(n.Name), Name: n.Local, Text: n.Text}
	for _, a := range n.Attrs {
		attr := feed.Attr{Space: spaceOf(a.Name), Name: a.Local, Value: a.Value}
		el.Attrs = append(el.Attrs, attr)
	}
	for _, c := range n.Children {
		el.Children = append(el.Children, toElement(c))
		if c.Tail != "" {
			el.Children = append(el.Children, feed.Element{Text: c.Tail})
		}
	}
	return el
}
