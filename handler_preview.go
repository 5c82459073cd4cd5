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

//go:embed handler_preview.html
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
func renderPreview(given *Channel, f Format, guessedSelf string) ([]byte, error) {
	if err := checkCall(given, f); err != nil {
		return nil, err
	}
	latest := *given
	latest.Items = slices.Clone(given.Items)
	latest.SortNewestFirst()
	latest.Items = latest.Items[:min(len(latest.Items), previewItems)]
	c, err := latest.Repaired()
	if err != nil {
		return nil, err
	}
	page := previewPage{
		Title: c.Title, Description: c.Description.excerpt(500), Link: c.Link, Self: cmp.Or(guessedSelf, c.self()),
		Image: cmp.Or(c.Logo, c.Icon), Language: c.Language, Format: formats[f].title,
		More: len(given.Items) - len(c.Items),
	}
	for i := range c.Items {
		page.Items = append(page.Items, newPreviewItem(&c.Items[i], c.Title))
	}
	var b bytes.Buffer
	err = previewTemplate().Execute(&b, page)
	return b.Bytes(), err
}

func newPreviewItem(it *Item, channelTitle string) previewItem {
	p := previewItem{
		Title: it.Title, Link: it.Link, Image: it.Image, Date: it.date().UTC(),
		Excerpt: cmp.Or(it.Summary.excerpt(280), it.Content.excerpt(280)),
	}
	if p.Title == "" && p.Excerpt == "" {
		p.Title = defaultTitle(it, channelTitle)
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
	h.Set("Content-Security-Policy",
		"default-src 'none'; style-src 'unsafe-inline'; img-src *; media-src *; base-uri 'none'; form-action 'none'")
	h.Set("Referrer-Policy", "no-referrer") // the feed's address may hold a token
}
