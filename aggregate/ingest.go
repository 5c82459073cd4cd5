package aggregate

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/problems"
	"github.com/feed/feed/internal/syntax/mediatype"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/uri"
)

// ingest returns the state of a source with the items of a fetched feed.
func (a *Aggregator) ingest(
	s *subscription, resp *feedread.Response, d *download, seen time.Time,
) (state, error) {
	if max(len(s.feedURL(resp)), len(resp.URL)) > maxURL {
		return state{}, errors.New("aggregate: the feed's URL is too long")
	}
	rep, q := report{}, a.quota()
	c, err := repair(resp.Result, q, rep)
	if base, token := cutAtToken(resp.URL, s.URL); token != "" && err == nil {
		// Relative URLs now have a token from a redirect's target, so the feed is read
		// again. IDs must not change, so they stay; drafts replaces any that has the token.
		first := c.Items
		clear(rep)
		if err = d.parse(resp, base, s.Charset); err == nil {
			c, err = repair(resp.Result, q, rep)
		}
		for i := 0; err == nil && i < min(len(first), len(c.Items)); i++ {
			c.Items[i].ID = first[i].ID
		}
	}
	if err != nil {
		return state{}, fmt.Errorf("aggregate: %w", err)
	}
	origin := feed.Source{ID: c.ID, Title: c.Title, Link: c.Link, Self: resp.Validators.Feed}
	origin = s.origin(origin, resp.URL, rep)
	drafts := s.drafts(records(c, origin), resp, q, seen)

	next := s.state
	next.ReadAs, next.Quota = s.Charset, q
	// Without copies, these would keep the whole document in memory.
	next.Name, next.Site = strings.Clone(origin.Title), strings.Clone(origin.Link)
	next.TTL = int(min(resp.Channel.TTL, maxTTL) / time.Second)
	if s.File != "" {
		next.TTL = 0
	}
	if next.archive, next.Posts, err = a.pack(s, drafts, q, rep); err != nil {
		return state{}, fmt.Errorf("aggregate: %w", err)
	}
	isFull := len(next.Posts) >= a.config.Limit
	next.Problems = append(readProblems(resp.Problems), rep.problems(isFull)...)
	return next, nil
}

// repair returns a repaired channel with the newest whole items of a feed.
func repair(res *feedread.Result, q quota, rep report) (*feed.Channel, error) {
	isPartial := func(p feed.Problem) bool { return p.Code == codes.CutItem && p.Path != "" }
	if slices.ContainsFunc(res.Problems, isPartial) {
		res.Channel.Items = res.Channel.Items[:len(res.Channel.Items)-1] // its end is missing
	}
	clipExtensions(res.Channel, rep)
	res.FillFromModules()
	return selectItems(res.Channel, q.Items, rep).Repaired()
}

// feedURL returns where the feed of a response stays, whatever temporary redirect it had.
func (s *subscription) feedURL(resp *feedread.Response) string {
	return cmp.Or(resp.Validators.Feed, resp.MovedTo, s.address())
}

// drafts gives each record of a response the post that it gets if it is new.
func (s *subscription) drafts(
	list []*record, resp *feedread.Response, q quota, seen time.Time,
) []draft {
	space, feeds := s.space(), []string{resp.URL, s.feedURL(resp)}
	if resp.Validators.Feed == "" {
		feeds = append(feeds, s.URL) // it is not a page
	}
	credentials := credentialsOf(s.URL, feeds...)
	_, token := cutAtToken(resp.URL, s.URL)
	isBacklog := s.archive == nil || (len(list) > 1 && s.awaitsBacklog())
	if s.Quota != q && problems.Has(s.Problems, codes.TooManyItems) && len(s.Posts) > 0 {
		// What a lower limit left out is not news.
		isBacklog, seen = true, s.Posts[len(s.Posts)-1].Seen
	}
	var drafts []draft
	for _, r := range list {
		p := newPost(r, space)
		p.Seen, p.Backlog = seen, isBacklog && r.date().IsZero()
		isFromTarget := token != "" && strings.Contains(p.ID, token) && p.ID != r.Link
		if p.ID != p.Key && (isFromTarget || credentials.areIn(p.ID)) {
			p.ID = p.Key
		}
		// Atom has no way to say that an ID is the permalink, but many feeds mean that.
		isAtom := resp.Format == feed.Atom || resp.Format == feed.Atom03
		if isAtom && !uri.IsWeb(r.Link) && uri.IsWeb(p.ID) {
			r.Link = uri.Resolve("", p.ID)
		}
		drafts = append(drafts, draft{p, r})
	}
	if isCutOff(resp) {
		return appendMissing(drafts, s)
	}
	return drafts
}

// awaitsBacklog reports whether a source's responses so far have been empty or cut off.
func (s *subscription) awaitsBacklog() bool {
	hasNews := slices.ContainsFunc(s.Posts, func(p *post) bool { return !p.Backlog })
	return len(s.Posts)+len(s.Left) == 0 || (problems.CutOff(s.Problems) != nil && !hasNews)
}

func isCutOff(resp *feedread.Response) bool { return problems.CutOff(resp.Problems) != nil }

