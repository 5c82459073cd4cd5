package podcast

import (
	"slices"
	"strings"

	"github.com/feed/feed/internal/bind"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/iso"
	"github.com/feed/feed/internal/syntax/ns"
)

// This file has the tags of Podcasting 2.0 that both a show and an episode can have.

// common points to the fields that a Show and an Episode both have.
type common struct {
	people    *[]Person
	funding   *[]Funding
	values    *[]Value
	license   *License
	locations *[]Location
	images    *[]Image
	texts     *[]Text
	social    *[]SocialInteract
}

func (c common) bind(n *bind.Node) {
	bind.List(n, ns.Podcast, "person", "People", c.people, (*Person).bind)
	bind.List(n, ns.Podcast, "funding", "Funding", c.funding, (*Funding).bind)
	bind.List(n, ns.Podcast, "value", "Values", c.values, (*Value).bind)
	n.Element(ns.Podcast, "license", "License", func() { c.license.bind(n) })
	bind.List(n, ns.Podcast, "location", "Locations", c.locations, (*Location).bind)
	bind.List(n, ns.Podcast, "image", "Images", c.images, (*Image).bind)
	bind.List(n, ns.Podcast, "txt", "Texts", c.texts, (*Text).bind)
	bind.List(n, ns.Podcast, "socialInteract", "Social", c.social, (*SocialInteract).bind)
}

// A Person is a host, a guest or someone else who worked on a show or an episode.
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

// Funding is a page where listeners can donate.
type Funding struct {
	URL   string // required
	Label string
}

func (f *Funding) bind(n *bind.Node) {
	bind.URL.Required().Attr(n, "url", "URL", &f.URL)
	label.Text(n, "Label", &f.Label)
}

// A License gives the terms on which the audio may be used.
type License struct {
	ID  string // required: a standard identifier in lower case, such as "cc-by-4.0", or your own
	URL string // of the license text; needed for a license of your own
}

func (l *License) bind(n *bind.Node) {
	bind.URL.Attr(n, "url", "URL", &l.URL)
	label.Required().Text(n, "ID", &l.ID)
	if n.Checking() && l.URL == "" && l.ID != "" && !isStandardLicense(l.ID) {
		n.Warn(codes.Missing, "URL", "%q is not a well-known SPDX identifier, "+
			"so apps cannot show the terms; give the URL of the license", l.ID)
	}
}

// licenseFamilies has the first words of the SPDX identifiers that recordings are published under.
var licenseFamilies = []string{
	"0bsd", "agpl", "apache", "artistic", "bsd", "cc", "cc0", "eupl", "gfdl", "gpl", "isc", "lal",
	"lgpl", "mit", "mpl", "odbl", "odc", "ogl", "pddl", "unlicense", "wtfpl",
}

func isStandardLicense(id string) bool {
	family, _, _ := strings.Cut(strings.ToLower(strings.TrimSpace(id)), "-")
	return slices.Contains(licenseFamilies, family)
}

// A Location is a place that a show or an episode is about, or was made in.
type Location struct {
	Name    string // required
	Rel     string // "subject" if empty, or "creator"
	Geo     string // a URI such as "geo:59.33,18.07"
	OSM     string // an OpenStreetMap object such as "R398021"
	Country string // an ISO 3166 code such as "SE"
}

func (l *Location) bind(n *bind.Node) {
	locationRel.Attr(n, "rel", "Rel", &l.Rel)
	bind.IRI.Attr(n, "geo", "Geo", &l.Geo)
	label.Attr(n, "osm", "OSM", &l.OSM)
	label.Attr(n, "country", "Country", &l.Country)
	country := strings.TrimSpace(l.Country)
	if n.Checking() && country != "" && !iso.IsCountry(country) {
		n.Warn(codes.BadValue, "Country",
			"%q is not a code of ISO 3166, so apps ignore it; write one such as SE", country)
	}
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

// A Text is a free-form record, such as a code that proves to a directory who
// owns the feed.
type Text struct {
	Purpose string // such as "applepodcastsverify"
	Value   string // required
}

func (t *Text) bind(n *bind.Node) {
	label.Attr(n, "purpose", "Purpose", &t.Purpose)
	bind.String.Max(4000).Required().Text(n, "Value", &t.Value)
}

// A SocialInteract is the social media post under which listeners leave comments.
type SocialInteract struct {
	Protocol   string // required: "activitypub", "nostr", ..., or "disabled" for no comments
	URI        string // absolute; required unless Protocol is "disabled"
	AccountID  string // of the post's author, such as "@ann"
	AccountURL string
	Priority   *int // apps show the lowest first
}

func (s *SocialInteract) bind(n *bind.Node) {
	address := bind.Reference // not a URL: those of atproto have colons in the host
	label.Required().Attr(n, "protocol", "Protocol", &s.Protocol)
	if s.Protocol != "disabled" {
		address = address.Required()
	}
	address.Attr(n, "uri", "URI", &s.URI)
	bind.String.Attr(n, "accountId", "AccountID", &s.AccountID)
	bind.URL.Attr(n, "accountUrl", "AccountURL", &s.AccountURL)
	priority.Attr(n, "priority", "Priority", &s.Priority)
}
