package ext

import "github.com/feed/feed"

var (
	nsNone    = feed.Namespace{}
	nsAdmin   = feed.Namespace{Prefix: "admin", URI: "http://webns.net/mvcb/"}
	nsAt      = feed.Namespace{Prefix: "at", URI: "http://purl.org/atompub/tombstones/1.0"}
	nsAtom    = feed.Namespace{Prefix: "atom", URI: "http://www.w3.org/2005/Atom"}
	nsAtom03  = feed.Namespace{Prefix: "atom03", URI: "http://purl.org/atom/ns#"}
	nsDC      = feed.Namespace{Prefix: "dc", URI: "http://purl.org/dc/elements/1.1/"}
	nsGeo     = feed.Namespace{Prefix: "georss", URI: "http://www.georss.org/georss"}
	nsHistory = feed.Namespace{Prefix: "fh", URI: "http://purl.org/syndication/history/1.0"}
	nsMedia   = feed.Namespace{Prefix: "media", URI: "http://search.yahoo.com/mrss/"}
	nsRDF     = feed.Namespace{Prefix: "rdf", URI: "http://www.w3.org/1999/02/22-rdf-syntax-ns#"}
	nsSlash   = feed.Namespace{Prefix: "slash", URI: "http://purl.org/rss/1.0/modules/slash/"}
	nsSy      = feed.Namespace{Prefix: "sy", URI: "http://purl.org/rss/1.0/modules/syndication/"}
	nsTaxo    = feed.Namespace{Prefix: "taxo", URI: "http://purl.org/rss/1.0/modules/taxonomy/"}
	nsThread  = feed.Namespace{Prefix: "thr", URI: "http://purl.org/syndication/thread/1.0"}
	nsYouTube = feed.Namespace{Prefix: "yt", URI: "http://www.youtube.com/xml/schemas/2015"}
)
