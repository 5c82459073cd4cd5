package aggregate

import (
	"encoding/json"
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/ext"
	"github.com/feed/feed/internal/syntax/uuid"
	"github.com/feed/feed/podcast"
	"github.com/feed/feed/sanitize"
)

// sanitizeItem makes a stored item fit to publish, under the given name of its source.
func sanitizeItem(it feed.Item, s *Source, name string) feed.Item {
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
	}

	it.Source.Title = name
	if len(it.Authors) == 0 { // or Atom would credit the merged feed
		it.Authors = []feed.Person{{Name: name, URL: it.Source.Link}}
	}
	it.Extensions = append(typed, sourceMember(it.Source))
	return it
}

// sourceMember names an item's source in JSON Feed, which has no member for it.
func sourceMember(s feed.Source) feed.Member {
	value, _ := json.Marshal(struct { // strings cannot fail
		Title string `json:"title,omitempty"`
		Link  string `json:"home_page_url,omitempty"`
		Self  string `json:"feed_url,omitempty"`
	}{s.Title, s.Link, s.Self})
	return feed.Member{Name: "_source", Value: value}
}
