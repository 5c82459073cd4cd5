package feedread

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/uri"
	"github.com/feed/feed/internal/syntax/uuid"
)

// This file removes from a moved feed all that leads back to the old one.

// relName returns a link relation as one word. It may be IANA's URL for the word.
func relName(rel string) string { return strings.ToLower(path.Base(strings.TrimSpace(rel))) }

// noteOldURLs records the addresses that a page of the old feed goes by.
func (m *move) noteOldURLs(page *Response) {
	urls := linksTo(page.Channel, "first", "last", "current", "next", "prev-archive")
	for _, x := range page.Channel.Extensions {
		if el, ok := x.(feed.Element); ok && el.Name == "new-feed-url" {
			urls = append(urls, el.Text)
		}
	}
	for _, url := range append(urls, page.Channel.Self, page.Requested, page.MovedTo, page.URL) {
		m.oldURLs[uri.Key(url)] = true
	}
	// Many feeds give their site's home page as their own address by mistake.
	delete(m.oldURLs, uri.Key(homePage(m.Channel.Link, m.Channel.Self)))
	delete(m.oldURLs, "")
}

func (m *move) isOldFeed(url string) bool { return m.oldURLs[uri.Key(url)] }

// pinSite makes the channel's Link absolute, since Self is about to change. If
// the old feed was the channel's only address, an ID keeps its identity.
func (m *move) pinSite(to feed.Format) {
	c := m.Channel
	self := uri.Resolve("", c.Self)
	link := uri.Resolve(self, c.Link)
	if uri.HasHost(link) && !m.isOldFeed(link) {
		if !uri.HasHost(c.Link) {
			c.Link = link
		}
		return
	}
	if c.ID == "" && to != feed.JSON {
		c.ID = uuid.New(uuid.URL, cmp.Or(c.Self, link)).URN()
	}
	c.Link = cmp.Or(m.self, homePage(link, self))
}

// removeOldFeed removes the links to the old feed, its pages and its hubs.
// Where another value is its address, that becomes the new one. IDs and the
// text of items stay as they are.
func (m *move) removeOldFeed() {
	c := m.Channel
	c.Self, c.Hubs = m.self, nil
	c.Links = slices.DeleteFunc(c.Links, m.leadsToOldFeed)
	c.Extensions = m.readdressAll(slices.DeleteFunc(c.Extensions, m.servesOldFeed))
	for i := range c.Items {
		it := &c.Items[i]
		m.replace(&it.Link)
		m.replace(&it.Source.Self)
		m.replace(&it.Source.Link)
		it.Links = slices.DeleteFunc(it.Links, func(l feed.Link) bool { return m.isOldFeed(l.URL) })
		it.Extensions = m.readdressAll(it.Extensions)
	}
}

// leadsToOldFeed reports whether a link of the channel leads to the old feed, in any
// format, or to its hub.
func (m *move) leadsToOldFeed(l feed.Link) bool {
	switch rel := relName(l.Rel); rel {
	case "self", "hub", "prev":
		return true
	case "alternate":
		return announcesFeed(rel, l) || m.isOldFeed(l.URL)
	default:
		return ns.IsPaging(rel) || m.isOldFeed(l.URL)
	}
}

// servesOldFeed reports whether an extension of the channel is about how the
// old feed is delivered. Any namespace counts, since feeds often misspell them.
func (m *move) servesOldFeed(x feed.Extension) bool {
	switch x := x.(type) {
	case feed.Member:
		name := strings.ToLower(strings.TrimPrefix(x.Name, "_"))
		return name == "feed_url" || name == "hubs"
	case feed.Element:
		switch strings.ToLower(x.Name) {
		case "link":
			rel, url := attrOf(x, "rel"), attrOf(x, "href")
			return m.leadsToOldFeed(feed.Link{Rel: rel, URL: url, Type: attrOf(x, "type")})
		case "cloud":
			return attrOf(x, "domain") != ""
		case "info", "feedflare":
			return strings.Contains(x.Space.URI, "feedburner")
		case "archive":
			return x.Space.URI == ns.History.URI
		case "new-feed-url":
			return true
		}
	}
	return false
}

// readdressAll returns list with the new address in place of the old in its
// elements. If there is no new address, those elements are left out.
func (m *move) readdressAll(list []feed.Extension) []feed.Extension {
	moved := list[:0]
	for _, x := range list {
		el, _ := x.(feed.Element)
		if !m.readdress(&el) {
			moved = append(moved, x)
		} else if m.self != "" {
			moved = append(moved, el)
		}
	}
	return moved
}

// readdress replaces the old address in el, and reports whether it was there.
func (m *move) readdress(el *feed.Element) (found bool) {
	el.Attrs, el.Children = slices.Clone(el.Attrs), slices.Clone(el.Children)
	for i := range el.Attrs {
		found = m.replace(&el.Attrs[i].Value) || found
	}
	for i := range el.Children {
		found = m.readdress(&el.Children[i]) || found
	}
	return m.replace(&el.Text) || found
}

// replace sets *url to the new address if it is the old one, and reports whether it was.
func (m *move) replace(url *string) bool {
	isOld := m.isOldFeed(*url)
	if isOld {
		*url = m.self
	}
	return isOld
}
