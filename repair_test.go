package feed_test

import (
	"html"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/feedtest/anyfeed"
)

func TestRefusals(t *testing.T) {
	bad := feed.Item{
		Extensions: []feed.Extension{feed.Element{Space: nsRecipe, Name: "a b"}, feed.Member{Name: "_a", Value: []byte("{")}},
	}
	for field, c := range map[string]*feed.Channel{
		"Title":               {Title: " \x00", Link: "https://example.com/"},
		"Link":                {Title: "Notes", Link: "example.com", Self: "/feed"},
		"Items[1].Extensions": notes(feed.Item{Title: "Fine"}, bad),
	} {
		eachFormat(t, allFormats, func(t *testing.T, f feed.Format) {
			var b strings.Builder
			require.ErrorContains(t, c.Encode(&b, f), "feed: "+field)
			assert.Empty(t, b.String())
			assert.True(t, slices.ContainsFunc(c.Check(f), func(p feed.Problem) bool {
				return p.Severity == feed.Error && strings.HasPrefix(p.Path, field)
			}))
		})
	}
	assert.ErrorContains(t, notes().Encode(io.Discard, 0), "Format is 0")
	assert.ErrorContains(t, feed.Encoder{Format: feed.Atom}.Encode(io.Discard, nil), "nil")
	assert.Equal(t, feed.Error, notes().Check(0)[0].Severity)
}

func TestSelfAloneIsEnough(t *testing.T) {
	c := &feed.Channel{Title: "Notes", Self: "https://example.com/a/feed", Items: []feed.Item{{Link: "1"}}}
	eachFormat(t, allFormats, func(t *testing.T, f feed.Format) {
		assert.Equal(t, "https://example.com/a/1", read(t, c, f).items()[0].link())
	})
	assert.Equal(t, c.Self, read(t, c, feed.RSS2).value("channel/link"))
	assert.Equal(t, c.Self, read(t, c, feed.Atom).value("id"))

	want := encode(t, c, feed.RSS2)
	c.Self, c.Links = "", []feed.Link{{Rel: "self", URL: c.Self}}
	assert.Equal(t, want, encode(t, c, feed.RSS2))
}

func TestCharacters(t *testing.T) {
	for given, want := range map[string]string{
		"a\vb\fc":                    "a b c",
		"a\x00\x08\x1b\uFFFE\uFFFFb": "ab",
		"caf\xe9 \xed\xa0\x80":       "caf\uFFFD \uFFFD",
		"a & <b> ]]>  \"'":           "a & <b> ]]>  \"'",
		"&amp; \u0085 \uFFFD 😀":      "&amp; \u0085 \uFFFD 😀",
	} {
		c := notes(feed.Item{
			Title: given, Content: feed.HTML(given),
			Enclosures: []feed.Enclosure{{URL: "a.mp3", Title: given}},
		})
		eachFormat(t, allFormats, func(t *testing.T, f feed.Format) {
			it := read(t, c, f).items()[0]
			assert.Equal(t, want, it.value("title"))
			assert.Equal(t, want, it.content(f))
			assert.Equal(t, given != want, slices.Contains(paths(c.Check(f), "illegal-character"), "Items[0].Title"))
		})
	}
}

// encoding/xml does not normalise attributes as other parsers do, so this looks at the bytes.
func TestWhiteSpaceInAttribute(t *testing.T) {
	c := notes(feed.Item{Categories: []feed.Category{{Term: "a", Scheme: "a\tb\nc\r\"d"}}})
	assert.Contains(t, encode(t, c, feed.RSS2), `domain="a&#x9;b&#xA;c&#xD;&quot;d"`)
}

