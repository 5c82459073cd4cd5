package feed

import (
	"github.com/feed/feed/internal/syntax/htmlscan"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/uri"
	"github.com/feed/feed/internal/syntax/xmlw"
)

// An rss1Encoder writes RSS 1.0.
//
// That is RDF, which forbids much ordinary XML, such as the attributes of
// atom:link. Such elements go into an XML literal at the end of their channel
// or item, where RDF parsers take them whole. Few feed readers look there.
type rss1Encoder struct{ *xmlEncoder }

var (
	tagItems = own("items")

	adminGeneratorAgent = xmlw.NewTag(ns.Admin, "generatorAgent")
	annotateReference   = xmlw.NewTag(ns.Annotate, "reference")
	atomGenerator       = xmlw.NewTag(ns.Atom, "generator")
	dcDate              = xmlw.NewTag(ns.DC, "date")
	dcRights            = xmlw.NewTag(ns.DC, "rights")
	dcTitle             = xmlw.NewTag(ns.DC, "title")
	dctermsModified     = xmlw.NewTag(ns.DCTerms, "modified")
	encEnclosure        = xmlw.NewTag(ns.Enclosure, "enclosure")
	encLength           = xmlw.NewTag(ns.Enclosure, "length")
	encType             = xmlw.NewTag(ns.Enclosure, "type")
	feedXML             = xmlw.NewTag(ns.Feed, "xml")
	rdfAbout            = xmlw.NewTag(ns.RDF, "about")
	rdfLi               = xmlw.NewTag(ns.RDF, "li")
	rdfParseType        = xmlw.NewTag(ns.RDF, "parseType")
	rdfRoot             = xmlw.NewTag(ns.RDF, "RDF")
	rdfSeq              = xmlw.NewTag(ns.RDF, "Seq")
)

func (e rss1Encoder) begin(h *head, x *extras) {
	e.root(RSS1, rdfRoot, ns.RSS1, h, x)
	e.startNode(tagChannel, h.about)
	e.prose(tagTitle, h.Title)
	e.url(tagLink, h.Link)
	e.description(h.Description.s)
	e.identifier(h)
	e.prose(dcLanguage, h.Language)
	e.prose(dcRights, h.Rights)
	e.creators(h.Authors)
	e.webmaster(h.Webmaster)
	e.subjects(h.Categories)
	e.iso8601(dcDate, h.Updated)
	e.iso8601(dctermsIssued, h.Published)
	if uri.IsIRI(h.Generator) {
		e.resource(adminGeneratorAgent, h.Generator)
	} else {
		e.prose(atomGenerator, h.Generator)
	}
	e.prose(atomIcon, h.Icon)
	e.schedule(h.TTL)
	e.resource(tagImage, h.logoAbout)

	e.Start(tagItems)
	e.Start(rdfSeq)
	for _, about := range h.itemAbouts {
		e.Start(rdfLi)
		e.URLAttr(rdfResource, about)
		e.End(rdfLi)
	}
	e.End(rdfSeq)
	e.End(tagItems)

	e.properties()
	e.channelLinks(h)
	e.endNode(tagChannel)

	if h.Logo != "" {
		e.Start(tagImage)
		e.URLAttr(rdfAbout, h.logoAbout)
		e.rssImage(h)
	}
}

func (e rss1Encoder) item(it *Item, urls htmlscan.Edits, x *extras) {
	e.extras = x
	e.startNode(tagItem, it.ID)
	e.base(it.Link, it.Summary, it.Content)
	e.prose(tagTitle, it.Title)
	e.url(tagLink, it.Link)

	// A description should have no markup, but readers take it for HTML.
	// So it gets the summary's words, escaped.
	if it.Summary.html {
		e.html(tagDescription, Plain(it.Summary.words(&e.scratch)), nil)
	} else {
		e.html(tagDescription, it.Summary, nil)
	}
	if it.Content.IsZero() && it.Summary.hasTags() {
		e.html(contentEncoded, it.Summary, nil)
	} else {
		e.html(contentEncoded, it.Content, urls)
	}

	e.iso8601(dcDate, it.date())
	if edited := it.edited(); !edited.IsZero() { // readers differ on which date dc:date is
		e.iso8601(dctermsIssued, it.Published)
		e.iso8601(dctermsModified, edited)
	}
	e.prose(dcLanguage, it.Language)
	e.creators(it.Authors)
	e.subjects(it.Categories)
	e.dcSource(&it.Source)
	e.resource(annotateReference, it.Comments)
	e.prose(wfwCommentRSS, it.CommentsFeed)
	for _, file := range it.Enclosures {
		if e.start(encEnclosure) {
			e.URLAttr(rdfResource, file.URL)
			e.Attr(encType, file.Type)
			e.numberAttr(encLength, file.Size)
			e.Attr(dcTitle, file.Title)
			e.End(encEnclosure)
		}
	}

	e.properties()
	e.thumbnail(it.Image)
	e.links(it.Links)
	e.endNode(tagItem)
}

func (e rss1Encoder) end() { e.End(rdfRoot) }

// startNode starts a channel or an item.
func (e rss1Encoder) startNode(t *xmlw.Tag, about string) {
	e.Start(t)
	e.URLAttr(rdfAbout, about)
	e.inRDF = true
}

// properties writes the extensions' elements that are RDF.
func (e rss1Encoder) properties() {
	for el := range e.extras.XML.Elements() {
		if el.IsProperty() {
			e.Element(el)
		}
	}
}

// endNode ends a channel or an item with the extensions' elements that are not RDF.
func (e rss1Encoder) endNode(t *xmlw.Tag) {
	for el := range e.extras.XML.Elements() {
		if !el.IsProperty() {
			e.leaveRDF()
			e.Element(el)
		}
	}
	if !e.inRDF {
		e.End(feedXML)
	}
	e.End(t)
}

// leaveRDF opens the XML literal of an RSS 1.0 channel or item, if it is not open.
func (e *xmlEncoder) leaveRDF() {
	if e.inRDF {
		e.Start(feedXML)
		e.Attr(rdfParseType, "Literal")
		e.inRDF = false
	}
}
