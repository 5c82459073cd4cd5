package feed

import (
	"cmp"
	"slices"

	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/uri"
	"github.com/feed/feed/internal/syntax/xmlw"
)

// This file says what each format has no place for. The table in the comment
// on Format is its summary. A test holds it to the encoders: every field must
// either read back or be reported here.

// What several fields have that a format cannot carry.
const (
	markupHere    = "markup here, so only its text is written"
	bareID        = "an ID that is not an IRI, so a UUID of it is used"
	secondAddress = "more than one address of a source"
)

func (p place) notCarried(f Format, field, what string) {
	if p.checking {
		p.note(Info, codes.NotCarried, field, formats[f].title+" cannot carry "+what)
	}
}

// lose reports a field that is set, if the format is one of those that lack it.
func (k checker) lose(field string, isSet bool, what string, lacking ...Format) {
	if isSet && slices.Contains(lacking, k.format) {
		k.notCarried(k.format, field, what)
	}
}

func (k checker) channelCarried(c *Channel, x *extras) {
	k.lose("ID", c.ID != "" && c.ID != cmp.Or(c.Link, c.Self), "a feed's ID", JSON)
	isUUID := c.ID != "" && !uri.IsIRI(c.ID) && replacedID(c.Extensions, k.format) == ""
	k.lose("ID", isUUID, bareID, Atom03, Atom)
	// A podcast writes its own description.
	isFlattened := c.Description.hasTags() && !x.has(&elementKey{name: "description"})
	k.lose("Description", isFlattened, markupHere, RSS1, RSS2, JSON)
	k.lose("Rights", c.Rights != "", "a copyright notice", JSON)
	k.lose("Stylesheet", c.Stylesheet != "", "a stylesheet", JSON)
	k.lose("Generator", c.Generator != "", "a generator", JSON)
	k.peopleCarried(c.Authors)
	k.lose("Webmaster", c.Webmaster != Person{}, "a webmaster", Atom, JSON)
	k.lose("Webmaster.URL", c.Webmaster.URL != "", "a webmaster's URL", RSS1, RSS2, Atom03)
	k.lose("Categories", len(c.Categories) > 0, "a feed's categories", JSON)
	if k.format != JSON {
		k.categoriesCarried(c.Categories)
	}
	k.lose("Published", !c.Published.IsZero(), "a feed's date of publication", Atom, JSON)
	k.lose("Updated", !c.Updated.IsZero(), "a feed's date", JSON)
	k.lose("TTL", c.TTL != 0, "a time to live", JSON)
	next := nextURL(c)
	for i, l := range c.Links {
		isNext := l.URL == next && (l.Rel == "next" || l.Rel == "prev-archive")
		k.in("Links", i).linkCarried(l, isNext || l.Rel == "self" || l.Rel == "hub",
			"a feed's links, except to itself, its hubs and the next page")
	}
}

func (k checker) itemCarried(it *Item, x *extras) {
	if k.format.needsIRI() && !uri.IsIRI(it.ID) && replacedID(it.Extensions, k.format) == "" {
		k.notCarried(k.format, "ID", bareID)
	}
	k.lose("Summary", !it.Content.IsZero() && it.Summary.hasTags(), markupHere, RSS1, JSON)
	k.lose("Comments", it.Comments != "", "a page of comments", JSON)
	k.lose("CommentsFeed", it.CommentsFeed != "", "a feed of comments", JSON)
	k.peopleCarried(it.Authors)
	k.categoriesCarried(it.Categories)

	var timed map[string]bool
	if slices.ContainsFunc(it.Enclosures, func(e Enclosure) bool { return e.Duration != 0 }) {
		timed = timedFiles(x)
	}
	main := mainEnclosure(it.Enclosures)
	for i, e := range it.Enclosures {
		k := k.in("Enclosures", i)
		isMedia := k.format == RSS2 && (i > 0 || main > 0) // see mediaFiles
		k.lose("Title", !isMedia && e.Title != "", "the title of the first enclosure", RSS2)
		if e.Duration == 0 || k.format == JSON || isMedia || timed[e.URL] {
			continue
		}
		if i != main || !x.has(&elementKey{name: "duration", space: ns.ITunes.URI}) {
			k.notCarried(k.format, "Duration", "this duration without an extension")
		}
	}

	s := it.Source
	address := cmp.Or(s.Self, s.Link, s.ID)
	k.lose("Source", s != Source{}, "a source", JSON)
	k.lose("Source.Link", s.Link != "" && s.Link != address, secondAddress, RSS1, RSS2, Atom03)
	k.lose("Source.ID", s.ID != "" && s.ID != address, secondAddress, RSS1, RSS2, Atom03)
	k.lose("Source.Updated", !s.Updated.IsZero(), "the date of a source", RSS1, RSS2, Atom03)
	isIDWritten := k.format == Atom || s.ID == address
	isUUID := isIDWritten && s.ID != "" && !uri.IsIRI(s.ID)
	k.lose("Source.ID", isUUID, bareID, RSS1, RSS2, Atom03, Atom)
	related := slices.IndexFunc(it.Links, func(l Link) bool { return l.Rel == "related" })
	for i, l := range it.Links {
		k.in("Links", i).linkCarried(l, i == related,
			"an item's links, except for one that is related")
	}
}

// timedFiles returns the URLs of the files whose duration Media RSS gives.
func timedFiles(x *extras) map[string]bool {
	urls := map[string]bool{}
	for i, n := range x.XML {
		el := xmlw.Element(x.XML[i : i+1+int(n.Inside)])
		if el.Is(ns.Media, "content") && el.Attr("duration") != "" && x.has(new(keyOf(el))) {
			urls[el.Attr("url")] = true
		}
	}
	return urls
}

// linkCarried reports a link of which JSON Feed has only the URL, or nothing.
func (k checker) linkCarried(l Link, hasURL bool, what string) {
	k.lose("", !hasURL, what, JSON)
	k.lose("Title", hasURL && l.Title != "", "a link's title", JSON)
	k.lose("Type", hasURL && l.Type != "", "a link's media type", JSON)
}

func (k checker) peopleCarried(people []Person) {
	for i, p := range people {
		k := k.in("Authors", i)
		hasEmail := p.Email != "" && p.Email != p.Name
		k.lose("Email", hasEmail, "an author's email", RSS1, JSON)
		k.lose("Email", hasEmail && !isMailbox(people), "the emails of several authors", RSS2)
		k.lose("URL", p.URL != "" && p.URL != p.Name, "an author's URL", RSS1, RSS2)
	}
}

func (k checker) categoriesCarried(categories []Category) {
	for i, c := range categories {
		k := k.in("Categories", i)
		k.lose("Scheme", c.Scheme != "", "a category's scheme", RSS1, Atom03, JSON)
		k.lose("Scheme", c.Scheme != "" && !uri.IsIRI(c.Scheme),
			"a scheme that is not an IRI", Atom)
		k.lose("Label", c.Label != "" && c.Label != c.Term,
			"a category's label", RSS1, RSS2, Atom03, JSON)
	}
}
