package xmlw

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/feed/feed/internal/syntax/ns"
)

// maxPrefix bounds what a prefix adds to each element that has it.
const maxPrefix = 32

// bindings holds the prefixes that are in force.
type bindings struct {
	list     []binding // in the order made
	prefixOf map[string]string
	uses     map[string]int // prefix → how many namespaces have asked for it
}

// A binding is a namespace with the prefix that it got.
type binding struct {
	ns.Space
	depth int // of the element that declares it; the root's is 1
}

// bind returns the prefix of a namespace, and whether it is a new one.
//
// Many readers go by prefix alone, so the namespaces of [ns.Model] always get
// their usual prefixes, and no other namespace may take one of those.
func (n *bindings) bind(s ns.Space, depth int) (prefix string, isNew bool) {
	// Most documents have only a few, which are quicker to search than to hash.
	for i := range n.list[:min(len(n.list), 8)] {
		if n.list[i].URI == s.URI {
			return n.list[i].Prefix, false
		}
	}
	if s.URI == ns.XML.URI {
		return ns.XML.Prefix, false
	}
	if prefix, ok := n.prefixOf[s.URI]; ok {
		return prefix, false
	}
	if n.prefixOf == nil {
		n.prefixOf, n.uses = map[string]string{}, map[string]int{}
	}
	if i := slices.IndexFunc(ns.Model, func(m ns.Space) bool { return m.URI == s.URI }); i >= 0 {
		prefix = ns.Model[i].Prefix
	} else {
		prefix = n.freePrefix(s.Prefix)
	}
	n.uses[prefix], n.prefixOf[s.URI] = 1, prefix
	n.list = append(n.list, binding{ns.Space{Prefix: prefix, URI: s.URI}, depth})
	return prefix, true
}

// freePrefix returns the wanted prefix, with a number after it if it is taken.
func (n *bindings) freePrefix(wanted string) string {
	if wanted == "" || len(wanted) > maxPrefix {
		wanted = "ns"
	} else if isReserved(wanted) {
		wanted += "2"
	}
	prefix := wanted
	for n.uses[prefix] > 0 || isReserved(prefix) {
		n.uses[wanted]++
		prefix = wanted + strconv.Itoa(n.uses[wanted])
	}
	return prefix
}

func isReserved(prefix string) bool {
	return slices.ContainsFunc(ns.Model, func(m ns.Space) bool { return m.Prefix == prefix })
}

// leave forgets the bindings of the elements that are deeper than depth.
func (n *bindings) leave(depth int) {
	for last := len(n.list) - 1; last >= 0 && n.list[last].depth > depth; last-- {
		delete(n.prefixOf, n.list[last].URI)
		delete(n.uses, n.list[last].Prefix)
		n.list = n.list[:last]
	}
}

// use binds a namespace for the element just started, and returns its prefix.
// It also reports whether that element must declare it.
func (w *Writer) use(s ns.Space) (prefix string, declare bool) {
	if w.declared {
		return w.names.bind(s, w.depth)
	}
	prefix, _ = w.names.bind(s, 1)
	return prefix, false
}

// useModel is like use for the namespace of a Tag, and writes the declaration if that is due.
func (w *Writer) useModel(t *Tag) {
	if _, declare := w.use(t.Space); declare {
		w.Buf = appendDeclaration(w.Buf, t.Space.Prefix, t.Space.URI)
	} else if !w.declared {
		w.inRoot |= t.spaceBit
	}
}

func appendDeclaration(b []byte, prefix, uri string) []byte {
	b = append(append(append(b, " xmlns:"...), prefix...), `="`...)
	return append(inAttr.Append(b, uri), '"')
}

// headroom is left free before a document, so that Declare need not move more
// than its first line. Moving all of it would add about 4% to the time.
const headroom = 1024

// Declare adds to the root element a declaration of each namespace used so
// far. It must be called once, before the start of Buf is taken away. From
// then on, a new namespace is declared on each element that needs it.
func (w *Writer) Declare() {
	slices.SortFunc(w.names.list, func(a, b binding) int { return cmp.Compare(a.Prefix, b.Prefix) })
	b := make([]byte, 0, headroom)
	for _, s := range w.names.list {
		b = appendDeclaration(b, s.Prefix, s.URI)
	}
	if start := headroom - len(b); start >= 0 {
		n := copy(w.Buf[start:], w.Buf[headroom:w.rootEnd])
		copy(w.Buf[start+n:], b)
		w.array, w.Buf = w.Buf, w.Buf[start:]
	} else {
		w.Buf = slices.Replace(w.Buf, 0, w.rootEnd, slices.Concat(w.Buf[headroom:w.rootEnd], b)...)
	}
	w.declared = true
}
