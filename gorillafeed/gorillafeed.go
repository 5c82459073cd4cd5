// Package gorillafeed converts to and from the types of github.com/gorilla/feeds.
//
// A program that builds a gorilla Feed can use package feed's formats, repairs
// and handler by adding one line:
//
//	ch := gorillafeed.Channel(f, feed.Atom)
package gorillafeed

import (
	"cmp"
	"net/mail"
	"strconv"
	"strings"
	"time"

	"github.com/gorilla/feeds"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/uri"
)

// Channel converts f to a [feed.Channel]. It does not change f.
//
// The format is the one that subscribers already get from gorilla: RSS2, Atom
// or JSON. Channel leaves out what gorilla left out of that format, such as an
// item author's email in RSS. It keeps every ID that was stable, even an invalid
// one, so that nobody sees old posts again. Convert once for each format.
func Channel(f *feeds.Feed, format feed.Format) *feed.Channel {
	c, given := convert(f, format)
	switch {
	case c == nil:
	case format == feed.Atom:
		keepAtomIDs(c, given)
	case format == feed.RSS2:
		keepRSSIDs(c, given)
	}
	return c
}

// ChannelWithUUIDs is like [Channel], but replaces the IDs that are invalid or
// could be shared: in Atom, an Id such as "42" becomes a UUID. Use it if
// subscribers already have those IDs, which Channel gave in the first release.
// An item whose ID is derived keeps its enclosure, since the ID may depend on it.
func ChannelWithUUIDs(f *feeds.Feed, format feed.Format) *feed.Channel {
	c, given := convert(f, format)
	if c != nil {
		keepValidIDs(c, given, format)
	}
	return c
}

// convert returns what gorilla publishes of f, and the source of each item.
func convert(f *feeds.Feed, format feed.Format) (c *feed.Channel, given []*feeds.Item) {
	if f == nil {
		return nil, nil
	}
	c = &feed.Channel{
		ID:          f.Id,
		Title:       f.Title,
		Link:        href(f.Link),
		Description: feed.Plain(f.Description),
		Rights:      f.Copyright,
		Authors:     people(f.Author, format),
		Published:   f.Created,
		Updated:     f.Updated,
	}
	if f.Link != nil && f.Link.Rel == "self" {
		c.Self = c.Link
	}
	if format == feed.RSS2 && f.Image != nil {
		c.Logo = f.Image.Url
	}
	// Gorilla never writes Id. Outside Atom, derived item IDs depend on it, so it
	// stays in the channel, and RSS shows the link in its place.
	if format == feed.Atom {
		c.ID = c.Link
	} else if format == feed.RSS2 && c.ID != "" {
		identifier := feed.Element{Space: ns.DC, Name: "identifier", Text: c.Link}
		c.Extensions = []feed.Extension{identifier}
	}
	for _, it := range f.Items {
		if it != nil {
			given = append(given, it)
			c.Add(item(it, format))
		}
	}
	return c, given
}

func item(g *feeds.Item, format feed.Format) feed.Item {
	it := feed.Item{
		ID:        g.Id,
		Title:     g.Title,
		Link:      href(g.Link),
		Summary:   feed.HTML(g.Description),
		Content:   feed.HTML(g.Content),
		Published: g.Created,
		Updated:   g.Updated,
		Authors:   people(g.Author, format),
	}
	file := cmp.Or(g.Enclosure, new(feeds.Enclosure))
	switch format {
	case feed.Atom:
		if g.Link != nil && g.Link.Rel == "enclosure" {
			it.Enclosures = enclosures(g.Link.Href, g.Link.Type, "")
		} else if file.Url != "" {
			it.Enclosures = enclosures(file.Url, file.Type, file.Length)
		}
	case feed.JSON:
		it.Summary = feed.Plain(g.Description)
		if url := href(g.Source); url != "" {
			it.Links = []feed.Link{{Rel: "related", URL: url}} // external_url
		}
		if strings.HasPrefix(file.Type, "image/") {
			it.Image = file.Url
		}
	default:
		it.Source.Link = href(g.Source)
		if g.Author != nil { // gorilla leaves out Email
			it.Authors = people(&feeds.Author{Name: g.Author.Name}, format)
		}
		if !g.Created.IsZero() {
			it.Updated = time.Time{} // gorilla writes one date
		}
		if file.Url != "" && file.Type != "" && file.Length != "" {
			it.Enclosures = enclosures(file.Url, file.Type, file.Length)
		}
		if it.Link == "" && g.IsPermaLink != "false" && uri.IsWeb(g.Id) {
			it.Link = g.Id // RSS readers used the guid as the link
		}
	}
	return it
}

func href(l *feeds.Link) string {
	if l == nil {
		return ""
	}
	return l.Href
}

func enclosures(url, mediaType, length string) []feed.Enclosure {
	size, _ := strconv.ParseInt(strings.TrimSpace(length), 10, 64) // zero is unknown
	return []feed.Enclosure{{URL: url, Type: mediaType, Size: size}}
}

func people(a *feeds.Author, format feed.Format) []feed.Person {
	if a == nil {
		return nil
	}
	p := feed.Person{Name: a.Name, Email: a.Email}
	// Gorilla writes only Name in an RSS item, so users put the address there.
	m, err := mail.ParseAddress(p.Name)
	if format == feed.JSON {
		p.Email = ""
	} else if err == nil && (p.Email == "" || p.Email == m.Address) {
		p = feed.Person{Name: m.Name, Email: m.Address}
	}
	if p == (feed.Person{}) {
		return nil
	}
	return []feed.Person{p}
}

// Feed converts c, for code that still takes a gorilla Feed. Only the first
// author and the first enclosure are kept, and categories, hubs, other links and
// extensions are dropped, because gorilla has no fields for them. Nothing is repaired.
func Feed(c *feed.Channel) *feeds.Feed {
	if c == nil {
		return nil
	}
	f := &feeds.Feed{
		Id:          c.ID,
		Title:       c.Title,
		Link:        link(cmp.Or(c.Link, c.Self)),
		Description: c.Description.Plain(),
		Copyright:   c.Rights,
		Author:      author(c.Authors),
		Created:     c.Published,
		Updated:     c.Updated,
	}
	if c.Logo != "" {
		f.Image = &feeds.Image{Url: c.Logo, Title: c.Title, Link: href(f.Link)}
	}
	for _, it := range c.Items {
		g := &feeds.Item{
			Id:          cmp.Or(it.ID, it.Link),
			Title:       it.Title,
			Link:        link(it.Link),
			Source:      link(cmp.Or(it.Source.Link, it.Source.Self)),
			Author:      author(it.Authors),
			Description: it.Summary.HTML(),
			Content:     it.Content.HTML(),
			Created:     it.Published,
			Updated:     it.Updated,
		}
		if g.Id != "" {
			g.IsPermaLink = strconv.FormatBool(g.Id == it.Link && uri.IsWeb(g.Id))
		}
		if len(it.Enclosures) > 0 {
			e := it.Enclosures[0]
			// Gorilla drops an enclosure that has no type or length.
			g.Enclosure = &feeds.Enclosure{
				Url:    e.URL,
				Type:   cmp.Or(e.Type, "application/octet-stream"),
				Length: strconv.FormatInt(e.Size, 10),
			}
		}
		f.Add(g)
	}
	return f
}

func link(url string) *feeds.Link {
	if url == "" {
		return nil
	}
	return &feeds.Link{Href: url}
}

func author(people []feed.Person) *feeds.Author {
	if len(people) == 0 {
		return nil
	}
	return &feeds.Author{Name: people[0].Name, Email: people[0].Email}
}
