package schema

import (
	"cmp"
	"encoding/base64"
	"slices"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/mediatype"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/uri"
	"github.com/feed/feed/internal/syntax/valid"
	"github.com/feed/feed/internal/syntax/xmltree"
)

// Atom 1.0 (RFC 4287).
var (
	atomFeed = element(anywhere, inChannel, atomInChannel, table{
		"atom:id":      atomID,
		"atom:title":   atomText,
		"atom:updated": rfc3339,
		"atom:entry*":  atomEntry,
	}).and(checkFeed)

	atomEntry = element(anywhere, inItem, atomInItem, trackBack, table{
		"@rdf:parseType?": text,
		"atom:id":         atomID,
		"atom:title":      atomText,
		"atom:updated":    rfc3339,
		"atom:source?":    element(anywhere, inChannel, atomInChannel).and(checkSource),
		"app:edited?":     rfc3339,
		"app:control?":    element(table{"app:draft?": oneOf("yes", "no")}),
	}).and(checkEntry)

	// RSS borrows these too, so they are all optional here.
	atomInChannel = table{
		"atom:author* atom:contributor*":          atomPerson,
		"atom:category*":                          atomCategory,
		"atom:generator?":                         atomGenerator,
		"atom:icon? atom:logo?":                   exact(reference.and(checkNotBlank)),
		"atom:id?":                                atomID,
		"atom:link*":                              atomLink,
		"atom:title? atom:subtitle? atom:rights?": atomText,
		"atom:updated?":                           rfc3339,
		"app:collection*":                         anything,
		"at:deleted-entry*":                       tombstone,
	}
	atomInItem = table{
		"atom:author* atom:contributor*":         atomPerson,
		"atom:category*":                         atomCategory,
		"atom:content?":                          atomContent,
		"atom:id?":                               atomID,
		"atom:link*":                             atomLink,
		"atom:title? atom:summary? atom:rights?": atomText,
		"atom:published? atom:updated?":          rfc3339,
	}

	atomID     = text.and(checkID)
	atomText   = element(table{"@type?": textType}).withAnyChild().and(checkText)
	textType   = oneOf("text", "html", "xhtml")
	atomPerson = element(anywhere, table{
		"@rdf:parseType?": text,
		"atom:name":       nonEmpty,
		"atom:uri?":       exact(reference.and(checkNotBlank)),
		"atom:email?":     address,
		"foaf:homepage* foaf:weblog* foaf:workplaceHomepage*": resource,
		"foaf:firstName* foaf:plan*":                          text,
	})
	atomCategory  = element(table{"@term @label?": text, "@scheme?": iri})
	atomGenerator = element(table{"#text @version?": text, "@uri?": reference}).and(checkGenerator)
	atomContent   = element(table{
		"@type?": leaf(codes.BadType,
			"text, html, xhtml or a media type that is not composite", isContentType, nil),
		"@src?": reference,
	}).withAnyChild().and(checkContent)
	atomLink = element(table{
		"@href":                             urlRule("a valid URL", isHref),
		"@rel?":                             leaf(codes.BadRel, "a link relation", isRelation, nil),
		"@type?":                            mediaType,
		"@hreflang?":                        language,
		"@title? @rdf:type? @rdf:resource?": text,
		"@length? @thr:count?":              count,
		"@thr:updated?":                     rfc3339,
	}).withAnyChild().and(checkLink)

	// RFC 6721.
	tombstone = element(table{
		"@ref":         text,
		"@when":        rfc3339,
		"at:by?":       atomPerson,
		"at:comment?":  atomText,
		"atom:link*":   atomLink,
		"atom:source?": anything,
	})
)