func TestPlainTextIsNeverMarkup(t *testing.T) {
	const text = `<script>a && b</script> &lt; <a href="/x">`
	c := notes(feed.Item{Link: "1", Summary: feed.Plain(text), Content: feed.Plain(text)})
	for _, f := range []feed.Format{feed.RSS1, feed.RSS2} {
		for _, name := range []string{"description", "encoded"} {
			got := read(t, c, f).items()[0].value(name)
			assert.NotContains(t, got, "<")
			assert.Equal(t, text, html.UnescapeString(got))
		}
	}
	for _, f := range []feed.Format{feed.Atom03, feed.Atom} {
		it := read(t, c, f).items()[0]
		assert.NotContains(t, it.value("content"), "<")
		assert.Equal(t, text, html.UnescapeString(it.value("content")))
		assert.Contains(t, it.value("content@type"), "html")
	}
	assert.Equal(t, text, read(t, c, feed.JSON).value("items/content_text"))
}

func TestHTMLWhereOnlyTextFits(t *testing.T) {
	c := notes(feed.Item{Summary: feed.HTML("<p>1 &lt; 2&#1;</p>"), Content: feed.Plain("Body")})
	c.Description = feed.HTML("<b>Fish</b> &amp; chips&#8;")
	assert.Equal(t, "Fish & chips", read(t, c, feed.RSS2).value("channel/description"))
	assert.Equal(t, "1 &lt; 2", read(t, c, feed.RSS1).value("item/description"))
	assert.Equal(t, "1 < 2", read(t, c, feed.JSON).value("items/summary"))
}

func TestURLs(t *testing.T) {
	for given, want := range map[string]string{
		"1":                                "https://example.com/blog/1",
		"../a/./b?x=1#y":                   "https://example.com/a/b?x=1#y",
		"//cdn.example/a":                  "https://cdn.example/a",
		" https://example.com/a b\n":       "https://example.com/a%20b",
		"https://example.com/é%20?q=é é":   "https://example.com/%C3%A9%20?q=%C3%A9%20%C3%A9",
		"https://Bücher.example:8443/100%": "https://xn--bcher-kva.example:8443/100%25",
		"https://example.com/?a[]=1#x#y":   "https://example.com/?a%5B%5D=1#x%23y",
		"HTTP://Example.COM:80/%7e/../a?":  "HTTP://Example.COM:80/%7e/../a?",
		"http://[::1]:8080/":               "http://[::1]:8080/",
		"https:/example.com/a":             "https://example.com/a",
		"https://my--blog.bücher.example/": "https://my--blog.xn--bcher-kva.example/",
		"mailto:ann@example.com":           "mailto:ann@example.com",
	} {
		c := notes(feed.Item{Link: given})
		eachFormat(t, allFormats, func(t *testing.T, f feed.Format) {
			assert.Equal(t, want, read(t, c, f).items()[0].link(), given)
			problems := c.Check(f)
			assert.Equal(t, given != want, len(paths(problems, "relative-url"))+len(paths(problems, "escaped-url")) == 1, given)
		})
	}
}

func TestURLsBeyondRepair(t *testing.T) {
	for _, given := range []string{
		"https://", "http://a b/", "http://a:port/", "JavaScript:alert(1)", "\x01java\tscript:alert(1)",
	} {
		c := notes(feed.Item{Title: "Kept", Link: given})
		assert.Empty(t, read(t, c, feed.RSS2).items()[0].link(), given)
		assert.Equal(t, []string{"Items[0].Link"}, paths(c.Check(feed.RSS2), "bad-url"), given)
	}
}

func TestRelativeURLsGoByTheItem(t *testing.T) {
	c := notes(feed.Item{
		Link: "/p/5/", Image: "cat.png", Enclosures: []feed.Enclosure{{URL: "cat.mp3"}},
		Content: feed.HTML(`<P  CLASS=x><video poster='v.jpg'></video><a HREF = "#fn">src="x"</a><!-- <a href="y"> -->`),
	})
	eachFormat(t, allFormats, func(t *testing.T, f feed.Format) {
		doc := encode(t, c, f)
		assert.Equal(t, `<P  CLASS=x><video poster='https://example.com/p/5/v.jpg'></video>`+
			`<a HREF = "https://example.com/p/5/#fn">src="x"</a><!-- <a href="y"> -->`,
			parse(t, doc).items()[0].content(f))
		assert.Contains(t, doc, `"https://example.com/p/5/cat.png"`)
		assert.Contains(t, doc, `"https://example.com/p/5/cat.mp3"`)
	})
}

