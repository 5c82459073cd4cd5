package feedread

import (
	"slices"
	"strconv"
	"strings"

	"github.com/feed/feed"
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
		s.note(feed.Warning, codes.RepeatedElement, p.Line, "", repeated, p.String())
		return true
	}
	if need := s.fixRSS(p, &el); need != "" {
		s.note(feed.Warning, codes.BadElement, p.Line, "",
			"%q is not as RSS defines it, so readers ignore it and validators refuse it; "+
				"it is kept in a namespace of its own; give it "+need, p.String())
		makeStray(&el, "")
	}
	p.as = &el
	return false
}

var (
	days  = strings.Fields("Monday Tuesday Wednesday Thursday Friday Saturday Sunday")
	hours = strings.Fields("0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23")
)

// fixRSS makes an element valid, or else returns what it would need.
func (s *scope) fixRSS(p *part, el *feed.Element) (need string) {
	switch el.Name {
	case "skipDays":
		return s.fixSkips(p, el, "day", days)
	case "skipHours":
		return s.fixSkips(p, el, "hour", hours)
	case "cloud":
		names := []string{"domain", "port", "path", "registerProcedure", "protocol"}
		_, err := strconv.ParseUint(attrOf(*el, "port"), 10, 16)
		isUnknown := func(a feed.Attr) bool { return !slices.Contains(names, a.Name) }
		if err != nil || attrOf(*el, "domain") == "" || attrOf(*el, "protocol") == "" ||
			len(el.Attrs) != len(names) || slices.ContainsFunc(el.Attrs, isUnknown) {
			return "a domain, port, path, registerProcedure and protocol"
		}
	case "textInput":
		names := []string{"title", "description", "name", "link"}
		var children []feed.Element
		for _, c := range el.Children {
			if c.Name == "link" {
				c.Text = uri.Resolve("", s.url(p.Node, "", c.Text))
			}
			isKnown := c.Text != "" && slices.Contains(names, c.Name)
			if c.Space.URI != "" || (isKnown && s.first("textInput "+c.Name)) {
				children = append(children, c)
			}
		}
		isMissing := func(name string) bool { return s.first("textInput " + name) }
		if len(children) != len(el.Children) || slices.ContainsFunc(names, isMissing) {
			return "one title, description, name and link"
		}
		el.Children = children
	case "docs":
		address := uri.Resolve("", el.Text)
		if address == "" || len(el.Children) > 0 {
			return "an absolute URL"
		}
		el.Text = address
	case "rating":
		if len(el.Children) > 0 {
			return "text alone"
		}
	}
	return ""
}

// fixSkips reduces a list of days or hours to its valid values, once each.
func (s *scope) fixSkips(p *part, el *feed.Element, name string, valid []string) (need string) {
	var list []feed.Element
	for _, c := range p.Children {
		given := text(c)
		meant := given
		if n, err := strconv.Atoi(given); err == nil && n <= 24 {
			meant = strconv.Itoa(n % 24) // midnight is 24 in RSS 0.91
		}
		i := slices.IndexFunc(valid, func(v string) bool { return strings.EqualFold(v, meant) })
		if i < 0 || !strings.EqualFold(c.Local, name) || !s.first(name+valid[i]) {
			s.note(feed.Warning, codes.BadElement, c.Line, "",
				"%q is not a valid "+name+" or is repeated, so validators refuse it; it is left "+
					"out; write each once, from %q to %q", given, valid[0], valid[len(valid)-1])
			continue
		}
		if valid[i] != given && (given != "24" || s.Version == "rss2.0") {
			s.note(feed.Warning, codes.BadElement, c.Line, "",
				"%q is not how RSS spells the "+name+", so some readers ignore it; write %q",
				given, valid[i])
		}
		list = append(list, feed.Element{Name: name, Text: valid[i]})
	}
	if len(list) == 0 {
		return "an element for each " + name
	}
	el.Text, el.Children = "", list
	return ""
}

// guid reads the ID of an item, which is its address unless it says otherwise.
func (s *scope) guid(p *part) string {
	id, flag := text(p.Node), p.Attr("isPermaLink")
	if !isPermalink(p.Node) && !strings.EqualFold(strings.TrimSpace(flag), "false") {
		s.note(feed.Warning, codes.BadGUID, p.Line, "ID",
			"isPermaLink is %q, and readers differ on whether the guid is then a link; it is "+
				"read as false; write true or false", flag)
	}
	if id != "" && !uri.IsWeb(id) && isPermalink(p.Node) {
		s.note(feed.Warning, codes.BadGUID, p.Line, "ID",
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
			r.note(feed.Warning, codes.UnlistedItem, channel.Line, "",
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
		r.note(feed.Warning, codes.NoID, line, "ID",
			"the item has no rdf:about, which RSS 1.0 requires, so RDF readers miss it; add one, "+
				"and list it in rdf:Seq")
	} else if r.listed != nil && !r.listed[about] {
		r.note(feed.Warning, codes.UnlistedItem, line, "ID",
			"%q is not in the channel's rdf:Seq, so RDF readers miss the item; list it there",
			about)
	}
}
