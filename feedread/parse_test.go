package feedread_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/feedtest"
)

func TestVersions(t *testing.T) {
	const head = `<title>Notes</title><link>https://example.com/</link>`
	const item = `<item><title>Hello</title></item>`
	rdf := func(space string) string {
		return `<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="` + space + `"><channel>` + head +
			`<items><r:Seq><r:li r:resource="urn:x:1"/></r:Seq></items></channel><item r:about="urn:x:1">` +
			`<title>Hello</title></item></r:RDF>`
	}
	rss := func(v string) string { return `<rss version="` + v + `"><channel>` + head + item + `</channel></rss>` }
	atom := func(space string) string {
		return `<a:feed xmlns:a="` + space +
			`"><a:id>urn:x:1</a:id><a:title>Notes</a:title><a:link href="https://example.com/"/>` +
			`<a:entry><a:id>urn:x:2</a:id><a:title>Hello</a:title></a:entry></a:feed>`
	}
	json := func(v string) string {
		return `{"items": [{"id": "1", "title": "Hello"}], "title": "Notes", "home_page_url": "https://example.com/", ` +
			`"version": "https:\/\/jsonfeed.org\/version\/` + v + `"}`
	}
	for _, tt := range []struct {
		doc, version string
		format       feed.Format
	}{
		{rdf("http://my.netscape.com/rdf/simple/0.9/"), "rss0.90", feed.RSS1},
		{
			`<!DOCTYPE rss PUBLIC "-//Netscape Communications//DTD RSS 0.91//EN" "rss-0.91.dtd">` + rss("0.91"), "rss0.91",
			feed.RSS2,
		},
		{rss("0.92"), "rss0.92", feed.RSS2},
		{rss("0.93"), "rss0.93", feed.RSS2},
		{rss("0.94"), "rss0.94", feed.RSS2},
		{rdf("http://purl.org/rss/1.0/"), "rss1.0", feed.RSS1},
		{rss("2.0"), "rss2.0", feed.RSS2},
		{atom("http://purl.org/atom/ns#"), "atom0.3", feed.Atom03},
		{atom("http://www.w3.org/2005/Atom"), "atom1.0", feed.Atom},
		{json("1"), "json1.0", feed.JSON},
		{json("1.1"), "json1.1", feed.JSON},
	} {
		res := parse(t, tt.doc)
		assert.Equal(t, tt.version, res.Version)
		assert.Equal(t, tt.format, res.Format, tt.version)
		assert.Empty(t, res.Problems, tt.version)
		assert.Equal(t, []string{"Notes", "https://example.com/", "Hello"},
			[]string{res.Channel.Title, res.Channel.Link, res.Channel.Items[0].Title}, tt.version)
	}
}

func TestEveryField(t *testing.T) {
	res := parse(t, string(readFile(t, "../testdata/full.atom.xml")))
	ann := feed.Person{Name: "Ann Example", Email: "ann@example.com", URL: "https://example.com/ann"}
	recipe := feed.Namespace{Prefix: "recipe", URI: "https://example.com/ns/recipe"}
	assert.Equal(t, feed.Item{
		ID: "tag:example.com,2024:2", Title: "Rye bread", Link: "https://example.com/rye",
		Summary:   feed.Plain("Flour, water & time"),
		Content:   feed.HTML("<p>Start <b>two days</b> ahead.</p>\n" + `<img src="https://example.com/loaf.jpg" alt="">`),
		Published: when, Updated: when.AddDate(0, 0, 3),
		Image: "https://example.com/loaf.jpg", Comments: "https://example.com/rye#comments",
		CommentsFeed: "https://example.com/rye/comments.xml",
		Authors:      []feed.Person{ann, {Name: "Bob Example"}},
		Categories:   []feed.Category{{Term: "bread", Scheme: "https://example.com/tags/", Label: "Bread"}, {Term: "rye"}},
		Enclosures: []feed.Enclosure{
			{URL: "https://example.com/rye.mp3", Type: "audio/mpeg", Title: "Read aloud", Size: 1234567},
			{URL: "https://example.com/rye.mp4", Type: "video/mp4", Title: "Kneading", Size: 7654321},
		},
		Source: feed.Source{ID: "tag:bakery.example,2020:feed", Title: "The bakery", Link: "https://bakery.example/",
			Self: "https://bakery.example/feed"},
		Links: []feed.Link{{Rel: "related", URL: "https://mill.example/rye", Type: "text/html", Title: "The flour"}},
		Extensions: []feed.Extension{feed.Element{Space: recipe, Name: "time", Text: "48",
			Attrs: []feed.Attr{{Name: "unit", Value: "h"}}}},
	}, res.Channel.Items[0])

	res.Channel.Items = nil
	assert.Equal(t, &feed.Channel{
		ID: "tag:example.com,2024:notes", Title: "Notes & sketches", Description: feed.HTML("What we are <em>building</em>"),
		Link: "https://example.com/", Self: "https://example.com/feed", Language: "en-GB", Rights: "© 2024 Example Ltd",
		Generator: "Example Press",
		Icon:      "https://example.com/icon.png", Logo: "https://example.com/logo.png", Authors: []feed.Person{ann},
		Categories: []feed.Category{{Term: "software"}}, Updated: when.AddDate(0, 0, 4), TTL: 90 * time.Minute,
		Hubs: []string{"https://hub.example/"}, Links: []feed.Link{{Rel: "next", URL: "https://example.com/feed?page=2"}},
		Extensions: []feed.Extension{feed.Element{Space: recipe, Name: "cuisine", Text: "Nordic"}},
	}, res.Channel)
}

