package schema

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/xmltree"
)

// anywhere lists the elements of modules that may describe any part of a document.
var anywhere = table{
	// Dublin Core.
	"dc:title? dc:description? dc:type? dc:format? dc:source? dc:rights?": text,
	"dc:creator* dc:contributor* dc:publisher* dc:subject*":               text,
	"dc:identifier* dc:relation* dc:coverage*":                            text,
	"dc:language?": language,
	"dc:date? dcterms:created? dcterms:issued? dcterms:modified?":                w3cDate,
	"dcterms:abstract? dcterms:mediator? dcterms:alternative* dcterms:audience*": text,
	"dcterms:dateAccepted? dcterms:dateCopyrighted? dcterms:dateSubmitted?":      text,
	"dcterms:extent?": positive,
	"dcterms:medium*": anything,
	`dcterms:tableOfContents? dcterms:conformsTo* dcterms:hasFormat* dcterms:hasPart*
	dcterms:hasVersion* dcterms:isFormatOf* dcterms:isPartOf* dcterms:isReferencedBy*
	dcterms:isReplacedBy* dcterms:isRequiredBy* dcterms:isVersionOf* dcterms:references*
	dcterms:replaces* dcterms:requires*`: resource,
	`dcterms:accessRights* dcterms:accrualMethod* dcterms:accrualPeriodicity*
	dcterms:accrualPolicy* dcterms:available* dcterms:bibliographicCitation*
	dcterms:educationLevel* dcterms:instructionalMethod* dcterms:license*
	dcterms:provenance* dcterms:rightsHolder* dcterms:spatial* dcterms:temporal*
	dcterms:valid*`: anything,

	// RDF.
	"rdf:RDF* rdf:Description* rdf:type*": anything,
	"rdfs:seeAlso*":                       resource,

	// Places.
	"geo:lat* geourl:latitude* icbm:latitude*":    latitude,
	"geo:long* geourl:longitude* icbm:longitude*": longitude,
	"geo:Point*": element(table{"geo:lat": latitude, "geo:long": longitude, "geo:alt?": number}),

	"geo:alt* georss:elev*": number,
	"georss:point*":         point,
	"georss:line*":          line,
	"georss:polygon*":       ring,
	"georss:box*":           points("two corners, each a latitude and a longitude", 2, 2),
	"georss:floor*":         signed,
	"georss:radius*":        quantity,
	// GeoRSS spells these in lower case, and the W3C's validator with capitals.
	`georss:featurename* georss:featuretypetag* georss:relationshiptag*
	georss:featureName* georss:featureTypeTag* georss:relationshipTag*`: text,
	"georss:where*": element(table{
		"gml:Point?":      shape(table{"gml:pos": point}),
		"gml:LineString?": shape(table{"gml:posList": line}),
		"gml:Envelope?":   shape(table{"gml:lowerCorner gml:upperCorner": point}),
		"gml:Polygon?": shape(table{
			"gml:exterior": element(table{"gml:LinearRing": shape(table{"gml:posList": ring})}),
		}),
	}),
}

// inChannel lists the elements of modules that a channel may have, in any format.
var inChannel = merge(inChannelOrItem, itunesShow, table{
	"access:restriction?":                         restriction,
	"admin:generatorAgent? admin:errorReportsTo?": resource,
	"cp:server*": resource,
	"blogChannel:blogRoll? blogChannel:mySubscriptions?": absolute,
	"blogChannel:blink? blogChannel:changes?":            absolute,

	"feedburner:awareness? feedburner:feedburnerHostname?":   absolute,
	"feedburner:browserFriendly? feedburner:emailServiceId?": text,

	"feedburner:feedFlare*": element(table{"#text": text, "@href @src": reference}),
	"feedburner:info*":      element(table{"@uri": reference}),

	"fh:archive?":  empty,
	"fh:complete?": empty.and(checkComplete),

	"openSearch:totalResults? openSearch:itemsPerPage?": count,
	"openSearch:startIndex?":                            signed,
	"openSearch:Query*":                                 searchQuery,

	"sy:updatePeriod?":    oneOf("hourly", "daily", "weekly", "monthly", "yearly"),
	"sy:updateFrequency?": positive,
	"sy:updateBase?":      w3cDate,
	"wiki:interwiki*":     text,
})

// inItem lists the elements of modules that an item may have, in any format.
var inItem = merge(inChannelOrItem, itunesEpisode, mediaInItem, table{
	"ag:source?":          text,
	"ag:sourceURL?":       absolute,
	"ag:timestamp?":       anyZone,
	"annotate:reference?": resource,

	"enc:enclosure*": element(table{
		"@rdf:resource? @resource? @enc:url? @url?": absolute,
		"@dc:title?":            text,
		"@enc:type? @type?":     mediaType,
		"@enc:length? @length?": count,
	}).and(checkEnclosure),

	"ev:startdate? ev:enddate?":  anyZone,
	"ev:type?":                   text,
	"ev:location* ev:organizer*": anything,

	"feedburner:awareness? feedburner:origLink? feedburner:origEnclosureLink?": absolute,
	"foaf:primaryTopic*": anything,

	"slash:comments? thr:total?":       count,
	"slash:section* slash:department*": text,
	"slash:hit_parade?":                matching("a list of whole numbers", `\d+(,\s*\d+)*`),
	"wfw:comment? wfw:commentRss?":     absolute,

	"wiki:diff* wiki:history* wiki:importance* wiki:status* wiki:version*": text,
})

