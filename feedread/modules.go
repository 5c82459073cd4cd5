package feedread

import (
	"cmp"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/uri"
)

// FillFromModules gives the channel and its items the description, author and
// picture that they have only in Media RSS or iTunes elements, as videos and
// podcasts often do. The elements stay, and no field that has a value changes.
//
// Call it before showing a feed or converting it to another format. Parse does
// not, because a feed written again in its own format would say these twice.
func (r *Result) FillFromModules() {
	c := r.Channel
	said := modulesOf(c.Extensions)
	c.Description, c.Logo = cmp.Or(c.Description, said.summary), cmp.Or(c.Logo, said.image)
	if len(c.Authors) == 0 {
		c.Authors = said.authors
	}
	for i := range c.Items {
		it := &c.Items[i]
		said := modulesOf(it.Extensions)
		if it.Summary.IsZero() && it.Content.IsZero() {
			it.Summary = said.summary
		}
		if it.Image = cmp.Or(it.Image, said.image); len(it.Authors) == 0 {
			it.Authors = said.authors
		}
	}
}

// modules is what the elements of a channel or an item say of it.
type modules struct {
	summary feed.Text
	image   string
	authors []feed.Person
}

func modulesOf(extensions []feed.Extension) (m modules) {
	var level []feed.Element
	for _, x := range extensions {
		if el, ok := x.(feed.Element); ok {
			level = append(level, el)
		}
	}
	// What is said of the whole comes before what is said of one of its files.
	for len(level) > 0 {
		var inner []feed.Element
		for _, el := range level {
			if m.read(el); el.Space.URI == nsMedia && (el.Name == "group" || el.Name == "content") {
				inner = append(inner, el.Children...)
			}
		}
		level = inner
	}
	return m
}

func (m *modules) read(el feed.Element) {
	image, kind := "", attrOf(el, "type")
	switch key := prefixOf[el.Space.URI] + ":" + el.Name; key {
	case "media:description", "itunes:summary":
		if kind == "html" || key == "itunes:summary" && looksLikeHTML(el.Text) {
			m.summary = cmp.Or(m.summary, feed.HTML(el.Text))
		} else {
			m.summary = cmp.Or(m.summary, feed.Plain(el.Text))
		}
	case "itunes:author":
		if el.Text != "" && m.authors == nil {
			m.authors = []feed.Person{{Name: el.Text}}
		}
	case "itunes:image":
		image = attrOf(el, "href")
	case "media:thumbnail":
		image = attrOf(el, "url")
	case "media:content":
		if attrOf(el, "medium") == "image" || strings.HasPrefix(kind, "image/") {
			image = attrOf(el, "url")
		}
	}
	if image = uri.Trim(image); m.image == "" && uri.IsWeb(image) {
		m.image = image
	}
}
