package feed

import (
	"cmp"
	"slices"
	"strings"

	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/htmlscan"
)

// Repaired returns the copy of the channel that the encoders see: its text is
// legal, its URLs are absolute, and every item has an ID. It fails if the
// channel has no title, or no absolute Link or Self.
//
// The copy is the same for every format, so it has none of the defaults that
// a format supplies for a missing title or date. Extensions are left as they are.
// The copy has its own Items, but may share other slices with c.
func (c *Channel) Repaired() (*Channel, error) {
	if c == nil {
		return nil, errNilChannel
	}
	var rep report
	ids := itemIDs{identity: identityOf(c), strings: new(chars.Arena)}
	repaired := repairChannel(c, "", ids.home, &rep)
	if rep.err != nil {
		return nil, rep.err
	}
	ids.plan(&repaired, false, &rep)
	repaired.Items = slices.Clone(c.Items)
	base := repaired.base()
	for i := range c.Items {
		given, it := &c.Items[i], &repaired.Items[i]
		repairItem(it, i, given, base, &ids, &rep, nil)
		it.tie = given.tie.repaired(given.fields, it.fields)
	}
	repaired.tie = c.tie.repaired(c.fields, repaired.fields)
	return &repaired, nil
}

// repairChannel returns c with all but its items and extensions repaired.
// If c has no Self, guessedSelf will be written as its address.
// Home is the address from which its IDs are derived; see identity.
func repairChannel(given *Channel, guessedSelf, home string, rep *report) Channel {
	c := *given
	r := repairer{place: rep.onChannel(), base: c.root()}
	if rep.checking {
		rep.site = c.base()
		rep.isPublic = !isLocal(cmp.Or(resolve(r.base, c.self()), rep.site))
	}
	if r.base == "" {
		r.fail(codes.NoLink, "Link",
			"the channel needs an absolute Link or Self, such as https://example.com/, "+
				"of at most 8 KiB; Link is %s", c.Link)
		r.base = "https://site.invalid/" // so that Check can go on
	}
	c.Link = r.url("Link", c.Link)
	c.Self = r.url("Self", c.Self)
	if c.Link == "" && c.Self == "" {
		c.Self = resolve(r.base, given.self()) // a link with rel="self" is the only address
	}
	r.base = baseOf(c.Link, r.base)

	c.Title = r.line("Title", c.Title)
	if c.Title == "" {
		r.fail(codes.NoTitle, "Title", "the channel needs a title")
	}
	c.ID = r.string("ID", c.ID)
	if c.ID == "" && home != cmp.Or(c.Link, c.Self) {
		c.ID = home
	}
	c.IDPrefix = strings.TrimSpace(r.string("IDPrefix", c.IDPrefix))
	c.Stylesheet = r.stylesheet(c.Stylesheet)
	c.Description = r.text("Description", c.Description, Text{}, nil)
	c.Language = r.language(c.Language)
	c.Rights = r.string("Rights", c.Rights)
	c.Generator = r.string("Generator", c.Generator)
	c.Icon = r.url("Icon", c.Icon)
	c.Logo = r.url("Logo", c.Logo)
	c.Webmaster = r.in("Webmaster", -1).person(c.Webmaster)
	c.Published = r.date("Published", c.Published)
	c.Updated = r.date("Updated", c.Updated)
	c.TTL = r.duration("TTL", c.TTL)
	c.Authors = repairList(&r, "Authors", c.Authors, repairer.person)
	c.Categories = repairList(&r, "Categories", c.Categories, repairer.category)
	c.Hubs = repairList(&r, "Hubs", c.Hubs, repairer.hub)
	c.Links = r.links(c.Links, c.Link, cmp.Or(c.Self, guessedSelf))
	return c
}

// repairItem sets it to the index'th item of a channel, repaired in all but its
// extensions. Base is the channel's. An Item is large, so it is not returned.
//
// If urls points to an empty list, the edits that resolve the URLs in Content are
// put there and not applied. An encoder then need not allocate a copy of each post.
func repairItem(
	it *Item, index int, given *Item, base string, ids *itemIDs, rep *report, urls *htmlscan.Edits,
) {
	*it = *given
	r := repairer{place: rep.onItem(index), base: base}
	it.Link = r.url("Link", it.Link)
	r.base = itemBase(it.Link, r.base)

	it.ID = r.string("ID", it.ID)
	if it.ID == "" {
		it.ID = ids.derive(index, given)
	} else if ids.prefix != "" {
		it.ID = withPrefix(ids.prefix, it.ID, ids.strings)
	}
	it.Title = r.line("Title", it.Title)
	it.Language = r.language(it.Language)
	it.Summary = r.text("Summary", given.Summary, given.Content, nil)
	it.Content = r.text("Content", given.Content, given.Summary, urls)
	it.Published = r.date("Published", it.Published)
	it.Updated = r.date("Updated", it.Updated)
	it.Image = r.url("Image", it.Image)
	it.Comments = r.url("Comments", it.Comments)
	it.CommentsFeed = r.url("CommentsFeed", it.CommentsFeed)
	if rep.checking || !slices.Equal(it.Authors, rep.validAuthors) {
		it.Authors = repairList(&r, "Authors", it.Authors, repairer.person)
		rep.validAuthors = it.Authors
	}
	if len(it.Categories)+len(it.Enclosures)+len(it.Links) > 0 { // headlines are spared the calls
		it.Categories = repairList(&r, "Categories", it.Categories, repairer.category)
		it.Enclosures = repairList(&r, "Enclosures", it.Enclosures, repairer.enclosure)
		it.Links = r.links(it.Links, it.Link, "")
	}
	if !it.Source.isZero() {
		it.Source = r.in("Source", -1).source(it.Source)
	}
}
