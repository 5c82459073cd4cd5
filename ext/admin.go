package ext

import (
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/bind"
	"github.com/feed/feed/internal/syntax/ns"
)

// Admin is RSS 1.0's Administrative module, for a channel.
type Admin struct {
	GeneratorAgent string // URL of the program that made the feed
	ErrorReportsTo string // an email address or a URL
}

// Elements implements [feed.Extension].
func (a Admin) Elements(s feed.Scope) []feed.Element { return bind.Write(s, a.bind) }

// Check reports the values that cannot be written.
func (a Admin) Check(s feed.Scope) []feed.Problem { return bind.Check(s, "Admin", a.bind) }

func (a *Admin) bind(n *bind.Node) {
	if !n.OnChannel() {
		return
	}
	n.Element(ns.Admin, "generatorAgent", "", func() {
		bind.URL.Required().AttrNS(n, ns.RDF, "resource", "GeneratorAgent", &a.GeneratorAgent)
	})
	n.Element(ns.Admin, "errorReportsTo", "", func() {
		contact.Required().AttrNS(n, ns.RDF, "resource", "ErrorReportsTo", &a.ErrorReportsTo)
	})
}

// contact adds mailto: to a bare address, which would otherwise be a relative URL.
var contact = bind.Type[string]{Want: "an email address or " + bind.URL.Want, Parse: bind.URL.Parse,
	Format: func(s feed.Scope, to string) (string, bool) {
		if strings.Contains(to, "@") && !strings.ContainsAny(to, ":/") {
			to = "mailto:" + strings.TrimSpace(to)
		}
		return bind.URL.Format(s, to)
	},
}
