package feedread

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/bind"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/fieldpath"
	"github.com/feed/feed/internal/problems"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/uri"
	"github.com/feed/feed/podcast"
)

// MoveOptions say where [Client.Move] takes a feed.
type MoveOptions struct {
	Self   string      // the URL that the copy will be served at; it may be empty
	Format feed.Format // the format that it will be written in; if zero, the original's

	// OnePage makes a plain conversion of one document. Other pages are left out,
	// and an ID that Format forbids is replaced by a UUID, each with a warning.
	OnePage bool

	// MaxPages limits the number of pages. If zero, it is 1,000.
	MaxPages int

	// Progress, if set, is told before each request how many pages have been
	// read, and how many are known of.
	Progress func(done, total int)
}

// Move returns a copy of a feed that can replace it without its subscribers
// noticing. Old is what Fetch returned, and is not changed. For a file, it needs
// only the Result, and the URL that the file is served at if that is known.
//
// The copy has the items of every page that next and prev-archive links lead to,
// with their IDs. A show gets the podcast:guid of its old address. Nothing in the
// copy leads to the old feed or its hubs, or repeats the password that it was
// fetched with. Move fails if a page does, or if the format is a new one that
// cannot hold an ID.
//
// Write the result's Channel in its Format. Its Problems say what was repaired
// and what that format cannot carry; none is more than a warning.
func (c *Client) Move(ctx context.Context, old *Response, opts MoveOptions) (*Result, error) {
	switch {
	case old == nil || old.Result == nil:
		return nil, errors.New("feedread: there is no feed to move; fetch it with no Validators")
	case opts.Self != "" && absolute(opts.Self) == "":
		return nil, errors.New("feedread: MoveOptions.Self must be an absolute URL")
	case lacksBase(old):
		return nil, errors.New("feedread: the feed does not say which site it belongs to; " +
			"give the URL that it is served at with Parser.Base")
	}
	m := &move{Result: old.clone(), oldURLs: map[string]bool{}}
	m.self = uri.WithoutUser(absolute(opts.Self))
	to := cmp.Or(opts.Format, old.Format)
	if err := m.addPages(ctx, c, old, opts); err != nil {
		return nil, err
	}

	// The order matters: the GUID and the IDs depend on the old addresses.
	m.Channel.Self = cmp.Or(m.Channel.Self, old.Requested, old.URL)
	guid, isShow := podcast.GUIDOf(m.Channel)
	m.Channel.Self = old.Channel.Self
	if to != old.Format {
		m.FillFromModules()
	}
	m.pinSite(to)
	if lost := m.pinIDs(to, isShow); lost != "" && !opts.OnePage {
		return nil, fmt.Errorf("feedread: %v cannot hold the ID %.80q, so subscribers would see "+
			"the item again; keep the feed's format", to, uri.RedactAll(lost))
	}
	m.removeOldFeed()
	m.removePassword(cmp.Or(old.given, old.URL))
	m.Problems = append(m.Problems, m.Conform(to)...)
	if to == feed.RSS2 {
		m.keepShowNotes()
	}
	if isShow && to != feed.JSON {
		m.pinGUID(guid)
	}
	if to != old.Format {
		m.Format, m.Version = to, versions[to]
	}
	m.Channel.TieExtensions() // those that were added here
	m.addChecks()
	return m.Result, nil
}

// lacksBase reports whether the reader had to supply the feed's site, and either
// found none or would resolve relative URLs against a guess.
func lacksBase(r *Response) bool {
	isGuess := r.URL == "" && r.Channel.Self == "" && problems.Has(r.Problems, codes.NoLink)
	return uri.Hostname(r.Channel.Link) == "feed.invalid" ||
		(isGuess && problems.Has(r.Problems, codes.RelativeURL))
}

// versions has the Version of what each format writes.
var versions = map[feed.Format]string{
	feed.RSS1: "rss1.0", feed.RSS2: "rss2.0", feed.Atom03: "atom0.3", feed.Atom: "atom1.0",
	feed.JSON: "json1.1",
}

// clone returns a copy whose fields and lists can be edited without changing r.
func (r *Result) clone() *Result {
	c := *r
	c.Problems, c.ItemLines = slices.Clone(r.Problems), slices.Clip(r.ItemLines)
	c.Channel = new(*r.Channel)
	ch := c.Channel
	ch.Authors, ch.Categories = slices.Clone(ch.Authors), slices.Clone(ch.Categories)
	ch.Links, ch.Extensions = slices.Clone(ch.Links), slices.Clone(ch.Extensions)
	ch.Items = slices.Clone(ch.Items)
	for i := range ch.Items {
		it := &ch.Items[i]
		it.Authors, it.Categories = slices.Clone(it.Authors), slices.Clone(it.Categories)
		it.Links, it.Extensions = slices.Clone(it.Links), slices.Clone(it.Extensions)
		it.Enclosures = slices.Clone(it.Enclosures)
	}
	return &c
}

// A move is a copy of a feed that is being prepared for its new address.
type move struct {
	*Result
	self    string          // the new address, or ""
	oldURLs map[string]bool // the addresses of the old feed and its pages; see uri.Key
}

func (m *move) warn(code, path, message string) {
	m.Problems = append(m.Problems, feed.Problem{
		Severity: feed.Warning, Code: code, Path: path, Message: message, Line: m.Line(path),
	})
}

