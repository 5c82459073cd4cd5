package podcast

import (
	"strings"
	"time"

	"github.com/feed/feed/internal/bind"
	"github.com/feed/feed/internal/syntax/ns"
)

// This file has the tags of Podcasting 2.0 that only a show has.

// A Trailer is a preview of a show or a season that is not one of its items.
type Trailer struct {
	Title     string    // required
	URL       string    // required
	Published time.Time // required
	Size      int64     // in bytes
	Type      string    // media type
	Season    int
}

func (t *Trailer) bind(n *bind.Node) {
	bind.URL.Required().Attr(n, "url", "URL", &t.URL)
	bind.RFC822.Required().Attr(n, "pubdate", "Published", &t.Published)
	bind.Int64.Attr(n, "length", "Size", &t.Size)
	bind.MediaType.Attr(n, "type", "Type", &t.Type)
	bind.Int.Attr(n, "season", "Season", &t.Season)
	label.Required().Text(n, "Title", &t.Title)
}

// A RemoteItem refers to another show, or to one of its episodes.
type RemoteItem struct {
	FeedGUID string // if empty, the GUID of FeedURL
	FeedURL  string
	ItemGUID string
	Medium   string
	Title    string
}

func (r *RemoteItem) bind(n *bind.Node) {
	id := &r.FeedGUID
	if url := n.Scope.URL(r.FeedURL); *id == "" && url != "" {
		id = new(GUID(url))
	}
	guid.Required().Attr(n, "feedGuid", "FeedGUID", id)
	bind.URL.Attr(n, "feedUrl", "FeedURL", &r.FeedURL)
	bind.Reference.Attr(n, "itemGuid", "ItemGUID", &r.ItemGUID)
	medium.Attr(n, "medium", "Medium", &r.Medium)
	label.Attr(n, "title", "Title", &r.Title)
}

// bindPublisher describes the content of podcast:publisher.
func (r *RemoteItem) bindPublisher(n *bind.Node) {
	if !n.Reading() && r.Medium == "" && *r != (RemoteItem{}) {
		r = new(*r)
		r.Medium = "publisher"
	}
	n.Element(ns.Podcast, "remoteItem", "", func() { r.bind(n) })
}

// An UpdateFrequency says how often a show has new episodes.
type UpdateFrequency struct {
	Label    string    // such as "Every Monday"
	Rule     string    // an iCalendar recurrence rule, such as "FREQ=WEEKLY;BYDAY=MO"
	Start    time.Time // when the rule begins; required if it has a COUNT
	Complete bool      // no more episodes are planned
}

func (u *UpdateFrequency) bind(n *bind.Node) {
	start := bind.ISO8601
	recurrence.Attr(n, "rrule", "Rule", &u.Rule)
	if strings.Contains(strings.ToUpper(u.Rule), "COUNT=") {
		start = start.Required()
	}
	start.Attr(n, "dtstart", "Start", &u.Start)
	bind.True.Attr(n, "complete", "Complete", &u.Complete)
	label.Text(n, "Label", &u.Label)
}

// A Block asks a platform not to list a show, or exempts one from that request.
// The zero Block applies to every platform.
type Block struct {
	Platform string // a service slug such as "amazon" or "youtube"; if empty, all platforms
	Allow    bool   // the platform may list the show
}

func (b *Block) bind(n *bind.Node) {
	blocked := !b.Allow
	label.Attr(n, "id", "Platform", &b.Platform)
	yesOrNo.Required().Text(n, "Allow", &blocked)
	if n.Reading() {
		bind.Set(n, &b.Allow, !blocked)
	}
}
