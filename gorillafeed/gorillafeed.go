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

	"github.com/gorilla/feeds"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/syntax/uri"
)

// Channel converts f to a [feed.Channel]. It does not change f.
//
// The format is the one that subscribers already get from gorilla: RSS2, Atom
// or JSON. Gorilla identifies items differently in each, and Channel keeps
// those IDs wherever they were stable, distinct and valid, so that nobody sees
// old posts again. For a site with several formats, convert once for each.
func Channel(f *feeds.Feed, format feed.Format) *feed.Channel {
	if f == nil {
		return nil
	}
	c := &feed.Channel{
		ID:          f.Id,
		Title:       f.Title,
		Description: feed.Plain(cmp.Or(f.Description, f.Subtitle)),
		Rights:      f.Copyright,
		Authors:     people(f.Author),
		Published:   f.Created,
		Updated:     f.Updated,
	}
	if f.Link != nil {
		c.Link = f.Link.Href
		if f.Link.Rel == "self" {
			c.Self = f.Link.Href
		}
	}
	if format == feed.Atom {
		c.ID = c.Link // gorilla ignores Id
	}
	if f.Image != nil {
		c.Logo = f.Image.Url
	}
	var given []*feeds.Item
	for _, it := range f.Items {
		if it != nil {
			given = append(given, it)
			c.Add(item(it, format))
		}
	}
	keepIDs(c.Items, given, format)
	return c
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
		Authors:   people(g.Author),
		Source:    feed.Source{Link: href(g.Source)},
	}
	if it.Link == "" && g.IsPermaLink != "false" && format == feed.RSS2 && uri.IsWeb(g.Id) {
		it.Link = g.Id // RSS readers used the guid as the link
	}
	if e := g.Enclosure; e != nil {
		it.Enclosures = enclosures(e.Url, e.Type, e.Length)
	} else if l := g.Link; l != nil && l.Rel == "enclosure" {
		it.Enclosures = enclosures(l.Href, l.Type, l.Length)
	}

	// In JSON, gorilla gives three fields other meanings.
	if format == feed.JSON {
		it.Summary = feed.Plain(g.Description)
		if it.Source.Link != "" {
			it.Links, it.Source = []feed.Link{{Rel: "related", URL: it.Source.Link}}, feed.Source{}
		}
		if e := g.Enclosure; e != nil && strings.HasPrefix(e.Type, "image/") {
			it.Image = e.Url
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

func people(a *feeds.Author) []feed.Person {
	if a == nil || *a == (feeds.Author{}) {
		return nil
	}
	// Gorilla writes only Name in an RSS item, so users put the address there.
	if m, err := mail.ParseAddress(a.Name); err == nil && (a.Email == "" || a.Email == m.Address) {
		return []feed.Person{{Name: m.Name, Email: m.Address}}
	}
	return []feed.Person{{Name: a.Name, Email: a.Email}}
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
