package feed

import "encoding/json"

// An Extension adds markup of its own to a channel or an item. An [Element]
// and a [Member] are ready extensions; packages ext and podcast have typed ones.
//
// An element replaces those of the same name that the model would have
// produced in that place. Links are told apart by their rel and
// media:content by its url, since they repeat.
//
// An extension may have any of three more methods:
//
//	Check(Scope) []Problem         // its findings, for Channel.Check
//	Members(Scope) []Member        // what it adds to a JSON Feed
//	ItemElements(Scope) []Element  // on a channel: what it adds to every item
//
// The Path of such a Problem starts at the channel or item that has the
// extension. An item's own extensions replace ItemElements of the same name.
type Extension interface {
	// Elements returns the XML to write. The output is the same every time
	// only if this is.
	Elements(Scope) []Element
}

// The optional methods of an Extension.
type (
	checker      interface{ Check(Scope) []Problem }
	jsonExtender interface{ Members(Scope) []Member }
	itemExtender interface{ ItemElements(Scope) []Element }
)

// A Scope tells an extension where it is being written.
//
// Channel and Item are repaired copies, with legal text and absolute URLs;
// Channel.Items alone is as the caller gave it. An extension must not change
// them, nor keep them after it returns.
type Scope struct {
	Format  Format
	Channel *Channel
	Item    *Item // nil on the channel
}

// An Element is a piece of XML. Its text and attribute values are escaped
// when it is written, and its namespaces are declared.
//
// An element with no namespace is one of RSS 2.0's own, such as docs, and is
// left out of the other formats. Among Children, an Element with nothing but
// Text is a run of text between its neighbours.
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
// replaces the member that the model would have produced.
type Member struct {
	Name  string
	Value json.RawMessage
}

// Elements returns nil.
func (Member) Elements(Scope) []Element { return nil }

// Members returns m.
func (m Member) Members(Scope) []Member { return []Member{m} }
