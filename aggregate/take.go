package aggregate

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/uri"
)

// What is kept of one source: its newest items, up to both of these. A Limit
// that is higher raises the first.
const (
	maxItems = 1000
	maxBytes = 16 << 20
)

// maxText bounds a summary or a content. One that is longer is left out, so
// that no source can make the merged feed too large for its readers.
const maxText = 1 << 20

var errCutOff = errors.New("aggregate: the feed is cut off, so its last whole copy stands")

// take puts the items of a fetched feed in the next state of its source.
func (a *Aggregator) take(s *source, next *state, resp *feedread.Response, seen time.Time) error {
	isCutOff := func(p feed.Problem) bool { return p.Code == "cut-off" }
	if len(resp.Channel.Items) < len(s.Posts) && slices.ContainsFunc(resp.Problems, isCutOff) {
		return errCutOff
	}
	resp.FillFromModules()
	c, items, err := repaired(resp.Channel, max(maxItems, a.config.Limit))
	if err != nil {
		return fmt.Errorf("aggregate: %w", err)
	}

	// A page that is listed is not hidden: it is the site, and its feed is the source.
	address := cmp.Or(resp.Validators.Feed, resp.MovedTo, s.MovedTo, s.URL)
	secrets := secretsOf(s.URL, address, resp.URL).hiding(address, resp.URL)
	if resp.Validators.Feed == "" {
		secrets = secrets.hiding(s.URL)
	}
	origin := feed.Source{Title: c.Title, Link: c.Link}
	if isPlainAddress(address) {
		origin.Self = address
	}
	if isGlobal(c.ID) && (!uri.IsWeb(c.ID) || isPlainAddress(c.ID)) {
		origin.ID = c.ID
	}
	if next.archive, next.Posts, err = a.pack(s, records(items, origin, c.Authors), secrets); err != nil {
		return fmt.Errorf("aggregate: %w", err)
	}
	for _, p := range next.Posts {
		p.Seen = seen
	}
	next.Name, next.Site = secrets.scrub(c.Title), secrets.scrub(c.Link)
	next.TTL = int(min(c.TTL, maxTTL) / time.Second)
	return nil
}

// records returns the records of a source's items, each once.
func records(items []feed.Item, origin feed.Source, authors []feed.Person) (list []record) {
	type said struct {
		id, link, title, file string
		date                  int64
		summary, content      feed.Text
	}
	repeated := map[said]bool{}
	for _, it := range items {
		key := said{it.ID, it.Link, it.Title, fileOf(&it), it.Published.Unix(), it.Summary, it.Content}
		if repeated[key] {
			continue
		}
		repeated[key] = true

		// Only the listed feed is known to be a source. Any other is the item's own claim.
		if via := cmp.Or(it.Source.Self, it.Source.Link); via != "" {
			it.Links = append(slices.Clip(it.Links), feed.Link{Rel: "via", URL: via, Title: it.Source.Title})
		}
		if it.Source = origin; len(it.Authors) == 0 {
			it.Authors = authors
		}
		list = append(list, newRecord(it))
	}
	return list
}

func fileOf(it *feed.Item) string {
	if len(it.Enclosures) == 0 {
		return ""
	}
	return it.Enclosures[0].URL
}

// repaired returns a channel and its newest items as an encoder would write
// them: with legal text, absolute URLs and an ID each.
func repaired(given *feed.Channel, limit int) (*feed.Channel, []feed.Item, error) {
	var seen witness
	c := *given
	c.Items, c.Extensions = newest(given, limit), []feed.Extension{&seen}
	extensions := make([][]feed.Extension, len(c.Items))
	for i := range c.Items {
		extensions[i], c.Items[i].Extensions = c.Items[i].Extensions, nil
	}
	if err := (feed.Encoder{Format: feed.RSS2, Compact: true}).Encode(io.Discard, &c); err != nil {
		return nil, nil, err
	}
	for i := range seen.items {
		seen.items[i].Extensions = extensions[i]
	}
	return seen.channel, seen.items, nil
}

// A witness is an extension that writes nothing, and keeps what it is shown.
type witness struct {
	channel *feed.Channel
	items   []feed.Item
}

func (w *witness) Elements(s feed.Scope) []feed.Element {
	w.channel = s.Channel
	return nil
}

func (w *witness) ItemElements(s feed.Scope) []feed.Element {
	w.items = append(w.items, *s.Item)
	return nil
}

// newest returns the items to keep of a channel, in its own order, having
// removed from c the texts that are too long.
func newest(c *feed.Channel, limit int) (kept []feed.Item) {
	order := make([]int, len(c.Items))
	for i := range order {
		order[i] = i
		for _, t := range []*feed.Text{&c.Items[i].Summary, &c.Items[i].Content} {
			if len(sourceOf(*t)) > maxText {
				*t = feed.Text{}
			}
		}
	}
	slices.SortStableFunc(order, func(i, j int) int { return dateOf(&c.Items[j]).Compare(dateOf(&c.Items[i])) })

	// Each item gets a copy of these.
	shared := len(c.ID) + len(c.Title) + len(c.Link)
	for _, p := range c.Authors {
		shared += 50 + len(p.Name) + len(p.Email) + len(p.URL)
	}
	room, n := maxBytes, 0
	for _, i := range order {
		if size := shared + sizeOf(&c.Items[i], len(c.Link)+len(c.Self)); size <= room && n < limit {
			order[n], room, n = i, room-size, n+1
		}
	}
	slices.Sort(order[:n])
	for _, i := range order[:n] {
		kept = append(kept, c.Items[i])
	}
	return kept
}

// sizeOf bounds the size of an item once its URLs are absolute, given the length of the channel's.
func sizeOf(it *feed.Item, base int) int {
	size, urls := len(it.Title), len(it.Authors)+len(it.Enclosures)+len(it.Links)
	for _, t := range []feed.Text{it.Summary, it.Content} {
		s := sourceOf(t)
		size += len(s)
		if urls += strings.Count(s, "="); strings.Contains(s, "set") || strings.Contains(s, "SET") {
			urls += strings.Count(s, ",") // srcset
		}
	}
	return size + urls*(len(it.Link)+base)
}

// sourceOf returns the string that t was made from.
func sourceOf(t feed.Text) string {
	if t.IsHTML() {
		return t.HTML()
	}
	return t.Plain()
}

func dateOf(it *feed.Item) time.Time {
	if it.Published.IsZero() {
		return it.Updated
	}
	return it.Published
}
