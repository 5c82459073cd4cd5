package feedread

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/dates"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/uri"
	"github.com/feed/feed/internal/syntax/xmltree"
)

// channel reads the parts of a channel in any XML format.
func (s *scope) channel(root, n *xmltree.Node) {
	c := s.Channel

	// The addresses come first, since the rest is relative to them.
	s.each(func(p *part) bool {
		isSelf := p.key == "atom:link" && relOf(p.Node) == "self"
		if isSelf && c.Self == "" && uri.IsWeb(strings.TrimSpace(p.Attr("href"))) {
			c.Self = s.href(p, "Self")
		}
		return false
	})
	s.mainLink(&c.Link)
	s.separateCreators()
	s.each(s.channelPart)
	s.schedule()

	c.Language = cmp.Or(c.Language,
		strings.TrimSpace(n.Attr("lang")), strings.TrimSpace(root.Attr("lang")))
	about := strings.TrimSpace(n.Attr("about"))
	if c.Link == "" && c.Self == "" && uri.IsWeb(about) {
		s.warn(codes.NoLink, n.Line, "Link",
			"the channel has no link, so readers cannot lead to the site; "+
				"its rdf:about is used instead; add one")
		c.Link = about
	}
	if c.ID == "" && s.Format == feed.Atom {
		s.warn(codes.NoID, n.Line, "ID",
			"the feed has no id, which Atom requires; its link is used instead; add one")
	}
	s.language = c.Language
	c.Extensions = s.extensions()
}

// channelPart reads one part of a channel, and reports whether it is done.
func (s *scope) channelPart(p *part) bool {
	c := s.Channel
	switch p.key {
	case "rss:title", "atom:title":
		return set(s, p, "Title", &c.Title, s.plain(p.Node, "Title"))
	case "dc:title":
		return c.Title == "" && set(s, p, "Title", &c.Title, s.plain(p.Node, "Title"))
	case "rss:description":
		return set(s, p, "Description", &c.Description, s.prose(p.Node, "Description"))
	case "dc:description":
		return c.Description.IsZero() &&
			set(s, p, "Description", &c.Description, s.prose(p.Node, "Description"))
	case "atom:subtitle", "atom:tagline":
		return set(s, p, "Description", &c.Description, s.atomText(p.Node, "Description"))
	case "atom:id", "dc:identifier":
		return set(s, p, "ID", &c.ID, s.id(p))
	case "atom:link":
		return s.channelLink(p)
	case "rss:language", "dc:language":
		return set(s, p, "Language", &c.Language, text(p.Node))
	case "atom:rights", "atom:copyright":
		rights := s.keepRights(p)
		set(s, p, "Rights", &c.Rights, rights.Plain())
		return !hasTags(rights) || !s.first("rights")
	case "rss:copyright", "dc:rights":
		return set(s, p, "Rights", &c.Rights, s.plain(p.Node, "Rights"))
	case "rss:generator":
		return set(s, p, "Generator", &c.Generator, text(p.Node))
	case "atom:generator":
		return s.generator(p)
	case "admin:generatorAgent":
		return c.Generator == "" && s.Format == feed.RSS1 &&
			set(s, p, "Generator", &c.Generator, resource(p.Node))
	case "atom:icon":
		return set(s, p, "Icon", &c.Icon, s.url(p.Node, "Icon", text(p.Node)))
	case "atom:logo":
		return set(s, p, "Logo", &c.Logo, s.url(p.Node, "Logo", text(p.Node)))
	case "rss:image":
		return s.image(p)
	case "rss:webMaster":
		return set(s, p, "Webmaster", &c.Webmaster, s.mailbox(p.Node, "Webmaster"))
	case "dc:publisher": // Atom 1.0 would have no place for it as the webmaster
		hasOwn := s.Format == feed.RSS2 && c.Webmaster.Email != ""
		taken := c.Webmaster.Name != "" || s.Format == feed.Atom || hasOwn
		return !taken && set(s, p, "Webmaster", &c.Webmaster.Name, s.plain(p.Node, "Webmaster"))
	case "admin:errorReportsTo":
		address, ok := strings.CutPrefix(resource(p.Node), "mailto:")
		address, err := url.PathUnescape(address)
		isWrittenHere := s.Format == feed.RSS1 || s.Format == feed.Atom03
		return ok && err == nil && c.Webmaster.Email == "" && isWrittenHere &&
			set(s, p, "Webmaster", &c.Webmaster.Email, address)
	case "rss:pubDate", "atom:published", "dcterms:issued":
		return set(s, p, "Published", &c.Published, s.dateOf(p, "Published"))
	case "rss:lastBuildDate", "atom:updated", "atom:modified", "dc:date":
		return set(s, p, "Updated", &c.Updated, s.dateOf(p, "Updated"))
	case "dcterms:modified":
		return c.Updated.IsZero() && set(s, p, "Updated", &c.Updated, s.dateOf(p, "Updated"))
	case "rss:ttl":
		return set(s, p, "TTL", &c.TTL, minutes(s.number(p.Line, "TTL", text(p.Node))))
	case "rss:cloud", "rss:docs", "rss:rating", "rss:skipDays", "rss:skipHours", "rss:textInput":
		return s.keepRSS(p)
	case "atom:info":
		p.as = new(s.element(p.Node, false))
		p.as.Space = ns.Atom03
		return false
	}
	return s.commonPart(p, &c.Authors, &c.Categories)
}