var (
	inChannelOrItem = merge(mediaDetails, table{
		"creativeCommons:license*": absolute,
		"foaf:maker* taxo:topics*": anything,
		"l:link*": element(table{
			"@rdf:resource?": reference, "@l:rel": absolute, "@l:lang?": language,
			"@l:title?": text,
			"@l:type?": leaf(codes.BadType, "a media type or a URI", func(s string) bool {
				return isMediaType(s) || isIRI(s)
			}, nil),
		}),
		"thr:in-reply-to*": element(table{
			"@ref": leaf(codes.BadID, "an absolute IRI", isIRI, nil), "@href? @source?": reference,
			"@type?": mediaType,
		}),
	})

	// These are allowed in RSS, but not in Atom.
	inRSS     = table{"cc:license* rdfs:label* rdfs:comment*": anything}
	inRSSItem = table{"content:encoded?": text, "content:items?": anything, "dc:date*": w3cDate}

	// trackBack is the module outside RSS 1.0, where its URLs are in rdf:resource.
	trackBack = table{"trackback:ping? trackback:about*": absolute}

	searchQuery = element(table{
		"@role @title? @searchTerms? @language? @inputEncoding? @outputEncoding?": text,
		"@totalResults? @count?":   count,
		"@startIndex? @startPage?": signed,
	})

	restriction = element(table{"@relationship": oneOf("allow", "deny")})

	// resource is an element that refers to something in RDF's way.
	resource = element(table{
		"#text @dc:title?": text,
		"@rdf:resource?":   reference,
	}).and(checkResource)

	latitude  = decimal(-90, 90, "a latitude")
	longitude = decimal(-180, 180, "a longitude")
	point     = points("a latitude, a space and a longitude", 1, 1)
	line      = points("two or more points, each a latitude and a longitude", 2, math.MaxInt)
	ring      = points("four or more points, each a latitude and a longitude", 4, math.MaxInt)
)

func merge(tables ...table) table {
	all := table{}
	for _, t := range tables {
		maps.Copy(all, t)
	}
	return all
}

func shape(t table) *rule { return element(t, table{"@srsName?": text}) }

// points returns the rule for a list of coordinates.
func points(want string, least, most int) *rule {
	return leaf(codes.BadValue, want, func(s string) bool {
		n := 0
		for degrees := range strings.FieldsSeq(s) {
			// In GML, srsName may choose other units, so the bounds of degrees do not apply.
			if !number.text.valid(degrees) {
				return false
			}
			n++
		}
		return n%2 == 0 && least <= n/2 && n/2 <= most
	}, func(s string) string {
		if strings.Count(s, ",") != 1 { // more may be decimal commas
			return ""
		}
		lat, long, _ := strings.Cut(s, ",")
		return strings.TrimSpace(lat) + " " + strings.TrimSpace(long)
	})
}

func checkResource(w *walker, n *xmltree.Node) bool {
	if w.format == feed.RSS1 && len(n.Children) == 0 && attrIndex(n, ns.RDF.URI, "resource") < 0 {
		return w.reject(codes.MissingAttribute, n, "%s has no rdf:resource attribute", n)
	}
	return true
}

// checkComplete checks that a feed that is marked complete has no other pages (RFC 5005).
func checkComplete(w *walker, n *xmltree.Node) bool {
	self := w.link("self")
	for _, l := range w.links {
		if ns.IsPaging(l.Rel) && (l.Rel != "current" || l.URL != self) {
			return w.reject(codes.BadPaging, n,
				"%s marks as complete a feed that has a link with rel=%q", n, l.Rel)
		}
	}
	return true
}

// checkEnds checks that no link leads beyond the first page or the last.
func (w *walker) checkEnds(channel *xmltree.Node) {
	for _, rels := range [][2]string{{"first", "previous"}, {"last", "next"}} {
		if end := w.link(rels[0]); end != "" && end == w.link("self") && w.link(rels[1]) != "" {
			w.warn(codes.BadPaging, channel,
				"this is the %s page, but it links to a %s one", rels[0], rels[1])
		}
	}
}

// addLink remembers the channel's first link of each relation that matters to paging.
func (w *walker) addLink(rel, url string) {
	if (rel == "self" || ns.IsPaging(rel)) && url != "" && w.link(rel) == "" {
		w.links = append(w.links, feed.Link{Rel: rel, URL: url})
	}
}

// link returns the URL of the channel's first link with a relation, or "".
func (w *walker) link(rel string) string {
	if i := slices.IndexFunc(w.links, func(l feed.Link) bool { return l.Rel == rel }); i >= 0 {
		return w.links[i].URL
	}
	return ""
}
