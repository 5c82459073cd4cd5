package bind

import (
	"slices"
	"strings"
	"sync"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/chars"
)

// readScope is the scope in which a value that was read must be fit to write.
var readScope = feed.Scope{Format: feed.RSS2, Channel: &feed.Channel{Link: "https://site.invalid/"}}

// Decode returns list with a T in place of the elements that describe
// understands in full. The others stay. If any has a bad value, an extension
// that tells Check of it follows the T, with paths that start with name.
//
// A list that has nothing for a T, or has a T already, is returned as it is.
// No list is changed.
func Decode[T feed.Extension](
	list []feed.Extension, name string, describe func(*T, *Node),
) []feed.Extension {
	if len(list) == 0 || Has[T](list) {
		return list
	}
	n := newReader(reading, list)
	defer n.free()
	v := Temp(n, *new(T))
	n.enter(name, -1)
	describe(v, n)
	first := slices.Index(n.tookElement, true)
	if first < 0 {
		if len(n.problems) == 0 {
			return list
		}
		first = len(list)
	}
	decoded := append(slices.Clip(list[:first]), *v)
	if len(n.problems) > 0 {
		decoded = append(decoded, Findings(n.problems))
	}
	for i := first; i < len(list); i++ {
		if !n.tookElement[i] {
			decoded = append(decoded, list[i])
		}
	}
	return decoded
}

// Salvage returns all that describe understands of the elements in list,
// and whether there is any.
func Salvage[T any](list []feed.Extension, describe func(*T, *Node)) (v T, ok bool) {
	n := newReader(salvaging, list)
	defer n.free()
	describe(&v, n)
	return v, slices.Contains(n.tookElement, true)
}

// Findings is an extension that writes nothing and has problems to report.
type Findings []feed.Problem

// Elements returns nil.
func (Findings) Elements(feed.Scope) []feed.Element { return nil }

// Members returns nil, so that JSON Feed has nothing to miss.
func (Findings) Members(feed.Scope) []feed.Member { return nil }

// Check returns the problems.
func (f Findings) Check(feed.Scope) []feed.Problem { return f }

// Set stores a value that was read. It is taken back if the current element,
// or one around it, turns out not to be understood.
func Set[T any](n *Node, p *T, v T) {
	old := *p
	n.undo = append(n.undo, func() { *p = old })
	*p = v
}

// readers holds nodes for reuse, since every item is read once for each module.
var readers = sync.Pool{New: func() any { return new(Node) }}

func newReader(m mode, list []feed.Extension) *Node {
	n := readers.Get().(*Node)
	*n = Node{
		Scope: readScope, mode: m, root: feed.Element{Children: n.root.Children[:0]},
		path: n.path[:0], undo: n.undo[:0], temps: n.temps,
	}
	for _, x := range list {
		el, _ := As[feed.Element](x)
		n.root.Children = append(n.root.Children, el)
	}
	n.frame = frameOf(&n.root)
	return n
}

// free returns a reader to the pool, unless it has grown too large to keep.
func (n *Node) free() {
	if cap(n.root.Children)+cap(n.undo) <= 1<<10 {
		readers.Put(n)
	}
}

func frameOf(el *feed.Element) frame {
	took := make([]bool, len(el.Attrs)+len(el.Children))
	return frame{el: el, tookAttr: took[:len(el.Attrs)], tookElement: took[len(el.Attrs):]}
}

// child returns the index of the first child with a name, starting at from, or -1.
func (n *Node) child(space feed.Namespace, name string, from int) int {
	for i := from; i < len(n.el.Children); i++ {
		if is(&n.el.Children[i], space, name) {
			return i
		}
	}
	return -1
}

// attr returns the index of an attribute, or -1. Real feeds forget prefixes.
func (n *Node) attr(space feed.Namespace, name string) int {
	return slices.IndexFunc(n.el.Attrs, func(a feed.Attr) bool {
		return strings.EqualFold(a.Name, name) && (a.Space.URI == space.URI || a.Space.URI == "")
	})
}

// Each reads every child of a name. It is for reading only: see [List].
func (n *Node) Each(space feed.Namespace, name, field string, describe func()) {
	for index, i := 0, n.child(space, name, 0); i >= 0; i = n.child(space, name, i+1) {
		n.enter(field, index)
		n.read(i, describe)
		n.leave()
		index++
	}
}

// readOne reads the child at index i, or in salvaging the first of its name that is understood.
func (n *Node) readOne(space feed.Namespace, name string, i int, describe func()) {
	if n.mode == salvaging || n.child(space, name, i+1) < 0 {
		for i >= 0 && !n.read(i, describe) {
			i = n.child(space, name, i+1)
		}
	} else if !n.MayRepeat {
		n.Warn(codes.Repeated, "", "%q occurs more than once, and readers differ on which "+
			"they take; keep one", qualified(space, name))
	}
}

// read has describe read a child, and reports whether it was understood.
func (n *Node) read(i int, describe func()) bool {
	outer, mark, inUse := n.frame, len(n.undo), n.inUse
	n.frame = frameOf(&outer.el.Children[i])
	n.problemsBefore = len(n.problems)
	describe()
	ok := !n.broken && (n.mode == salvaging || n.tookAll())
	n.frame, n.inUse = outer, inUse
	n.tookElement[i] = ok
	if !ok {
		for _, undo := range slices.Backward(n.undo[mark:]) {
			undo()
		}
		n.undo = n.undo[:mark]
	}
	return ok
}

func (f *frame) tookAll() bool {
	for i, child := range f.el.Children {
		if !f.tookElement[i] && (child.Name != "" || !chars.IsBlank(child.Text)) {
			return false
		}
	}
	return (f.tookText || chars.IsBlank(f.el.Text)) && !slices.Contains(f.tookAttr, false)
}
