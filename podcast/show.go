package podcast

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/bind"
	"github.com/feed/feed/internal/syntax/ns"
)

// A Show holds the podcast tags of a channel. Directories require Image and
// Categories, and the channel's Description and Language. Spotify also requires
// Author and the Owner's Email.
//
// In RSS 2.0, a channel that has a Show keeps the paragraphs, lists, links and
// emphasis of an HTML Description.
type Show struct {
	Image       string     // URL of a square JPEG or PNG, 1400 to 3000 px; if empty, the Logo
	Categories  []Category // the most important first
	Explicit    bool
	Author      string // if empty, the names of the channel's Authors
	Owner       Owner
	Title       string // if it differs from the channel's
	Subtitle    string
	Summary     string // some apps show it in place of the description, and as HTML
	Keywords    []string
	Type        ShowType // if empty, apps assume Episodic
	Complete    bool     // there will be no more episodes
	Block       bool     // keep it out of Apple's directory
	NewFeedURL  string   // where the feed has moved to
	AppleVerify string   // the code that Apple gives you to prove that you own the show

	// GUID identifies the show, and must never change. If it is empty, it is the
	// [GUID] of the channel's Self, without any password or token parameter. Set it
	// before the feed moves, and if each member has an address of their own.
	GUID string

	Locked          bool    // other hosts must not import the feed
	LockOwner       string  // the email address that can prove ownership
	Blocks          []Block // which platforms may list the show
	Medium          string  // "podcast" if empty, or "music", "audiobook", "video", ...
	Podping         bool    // you announce changes by Podping, so apps need not poll
	UpdateFrequency UpdateFrequency
	Publisher       RemoteItem   // the feed that lists the publisher's shows
	RemoteItems     []RemoteItem // the entries, if Medium is a list such as "musicL"
	Podroll         []RemoteItem // shows that this one recommends
	Trailers        []Trailer
	LiveItems       []LiveItem
	People          []Person
	Funding         []Funding
	Values          []Value
	License         License
	Locations       []Location
	Images          []Image
	Texts           []Text
	Social          []SocialInteract
}

// A ShowType says in which order apps present episodes.
type ShowType string

// The types of show.
const (
	Episodic ShowType = "episodic" // newest first
	Serial   ShowType = "serial"   // by number, which each full episode then needs
)

// An Owner is the person whom directories contact. The address is public.
type Owner struct {
	Name  string
	Email string
}

// Elements implements [feed.Extension].
func (sh Show) Elements(s feed.Scope) []feed.Element {
	sh.setDefaults(s)
	return bind.Write(s, sh.bind)
}

// ItemElements writes the duration and image of each item that has no [Episode].
func (sh Show) ItemElements(s feed.Scope) []feed.Element { return bind.Write(s, sh.writeItem) }

func (*Show) writeItem(n *bind.Node) {
	if !bind.Has[Episode](n.Scope.Item.Extensions) {
		bind.Temp(n, Episode{}).write(n)
	}
}

// Members marks a JSON Feed as expired if the show is Complete.
func (sh Show) Members(s feed.Scope) []feed.Member {
	if !sh.Complete || s.Item != nil {
		return nil
	}
	return []feed.Member{{Name: "expired", Value: json.RawMessage("true")}}
}

// Check reports the values that cannot be written, and every reason why a
// directory would refuse the show or one of its episodes.
func (sh Show) Check(s feed.Scope) []feed.Problem {
	given := sh
	sh.setDefaults(s)
	problems := bind.Check(s, "Show", sh.bind)
	if s.Channel == nil || s.Item != nil {
		return problems
	}
	return append(problems, checkShow(s, &given, &sh)...)
}

