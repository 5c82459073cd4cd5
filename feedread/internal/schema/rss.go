package schema

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/uri"
	"github.com/feed/feed/internal/syntax/valid"
	"github.com/feed/feed/internal/syntax/xmltree"
)

// RSS 2.0, which also stands for 0.91 to 0.94. The reader reports a missing channel.
var (
	rss2 = element(table{
		"@version?": text, "channel?": rss2Channel, "access:restriction?": restriction,
	})

	rss2Channel = element(anywhere, inChannel, atomInChannel, inRSS, rssSettings, table{
		"title":                      nonEmpty,
		"link":                       absolute,
		"description":                nonEmpty,
		"language?":                  language,
		"copyright? generator?":      plain,
		"managingEditor? webMaster?": mailbox,
		"pubDate? lastBuildDate?":    rfc822,
		"category*":                  category,
		"ttl?":                       positive,
		"image?": element(anywhere, image, table{
			"width?":       integer(1, 144, "a width from 1 to 144"),
			"height?":      integer(1, 400, "a height from 1 to 400"),
			"description?": plain,
		}),
		"item*": rss2Item,
	}).and(checkRSS2Channel)

	// rssSettings has the elements of a channel that no field holds.
	rssSettings = table{
		"rating?": text,
		"docs?":   absolute,
		"cloud?": element(table{
			"@domain @path @registerProcedure @protocol": text,
			"@port": integer(1, 65535, "a port number"),
		}),
		"textInput?": element(anywhere, textInput),
		"skipHours?": element(table{
			"hour+": integer(0, 24, "an hour from 0 to 23"),
		}).and(checkDistinct),
		"skipDays?": element(table{
			"day+": oneOf("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday",
				"Sunday"),
		}).and(checkDistinct),
	}

	rss2Item = element(anywhere, inItem, atomInItem, inRSS, inRSSItem, trackBack, table{
		"title?":          nonEmpty,
		"description?":    text,
		"link? comments?": absolute,
		"author?":         mailbox,
		"category*":       category,
		"pubDate?":        rfc822,
		"enclosure?":      enclosure,
		"guid?":           element(table{"#text": text, "@isPermaLink?": boolean}).and(checkGUID),
		"source?":         element(table{"#text": text, "@url": absolute}),
	}).and(checkRSS2Item)

	enclosure = element(table{
		"@url": absolute, "@length?": count, "@type?": mediaType,
	}).and(checkEnclosure)
	category  = element(table{"#text": text, "@domain?": text}).and(checkNotBlank)
	image     = table{"title": nonEmpty, "link url": absolute}
	textInput = table{
		"title":       plain,
		"description": text,
		"name":        matching("the name of a form field", `[A-Za-z][\w:.-]*`),
		"link":        absolute,
	}
)

// RSS 1.0, and 0.90, which has no rdf:about and no list of items. The reader
// reports an item that has no rdf:about or is not in the list.
var (
	rss1 = element(inRDF, table{
		"channel":    rss1Channel,
		"item*":      rss1Item,
		"image?":     element(anywhere, inRSS, about, image),
		"textinput?": element(anywhere, about, textInput),
	}).and(checkRDF)

	rss1Channel = element(anywhere, inChannel, atomInChannel, inRSS, about, table{
		"title":             nonEmpty,
		"link":              absolute,
		"description":       nonEmpty,
		"image? textinput?": element(table{"@rdf:resource": reference}),
		"items?": element(table{
			"rdf:Seq?": element(table{"rdf:li*": rdfItem}),
		}),
	})

	rss1Item = element(anywhere, inItem, atomInItem, inRSS, inRSSItem, table{
		"@rdf:about?":                      rdfName,
		"title":                            nonEmpty,
		"link":                             absolute,
		"description?":                     text,
		"trackback:ping? trackback:about*": resource,
		"thr:children*":                    anything,

		"l:permalink*": element(table{"@rdf:resource": reference, "@l:type?": mediaType}),
	}).and(checkNotEmpty)

	rss09 = element(inRDF, table{
		"channel": element(anywhere, inChannel, inRSS, table{
			"title description": text, "link": absolute,
		}),
		"item*": element(anywhere, inItem, inRSS, table{
			"title": nonEmpty, "link": absolute, "description?": text,
		}),
		"image?":     element(anywhere, image),
		"textinput?": element(anywhere, textInput),
	})

	rdfName = leaf(codes.BadID, "a valid URI", isReference, nil)
	rdfItem = element(table{"@rdf:resource? @resource?": rdfName})
	about   = table{"@rdf:about": rdfName}
	inRDF   = table{"cc:License* cc:Work* taxo:topic* rdf:Description*": anything}
)

// checkRDF checks the channel and the items of RSS 1.0 as descriptions of resources.
func checkRDF(w *walker, root *xmltree.Node) bool {
	channel := cmp.Or(w.child(root, "", "channel"), root)
	self := channel.Attr("about")
	for _, n := range root.Children {
		if n != channel && self != "" && n.Attr("about") == self {
			w.add(feed.Warning, codes.BadRDF, n, ", so RDF readers merge the two; give the "+
				"channel the feed's own URL", "%s has the same rdf:about as the channel", n)
		}
		for _, c := range n.Children {
			isProperty := c.Space != w.own.URI && !c.HasText
			if isProperty && len(c.Children) > 1 && c.Attr("parseType") == "" {
				w.warn(codes.BadRDF, c, "%q holds several elements, where RDF allows one", c)
			}
		}
	}
	return true
}

