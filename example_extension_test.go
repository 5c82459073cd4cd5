package feed_test

import (
	"log"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/feedcheck"
	"github.com/feed/feed/feedread"
)

// catalog returns an OPDS 1.2 catalog of e-books.
func catalog() *feed.Channel {
	const acquisition = "application/atom+xml;profile=opds-catalog;kind=acquisition"
	atom := feed.Namespace{Prefix: "atom", URI: "http://www.w3.org/2005/Atom"}
	opds := feed.Namespace{Prefix: "opds", URI: "http://opds-spec.org/2010/catalog"}

	ch := feed.New("New books", "https://example.com/", "")
	ch.IDPrefix = "tag:example.com,2026:book/"
	ch.Links = []feed.Link{
		{Rel: "self", URL: "/opds", Type: acquisition},
		{Rel: "start", URL: "/opds", Type: acquisition},
		{Rel: "search", URL: "/find?q={searchTerms}", Type: "application/atom+xml"},
	}
	return ch.Add(feed.Item{
		ID:      "7",
		Title:   "Bread",
		Content: feed.Plain("Forty loaves."),
		Authors: []feed.Person{{Name: "Ann Lee"}},
		Updated: time.Date(2026, 3, 1, 10, 0, 0, 0, time.UTC),
		Links: []feed.Link{
			{Rel: "http://opds-spec.org/image", URL: "/7.jpg", Type: "image/jpeg"},
			{Rel: "http://opds-spec.org/acquisition/sample", URL: "/7.epub", Type: "application/epub+zip"},
		},
		// A link that holds more than a Link can is an Element, whose URLs must be absolute.
		Extensions: []feed.Extension{feed.Element{
			Space: atom, Name: "link",
			Attrs: []feed.Attr{
				{Name: "rel", Value: "http://opds-spec.org/acquisition/buy"},
				{Name: "type", Value: "text/html"},
				{Name: "href", Value: "https://example.com/buy/7"},
			},
			Children: []feed.Element{{
				Space: opds, Name: "price", Text: "9.50",
				Attrs: []feed.Attr{{Name: "currencycode", Value: "EUR"}},
			}},
		}},
	})
}

// An OPDS catalog is an Atom feed whose links lead to books. The link with the
// relation "search" keeps the braces of its template.
//
//nolint:lll // the output cannot be wrapped
func Example_opdsCatalog() {
	if err := catalog().Encode(os.Stdout, feed.Atom); err != nil {
		log.Fatal(err)
	}
	// Output:
	// <?xml version="1.0" encoding="UTF-8"?>
	// <feed xmlns="http://www.w3.org/2005/Atom" xmlns:opds="http://opds-spec.org/2010/catalog">
	//   <id>https://example.com/</id>
	//   <title>New books</title>
	//   <link rel="alternate" type="text/html" href="https://example.com/"/>
	//   <link rel="self" type="application/atom+xml;profile=opds-catalog;kind=acquisition" href="https://example.com/opds"/>
	//   <link rel="start" type="application/atom+xml;profile=opds-catalog;kind=acquisition" href="https://example.com/opds"/>
	//   <link rel="search" type="application/atom+xml" href="https://example.com/find?q={searchTerms}"/>
	//   <updated>2026-03-01T10:00:00Z</updated>
	//   <author>
	//     <name>New books</name>
	//   </author>
	//   <entry>
	//     <id>tag:example.com,2026:book/7</id>
	//     <title>Bread</title>
	//     <updated>2026-03-01T10:00:00Z</updated>
	//     <author>
	//       <name>Ann Lee</name>
	//     </author>
	//     <content>Forty loaves.</content>
	//     <link rel="http://opds-spec.org/image" type="image/jpeg" href="https://example.com/7.jpg"/>
	//     <link rel="http://opds-spec.org/acquisition/sample" type="application/epub+zip" href="https://example.com/7.epub"/>
	//     <link rel="http://opds-spec.org/acquisition/buy" type="text/html" href="https://example.com/buy/7">
	//       <opds:price currencycode="EUR">9.50</opds:price>
	//     </link>
	//   </entry>
	// </feed>
}