func TestLines(t *testing.T) {
	const lines = "<rss\nversion='2.0'>\n<channel>\n<item/>\n<!--\n-->\n<item>\n<pubDate>soon</pubDate></item>" +
		"</channel></rss>"
	for _, end := range []string{"\n", "\r\n", "\r"} {
		doc := strings.ReplaceAll(lines, "\n", end)
		res := parse(t, doc)
		assert.Equal(t, res, parse(t, "\uFEFF"+doc))
		assert.Equal(t, []int{4, 7}, res.ItemLines)
		assert.Equal(t, []int{3, 7, 3}, []int{res.Line("Title"), res.Line("Items[1].Title"), res.Line("Items[2]")})
		assert.Equal(t, "no-link@3 no-title@3 bad-date@8", codes(res.Problems))
		assert.Equal(t, "Items[1].Published", res.Problems[2].Path)
	}
}

func TestClassics(t *testing.T) {
	const site = "http://www.KareemShaker.com/Articles"
	for name, want := range map[string][]string{
		"2002-rss091.xml": {
			"XML.com", "http://www.xml.com/", "", "Normalizing XML, Part 2",
			"http://www.xml.com/pub/a/2002/12/04/normalizing.html", "",
		},
		"2004-atom03.xml": {
			"Kareem Shaker Atom Feeder", site + ".aspx", "", "Custom Controls Revisited", site + ".aspx?Id=3552",
			"2004-01-14T16:02:16Z",
		},
		"2004-rss1.rdf": {
			"Kareem Shaker Website", site + ".aspx", site + "/images/Logo.gif", "Custom Controls Revisited",
			site + ".aspx?Id=3552", "2004-01-14T01:16:44Z",
		},
		"2004-rss2.xml": {
			"Kareem Shaker Website", site + ".aspx", site + "/images/Logo.gif", "Custom Controls Revisited",
			site + ".aspx?Id=3552", "2004-01-14T20:50:44Z",
		},
		"2005-atom03.xml": {
			"Example Atom Feed", "http://www.example.com/", "", "Hello world", "http://www.example.com/hello.html",
			"2005-10-12T05:43:32Z",
		},
		"2005-rss1.rdf": {
			"Example RSS 1.0 Feed", "http://www.example.org/", "", "Hello world", "http://www.example.org/hello.html",
			"2005-10-11T21:46:00Z",
		},
		"2005-rss2.xml": {
			"Example RSS 2.0 Feed", "http://www.example.org/", "", "Hello world", "http://www.example.org/hello.html",
			"2005-10-11T21:46:00Z",
		},
	} {
		c := parse(t, string(readFile(t, filepath.Join(feedtest.Shared(t, "corpus/classic"), name)))).Channel
		last := c.Items[len(c.Items)-1]
		assert.Equal(t, want, []string{c.Title, c.Link, c.Logo, last.Title, last.Link, stamp(last.Published)}, name)
	}
}

func TestNotFeeds(t *testing.T) {
	for doc, want := range map[string]feedread.Kind{
		"":                                   feedread.KindEmpty,
		" \n":                                feedread.KindEmpty,
		"<!doctype html><title>Home</title>": feedread.KindPage,
		`<html><body><pre><rss version="2.0"><channel><title>Quoted</title></channel></rss></pre></body>` +
			`</html>`: feedread.KindPage,
		"<h1>Not Found</h1>":                       feedread.KindPage,
		`<opml version="2.0"><body/></opml>`:       feedread.KindOPML,
		`<?xml version="1.0"?><urlset/>`:           "a sitemap",
		`<Error><feed><title/></feed></Error>`:     `XML whose root is "Error"`,
		`<rdf:RDF><foaf:Person/></rdf:RDF>`:        `XML with no channel in its root, "rdf:RDF"`,
		`<rss version="2.0"><channel><title>No`:    "cut off before its title",
		`<rss version="2.`:                         "cut off or broken in its first tag",
		`{"error": "denied", "items": []}`:         "JSON with no version of JSON Feed",
		`[{"title": "Hello"}]`:                     "JSON",
		"%PDF-1.7\n<x>":                            "a PDF file",
		"\x89PNG\r\n":                              "an image",
		"Too many requests\x1b[2J\nTry again soon": `text that starts "Too many requests\x1b[2J"`,
	} {
		_, err := feedread.Parse(strings.NewReader(doc))
		assert.Equal(t, &feedread.KindError{Got: want, Want: feedread.KindFeed}, err, doc)
	}
}

