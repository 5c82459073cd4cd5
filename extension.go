package feed

import (
	"encoding/json"

	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/uri"
	"github.com/feed/feed/internal/syntax/uuid"
)

// An Extension adds markup of its own to a channel or an item. An [Element]
// and a [Member] are ready extensions; packages ext and podcast have typed ones.
//
// An extension's element replaces any of the same name that the fields of its
// channel or item would have produced. An Atom link replaces only one with the
// same rel and href; for self and paging links the rel is enough, and for
// alternate links the rel and type. A media:content replaces only one with the
// same url. An empty guid leaves an item of RSS 2.0 without one.
//
// An extension may also be a [Checker], a [JSONExtension] or an [ItemExtension].
type Extension interface {
	// Elements returns the XML to write. The output is the same every time
	// only if this is.
	Elements(Scope) []Element
}

// A Checker is an extension that adds its findings to those of [Channel.Check].
type Checker interface {
	Extension

	// Check returns problems whose paths start at the channel or item that has the extension.
	Check(Scope) []Problem
}

// A JSONExtension is an extension that adds members to a JSON Feed.
type JSONExtension interface {
	Extension
	Members(Scope) []Member
}

// An ItemExtension is an extension of a channel that adds XML to every item.
type ItemExtension interface {
	Extension

	// ItemElements returns the XML for the item of the scope.
	// The item's own extensions replace elements of the same name.
	ItemElements(Scope) []Element
}

// A Scope tells an extension where it is being written.
//
// Channel and Item are repaired copies, with legal text and absolute URLs;
// only Channel.Items is as the caller gave it. Channel.Self is set even if the
// self link was given in Links. An extension must not change them.
type Scope struct {
	Format  Format
	Channel *Channel
	Item    *Item // nil on the channel
}

// URL returns ref as the channel's or item's own URLs are written: absolute and
// escaped. It returns "" if ref is empty or cannot be made a safe URL.
func (s Scope) URL(ref string) string {
	if ref == "" || uri.IsPlain(ref) { // finding the base costs more than the rest
		return ref
	}
	return resolve(s.Base(), ref)
}

// Base returns the URL against which relative ones are resolved here: the
// item's link, or else the channel's.
func (s Scope) Base() string {
	base := ""
	if s.Channel != nil {
		base = s.Channel.base()
	}
	if s.Item != nil {
		base = itemBase(resolve(base, s.Item.Link), base)
	}
	return base
}

// ID returns the ID that is written for an item of this channel whose ID
// field is id. An extension that refers to an item needs it, since an ID such
// as "42" gets the channel's IDPrefix, or else is a UUID in Atom and RSS 1.0.
func (s Scope) ID(id string) string {
	id = explicitID(id)
	switch {
	case id == "" || s.Channel == nil:
		return id
	case s.Channel.IDPrefix != "":
		return withPrefix(s.Channel.IDPrefix, id, new(chars.Arena))
	case s.Format.needsIRI() && !uri.IsIRI(id):
		return uuid.New(idSpace(s.Channel), id).URN()
	}
	return id
}

// detached returns s for a call of one of e's methods. The encoder reuses the
// memory of s.Item, so an extension that might keep it gets a copy.
func (s Scope) detached(e Extension) Scope {
	if _, isMember := e.(Member); s.Item != nil && !isMember {
		s.Item = new(*s.Item)
	}
	return s
}

// An Element is a piece of XML. Its text and attribute values are escaped
// when it is written, and its namespaces are declared.
//
// An element with no namespace is one of RSS 2.0's own, such as docs, and is
// left out of the other formats. Among Children, an Element with nothing but
// Text is a run of text between its neighbors.
type Element struct {
	Space    Namespace
	Name     string // without a prefix
	Text     string // comes before Children
	Attrs    []Attr
	Children []Element
}

// Elements returns e, which makes an Element an [Extension].
func (e Element) Elements(Scope) []Element { return []Element{e} }

// A Namespace is an XML namespace. Only URI identifies it: another prefix is
// chosen if Prefix is empty or taken.
type Namespace struct {
	Prefix string
	URI    string
}

// An Attr is an attribute of an [Element]. Most have no namespace.
type Attr struct {
	Space Namespace
	Name  string
	Value string
}

// A Member is a name and a value in the object of a JSON Feed or of one of
// its items. It is an [Extension] that adds nothing to XML.
//
// A name of your own starts with an underscore and a letter, and its value is
// usually an object. One of JSON Feed's own names, such as "expired",
// replaces the member that a field would have produced.
type Member struct {
	Name  string
	Value json.RawMessage
}

// Elements returns nil.
func (Member) Elements(Scope) []Element { return nil }

// Members returns m.
func (m Member) Members(Scope) []Member { return []Member{m} }
