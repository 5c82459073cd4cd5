package feed

import (
	"cmp"
	"slices"

	"github.com/feed/feed/internal/uri"
)

// This file says what each format has no place for. The table in the comment
// on Format is its summary.

func (r *repairer) notCarried(field, what string) {
	if r.checking {
		r.note(Info, "not-carried", field, formats[r.format].title+" cannot carry "+what)
	}
}

// lose notes a field that is set, if the format is one of those that lack it.
func (r *repairer) lose(field string, isSet bool, what string, lacking ...Format) {
	if isSet && slices.Contains(lacking, r.format) {
		r.notCarried(field, what)
	}
}

func (r *repairer) checkChannelCarried() {
	c := &r.channel
	r.lose("ID", c.ID != "" && c.ID != r.home, "a feed's ID", JSON)
	r.lose("ID", c.ID != "" && !uri.IsIRI(c.ID), "an ID that is not an IRI, so a UUID of it stands in", Atom03, Atom)
	r.lose("Description", c.Description.hasTags(), "markup here, so only its text is written", RSS1, RSS2, JSON)
	r.lose("Rights", c.Rights != "", "a notice of rights", JSON)
	r.lose("Generator", c.Generator != "", "a generator", JSON)
	r.losePeople(c.Authors)
	r.lose("Webmaster", c.Webmaster != Person{}, "a webmaster", Atom, JSON)
	r.lose("Webmaster.URL", c.Webmaster.URL != "", "a webmaster's URL", RSS1, RSS2, Atom03)
	r.lose("Categories", len(c.Categories) > 0, "a feed's categories", JSON)
	if r.format != JSON {
		r.loseCategories(c.Categories)
	}
	r.lose("Published", !c.Published.IsZero(), "a feed's date of publication", Atom, JSON)
	r.lose("Updated", !c.Updated.IsZero(), "a feed's date", JSON)
	r.lose("TTL", c.TTL != 0, "a time to live", JSON)
	next, self := nextURL(c), linkURL(c.Links, "self")
	for i, l := range c.Links {
		r.lose(r.indexed("Links", i, ""), l.URL != next && l.URL != self, "a feed's links, but for the next page", JSON)
	}
}

func (r *repairer) checkItemCarried() {
	it := &r.item
	r.lose("ID", !uri.IsIRI(it.ID), "an ID that is not an IRI, so a UUID of it stands in", RSS1, Atom03, Atom)
	r.lose("Summary", it.Summary.hasTags() && !it.Content.IsZero(), "markup here, so only its text is written", RSS1, JSON)
	r.lose("Comments", it.Comments != "", "a page of comments", JSON)
	r.lose("CommentsFeed", it.CommentsFeed != "", "a feed of comments", JSON)
	r.losePeople(it.Authors)
	r.loseCategories(it.Categories)

	hasDuration := slices.ContainsFunc(r.ext.elements, func(el Element) bool { return el.Name == "duration" })
	for i, e := range it.Enclosures {
		lacking := []Format{RSS1, Atom03, Atom}
		if i == 0 {
			r.lose(r.indexed("Enclosures", i, "Title"), e.Title != "", "the title of the first enclosure", RSS2)
			lacking = append(lacking, RSS2)
		}
		r.lose(r.indexed("Enclosures", i, "Duration"), e.Duration != 0 && (i > 0 || !hasDuration), "this duration without an extension", lacking...)
	}

	s := it.Source
	address := cmp.Or(s.Self, s.Link, s.ID)
	r.lose("Source", s != Source{}, "a source", JSON)
	r.lose("Source.Link", s.Link != "" && s.Link != address, "more than one address of a source", RSS1, RSS2, Atom03)
	r.lose("Source.ID", s.ID != "" && s.ID != address, "more than one address of a source", RSS1, RSS2, Atom03)
	related := linkURL(it.Links, "related")
	for i, l := range it.Links {
		r.lose(r.indexed("Links", i, ""), l.URL != related, "an item's links, but for one that is related", JSON)
	}
}

func (r *repairer) losePeople(people []Person) {
	for i, p := range people {
		hasEmail := p.Email != "" && p.Email != p.Name
		r.lose(r.indexed("Authors", i, "Email"), hasEmail, "an author's email", RSS1, JSON)
		r.lose(r.indexed("Authors", i, "Email"), hasEmail && !isMailbox(people), "the emails of several authors", RSS2)
		r.lose(r.indexed("Authors", i, "URL"), p.URL != "" && p.URL != p.Name, "an author's URL", RSS1, RSS2)
	}
}

func (r *repairer) loseCategories(categories []Category) {
	for i, c := range categories {
		r.lose(r.indexed("Categories", i, "Scheme"), c.Scheme != "", "a category's scheme", RSS1, Atom03, JSON)
		r.lose(r.indexed("Categories", i, "Scheme"), c.Scheme != "" && !uri.IsIRI(c.Scheme), "a scheme that is not an IRI", Atom)
		r.lose(r.indexed("Categories", i, "Label"), c.Label != "" && c.Label != c.Term, "a category's label", RSS1, RSS2, Atom03, JSON)
	}
}