// appcast returns a Sparkle appcast with one release.
func appcast() *feed.Channel {
	sparkle := feed.Namespace{Prefix: "sparkle", URI: "http://www.andymatuschak.org/xml-namespaces/sparkle"}
	// Sparkle's sign_update prints the signature and the length.
	const signature = "c2lnbmF0dXJlIG9mIE92ZW4tMi4xLnppcA+/=="

	ch := feed.New("Oven", "https://example.com/", "Updates of Oven")
	ch.IDPrefix = "tag:example.com,2026:oven/"
	return ch.Add(feed.Item{
		ID:        "210",
		Title:     "Version 2.1",
		Content:   feed.HTML("<p>Preheats faster.</p>"),
		Published: time.Date(2026, 3, 1, 10, 0, 0, 0, time.UTC),
		Extensions: []feed.Extension{
			feed.Element{Space: sparkle, Name: "version", Text: "210"},
			feed.Element{Space: sparkle, Name: "shortVersionString", Text: "2.1"},
			feed.Element{Name: "enclosure", Attrs: []feed.Attr{
				{Name: "url", Value: "https://example.com/Oven-2.1.zip"},
				{Name: "length", Value: "1623481"},
				{Name: "type", Value: "application/octet-stream"},
				{Space: sparkle, Name: "edSignature", Value: signature},
			}},
		},
	})
}

// A Sparkle appcast is an RSS 2.0 feed from which a Mac app updates itself.
// Its enclosure has a signature, so it is written as an Element.
//
//nolint:lll // the output cannot be wrapped
func Example_sparkleAppcast() {
	if err := appcast().Encode(os.Stdout, feed.RSS2); err != nil {
		log.Fatal(err)
	}
	// Output:
	// <?xml version="1.0" encoding="UTF-8"?>
	// <rss version="2.0" xmlns:sparkle="http://www.andymatuschak.org/xml-namespaces/sparkle">
	//   <channel>
	//     <title>Oven</title>
	//     <link>https://example.com/</link>
	//     <description>Updates of Oven</description>
	//     <lastBuildDate>Sun, 01 Mar 2026 10:00:00 +0000</lastBuildDate>
	//     <item>
	//       <title>Version 2.1</title>
	//       <guid isPermaLink="false">tag:example.com,2026:oven/210</guid>
	//       <pubDate>Sun, 01 Mar 2026 10:00:00 +0000</pubDate>
	//       <description><![CDATA[<p>Preheats faster.</p>]]></description>
	//       <sparkle:version>210</sparkle:version>
	//       <sparkle:shortVersionString>2.1</sparkle:shortVersionString>
	//       <enclosure url="https://example.com/Oven-2.1.zip" length="1623481" type="application/octet-stream" sparkle:edSignature="c2lnbmF0dXJlIG9mIE92ZW4tMi4xLnppcA+/=="/>
	//     </item>
	//   </channel>
	// </rss>
}

func readDocument(t *testing.T, doc string) *feed.Channel {
	result, err := feedread.Parse(strings.NewReader(doc))
	require.NoError(t, err)
	assert.Empty(t, result.Problems)
	return result.Channel
}

func TestCatalogAndAppcastSurviveReading(t *testing.T) {
	sortedLines := func(doc string) []string { return slices.Sorted(strings.Lines(doc)) }
	for f, c := range map[feed.Format]*feed.Channel{feed.Atom: catalog(), feed.RSS2: appcast()} {
		doc := encode(t, c, f)
		assert.NoError(t, feedcheck.Document(strings.NewReader(doc), &feedcheck.Options{Strict: true}).Err())
		assert.Equal(t, sortedLines(doc), sortedLines(encode(t, readDocument(t, doc), f)))
	}
}

func TestRelativeSearchTemplateIsRead(t *testing.T) {
	doc := encode(t, catalog(), feed.Atom)
	result, err := feedread.Parse(strings.NewReader(strings.Replace(doc, "https://example.com/find", "/find", 1)))
	require.NoError(t, err)
	assert.Contains(t, encode(t, result.Channel, feed.Atom), `"https://example.com/find?q={searchTerms}"`)
}

func TestEditsWinOverAKeptSignatureAndSelfLink(t *testing.T) {
	c := readDocument(t, encode(t, appcast(), feed.RSS2))
	c.Items[0].Enclosures[0].URL = "https://example.com/other.zip"
	doc := encode(t, c, feed.RSS2)
	assert.Contains(t, doc, "other.zip")
	assert.NotContains(t, doc, "edSignature")

	c = readDocument(t, encode(t, catalog(), feed.Atom))
	c.Self = "https://example.com/moved"
	assert.Equal(t, c.Self, readDocument(t, encode(t, c, feed.Atom)).Self)
}
