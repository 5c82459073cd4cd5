package feed

import (
	"cmp"
	"time"

	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/dates"
	"github.com/feed/feed/internal/syntax/htmlscan"
	"github.com/feed/feed/internal/syntax/jsonw"
)

// A jsonEncoder writes JSON Feed. Its methods write nothing for an empty value,
// or for a member that an extension replaces.
type jsonEncoder struct {
	jsonw.Writer
	extras  *extras // of the channel or item that is being written
	scratch []byte
}

var (
	keyAttachments   = jsonw.NewKey("attachments")
	keyAuthors       = jsonw.NewKey("authors")
	keyContentHTML   = jsonw.NewKey("content_html")
	keyContentText   = jsonw.NewKey("content_text")
	keyDateModified  = jsonw.NewKey("date_modified")
	keyDatePublished = jsonw.NewKey("date_published")
	keyDescription   = jsonw.NewKey("description")
	keyDuration      = jsonw.NewKey("duration_in_seconds")
	keyExternalURL   = jsonw.NewKey("external_url")
	keyFavicon       = jsonw.NewKey("favicon")
	keyFeedURL       = jsonw.NewKey("feed_url")
	keyHomePageURL   = jsonw.NewKey("home_page_url")
	keyHubs          = jsonw.NewKey("hubs")
	keyIcon          = jsonw.NewKey("icon")
	keyID            = jsonw.NewKey("id")
	keyImage         = jsonw.NewKey("image")
	keyItems         = jsonw.NewKey("items")
	keyLanguage      = jsonw.NewKey("language")
	keyMIMEType      = jsonw.NewKey("mime_type")
	keyName          = jsonw.NewKey("name")
	keyNextURL       = jsonw.NewKey("next_url")
	keySize          = jsonw.NewKey("size_in_bytes")
	keySummary       = jsonw.NewKey("summary")
	keyTags          = jsonw.NewKey("tags")
	keyTitle         = jsonw.NewKey("title")
	keyType          = jsonw.NewKey("type")
	keyURL           = jsonw.NewKey("url")
	keyVersion       = jsonw.NewKey("version")
)

func (e *jsonEncoder) begin(h *head, x *extras) {
	e.extras = x
	e.Root(h.compact)
	e.member(keyVersion, "https://jsonfeed.org/version/1.1")
	e.member(keyTitle, h.Title)
	e.url(keyHomePageURL, h.Link)
	e.url(keyFeedURL, h.self())
	e.plain(keyDescription, h.Description)
	e.url(keyNextURL, nextURL(&h.Channel))
	e.url(keyIcon, h.Logo)
	e.url(keyFavicon, h.Icon)
	e.member(keyLanguage, h.Language)
	e.authors(h.Authors)
	hubs := h.hubs()
	e.objects(keyHubs, len(hubs), func(i int) {
		e.part(keyType, "WebSub")
		e.part(keyURL, hubs[i])
	})
	e.extensions()
	e.Key(keyItems)
	e.Open('[')
}

func (e *jsonEncoder) item(it *Item, urls htmlscan.Edits, x *extras) {
	e.extras = x
	e.Next()
	e.Open('{')
	e.member(keyID, it.ID)
	e.url(keyURL, it.Link)
	e.url(keyExternalURL, linkURL(it.Links, "related"))
	e.member(keyTitle, it.Title)
	e.plain(keySummary, it.Summary)
	if it.Content.html {
		e.html(keyContentHTML, it.Content.s, urls)
	} else {
		e.textContent(it.Content.s)
	}
	e.url(keyImage, it.Image)
	e.date(keyDatePublished, it.Published)
	e.date(keyDateModified, it.Updated)
	e.member(keyLanguage, it.Language)
	e.authors(it.Authors)
	if len(it.Categories) > 0 && e.key(keyTags) {
		e.Open('[')
		for i := range it.Categories {
			e.Next()
			e.String(it.Categories[i].Term)
		}
		e.Close(']')
	}
	e.objects(keyAttachments, len(it.Enclosures), func(i int) {
		file := &it.Enclosures[i]
		e.part(keyURL, file.URL)
		e.part(keyMIMEType, file.Type)
		e.part(keyTitle, file.Title)
		e.positivePart(keySize, file.Size)
		e.positivePart(keyDuration, seconds(file.Duration))
	})
	e.extensions()
	e.Close('}')
}

