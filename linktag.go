package feed

import (
	"html/template"

	"github.com/feed/feed/internal/chars"
	"github.com/feed/feed/internal/uri"
)

// LinkTag returns the element by which browsers and readers find a feed from
// a web page. Put it in the page's head, the main feed first. The title may
// be empty. The URL should be absolute, since not every reader resolves it.
func LinkTag(f Format, title, url string) template.HTML {
	mediaType := f.MediaType()
	if f == RSS1 {
		mediaType = RSS2.MediaType() // readers look for no other
	}
	if url = uri.Trim(chars.Clean(url)); uri.Scheme(url) != "" {
		url = resolve("", url)
	}
	tag := `<link rel="alternate" type="` + mediaType + `" href="` + template.HTMLEscapeString(url) + `"`
	if title != "" {
		tag += ` title="` + template.HTMLEscapeString(chars.Clean(title)) + `"`
	}
	return template.HTML(tag + ">")
}
