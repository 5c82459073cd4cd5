package feed

import (
	"cmp"
	"slices"
	"time"

	"github.com/feed/feed/internal/uri"
	"github.com/feed/feed/internal/uuid"
)

// A repairer turns the caller's channel and items into copies that are fit
// to write in any format. It holds one item at a time, and copies a string
// or a slice only to change it.
type repairer struct {
	report
	format Format

	channel     Channel
	self        string    // the address to advertise: Self, or else the Handler's guess
	home        string    // Link, or else Self
	updated     time.Time // the channel's date; zero if nothing has one
	idSpace     uuid.UUID
	channelBase string

	item        Item
	base        string // what relative URLs are resolved against
	soundPerson Person // the last one who needed no repair

	ids idState
	ext extensionState
}

// Repaired returns the copy of the channel that the encoders see: its text is
// legal, its URLs are absolute, and every item has an ID. It fails if the
// channel has no title, or no absolute Link or Self.
//
// Extensions are left as they are. The copy may share slices with c.
func (c *Channel) Repaired() (*Channel, error) {
	var r repairer
	bare := *c
	bare.Extensions = nil
	if r.setChannel(&bare, "", time.Time{}); r.err != nil {
		return nil, r.err
	}
	r.planIDs(c.Items, false)
	out := r.channel
	out.Extensions, out.Items = c.Extensions, slices.Clone(c.Items)
	for i, it := range c.Items {
		it.Extensions = nil
		r.setItem(i, &it)
		r.item.Extensions = c.Items[i].Extensions
		out.Items[i] = r.item
	}
	return &out, nil
}

// setChannel repairs c. Newest is the latest date of any items that it does not hold.
func (r *repairer) setChannel(c *Channel, guessedSelf string, newest time.Time) {
	r.itemIndex, r.channel = -1, *c
	c = &r.channel

	if r.base = c.root(); r.base == "" {
		r.fail("no-link", "Link", "the channel needs an absolute Link or Self, such as https://example.com/, of at most 8 KiB; Link is %s", c.Link)
		r.base = "https://site.invalid/" // so that Check can go on
	}
	r.url("Link", &c.Link)
	r.url("Self", &c.Self)
	r.base = baseOf(c.Link, r.base)
	r.channelBase = r.base
	r.home, r.self = cmp.Or(c.Link, c.Self), cmp.Or(c.Self, guessedSelf)

	if r.string("Title", &c.Title); c.Title == "" {
		r.fail("no-title", "Title", "the channel needs a title")
	}
	r.string("ID", &c.ID)
	r.idSpace = idSpace(c)
	r.text("Description", &c.Description)
	r.language(&c.Language)
	r.string("Rights", &c.Rights)
	r.string("Generator", &c.Generator)
	r.url("Icon", &c.Icon)
	r.url("Logo", &c.Logo)
	c.Webmaster, _ = r.personAt(asWebmaster, c.Webmaster)
	r.date("Published", &c.Published)
	r.date("Updated", &c.Updated)
	if r.updated = c.Updated; r.updated.IsZero() && r.format != JSON {
		r.updated = firstDate(newestDate(newest, c.Items), c.Published)
	}
	if c.TTL < 0 {
		r.note(Warning, "negative", "TTL", "it is negative, so it is left out")
		c.TTL = 0
	}
	repairEach(r, "Authors", &c.Authors, (*repairer).person)
	repairEach(r, "Categories", &c.Categories, (*repairer).category)
	repairEach(r, "Hubs", &c.Hubs, (*repairer).hub)
	r.links(&c.Links, c.Link, r.self)
	r.extendChannel()
}

// setItem repairs the channel's index'th item.
func (r *repairer) setItem(index int, given *Item) {
	r.itemIndex, r.item = index, *given
	it := &r.item

	r.base = r.channelBase
	r.url("Link", &it.Link)
	r.base = baseOf(it.Link, r.base)
	r.string("ID", &it.ID)
	r.string("Title", &it.Title)
	r.text("Summary", &it.Summary)
	r.text("Content", &it.Content)
	r.date("Published", &it.Published)
	r.date("Updated", &it.Updated)
	r.url("Image", &it.Image)
	r.url("Comments", &it.Comments)
	r.url("CommentsFeed", &it.CommentsFeed)
	repairEach(r, "Authors", &it.Authors, (*repairer).person)
	if len(it.Categories)+len(it.Enclosures)+len(it.Links) > 0 {
		repairEach(r, "Categories", &it.Categories, (*repairer).category)
		repairEach(r, "Enclosures", &it.Enclosures, (*repairer).enclosure)
		r.links(&it.Links, it.Link, "")
	}
	if s := &it.Source; !s.isZero() {
		r.string("Source.ID", &s.ID)
		r.string("Source.Title", &s.Title)
		r.url("Source.Link", &s.Link)
		r.url("Source.Self", &s.Self)
	}
	if it.ID == "" {
		it.ID = r.derivedID(index, given)
	}
	r.extendItem()
}

// repairEach repairs the elements of a list and drops those not to be kept.
// It never writes to the list's array.
func repairEach[T comparable](r *repairer, name string, list *[]T, repair func(*repairer, T) (_ T, keep bool)) {
	given := *list
	if len(given) == 0 {
		return
	}
	copied := false
	if r.list = name; r.checking {
		r.kept[name] = r.kept[name][:0]
	}
	for i, old := range given {
		r.listIndex = i
		v, keep := repair(r, old)
		if !copied && (!keep || v != old) {
			*list, copied = slices.Clip(given[:i]), true
		}
		if copied && keep {
			*list = append(*list, v)
		}
		if keep && r.checking {
			r.kept[name] = append(r.kept[name], i)
		}
	}
	r.list = ""
}

// root returns whichever of Link and Self is absolute, and so the base of the
// other, or "" if neither is.
func (c *Channel) root() string {
	return baseOf(resolve("", c.Link), baseOf(resolve("", c.Self), ""))
}

// base returns what the channel's other relative URLs are resolved against.
func (c *Channel) base() string {
	root := c.root()
	return baseOf(resolve(root, c.Link), root)
}

// maxBase is about the longest URL that web servers accept. A base is copied
// into each relative URL, so without a bound the output would be quadratic.
const maxBase = 8 << 10

// baseOf returns link if it can be a base for relative URLs, or else outer.
func baseOf(link, outer string) string {
	if len(link) <= maxBase && uri.HasHost(link) {
		return link
	}
	return outer
}

// newestDate returns the latest of newest and the dates of the items.
func newestDate(newest time.Time, items []Item) time.Time {
	for i := range items {
		for _, t := range [...]*time.Time{&items[i].Published, &items[i].Updated} {
			if t.Unix() > newest.Unix() && isDate(*t) {
				newest = *t
			}
		}
	}
	return newest
}