func TestOutputIsNotQuadratic(t *testing.T) {
	long := strings.Repeat("x", 10_000)
	c := notes(make([]feed.Item, 100)...).Add(feed.Item{
		ID: "1", Link: long + "/", Content: feed.HTML(strings.Repeat("<a href=a>", 100)),
	})
	c.Title += long
	assert.Less(t, len(encode(t, c, feed.Atom)), 10*len(long))
}

func TestDatesAreUTC(t *testing.T) {
	for _, date := range []time.Time{
		time.Date(2024, 12, 31, 23, 59, 59, 999, time.FixedZone("", -3600)),
		time.Date(1, 1, 1, 0, 0, 1, 0, time.UTC),
		time.Date(9999, 12, 31, 23, 59, 59, 0, time.UTC),
	} {
		c := notes(feed.Item{Published: date})
		assert.Equal(t, feed.FormatRFC822(date), read(t, c, feed.RSS2).value("channel/item/pubDate"))
		assert.Equal(t, feed.FormatISO8601(date), read(t, c, feed.Atom).value("entry/published"))
	}
	for _, year := range []int{0, -1, 10000} {
		c := notes(feed.Item{Published: time.Date(year, 6, 1, 0, 0, 0, 0, time.UTC)})
		assert.NotContains(t, encode(t, c, feed.RSS2), "Date")
		assert.Equal(t, []string{"Items[0].Published"}, paths(c.Check(feed.RSS2), "bad-date"))
	}
}

func TestRequiredDates(t *testing.T) {
	c := notes(feed.Item{Published: day(1)}, feed.Item{Updated: day(3)}, feed.Item{})
	c.Published = day(2)
	one, three := feed.FormatISO8601(day(1)), feed.FormatISO8601(day(3))
	assert.Equal(t, []string{one, three, three}, read(t, c, feed.Atom).values("entry/updated"))
	assert.Equal(t, []string{one, three, three}, read(t, c, feed.Atom03).values("entry/issued"))
	assert.Equal(t, three, read(t, c, feed.Atom).value("updated"))
	c.Items = nil
	assert.Equal(t, feed.FormatISO8601(day(2)), read(t, c, feed.Atom).value("updated"))
	assert.Equal(t, "1970-01-01T00:00:00Z", read(t, notes(), feed.Atom03).value("modified"))
	assert.Contains(t, paths(notes().Check(feed.Atom), "missing"), "Updated")
}

func TestAuthors(t *testing.T) {
	ann := feed.Person{Name: "Ann", Email: "ann@example.com"}
	for _, test := range []struct {
		given  []feed.Person
		author string // in RSS 2.0; otherwise the names are in dc:creator
		names  []string
	}{
		{[]feed.Person{ann}, "ann@example.com (Ann)", []string{"Ann"}},
		{[]feed.Person{{Email: "Ann <ann@bücher.example>"}}, "ann@xn--bcher-kva.example (Ann)", []string{"Ann"}},
		{[]feed.Person{{Name: "Ann"}, {}}, "", []string{"Ann"}},
		{[]feed.Person{{Email: "ann@example.com"}}, "", []string{"ann@example.com"}},
		{[]feed.Person{{Email: "ann at home"}}, "", []string{"ann at home"}},
		{[]feed.Person{ann, {URL: "/bob"}}, "", []string{"Ann", "https://example.com/bob"}},
	} {
		c := notes(feed.Item{Authors: test.given})
		it := read(t, c, feed.RSS2).items()[0]
		assert.Equal(t, test.author, it.value("author"))
		byline := []string{strings.Join(test.names, ", ")}
		assert.Equal(t, test.author == "", slices.Equal(byline, it.values("creator")))
		assert.Equal(t, byline, read(t, c, feed.RSS1).values("item/creator"))
		assert.Equal(t, test.names, read(t, c, feed.Atom).values("entry/author/name"))
		assert.Equal(t, test.names, read(t, c, feed.JSON).values("items/authors/name"))
		it = read(t, c, feed.Atom03).items()[0]
		assert.Equal(t, test.names, append(it.values("author/name"), it.values("contributor/name")...))
	}
	assert.Equal(t, "Notes", read(t, notes(feed.Item{}), feed.Atom).value("author/name"))
	assert.Equal(t, "Notes", read(t, notes(feed.Item{}), feed.Atom03).value("author/name"))
}