// pinIDs gives each item that has no ID the value that subscribers know it by:
// an episode's file, or else the link as the original spelt it. The encoder would
// use the escaped link, or derive an ID from addresses that are about to change.
// It returns an ID that the format will replace, if there is one.
func (m *move) pinIDs(to feed.Format, isShow bool) (lost string) {
	c := m.Channel
	knownBy := func(it *feed.Item) string {
		if it.ID == "" && isShow && len(it.Enclosures) > 0 {
			return it.Enclosures[bind.MainEnclosure(it.Enclosures)].URL
		}
		return cmp.Or(it.ID, it.Link)
	}
	uses := map[string]int{}
	for i := range c.Items {
		uses[knownBy(&c.Items[i])]++
	}
	scope := feed.Scope{Format: to, Channel: c}
	verbatim, hasVerbatim := idElements[to]
	for i := range c.Items {
		it := &c.Items[i]
		id := knownBy(it)
		switch isKept := scope.ID(id) == id; {
		case isKept && it.ID != "":
		case isKept && uses[id] == 1 && uri.HasHost(id):
			it.ID = id
		case hasVerbatim && to == m.Format && (it.ID != "" || to == feed.RSS2):
			verbatim.Text = it.ID
			it.Extensions = append(it.Extensions, verbatim)
		default:
			lost = cmp.Or(lost, it.ID)
		}
	}
	return lost
}

// idElements has the elements that keep an item's ID as the original had it,
// where the encoder would write a UUID that subscribers have not seen: an ID
// that Atom forbids, such as "42", or in RSS 2.0 none at all.
var idElements = map[feed.Format]feed.Element{
	feed.RSS2:   {Name: "guid"},
	feed.Atom:   {Space: ns.Atom, Name: "id"},
	feed.Atom03: {Space: ns.Atom03, Name: "id"},
}

// pinGUID gives a show its podcast:guid, unless it has one.
func (m *move) pinGUID(guid string) {
	c := m.Channel
	switch given, _ := podcast.GUIDOf(&feed.Channel{Extensions: c.Extensions}); {
	case given != "":
	case guid != "":
		el := feed.Element{Space: ns.Podcast, Name: "guid", Text: guid}
		c.Extensions = append(c.Extensions, el)
	case m.self != "":
		m.warn(codes.PodcastGUID, "Show.GUID", "the show has no podcast:guid and its old address "+
			"is unknown, so directories may take the copy for another show; give that address")
	}
}

// keepShowNotes keeps the HTML in a podcast's description. RSS 2.0 has only
// plain text there, so the encoder would flatten it, but Apple allows markup.
func (m *move) keepShowNotes() {
	c := m.Channel
	hasAppleTags := slices.ContainsFunc(c.Extensions, func(x feed.Extension) bool {
		el, _ := x.(feed.Element)
		return el.Space.URI == ns.ITunes.URI
	})
	if hasAppleTags && c.Description.IsHTML() {
		notes := feed.Element{Name: "description", Text: c.Description.HTML()}
		c.Extensions = append(c.Extensions, notes)
	}
}

// addChecks adds the problems of writing the copy. One problem names all the
// extensions that are not carried, since every item may have them.
func (m *move) addChecks() {
	var found []feed.Problem
	lost, isGarbled := map[string]bool{}, problems.Has(m.Problems, codes.DoubleEncoded)
	for _, p := range m.Channel.Check(m.Format) {
		_, field := fieldpath.Split(p.Path)
		if p.Code == codes.NotCarried && field == "ID" && p.Path != field {
			p.Severity = feed.Warning // subscribers will see the item again
		}
		if p.Code == codes.DoubleEncoded && isGarbled {
			continue // the reader has reported it, for the whole document
		}
		isForNewFeeds := p.Code == codes.NoSelf || p.Code == codes.BareID
		if name := m.extensionAt(p.Path); p.Code == codes.NotCarried && name != "" {
			lost[name] = true
		} else if !isForNewFeeds {
			p.Line = m.Line(p.Path)
			found = append(found, p)
		}
	}
	m.Problems = problems.Merge(m.Problems, problems.Check{Found: found})
	if names := slices.Sorted(maps.Keys(lost)); len(names) > 0 {
		m.Problems = append(m.Problems, feed.Problem{
			Severity: feed.Info, Code: codes.NotCarried, Path: "Extensions", Line: m.ChannelLine,
			Message: "the format cannot carry " + strings.Join(names, ", "),
		})
	}
	for i, p := range m.Problems {
		m.Problems[i].Severity = min(p.Severity, feed.Warning) // an error would suggest failure
	}
	problems.Sort(m.Problems)
}

// extensionAt returns the name of the element or member at a problem's path, or "".
func (m *move) extensionAt(path string) string {
	item, field := fieldpath.Split(path)
	i, inner := fieldpath.Cut(field, "Extensions")
	if i < 0 || inner != "" {
		return ""
	}
	list := m.Channel.Extensions
	if item >= 0 {
		list = m.Channel.Items[item].Extensions
	}
	switch x := list[i].(type) {
	case feed.Element:
		return strings.TrimPrefix(x.Space.Prefix+":"+x.Name, ":")
	case feed.Member:
		return x.Name
	}
	return ""
}