// appendMissing adds the stored items of a source that are not among the
// drafts. A document that is cut off says nothing about those.
func appendMissing(drafts []draft, s *subscription) []draft {
	present := map[string]bool{}
	for _, d := range drafts {
		present[d.post.Key], present[d.post.Detail] = true, true
	}
	isMissing := func(i int) bool { return !present[s.Posts[i].Key] && !present[s.Posts[i].Detail] }
	mustUnpack(s.archive, isMissing, func(i int, r *record) {
		p := &post{Key: s.Posts[i].Key, Detail: s.Posts[i].Detail} // inherit restores the rest
		p.setDates(r)
		drafts = append(drafts, draft{p, r})
	})
	return drafts
}

// records returns the records of a repaired channel's items, without exact repeats.
func records(c *feed.Channel, origin feed.Source) []*record {
	type content struct {
		id, link, title, file string
		date                  int64
		summary, content      feed.Text
	}
	elements := elementsOf(c.Extensions)
	ratings := appendRatings(nil, elements)
	artwork, explicit := findITunes(elements, "image"), findITunes(elements, "explicit")
	repeated := map[content]bool{}
	var list []*record
	for _, it := range c.Items {
		key := content{
			it.ID, it.Link, it.Title, firstURL(it.Enclosures),
			it.Published.Unix(), it.Summary, it.Content,
		}
		if repeated[key] {
			continue
		}
		repeated[key] = true

		// Only the listed feed is known to be a source. Any other is the item's own claim.
		r := newRecord(it)
		if via := cmp.Or(it.Source.Self, it.Source.Link); via != "" {
			link := feed.Link{Rel: "via", URL: withoutCredentials(via), Title: it.Source.Title}
			r.Links = append(slices.Clip(r.Links), link)
		}
		r.Source = origin

		// What the channel says of all its items must travel with each.
		r.Language = cmp.Or(r.Language, c.Language)
		if len(r.Authors) == 0 {
			r.Authors = c.Authors
		}
		// Its picture may come from a rated element that is not kept.
		if r.Image != "" && !slices.ContainsFunc(r.Elements, isRating) {
			r.Elements = append(r.Elements, appendRatings(nil, r.Elements)...)
		}
		if !slices.ContainsFunc(r.Elements, isRating) {
			r.Elements = append(r.Elements, ratings...)
		}
		if isEpisode(r) && explicit != nil && findITunes(r.Elements, "explicit") == nil {
			r.Elements = append(r.Elements, *explicit)
		}
		if isEpisode(r) && artwork != nil && r.Image == "" {
			r.Image, r.Elements = attr(artwork.Attrs, "href"), append(r.Elements, *artwork)
		}
		list = append(list, r)
	}
	return list
}

// isEpisode reports whether an item has a file other than its picture.
func isEpisode(r *record) bool {
	return len(r.Enclosures) > 0 && !mediatype.IsImage(r.Enclosures[0].Type)
}

// findITunes returns the first iTunes element of a name, or nil.
func findITunes(elements []feed.Element, name string) *feed.Element {
	for i, el := range elements {
		if el.Space.URI == ns.ITunes.URI && el.Name == name {
			return &elements[i]
		}
	}
	return nil
}

func isRating(el feed.Element) bool { return el.Space.URI == ns.Media.URI && el.Name == "rating" }

// appendRatings appends the first few distinct ratings among elements and their children.
func appendRatings(ratings, elements []feed.Element) []feed.Element {
	for _, el := range elements {
		isSame := func(r feed.Element) bool {
			return r.Text == el.Text && slices.Equal(r.Attrs, el.Attrs)
		}
		if !isRating(el) {
			ratings = appendRatings(ratings, el.Children)
		} else if len(ratings) < 10 && !slices.ContainsFunc(ratings, isSame) {
			ratings = append(ratings, el)
		}
	}
	return ratings
}

// origin returns the Source to publish with the items of a feed, given what is known of it.
// Its Self is the address that a listed page announced, if any. Final is where it was found
// in the end. Public applies only to the listed URL, so a redirect's target is left out.
func (s *Source) origin(given feed.Source, final string, rep report) feed.Source {
	publishable := func(url string) string {
		if url == uri.WithoutUser(final) && final != cmp.Or(given.Self, s.URL) {
			return ""
		}
		return withoutCredentials(url)
	}
	o := feed.Source{
		Title: rep.short(given.Title),
		Link:  rep.url(publishable(given.Link), "link"),
		Self:  rep.url(withoutCredentials(cmp.Or(given.Self, s.URL)), "link"),
	}
	if uri.MayBePrivate(given.Self) {
		o.Self = ""
	}
	if isGlobal(given.ID) && publishable(given.ID) == given.ID {
		o.ID = rep.id(given.ID)
	}
	return o
}

// cutAtToken returns the first segment of an address's path that may be a token, if any,
// and what comes before it. Those in the listed URL do not count, since Public covers them.
func cutAtToken(address, listed string) (before, token string) {
	listed += " " + uri.Resolve("", listed) // in both spellings
	shown := strings.Split(uri.Redact(address), "/")
	for i, segment := range strings.Split(uri.WithoutQuery(address), "/") {
		if segment != shown[i] && !strings.Contains(listed, segment) {
			return before, segment
		}
		before += segment + "/"
	}
	return address, ""
}

// withoutCredentials returns a URL without its user, password and parameters named like a token.
func withoutCredentials(url string) string {
	return uri.WithoutParams(uri.WithoutUser(url), uri.IsCredential)
}