func gzipped(t *testing.T, s string) []byte {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, err := io.WriteString(w, s)
	require.NoError(t, errors.Join(err, w.Close()))
	return b.Bytes()
}

func TestReadError(t *testing.T) {
	for _, before := range []string{"", archive(1)} {
		_, err := feedread.Parse(io.MultiReader(strings.NewReader(before), iotest.ErrReader(io.ErrClosedPipe)))
		assert.ErrorIs(t, err, io.ErrClosedPipe)
	}
}

func TestCutOffGzip(t *testing.T) {
	data, whole := gzipped(t, archive(500)), parse(t, archive(500)).Channel.Items
	for _, n := range []int{len(data) / 2, len(data) - 1} {
		res, err := feedread.Parse(bytes.NewReader(data[:n]))
		require.NoError(t, err)
		read := len(res.Channel.Items) - 1
		assert.Greater(t, read, 100)
		assert.Equal(t, whole[:read], res.Channel.Items[:read])
		assert.Equal(t, 1, strings.Count(codes(res.Problems), "cut-off"))
	}
	_, err := feedread.Parse(bytes.NewReader(data[:12]))
	assert.ErrorIs(t, err, io.ErrUnexpectedEOF)
}

func TestBase(t *testing.T) {
	p := feedread.Parser{Base: "https://ann:secret@example.com/blog/feed?token=secret"}
	res, err := p.Parse(strings.NewReader(`<feed xmlns="http://www.w3.org/2005/Atom"><entry><link href="#one"/>` +
		`<content type="html">&lt;img src="a.png"></content></entry></feed>`))
	require.NoError(t, err)
	c := res.Channel
	assert.Equal(t, []string{"example.com", "https://example.com/", "https://example.com/blog/feed#one"},
		[]string{c.Title, c.Link, c.Items[0].Link})
	assert.Equal(t, `<img src="https://example.com/blog/a.png">`, c.Items[0].Content.HTML())
	for _, p := range res.Problems {
		assert.NotContains(t, p.Message, "secret")
	}

	_, err = feedread.Parser{Base: "feed.xml"}.Parse(strings.NewReader(archive(1)))
	assert.ErrorContains(t, err, "absolute URL")
}

func TestRepeatedProblemsAreCounted(t *testing.T) {
	res := parse(t, strings.ReplaceAll(archive(80), "&amp;", "&"))
	require.Len(t, res.Problems, 51)
	assert.Equal(t, feed.Problem{
		Severity: feed.Error, Code: "bare-ampersand", Line: res.ItemLines[50] + 1,
		Message: "30 more of this kind (bare-ampersand) are not listed",
	}, res.Problems[50])

	res, err := feedread.Parser{MaxAlike: 80}.Parse(strings.NewReader(strings.ReplaceAll(archive(80), "&amp;", "&")))
	require.NoError(t, err)
	assert.Len(t, res.Problems, 80)

	// The reader and the schema both refuse the date, and only the schema the element.
	items := strings.Repeat("<item><title>T</title><pubDate>soon</pubDate><mood/></item>\n", 9)
	res, err = feedread.Parser{MaxAlike: 2, Validate: true}.Parse(strings.NewReader(
		`<rss version="2.0"><channel><title>T</title><link>https://example.com/</link>` +
			"<description>D</description>" + items + "</channel></rss>"))
	require.NoError(t, err)
	count := map[string]int{}
	for _, p := range res.Problems {
		count[p.Code]++
	}
	assert.Equal(t, map[string]int{"bad-date": 3, "undefined-element": 3}, count)
}

// keepsNothingOf asserts that neither a result nor an error points into the
// document, whose memory Parse reuses.
func keepsNothingOf(t *testing.T, doc string) {
	want, wantErr := feedread.ParseInPlace([]byte(doc))
	reused := []byte(doc)
	got, err := feedread.ParseInPlace(reused)
	clear(reused)
	require.Equal(t, wantErr, err)
	require.Equal(t, want, got)
}

func TestResultKeepsNothingOfTheDocument(t *testing.T) {
	for _, name := range append(goldenFeeds(t), corpusFeeds(t)...) {
		keepsNothingOf(t, string(readFile(t, name)))
	}
	for _, doc := range []string{"<other/>", "text", declaring("klingon", "a"), inRSS("<a> <b/> \t</a>")} {
		keepsNothingOf(t, doc)
	}
}
