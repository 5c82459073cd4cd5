package feedread

import (
	"net/url"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/uri"
	"github.com/feed/feed/internal/xmltree"
	"github.com/feed/feed/internal/xmlw"
)

const (
	nsAtom   = "http://www.w3.org/2005/Atom"
	nsAtom03 = "http://purl.org/atom/ns#"
	nsMedia  = "http://search.yahoo.com/mrss/"
	nsRSS09  = "http://my.netscape.com/rdf/simple/0.9/"
	nsRSS1   = "http://purl.org/rss/1.0/"
	nsXHTML  = "http://www.w3.org/1999/xhtml"
)

// nsStray is where an element goes that its own format does not allow, so
// that it is kept and the feed is valid all the same.
var nsStray = feed.Namespace{Prefix: "stray", URI: "https://github.com/feed/feed#stray"}

// A vocabulary is a well-known namespace.
type vocabulary struct {
	prefix, uri string
	names       string // those whose letter case is mended
	aliases     string // other URIs that people use for it
}

var vocabularies = []vocabulary{
	{"admin", "http://webns.net/mvcb/", "errorReportsTo generatorAgent", ""},
	{"ag", "http://purl.org/rss/1.0/modules/aggregation/", "source", ""},
	{"annotate", "http://purl.org/rss/1.0/modules/annotate/", "reference", ""},
	{"at", "http://purl.org/atompub/tombstones/1.0", "", ""},
	{"atom", nsAtom, "author category content contributor entry feed generator icon id link logo published rights source subtitle summary title updated", ""},
	{"atom03", nsAtom03, "author content contributor copyright created entry feed generator id info issued link modified summary tagline title", ""},
	{"content", "http://purl.org/rss/1.0/modules/content/", "encoded", ""},
	{"dc", "http://purl.org/dc/elements/1.1/", "creator date description identifier language publisher rights source subject title", "http://purl.org/dc/elements/1.0/"},
	{"dcterms", "http://purl.org/dc/terms/", "created issued modified", ""},
	{"enc", "http://purl.oclc.org/net/rss_2.0/enc#", "enclosure", ""},
	{"feed", "https://github.com/feed/feed#", "xml", ""},
	{"fh", "http://purl.org/syndication/history/1.0", "", ""},
	{"geo", "http://www.w3.org/2003/01/geo/wgs84_pos#", "", ""},
	{"georss", "http://www.georss.org/georss", "", ""},
	{"googleplay", "http://www.google.com/schemas/play-podcasts/1.0", "", ""},
	{"itunes", "http://www.itunes.com/dtds/podcast-1.0.dtd", "author block category complete duration episode episodeType explicit image keywords new-feed-url owner season subtitle summary title type", ""},
	{"media", nsMedia, "content group thumbnail", "http://video.search.yahoo.com/mrss http://www.rssboard.org/media-rss"},
	{"podcast", "https://podcastindex.org/namespace/1.0", "", "https://github.com/Podcastindex-org/podcast-namespace/blob/main/docs/1.0.md"},
	{"rdf", "http://www.w3.org/1999/02/22-rdf-syntax-ns#", "RDF", ""},
	{"rss", nsRSS1, "author category channel cloud comments copyright description docs enclosure generator guid image item items language lastBuildDate link managingEditor pubDate rating rss skipDays skipHours source textInput title ttl webMaster", ""},
	{"rss09", nsRSS09, "", "http://channel.netscape.com/rdf/simple/0.9/"},
	{"slash", "http://purl.org/rss/1.0/modules/slash/", "", ""},
	{"sy", "http://purl.org/rss/1.0/modules/syndication/", "updateBase updateFrequency updatePeriod", ""},
	{"taxo", "http://purl.org/rss/1.0/modules/taxonomy/", "", ""},
	{"thr", "http://purl.org/syndication/thread/1.0", "", ""},
	{"wfw", "http://wellformedweb.org/CommentAPI/", "commentRss", ""},
	{"xhtml", nsXHTML, "", ""},
	{"xlink", "http://www.w3.org/1999/xlink", "", ""},
	{"yt", "http://www.youtube.com/xml/schemas/2015", "", ""},
}

var (
	prefixOf  = map[string]string{}            // by URI
	uriOf     = map[string]string{}            // by prefix
	uriLike   = map[string]string{}            // by the gist of a URI
	spellings = map[string]map[string]string{} // "rss:pubDate" by "rss" and "pubdate"
)

