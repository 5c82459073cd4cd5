package feedread

import (
	"cmp"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/syntax/mediatype"
	"github.com/feed/feed/internal/syntax/uri"
)

// maxFeeds limits the number of feeds that one page can announce.
const maxFeeds = 10_000

// Discover is short for Parser{Base: pageURL}.Discover(page).
func Discover(page io.Reader, pageURL string) ([]feed.Link, error) {
	return Parser{Base: pageURL}.Discover(page)
}

// Discover returns the feeds that a web page announces in link elements, each
// once and in the page's order, but with feeds of comments last. A relative
// address stays relative only if there is no base.
func (p Parser) Discover(page io.Reader) ([]feed.Link, error) {
	in, err := p.read(page, new([]byte))
	if err := cmp.Or(err, in.cut); err != nil {
		return nil, err
	}
	return p.discover(in.data)
}

func (p Parser) discover(data string) ([]feed.Link, error) {
	r, err := p.newReader()
	if err != nil {
		return nil, err
	}
	var page io.Reader = strings.NewReader(data)
	// DetermineEncoding sees only the start of a page, and takes ASCII there for Windows-1252.
	e, _, certain := charset.DetermineEncoding([]byte(data[:min(len(data), 1024)]), p.ContentType)
	if chosen, _ := lookupCharset(p.Charset); chosen != nil {
		e, certain = chosen, true
	}
	if certain || !utf8.ValidString(data) {
		page = e.NewDecoder().Reader(page)
	}
	links, base, err := feedLinks(io.LimitReader(page, r.maxSize), r.origin)
	if err != nil {
		return nil, err
	}
	var seen stringSet
	feeds := links[:0]
	for _, l := range links {
		staysRelative := base == "" && uri.Scheme(uri.Trim(l.URL)) == ""
		if !staysRelative {
			l.URL = uri.Resolve(base, webScheme(l.URL))
		}
		if (staysRelative || uri.IsWeb(l.URL)) && seen.add(l.URL) {
			feeds = append(feeds, l)
		}
	}
	slices.SortStableFunc(feeds, func(a, b feed.Link) int { return rank(a) - rank(b) })
	return feeds, nil
}

// feedLinks returns a page's links to feeds as they are written, and their base.
func feedLinks(page io.Reader, origin string) (links []feed.Link, base string, err error) {
	z := html.NewTokenizer(page)
	for t := z.Next(); t != html.ErrorToken; t = z.Next() {
		name, more := z.TagName()
		if t == html.EndTagToken || (string(name) != "link" && string(name) != "base") {
			continue
		}
		attrs := map[string]string{}
		for more {
			var key, value []byte
			key, value, more = z.TagAttr()
			switch key := string(key); key {
			case "href", "rel", "title", "type":
				attrs[key] = cmp.Or(attrs[key], strings.TrimSpace(string(value)))
			}
		}
		l := feed.Link{Rel: "alternate", URL: attrs["href"], Title: attrs["title"]}
		l.Type = mediatype.Essence(attrs["type"])
		if string(name) == "base" {
			base = cmp.Or(base, absolute(uri.Resolve(origin, l.URL)))
		} else if l.URL != "" && announcesFeed(attrs["rel"], l) {
			links = append(links, l)
		}
		if len(links) > maxFeeds {
			return nil, "", errLimit("the page announces more than %d feeds", maxFeeds)
		}
	}
	return links, cmp.Or(base, origin), nil
}

// rank puts a feed of comments after the others, since some themes announce it first.
func rank(l feed.Link) int {
	_, path, _ := strings.Cut(strings.TrimPrefix(l.URL, uri.Scheme(l.URL)+"://"), "/")
	words := strings.FieldsFunc(strings.ToLower(path+" "+l.Title), func(r rune) bool {
		return !unicode.IsLetter(r)
	})
	if slices.Contains(words, "comments") {
		return 1
	}
	return 0
}

// announcesFeed reports whether a link element with the given rel attribute leads to a feed.
func announcesFeed(relations string, l feed.Link) bool {
	rel := strings.Fields(strings.ToLower(relations[:min(len(relations), 200)]))
	if slices.Contains(rel, "feed") {
		return l.Type != "text/html"
	}
	if !slices.Contains(rel, "alternate") || slices.Contains(rel, "stylesheet") {
		return false
	}
	switch l.Type {
	case "application/rss+xml", "application/atom+xml", "application/rdf+xml",
		"application/feed+json", "application/x.atom+xml":
		return true
	case "application/json", "application/xml", "text/xml": // also the types of APIs and sitemaps
		lastSegment := l.URL[strings.LastIndexByte(strings.TrimRight(l.URL, "/"), '/')+1:]
		words := strings.ToLower(lastSegment + " " + l.Title)
		return strings.Contains(words, "feed") || strings.Contains(words, "rss") ||
			strings.Contains(words, "atom")
	}
	return false
}

// webScheme turns "feed://host/" and "feed:https://host/" into the web URLs that they stand for.
func webScheme(s string) string {
	if !strings.EqualFold(uri.Scheme(s), "feed") {
		return s
	}
	s = s[len("feed:"):]
	if strings.HasPrefix(s, "//") {
		return "http:" + s
	}
	return s
}
