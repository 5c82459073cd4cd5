// Package schema describes the content model of each XML format and module:
// which elements and attributes may stand where, how often, and with what
// values. [Check] reports where a document departs from these tables, and
// [Conform] makes a channel's extension elements follow them.
//
// The tables follow the specifications, and the W3C Feed Validator where
// those are silent. Namespaces that have no table may hold anything.
package schema

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/xmltree"
)

// A table lists what an element may hold. Each key is one or more names,
// separated by spaces, that share a rule:
//
//	name   exactly one child element      @name   a required attribute
//	name?  at most one                    @name?  an optional attribute
//	name*  any number                     #text   the element's own text; it comes first
//	name+  at least one
//
// The elements of RSS and OPML have no prefix. Others have the usual one.
type table map[string]*rule

// A rule is the content model of an element, or the syntax of an attribute.
type rule struct {
	text     *syntax // nil if the element holds no text
	anyAttr  bool    // it may have attributes that are not listed
	anyChild bool    // its children and its text are not checked

	// rows compiles the rule's tables on first use, so that programs start quickly. It may be nil.
	rows func() *rows

	// more checks what a table cannot express. It reports whether the element can be kept.
	more func(*walker, *xmltree.Node) bool
}

// rows holds the attributes and children that a rule lists, in order of name.
type rows struct {
	attrs, children []row
	required        []row            // the children that must be present
	byLocal         map[string][]row // the children by local name, which is quick to hash
}

// A row is a child or an attribute in a rule.
type row struct {
	name
	*rule
	index              int // among the children of the parent's rule
	mustExist, repeats bool
}

// A name identifies an element or an attribute by the usual prefix of its namespace.
type name struct{ prefix, local string }

func parseName(s string) name {
	if prefix, local, ok := strings.Cut(s, ":"); ok {
		return name{prefix, local}
	}
	return name{local: s}
}

func (n name) String() string {
	if n.prefix == "" {
		return n.local
	}
	return n.prefix + ":" + n.local
}

// element returns the rule that tables describe together. A later table overrides an earlier one.
func element(tables ...table) *rule {
	r := &rule{rows: sync.OnceValue(func() *rows { return compile(tables) })}
	for names, content := range tables[0] {
		if strings.HasPrefix(names, "#text") {
			r.text = content.text
		}
	}
	return r
}

func compile(tables []table) *rows {
	all := map[string]row{}
	for _, t := range tables {
		for names, content := range t {
			for spec := range strings.FieldsSeq(strings.TrimPrefix(names, "#text")) {
				key := strings.TrimRight(spec, "?*+")
				mark := spec[len(key):]
				all[key] = row{
					name: parseName(strings.TrimPrefix(key, "@")), rule: content,
					mustExist: mark == "" || mark == "+", repeats: mark == "*" || mark == "+",
				}
			}
		}
	}
	r := &rows{byLocal: map[string][]row{}}
	for _, key := range slices.Sorted(maps.Keys(all)) { // maps have no order, but problems must
		entry := all[key]
		if strings.HasPrefix(key, "@") {
			r.attrs = append(r.attrs, entry)
			continue
		}
		entry.index = len(r.children)
		r.children = append(r.children, entry)
		r.byLocal[entry.local] = append(r.byLocal[entry.local], entry)
		if entry.mustExist {
			r.required = append(r.required, entry)
		}
	}
	return r
}

// find returns the child with the given name, or else one that differs in letter case, or nil.
func (r *rows) find(n name) *row {
	namesakes := r.byLocal[n.local]
	for i := range namesakes {
		if namesakes[i].prefix == n.prefix {
			return &namesakes[i]
		}
	}
	if i := indexFold(r.children, n); i >= 0 {
		return &r.children[i]
	}
	return nil
}

// indexFold returns the index of the first row that has the name n in any letter case, or -1.
func indexFold(list []row, n name) int {
	return slices.IndexFunc(list, func(r row) bool {
		return r.prefix == n.prefix && strings.EqualFold(r.local, n.local)
	})
}

// and returns a copy of r that also applies more.
func (r rule) and(more func(*walker, *xmltree.Node) bool) *rule {
	r.more = more
	return &r
}

// withAnyChild returns a copy of r that leaves the element's content unchecked.
func (r rule) withAnyChild() *rule {
	r.anyChild = true
	return &r
}

var (
	anything = &rule{anyAttr: true, anyChild: true}
	empty    = element(table{})
)

// prefixes has the usual prefix of each namespace that the tables describe.
// An element of one of these is allowed only where a table lists it.
var prefixes = func() map[string]string {
	m := map[string]string{}
	for _, s := range []ns.Space{
		ns.Access, ns.Admin, ns.Aggregation, ns.Annotate, ns.App, ns.Atom, ns.Atom03,
		ns.BlogChannel, ns.CC, ns.ChangedPage, ns.Content, ns.CreativeCommons, ns.DC, ns.DCTerms,
		ns.Enclosure, ns.Event, ns.FeedBurner, ns.FOAF, ns.GeoRSS, ns.GeoURL, ns.GML, ns.History,
		ns.ICBM, ns.ITunes, ns.Link, ns.Media, ns.OpenSearch, ns.OpenSearchRSS, ns.RDF, ns.RDFS,
		ns.RSS09, ns.RSS1, ns.Slash, ns.Syndication, ns.Taxonomy, ns.Thread, ns.Threading,
		ns.Tombstones, ns.TrackBack, ns.WFW, ns.WGS84, ns.Wiki, ns.WikiOld, ns.XML,
	} {
		m[s.URI] = s.Prefix
	}
	return m
}()

// fields has the field of a channel or an item that each element is read into,
// for the Path of a problem. A dot marks a field of a Show or an Episode.
var fields = func() map[name]string {
	m := map[name]string{}
	for field, names := range map[string]string{
		"Authors": "author managingEditor dc:creator atom:author atom:contributor " +
			"atom03:author",
		"Categories":   "category dc:subject atom:category",
		"Comments":     "comments annotate:reference",
		"CommentsFeed": "wfw:commentRss",
		"Content":      "content:encoded atom:content atom03:content",
		"Created":      "dateCreated",
		"Enclosures":   "enclosure enc:enclosure",
		"Generator":    "generator atom:generator",
		"ID":           "guid atom:id atom03:id",
		"Icon":         "atom:icon",
		"Image":        "media:thumbnail",
		"Items":        "items",
		"Language":     "language dc:language",
		"Link":         "link atom:link atom03:link",
		"Logo":         "image atom:logo",
		"Modified":     "dateModified",
		"Published": "pubDate dc:date dcterms:created dcterms:issued atom:published " +
			"atom03:issued atom03:created",
		"Rights":    "copyright dc:rights atom:rights",
		"Source":    "source atom:source",
		"Summary":   "description atom:summary atom:subtitle atom03:summary",
		"TTL":       "ttl",
		"Title":     "title atom:title atom03:title",
		"Updated":   "lastBuildDate dcterms:modified atom:updated atom03:modified",
		"Webmaster": "webMaster",

		".Categories": "itunes:category", ".NewFeedURL": "itunes:new-feed-url",
		".Number": "itunes:episode", ".Type": "itunes:episodeType",
		".AppleVerify": "itunes:applepodcastsverify", "Extensions": "itunes:pubDate",
	} {
		for s := range strings.FieldsSeq(names) {
			m[parseName(s)] = field
		}
	}
	return m
}()
