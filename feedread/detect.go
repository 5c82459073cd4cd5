package feedread

import (
	"strings"

	"github.com/feed/feed/internal/lazy"
	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/htmlscan"
)

// A Kind is a type of document, in words that can follow "it is".
type Kind string

// The kinds that a program may want to act on. There are others, such as "a PDF file".
const (
	KindFeed  Kind = "a feed"
	KindOPML  Kind = "an OPML list"
	KindPage  Kind = "a web page"
	KindEmpty Kind = "empty"
)

// A KindError says that a document is not of the kind that was asked for.
type KindError struct{ Got, Want Kind }

// Error implements the error interface.
func (e *KindError) Error() string {
	return "feedread: the document is not " + string(e.Want) + ": it is " + string(e.Got)
}

// maxJunk is how far into a document its start is looked for, since a server's
// warnings may come first.
const maxJunk = 16 << 10

var (
	pagePattern = lazy.Regexp(`(?i)<(!doctype\s+html|html|head|body)[\s>]`)
	jsonPattern = lazy.Regexp(`\{\s*"(version|title|items|home_page_url|feed_url)"\s*:`)
	rootPattern = lazy.Regexp(`(?i)<(\w+:)?(rss|feed|rdf|channel|entry|opml)[\s>]`)
	feedPattern = lazy.Regexp(`(?i)<(\?xml|rss|feed|rdf:RDF|opml|script)[\s>]`)
)

// jsonStart returns the offset of the JSON that src holds, perhaps after a
// server's warnings, or -1.
func jsonStart(src string) int {
	text := strings.TrimLeft(src, " \t\r\n")
	if strings.HasPrefix(text, "{") {
		return len(src) - len(text)
	}
	if strings.HasPrefix(text, "<?xml") || strings.HasPrefix(text, "<rss") ||
		strings.HasPrefix(text, "<feed") {
		return -1
	}
	head := src[:min(len(src), maxJunk)]
	end := strings.Index(head, "jsonfeed.org")
	if end < 0 {
		return -1
	}
	at := jsonPattern().FindStringIndex(head[:end])
	if at == nil {
		return -1
	}
	if junk := head[:at[0]]; feedPattern().MatchString(junk) || pagePattern().MatchString(junk) {
		return -1
	}
	return at[0]
}

// kindOf identifies a document that has no root of the wanted kind.
// First is the name of its first tag, if any.
func kindOf(src, first string) Kind {
	for _, m := range [...]struct {
		magic string
		kind  Kind
	}{
		{"%PDF-", "a PDF file"}, {"PK\x03\x04", "a ZIP archive"},
		{"\uFFFDPNG", "an image"}, {"GIF8", "an image"},
		{"ID3", "an audio file"}, {"BEGIN:VCALENDAR", "a calendar"},
	} {
		if strings.HasPrefix(src, m.magic) {
			return m.kind
		}
	}
	head := strings.TrimSpace(src[:min(len(src), 4<<10)])
	switch name := strings.ToLower(first); {
	case chars.IsBlank(src):
		return KindEmpty
	case strings.Contains(head, "\x00"):
		return "binary data"
	case strings.HasPrefix(head, "{"), strings.HasPrefix(head, "["):
		return "JSON"
	case name == "opml":
		return KindOPML
	case isFeedRoot(name):
		return KindFeed
	case name == "urlset", name == "sitemapindex":
		return "a sitemap"
	case htmlscan.IsElement(name), name == "title", name == "link", pagePattern().MatchString(head):
		return KindPage
	case name != "":
		return Kind("XML whose root is " + quote(first))
	}
	line, _, _ := strings.Cut(head, "\n")
	return Kind("text that starts " + quote(line))
}

func isFeedRoot(name string) bool {
	return name == "rss" || name == "rdf" || name == "feed" || name == "channel"
}
