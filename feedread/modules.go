package feedread

import (
	"cmp"
	"slices"
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread/internal/schema"
	"github.com/feed/feed/internal/bind"
	"github.com/feed/feed/internal/syntax/dates"
	"github.com/feed/feed/internal/syntax/htmlscan"
	"github.com/feed/feed/internal/syntax/mediatype"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/uri"
	"github.com/feed/feed/internal/syntax/xmltree"
)

// This file handles the elements of modules, above all Media RSS and iTunes.

// Conform makes the elements of well-known modules, such as iTunes and Media
// RSS, valid in format f. Call it before encoding a feed that you have read.
//
// Reading keeps such elements as they were written, even if their values are
// wrong, and the encoder writes them as they are. Conform respells what has
// only one meaning, such as an itunes:explicit of "no", leaves out the rest,
// and returns a problem for each change.
func (r *Result) Conform(f feed.Format) []feed.Problem {
	changes := schema.Conform(r.Channel, f)
	for i, p := range changes {
		changes[i].Line = r.Line(p.Path)
	}
	return changes
}

// FillFromModules fills empty fields from Media RSS and iTunes elements: the
// description, author and picture of the channel and its items, and the title
// of an item. Videos and podcasts often have these nowhere else. The elements
// stay, and no field that has a value changes.
//
// Call it before showing a feed or converting it to another format. Parse does
// not, because a feed written again in its own format would have them twice.
func (r *Result) FillFromModules() {
	c := r.Channel
	found := modulesOf(c.Extensions)
	c.Description, c.Logo = cmp.Or(c.Description, found.summary), cmp.Or(c.Logo, found.image)
	if len(c.Authors) == 0 {
		c.Authors = found.authors
	}
	for i := range c.Items {
		it := &c.Items[i]
		found := modulesOf(it.Extensions)
		if it.Summary.IsZero() && it.Content.IsZero() {
			it.Summary = found.summary
		}
		// Any other item's ID is derived from its text, so a title would change it.
		if it.ID != "" || it.Link != "" || len(it.Enclosures) > 0 {
			it.Title = cmp.Or(it.Title, found.title)
		}
		it.Image = cmp.Or(it.Image, found.image)
		if len(it.Authors) == 0 {
			it.Authors = found.authors
		}
	}
}

// modules holds the values that the elements of a channel or an item give.
type modules struct {
	title   string
	summary feed.Text
	image   string
	authors []feed.Person
}

func modulesOf(extensions []feed.Extension) (m modules) {
	var containers []feed.Element
	visit := func(el feed.Element) {
		m.read(el)
		isContainer := el.Space.URI == ns.Media.URI && (el.Name == "group" || el.Name == "content")
		if isContainer && len(el.Children) > 0 {
			containers = append(containers, el)
		}
	}
	// Outer elements come first, since inner ones describe only one file.
	for _, x := range extensions {
		if el, ok := x.(feed.Element); ok {
			visit(el)
		}
	}
	for i := 0; i < len(containers); i++ {
		for _, el := range containers[i].Children {
			// A picture's title is not the item's.
			if el.Name != "title" || !isPicture(containers[i]) {
				visit(el)
			}
		}
	}
	return m
}

func isPicture(content feed.Element) bool {
	return attrOf(content, "medium") == "image" || mediatype.IsImage(attrOf(content, "type"))
}

func (m *modules) read(el feed.Element) {
	if el.Space.URI != ns.Media.URI && el.Space.URI != ns.ITunes.URI {
		return
	}
	image, text := "", feed.Plain(el.Text)
	isHTMLSummary := el.Name == "summary" && htmlscan.FindMarkup(el.Text) != ""
	if attrOf(el, "type") == "html" || isHTMLSummary {
		text = feed.HTML(el.Text)
	}
	switch prefixOf[el.Space.URI] + ":" + el.Name {
	case "media:title", "itunes:title":
		m.title = cmp.Or(m.title, text.Plain())
	case "media:description", "itunes:summary":
		m.summary = cmp.Or(m.summary, text)
	case "itunes:author":
		if el.Text != "" && m.authors == nil {
			m.authors = []feed.Person{{Name: el.Text}}
		}
	case "itunes:image":
		image = attrOf(el, "href")
	case "media:thumbnail":
		image = attrOf(el, "url")
	case "media:content":
		if isPicture(el) {
			image = attrOf(el, "url")
		}
	}
	image = uri.Trim(image)
	if m.image == "" && uri.IsWeb(image) {
		m.image = image
	}
}

