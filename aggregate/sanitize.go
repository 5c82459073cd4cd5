package aggregate

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"time"

	"github.com/microcosm-cc/bluemonday"

	"github.com/feed/feed"
	"github.com/feed/feed/ext"
	"github.com/feed/feed/internal/uri"
	"github.com/feed/feed/internal/uuid"
	"github.com/feed/feed/podcast"
)

var policy = func() *bluemonday.Policy {
	p := bluemonday.UGCPolicy()
	p.AllowRelativeURLs(false) // any that is left would point into the wrong site
	p.AllowElements("picture", "kbd")
	p.AllowAttrs("src").Matching(regexp.MustCompile(`^(?i)https?://`)).OnElements("audio", "video", "source")
	p.AllowAttrs("controls").OnElements("audio", "video")
	p.AllowAttrs("type").OnElements("source")
	return p
}()

// sanitize returns an item of a source, fit to publish.
func sanitize(it feed.Item, s *source) feed.Item {
	for _, t := range []*feed.Text{&it.Summary, &it.Content} {
		if t.IsHTML() {
			*t = feed.HTML(policy.Sanitize(t.HTML()))
		}
	}
	urls := []*string{&it.Link, &it.Image, &it.Comments, &it.CommentsFeed, &it.Source.Link, &it.Source.Self}
	for i := range it.Authors {
		urls = append(urls, &it.Authors[i].URL)
	}
	for _, url := range urls {
		if !uri.IsWeb(*url) {
			*url = ""
		}
	}
	it.Enclosures = slices.DeleteFunc(it.Enclosures, func(e feed.Enclosure) bool { return !uri.IsWeb(e.URL) })
	it.Links = slices.DeleteFunc(it.Links, func(l feed.Link) bool { return !uri.IsWeb(l.URL) })

	for i, c := range it.Categories {
		if uri.IsIRI(c.Scheme) && !isGlobal(c.Scheme) {
			it.Categories[i].Scheme = ""
		}
	}

	typed := ext.Salvage(it.Extensions)
	for i, x := range typed {
		switch x := x.(type) {
		case ext.DublinCore: // these would replace what the merged feed says
			x.Creators, x.Subjects, x.Source, x.Date = nil, nil, "", time.Time{}
			typed[i] = x
		case ext.Thread:
			for j, parent := range x.InReplyTo {
				if !isGlobal(parent.ID) {
					x.InReplyTo[j].ID = uuid.New(s.space(), parent.ID).URN()
				}
			}
		}
	}
	if episode, ok := ext.Find[podcast.Episode](podcast.DecodeEpisode(it.Extensions)); ok {
		episode.Summary = "" // some apps show it as HTML
		typed = append(typed, episode)
	}

	it.Source.Title = cmp.Or(s.Title, s.Name)
	if len(it.Authors) == 0 { // or Atom would credit the merged feed
		it.Authors = []feed.Person{{Name: it.Source.Title, URL: it.Source.Link}}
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
