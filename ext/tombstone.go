package ext

import (
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/bind"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/ns"
)

// Tombstones tell readers which items a channel has deleted (RFC 6721).
type Tombstones []Tombstone

// A Tombstone stands for one deleted item.
type Tombstone struct {
	// ID is required. It is the ID field that the item had, or its absolute
	// link if it had none, and is written the same way.
	ID string

	When    time.Time   // required; readers restore an item that is updated after this
	By      feed.Person // needs a Name, if it is set
	Comment string
}

// Elements implements [feed.Extension].
func (t Tombstones) Elements(s feed.Scope) []feed.Element { return bind.Write(s, t.bind) }

// Check reports the values that cannot be written.
func (t Tombstones) Check(s feed.Scope) []feed.Problem {
	return bind.Check(s, "Tombstones", t.bind)
}

func (t *Tombstones) bind(n *bind.Node) {
	if !n.OnChannel() {
		return
	}
	type deletion struct {
		id   string
		when int64
	}
	seen := map[deletion]bool{}
	list := (*[]Tombstone)(t)
	bind.List(n, ns.Tombstones, "deleted-entry", "", list, func(t *Tombstone, n *bind.Node) {
		t.bind(n)
		d := deletion{t.ID, t.When.Unix()}
		if seen[d] {
			n.Warn(codes.Repeated, "",
				"an earlier tombstone has the same ID and time, so this one is ignored")
			n.Reject()
		}
		seen[d] = true
	})
}

func (t *Tombstone) bind(n *bind.Node) {
	bind.ID.Required().Attr(n, "ref", "ID", &t.ID)
	bind.ISO8601.Required().Attr(n, "when", "When", &t.When)
	n.Element(ns.Tombstones, "by", "By", func() {
		bind.String.Leaf(n, ns.Atom, "name", "Name", &t.By.Name)
		bind.URL.Leaf(n, ns.Atom, "uri", "URL", &t.By.URL)
		bind.Email.Leaf(n, ns.Atom, "email", "Email", &t.By.Email)
		n.Needs(ns.Atom, "name", "Name")
	})
	bind.String.Leaf(n, ns.Tombstones, "comment", "Comment", &t.Comment)
}