func (sh *Show) setDefaults(s feed.Scope) {
	c := s.Channel
	if c == nil {
		return
	}
	sh.Image = cmp.Or(strings.TrimSpace(sh.Image), c.Logo)
	if lacked, _ := bind.Find[omissions](c.Extensions); sh.GUID == "" && !lacked.guid {
		sh.GUID = defaultGUID(c)
	}
	if sh.Author == "" {
		var names []string
		for _, p := range c.Authors {
			// Repair puts these in place of a missing name.
			if p.Name != p.Email && p.Name != p.URL {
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
	if html := htmlDescription(n.Scope); html != "" {
		bind.String.Leaf(n, ns.None, "description", "", &html)
	}
	sh.bindITunes(n)
	sh.bindPodcast(n)
}

func (sh *Show) bindITunes(n *bind.Node) {
	bindArtwork(n, &sh.Image)
	bindCategories(n, &sh.Categories)
	trueOrFalse.Leaf(n, ns.ITunes, "explicit", "Explicit", &sh.Explicit)
	short.Leaf(n, ns.ITunes, "author", "Author", &sh.Author)
	n.Element(ns.ITunes, "owner", "Owner", func() {
		short.Leaf(n, ns.ITunes, "name", "Name", &sh.Owner.Name)
		bind.Email.Leaf(n, ns.ITunes, "email", "Email", &sh.Owner.Email)
	})
	short.Leaf(n, ns.ITunes, "title", "Title", &sh.Title)
	short.Leaf(n, ns.ITunes, "subtitle", "Subtitle", &sh.Subtitle)
	summary.Leaf(n, ns.ITunes, "summary", "Summary", &sh.Summary)
	bind.Words.Leaf(n, ns.ITunes, "keywords", "Keywords", &sh.Keywords)
	showType.Leaf(n, ns.ITunes, "type", "Type", &sh.Type)
	appleYes.Leaf(n, ns.ITunes, "complete", "Complete", &sh.Complete)
	appleYes.Leaf(n, ns.ITunes, "block", "Block", &sh.Block)
	bind.URL.Leaf(n, ns.ITunes, "new-feed-url", "NewFeedURL", &sh.NewFeedURL)
	short.Leaf(n, ns.ITunes, "applepodcastsverify", "AppleVerify", &sh.AppleVerify)
}

func (sh *Show) bindPodcast(n *bind.Node) {
	guid.Leaf(n, ns.Podcast, "guid", "GUID", &sh.GUID)
	n.Element(ns.Podcast, "locked", "", func() {
		bind.Email.Attr(n, "owner", "LockOwner", &sh.LockOwner)
		yesOrNo.Text(n, "Locked", &sh.Locked)
	})
	medium.Leaf(n, ns.Podcast, "medium", "Medium", &sh.Medium)
	bind.List(n, ns.Podcast, "block", "Blocks", &sh.Blocks, (*Block).bind)
	n.Element(ns.Podcast, "podping", "", func() {
		if n.Reading() { // the attribute is optional
			bind.Set(n, &sh.Podping, true)
		}
		bind.True.Attr(n, "usesPodping", "Podping", &sh.Podping)
	})
	n.Element(ns.Podcast, "updateFrequency", "UpdateFrequency", func() {
		sh.UpdateFrequency.bind(n)
	})
	n.Element(ns.Podcast, "publisher", "Publisher", func() { sh.Publisher.bindPublisher(n) })
	bind.List(n, ns.Podcast, "remoteItem", "RemoteItems", &sh.RemoteItems, (*RemoteItem).bind)
	bind.List(n, ns.Podcast, "trailer", "Trailers", &sh.Trailers, (*Trailer).bind)
	n.Element(ns.Podcast, "podroll", "", func() {
		bind.List(n, ns.Podcast, "remoteItem", "Podroll", &sh.Podroll, (*RemoteItem).bind)
	})
	common{
		&sh.People, &sh.Funding, &sh.Values, &sh.License,
		&sh.Locations, &sh.Images, &sh.Texts, &sh.Social,
	}.bind(n)
	bind.List(n, ns.Podcast, "liveItem", "LiveItems", &sh.LiveItems, (*LiveItem).bind)
}

// isList reports whether the show's medium is a list of other feeds or of their
// items. Such a feed has no episodes, and is not for Apple's directory.
func (sh *Show) isList() bool {
	m, ok := medium.Read(sh.Medium)
	return ok && (strings.HasSuffix(m, "L") || m == "mixed" || m == "publisher")
}
