package ext

import (
	"strings"
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/bind"
	"github.com/feed/feed/internal/syntax/ns"
)

// DublinCore holds the fifteen elements of Dublin Core, for a channel or an item.
// Package feed writes several of them itself; a field set here replaces those.
// In RSS 2.0, Subjects, Date and a channel's Language and Rights are written as
// that format's own elements.
type DublinCore struct {
	Title        string
	Creators     []string
	Subjects     []string
	Description  string
	Publisher    string
	Contributors []string
	Date         time.Time
	Type         string // the genre, such as "Text" or "Dataset"
	Format       string // usually a media type
	Identifiers  []string
	Source       string // what the work is derived from
	Language     string
	Relations    []string
	Coverage     string // the place or period that it is about
	Rights       string
}

// Elements implements [feed.Extension].
func (d DublinCore) Elements(s feed.Scope) []feed.Element { return bind.Write(s, d.bind) }

// Check reports the values that cannot be written.
func (d DublinCore) Check(s feed.Scope) []feed.Problem {
	return bind.Check(s, "DublinCore", d.bind)
}

func (d *DublinCore) bind(n *bind.Node) {
	n.MayRepeat = true
	if n.Scope.Format == feed.RSS2 && !n.Reading() {
		d = d.bindRSS2(n)
	}
	bind.String.Leaf(n, ns.DC, "title", "Title", &d.Title)
	bind.String.Leaves(n, ns.DC, "creator", "Creators", &d.Creators)
	bind.String.Leaves(n, ns.DC, "subject", "Subjects", &d.Subjects)
	bind.String.Leaf(n, ns.DC, "description", "Description", &d.Description)
	if n.Salvaging() && strings.Contains(d.Description, "<") {
		d.Description = "" // some readers treat it as HTML
	}
	bind.String.Leaf(n, ns.DC, "publisher", "Publisher", &d.Publisher)
	bind.String.Leaves(n, ns.DC, "contributor", "Contributors", &d.Contributors)
	bind.ISO8601.Leaf(n, ns.DC, "date", "Date", &d.Date)
	bind.String.Leaf(n, ns.DC, "type", "Type", &d.Type)
	bind.String.Leaf(n, ns.DC, "format", "Format", &d.Format)
	bind.Reference.Leaves(n, ns.DC, "identifier", "Identifiers", &d.Identifiers)
	bind.Reference.Leaf(n, ns.DC, "source", "Source", &d.Source)
	bind.Language.Leaf(n, ns.DC, "language", "Language", &d.Language)
	bind.Reference.Leaves(n, ns.DC, "relation", "Relations", &d.Relations)
	bind.String.Leaf(n, ns.DC, "coverage", "Coverage", &d.Coverage)
	bind.String.Leaf(n, ns.DC, "rights", "Rights", &d.Rights)
}

// bindRSS2 writes some fields as RSS 2.0's own elements, so that they replace
// the model's instead of contradicting them. It returns the other fields.
func (d *DublinCore) bindRSS2(n *bind.Node) *DublinCore {
	rest := bind.Temp(n, *d)
	bind.String.Leaves(n, ns.None, "category", "Subjects", &d.Subjects)
	bind.RFC822.Leaf(n, ns.None, "pubDate", "Date", &d.Date)
	rest.Subjects, rest.Date = nil, time.Time{}
	if n.Scope.Item == nil {
		bind.Language.Leaf(n, ns.None, "language", "Language", &d.Language)
		bind.String.Leaf(n, ns.None, "copyright", "Rights", &d.Rights)
		rest.Language, rest.Rights = "", ""
	}
	return rest
}
