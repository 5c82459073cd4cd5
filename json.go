package feed

import "cmp"

func (d *document) jsonBegin() {
	c := &d.channel
	d.json.Root(d.compact)
	d.member("version", "https://jsonfeed.org/version/1.1")
	d.member("title", c.Title)
	d.member("home_page_url", c.Link)
	d.member("feed_url", cmp.Or(d.self, linkURL(c.Links, "self")))
	d.member("description", d.plain(c.Description))
	d.member("next_url", nextURL(c))
	d.member("icon", c.Logo)
	d.member("favicon", c.Icon)
	d.member("language", c.Language)
	d.jsonAuthors(c.Authors)
	jsonObjects(d, "hubs", c.Hubs, func(url string) {
		d.part("type", "WebSub")
		d.part("url", url)
	})
	d.jsonExtensions()
	d.json.Key("items")
	d.json.Open('[')
}

func (d *document) jsonItem() {
	it := &d.item
	d.json.Next()
	d.json.Open('{')
	d.member("id", it.ID)
	d.member("url", it.Link)
	d.member("external_url", linkURL(it.Links, "related"))
	d.member("title", it.Title)
	d.member("summary", d.plain(it.Summary))
	if content := d.requiredContent(); content.html {
		d.member("content_html", content.s)
	} else {
		d.member("content_text", content.s)
	}
	d.member("image", it.Image)
	d.member("date_published", d.iso8601(it.Published))
	d.member("date_modified", d.iso8601(it.Updated))
	d.jsonAuthors(it.Authors)
	if len(it.Categories) > 0 && d.key("tags") {
		d.json.Open('[')
		for _, c := range it.Categories {
			d.json.Next()
			d.json.String(c.Term)
		}
		d.json.Close(']')
	}
	jsonObjects(d, "attachments", it.Enclosures, func(e Enclosure) {
		d.part("url", e.URL)
		d.part("mime_type", e.Type)
		d.part("title", e.Title)
		d.numberPart("size_in_bytes", e.Size)
		d.numberPart("duration_in_seconds", seconds(e.Duration))
	})
	d.jsonExtensions()
	d.json.Close('}')
}

func (d *document) jsonEnd() {
	d.json.Close(']')
	d.json.Close('}')
}

func (d *document) jsonAuthors(people []Person) {
	jsonObjects(d, "authors", people, func(p Person) {
		d.part("name", p.Name)
		d.part("url", p.URL)
	})
}

func (d *document) jsonExtensions() {
	for _, m := range d.ext.members {
		d.json.Key(m.Name)
		d.json.Raw(m.Value)
	}
}

// nextURL returns the address of older items, in a paged or an archived feed.
func nextURL(c *Channel) string {
	if url := cmp.Or(linkURL(c.Links, "next"), linkURL(c.Links, "prev-archive")); url != c.self() {
		return url
	}
	return ""
}

// linkURL returns the URL of the first link with the given relation.
func linkURL(links []Link, rel string) string {
	for _, l := range links {
		if l.Rel == rel {
			return l.URL
		}
	}
	return ""
}

// key starts a member of the feed or the item, unless an extension replaces it.
func (d *document) key(name string) bool {
	if d.replaced("", name) {
		return false
	}
	d.json.Key(name)
	return true
}

func (d *document) member(name, value string) {
	if value != "" {
		d.writeMember(name, value) // apart, so that the test above is inlined
	}
}

func (d *document) writeMember(name, value string) {
	if !d.replaced("", name) {
		d.json.Member(name, value)
	}
}

// part writes a member of an inner object, which nothing replaces by itself.
func (d *document) part(name, value string) {
	if value != "" {
		d.json.Member(name, value)
	}
}

func (d *document) numberPart(name string, n int64) {
	if n != 0 {
		d.json.Key(name)
		d.json.Int(n)
	}
}

// jsonObjects writes a member that is an array of objects.
func jsonObjects[T any](d *document, name string, list []T, write func(T)) {
	if len(list) == 0 || !d.key(name) {
		return
	}
	d.json.Open('[')
	for _, v := range list {
		d.json.Next()
		d.json.Open('{')
		write(v)
		d.json.Close('}')
	}
	d.json.Close(']')
}
