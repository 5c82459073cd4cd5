package ext

import (
	"cmp"
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/bind"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/uri"
)

// Thread is Atom threading (RFC 4685), which links an item to the items that
// it replies to, and to its own replies.
type Thread struct {
	InReplyTo []Parent
	Replies   []Replies
	Total     *int // the number of replies; nil if unknown
}

// A Parent is the post that an item replies to.
type Parent struct {
	// ID is required. For an item of this channel it is that item's ID field,
	// or its absolute link if it has none, and is written the same way.
	ID string

	URL    string // of its page
	Type   string // the media type at URL
	Source string // URL of its feed
}

// Replies is a link to an item's replies. If its URL is the item's Comments or
// CommentsFeed, it replaces the plain link that Atom would have.
type Replies struct {
	URL     string // required
	Type    string // media type; if empty, readers assume Atom
	Title   string
	Count   *int // nil if unknown
	Updated time.Time
}

// Elements implements [feed.Extension].
func (t Thread) Elements(s feed.Scope) []feed.Element { return bind.Write(s, t.bind) }

// Check reports the values that cannot be written.
func (t Thread) Check(s feed.Scope) []feed.Problem { return bind.Check(s, "Thread", t.bind) }

func (t *Thread) bind(n *bind.Node) {
	bind.List(n, ns.Thread, "in-reply-to", "InReplyTo", &t.InReplyTo, (*Parent).bind)
	atom := ns.Atom
	if n.Scope.Format == feed.Atom03 {
		atom = ns.Atom03
	}
	bind.List(n, atom, "link", "Replies", &t.Replies, (*Replies).bind)
	count.Leaf(n, ns.Thread, "total", "Total", &t.Total)
}

func (p *Parent) bind(n *bind.Node) {
	bind.ID.Required().Attr(n, "ref", "ID", &p.ID)
	if !n.Reading() && p.ID != "" && n.Scope.Format == feed.RSS2 && !uri.IsIRI(n.Scope.ID(p.ID)) {
		n.Warn(codes.OddID, "ID", "%.100q is not an IRI, which validators expect here though not "+
			"in a guid; a new feed can have a Channel.IDPrefix", p.ID)
	}
	bind.URL.Attr(n, "href", "URL", &p.URL)
	bind.MediaType.Attr(n, "type", "Type", &p.Type)
	bind.URL.Attr(n, "source", "Source", &p.Source)
}

func (r *Replies) bind(n *bind.Node) {
	if !n.Fixed("rel", "replies") {
		return
	}
	mediaType := &r.Type
	if n.Scope.Format == feed.Atom03 { // Atom 0.3 requires a type
		mediaType = bind.Temp(n, cmp.Or(r.Type, feed.Atom.MediaType()))
	}
	bind.MediaType.Attr(n, "type", "Type", mediaType)
	bind.URL.Required().Attr(n, "href", "URL", &r.URL)
	bind.String.Attr(n, "title", "Title", &r.Title)
	count.AttrNS(n, ns.Thread, "count", "Count", &r.Count)
	bind.ISO8601.AttrNS(n, ns.Thread, "updated", "Updated", &r.Updated)
}
