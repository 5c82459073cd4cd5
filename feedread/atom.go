package feedread

import (
	"cmp"
	"encoding/base64"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/chars"
	"github.com/feed/feed/internal/uri"
	"github.com/feed/feed/internal/xmltree"
)

// This file reads the constructs of both versions of Atom.

func typeOf(n *xmltree.Node) string {
	t, _, _ := strings.Cut(n.Attr("type"), ";")
	return strings.ToLower(strings.TrimSpace(t))
}

func (s *scope) atomText(n *xmltree.Node, field string) feed.Text {
	kind := typeOf(n)
	isXHTML := kind == "xhtml" || kind == "application/xhtml+xml"
	isMarkup := isXHTML || kind == "html" || kind == "text/html"
	switch {
	case n.Attr("mode") == "base64":
		b, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(n.Text), ""))
		if err != nil {
			s.note(feed.Warning, "bad-base64", n.Line, field, "the text is not Base64, as its mode says, so readers show nothing; it is read as it stands; remove the mode")
			b = []byte(text(n))
		}
		if !isMarkup {
			return feed.Plain(chars.Clean(string(b)))
		}
		return s.html(n, field, chars.Clean(string(b)))
	case len(n.Children) > 0 && (isXHTML || isMarkup && s.Format == feed.Atom03 && n.Attr("mode") != "escaped"):
		return s.html(n, field, xhtml(n))
	case isMarkup, len(n.Children) > 0 && isHTML(n.Children[0].Local):
		return s.html(n, field, s.htmlSource(n, field))
	}
	return feed.Plain(s.words(n, field))
}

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
		s.note(feed.Info, "remote-content", n.Line, "Content", "the content is at another address, which is read as a link or an enclosure")
		return true
	case strings.Contains(kind, "/") && kind != "application/xhtml+xml" && (!strings.HasPrefix(kind, "text/") || kind == "text/xml"):
		s.note(feed.Info, "other-content", n.Line, "Content", "content of the type %q is not text, so it is kept as an element", kind)
		p.as = new(s.element(n, false))
		p.as.Space = nsStray
		return false
	}
	return set(s, p, "Content", &it.Content, s.atomText(n, "Content"))
}

func (s *scope) person(n *xmltree.Node) feed.Person {
	if len(n.Children) == 0 && text(n) != "" {
		s.note(feed.Warning, "bad-person", n.Line, "Authors", "%q is not inside a name element, so readers miss it; write <name>", text(n))
		return parseMailbox(text(n))
	}
	return feed.Person{
		Name:  childText(n, "name"),
		Email: childText(n, "email"),
		URL:   s.url(n, "Authors", cmp.Or(childText(n, "uri"), childText(n, "url"))),
	}
}

// keepContributor keeps a contributor as an element that Atom's schema allows.
func keepContributor(p *part, who feed.Person) (done bool) {
	name := cmp.Or(who.Name, who.Email, who.URL)
	el := atomElement("contributor", "")
	el.Children = []feed.Element{atomElement("name", name)}
	if address := uri.Resolve("", who.URL); address != "" {
		el.Children = append(el.Children, atomElement("uri", address))
	}
	if isAddress(who.Email) {
		el.Children = append(el.Children, atomElement("email", who.Email))
	}
	p.as = &el
	return name == ""
}

func (s *scope) atomSource(p *part, it *feed.Item) bool {
	var source feed.Source
	var authors []feed.Person
	inner := &scope{reader: s.reader, base: s.rebase(s.base, p.Node)}
	inner.collect(p.Node)
	inner.mainLink(&source.Link)
	inner.each(func(q *part) bool {
		switch {
		case q.key == "atom:id":
			source.ID = text(q.Node)
		case q.key == "atom:title":
			source.Title = inner.plain(q.Node, "Source.Title")
		case q.key == "atom:link" && relOf(q.Node) == "self":
			source.Self = inner.href(q, "Source.Self")
		case q.key == "atom:author":
			authors = append(authors, inner.person(q.Node))
		}
		return true
	})
	// An entry with no author of its own has those of its source.
	if len(authors) > 0 && s.first("source") && s.find("atom:author") == nil {
		it.Authors = append(it.Authors, authors...)
	}
	return set(s, p, "Source", &it.Source, source)
}
