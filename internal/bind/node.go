// Package bind ties the fields of a typed extension to elements and attributes.
//
// A type describes its markup once, in a function that takes a [Node]. That
// one function writes the value, checks it and reads it back, so the three
// cannot disagree:
//
//	func (f *Funding) bind(n *bind.Node) {
//		bind.URL.Required().Attr(n, "url", "URL", &f.URL)
//		bind.String.Text(n, "Label", &f.Label)
//	}
//
// Each call names the markup, and then the Go field for the path of a Problem.
// Writing and checking never change the value.
package bind

import (
	"slices"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/fieldpath"
	"github.com/feed/feed/internal/typed"
)

// A Node is the element that is being written or read.
type Node struct {
	Scope feed.Scope

	// MayRepeat says that the module lets any element repeat. One that a
	// single field cannot hold is then left unread, and is no problem.
	MayRepeat bool

	mode     mode
	path     []step
	problems []feed.Problem

	// In writing and checking.
	out           *typed.Output
	open          openElement
	hasNoOverride bool // the item is known to have no feed.Element, which could override
	scratch       []byte
	temps         []any // pointers for Temp to hand out, of which the first inUse are taken
	inUse         int

	// In reading.
	frame
	root  feed.Element // it has no name, and the extension's elements as its children
	undo  []func()     // takes back what has been stored
	split int          // bytes of text that have been split into lists
}

type mode int

const (
	writing mode = iota
	checking
	reading
	salvaging // reading that passes over what it does not understand
)

// A step is a field in a path, with its index if it is a list, or else -1.
type step struct {
	field string
	index int
}

// A frame is the state of the element that is being read.
type frame struct {
	el             *feed.Element
	broken         bool // it must be left unread
	problemsBefore int  // how many there were when it began

	tookText              bool
	tookAttr, tookElement []bool
}

// Reading reports whether fields are being filled from markup.
func (n *Node) Reading() bool { return n.mode >= reading }

// Checking reports whether a value is being checked, and is so far fit to write.
func (n *Node) Checking() bool { return n.mode == checking && !n.open.broken }

// Salvaging reports whether the reading is that of [Salvage].
func (n *Node) Salvaging() bool { return n.mode == salvaging }

// Warn reports a field of the current value, or with "", the value itself.
func (n *Node) Warn(code, field, format string, args ...any) {
	if n.mode != checking && n.mode != reading {
		return
	}
	path := ""
	for _, s := range append(slices.Clip(n.path), step{field, -1}) {
		path = fieldpath.Join(path, s.field)
		if s.index >= 0 {
			path = fieldpath.Index(path, s.index)
		}
	}
	p := feed.Problem{Severity: feed.Warning, Code: code, Path: path}
	p.Message, p.Value = codes.Sprintf(format, args...)
	n.problems = append(n.problems, p)
}

// Reject leaves the current element unwritten, or unread.
func (n *Node) Reject() { n.broken, n.open.broken = true, true }

// OnChannel reports whether to go on with an extension that is for channels.
func (n *Node) OnChannel() bool { return n.placed(n.Scope.Item == nil, "the channel") }

// OnItem reports whether to go on with an extension that is for items.
func (n *Node) OnItem() bool { return n.placed(n.Scope.Item != nil, "an item") }

func (n *Node) placed(right bool, where string) bool {
	if right || n.Reading() {
		return true
	}
	n.Warn(codes.Misplaced, "", "it belongs on %s, so it is left out here", where)
	return false
}

// Element describes a child that occurs at most once. It is written if any
// of its fields is set, unless it is one of the extension's own and a
// [feed.Element] of its name stands beside the extension.
func (n *Node) Element(space feed.Namespace, name, field string, describe func()) {
	n.enter(field, -1)
	if !n.Reading() {
		n.write(space, name, false, describe)
	} else if i := n.child(space, name, 0); i >= 0 {
		n.readOne(space, name, i, describe)
	}
	n.leave()
}

// Within describes parts of the current element that an inner struct holds.
func (n *Node) Within(field string, describe func()) {
	n.enter(field, -1)
	describe()
	n.leave()
}