func (e *jsonEncoder) end() {
	e.Close(']')
	e.Close('}')
}

func (e *jsonEncoder) declare()        {}
func (e *jsonEncoder) buffer() *[]byte { return &e.Buf }

// nextURL returns the address of older items, in a paged or an archived feed.
func nextURL(c *Channel) string {
	if url := cmp.Or(linkURL(c.Links, "next"), linkURL(c.Links, "prev-archive")); url != c.self() {
		return url
	}
	return ""
}

func (e *jsonEncoder) authors(people []Person) {
	e.objects(keyAuthors, len(people), func(i int) {
		e.part(keyName, people[i].Name)
		e.part(keyURL, people[i].URL)
	})
}

func (e *jsonEncoder) extensions() {
	for _, m := range e.extras.members {
		e.Raw(m.Name, m.Value)
	}
}

// key starts a member of the feed or the item, and reports whether it did.
func (e *jsonEncoder) key(k *jsonw.Key) bool {
	if e.replaced(k) {
		return false
	}
	e.Key(k)
	return true
}

func (e *jsonEncoder) replaced(k *jsonw.Key) bool {
	return e.extras.mayHave("", k.Name) && e.extras.has(&elementKey{name: k.Name})
}

func (e *jsonEncoder) member(k *jsonw.Key, value string) {
	if value != "" && e.key(k) {
		e.String(value)
	}
}

func (e *jsonEncoder) url(k *jsonw.Key, url string) {
	if url != "" && e.key(k) {
		e.URL(url)
	}
}

func (e *jsonEncoder) html(k *jsonw.Key, html string, urls htmlscan.Edits) {
	if len(urls) == 0 {
		e.member(k, html)
	} else if e.key(k) {
		e.scratch = urls.Append(e.scratch[:0], html)
		e.String(chars.View(e.scratch))
	}
}

// textContent writes plain content as HTML too, since some readers show nothing
// else and others lose the line breaks.
func (e *jsonEncoder) textContent(text string) {
	if !e.key(keyContentText) {
		return
	}
	e.String(text)
	if e.key(keyContentHTML) {
		e.scratch = chars.AppendHTML(e.scratch[:0], text)
		e.String(chars.View(e.scratch))
	}
}

// plain writes a member that cannot hold HTML.
func (e *jsonEncoder) plain(k *jsonw.Key, t Text) {
	if t.html {
		t.s = t.words(&e.scratch)
	}
	e.member(k, t.s)
}

func (e *jsonEncoder) date(k *jsonw.Key, t time.Time) {
	if !t.IsZero() && e.key(k) {
		e.Buf = append(dates.AppendISO8601(append(e.Buf, '"'), t), '"')
	}
}

// objects writes a member that is an array of n objects, whose members write supplies.
func (e *jsonEncoder) objects(k *jsonw.Key, n int, write func(i int)) {
	if n == 0 || !e.key(k) {
		return
	}
	e.Open('[')
	for i := range n {
		e.Next()
		e.Open('{')
		write(i)
		e.Close('}')
	}
	e.Close(']')
}

// part writes a member of an inner object, which no extension replaces by itself.
func (e *jsonEncoder) part(k *jsonw.Key, value string) {
	if value != "" {
		e.Key(k)
		e.String(value)
	}
}

func (e *jsonEncoder) positivePart(k *jsonw.Key, n int64) {
	if n != 0 {
		e.Key(k)
		e.Int(n)
	}
}
