package feed

import (
	"cmp"
	"slices"
	"time"

	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/dates"
	"github.com/feed/feed/internal/syntax/uri"
)

// A head is all that a format writes before the items: a repaired channel,
// with a default for each field that the format requires and the channel lacks.
type head struct {
	Channel
	compact bool // the document has no indentation

	// In RSS 1.0, the distinct IRIs of the channel, its logo and each item.
	about, logoAbout string
	itemAbouts       []string
}

// newHead returns the head of a repaired channel in format f. Its Updated is
// the given date, and its Self is the guess if there is one.
func newHead(c *Channel, f Format, guessedSelf string, date time.Time, ids *itemIDs, at place) head {
	h := head{Channel: *c}
	h.setAddress(guessedSelf)
	h.Updated = date
	if c.Link == "" && c.Self != "" && f != Atom && f != JSON {
		at.note(Info, codes.Missing, "Link", "this format needs a link to the site, so Self is used")
		h.Link = c.Self
	}
	if f == RSS1 || f == RSS2 {
		h.Description = Plain(chars.Clean(c.Description.Plain()))
		if chars.IsBlank(h.Description.s) {
			at.note(Info, codes.Missing, "Description", "this format needs a description, so the title is used")
			h.Description = Plain(c.Title)
		}
	}
	if f == RSS1 {
		h.itemAbouts = ids.distinctIRIs()
		h.about = c.Link
		if c.Self != "" {
			h.about = h.Self
		}
		h.about = ids.unique(h.about)
		h.logoAbout = ids.unique(c.Logo)
	}
	if f != Atom03 && f != Atom {
		return h
	}
	h.ID = channelIRI(c)
	if date.IsZero() {
		at.note(Info, codes.Missing, "Updated", "this format needs a date and nothing has one, so the Unix epoch is used")
		h.Updated = time.Unix(0, 0)
	}
	if len(c.Authors) == 0 {
		if at.checking && slices.ContainsFunc(c.Items, func(it Item) bool { return len(it.Authors) == 0 }) {
			at.note(Info, codes.Missing, "Authors", "this format needs an author for every item, so the channel's title is used")
		}
		h.Authors = []Person{{Name: c.Title}}
	}
	return h
}

// complete gives a repaired item a default for each field that format f
// requires and the item lacks.
func (h *head) complete(it *Item, f Format, ids *itemIDs, at place) {
	hasText := !it.Summary.IsZero() || !it.Content.IsZero()
	needsContent := it.Content.IsZero() && (f == JSON || f == Atom && it.Link == "")
	title := it.Title
	if title == "" && (f.needsIRI() || !hasText) {
		title = defaultTitle(it, h.Title)
		at.note(Info, codes.Missing, "Title", "this format needs a title, so %s is used", title)
	}
	if f != JSON {
		it.Title = title
	}
	if needsContent {
		it.Content = it.Summary
		if !hasText {
			at.note(Info, codes.Missing, "Content", "this format needs content here, so the title is used")
			it.Content = Plain(title)
		}
	}
	if !f.needsIRI() {
		return
	}
	if it.Link == "" && f != Atom {
		it.Link = defaultLink(it, h.Link)
		at.note(Info, codes.Missing, "Link", "this format needs a link, so %s is used", it.Link)
	}
	if f == RSS1 {
		it.ID = h.itemAbouts[at.item]
		return
	}
	it.ID = ids.iri(it.ID)
	if it.Updated.IsZero() {
		it.Updated = it.Published
	}
	if it.Updated.IsZero() {
		at.note(Warning, codes.Missing, "Published", "this format needs a date, so the channel's is used, and changes with it")
		it.Updated = h.Updated
	}
	if f == Atom03 && it.Published.IsZero() {
		it.Published = it.Updated
	}
}

// defaultTitle returns the nearest thing to a title that a repaired item has.
func defaultTitle(it *Item, channelTitle string) string {
	const length = 80
	for _, t := range [...]Text{it.Summary, it.Content} {
		if title := t.excerpt(length); title != "" {
			return title
		}
	}
	if len(it.Enclosures) > 0 {
		return cmp.Or(it.Enclosures[0].Title, it.Link, it.Enclosures[0].URL)
	}
	if it.Link != "" {
		return it.Link
	}
	// Every item may need it, so a huge title is not read whole each time.
	return Plain(channelTitle[:min(len(channelTitle), 1000)]).excerpt(length)
}

// defaultLink returns the nearest thing to a link that a repaired item has.
func defaultLink(it *Item, channelLink string) string {
	if len(it.Enclosures) > 0 {
		return it.Enclosures[0].URL
	}
	if uri.IsWeb(it.ID) {
		return cmp.Or(resolve("", it.ID), channelLink)
	}
	return channelLink
}

// channelDate returns the date of a repaired channel, or zero if nothing has
// one. Newest is the latest date of any items that the channel does not hold.
func channelDate(c *Channel, newest time.Time) time.Time {
	if !c.Updated.IsZero() {
		return c.Updated
	}
	return firstDate(newestDate(newest, c.Items), c.Published)
}

// newestDate returns the latest of newest and the dates of the items.
func newestDate(newest time.Time, items []Item) time.Time {
	for i := range items {
		for _, t := range [...]*time.Time{&items[i].Published, &items[i].Updated} {
			if t.Unix() > newest.Unix() && dates.CanWrite(*t) {
				newest = *t
			}
		}
	}
	return newest
}