// Atom 0.3. It is obsolete, so only its outline and its modules are checked.
var (
	atom03Feed = element(anywhere, inChannel, atomInChannel, table{
		"@version?":                          text,
		"atom03:title":                       anything,
		"atom03:link*":                       atomLink,
		"atom03:modified":                    w3cDate,
		"atom03:author? atom03:contributor*": atom03Person,
		"atom03:id? atom03:tagline? atom03:copyright? atom03:info? atom03:generator?": anything,
		"atom03:entry*": atom03Entry,
	}).and(checkAtom03)
	atom03Entry = element(anywhere, inItem, atomInItem, trackBack, table{
		"atom03:title": anything.and(checkNotBlank),
		"atom03:id atom03:summary? atom03:content*": anything,
		"atom03:link*":                       atomLink,
		"atom03:modified atom03:created?":    w3cDate,
		"atom03:issued":                      anyZone,
		"atom03:author? atom03:contributor*": atom03Person,
	}).and(checkAtom03)
	atom03Person = element(anywhere, table{
		"atom03:name": nonEmpty, "atom03:url?": reference, "atom03:email?": address,
	})
)

func relOf(link *xmltree.Node) string { return ns.Relation(link.Attr("rel")) }

func isRelation(s string) bool { return valid.Word(s) || uri.IsIRI(s) }

func isTextType(s string) bool { return s == "text" || s == "html" || s == "xhtml" }

func isContentType(s string) bool {
	kind, _, _ := strings.Cut(strings.ToLower(s), "/")
	isComposite := kind == "multipart" || kind == "message"
	return isTextType(s) || (isMediaType(s) && !isComposite)
}

// encodingOf tells how content of a media type is written: as "xml", "text" or "base64".
func encodingOf(mediaType string) string {
	kind := mediatype.Essence(mediaType)
	switch {
	case strings.HasSuffix(kind, "/xml"), strings.HasSuffix(kind, "+xml"):
		return "xml"
	case strings.HasPrefix(kind, "text/"), !strings.Contains(kind, "/"):
		return "text"
	}
	return "base64"
}

// checkID never rejects or respells, since an ID must not change.
func checkID(w *walker, n *xmltree.Node) bool {
	switch id := strings.TrimSpace(n.Text); {
	case !checkScheme(w, n, id):
	case !uri.IsIRI(id):
		w.warn(codes.BadID, n, "the ID %q is not an absolute IRI", id)
	case id != n.Text:
		w.warn(codes.StraySpace, n, "%s has white space around its value", n)
	}
	return true
}

func checkGenerator(w *walker, n *xmltree.Node) bool {
	return checkNotBlank(w, n) && checkPlain(w, n)
}

func checkText(w *walker, n *xmltree.Node) bool {
	kind := cmp.Or(n.Attr("type"), "text")
	switch {
	case kind == "xhtml":
		hasOneChild := len(n.Children) == 1 && !n.HasText
		if !hasOneChild || n.Children[0].Local != "div" || n.Children[0].Space != ns.XHTML.URI {
			return w.reject(codes.BadXHTML, n,
				"%s is XHTML, but is not one div in the XHTML namespace", n)
		}
		return checkXHTML(w, n.Children[0])
	case len(n.Children) > 0 && encodingOf(kind) != "xml":
		return w.reject(codes.MarkupInText, n,
			"%q has elements inside it, where only text belongs", n)
	}
	return checkNotBlank(w, n)
}

// checkXHTML finds an element that is outside the namespaces that browsers show.
func checkXHTML(w *walker, n *xmltree.Node) bool {
	for _, c := range n.Children {
		if _, known := w.nameOf(c); known {
			return w.reject(codes.BadXHTML, c,
				"%q, inside XHTML, is not in the namespace of XHTML, SVG or MathML", c)
		}
		if c.Local != "metadata" && !checkXHTML(w, c) { // SVG's metadata holds RDF
			return false
		}
	}
	return true
}

func checkContent(w *walker, n *xmltree.Node) bool {
	kind := n.Attr("type")
	if hasAttr(n, "src") {
		switch {
		case isTextType(kind):
			return w.reject(codes.BadType, n,
				"%s has a src, but its type %q is not a media type", n, kind)
		case n.HasText || len(n.Children) > 0:
			return w.reject(codes.StrayText, n, "%s has a src, but is not empty", n)
		case kind == "":
			w.warn(codes.MissingAttribute, n, "%s has a src, but no type", n)
		}
		return true
	}
	if encodingOf(kind) == "base64" && len(n.Children) == 0 {
		words := strings.FieldsFunc(n.Text, isSpace)
		if _, err := base64.StdEncoding.DecodeString(strings.Join(words, "")); err != nil {
			return w.reject(codes.BadBase64, n, "%s has the type %q, but is not in Base64", n, kind)
		}
	}
	return checkText(w, n)
}