func TestEnclosures(t *testing.T) {
	c := notes(feed.Item{
		Enclosures: []feed.Enclosure{{URL: "a.M4A?x=.png"}, {}, {URL: "b", Size: -1}, {URL: "c.pdf", Type: "pdf"}},
	})
	types := []string{"audio/x-m4a", "application/octet-stream", "application/pdf"}
	it := read(t, c, feed.RSS2).items()[0]
	assert.Equal(t, []string{"0"}, it.values("enclosure@length"))
	assert.Equal(t, types, append(it.values("enclosure@type"), it.values("content@type")...))
	assert.Equal(t, types, read(t, c, feed.RSS1).values("item/enclosure@type"))
	assert.Equal(t, types, read(t, c, feed.Atom).values("entry/link@type"))
	assert.Equal(t, types, read(t, c, feed.JSON).values("items/attachments/mime_type"))
}

func TestEmptyItems(t *testing.T) {
	eachFormat(t, allFormats, func(t *testing.T, f feed.Format) {
		doc := encode(t, notes(feed.Item{}, feed.Item{Title: " ", Summary: feed.HTML("\n"), Authors: []feed.Person{{}}}), f)
		assert.Len(t, parse(t, doc).items(), 2)
		assert.NotRegexp(t, `<[\w:]+/>|<[\w:]+>\s*</|""`, doc)
		assert.Empty(t, read(t, notes(), f).items())
	})
	assert.Contains(t, encode(t, notes(), feed.JSON), `"items": []`)
	assert.Equal(t, []string{"Items"}, paths(notes().Check(feed.RSS1), "empty"))
}

func TestTTL(t *testing.T) {
	for ttl, want := range map[time.Duration][3]string{
		time.Second:      {"1", "hourly", "60"},
		15 * time.Minute: {"15", "hourly", "4"},
		61 * time.Minute: {"61", "hourly", "1"},
		13 * time.Hour:   {"780", "daily", "2"},
		84 * time.Hour:   {"5040", "weekly", "2"},
		math.MaxInt64:    {"153722868", "yearly", "1"},
	} {
		c := notes()
		c.TTL = ttl
		atom := read(t, c, feed.Atom)
		assert.Equal(t, want, [3]string{
			read(t, c, feed.RSS2).value("channel/ttl"), atom.value("updatePeriod"), atom.value("updateFrequency"),
		})
	}
}

func TestLanguage(t *testing.T) {
	for given, want := range map[string]string{
		"zh-Hant-TW": "zh-Hant-TW", "en_US.UTF-8": "en-US", "English": "", "e n": "",
	} {
		c := notes()
		c.Language = given
		assert.Equal(t, want, read(t, c, feed.Atom).value("@lang"))
	}
}

func TestLinksThatAtomAllowsOnce(t *testing.T) {
	c := notes(feed.Item{Link: "1", Links: []feed.Link{
		{Rel: "alternate", URL: "1"}, {Rel: "alternate", URL: "2"}, {Rel: "alternate", URL: "3", Type: "application/pdf"},
		{URL: "4"}, {Rel: "see also", URL: "5"},
	}})
	assert.Equal(t, []string{"alternate", "related", "alternate", "related", "related"},
		read(t, c, feed.Atom).values("entry/link@rel"))
}

