package feedread

import (
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread/internal/schema"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/uri"
	"github.com/feed/feed/internal/syntax/xmltree"
)

// This file has the rules of RSS's own elements.

// keepRSS keeps one of RSS's own elements, as RSS 2.0 spells it.
func (s *scope) keepRSS(p *part) (done bool) {
	el := s.element(p.Node, false)
	el.Space, el.Name = feed.Namespace{}, strings.TrimPrefix(p.key, "rss:")
	for i := range el.Children {
		if c := &el.Children[i]; c.Space.URI == s.own {
			c.Space = feed.Namespace{}
		}
	}
	if el.Name != "cloud" {
		el.Attrs = nil // any that it has belong to RDF
	}
	if el.Text == "" && len(el.Attrs)+len(el.Children) == 0 {
		return true
	}
	if !s.first(p.key) {
		s.warn(codes.RepeatedElement, p.Line, "", repeated, p.String())
		return true
	}
	for i, c := range el.Children {
		if c.Name == "link" {
			el.Children[i].Text = s.url(p.Node, "", c.Text)
		}
	}
	fixed, problems, ok := schema.ConformSetting(el, s.Version)
	if !ok {
		s.recovered(codes.BadElement, p.Line, "",
			"%q is not as RSS defines it, so readers ignore it and validators refuse it; "+
				"it is kept in a namespace of its own; correct it or remove it", p.String())
		makeStray(&el, "")
		p.as = &el
		return false
	}
	for _, problem := range problems {
		s.recovered(codes.BadElement, p.Line, "", problem.Message+"; correct it")
	}
	p.as = &fixed
	return false
}

// guid reads the ID of an item, which is its address unless it says otherwise.
func (s *scope) guid(p *part) string {
	id, flag := text(p.Node), p.Attr("isPermaLink")
	if !isPermalink(p.Node) && !strings.EqualFold(strings.TrimSpace(flag), "false") {
		s.warn(codes.BadGUID, p.Line, "ID",
			"isPermaLink is %q, and readers differ on whether the guid is then a link; "+
				"it is read as false; write true or false", flag)
	}
	if id != "" && !uri.IsWeb(id) && isPermalink(p.Node) {
		s.warn(codes.BadGUID, p.Line, "ID",
			`the guid %q is not a web address, but readers take it for one and may link to it; `+
				`add isPermaLink="false"`, id)
	}
	return id
}

func isPermalink(guid *xmltree.Node) bool {
	flag := strings.TrimSpace(guid.Attr("isPermaLink"))
	return flag == "" || strings.EqualFold(flag, "true")
}

// readSeq reads the list that an RSS 1.0 channel has of its items.
func (r *reader) readSeq(channel *xmltree.Node) {
	var seq *xmltree.Node
	if items := channel.Child("items"); items != nil {
		seq = items.Child("Seq")
	}
	if seq == nil {
		if !channel.Cut {
			r.warn(codes.UnlistedItem, channel.Line, "",
				"the channel has no rdf:Seq of its items, so RDF readers find none; "+
					"list each item's rdf:about in <items><rdf:Seq>")
		}
		return
	}
	r.listed = make(map[string]bool, len(seq.Children))
	for _, li := range seq.Children {
		r.listed[strings.TrimSpace(resource(li))] = true
	}
}

// checkAbout reports an item of RSS 1.0 that RDF readers cannot find.
func (r *reader) checkAbout(line int, about string) {
	if about == "" {
		r.warn(codes.NoID, line, "ID",
			"the item has no rdf:about, which RSS 1.0 requires, so RDF readers miss it; "+
				"add one, and list it in rdf:Seq")
	} else if r.listed != nil && !r.listed[about] {
		r.warn(codes.UnlistedItem, line, "ID",
			"%q is not in the channel's rdf:Seq, so RDF readers miss the item; "+
				"list it there", about)
	}
}
