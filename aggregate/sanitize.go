package aggregate

import (
	"cmp"
	"encoding/json"
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/ext"
	"github.com/feed/feed/internal/syntax/uuid"
	"github.com/feed/feed/podcast"
	"github.com/feed/feed/sanitize"
)

// sanitizeItem makes a stored item fit to publish, under the given name of its source.
func sanitizeItem(r *record, s *Source, name string) feed.Item {
	it := r.item()
	for _, t := range []*feed.Text{&it.Summary, &it.Content} {
		if t.IsHTML() {
			*t = sanitize.HTML(t.HTML())
		}
	}
	typed := ext.Salvage(it.Extensions)
	for i, x := range typed {
		switch x := x.(type) {
		case ext.DublinCore: // these would replace what the merged feed says
			x.Creators, x.Subjects, x.Source, x.Date = nil, nil, "", time.Time{}
			typed[i] = x
		case ext.Thread:
			space := s.space()
			for j, parent := range x.InReplyTo {
				if !isGlobal(parent.ID) {
					x.InReplyTo[j].ID = uuid.New(space, parent.ID).URN()
				}
			}
		}
	}
	if episode, ok := ext.Find[podcast.Episode](podcast.DecodeEpisode(it.Extensions)); ok {
		episode.Summary = "" // some apps show it as HTML
		typed = append(typed, episode)
		if episode.Explicit != nil {
			typed = append(typed, member("_itunes", map[string]bool{"explicit": *episode.Explicit}))
		}
	}
	var ratings []map[string]string
	for _, el := range appendRatings(nil, r.Elements) {
		scheme := cmp.Or(attr(el.Attrs, "scheme"), "urn:simple")
		ratings = append(ratings, map[string]string{"scheme": scheme, "value": el.Text})
	}
	if ratings != nil {
		typed = append(typed, member("_ratings", ratings))
	}

	source := &it.Source
	source.Title, source.ID = name, cmp.Or(source.ID, source.Link, source.Self) // Atom wants an ID

	if len(it.Authors) == 0 { // or Atom would credit the merged feed
		it.Authors = []feed.Person{{Name: name, URL: source.Link}}
	}
	it.Extensions = append(typed, member("_source", struct {
		Title string `json:"title,omitempty"`
		Link  string `json:"home_page_url,omitempty"`
		Self  string `json:"feed_url,omitempty"`
	}{source.Title, source.Link, source.Self}))
	return it
}

// member returns an extension for what JSON Feed has no member of its own for.
func member[T any](name string, value T) feed.Member {
	data, _ := json.Marshal(value) // strings and booleans cannot fail
	return feed.Member{Name: name, Value: data}
}
