package bind

import (
	"reflect"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/xmlw"
	"github.com/feed/feed/internal/typed"
)

// An openElement is the state of the element that is being written.
type openElement struct {
	start       int  // its index in the output
	isOutermost bool // it is not an element, but the extension itself
	broken      bool // it must be left out
	given       bool // some field of it is set

	missing []string // in checking: the required fields that are not set
}

func newWriter(s feed.Scope, m mode) *Node {
	out := &typed.Output{Strings: new(chars.Arena)}
	return &Node{Scope: s, mode: m, out: out, open: openElement{isOutermost: true}}
}

// Write returns the elements that describe gives.
func Write(s feed.Scope, describe func(*Node)) []feed.Element {
	n := newWriter(s, writing)
	describe(n)
	return trees(n.out.XML)
}

func trees(f xmlw.Fragment) (list []feed.Element) {
	for el := range f.Elements() {
		tree := feed.Element{Space: el[0].Space, Name: el[0].Name, Text: el[0].Text}
		for a := range el.Attrs() {
			tree.Attrs = append(tree.Attrs, feed.Attr{Space: a.Space, Name: a.Name, Value: a.Text})
		}
		tree.Children = trees(xmlw.Fragment(el[1:]))
		list = append(list, tree)
	}
	return list
}

// Check returns the problems of writing. Their paths start with name.
func Check(s feed.Scope, name string, describe func(*Node)) []feed.Problem {
	n := newWriter(s, checking)
	n.enter(name, -1)
	describe(n)
	return n.problems
}

// Register has the encoder write a T or a *T with describe, which must give
// what the method Elements does, but allocates nothing. Describe gets a copy
// of the value, which it may change. Call Register during initialization.
func Register[T feed.Extension](describe func(*T, *Node)) { register(typed.Elements, describe) }

// RegisterItems is like [Register], for the method ItemElements.
func RegisterItems[T feed.ItemExtension](describe func(*T, *Node)) {
	register(typed.ItemElements, describe)
}

func register[T any](writers map[reflect.Type]typed.Writer, describe func(*T, *Node)) {
	write := func(x any, out *typed.Output) {
		n, ok := out.State.(*Node)
		if !ok {
			n = &Node{out: out}
			out.State = n
		}
		n.Scope, n.open, n.inUse = *out.Scope.(*feed.Scope), openElement{isOutermost: true}, 0
		n.hasNoOverride = n.Scope.Item != nil && !Has[feed.Element](n.Scope.Item.Extensions)
		v := temp[T](n)
		if p, isPointer := x.(*T); !isPointer {
			*v = x.(T)
		} else if p != nil {
			*v = *p
		} else {
			return
		}
		describe(v, n)
	}
	writers[reflect.TypeFor[T]()], writers[reflect.TypeFor[*T]()] = write, write
}

// Temp returns a pointer to a copy of v, for a description that binds
// something other than a field. It lasts until the current element ends.
// A local variable would do the same, but would be allocated for each item,
// since reading keeps the pointers that it is given.
func Temp[T any](n *Node, v T) *T {
	p := temp[T](n)
	*p = v
	return p
}

func temp[T any](n *Node) *T {
	for i := n.inUse; ; i++ {
		if i == len(n.temps) {
			n.temps = append(n.temps, new(T))
		}
		if p, ok := n.temps[i].(*T); ok {
			n.temps[i], n.temps[n.inUse] = n.temps[n.inUse], p
			n.inUse++
			return p
		}
	}
}

// write appends the element that describe gives, if it is to be kept.
// An entry of a list counts as given even if it is empty.
func (n *Node) write(space feed.Namespace, name string, listed bool, describe func()) {
	outer, inUse := n.open, n.inUse
	start := n.out.XML.Start(space, name, "")
	n.open = openElement{start: start, given: listed}
	describe()
	isEmpty := len(n.out.XML) == start+1 && n.out.XML[start].Text == ""
	keep := n.open.given && !n.open.broken && !isEmpty
	if n.open.given {
		outer.given = true
		for _, field := range n.open.missing {
			n.Warn(codes.Missing, field, "%s needs it, and is left out", n.name())
		}
	}
	n.open, n.inUse = outer, inUse
	if keep && (listed || !n.isOverridden(space, name)) {
		n.out.XML.End(start)
	} else {
		n.out.XML = n.out.XML[:start]
	}
}

// isOverridden reports whether a child of the current element gives way to a [feed.Element].
func (n *Node) isOverridden(space feed.Namespace, name string) bool {
	return n.open.isOutermost && !n.hasNoOverride && Overridden(n.Scope, space, name)
}

// hasWritten reports whether the current element has a child of the given name.
func (n *Node) hasWritten(space feed.Namespace, name string) bool {
	for child := range xmlw.Element(n.out.XML[n.open.start:]).Children() {
		if child.Is(space, name) {
			return true
		}
	}
	return false
}

// requireField leaves out the current element, for want of a field.
func (n *Node) requireField(field string) {
	n.Reject()
	if n.mode == checking {
		n.open.missing = append(n.open.missing, field)
	}
}
