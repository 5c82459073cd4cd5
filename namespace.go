package feed

import "github.com/feed/feed/internal/xmlw"

// The namespaces that the model itself is written in.
var (
	nsNone     = xmlw.Space{}
	nsAdmin    = known("admin", "http://webns.net/mvcb/")
	nsAg       = known("ag", "http://purl.org/rss/1.0/modules/aggregation/")
	nsAnnotate = known("annotate", "http://purl.org/rss/1.0/modules/annotate/")
	nsAtom     = known("atom", "http://www.w3.org/2005/Atom")
	nsAtom03   = known("atom03", "http://purl.org/atom/ns#")
	nsContent  = known("content", "http://purl.org/rss/1.0/modules/content/")
	nsDC       = known("dc", "http://purl.org/dc/elements/1.1/")
	nsDCTerms  = known("dcterms", "http://purl.org/dc/terms/")
	nsEnc      = known("enc", "http://purl.oclc.org/net/rss_2.0/enc#")
	nsFeed     = known("feed", "https://github.com/feed/feed#")
	nsMedia    = known("media", "http://search.yahoo.com/mrss/")
	nsRDF      = known("rdf", "http://www.w3.org/1999/02/22-rdf-syntax-ns#")
	nsRSS1     = known("rss", "http://purl.org/rss/1.0/")
	nsSy       = known("sy", "http://purl.org/rss/1.0/modules/syndication/")
	nsWfw      = known("wfw", "http://wellformedweb.org/CommentAPI/")
)

var (
	knownPrefix = map[string]string{} // by URI
	knownURI    = map[string]string{} // by prefix
)

func known(prefix, uri string) xmlw.Space {
	knownPrefix[uri], knownURI[prefix] = prefix, uri
	return xmlw.Space{Prefix: prefix, URI: uri}
}

// space returns n with the prefix to ask for. Many readers go by prefix
// alone, so the model's namespaces keep theirs, and no other may take one.
func (n Namespace) space() xmlw.Space {
	if prefix, ok := knownPrefix[n.URI]; ok {
		n.Prefix = prefix
	} else if knownURI[n.Prefix] != "" {
		n.Prefix += "2"
	}
	return xmlw.Space(n)
}
