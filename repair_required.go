package feed

import (
	"cmp"
	"slices"
	"strings"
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
	compact     bool     // the document has no indentation
	itemAuthors []Person // for the items that have none

	// In RSS 1.0, the distinct IRIs of the channel, its logo and each item.
	about, logoAbout string
	itemAbouts       []string
}

// newHead returns the head of a repaired channel in format f. Its Updated is
// the given date, and its Self is the guess if there is one.
func newHead(
	c *Channel, f Format, guessedSelf string, date time.Time, ids *itemIDs, at place,
) head {
	h := head{Channel: *c}
	h.setAddress(guessedSelf)
	h.Updated = date
	if c.Link == "" && c.Self != "" && f != Atom && f != JSON {
		at.note(Info, codes.Missing, "Link",
			"this format needs a link to the site, so Self is used")
		h.Link = c.Self
	}
	if f == RSS1 || f == RSS2 {
		h.Description = Plain(chars.Clean(c.Description.Plain()))
		if chars.IsBlank(h.Description.s) {
			at.note(Info, codes.Missing, "Description",
				"this format needs a description, so the title is used")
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
		at.note(Info, codes.Missing, "Updated",
			"this format needs a date and nothing has one, so the Unix epoch is used")
		h.Updated = time.Unix(0, 0)
	}
	if len(c.Authors) == 0 {
		hasNoAuthor := func(it Item) bool { return len(it.Authors) == 0 }
		if at.checking && slices.ContainsFunc(c.Items, hasNoAuthor) {
			at.note(Info, codes.Missing, "Authors",
				"this format needs an author for every item, so the channel's title is used")
		}
		h.Authors = []Person{{Name: c.Title}}
	}
	return h
}

// complete gives a repaired item a default for each field that format f
// requires and the item lacks.
func (h *head) complete(it *Item, f Format, ids *itemIDs, at place) {
	hasText := !it.Summary.IsZero() || !it.Content.IsZero()
	// In RSS 2.0, readers would take a further file's title for the item's, or drop the item.
	needsTitle := f.needsIRI() || !hasText || (f == RSS2 && len(it.Enclosures) > 1)
	// In Atom, gPodder shows only the content of an episode, and never its summary.
	isEpisode := hasText && len(it.Enclosures) > 0
	needsContent := f == JSON || (f == Atom && (it.Link == "" || isEpisode))

	title := it.Title
	if title == "" && needsTitle {
		title = defaultTitle(it, h.Title)
		at.note(Info, codes.Missing, "Title", "this format needs a title, so %s is used", title)
	}
	if f != JSON {
		it.Title = title
	}
	if needsContent && it.Content.IsZero() {
		it.Content = it.Summary
		if !hasText {
			at.note(Info, codes.Missing, "Content",
				"this format needs content here, so the title is used")
			it.Content = Plain(title)
		}
	}
	if !f.needsIRI() {
		return
	}
	if it.Link == "" && f != Atom {
		it.Link = h.defaultLink(it, f, at.item)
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
		at.note(Warning, codes.Missing, "Published",
			"this format needs a date, so the channel's is used, and changes with it")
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
		if title := t.Excerpt(length).s; title != "" {
			return title
		}
	}
	if len(it.Enclosures) > 0 {
		return cmp.Or(it.Enclosures[0].Title, it.Link, it.Enclosures[0].URL)
	}
	if it.Link != "" {
		return it.Link
	}
	// Every item may need it, so a huge title that is nearly blank is not read whole.
	return Plain(channelTitle[:min(len(channelTitle), 1000)]).Excerpt(length).s
}

// defaultLink returns the nearest thing to a link that a repaired item has.
func (h *head) defaultLink(it *Item, f Format, index int) string {
	if len(it.Enclosures) > 0 {
		return it.Enclosures[0].URL
	}
	if link := resolve("", it.ID); uri.IsWeb(link) {
		return link
	}
	if f != RSS1 {
		return h.Link
	}
	// Some readers identify the items of RSS 1.0 by their links, so each needs its own.
	page, _, _ := strings.Cut(h.Link, "#")
	return page + "#" + uri.Escape(h.itemAbouts[index])
}

// inheritedAuthors returns the authors of a repaired channel that are repeated
// on each item with none, since many readers do not look for them in the channel.
func inheritedAuthors(c *Channel, f Format) []Person {
	// The bound keeps the output from growing as authors times items.
	const maxSize, markupSize = 1 << 10, 50
	size := 0
	for _, p := range c.Authors {
		size += markupSize + len(p.Name) + len(p.Email) + len(p.URL)
	}
	isAtom := f == Atom || f == Atom03
	isAtomDefault := isAtom && len(c.Authors) == 1 && c.Authors[0] == Person{Name: c.Title}
	if size > maxSize || isAtomDefault {
		return nil
	}
	people := slices.Clone(c.Authors)
	if f == RSS2 && len(people) == 1 {
		people[0].Email = "" // readers would show it as a part of the name
	}
	return people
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