// commonPart reads what channels and items both have.
func (s *scope) commonPart(p *part, authors *[]feed.Person, categories *[]feed.Category) bool {
	switch p.key {
	case "rss:author", "rss:managingEditor":
		s.addAuthor(authors, p, s.mailbox(p.Node, "Authors"))
	case "dc:creator":
		s.addAuthor(authors, p, s.creator(p.Node))
	case "dc:author":
		s.recovered(codes.UndefinedElement, p.Line, "Authors",
			"Dublin Core has no %q, so many readers ignore it; "+
				"it is read as the author; write dc:creator", p.String())
		s.addAuthor(authors, p, s.creator(p.Node))
	case "atom:author":
		s.addAuthor(authors, p, s.author(p.Node))
	case "atom:contributor":
		if s.Format != feed.Atom03 || !p.own {
			return s.keepContributor(p)
		}
		s.addAuthor(authors, p, s.author(p.Node))
	case "rss:category":
		term := s.plain(p.Node, "Categories")
		s.addCategory(categories, p, feed.Category{Term: term, Scheme: p.Attr("domain")})
	case "dc:subject":
		s.addCategory(categories, p, feed.Category{Term: s.plain(p.Node, "Categories")})
	case "atom:category":
		c := feed.Category{Scheme: p.Attr("scheme"), Label: p.Attr("label")}
		c.Term = cmp.Or(p.Attr("term"), text(p.Node), c.Label)
		s.addCategory(categories, p, c)
	default:
		return false
	}
	return true
}

// addAuthor adds a person, unless a module only repeats the format's own author.
func (s *scope) addAuthor(list *[]feed.Person, p *part, who feed.Person) {
	switch {
	case who == feed.Person{}:
	case !p.own && s.ownAuthor && canBeSame((*list)[0], who):
		own := &(*list)[0]
		own.Name = who.Name
		own.Email, own.URL = cmp.Or(own.Email, who.Email), cmp.Or(own.URL, who.URL)
	default:
		*list = append(*list, who)
		s.ownAuthor = s.ownAuthor || p.own
	}
}

// addCategory adds a category, unless a module only repeats one of the format's own.
func (s *scope) addCategory(list *[]feed.Category, p *part, c feed.Category) {
	own := (*list)[:min(s.ownCategories, 32)] // searching only these keeps the cost linear
	isSame := func(other feed.Category) bool { return other.Term == c.Term }
	if c.Term == "" || (!p.own && slices.ContainsFunc(own, isSame)) {
		return
	}
	*list = append(*list, c)
	if p.own {
		s.ownCategories++
	}
}

// canBeSame reports whether a person from a module can be the one from the format's own element.
func canBeSame(own, module feed.Person) bool {
	emailsAgree := module.Email == "" || module.Email == own.Email
	return own.Name == module.Name || (own.Name == "" && emailsAgree)
}

