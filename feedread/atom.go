package feedread

import (
	"cmp"
	"encoding/base64"
	"mime"
	"slices"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/htmlscan"
	"github.com/feed/feed/internal/syntax/mediatype"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/uri"
	"github.com/feed/feed/internal/syntax/xmltree"
)

// This file reads the constructs of both versions of Atom.

func typeOf(n *xmltree.Node) string { return mediatype.Essence(n.Attr("type")) }

// atomText reads a text construct: plain text, HTML or XHTML, perhaps in Base64.
func (s *scope) atomText(n *xmltree.Node, field string) feed.Text {
	kind := typeOf(n)
	isXHTML := kind == "xhtml" || kind == "application/xhtml+xml"
	isMarkup := isXHTML || kind == "html" || kind == "text/html"
	// Atom 0.3 holds markup as elements unless it says otherwise.
	isInline := isXHTML || (isMarkup && s.Format == feed.Atom03 && n.Attr("mode") != "escaped")
	switch {
	case n.Attr("mode") == "base64":
		b, err := decodeBase64(n.Text)
		if err != nil {
			s.warn(codes.BadBase64, n.Line, field,
				"the text is not Base64, as its mode says, so readers show nothing; "+
					"it is read as it is; remove the mode")
			b = []byte(text(n))
		}
		decoded := string(b)
		if !s.expand(escapedLen(decoded) + percentCostInHTML(decoded)) {
			return feed.Text{}
		}
		if !isMarkup {
			return feed.Plain(chars.Clean(decoded))
		}
		return s.html(n, field, chars.Clean(decoded))
	case len(n.Children) > 0 && isInline:
		return s.html(n, field, xhtml(n))
	case isMarkup, len(n.Children) > 0 && htmlscan.IsElement(n.Children[0].Local):
		if plain, ok := s.plainAsHTML(n); ok {
			return feed.Plain(plain)
		}
		return s.html(n, field, s.htmlSource(n, field))
	}
	return feed.Plain(s.textOnly(n, field))
}

func decodeBase64(s string) ([]byte, error) {
	s = strings.ReplaceAll(strings.ReplaceAll(s, " ", ""), "\t", "")
	return base64.StdEncoding.DecodeString(s)
}

// atomContent reads an entry's content, and reports whether the part is done.
func (s *scope) atomContent(p *part, it *feed.Item) bool {
	n := p.Node
	if typeOf(n) == "multipart/alternative" && len(n.Children) > 0 {
		n = n.Children[len(n.Children)-1] // as in MIME, the richest is last
	}
	switch kind := typeOf(n); {
	case n.Attr("src") != "":
		if isPageType(kind) && it.Link == "" {
			it.Link = s.url(n, "Link", n.Attr("src"))
		} else {
			s.enclosure(p, it, n.Attr("src"))
		}
		s.note(feed.Info, codes.RemoteContent, n.Line, "Content",
			"the content is at another address, which is read as a link or an enclosure")
		return true
	case !isTextType(kind):
		s.note(feed.Info, codes.OtherContent, n.Line, "Content",
			"content of the type %q is not text, so it is kept as an element", kind)
		p.as = new(s.element(n, false))
		if s.canBeContent(p, kind, it) {
			p.as.Attrs = []feed.Attr{{Name: "type", Value: kind}}
		} else {
			p.as.Space = ns.Stray
		}
		return false
	case strings.HasPrefix(kind, "text/") && kind != "text/html" && kind != "text/plain":
		s.notKept(n.Line, "Content", "media type", kind)
	}
	return set(s, p, "Content", &it.Content, s.atomText(n, "Content"))
}

// isTextType reports whether Atom content of a type can be read as text or HTML.
func isTextType(kind string) bool {
	isText := strings.HasPrefix(kind, "text/") && kind != "text/xml"
	return isText || kind == "application/xhtml+xml" || !strings.Contains(kind, "/")
}

// canBeContent reports whether content in XML or Base64 can be written back as
// an Atom entry's content: it must be valid, and must not replace other content.
func (s *scope) canBeContent(p *part, kind string, it *feed.Item) bool {
	isOtherContent := func(q part) bool {
		isContent := q.key == "atom:content" || q.key == "content:encoded" || q.key == "rss:content"
		return isContent && q.Node != p.Node
	}
	_, _, err := mime.ParseMediaType(kind)
	isValid := err == nil && p.Space == ns.Atom.URI && !strings.HasPrefix(kind, "multipart/")
	if !isValid || !s.first("content") || slices.ContainsFunc(s.parts, isOtherContent) {
		return false
	}
	if strings.HasSuffix(kind, "/xml") || strings.HasSuffix(kind, "+xml") {
		return true
	}
	_, err = decodeBase64(p.Text)
	summary := s.find("atom:summary")
	hasSummary := !it.Summary.IsZero() || (summary != nil && text(summary.Node) != "")
	return err == nil && len(p.Children) == 0 && hasSummary // Atom requires one beside Base64
}

