package ext

import (
	"github.com/feed/feed"
	"github.com/feed/feed/internal/bind"
	"github.com/feed/feed/internal/syntax/ns"
)

// Taxonomy is RSS 1.0's Taxonomy module, for a channel or an item.
type Taxonomy struct {
	Topics []string // a URL for each subject
}

// Elements implements [feed.Extension].
func (t Taxonomy) Elements(s feed.Scope) []feed.Element { return bind.Write(s, t.bind) }

// Check reports the values that cannot be written.
func (t Taxonomy) Check(s feed.Scope) []feed.Problem { return bind.Check(s, "Taxonomy", t.bind) }

func (t *Taxonomy) bind(n *bind.Node) {
	n.Element(ns.Taxonomy, "topics", "", func() {
		n.Element(ns.RDF, "Bag", "", func() {
			bind.List(n, ns.RDF, "li", "Topics", &t.Topics, func(topic *string, n *bind.Node) {
				bind.URL.Required().AttrNS(n, ns.RDF, "resource", "", topic)
			})
		})
	})
}
