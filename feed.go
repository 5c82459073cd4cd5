package feed

import (
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/dates"
	"github.com/feed/feed/internal/syntax/mediatype"
)

// A Channel is a feed in no particular format. It needs a Title and an
// absolute Link or Self; every other field is optional.
//
// A string field is always plain text, or a URL where its comment says so.
// A relative URL is resolved against Link.
type Channel struct {
	ID          string // permanent identity; if empty, Link, else Self
	Title       string
	Description Text
	Link        string   // URL of the site
	Self        string   // URL of this feed
	Language    string   // a tag such as "en" or "pt-BR"
	Rights      string   // copyright notice
	Generator   string   // the program that made the feed
	Icon        string   // URL of a small square picture
	Logo        string   // URL of a larger picture
	Authors     []Person // also of each item that has none
	Webmaster   Person   // whom to contact about technical problems
	Categories  []Category
	Published   time.Time
	Updated     time.Time     // if zero, the newest date of any item
	TTL         time.Duration // how long readers may wait between polls
	Hubs        []string      // URLs of WebSub hubs
	Links       []Link        // next, prev-archive, related, ...
	Items       []Item
	Extensions  []Extension

	// IDPrefix is put before the ID of each item, to make a key such as "42"
	// unique in the world: "tag:example.com,2026:post/", with your domain and
	// a year in which you held it. An ID that is already a URI stays as it is.
	// Choose the prefix before the feed has subscribers: adding or changing it
	// shows them every item again.
	IDPrefix string

	// Stylesheet is the URL of a file with which a browser shows an XML feed:
	// XSLT if its name ends in .xsl or .xslt, and otherwise CSS. A relative URL
	// stays relative, to the feed's own address.
	Stylesheet string

	// nextDue is the time of the first scheduled row that AddLatest left out,
	// or zero. A Handler must not reuse the feed past it.
	nextDue time.Time

	tie *tie // see TieExtensions
}

// An Item is one post, episode or event. Every field is optional.
//
// A relative Link is resolved against the channel's, and any other relative
// URL, in HTML too, against Link.
type Item struct {
	// ID is how readers recognize an item, so it must never change.
	// Give a URI, or a primary key together with the channel's IDPrefix.
	// If it is empty, one is derived from Link.
	ID string

	Title        string
	Link         string // URL of the item's page
	Language     string // a tag such as "en" or "pt-BR", if it differs from the channel's
	Summary      Text
	Content      Text
	Published    time.Time
	Updated      time.Time
	Image        string // URL of the item's main picture
	Comments     string // URL of a page of comments
	CommentsFeed string // URL of a feed of comments
	Authors      []Person
	Categories   []Category
	Enclosures   []Enclosure
	Source       Source // the feed that the item was taken from
	Links        []Link
	Extensions   []Extension

	tie *tie // see Channel.TieExtensions
}

// A Person is an author or a contact. Any one field is enough.
type Person struct {
	Name  string
	Email string
	URL   string
}

// A Category is a tag or a subject.
type Category struct {
	Term   string
	Scheme string // the vocabulary that Term belongs to, usually a URL
	Label  string // how to show Term to people
}

// Tags returns a category for each term that is not blank, for the Categories
// of an [Item] or a [Channel].
func Tags(terms ...string) []Category {
	var tags []Category
	for _, term := range terms {
		if term := strings.TrimSpace(term); term != "" {
			tags = append(tags, Category{Term: term})
		}
	}
	return tags
}

// A Link points to a resource that has no field of its own.
type Link struct {
	Rel   string // a link relation such as "next"; if empty, "related"
	URL   string
	Type  string // media type
	Title string
}

// A Source names the feed in which an item first appeared.
// Its fields are those of that feed's [Channel].
type Source struct {
	ID      string
	Title   string
	Link    string
	Self    string
	Updated time.Time // only Atom 1.0 has it
}

func (s *Source) isZero() bool { return len(s.ID)+len(s.Title)+len(s.Link)+len(s.Self) == 0 }

// An Enclosure is a file that comes with an item, such as an episode's audio.
type Enclosure struct {
	URL      string
	Type     string // media type; if empty, it follows from the URL's extension
	Title    string
	Size     int64 // in bytes; zero if unknown
	Duration time.Duration
}

// mainEnclosure returns the index of the file to offer to a reader that takes
// only one: the first audio or video, or else the first.
func mainEnclosure(files []Enclosure) int {
	return max(0, slices.IndexFunc(files, func(e Enclosure) bool {
		return mediatype.IsPlayable(e.Type, e.URL)
	}))
}

// New returns a channel with no items. The description is plain text.
func New(title, link, description string) *Channel {
	return &Channel{Title: title, Link: link, Description: Plain(description)}
}

// Add appends items to the channel and returns it.
func (c *Channel) Add(items ...Item) *Channel {
	c.Items = append(c.Items, items...)
	return c
}

// AddAll appends a sequence of items to the channel. If the sequence yields
// an error, AddAll returns it and adds nothing, so that a part of a feed
// is never published as the whole.
func (c *Channel) AddAll(items iter.Seq2[Item, error]) error {
	all := slices.Clip(c.Items) // c may be a copy of a channel that requests share
	for it, err := range items {
		if err != nil {
			return err
		}
		all = append(all, it)
	}
	c.Items = all
	return nil
}

// SortNewestFirst orders the items by Published, or by Updated where that is
// their only date. Undated items go last, and the sort is stable.
// Nothing else in this package reorders items.
func (c *Channel) SortNewestFirst() {
	slices.SortStableFunc(c.Items, func(a, b Item) int {
		return b.date().Compare(a.date())
	})
}

// hubs returns the channel's hubs, from Hubs and from Links.
func (c *Channel) hubs() []string {
	hubs := slices.Clone(c.Hubs)
	for _, l := range c.Links {
		if l.Rel == "hub" {
			hubs = append(hubs, l.URL)
		}
	}
	return slices.DeleteFunc(hubs, chars.IsBlank)
}

// self returns the feed's own URL, from Self or else from Links.
func (c *Channel) self() string {
	if chars.IsBlank(c.Self) {
		return linkURL(c.Links, "self")
	}
	return c.Self
}

// root returns whichever of Link and Self is absolute, and so the base of the
// other, or "" if neither is.
func (c *Channel) root() string {
	return baseOf(resolve("", c.Link), baseOf(resolve("", c.self()), ""))
}

// base returns what the channel's other relative URLs are resolved against.
func (c *Channel) base() string {
	root := c.root()
	return baseOf(resolve(root, c.Link), root)
}

// linkURL returns the URL of the first link with the given relation.
func linkURL(links []Link, rel string) string {
	for i := range links {
		if links[i].Rel == rel {
			return links[i].URL
		}
	}
	return ""
}

// date returns the date to show for an item, or zero if it has none.
func (it *Item) date() time.Time {
	return firstDate(it.Published, it.Updated)
}

// edited returns Updated if it says more than the item's date does, or else zero.
func (it *Item) edited() time.Time {
	if it.Published.IsZero() || it.Updated.Unix() == it.Published.Unix() {
		return time.Time{}
	}
	return it.Updated
}

// firstDate returns the first of two times that can be written, or else zero.
func firstDate(first, second time.Time) time.Time {
	if dates.CanWrite(first) {
		return first
	}
	if dates.CanWrite(second) {
		return second
	}
	return time.Time{}
}