// generator reads Atom's generator, and keeps it if it says more than Generator does.
func (s *scope) generator(p *part) bool {
	name := text(p.Node)
	set(s, p, "Generator", &s.Channel.Generator, name)
	el := atomElement("generator", name)
	addAttr(&el, "uri", s.resolve(s.base, cmp.Or(p.Attr("uri"), p.Attr("url"))))
	addAttr(&el, "version", p.Attr("version"))
	p.as = &el
	return len(el.Attrs) == 0 || !s.first("generator")
}

// image reads the image of either RSS, and keeps it if it says more than Logo does.
func (s *scope) image(p *part) bool {
	c := s.Channel
	address := childText(p.Node, "url")
	if address == "" {
		// In RSS 1.0 the channel only refers to the image, which follows.
		isImage := func(q part) bool { return q.key == p.key && len(q.Children) > 0 }
		lastParts := s.parts[max(0, len(s.parts)-16):]
		isReference := s.Format == feed.RSS1 && len(p.Children) == 0
		if isReference && slices.ContainsFunc(lastParts, isImage) {
			return true
		}
		address = cmp.Or(p.Attr("about"), p.Attr("href"), p.Attr("url"), p.Attr("resource"),
			p.Trimmed(false))
	}
	if address == "" {
		s.recovered(codes.BadImage, p.Line, "Logo",
			"the image has no url, so there is nothing to show; it is left out; give it one")
		return true
	}
	address = s.url(p.Node, "Logo", address)
	set(s, p, "Logo", &c.Logo, address)
	if c.Logo != address || !s.first("image") {
		return true
	}

	var more []feed.Element
	for _, side := range [...]struct {
		name string
		most int
	}{{"width", 144}, {"height", 400}} {
		given := childText(p.Node, side.name)
		if n, _ := strconv.Atoi(given); 0 < n && n <= side.most {
			more = append(more, feed.Element{Name: side.name, Text: strconv.Itoa(n)})
		} else if given != "" {
			s.recovered(codes.BadImage, p.Line, "Logo",
				"RSS allows an image a "+side.name+" of 1 to "+strconv.Itoa(side.most)+
					", so %q is left out; remove it, or use a smaller image", given)
		}
	}
	if d := childText(p.Node, "description"); d != "" {
		more = append(more, feed.Element{Name: "description", Text: d})
	}
	address = uri.Resolve("", address)
	title := cmp.Or(childText(p.Node, "title"), c.Title)
	link := cmp.Or(uri.Resolve(s.fallbackBase(), childText(p.Node, "link")),
		uri.Resolve("", c.Link))
	p.as = &feed.Element{Name: "image", Children: append([]feed.Element{
		{Name: "url", Text: address}, {Name: "title", Text: title}, {Name: "link", Text: link},
	}, more...)}
	return len(more) == 0 || address == "" || title == "" || link == ""
}

// schedule reads the syndication module as a TTL, except in RSS 2.0, which
// has an element of its own for that.
func (s *scope) schedule() {
	period, frequency := s.find("sy:updatePeriod"), s.find("sy:updateFrequency")
	if (period == nil && frequency == nil) || s.Format == feed.RSS2 {
		return
	}
	name, times := "daily", int64(1)
	if period != nil {
		name = strings.ToLower(text(period.Node))
	}
	var length time.Duration
	for _, p := range dates.Periods {
		if p.Name == name {
			length = p.Length
		}
	}
	if length == 0 {
		s.recovered(codes.BadPeriod, period.Line, "TTL",
			"%q is not a period, so readers choose their own; "+
				"write hourly, daily, weekly, monthly or yearly", text(period.Node))
	}
	if frequency != nil {
		times = max(1, s.number(frequency.Line, "TTL", text(frequency.Node)))
	}
	ttl := length / time.Duration(times)
	s.Channel.TTL = ttl

	// The elements are kept too, unless the encoder would write the same ones in the same place.
	if period == nil || frequency == nil || ttl < time.Minute || s.find("sy:updateBase") != nil {
		return
	}
	if written, _ := dates.Schedule(ttl); written != name {
		return
	}
	first := slices.IndexFunc(s.parts, func(p part) bool { return !p.done || p.key == "rss:items" })
	period.done = &s.parts[first] == period
	frequency.done = period.done
}