// List describes a child that occurs once for each entry of a list.
func List[T any](
	n *Node, space feed.Namespace, name, field string, list *[]T, describe func(*T, *Node),
) {
	if !n.Reading() {
		for i := range *list {
			n.enter(field, i)
			n.write(space, name, true, func() { describe(&(*list)[i], n) })
			n.leave()
		}
		return
	}
	n.Each(space, name, field, func() {
		var v T
		describe(&v, n)
		Set(n, list, append(*list, v))
	})
}

// Marker describes an empty child that is there if *p is true.
func (n *Node) Marker(space feed.Namespace, name, field string, p *bool) {
	if n.Reading() {
		n.Element(space, name, field, func() { Set(n, p, true) })
	} else if *p && !Overridden(n.Scope, space, name) {
		n.out.XML.Start(space, name, "")
	}
}

// Fixed describes an attribute that has one value. It reports whether to go
// on: an element that is read with another value is not this one.
func (n *Node) Fixed(name, value string) bool {
	if !n.Reading() {
		n.out.XML.Attr(feed.Namespace{}, name, value)
		return !n.open.broken
	}
	i := n.attr(feed.Namespace{}, name)
	if i >= 0 && strings.EqualFold(n.el.Attrs[i].Value, value) {
		n.tookAttr[i] = true
	} else {
		n.Reject()
	}
	return !n.broken
}

// Needs rejects an element with no child of the given name, which field supplies.
func (n *Node) Needs(space feed.Namespace, name, field string) {
	if !n.Reading() {
		if !n.hasWritten(space, name) {
			n.requireField(field)
		}
		return
	}
	for i := range n.el.Children {
		if n.tookElement[i] && is(&n.el.Children[i], space, name) {
			return
		}
	}
	n.Reject()
	isAbsent := n.child(space, name, 0) < 0
	if isAbsent && len(n.problems) == n.problemsBefore { // else that may be the cause
		n.Warn(codes.Missing, field, "%s has no %s, so readers ignore it; add one", n.name(), name)
	}
}

// name returns the name of the current element, for a message.
func (n *Node) name() string {
	if n.Reading() {
		return qualified(n.el.Space, n.el.Name)
	}
	el := &n.out.XML[n.open.start]
	return qualified(el.Space, el.Name)
}

func (n *Node) enter(field string, index int) {
	if n.mode != writing {
		n.path = append(n.path, step{field, index})
	}
}

func (n *Node) leave() {
	if n.mode != writing {
		n.path = n.path[:len(n.path)-1]
	}
}

// Overridden reports whether the channel or item of s has a [feed.Element]
// of the given name among its extensions.
func Overridden(s feed.Scope, space feed.Namespace, name string) bool {
	var list []feed.Extension
	if s.Item != nil {
		list = s.Item.Extensions
	} else if s.Channel != nil {
		list = s.Channel.Extensions
	}
	return slices.ContainsFunc(list, func(x feed.Extension) bool {
		el, _ := As[feed.Element](x)
		return is(&el, space, name)
	})
}

// As returns the value of an extension that is a T or points to one.
func As[T any](x feed.Extension) (T, bool) {
	if p, ok := any(x).(*T); ok && p != nil {
		return *p, true
	}
	v, ok := x.(T)
	return v, ok
}

// Index returns the index of the first extension that is a T or points to one, or -1.
func Index[T any](list []feed.Extension) int {
	return slices.IndexFunc(list, func(x feed.Extension) bool {
		p, _ := any(x).(*T)
		_, isValue := x.(T)
		return isValue || p != nil
	})
}

// Has reports whether list has an extension that is a T or points to one.
func Has[T any](list []feed.Extension) bool { return Index[T](list) >= 0 }

// Find returns the first extension in list that is a T or points to one.
func Find[T any](list []feed.Extension) (v T, ok bool) {
	if i := Index[T](list); i >= 0 {
		return As[T](list[i])
	}
	return v, false
}

// is ignores case, since real feeds do.
func is(el *feed.Element, space feed.Namespace, name string) bool {
	return len(el.Name) == len(name) && el.Space.URI == space.URI &&
		strings.EqualFold(el.Name, name)
}

func qualified(space feed.Namespace, name string) string {
	return strings.TrimPrefix(space.Prefix+":"+name, ":")
}
