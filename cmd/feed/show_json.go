package main

import (
	"cmp"
	"slices"
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/ext"
	"github.com/feed/feed/podcast"
)

// These types hold what "feed show" prints, and define its JSON.

type channelView struct {
	Version     string       `json:"version"`
	URL         string       `json:"url,omitempty"`
	ID          string       `json:"id,omitempty"`
	Title       string       `json:"title"`
	Description string       `json:"description,omitempty"`
	Link        string       `json:"link,omitempty"`
	Self        string       `json:"self,omitempty"`
	Language    string       `json:"language,omitempty"`
	Authors     []personView `json:"authors,omitempty"`
	Published   time.Time    `json:"published,omitzero"`
	Updated     time.Time    `json:"updated,omitzero"`
	Items       []itemView   `json:"items"`
}

type itemView struct {
	ID           string       `json:"id,omitempty"`
	Title        string       `json:"title,omitempty"`
	Link         string       `json:"link,omitempty"`
	Published    time.Time    `json:"published,omitzero"`
	Updated      time.Time    `json:"updated,omitzero"`
	Feed         string       `json:"feed"`
	Authors      []personView `json:"authors,omitempty"`
	Categories   []string     `json:"categories,omitempty"`
	Summary      string       `json:"summary,omitempty"`
	SummaryHTML  string       `json:"summary_html,omitempty"`
	Content      string       `json:"content,omitempty"`
	ContentHTML  string       `json:"content_html,omitempty"`
	Comments     string       `json:"comments,omitempty"`
	CommentsFeed string       `json:"comments_feed,omitempty"`
	Enclosures   []fileView   `json:"enclosures,omitempty"`
	Media        []fileView   `json:"media,omitempty"`
	Thumbnails   []fileView   `json:"thumbnails,omitempty"`
}

type personView struct {
	Name  string `json:"name,omitempty"`
	Email string `json:"email,omitempty"`
	URL   string `json:"url,omitempty"`
}

type fileView struct {
	URL     string `json:"url"`
	Type    string `json:"type,omitempty"`
	Size    int64  `json:"size,omitempty"`
	Seconds int64  `json:"seconds,omitempty"`
	Width   int    `json:"width,omitempty"`
	Height  int    `json:"height,omitempty"`
}

// These limit what is copied from the channel into every item.
const (
	inheritedAuthors = 10
	inheritedBytes   = 1000
)

func viewOf(d *document) channelView {
	c := d.Channel
	show, _ := ext.Find[podcast.Show](podcast.DecodeShow(c.Extensions))
	v := channelView{
		Version: d.Version, ID: c.ID, Title: c.Title, Description: c.Description.Plain(),
		Link: c.Link, Self: c.Self, Language: c.Language, Authors: peopleOf(c.Authors, show.Author),
		Published: utc(c.Published), Updated: utc(c.Updated), Items: make([]itemView, len(c.Items)),
	}
	if d.fetched {
		v.URL = d.name
	}
	name := clip(c.Title)
	var authors []personView
	// In RSS, the channel's person is its editor.
	if d.Format != feed.RSS1 && d.Format != feed.RSS2 {
		for _, p := range v.Authors[:min(len(v.Authors), inheritedAuthors)] {
			authors = append(authors, personView{clip(p.Name), clip(p.Email), clip(p.URL)})
		}
	}
	for i := range c.Items {
		it := itemOf(c, &c.Items[i])
		it.Feed = cmp.Or(it.Feed, name)
		if it.Authors == nil {
			it.Authors = authors
		}
		v.Items[i] = it
	}
	return v
}

func clip(s string) string { return s[:min(len(s), inheritedBytes)] }

func itemOf(c *feed.Channel, it *feed.Item) itemView {
	episode, _ := ext.Find[podcast.Episode](podcast.DecodeEpisode(it.Extensions))
	v := itemView{
		ID: it.ID, Title: it.Title, Link: it.Link,
		Published: utc(it.Published), Updated: utc(it.Updated),
		Feed: it.Source.Title, Authors: peopleOf(it.Authors, episode.Author),
		Summary: it.Summary.Plain(), SummaryHTML: htmlOf(it.Summary),
		Content: it.Content.Plain(), ContentHTML: htmlOf(it.Content),
		Comments: it.Comments, CommentsFeed: it.CommentsFeed,
	}
	for _, category := range it.Categories {
		v.Categories = append(v.Categories, cmp.Or(category.Term, category.Label))
	}
	for _, e := range it.Enclosures {
		v.Enclosures = append(v.Enclosures,
			fileView{URL: e.URL, Type: e.Type, Size: e.Size, Seconds: int64(e.Duration.Seconds())})
	}
	media, _ := ext.Find[ext.Media](ext.Salvage(it.Extensions))
	v.addMedia(feed.Scope{Channel: c, Item: it}, media)
	isImage := func(f fileView) bool { return f.URL == it.Image }
	if it.Image != "" && !slices.ContainsFunc(v.Thumbnails, isImage) {
		v.Thumbnails = slices.Insert(v.Thumbnails, 0, fileView{URL: it.Image})
	}
	return v
}

func (v *itemView) addMedia(s feed.Scope, m ext.Media) {
	for _, t := range m.Thumbnails {
		v.Thumbnails = append(v.Thumbnails,
			fileView{URL: s.URL(t.URL), Width: t.Width, Height: t.Height})
	}
	for _, c := range m.Contents {
		v.Media = append(v.Media, fileView{
			URL: s.URL(cmp.Or(c.URL, c.Details.Player.URL)), Type: cmp.Or(c.Type, c.Medium),
			Size: c.Size, Seconds: int64(c.Duration.Seconds()), Width: c.Width, Height: c.Height,
		})
		v.addMedia(s, c.Details)
	}
	for _, group := range m.Groups {
		v.addMedia(s, group)
	}
}

// peopleOf returns people, or if there are none, one person with the name other.
func peopleOf(people []feed.Person, other string) (list []personView) {
	for _, p := range people {
		list = append(list, personView(p))
	}
	if list == nil && other != "" {
		return []personView{{Name: other}}
	}
	return list
}

func htmlOf(t feed.Text) string {
	if !t.IsHTML() {
		return ""
	}
	return t.HTML()
}

// utc returns t in UTC, or zero if it is outside the years that JSON can hold.
func utc(t time.Time) time.Time {
	if t = t.UTC(); t.Year() < 1 || t.Year() > 9999 {
		return time.Time{}
	}
	return t
}
