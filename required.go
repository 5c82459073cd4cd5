package feed

import (
	"cmp"
	"slices"
	"time"

	"github.com/feed/feed/internal/chars"
	"github.com/feed/feed/internal/uri"
)

// These methods give the nearest thing at hand, for a format that
// requires what the channel or the item lacks.

func (r *repairer) requiredDescription() string {
	if s := chars.Clean(r.channel.Description.Plain()); !chars.IsBlank(s) {
		return s
	}
	r.note(Warning, "missing", "Description", "this format needs a description, so the title stands in")
	return r.channel.Title
}

func (r *repairer) requiredChannelDate() time.Time {
	if !r.updated.IsZero() {
		return r.updated
	}
	if r.itemIndex < 0 {
		r.note(Warning, "missing", "Updated", "this format needs a date and nothing has one, so the Unix epoch stands in")
	}
	return time.Unix(0, 0)
}

func (r *repairer) requiredAuthors() []Person {
	c := &r.channel
	if len(c.Authors) > 0 {
		return c.Authors
	}
	if r.checking && slices.ContainsFunc(c.Items, func(it Item) bool { return len(it.Authors) == 0 }) {
		r.note(Warning, "missing", "Authors", "this format needs an author for every item, so the channel's title stands in")
	}
	return []Person{{Name: c.Title}}
}

func (r *repairer) requiredTitle() string {
	it := &r.item
	if it.Title != "" {
		return it.Title
	}
	title := it.Summary.excerpt(80)
	if title == "" {
		title = it.Content.excerpt(80)
	}
	if title == "" && len(it.Enclosures) > 0 {
		title = cmp.Or(it.Enclosures[0].Title, it.Link, it.Enclosures[0].URL)
	}
	if title = cmp.Or(title, it.Link); title == "" {
		title = Plain(r.channel.Title[:min(len(r.channel.Title), 1000)]).excerpt(80) // each item may need it
	}
	r.note(Warning, "missing", "Title", "this format needs a title, so %s stands in", title)
	return title
}

func (r *repairer) requiredLink() string {
	it := &r.item
	if it.Link != "" {
		return it.Link
	}
	link := r.home
	if len(it.Enclosures) > 0 {
		link = it.Enclosures[0].URL
	} else if uri.IsWeb(it.ID) {
		link = cmp.Or(resolve("", it.ID), link)
	}
	r.note(Warning, "missing", "Link", "this format needs a link, so %s stands in", link)
	return link
}

func (r *repairer) requiredContent() Text {
	it := &r.item
	switch {
	case !it.Content.IsZero():
		return it.Content
	case !it.Summary.IsZero():
		return it.Summary
	}
	r.note(Info, "missing", "Content", "this format needs content here, so the title stands in")
	return Plain(r.requiredTitle())
}

// requiredUpdated returns the date of the item's last change.
func (r *repairer) requiredUpdated() time.Time {
	if t := firstDate(r.item.Updated, r.item.Published); !t.IsZero() {
		return t
	}
	r.note(Warning, "missing", "Published", "this format needs a date, so the channel's stands in, and changes with it")
	return r.requiredChannelDate()
}
