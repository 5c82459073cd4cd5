package feed

import (
	"fmt"
	"html/template"
	"strconv"
	"strings"

	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/uri"
)

// A Format is a way of writing a [Channel]. The zero Format is an error.
//
// Every format carries titles, links, IDs, dates, text, languages, authors'
// names, categories, images and enclosures. They differ in the rest:
//
//	                       | RSS1 | RSS2  | Atom03 | Atom | JSON
//	-----------------------+------+-------+--------+------+---------------
//	any string as an ID    | no   | yes   | no     | no   | yes
//	HTML in a summary      | no   | yes   | yes    | yes  | no
//	HTML in a description  | no   | no    | yes    | yes  | no
//	Person.Email           | no   | one   | yes    | yes  | no
//	Person.URL             | no   | no    | yes    | yes  | yes
//	Category.Scheme        | no   | yes   | no     | yes  | no
//	Category.Label         | no   | no    | no     | yes  | no
//	Enclosure.Duration     | no   | no    | no     | no   | yes
//	Rights, Generator, TTL | yes  | yes   | yes    | yes  | no
//	Comments, Source       | yes  | yes   | yes    | yes  | no
//	Links                  | yes  | yes   | yes    | yes  | next, related
//	Element                | yes  | yes   | yes    | yes  | no
//	Member                 | no   | no    | no     | no   | yes
//
// RSS 2.0 has an email address only where there is one author.
// [Channel.Check] lists what a format leaves out of a given channel.
type Format int

// The formats. When in doubt choose RSS2, which every reader and podcast
// directory takes, or Atom, which carries the most.
const (
	RSS1   Format = iota + 1 // RSS 1.0, in RDF
	RSS2                     // RSS 2.0
	Atom03                   // Atom 0.3, the draft before the standard
	Atom                     // Atom 1.0, RFC 4287
	JSON                     // JSON Feed 1.1
)

var formats = [...]struct{ name, title, mediaType string }{
	RSS1:   {"rss1", "RSS 1.0", "application/rdf+xml"},
	RSS2:   {"rss2", "RSS 2.0", "application/rss+xml"},
	Atom03: {"atom03", "Atom 0.3", "application/atom+xml"},
	Atom:   {"atom", "Atom", "application/atom+xml"},
	JSON:   {"json", "JSON Feed", "application/feed+json"},
}

func (f Format) valid() bool { return RSS1 <= f && f <= JSON }

// needsIRI reports whether the format's IDs must be IRIs.
func (f Format) needsIRI() bool { return f == RSS1 || f == Atom03 || f == Atom }

// String returns "rss1", "rss2", "atom03", "atom" or "json".
func (f Format) String() string {
	if !f.valid() {
		return "Format(" + strconv.Itoa(int(f)) + ")"
	}
	return formats[f].name
}

// MediaType returns the format's media type, such as "application/rss+xml".
func (f Format) MediaType() string {
	if !f.valid() {
		return ""
	}
	return formats[f].mediaType
}

// MarshalText implements [encoding.TextMarshaler].
func (f Format) MarshalText() ([]byte, error) {
	if !f.valid() {
		return nil, fmt.Errorf("feed: %v is not a format", f)
	}
	return []byte(f.String()), nil
}

// UnmarshalText implements [encoding.TextUnmarshaler]. It reads the names
// that [Format.String] returns, in any letter case.
func (f *Format) UnmarshalText(text []byte) error {
	for v := RSS1; v <= JSON; v++ {
		if strings.EqualFold(v.String(), string(text)) {
			*f = v
			return nil
		}
	}
	return fmt.Errorf("feed: unknown format %q: want rss1, rss2, atom03, atom or json", text)
}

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
	url = template.HTMLEscapeString(url)
	tag := `<link rel="alternate" type="` + mediaType + `" href="` + url + `"`
	if title != "" {
		tag += ` title="` + template.HTMLEscapeString(chars.Clean(title)) + `"`
	}
	return template.HTML(tag + ">")
}