// checkDistinct checks that no day or hour is listed twice.
func checkDistinct(w *walker, n *xmltree.Node) bool {
	seen := map[string]bool{}
	w.filter(n, func(c *xmltree.Node) bool {
		value := strings.TrimSpace(c.Text)
		if hour, err := strconv.Atoi(value); err == nil && hour <= 24 {
			value = strconv.Itoa(hour % 24)
			if hour == 24 && !w.hasHour24 {
				w.respell(codes.Obsolete, c, value, "the hour %q is RSS 0.91's midnight", "24")
			}
		}
		if w.fixing {
			c.Text = value
		}
		isRepeat := seen[value]
		seen[value] = true
		return !isRepeat || w.reject(codes.RepeatedElement, c, "%s lists %q twice", n, value)
	})
	return true
}

// checkEnclosure checks that apps can tell a file's kind, and in RSS its size.
func checkEnclosure(w *walker, n *xmltree.Node) bool {
	if !hasAttr(n, "type") {
		w.warn(codes.Missing, n, "the enclosure has no %q, such as audio/mpeg", "type")
	}
	if n.Local == "enclosure" && (!hasAttr(n, "length") || n.Attr("length") == "0") {
		w.field = "Enclosures[0].Size" // RSS has only one
		w.warn(codes.Missing, n, "the enclosure has no %q in bytes", "length")
	}
	return true
}

func checkGUID(w *walker, n *xmltree.Node) bool {
	id := strings.TrimSpace(n.Text)
	switch permalink := n.Attr("isPermaLink"); {
	case id == "":
		w.warn(codes.EmptyElement, n, "%s is empty", n)
	case permalink != "" && !strings.EqualFold(permalink, "true"):
		checkScheme(w, n, id)
	case uri.IsWeb(id) && !isURL(id): // the reader reports one that is not a web address
		w.warn(codes.BadGUID, n, "the guid %q is not a valid URL", id)
	}
	return true
}

// checkScheme reports an ID that breaks the rules of its own scheme, and whether it does not.
func checkScheme(w *walker, n *xmltree.Node, id string) bool {
	want := valid.SchemeFault(id)
	if want != "" {
		w.warn(codes.OddID, n, "the ID %q is not of the form %s", id, want)
	}
	return want == ""
}

func checkNotEmpty(w *walker, item *xmltree.Node) bool {
	// Readers take rdf:about for a link.
	if len(item.Children) == 0 && !item.Cut && item.Attr("about") == "" {
		w.note(feed.Error, codes.EmptyItem, item, "the %s is empty", item)
	}
	return true
}

func checkRSS2Channel(w *walker, n *xmltree.Node) bool {
	w.checkRedundant(n, channelSynonyms)
	w.checkOrder(n, "item", feed.Info)
	return true
}

func checkRSS2Item(w *walker, n *xmltree.Node) bool {
	hasDescription := w.child(n, "", "description") != nil
	if len(n.Children) > 0 && !n.Cut && !hasDescription && w.child(n, "", "title") == nil {
		w.missing(n, name{local: "title"}, "the item has no title and no description")
	}
	if c := w.child(n, "content", "encoded"); c != nil && !hasDescription {
		w.warn(codes.Incomplete, c, "the item has %s but no description", c)
	}
	w.checkRedundant(n, itemSynonyms)
	return checkNotEmpty(w, n)
}

// These pair an element of RSS 2.0 with the one of a module that says the same.
var (
	channelSynonyms = map[name]string{
		{"admin", "generatorAgent"}: "generator", {"dcterms", "modified"}: "lastBuildDate",
		{"dc", "date"}: "pubDate", {"dc", "language"}: "language",
		{"dc", "creator"}: "managingEditor", {"dc", "publisher"}: "webMaster",
		{"dc", "rights"}: "copyright", {"dc", "subject"}: "category",
	}
	itemSynonyms = map[name]string{
		{"atom", "id"}: "guid", {"atom", "published"}: "pubDate", {"dc", "date"}: "pubDate",
		{"dc", "creator"}: "author", {"dc", "source"}: "source", {"dc", "subject"}: "category",
	}
)

func (w *walker) checkRedundant(n *xmltree.Node, synonyms map[name]string) {
	var met []string
	for _, c := range n.Children {
		if c.Space == w.own.URI {
			continue
		}
		key, _ := w.nameOf(c)
		if own := synonyms[key]; own != "" && !slices.Contains(met, own) {
			met = append(met, own)
			if w.child(n, "", own) != nil {
				w.warn(codes.Redundant, c, "%s has both %s and %s", n, own, c)
			}
		}
	}
}

// checkOrder reports the first of the channel's own elements that follows an item.
func (w *walker) checkOrder(channel *xmltree.Node, item string, s feed.Severity) {
	afterItem := false
	for _, c := range channel.Children {
		switch {
		case c.Space != w.own.URI:
		case c.Local == item:
			afterItem = true
		case afterItem:
			w.note(s, codes.Misplaced, c, "%q comes after an %s", c, item)
			return
		}
	}
}
