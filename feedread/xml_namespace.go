package feedread

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/uri"
	"github.com/feed/feed/internal/syntax/xmltree"
)

// A vocabulary is a well-known namespace.
type vocabulary struct {
	ns.Space
	names   string // the elements that are recognised in any letter case
	aliases string // other URIs that people use for it
}

var vocabularies = []vocabulary{
	{Space: ns.Admin, names: "errorReportsTo generatorAgent"},
	{Space: ns.Aggregation, names: "source"},
	{Space: ns.Annotate, names: "reference"},
	{Space: ns.Atom, names: `author category content contributor entry feed generator icon id
		link logo published rights source subtitle summary title updated`},
	{Space: ns.Atom03, names: `author content contributor copyright created entry feed generator
		id info issued link modified summary tagline title`},
	{Space: ns.Content, names: "encoded"},
	{
		Space: ns.DC,
		names: `creator date description identifier language publisher rights source subject
			title`,
		aliases: "http://purl.org/dc/elements/1.0/",
	},
	{Space: ns.DCTerms, names: "created issued modified"},
	{Space: ns.Enclosure, names: "enclosure"},
	{Space: ns.Feed, names: "xml"},
	{Space: ns.ITunes, names: `author block category complete duration episode episodeType
		explicit image keywords new-feed-url owner season subtitle summary title type`},
	{
		Space:   ns.Media,
		names:   "content group thumbnail",
		aliases: "http://video.search.yahoo.com/mrss http://www.rssboard.org/media-rss",
	},
	{
		Space:   ns.Podcast,
		aliases: "https://github.com/Podcastindex-org/podcast-namespace/blob/main/docs/1.0.md",
	},
	{Space: ns.RDF, names: "RDF"},
	{Space: ns.RSS1, names: `author category channel cloud comments copyright description docs
		enclosure generator guid image item items language lastBuildDate link managingEditor pubDate
		rating rss skipDays skipHours source textInput title ttl webMaster`},
	{Space: ns.RSS09, aliases: "http://channel.netscape.com/rdf/simple/0.9/"},
	{Space: ns.Syndication, names: "updateBase updateFrequency updatePeriod"},
	{Space: ns.WFW, names: "commentRss"},
	{Space: ns.GeoRSS}, {Space: ns.GooglePlay}, {Space: ns.History}, {Space: ns.Podlove},
	{Space: ns.Slash}, {Space: ns.Taxonomy}, {Space: ns.Thread}, {Space: ns.Tombstones},
	{Space: ns.WGS84}, {Space: ns.XHTML}, {Space: ns.XLink}, {Space: ns.YouTube},
}

// Indexes of the vocabularies.
var (
	prefixOf  = map[string]string{}            // by URI
	uriOf     = map[string]string{}            // by prefix
	uriLike   = map[string]string{}            // by the normalized URI
	spellings = map[string]map[string]string{} // "rss:pubDate" by "rss" and "pubdate"
)

func init() {
	for _, v := range vocabularies {
		prefixOf[v.URI], uriOf[v.Prefix] = v.Prefix, v.URI
		for u := range strings.FieldsSeq(v.URI + " " + v.aliases) {
			uriLike[normalizeNamespace(u)] = v.URI
		}
		spellings[v.Prefix] = map[string]string{}
		for name := range strings.FieldsSeq(v.names) {
			spellings[v.Prefix][strings.ToLower(name)] = v.Prefix + ":" + name
		}
	}
}

// normalizeNamespace returns a URI without the parts that people get wrong.
func normalizeNamespace(u string) string {
	if _, rest, ok := strings.Cut(u, "//"); ok {
		u = rest
	}
	return strings.TrimRight(strings.TrimPrefix(strings.ToLower(u), "www."), "/# ")
}

// isTypo reports whether a and b differ in at most two adjacent characters, which are not digits.
func isTypo(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) <= 2 && len(b) <= 2 && !strings.ContainsAny(a+b, "0123456789")
}

// maxNamespace is the length of the longest URI that is accepted as a namespace.
const maxNamespace = 2048