// media reads an item's picture, its further enclosures and its duration.
func (s *scope) media(it *feed.Item) {
	var thumbnail *part
	var duration time.Duration
	thumbnails := 0
	for i := range s.parts {
		switch p := &s.parts[i]; p.key {
		case "media:thumbnail":
			thumbnail = cmp.Or(thumbnail, p)
			thumbnails++
		case "media:content", "media:group":
			p.done = i > 0 && s.furtherEnclosure(p, &s.parts[i-1], it)
			if n := p.Child("thumbnail"); n != nil && n.Space == ns.Media.URI {
				it.Image = cmp.Or(it.Image, s.url(n, "Image", n.Attr("url")))
				thumbnails++
			}
		case "itunes:duration":
			// A bad one reads as zero. The element is kept, and package podcast reports it.
			d, _ := dates.ParseDuration(text(p.Node))
			duration = cmp.Or(duration, d)
		}
	}
	if len(it.Enclosures) > 0 {
		main := &it.Enclosures[bind.MainEnclosure(it.Enclosures)]
		main.Duration = cmp.Or(main.Duration, duration)
	}
	if thumbnail == nil {
		return
	}
	url := thumbnail.Attr("url")
	it.Image = cmp.Or(s.url(thumbnail.Node, "Image", url), it.Image)
	thumbnail.done = thumbnails == 1 && len(thumbnail.Attrs) == 1 && url != ""

	// The encoder writes the picture as media:content too.
	for i := range s.parts {
		p := &s.parts[i]
		if p.key == "media:content" && p.Attr("url") == url && isBarePicture(p.Node) {
			p.done = true
		}
	}
}

// isBarePicture reports whether a media:content says no more than Item.Image can.
func isBarePicture(n *xmltree.Node) bool {
	return n.Attr("medium") == "image" && len(n.Children) == 0 &&
		hasOnly(n, "url", "medium", "type")
}

// hasOnly reports whether n has no attributes but the given ones.
func hasOnly(n *xmltree.Node, names ...string) bool {
	isOther := func(a xmltree.Attr) bool { return !slices.Contains(names, a.Local) }
	return !slices.ContainsFunc(n.Attrs, isOther)
}

// furtherEnclosure reads a media:content as an enclosure, if it directly follows
// another and says no more than an enclosure can. That is how the encoder writes
// more than the one enclosure that RSS 2.0 allows.
func (s *scope) furtherEnclosure(p, previous *part, it *feed.Item) bool {
	follows := previous.key == "rss:enclosure" || (previous.key == "media:content" && previous.done)
	if !follows || p.key != "media:content" || len(it.Enclosures) == 0 {
		return false
	}
	isComplete := p.Attr("type") != "" && p.Attr("url") != ""
	saysMore := len(p.Children) > 1 || !hasOnly(p.Node, "url", "type", "fileSize", "duration")
	if !isComplete || saysMore {
		return false
	}
	e := feed.Enclosure{URL: s.url(p.Node, "Enclosures", p.Attr("url")), Type: p.Attr("type")}
	// The main file is repeated after others to give its place in the list.
	isMain := e.URL == it.Enclosures[0].URL
	isRepeat := isMain && len(it.Enclosures) > 1 && mediatype.IsPlayable(e.Type, e.URL)
	isPlaced := isRepeat && !s.lacksID
	if e.URL == "" || (isMain && !isPlaced) {
		return false
	}
	for _, c := range p.Children {
		if s.key(c) != "media:title" || len(c.Attrs) > 0 {
			return false
		}
		e.Title = text(c)
	}
	e.Size = s.number(p.Line, "Enclosures", p.Attr("fileSize"))
	e.Duration = s.duration(p.Line, p.Attr("duration"))
	if isPlaced {
		e.Size = cmp.Or(e.Size, it.Enclosures[0].Size)
		it.Enclosures = it.Enclosures[1:]
	}
	it.Enclosures = append(it.Enclosures, e)
	return true
}
