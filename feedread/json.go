package feedread

import (
	"slices"
	"strconv"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread/internal/jsontree"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/xmltree"
)

// jsonFeed reads the JSON Feed that starts at an offset of src.
func (r *reader) jsonFeed(src string, start int) error {
	if junk := strings.TrimSpace(src[:start]); junk != "" {
		r.fault(xmltree.BeforeRoot, 1, junk)
	}
	root, err := jsontree.Parse(src, start, r.maxNodes, r.fault)
	if err != nil {
		return pastLimit(err)
	}
	r.countJSON(&root, 0)
	if err := r.checkExpanded(); err != nil {
		return err
	}

	o := r.object(root)
	version, items := o.take("version"), o.take("items")
	r.Version, r.Format, r.ChannelLine = "json1.0", feed.JSON, root.Line
	switch _, number, ok := strings.Cut(version.Text, "jsonfeed.org/version/"); {
	case ok && strings.HasPrefix(number, "1.") && !strings.HasPrefix(number, "1.0"):
		r.Version = "json1.1"
	case ok: // 1.0, or unknown
	case o.looksLikeFeed(items):
		r.note(feed.Error, codes.BadVersion, root.Line, "",
			"the feed does not give a version of JSON Feed"+refused+
				`add "version": "https://jsonfeed.org/version/1.1"`)
	default:
		return &KindError{Got: "JSON with no version of JSON Feed", Want: KindFeed}
	}
	if root.Cut && len(items.Children) == 0 && !o.has("title") {
		return &KindError{Got: "cut off or broken before its title", Want: KindFeed}
	}
	o.channel(r.Channel)
	if items.Kind != jsontree.Array && !root.Cut {
		r.note(feed.Error, codes.BadStructure, root.Line, "Items",
			"there is no array of items"+refused+`write "items": []`)
	}
	objects := o.objects(items, "Items")
	if err := r.reserve(len(objects)); err != nil {
		return err
	}
	for _, v := range objects {
		r.add(v.Line, v.Cut, r.object(v).item)
	}
	return nil
}

// looksLikeFeed reports whether an object with no version has members that only a feed would have.
func (o *object) looksLikeFeed(items jsontree.Value) bool {
	isContent := func(v jsontree.Value) bool { return strings.HasPrefix(v.Name, "content_") }
	hasContent := len(items.Children) > 0 &&
		slices.ContainsFunc(items.Children[0].Children, isContent)
	hasURL := o.has("feed_url") || o.has("home_page_url")
	return items.Kind == jsontree.Array && (hasURL || (o.has("title") && hasContent))
}

func (o *object) channel(c *feed.Channel) {
	c.Self = o.url("feed_url", "Self")
	c.Link = o.url("home_page_url", "Link")
	c.Title = o.string("title", "Title")
	c.Description = feed.Plain(o.string("description", "Description"))
	c.Logo = o.url("icon", "Logo")
	c.Icon = o.url("favicon", "Icon")
	c.Language = o.string("language", "Language")
	nextURL := o.take("next_url")
	if next := o.pageAddress(nextURL.Line, o.scalar(nextURL, "Links"), ""); next != "" {
		c.Links = []feed.Link{{Rel: "next", URL: next}}
	}
	for _, v := range o.objects(o.take("hubs"), "Hubs") {
		hub := o.object(v)
		kind, url := hub.string("type", "Hubs"), hub.url("url", "Hubs")
		if strings.EqualFold(kind, "rssCloud") {
			o.note(feed.Info, codes.NotWebSub, v.Line, "Hubs",
				"the hub %q is not a WebSub hub, and is left out", url)
		} else if url != "" {
			hub.lostMembers("Hubs")
			c.Hubs = append(c.Hubs, url)
		}
	}
	c.Authors = o.authors()
	c.Extensions = o.rest("user_comment", "expired", "authors")
}

