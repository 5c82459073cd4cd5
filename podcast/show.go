package podcast

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/bind"
	"github.com/feed/feed/internal/ns"
)

// A Show is what a channel says as a podcast. Directories require Image and
// Categories, and the channel's Description and Language.
type Show struct {
	Image      string     // URL of a square JPEG or PNG, 1400 to 3000 pixels wide; if empty, the channel's Logo
	Categories []Category // the most important first
	Explicit   bool
	Author     string // if empty, the names of the channel's Authors
	Owner      Owner
	Title      string // if it differs from the channel's
	Subtitle   string
	Keywords   []string
	Type       ShowType // if empty, apps assume Episodic
	Complete   bool     // there will be no more episodes
	Block      bool     // keep it out of Apple's directory
	NewFeedURL string   // where the feed has moved to

	// GUID identifies the show for ever. If it is empty, it is the [GUID] of
	// the channel's Self. Before a feed moves, set it to that of the old address.
	GUID string

	Locked    bool   // other hosts must not import the feed
	LockOwner string // the email address that can prove ownership
	Medium    string // "podcast" if empty, or "music", "audiobook", "video", ...
	Trailers  []Trailer
	Podroll   []RemoteItem // shows that this one recommends
	People    []Person
	Funding   []Funding
	Values    []Value
	License   License
	Locations []Location
	Images    []Image
	Texts     []Text
}

// A ShowType says in which order apps present episodes.
type ShowType string

// The types of show.
const (
	Episodic ShowType = "episodic" // newest first
	Serial   ShowType = "serial"   // by number, which each full episode then needs
)

// An Owner is whom directories contact. The address is public.
type Owner struct {
	Name  string
	Email string
}

// Elements implements [feed.Extension].
func (sh Show) Elements(s feed.Scope) []feed.Element {
	sh.setDefaults(s)
	return bind.Write(s, sh.bind)
}

// ItemElements gives each item what an empty [Episode] would: its duration and image.
func (Show) ItemElements(s feed.Scope) []feed.Element {
	if _, ok := bind.Find[Episode](s.Item.Extensions); ok {
		return nil
	}
	return Episode{}.Elements(s)
}

// Members marks a JSON Feed as expired if the show is Complete.
func (sh Show) Members(s feed.Scope) []feed.Member {
	if !sh.Complete || s.Item != nil {
		return nil
	}
	return []feed.Member{{Name: "expired", Value: json.RawMessage("true")}}
}

// Check reports the values that cannot be written, and as errors, all for
// which a directory would refuse the show or one of its episodes.
func (sh Show) Check(s feed.Scope) []feed.Problem {
	sh.setDefaults(s)
	problems := bind.Check(s, "Show", sh.bind)
	if s.Channel == nil || s.Item != nil {
		return problems
	}
	return append(problems, review(&sh, s)...)
}

func (sh *Show) setDefaults(s feed.Scope) {
	c := s.Channel
	if c == nil {
		return
	}
	sh.Image = cmp.Or(strings.TrimSpace(sh.Image), c.Logo)
	if sh.GUID == "" && c.Self != "" {
		sh.GUID = GUID(feedURL(c))
	}
	if sh.Author == "" {
		var names []string
		for _, p := range c.Authors {
			if p.Name != p.Email && p.Name != p.URL { // a stand-in, not a name
				names = append(names, p.Name)
			}
		}
		sh.Author = strings.Join(names, ", ")
	}
}

func (sh *Show) bind(n *bind.Node) {
	if !n.OnChannel() {
		return
	}
	bindArtwork(n, &sh.Image)
	bindCategories(n, &sh.Categories)
	explicit.Leaf(n, ns.ITunes, "explicit", "Explicit", &sh.Explicit)
	short.Leaf(n, ns.ITunes, "author", "Author", &sh.Author)
	n.Element(ns.ITunes, "owner", "Owner", func() {
		short.Leaf(n, ns.ITunes, "name", "Name", &sh.Owner.Name)
		bind.Email.Leaf(n, ns.ITunes, "email", "Email", &sh.Owner.Email)
	})
	short.Leaf(n, ns.ITunes, "title", "Title", &sh.Title)
	short.Leaf(n, ns.ITunes, "subtitle", "Subtitle", &sh.Subtitle)
	bind.Words.Leaf(n, ns.ITunes, "keywords", "Keywords", &sh.Keywords)
	showType.Leaf(n, ns.ITunes, "type", "Type", &sh.Type)
	appleYes.Leaf(n, ns.ITunes, "complete", "Complete", &sh.Complete)
	appleYes.Leaf(n, ns.ITunes, "block", "Block", &sh.Block)
	bind.URL.Leaf(n, ns.ITunes, "new-feed-url", "NewFeedURL", &sh.NewFeedURL)

	guid.Leaf(n, ns.Podcast, "guid", "GUID", &sh.GUID)
	n.Element(ns.Podcast, "locked", "", func() {
		bind.Email.Attr(n, "owner", "LockOwner", &sh.LockOwner)
		yesNo.Text(n, "Locked", &sh.Locked)
	})
	medium.Leaf(n, ns.Podcast, "medium", "Medium", &sh.Medium)
	bind.List(n, ns.Podcast, "trailer", "Trailers", &sh.Trailers, (*Trailer).bind)
	n.Element(ns.Podcast, "podroll", "", func() {
		bind.List(n, ns.Podcast, "remoteItem", "Podroll", &sh.Podroll, (*RemoteItem).bind)
	})
	common{&sh.People, &sh.Funding, &sh.Values, &sh.License, &sh.Locations, &sh.Images, &sh.Texts}.bind(n)
}