func TestRepaired(t *testing.T) {
	given := awkwardChannel()
	given.Items[0].Extensions = []feed.Extension{feed.Element{Name: "not a name"}}
	before := anyfeed.Dump(given)
	c, err := given.Repaired()
	require.NoError(t, err)
	assert.Equal(t, before, anyfeed.Dump(given))
	assert.Equal(t, "Q&A <live>", c.Title)
	assert.Equal(t, "https://xn--bcher-kva.example/show", c.Items[2].Link)
	assert.Empty(t, c.Items[1].Title, "defaults depend on the format")
	assert.Equal(t, given.Items[0].Extensions, c.Items[0].Extensions)

	c.Items[0].Extensions = nil
	eachFormat(t, allFormats, func(t *testing.T, f feed.Format) {
		assert.Equal(t, encode(t, awkwardChannel(), f), encode(t, c, f))
	})
	_, err = new(feed.Channel).Repaired()
	assert.ErrorContains(t, err, "absolute Link")
}

func TestHTMLRepairs(t *testing.T) {
	const page = "https://example.com/p/one/"
	for _, test := range []struct{ given, want, code string }{
		{`<a href="#fn1">1</a><li id="fn1">`, `<a href="#fn1">1</a><li id="fn1">`, ""},
		{`<a href="#top">Up</a>`, `<a href="#top">Up</a>`, ""}, // the target is in the summary
		{`<a href="#fn2">2</a>`, `<a href="` + page + `#fn2">2</a>`, "relative-url"},
		{`<img src="data:image/gif;base64,R0" data-src="/a.jpg">`, `<img src="https://example.com/a.jpg">`, "lazy-image"},
		{
			`<img data-src="https://a.example/1" data-srcset="2 2x">`,
			`<img src="https://a.example/1" srcset="` + page + `2 2x">`, "lazy-image",
		},
		{`<p>Read <a href="https://example.com/a-very-lo`, `<p>Read `, "cut-tag"},
	} {
		c := notes(feed.Item{Link: page, Summary: feed.HTML(`<p id="top">`), Content: feed.HTML(test.given)})
		eachFormat(t, allFormats, func(t *testing.T, f feed.Format) {
			assert.Equal(t, test.want, read(t, c, f).items()[0].content(f))
			if test.code != "" {
				assert.Equal(t, []string{"Items[0].Content"}, paths(c.Check(f), test.code))
			}
		})
	}
}

func TestItemLanguage(t *testing.T) {
	c := notes(feed.Item{Title: "שלום", Language: "he_IL"}, feed.Item{Title: "Hello"})
	c.Language = "en"
	eachFormat(t, allFormats, func(t *testing.T, f feed.Format) {
		items := read(t, c, f).items()
		assert.Equal(t, "he-IL", items[0].value("language", "@lang"))
		assert.Empty(t, items[1].value("language", "@lang"))
	})
}

func TestImageIsMediaContentOnce(t *testing.T) {
	const image = "https://example.com/a.png"
	files := []feed.Enclosure{{URL: "a.mp3"}, {URL: image}}
	items := read(t, notes(feed.Item{Image: image}, feed.Item{Image: image, Enclosures: files}), feed.RSS2).items()
	assert.Equal(t, "image", items[0].value("content@medium"))
	for _, it := range items {
		assert.Equal(t, []string{image}, it.values("content@url"))
		assert.Equal(t, []string{image}, it.values("thumbnail@url"))
	}
}

func TestEveryWayOfWritingResolvesURLsInContent(t *testing.T) {
	c := feed.New("Notes", "https://example.com/", "")
	for i, post := range []string{
		`<a href="/a">1</a>`, `<p>None`, "<img src=é>\r\n", `<img srcset="b ]]&gt;">`, `<a href="c"><a href="d`, `<a href="e`,
	} {
		c.Add(feed.Item{ID: strconv.Itoa(i), Title: "Post", Published: day(1), Content: feed.HTML(post)})
	}
	repaired, err := c.Repaired()
	require.NoError(t, err)
	assert.Equal(t, `<a href="https://example.com/c">`, repaired.Items[4].Content.String())

	eachFormat(t, allFormats, func(t *testing.T, f feed.Format) {
		var want, got strings.Builder
		require.NoError(t, repaired.Encode(&want, f))
		require.NoError(t, c.Encode(&got, f))
		assert.Equal(t, want.String(), got.String())
	})
}