// namespace returns the URI that a declaration stands for, which can always be
// encoded. For a prefix that is not declared, declared is "".
func (r *reader) namespace(prefix, declared string, line int) string {
	if prefixOf[declared] != "" {
		return declared
	}
	usual := uriOf[strings.ToLower(prefix)]
	if declared == "" {
		usual = cmp.Or(usual, madeUpURI("undeclared", prefix))
		r.note(feed.Error, codes.UndeclaredPrefix, line, "",
			"the prefix %q is not declared"+refused+
				"it is read as %q; declare it on the root with xmlns", prefix, usual)
		return usual
	}
	normal := normalizeNamespace(declared)
	meant := uriLike[normal]
	if meant == "" && usual != "" && isTypo(normal, normalizeNamespace(usual)) {
		meant = usual
	}
	switch {
	case meant != "":
		r.warn(codes.MisspeltNamespace, line, "",
			"the namespace %q is misspelt, so many readers ignore its elements; "+
				"write %q", declared, meant)
	case len(declared) <= maxNamespace && uri.IsIRI(declared) &&
		declared != ns.XMLNS.URI && declared != ns.XML.URI:
		return declared
	default:
		meant = cmp.Or(usual, madeUpURI("namespace", declared))
		r.warn(codes.BadNamespace, line, "",
			"%q cannot be a namespace, and some readers refuse it; "+
				"it is read as %q; use an absolute URI", declared, meant)
	}
	return meant
}

func madeUpURI(kind, name string) string {
	return "urn:x-" + kind + ":" + url.PathEscape(name[:min(len(name), 200)])
}

// key returns the name by which this package knows an element, such as
// "rss:pubDate" or "dc:date", whatever its prefix and letter case. Both
// versions of Atom are "atom".
func (r *reader) key(n *xmltree.Node) string {
	if n.Memo == "" {
		n.Memo = r.newKey(n)
	}
	return n.Memo
}

// isOwn reports whether an element is the format's own, and not a module's.
func (r *reader) isOwn(n *xmltree.Node) bool { return n.Space == r.own || n.Space == "" }

// foreign is the key of any name in an unknown namespace.
const foreign = "?"

// newKey computes a key, and reports a name in the wrong letter case.
func (r *reader) newKey(n *xmltree.Node) string {
	prefix := prefixOf[n.Space]
	switch own := r.isOwn(n); {
	case own && r.Format == feed.Atom:
		prefix = "atom"
	case own && r.Format == feed.Atom03:
		prefix = "atom03"
	case own, n.Space == ns.RSS09.URI:
		prefix = "rss"
	case prefix == "":
		return foreign
	}
	key := spellings[prefix][strings.ToLower(n.Local)]
	if key == "" {
		key = prefix + ":" + n.Local
	} else if right := key[len(prefix)+1:]; right != n.Local {
		// Only RSS 2.0 has a capital in textInput.
		if (n.Local != "textinput" || r.Version == "rss2.0") && r.noted.add(key) {
			r.recovered(codes.LetterCase, n.Line, "", wrongCase, n.Local, right)
		}
	}
	if local, ok := strings.CutPrefix(key, "atom03:"); ok {
		return "atom:" + local
	}
	return key
}

// maxPrefix is the length of the longest prefix that is kept. The encoder uses
// one prefix for all of a namespace, however short the document's others are.
const maxPrefix = 32

// spaceOf returns the namespace of a name. A well-known one gets its usual
// prefix, since many readers look only at that.
func spaceOf(n *xmltree.Name) feed.Namespace {
	if n.Space == "" {
		return feed.Namespace{}
	}
	isReserved := strings.EqualFold(n.Prefix, "xml") || strings.EqualFold(n.Prefix, "xmlns")
	switch usual := prefixOf[n.Space]; {
	case usual != "":
		return feed.Namespace{Prefix: usual, URI: n.Space}
	case len(n.Prefix) > maxPrefix, isReserved && n.Space != ns.XML.URI:
		return feed.Namespace{URI: n.Space}
	}
	return feed.Namespace{Prefix: n.Prefix, URI: n.Space}
}
