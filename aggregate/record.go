package aggregate

import (
	"cmp"
	"time"

	"github.com/feed/feed"
)

// A record is an item in an archive. Its JSON is part of the stored format.
type record struct {
	ID           string           `json:"id"`
	Title        string           `json:"title,omitempty"`
	Link         string           `json:"link,omitempty"`
	Language     string           `json:"language,omitempty"`
	Summary      text             `json:"summary,omitzero"`
	Content      text             `json:"content,omitzero"`
	Published    time.Time        `json:"published,omitzero"`
	Updated      time.Time        `json:"updated,omitzero"`
	Image        string           `json:"image,omitempty"`
	Comments     string           `json:"comments,omitempty"`
	CommentsFeed string           `json:"comments_feed,omitempty"`
	Authors      []feed.Person    `json:"authors,omitempty"`
	Categories   []feed.Category  `json:"categories,omitempty"`
	Enclosures   []feed.Enclosure `json:"enclosures,omitempty"`
	Source       feed.Source      `json:"source"`
	Links        []feed.Link      `json:"links,omitempty"`
	Elements     []feed.Element   `json:"elements,omitempty"`
}

func newRecord(it feed.Item) *record {
	return &record{
		ID: it.ID, Title: it.Title, Link: it.Link, Language: it.Language,
		Summary: newText(it.Summary), Content: newText(it.Content),
		Published: it.Published.UTC(), Updated: it.Updated.UTC(),
		Image: it.Image, Comments: it.Comments, CommentsFeed: it.CommentsFeed,
		Authors: it.Authors, Categories: it.Categories, Enclosures: it.Enclosures,
		Source: it.Source, Links: it.Links, Elements: elementsOf(it.Extensions),
	}
}

func (r *record) item() feed.Item {
	it := feed.Item{
		ID: r.ID, Title: r.Title, Link: r.Link, Language: r.Language,
		Summary: r.Summary.text(), Content: r.Content.text(),
		Published: r.Published, Updated: r.Updated,
		Image: r.Image, Comments: r.Comments, CommentsFeed: r.CommentsFeed,
		Authors: r.Authors, Categories: r.Categories, Enclosures: r.Enclosures,
		Source: r.Source, Links: r.Links,
	}
	for _, el := range r.Elements {
		it.Extensions = append(it.Extensions, el)
	}
	return it
}

func (r *record) date() time.Time { return cmp.Or(r.Published, r.Updated) }

func firstURL(enclosures []feed.Enclosure) string {
	if len(enclosures) == 0 {
		return ""
	}
	return enclosures[0].URL
}

func elementsOf(extensions []feed.Extension) (elements []feed.Element) {
	for _, x := range extensions {
		if el, ok := x.(feed.Element); ok {
			elements = append(elements, el)
		}
	}
	return elements
}

// text is the stored form of a feed.Text.
type text struct {
	Text   string `json:"text"`
	IsHTML bool   `json:"html,omitempty"`
}

func newText(t feed.Text) text { return text{t.String(), t.IsHTML()} }

func (t text) text() feed.Text {
	if t.IsHTML {
		return feed.HTML(t.Text)
	}
	return feed.Plain(t.Text)
}
