// Package ns is the one table of XML namespaces and link relations.
package ns

// A Space is an XML namespace with its usual prefix. It is an alias of a
// struct type so that its values can be assigned to a feed.Namespace.
type Space = struct{ Prefix, URI string }

// None is the absence of a namespace, as in RSS 2.0 and OPML.
var None Space

// The namespaces in which the fields of a Channel are written.
var (
	Admin       = Space{"admin", "http://webns.net/mvcb/"}
	Aggregation = Space{"ag", "http://purl.org/rss/1.0/modules/aggregation/"}
	Annotate    = Space{"annotate", "http://purl.org/rss/1.0/modules/annotate/"}
	Atom        = Space{"atom", "http://www.w3.org/2005/Atom"}
	Atom03      = Space{"atom03", "http://purl.org/atom/ns#"}
	Content     = Space{"content", "http://purl.org/rss/1.0/modules/content/"}
	DC          = Space{"dc", "http://purl.org/dc/elements/1.1/"}
	DCTerms     = Space{"dcterms", "http://purl.org/dc/terms/"}
	Enclosure   = Space{"enc", "http://purl.oclc.org/net/rss_2.0/enc#"}
	Feed        = Space{"feed", "https://github.com/feed/feed#"}
	Media       = Space{"media", "http://search.yahoo.com/mrss/"}
	RDF         = Space{"rdf", "http://www.w3.org/1999/02/22-rdf-syntax-ns#"}
	RSS1        = Space{"rss", "http://purl.org/rss/1.0/"}
	Syndication = Space{"sy", "http://purl.org/rss/1.0/modules/syndication/"}
	WFW         = Space{"wfw", "http://wellformedweb.org/CommentAPI/"}
)

// Model lists the namespaces in which the fields of a Channel are written.
var Model = []Space{
	Admin, Aggregation, Annotate, Atom, Atom03, Content, DC, DCTerms,
	Enclosure, Feed, Media, RDF, RSS1, Syndication, WFW,
}

// The namespaces of extensions, and others that feeds use.
var (
	GeoRSS     = Space{"georss", "http://www.georss.org/georss"}
	GooglePlay = Space{"googleplay", "http://www.google.com/schemas/play-podcasts/1.0"}
	History    = Space{"fh", "http://purl.org/syndication/history/1.0"}
	ITunes     = Space{"itunes", "http://www.itunes.com/dtds/podcast-1.0.dtd"}
	Podcast    = Space{"podcast", "https://podcastindex.org/namespace/1.0"}
	Podlove    = Space{"psc", "http://podlove.org/simple-chapters"}
	RSS09      = Space{"rss09", "http://my.netscape.com/rdf/simple/0.9/"}
	Slash      = Space{"slash", "http://purl.org/rss/1.0/modules/slash/"}
	Stray      = Space{"stray", "https://github.com/feed/feed#stray"}
	Taxonomy   = Space{"taxo", "http://purl.org/rss/1.0/modules/taxonomy/"}
	Thread     = Space{"thr", "http://purl.org/syndication/thread/1.0"}
	Tombstones = Space{"at", "http://purl.org/atompub/tombstones/1.0"}
	WGS84      = Space{"geo", "http://www.w3.org/2003/01/geo/wgs84_pos#"}
	XHTML      = Space{"xhtml", "http://www.w3.org/1999/xhtml"}
	XLink      = Space{"xlink", "http://www.w3.org/1999/xlink"}
	XML        = Space{"xml", "http://www.w3.org/XML/1998/namespace"}
	XMLNS      = Space{"xmlns", "http://www.w3.org/2000/xmlns/"}
	YouTube    = Space{"yt", "http://www.youtube.com/xml/schemas/2015"}
)

// The namespaces of modules that have no typed extension, but are checked.
var (
	Access          = Space{"access", "http://www.bloglines.com/about/specs/fac-1.0"}
	App             = Space{"app", "http://www.w3.org/2007/app"}
	BlogChannel     = Space{"blogChannel", "http://backend.userland.com/blogChannelModule"}
	CC              = Space{"cc", "http://web.resource.org/cc/"}
	ChangedPage     = Space{"cp", "http://my.theinfo.org/changed/1.0/rss/"}
	CreativeCommons = Space{"creativeCommons", "http://backend.userland.com/creativeCommonsRssModule"}
	Event           = Space{"ev", "http://purl.org/rss/1.0/modules/event/"}
	FeedBurner      = Space{"feedburner", "http://rssnamespace.org/feedburner/ext/1.0"}
	FOAF            = Space{"foaf", "http://xmlns.com/foaf/0.1/"}
	GeoURL          = Space{"geourl", "http://geourl.org/rss/module/"}
	GML             = Space{"gml", "http://www.opengis.net/gml"}
	ICBM            = Space{"icbm", "http://postneo.com/icbm"}
	Link            = Space{"l", "http://purl.org/rss/1.0/modules/link/"}
	OpenSearch      = Space{"openSearch", "http://a9.com/-/spec/opensearch/1.1/"}
	OpenSearchRSS   = Space{"openSearch", "http://a9.com/-/spec/opensearchrss/1.0/"}
	RDFS            = Space{"rdfs", "http://www.w3.org/2000/01/rdf-schema#"}
	Threading       = Space{"thr", "http://purl.org/rss/1.0/modules/threading/"}
	TrackBack       = Space{"trackback", "http://madskills.com/public/xml/rss/module/trackback/"}
	Wiki            = Space{"wiki", "http://purl.org/rss/1.0/modules/wiki/"}
	WikiOld         = Space{"wiki", "http://www.usemod.com/cgi-bin/mb.pl?ModWiki"}
)
