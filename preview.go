package feed

import (
	"bytes"
	"cmp"
	_ "embed" // for the page
	"html/template"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"
)

//go:embed preview.html
var previewHTML string

var previewTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("preview").Parse(previewHTML))
})

// previewItems is how many of the latest items the page shows.
const previewItems = 20

// A previewPage holds only plain text and URLs, so no markup of a feed's reaches the page.
type previewPage struct {
	Title, Description, Link, Self string
	Image, Language, Format        string
	Items                          []previewItem
	More                           int
}

type previewItem struct {
	Title, Link, Excerpt, Image, Byline string
	Date                                time.Time
	Audio, Video, Files                 []Enclosure
}

// renderPreview returns a web page about c.
func renderPreview(c *Channel, f Format, guessedSelf string) ([]byte, error) {
	d, err := Encoder{Format: f}.newDocument(c)
	if err != nil {
		return nil, err
	}
	err = d.preview(c, guessedSelf)
	return *d.buffer(), err
}

// preview puts in the buffer a web page about c.
func (d *document) preview(c *Channel, guessedSelf string) error {
	if d.setChannel(c, guessedSelf, time.Time{}); d.err != nil {
		return d.err
	}
	ch := &d.channel
	page := previewPage{
		Title: ch.Title, Description: ch.Description.excerpt(500), Link: ch.Link, Self: d.self,
		Image: cmp.Or(ch.Logo, ch.Icon), Language: ch.Language, Format: formats[d.format].title,
		More: max(0, len(c.Items)-previewItems),
	}
	latest := Channel{Items: slices.Clone(c.Items)}
	latest.SortNewestFirst()
	for i := range latest.Items[:len(c.Items)-page.More] {
		d.setItem(i, &latest.Items[i])
		page.Items = append(page.Items, d.previewItem())
	}
	b := bytes.NewBuffer((*d.buffer())[:0])
	err := previewTemplate().Execute(b, page)
	*d.buffer() = b.Bytes()
	return err
}

func (r *repairer) previewItem() previewItem {
	it := &r.item
	p := previewItem{
		Title: it.Title, Link: it.Link, Image: it.Image, Date: it.date().UTC(),
		Excerpt: cmp.Or(it.Summary.excerpt(280), it.Content.excerpt(280)),
	}
	if p.Excerpt == "" {
		p.Title = r.requiredTitle()
	}
	var names []string
	for _, a := range it.Authors {
		names = append(names, a.Name)
	}
	if it.Source.Title != "" && !slices.Contains(names, it.Source.Title) {
		names = append(names, it.Source.Title)
	}
	p.Byline = strings.Join(names, ", ")
	for _, e := range it.Enclosures {
		switch kind, _, _ := strings.Cut(strings.ToLower(e.Type), "/"); {
		case kind == "audio":
			p.Audio = append(p.Audio, e)
		case kind == "video":
			p.Video = append(p.Video, e)
		case kind == "image" && p.Image == "":
			p.Image = e.URL
		case e.URL != p.Image:
			p.Files = append(p.Files, e)
		}
	}
	return p
}

func setPreviewHeaders(h http.Header) {
	// Some CDNs ignore Vary, and would hand a stored page to feed readers.
	h.Set("Cache-Control", "private, no-store")
	h.Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; img-src *; media-src *; base-uri 'none'; form-action 'none'")
	h.Set("Referrer-Policy", "no-referrer") // the feed's address may hold a token
}