func init() {
	for _, v := range vocabularies {
		prefixOf[v.uri], uriOf[v.prefix] = v.prefix, v.uri
		for u := range strings.FieldsSeq(v.uri + " " + v.aliases) {
			uriLike[gist(u)] = v.uri
		}
		spellings[v.prefix] = map[string]string{}
		for name := range strings.FieldsSeq(v.names) {
			spellings[v.prefix][strings.ToLower(name)] = v.prefix + ":" + name
		}
	}
}

// gist returns a URI without the parts that people get wrong.
func gist(u string) string {
	if _, rest, ok := strings.Cut(u, "//"); ok {
		u = rest
	}
	return strings.TrimRight(strings.TrimPrefix(strings.ToLower(u), "www."), "/# ")
}

// isSlip reports whether a differs from b in one short stretch, other than a version number.
func isSlip(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) <= 2 && len(b) <= 2 && !strings.ContainsAny(a+b, "0123456789")
}

// namespace returns the URI that a declaration means, which can always be encoded.
func (r *reader) namespace(prefix, declared string, line int) string {
	if prefixOf[declared] != "" {
		return declared
	}
	usual := uriOf[strings.ToLower(prefix)]
	if declared == "" {
		if usual == "" {
			usual = "urn:x-undeclared:" + url.PathEscape(prefix[:min(len(prefix), 200)])
		}
		r.note(feed.Error, "undeclared-prefix", line, "", "the prefix %q is not declared"+refused+"it is read as %q; declare it on the root with xmlns", prefix, usual)
		return usual
	}
	meant := uriLike[gist(declared)]
	if meant == "" && usual != "" && isSlip(gist(declared), gist(usual)) {
		meant = usual
	}
	switch {
	case meant != "":
		r.note(feed.Warning, "misspelt-namespace", line, "", "the namespace %q is misspelt, so many readers ignore its elements; write %q", declared, meant)
	case len(declared) <= maxBase && uri.IsIRI(declared) && declared != "http://www.w3.org/2000/xmlns/" && declared != xmlw.XML.URI:
		return declared
	default:
		if meant = usual; meant == "" {
			meant = "urn:x-namespace:" + url.PathEscape(declared[:min(len(declared), 200)])
		}
		r.note(feed.Warning, "bad-namespace", line, "", "%q cannot be a namespace, and some readers refuse it; it is read as %q; use an absolute URI", declared, meant)
	}
	return meant
}

// key returns the name by which the readers know an element, such as
// "rss:pubDate" or "dc:date", whatever its prefix and letter case. Both
// versions of Atom are "atom".
func (r *reader) key(n *xmltree.Node) string {
	if n.Memo == "" {
		n.Memo = r.newKey(n)
	}
	return n.Memo
}

// foreign is the key of any name in an unknown namespace.
const foreign = "?"

func (r *reader) newKey(n *xmltree.Node) string {
	prefix := prefixOf[n.Space]
	switch own := n.Space == r.own || n.Space == ""; {
	case own && r.Format == feed.Atom:
		prefix = "atom"
	case own && r.Format == feed.Atom03:
		prefix = "atom03"
	case own, n.Space == nsRSS09:
		prefix = "rss"
	case prefix == "":
		return foreign
	}
	key := spellings[prefix][strings.ToLower(n.Local)]
	if key == "" {
		key = prefix + ":" + n.Local
	} else if right := key[len(prefix)+1:]; right != n.Local {
		// Only RSS 2.0 has a capital in textInput.
		if !r.respelled[key] && (n.Local != "textinput" || r.Version == "rss2.0") {
			r.respelled[key] = true
			r.note(feed.Warning, "letter-case", n.Line, "", "%q has the wrong letter case, so many readers ignore it; write %q", n.Local, right)
		}
	}
	if local, ok := strings.CutPrefix(key, "atom03:"); ok {
		return "atom:" + local
	}
	return key
}

// spaceOf returns the namespace of a name, with its usual prefix, since many readers go by that.
func spaceOf(n *xmltree.Name) feed.Namespace {
	if n.Space == "" {
		return feed.Namespace{}
	}
	switch usual := prefixOf[n.Space]; {
	case usual != "":
		return feed.Namespace{Prefix: usual, URI: n.Space}
	case n.Space != xmlw.XML.URI && (strings.EqualFold(n.Prefix, "xml") || strings.EqualFold(n.Prefix, "xmlns")):
		return feed.Namespace{URI: n.Space}
	}
	return feed.Namespace{Prefix: n.Prefix, URI: n.Space}
}
