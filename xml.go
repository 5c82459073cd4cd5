package feed

import (
	"strconv"
	"time"

	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/dates"
	"github.com/feed/feed/internal/syntax/htmlscan"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/xmlw"
)

// An xmlEncoder has what the XML formats share. The methods here write one element each.
//
// A method writes nothing for an empty value, or for an element that an
// extension replaces.
type xmlEncoder struct {
	xmlw.Writer
	format    Format
	space     string  // the namespace of the format's own elements
	extras    *extras // of the channel or item that is being written
	inRDF     bool    // in RSS 1.0, and outside an XML literal
	isPodcast bool    // in RSS 2.0, and the channel has Apple's tags
	scratch   []byte
}

// own returns the tag of an element of the format that is being written,
// or of an attribute with no namespace.
func own(name string) *xmlw.Tag { return xmlw.NewTag(ns.None, name) }

// The tags that several formats use.
var (
	tagAuthor      = own("author")
	tagCategory    = own("category")
	tagChannel     = own("channel")
	tagCopyright   = own("copyright")
	tagDescription = own("description")
	tagGenerator   = own("generator")
	tagImage       = own("image")
	tagItem        = own("item")
	tagLink        = own("link")
	tagSource      = own("source")
	tagTitle       = own("title")
	tagURL         = own("url")

	attrBase    = xmlw.NewTag(ns.XML, "base")
	attrHref    = own("href")
	attrLength  = own("length")
	attrRel     = own("rel")
	attrType    = own("type")
	attrVersion = own("version")

	adminErrorReportsTo = xmlw.NewTag(ns.Admin, "errorReportsTo")
	agSource            = xmlw.NewTag(ns.Aggregation, "source")
	atomIcon            = xmlw.NewTag(ns.Atom, "icon")
	atomLink            = xmlw.NewTag(ns.Atom, "link")
	contentEncoded      = xmlw.NewTag(ns.Content, "encoded")
	dcContributor       = xmlw.NewTag(ns.DC, "contributor")
	dcCreator           = xmlw.NewTag(ns.DC, "creator")
	dcIdentifier        = xmlw.NewTag(ns.DC, "identifier")
	dcLanguage          = xmlw.NewTag(ns.DC, "language")
	dcPublisher         = xmlw.NewTag(ns.DC, "publisher")
	dcSource            = xmlw.NewTag(ns.DC, "source")
	dcSubject           = xmlw.NewTag(ns.DC, "subject")
	dctermsIssued       = xmlw.NewTag(ns.DCTerms, "issued")
	mediaThumbnail      = xmlw.NewTag(ns.Media, "thumbnail")
	rdfResource         = xmlw.NewTag(ns.RDF, "resource")
	syUpdateFrequency   = xmlw.NewTag(ns.Syndication, "updateFrequency")
	syUpdatePeriod      = xmlw.NewTag(ns.Syndication, "updatePeriod")
	wfwCommentRSS       = xmlw.NewTag(ns.WFW, "commentRss")

	relAlternate = chars.NewLiteral(` rel="alternate"`)
	typeHTML     = chars.NewLiteral(` type="text/html"`)
)

// root starts a document whose own elements are in the given namespace.
func (e *xmlEncoder) root(f Format, t *xmlw.Tag, space ns.Space, h *head, x *extras) {
	e.format, e.space, e.extras, e.inRDF = f, space.URI, x, false
	e.Root(t, space.URI, h.Stylesheet, h.compact)
}

func (e *xmlEncoder) declare()        { e.Declare() }
func (e *xmlEncoder) buffer() *[]byte { return &e.Buf }

// replaced reports whether an extension has an element of this name.
func (e *xmlEncoder) replaced(t *xmlw.Tag) bool { return e.extras.names != 0 && e.hasKey(t, "") }

func (e *xmlEncoder) hasKey(t *xmlw.Tag, which string) bool {
	space := t.Space.URI
	if space == "" {
		space = e.space
	}
	return e.extras.mayHave(space, t.Name) &&
		e.extras.has(&elementKey{name: t.Name, space: space, which: which})
}

// start starts an element, and reports whether it did.
func (e *xmlEncoder) start(t *xmlw.Tag) bool {
	if e.replaced(t) {
		return false
	}
	e.Start(t)
	return true
}

// url writes an element that holds a valid URL or IRI.
func (e *xmlEncoder) url(t *xmlw.Tag, url string) { e.writeLeaf(t, url, xmlw.URL) }

// leaf writes an element that holds text.
func (e *xmlEncoder) leaf(t *xmlw.Tag, value string) { e.writeLeaf(t, value, xmlw.Named) }

// prose is like leaf, for plain text in RSS and in modules. Readers guess
// whether that is HTML, and are least often wrong when it has numeric references.
func (e *xmlEncoder) prose(t *xmlw.Tag, text string) { e.writeLeaf(t, text, xmlw.Numeric) }

func (e *xmlEncoder) writeLeaf(t *xmlw.Tag, value string, escaper *chars.Escaper) {
	if value != "" && !e.replaced(t) {
		e.Leaf(t, value, escaper)
	}
}

// part is like leaf, for a child that no extension replaces by itself.
func (e *xmlEncoder) part(t *xmlw.Tag, value string) {
	if value != "" {
		e.Leaf(t, value, xmlw.Named)
	}
}

// html writes an element that always holds HTML.
func (e *xmlEncoder) html(t *xmlw.Tag, text Text, urls htmlscan.Edits) {
	switch {
	case text.IsZero() || !e.start(t):
	case text.html:
		e.EndMarkup(t, urls.Append(e.StartMarkup(), text.s))
	default:
		e.EndMarkup(t, chars.AppendHTML(e.StartMarkup(), text.s))
	}
}

func (e *xmlEncoder) rfc822(t *xmlw.Tag, date time.Time) {
	if !date.IsZero() && e.start(t) {
		e.EndWith(t, dates.AppendRFC822(e.Content(), date))
	}
}

func (e *xmlEncoder) iso8601(t *xmlw.Tag, date time.Time) {
	if !date.IsZero() && e.start(t) {
		e.EndWith(t, dates.AppendISO8601(e.Content(), date))
	}
}

func (e *xmlEncoder) number(t *xmlw.Tag, n int64) {
	if e.start(t) {
		e.EndWith(t, strconv.AppendInt(e.Content(), n, 10))
	}
}

func (e *xmlEncoder) numberAttr(t *xmlw.Tag, n int64) {
	e.EndAttr(strconv.AppendInt(e.StartAttr(t), n, 10))
}

// positiveAttr writes nothing for zero, which stands for unknown.
func (e *xmlEncoder) positiveAttr(t *xmlw.Tag, n int64) {
	if n != 0 {
		e.numberAttr(t, n)
	}
}

// extensions writes the elements that the extensions have given.
func (e *xmlEncoder) extensions() {
	for el := range e.extras.XML.Elements() {
		if !el.Is(ns.None, "guid") || el[0].Text != "" { // see Extension
			e.Element(el)
		}
	}
}

// seconds returns a duration in whole seconds, and zero only for zero.
func seconds(d time.Duration) int64 {
	if d == 0 {
		return 0
	}
	return max(1, int64(d.Round(time.Second)/time.Second))
}