func (o *object) item(it *feed.Item) {
	it.ID = o.string("id", "ID")
	if it.ID == "" {
		o.note(feed.Error, codes.NoID, o.line, "ID",
			"the item has no id, so readers discard it; add one")
	}
	it.Link = o.url("url", "Link")
	o.lacksID = it.ID == ""
	o.idFromText = o.lacksID && it.Link == ""
	it.Title = o.string("title", "Title")
	o.setLanguage(it, o.string("language", "Language"))
	it.Summary = feed.Plain(o.string("summary", "Summary"))
	plain := o.take("content_text")
	it.Content = feed.Plain(o.scalar(plain, "Content"))
	if v := o.take("content_html"); o.scalar(v, "Content") != "" && !o.repeats(v.Text, plain.Text) {
		if !it.Content.IsZero() {
			o.putBack("content_text", plain)
		}
		it.Content = o.pageHTML(v.Line, "Content", o.unwrapped(v.Text), absolute(it.Link))
	}
	it.Image = o.url("image", "Image")
	published, modified := o.take("date_published"), o.take("date_modified")
	it.Published = o.date(published.Line, "Published", o.scalar(published, "Published"), rfc3339)
	it.Updated = o.date(modified.Line, "Updated", o.scalar(modified, "Updated"), rfc3339)
	if related := o.url("external_url", "Links"); related != "" {
		it.Links = []feed.Link{{Rel: "related", URL: related}}
	}
	for _, v := range o.list(o.take("tags"), "Categories") {
		if term := o.scalar(v, "Categories"); term != "" {
			it.Categories = append(it.Categories, feed.Category{Term: term})
		}
	}
	for _, v := range o.objects(o.take("attachments"), "Enclosures") {
		o.object(v).attachment(it)
	}
	it.Authors = o.authors()
	if banner := o.take("banner_image"); o.scalar(banner, "Extensions") != "" {
		o.makeAbsolute(&banner, "Extensions")
		o.putBack("banner_image", banner)
	}
	it.Extensions = o.rest("content_text", "banner_image", "authors")
}

// repeats reports whether markup is only text, escaped, as the encoder writes it.
func (o *object) repeats(markup, text string) bool {
	return !o.lacksID && text != "" && markup == string(chars.AppendHTML(nil, text))
}

func (o *object) attachment(it *feed.Item) {
	const field = "Enclosures"
	e := feed.Enclosure{
		URL:      o.url("url", field),
		Type:     o.string("mime_type", field),
		Title:    o.string("title", field),
		Size:     o.number(o.line, field, decimal(o.take("size_in_bytes").Text)),
		Duration: o.duration(o.line, decimal(o.take("duration_in_seconds").Text)),
	}
	if e.URL == "" {
		o.warn(codes.BadEnclosure, o.line, field,
			"the attachment has no URL, so there is nothing to download; "+
				"it is left out; give it a url")
		return
	}
	o.lostMembers(field)
	it.Enclosures = append(it.Enclosures, e)
}

// authors reads the authors. It keeps them as a member too if they say more
// than a Person can, as with an avatar.
func (o *object) authors() (people []feed.Person) {
	one, many := o.take("author"), o.take("authors")
	if many.Kind == 0 && one.Kind != 0 {
		many = jsontree.Value{Name: one.Name, Kind: jsontree.Array, Line: one.Line, Cut: one.Cut}
		many.Children = []jsontree.Value{one}
	}
	saysMore, isValid := false, many.Kind == jsontree.Array
	for _, v := range o.list(many, "Authors") {
		p := feed.Person{Name: v.Text}
		if v.Kind == jsontree.Object {
			// Taking members must not change many.
			a := object{o.reader, v.Line, slices.Clone(v.Children)}
			p = feed.Person{Name: a.string("name", "Authors"), URL: a.url("url", "Authors")}
			saysMore = saysMore || slices.ContainsFunc(a.members, isLeft)
		} else {
			o.wrongType(v, "Authors", "an object", "read as a name")
			isValid = false
		}
		if p != (feed.Person{}) {
			people = append(people, p)
		}
	}
	if saysMore && isValid {
		o.keepAuthors(many)
	}
	return people
}

// keepAuthors keeps an array of authors, with absolute URLs.
func (o *object) keepAuthors(authors jsontree.Value) {
	authors.Source = ""
	for i := range authors.Children {
		author := &authors.Children[i]
		author.Source = ""
		for j := range author.Children {
			if m := &author.Children[j]; m.Name == "url" || m.Name == "avatar" {
				o.makeAbsolute(m, "Authors")
			}
		}
	}
	o.putBack("authors", authors)
}

// decimal spells out a number that has an exponent, as JSON allows.
func decimal(s string) string {
	if !strings.ContainsAny(s, "eE") {
		return s
	}
	n, err := strconv.ParseFloat(s, 64)
	if err != nil {
		return s
	}
	return strconv.FormatFloat(n, 'f', -1, 64)
}
