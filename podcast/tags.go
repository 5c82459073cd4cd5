package podcast

import (
	"time"

	"github.com/feed/feed/internal/bind"
	"github.com/feed/feed/internal/ns"
)

// This file has the tags of Podcasting 2.0 that describe a show, or either
// a show or an episode.

// common points to the fields that a Show and an Episode both have.
type common struct {
	people    *[]Person
	funding   *[]Funding
	values    *[]Value
	license   *License
	locations *[]Location
	images    *[]Image
	texts     *[]Text
}

func (c common) bind(n *bind.Node) {
	bind.List(n, ns.Podcast, "person", "People", c.people, (*Person).bind)
	bind.List(n, ns.Podcast, "funding", "Funding", c.funding, (*Funding).bind)
	bind.List(n, ns.Podcast, "value", "Values", c.values, (*Value).bind)
	n.Element(ns.Podcast, "license", "License", func() { c.license.bind(n) })
	bind.List(n, ns.Podcast, "location", "Locations", c.locations, (*Location).bind)
	bind.List(n, ns.Podcast, "image", "Images", c.images, (*Image).bind)
	bind.List(n, ns.Podcast, "txt", "Texts", c.texts, (*Text).bind)
}

// A Person is someone who has a part in a show or an episode.
type Person struct {
	Name  string // required
	Role  string // if empty, apps assume "host"
	Group string // if empty, apps assume "cast"
	Image string // URL of a portrait
	URL   string
}

func (p *Person) bind(n *bind.Node) {
	label.Attr(n, "role", "Role", &p.Role)
	label.Attr(n, "group", "Group", &p.Group)
	bind.URL.Attr(n, "img", "Image", &p.Image)
	bind.URL.Attr(n, "href", "URL", &p.URL)
	label.Required().Text(n, "Name", &p.Name)
}

// Funding is a page at which listeners can give money.
type Funding struct {
	URL   string // required
	Label string
}

func (f *Funding) bind(n *bind.Node) {
	bind.URL.Required().Attr(n, "url", "URL", &f.URL)
	label.Text(n, "Label", &f.Label)
}

// A Value says how apps can pay for listening.
type Value struct {
	Type       string      // required: "lightning", say
	Method     string      // required: "keysend", say
	Suggested  float64     // the amount for each minute
	Recipients []Recipient // at least one
}

// A Recipient gets a share of the payments of a [Value].
type Recipient struct {
	Name        string
	Type        string // required: "node" or "lnaddress", say
	Address     string // required
	Split       int    // its number of shares
	CustomKey   string
	CustomValue string
	Fee         bool // Split is a percentage, taken before the rest is shared
}

func (v *Value) bind(n *bind.Node) {
	label.Required().Attr(n, "type", "Type", &v.Type)
	label.Required().Attr(n, "method", "Method", &v.Method)
	bind.Decimal.Attr(n, "suggested", "Suggested", &v.Suggested)
	bind.List(n, ns.Podcast, "valueRecipient", "Recipients", &v.Recipients, (*Recipient).bind)
	n.Needs(ns.Podcast, "valueRecipient", "Recipients")
}

func (r *Recipient) bind(n *bind.Node) {
	label.Attr(n, "name", "Name", &r.Name)
	label.Required().Attr(n, "type", "Type", &r.Type)
	bind.Reference.Required().Attr(n, "address", "Address", &r.Address)
	bind.Count.Required().Attr(n, "split", "Split", &r.Split)
	bind.String.Attr(n, "customKey", "CustomKey", &r.CustomKey)
	bind.String.Attr(n, "customValue", "CustomValue", &r.CustomValue)
	bind.True.Attr(n, "fee", "Fee", &r.Fee)
}

// A License gives the terms on which the audio may be used.
type License struct {
	ID  string // required: a well-known one in lower case, such as "cc-by-4.0", or your own
	URL string // of its text, which one of your own needs
}

func (l *License) bind(n *bind.Node) {
	bind.URL.Attr(n, "url", "URL", &l.URL)
	label.Required().Text(n, "ID", &l.ID)
}

// A Location is a place that a show or an episode is about, or was made in.
type Location struct {
	Name    string // required
	Rel     string // "subject" if empty, or "creator"
	Geo     string // a URI such as "geo:59.33,18.07"
	OSM     string // an OpenStreetMap object such as "R398021"
	Country string // an ISO 3166 code such as "SE"
}

var locationRel = bind.OneOf("subject", "creator")

func (l *Location) bind(n *bind.Node) {
	locationRel.Attr(n, "rel", "Rel", &l.Rel)
	bind.IRI.Attr(n, "geo", "Geo", &l.Geo)
	label.Attr(n, "osm", "OSM", &l.OSM)
	label.Attr(n, "country", "Country", &l.Country)
	label.Required().Text(n, "Name", &l.Name)
}

// An Image is artwork in another shape or for another purpose.
type Image struct {
	URL           string // required
	Alt           string
	AspectRatio   string // such as "16/9"
	Width, Height int
	Type          string // media type
	Purpose       string // words such as "artwork social"
}

func (m *Image) bind(n *bind.Node) {
	bind.URL.Required().Attr(n, "href", "URL", &m.URL)
	bind.String.Attr(n, "alt", "Alt", &m.Alt)
	label.Attr(n, "aspect-ratio", "AspectRatio", &m.AspectRatio)
	bind.Int.Attr(n, "width", "Width", &m.Width)
	bind.Int.Attr(n, "height", "Height", &m.Height)
	bind.MediaType.Attr(n, "type", "Type", &m.Type)
	label.Attr(n, "purpose", "Purpose", &m.Purpose)
}

// A Text is a free-form record, such as a code by which a directory verifies
// who owns the feed.
type Text struct {
	Purpose string // such as "applepodcastsverify"
	Value   string // required
}

func (t *Text) bind(n *bind.Node) {
	label.Attr(n, "purpose", "Purpose", &t.Purpose)
	bind.String.Max(4000).Required().Text(n, "Value", &t.Value)
}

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

// A RemoteItem names another show, or one of its episodes.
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
