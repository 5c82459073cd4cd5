package feed

import (
	"cmp"
	_ "embed" // for the start of the page
	"fmt"
	"html"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/feed/feed/internal/syntax/mediatype"
	"github.com/feed/feed/internal/syntax/uri"
)

//go:embed handler_preview.html
var previewHead string

// previewItems is how many of the latest items the page shows.
const previewItems = 20

// A previewPage is a web page being written. It does without html/template,
// which would add megabytes to every program that has a Handler.
type previewPage struct{ buf []byte }

// printf appends markup, in which each %s is text or a quoted attribute's
// value. All that comes from a feed goes through args, and so is escaped.
func (p *previewPage) printf(markup string, args ...string) {
	escaped := make([]any, len(args))
	for i, arg := range args {
		escaped[i] = html.EscapeString(arg)
	}
	p.buf = fmt.Appendf(p.buf, markup, escaped...)
}

// link appends text, as a link if url is on the web.
func (p *previewPage) link(url, text string) {
	if uri.IsWeb(url) {
		p.printf(`<a href="%s">%s</a>`, url, text)
	} else {
		p.printf("%s", text)
	}
}

// renderPreview returns a web page about a channel.
func renderPreview(given *Channel, f Format, address string) ([]byte, error) {
	latest := *given
	latest.Items = slices.Clone(given.Items)
	latest.SortNewestFirst()
	latest.Items = latest.Items[:min(len(latest.Items), previewItems)]
	c, err := latest.Repaired()
	if err != nil {
		return nil, err
	}
	p := previewPage{[]byte(previewHead)}
	p.header(c, f, cmp.Or(address, c.self()))
	for i := range c.Items {
		p.item(&c.Items[i], c.Title)
	}
	p.printf("</main>\n")
	if more := len(given.Items) - len(c.Items); more > 0 {
		p.printf("<footer>And %s more in the feed.</footer>\n", strconv.Itoa(more))
	} else if len(c.Items) == 0 {
		p.printf("<footer>Nothing has been published yet.</footer>\n")
	}
	return p.buf, nil
}

func (p *previewPage) header(c *Channel, f Format, address string) {
	p.printf("<title>%s (web feed)</title>\n", c.Title)
	p.printf("<aside><p><strong>This is a web feed</strong> (%s). ", formats[f].title)
	p.printf("To get each new item as it appears, paste this")
	if address == "" {
		p.printf(" page’s address into a feed reader or a podcast app.</p>")
	} else {
		p.printf(" address into a feed reader or a podcast app.</p><code>%s</code>", address)
	}
	p.printf("</aside>\n<main lang=\"%s\">\n<header>", c.Language)
	if image := cmp.Or(c.Logo, c.Icon); uri.IsWeb(image) {
		p.printf(`<img src="%s" alt="">`, image)
	}
	p.printf(`<div dir="auto"><h1>`)
	p.link(c.Link, c.Title)
	p.printf("</h1><p>%s</p></div></header>\n", c.Description.Excerpt(500).String())
}

func (p *previewPage) item(it *Item, channelTitle string) {
	p.printf("<article>")
	image := it.Image
	for _, e := range it.Enclosures {
		if image == "" && mediatype.IsImage(e.Type) {
			image = e.URL
		}
	}
	if uri.IsWeb(image) {
		p.printf(`<img src="%s" alt="" loading="lazy">`, image)
	}
	excerpt := cmp.Or(it.Summary.Excerpt(280).String(), it.Content.Excerpt(280).String())
	if it.Title != "" || excerpt == "" {
		p.printf(`<h2 dir="auto">`)
		p.link(it.Link, cmp.Or(it.Title, defaultTitle(it, channelTitle)))
		p.printf("</h2>")
	}
	p.byline(it)
	if excerpt != "" {
		p.printf(`<p dir="auto">%s`, excerpt)
		if it.Title == "" && uri.IsWeb(it.Link) {
			p.printf(` <a lang="en" href="%s">Open</a>`, it.Link)
		}
		p.printf("</p>")
	}
	for _, e := range it.Enclosures {
		switch kind, _, _ := strings.Cut(mediatype.Essence(e.Type), "/"); {
		case !uri.IsWeb(e.URL), e.URL == image:
		case kind == "audio", kind == "video":
			p.printf(`<%s controls preload="none" src="%s"></%[1]s>`, kind, e.URL)
		default:
			p.printf(`<p><a href="%s">%s</a></p>`, e.URL, cmp.Or(e.Title, e.URL))
		}
	}
	p.printf("</article>\n")
}

// byline appends an item's date, authors and source.
func (p *previewPage) byline(it *Item) {
	var names []string
	for _, a := range it.Authors {
		names = append(names, a.Name)
	}
	if it.Source.Title != "" && !slices.Contains(names, it.Source.Title) {
		names = append(names, it.Source.Title)
	}
	p.printf(`<p class="meta">`)
	if date := it.date().UTC(); !date.IsZero() {
		p.printf(`<time lang="en" datetime="%s">%s</time>`,
			date.Format(time.RFC3339), date.Format("2 January 2006"))
		if len(names) > 0 {
			p.printf(" · ")
		}
	}
	p.printf("<bdi>%s</bdi></p>", strings.Join(names, ", "))
}

func setPreviewHeaders(h http.Header) {
	// Some CDNs ignore Vary, and would hand a stored page to feed readers.
	h.Set("Cache-Control", "private, no-store")
	h.Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; "+
		"img-src *; media-src *; base-uri 'none'; form-action 'none'")
	h.Set("Referrer-Policy", "no-referrer") // the feed's address may hold a token
}
