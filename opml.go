package feed

import (
	"io"
	"strconv"
	"time"
)

// An OPML is a list of feeds, as readers import and export them.
// Every field is optional.
type OPML struct {
	Title    string
	Owner    Person
	Created  time.Time
	Modified time.Time
	Outlines []Outline
}

// An Outline is an entry of an [OPML]: a subscription if it has an XMLURL,
// and a folder if it has Children.
type Outline struct {
	Text        string // the name to show; if empty, the address
	Description string
	XMLURL      string // URL of the feed; if relative, against HTMLURL
	HTMLURL     string // URL of the site
	Children    []Outline

	// Attrs holds any other attributes, such as language or category.
	// A type or a title here replaces the one that a subscription is given.
	Attrs []Attr
}

// Encode writes the list to w as OPML 2.0. It repairs text, URLs and dates as
// [Encoder.Encode] does, and fails only on Attrs that cannot be XML.
func (o *OPML) Encode(w io.Writer) error {
	d := new(document)
	if d.opml(o); d.err != nil {
		return d.err
	}
	return d.flush(w)
}

// Check lists what Encode would refuse or repair.
func (o *OPML) Check() []Problem {
	d := new(document)
	d.checking = true
	d.opml(o)
	return d.found
}

func (d *document) opml(given *OPML) {
	o := *given
	d.itemIndex = -1
	d.string("Title", &o.Title)
	d.date("Created", &o.Created)
	d.date("Modified", &o.Modified)
	o.Owner, _ = d.personAt(&personFields{"Owner.Name", "Owner.Email", "Owner.URL"}, o.Owner)
	if len(o.Outlines) == 0 {
		d.note(Warning, "empty", "Outlines", "OPML wants at least one outline; the list is written without")
	}

	d.root(nsNone, "opml", nsNone)
	d.xml.Attr("version", "2.0")
	d.xml.Start("head")
	d.leaf("title", o.Title)
	d.leaf("dateCreated", d.rfc822(o.Created))
	d.leaf("dateModified", d.rfc822(o.Modified))
	d.leaf("ownerName", o.Owner.Name)
	d.leaf("ownerEmail", o.Owner.Email)
	d.leaf("ownerId", o.Owner.URL)
	d.xml.End()
	d.xml.Start("body")
	d.outlines("Outlines", o.Outlines, 0)
	d.xml.End()
	d.endRoot()
	d.declare()
}

func (d *document) outlines(path string, outlines []Outline, depth int) {
	for i, o := range outlines {
		d.list, d.listIndex = path, i
		el := d.outline(o)
		if !d.validElement(el, depth) {
			continue
		}
		d.startElement(el)
		if len(o.Children) > 0 {
			d.outlines(path+"["+strconv.Itoa(i)+"].Children", o.Children, depth+1)
		}
		d.xml.End()
	}
}
