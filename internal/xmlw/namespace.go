package xmlw

import (
	"cmp"
	"slices"
	"strconv"
)

// A Space is a namespace, and the prefix that it would like to have.
type Space struct{ Prefix, URI string }

// XML is the namespace of xml:lang and xml:base, which is never declared.
var XML = Space{"xml", "http://www.w3.org/XML/1998/namespace"}

// bindings holds the prefixes that are in force.
type bindings struct {
	list     []Space // in the order made
	prefixOf map[string]string
	uses     map[string]int // prefix → how many namespaces have asked for it
}

// bind returns the prefix of a namespace, and whether it is a new one.
func (n *bindings) bind(s Space) (prefix string, isNew bool) {
	// Most documents have only a few, which are quicker to search than to hash.
	for _, bound := range n.list[:min(len(n.list), 8)] {
		if bound.URI == s.URI {
			return bound.Prefix, false
		}
	}
	if s.URI == XML.URI {
		return XML.Prefix, false
	}
	if prefix, ok := n.prefixOf[s.URI]; ok {
		return prefix, false
	}
	if n.prefixOf == nil {
		n.prefixOf, n.uses = map[string]string{}, map[string]int{}
	}
	wanted := cmp.Or(s.Prefix, "ns")
	for prefix = wanted; n.uses[prefix] > 0; prefix = wanted + strconv.Itoa(n.uses[wanted]) {
		n.uses[wanted]++
	}
	n.uses[prefix], n.prefixOf[s.URI] = 1, prefix
	n.list = append(n.list, Space{prefix, s.URI})
	return prefix, true
}

// truncate forgets all but the first keep bindings.
func (n *bindings) truncate(keep int) {
	for _, s := range n.list[keep:] {
		delete(n.prefixOf, s.URI)
		delete(n.uses, s.Prefix)
	}
	n.list = n.list[:keep]
}

func appendDeclaration(b []byte, s Space) []byte {
	b = append(append(append(b, " xmlns:"...), s.Prefix...), `="`...)
	return append(inAttr.Append(b, s.URI), '"')
}

// Declare adds to the root element a declaration of each namespace used so
// far. It must be called once, before the start of Buf is taken away, and not
// inside an element that uses a namespace. From then on, a new namespace is
// declared on each element that needs it.
func (w *Writer) Declare() {
	slices.SortFunc(w.names.list, func(a, b Space) int { return cmp.Compare(a.Prefix, b.Prefix) })
	b := make([]byte, 0, 1024)
	for _, s := range w.names.list {
		b = appendDeclaration(b, s)
	}
	w.Buf = slices.Insert(w.Buf, w.rootEnd, b...)
	w.declared = true
	for i := range w.open {
		w.open[i].bindings = len(w.names.list)
	}
}
