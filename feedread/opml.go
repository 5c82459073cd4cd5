package feedread

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread/internal/schema"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/uri"
	"github.com/feed/feed/internal/syntax/xmltree"
)

// An OPMLResult is a list of feeds that has been read.
type OPMLResult struct {
	OPML     *feed.OPML
	Version  string // "opml1.0", "opml1.1" or "opml2.0"
	Problems []feed.Problem
}

// ParseOPML reads a list of feeds with the zero [Parser].
func ParseOPML(r io.Reader) (*OPMLResult, error) { return Parser{}.ParseOPML(r) }

// ParseOPML reads a list of feeds, as any reader exports it.
// It recovers from the same errors as [Parser.Parse], and returns the same ones.
func (p Parser) ParseOPML(in io.Reader) (*OPMLResult, error) {
	r, err := p.newReader()
	if err != nil {
		return nil, err
	}
	doc, err := p.read(in, new([]byte))
	if err != nil {
		return nil, err
	}
	src, err := r.decode(doc.data, p, KindOPML)
	if err != nil {
		return nil, err
	}
	if jsonStart(src) >= 0 && jsonPattern().MatchString(src) {
		return nil, &KindError{Got: KindFeed, Want: KindOPML}
	}
	var res *OPMLResult
	err = r.tree(src, KindOPML, func(root *xmltree.Node) error {
		r.noteCut(doc, src)
		res = r.opml(root)
		return r.checkExpanded()
	})
	if err != nil {
		return nil, cmp.Or(doc.cut, err)
	}
	return res, nil
}

func (r *reader) opml(root *xmltree.Node) *OPMLResult {
	res := &OPMLResult{OPML: &feed.OPML{Outlines: r.outlines(nil, root)}, Version: "opml1.0"}
	if v := strings.TrimSpace(root.Attr("version")); v == "1.0" || v == "1.1" || v == "2.0" {
		res.Version = "opml" + v
	} else {
		r.warn(codes.BadVersion, root.Line, "",
			`the version of OPML is %q, which some readers refuse; write <opml version="2.0">`, v)
	}
	if head := root.Child("head"); head != nil {
		o := res.OPML
		o.Title = childText(head, "title")
		o.Owner = feed.Person{
			Name: childText(head, "ownerName"), Email: childText(head, "ownerEmail"),
			URL: childText(head, "ownerId"),
		}
		if n := head.Child("dateCreated"); n != nil {
			o.Created = r.date(n.Line, "Created", text(n), rfc822)
		}
		if n := head.Child("dateModified"); n != nil {
			o.Modified = r.date(n.Line, "Modified", text(n), rfc822)
		}
	}
	if r.validate {
		r.invalid = schema.Check(root, root, 0, r.tally.Max)
	}
	res.Problems = r.problems()
	return res
}

// outlines appends the outlines in n, whatever other elements they are wrapped in.
func (r *reader) outlines(list []feed.Outline, n *xmltree.Node) []feed.Outline {
	if !r.expand(keptCost * int64(len(n.Children))) {
		return list
	}
	list = slices.Grow(list, len(n.Children))
	for _, c := range n.Children {
		if !strings.EqualFold(c.Local, "outline") {
			list = r.outlines(list, c)
			continue
		}
		o := r.outline(c)
		if o.XMLURL != "" && (c.Unclosed || c.Cut) { // it lacks its "/", and is not a folder
			list = r.outlines(append(list, o), c)
			continue
		}
		o.Children = r.outlines(nil, c)
		list = append(list, o)
	}
	return list
}

func (r *reader) outline(n *xmltree.Node) feed.Outline {
	var o feed.Outline
	var kind, title string
	names := [...]string{"type", "text", "title", "description", "xmlUrl", "htmlUrl"}
	fields := [...]*string{&kind, &o.Text, &title, &o.Description, &o.XMLURL, &o.HTMLURL}
	for _, a := range n.Attrs {
		isNamed := func(name string) bool { return strings.EqualFold(a.Local, name) }
		i := slices.IndexFunc(names[:], isNamed)
		if i < 0 || a.Space != "" {
			o.Attrs = append(o.Attrs, toAttr(a))
			continue
		}
		*fields[i] = cmp.Or(*fields[i], a.Value)
		if a.Local != names[i] {
			r.recovered(codes.LetterCase, n.Line, "", wrongCase, a.Local, names[i])
		}
	}

	isFeed := strings.EqualFold(kind, "rss") || strings.EqualFold(kind, "atom")
	if url := n.Attr("url"); o.XMLURL == "" && url != "" && isFeed {
		r.warn(codes.NoXMLURL, n.Line, "",
			"the subscription has its address in url, where many readers miss it; write xmlUrl")
		o.XMLURL = url
		o.Attrs = slices.DeleteFunc(o.Attrs, func(a feed.Attr) bool { return a.Value == url })
	}
	o.HTMLURL = r.outlineURL(n, o.HTMLURL, "")
	o.XMLURL = r.outlineURL(n, o.XMLURL, absolute(o.HTMLURL))
	if strings.TrimSpace(o.Text) == "" {
		o.Text = cmp.Or(title, o.XMLURL)
		r.warn(codes.NoText, n.Line, "",
			"the outline has no text, which OPML requires and some readers show; "+
				"%q is used instead; add it", uri.RedactAll(o.Text))
	}

	// Encoding gives a subscription its usual type and title, so only others are kept.
	var el feed.Element
	if o.XMLURL == "" || kind != "rss" {
		addAttr(&el, "type", kind)
	}
	if o.XMLURL == "" || title != o.Text {
		addAttr(&el, "title", title)
	}
	o.Attrs = append(el.Attrs, o.Attrs...)
	return o
}

func (r *reader) outlineURL(n *xmltree.Node, ref, site string) string {
	ref = strings.TrimSpace(ref)
	if web := webScheme(ref); web != ref {
		r.warn(codes.FeedScheme, n.Line, "",
			"only some readers know the scheme of %q; it is read as %q; "+
				"write that", uri.Redact(ref), uri.Redact(web))
		ref = web
	}
	return r.address(n.Line, "", ref, cmp.Or(site, r.origin))
}
