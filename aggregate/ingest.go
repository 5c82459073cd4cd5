package aggregate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/uri"
)

// ingest returns the state of a source with the items of a fetched feed.
func (a *Aggregator) ingest(s *source, resp *feedread.Response, seen time.Time) (state, error) {
	if slices.ContainsFunc(resp.Problems, func(p feed.Problem) bool { return p.Code == codes.CutItem && p.Path != "" }) {
		resp.Channel.Items = resp.Channel.Items[:len(resp.Channel.Items)-1] // its end is missing
	}
	report := new(report)
	clipExtensions(resp.Channel, report)
	resp.FillFromModules()
	c, err := selectItems(resp.Channel, a.quota(), report).Repaired()
	if err != nil {
		return state{}, fmt.Errorf("aggregate: %w", err)
	}
	address := cmp.Or(resp.Validators.Feed, resp.MovedTo, s.address())
	urls := s.urls(address, resp.Validators.Feed != "", resp.URL)
	cleaner, err := newCleaner(urls, c.Link, s.Public, report)
	if err != nil {
		return state{}, fmt.Errorf("aggregate: %w", err)
	}
	origin := cleaner.origin(c, address)

	space := s.space()
	isBacklog := s.archive == nil || len(c.Items) > 1 && s.awaitsBacklog()
	var drafts []draft
	for _, r := range records(c, origin) {
		p := newPost(r, space)
		p.Seen, p.Backlog = seen, isBacklog && r.date().IsZero()
		drafts = append(drafts, draft{p, r})
	}
	if isCutOff(resp) {
		drafts = appendMissing(drafts, s)
	}

	next := s.state
	next.Settings = s.settings()
	next.Name, next.Site = strings.Clone(origin.Title), strings.Clone(origin.Link) // or they would keep the document
	next.TTL = int(min(resp.Channel.TTL, maxTTL) / time.Second)
	if s.File != "" {
		next.TTL = 0
	}
	if next.archive, next.Posts, err = a.pack(s, drafts, cleaner, a.quota()); err != nil {
		return state{}, fmt.Errorf("aggregate: %w", err)
	}
	tokens := urls.tokens()
	for _, d := range drafts {
		if p := d.post; p.ID != d.record.ID || tokens.text(p.ID) != p.ID { // not global, or it held a secret
			p.ID = p.Key
		}
	}
	report.tooFew = len(next.Posts) < a.config.Limit
	next.Problems = append(readProblems(resp.Problems, cleaner.secrets), report.problems(s.Public)...)
	return next, nil
}

// awaitsBacklog reports whether a source's responses so far have been empty or cut off.
func (s *source) awaitsBacklog() bool {
	isNews := func(p *post) bool { return !p.Backlog }
	return len(s.Posts)+len(s.Left) == 0 || slices.ContainsFunc(s.Problems, isCut) && !slices.ContainsFunc(s.Posts, isNews)
}

func isCutOff(resp *feedread.Response) bool { return slices.ContainsFunc(resp.Problems, isCut) }

// isCut reports whether a problem means that the end of a document was not read.
func isCut(p feed.Problem) bool { return p.Code == codes.CutOff || p.Code == codes.BadJSON }

// appendMissing adds the stored items of a source that are not among the
// drafts. A document that is cut off says nothing about those.
func appendMissing(drafts []draft, s *source) []draft {
	present := map[string]bool{}
	for _, d := range drafts {
		present[d.post.Key], present[d.post.Detail] = true, true
	}
	isMissing := func(i int) bool { return !present[s.Posts[i].Key] && !present[s.Posts[i].Detail] }
	mustUnpack(s.archive, isMissing, func(i int, r *record) {
		drafts = append(drafts, draft{&post{Key: s.Posts[i].Key, Detail: s.Posts[i].Detail}, r})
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
	ratings := appendRatings(nil, elementsOf(c.Extensions))
	repeated := map[content]bool{}
	var list []*record
	for _, it := range c.Items {
		key := content{it.ID, it.Link, it.Title, firstURL(it.Enclosures), it.Published.Unix(), it.Summary, it.Content}
		if repeated[key] {
			continue
		}
		repeated[key] = true

		// Only the listed feed is known to be a source. Any other is the item's own claim.
		r := newRecord(it)
		if via := cmp.Or(it.Source.Self, it.Source.Link); via != "" {
			r.Links = append(slices.Clip(r.Links), feed.Link{Rel: "via", URL: via, Title: it.Source.Title})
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
		list = append(list, r)
	}
	return list
}

func isRating(el feed.Element) bool { return el.Space.URI == ns.Media.URI && el.Name == "rating" }

// appendRatings appends the first few distinct ratings among elements and their children.
func appendRatings(ratings, elements []feed.Element) []feed.Element {
	for _, el := range elements {
		isSame := func(other feed.Element) bool { return other.Text == el.Text && slices.Equal(other.Attrs, el.Attrs) }
		if !isRating(el) {
			ratings = appendRatings(ratings, el.Children)
		} else if len(ratings) < 10 && !slices.ContainsFunc(ratings, isSame) {
			ratings = append(ratings, el)
		}
	}
	return ratings
}

// origin returns the Source of the items of a channel that is at an address.
func (c *cleaner) origin(channel *feed.Channel, address string) feed.Source {
	r := record{Source: feed.Source{Title: channel.Title, Link: channel.Link, Self: uri.WithoutUser(address)}}
	if r.Source.Self != address { // it is of no use without its password
		r.Source.Self = ""
		c.report.add(withheld, feedURL)
	}
	c.clean(&r)
	if id := c.id(channel.ID); isGlobal(id) && id == channel.ID {
		if !uri.IsWeb(id) || c.public || isPlain(id, r.Source.Link) {
			r.Source.ID = id
		}
	}
	return r.Source
}