func checkLink(w *walker, n *xmltree.Node) bool {
	if n.HasText && hasAttr(n, "href") {
		w.warn(codes.StrayText, n, "the text %q does not belong in %s", strayText(n), n)
	}
	if relOf(n) == "enclosure" {
		checkEnclosure(w, n)
	}
	isThreadAttr := func(a xmltree.Attr) bool { return a.Space == ns.Thread.URI }
	if slices.ContainsFunc(n.Attrs, isThreadAttr) && relOf(n) != "replies" {
		return w.reject(codes.UndefinedAttribute, n,
			`%s has thr attributes, which need rel="replies"`, n)
	}
	return true
}

// checkAlternates checks that no two alternate links are for the same type and
// language. It reports whether there is an alternate link.
func (w *walker) checkAlternates(n *xmltree.Node) bool {
	seen := map[[2]string]bool{}
	for _, c := range n.Children {
		if !w.is(c, "atom", "link") || relOf(c) != "alternate" {
			continue
		}
		key := [2]string{c.Attr("type"), c.Attr("hreflang")}
		if seen[key] {
			outer := w.enter(c, name{"atom", "link"})
			w.warn(codes.RepeatedElement, c,
				"%s has two alternate links of one type and language", n)
			w.leave(outer)
		}
		seen[key] = true
	}
	return len(seen) > 0
}

func checkFeed(w *walker, n *xmltree.Node) bool {
	w.checkAlternates(n)
	w.checkOrder(n, "entry", feed.Warning)
	return checkAuthors(w, n)
}

// checkAtom03 checks a feed or an entry of Atom 0.3, each of which needs an alternate link.
func checkAtom03(w *walker, n *xmltree.Node) bool {
	isAlternate := func(c *xmltree.Node) bool {
		// An invalid relation has been reported, and may be meant as this one.
		return w.is(c, "atom03", "link") && (relOf(c) == "alternate" || !isRelation(relOf(c)))
	}
	if !n.Cut && !slices.ContainsFunc(n.Children, isAlternate) {
		w.missing(n, name{"atom03", "link"}, "%s has no alternate link", n)
	}
	if w.item >= 0 {
		return checkNotEmpty(w, n)
	}
	return checkAuthors(w, n)
}

// checkAuthors reports the first entry that has no author, in a feed that has none.
func checkAuthors(w *walker, n *xmltree.Node) bool {
	if w.child(n, w.own.Prefix, "author") != nil {
		return true
	}
	for _, c := range n.Children {
		if w.is(c, w.own.Prefix, "entry") && !w.checkAuthor(c) {
			break
		}
	}
	return true
}

// checkAuthor reports whether an entry or its source has an author, and a problem if not.
func (w *walker) checkAuthor(entry *xmltree.Node) bool {
	hasAuthor := func(n *xmltree.Node) bool { return w.child(n, w.own.Prefix, "author") != nil }
	if entry.Cut || hasAuthor(entry) || hasAuthor(cmp.Or(w.child(entry, "atom", "source"), entry)) {
		return true
	}
	w.missing(entry, name{"atom", "author"}, "an entry has no author of its own or from the feed")
	return false
}

func checkSource(w *walker, n *xmltree.Node) bool {
	w.checkAlternates(n)
	for _, local := range []string{"id", "title", "updated"} {
		if w.child(n, "atom", local) == nil {
			w.note(feed.Info, codes.Incomplete, n, "%s has no %s", n, local)
		}
	}
	return true
}

func checkEntry(w *walker, n *xmltree.Node) bool {
	hasLink, content := w.checkAlternates(n), w.child(n, "atom", "content")
	switch {
	case n.Cut || len(n.Children) == 0:
	case content == nil && !hasLink:
		w.warn(codes.MissingElement, n, "the entry has no content and no alternate link")
	case content == nil || w.child(n, "atom", "summary") != nil:
	case hasAttr(content, "src") || encodingOf(content.Attr("type")) == "base64":
		w.warn(codes.MissingElement, n,
			"the entry's content is not inline text, and it has no summary")
	}
	return checkNotEmpty(w, n)
}