// id reads an ID, which in Atom must be an IRI.
func (s *scope) id(p *part) string {
	id := text(p.Node)
	if id != "" && p.Space == ns.Atom.URI && !uri.IsIRI(id) {
		s.warn(codes.BadID, p.Line, "ID",
			"the id %q is not an absolute IRI, as Atom requires, so validators refuse it; "+
				"give new ones a URL, or a tag: or urn:uuid: URI", id)
	}
	return id
}

// keepRights reads a statement of rights, and prepares an element for it, which can hold HTML.
func (s *scope) keepRights(p *part) feed.Text {
	rights := s.atomText(p.Node, "Rights")
	if hasTags(rights) {
		p.as = new(atomElement("rights", rights.HTML()))
		addAttr(p.as, "type", "html")
		return rights
	}
	p.as = new(atomElement("rights", rights.Plain()))
	return feed.Plain(p.as.Text)
}

// author reads a person into a field. Its other children are not kept, since a
// kept element would show the person twice in every other format.
func (s *scope) author(n *xmltree.Node) feed.Person {
	for _, c := range n.Children {
		if !isPersonPart(n, c) {
			s.notKept(c.Line, "Authors", "element", c.String())
		}
	}
	return s.person(n)
}

func isPersonPart(person, n *xmltree.Node) bool {
	name := strings.ToLower(n.Local)
	return (n.Space == person.Space || n.Space == "") &&
		(name == "name" || name == "email" || name == "uri" || name == "url")
}

func (s *scope) person(n *xmltree.Node) feed.Person {
	if len(n.Children) == 0 && text(n) != "" {
		s.warn(codes.BadPerson, n.Line, "Authors",
			"%q is not inside a name element, so readers miss it; write <name>", text(n))
		return parseMailbox(text(n))
	}
	return feed.Person{
		Name:  childText(n, "name"),
		Email: childText(n, "email"),
		URL:   s.url(n, "Authors", cmp.Or(childText(n, "uri"), childText(n, "url"))),
	}
}

// keepContributor keeps a contributor as an element that Atom's schema allows.
func (s *scope) keepContributor(p *part) (done bool) {
	who := s.person(p.Node)
	name := cmp.Or(who.Name, who.Email, who.URL)
	el := atomElement("contributor", "")
	el.Children = []feed.Element{atomElement("name", name)}
	if address := uri.Resolve("", who.URL); address != "" {
		el.Children = append(el.Children, atomElement("uri", address))
	}
	if isAddress(who.Email) {
		el.Children = append(el.Children, atomElement("email", who.Email))
	}
	for _, c := range p.Children {
		if c.Space != p.Space && c.Space != ns.Atom.URI && c.Space != "" && s.expand(keptCost) {
			el.Children = append(el.Children, s.element(c, false))
		} else if !isPersonPart(p.Node, c) {
			s.notKept(c.Line, "", "element", c.String())
		}
	}
	p.as = &el
	return name == ""
}

// atomSource reads the feed that an entry came from, and reports whether the part is done.
func (s *scope) atomSource(p *part, it *feed.Item) bool {
	var source feed.Source
	var authors []feed.Person
	inherits := s.first("source") && s.find("atom:author") == nil
	inner := &scope{reader: s.reader, base: s.rebase(s.base, p.Node)}
	inner.collect(p.Children)
	inner.mainLink(&source.Link)
	inner.each(func(q *part) bool {
		switch {
		case q.key == "atom:id":
			source.ID = text(q.Node)
		case q.key == "atom:title":
			source.Title = inner.plain(q.Node, "Source.Title")
		case q.key == "atom:updated":
			source.Updated = inner.dateOf(q, "Source.Updated")
		case q.key == "atom:link" && relOf(q.Node) == "self":
			source.Self = inner.href(q, "Source.Self")
		case q.key == "atom:author":
			authors = append(authors, inner.author(q.Node))
			return inherits
		default:
			return false
		}
		return true
	})
	// An entry with no author of its own has those of its source.
	if inherits {
		it.Authors = append(it.Authors, authors...)
	}
	set(s, p, "Source", &it.Source, source)

	// The rest is kept in another namespace, since an atom:source would replace the field.
	rest := feed.Element{Space: ns.Stray, Name: "source"}
	for _, q := range inner.parts {
		if !q.done && s.expand(keptCost) {
			rest.Children = append(rest.Children, inner.element(q.Node, false))
		}
	}
	if len(rest.Children) == 0 {
		return true
	}
	s.note(feed.Info, codes.MoreSource, p.Line, "Source",
		"the source has more than an ID, a title, a date and links, such as %q; "+
			"that is kept in an element of another namespace", rest.Children[0].Name)
	p.as = &rest
	return false
}
