package ext

import (
	"slices"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/bind"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/ns"
)

// History holds the markers of RFC 5005, for a channel. The links between the
// documents of a paged or an archived feed go in Channel.Links.
type History struct {
	Complete bool // the feed has every item, so readers should drop any others
	Archive  bool // this is an archive, whose items will not change
}

// Elements implements [feed.Extension].
func (h History) Elements(s feed.Scope) []feed.Element { return bind.Write(s, h.bind) }

// Check reports the values that cannot be written.
func (h History) Check(s feed.Scope) []feed.Problem { return bind.Check(s, "History", h.bind) }

func (h *History) bind(n *bind.Node) {
	if !n.OnChannel() {
		return
	}
	if h.Complete && (h.Archive || isPart(n.Scope.Channel)) {
		n.Warn(codes.BadValue, "Complete",
			"this document is only part of its feed, so it cannot be complete; readers would "+
				"drop the other items")
	} else {
		n.Marker(ns.History, "complete", "Complete", &h.Complete)
	}
	n.Marker(ns.History, "archive", "Archive", &h.Archive)
}

// isPart reports whether c links to other pages or archives of its feed.
func isPart(c *feed.Channel) bool {
	return c != nil && slices.ContainsFunc(c.Links, func(l feed.Link) bool {
		return ns.IsStep(l.Rel) || (ns.IsPaging(l.Rel) && l.URL != c.Self)
	})
}
