package podcast

import (
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/bind"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/ns"
)

// A LiveItem is a live stream that is planned, on the air or over.
type LiveItem struct {
	Status LiveStatus // required; apps go by this and not by the times
	Start  time.Time  // required
	End    time.Time

	ID          string // if it changes, apps see a new stream
	Title       string
	Description feed.Text
	Link        string
	Author      string // as in RSS 2.0: "ann@example.com (Ann Lee)"
	Stream      Stream

	// Episode holds the stream's other tags. Give it at least one of ContentLinks,
	// for apps that cannot play the stream.
	Episode Episode
}

// A LiveStatus says whether a [LiveItem] is on the air.
type LiveStatus string

// The statuses of a live item.
const (
	Pending LiveStatus = "pending"
	Live    LiveStatus = "live"
	Ended   LiveStatus = "ended"
)

// A Stream is the enclosure of a [LiveItem].
type Stream struct {
	URL  string // required
	Type string // media type; required
	Size int    // in bytes; usually zero, for unknown
}

func (l *LiveItem) bind(n *bind.Node) {
	liveStatus.Required().Attr(n, "status", "Status", &l.Status)
	bind.ISO8601.Required().Attr(n, "start", "Start", &l.Start)
	bind.ISO8601.Attr(n, "end", "End", &l.End)

	bind.String.Leaf(n, ns.None, "title", "Title", &l.Title)
	n.Element(ns.None, "description", "Description", func() {
		html := itemHTML(n.Scope, l.Description)
		bind.String.Text(n, "", &html)
		if n.Reading() {
			bind.Set(n, &l.Description, feed.HTML(html))
		}
	})
	bind.URL.Leaf(n, ns.None, "link", "Link", &l.Link)
	if n.Reading() || l.ID != "" {
		n.Element(ns.None, "guid", "", func() { l.bindID(n) })
	}
	bind.String.Leaf(n, ns.None, "author", "Author", &l.Author)
	if n.Reading() || l.Stream != (Stream{}) {
		n.Element(ns.None, "enclosure", "Stream", func() { l.Stream.bind(n) })
	}
	n.Within("Episode", func() { l.Episode.bindTags(n) })
	if n.Checking() && len(l.Episode.ContentLinks) == 0 {
		n.Warn(codes.Missing, "Episode.ContentLinks", "the live item has no content link, "+
			"so apps that cannot play the stream have nowhere to send listeners; add one")
	}
}

func (l *LiveItem) bindID(n *bind.Node) {
	isLink := l.ID == l.Link && !n.Reading()
	trueOrFalse.Attr(n, "isPermaLink", "", &isLink)
	bind.Reference.Required().Text(n, "ID", &l.ID)
	if n.Reading() && isLink && l.Link == "" {
		bind.Set(n, &l.Link, l.ID)
	}
}

func (s *Stream) bind(n *bind.Node) {
	bind.URL.Required().Attr(n, "url", "URL", &s.URL)
	bind.Count.Attr(n, "length", "Size", &s.Size)
	bind.MediaType.Required().Attr(n, "type", "Type", &s.Type)
}
