package ext

import (
	"github.com/feed/feed"
	"github.com/feed/feed/internal/bind"
	"github.com/feed/feed/internal/syntax/ns"
)

// Slash is the Slash module, for an item. Readers show its comment count.
type Slash struct {
	Section    string
	Department string
	Comments   *int  // nil if unknown
	HitParade  []int // the number of comments at each score threshold
}

// Elements implements [feed.Extension].
func (h Slash) Elements(s feed.Scope) []feed.Element { return bind.Write(s, h.bind) }

// Check reports the values that cannot be written.
func (h Slash) Check(s feed.Scope) []feed.Problem { return bind.Check(s, "Slash", h.bind) }

func (h *Slash) bind(n *bind.Node) {
	if !n.OnItem() {
		return
	}
	bind.String.Leaf(n, ns.Slash, "section", "Section", &h.Section)
	bind.String.Leaf(n, ns.Slash, "department", "Department", &h.Department)
	count.Leaf(n, ns.Slash, "comments", "Comments", &h.Comments)
	counts.Leaf(n, ns.Slash, "hit_parade", "HitParade", &h.HitParade)
}

var (
	count  = bind.Optional(bind.Count)
	counts = bind.Joined(bind.Count, ",")
)
