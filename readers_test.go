package feed_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/ext"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/feedtest"
	"github.com/feed/feed/podcast"
)

// This file tests what is written for the sake of real readers, and that it
// reads back. Package examples/readertest runs the readers themselves.

func readBack(t *testing.T, c *feed.Channel, f feed.Format) *feed.Channel {
	t.Helper()
	res, err := feedread.Parse(strings.NewReader(encode(t, c, f)))
	require.NoError(t, err)
	return res.Channel
}

func TestPlainTextReadsBackAsPlain(t *testing.T) {
	for _, s := range []string{
		"Vec<String> if a<b.\nSecond line", "Q&A", "a\r\nb\n", "&lt;br&gt;", "<br>", "<img src=x onerror=y>",
	} {
		c := notes(feed.Item{ID: "1", Summary: feed.Plain(s), Content: feed.Plain(s)})
		c.Description = feed.Plain(s)
		eachFormat(t, allFormats, func(t *testing.T, f feed.Format) {
			back := readBack(t, c, f)
			assert.Equal(t, c.Description, back.Description)
			if f != feed.RSS1 && f != feed.RSS2 {
				assert.Equal(t, c.Items[0].Summary, back.Items[0].Summary)
				assert.Equal(t, c.Items[0].Content, back.Items[0].Content)
				assert.Empty(t, back.Items[0].Extensions)
			}
		})
	}
	html := feed.HTML("a &amp; b<br>c")
	assert.Equal(t, html, readBack(t, notes(feed.Item{Content: html}), feed.Atom).Items[0].Content)
}

func TestDescriptionIsEscapedOnlyIfItWouldChange(t *testing.T) {
	for given, want := range map[string]string{
		"Q&A on a < b":          "Q&A on a < b",
		"<img src=x onerror=y>": "&lt;img src=x onerror=y&gt;",
		"Write &amp;":           "Write &amp;amp;",
	} {
		c := feed.New("Notes", "https://example.com/", given)
		assert.Equal(t, want, read(t, c, feed.RSS2).value("channel/description"))
	}
}

func TestSeparateAuthorsReadBack(t *testing.T) {
	for _, people := range [][]feed.Person{
		{{Name: "Smith, John"}},
		{{Name: "Smith, John"}, {Name: "Smith"}, {Name: "R&D"}},
	} {
		also := ext.DublinCore{Contributors: []string{"Smith", "Editor"}}
		c := notes(feed.Item{Authors: people, Extensions: []feed.Extension{also}})
		c.Authors = people
		for _, f := range []feed.Format{feed.RSS1, feed.RSS2} {
			assert.Len(t, read(t, c, f).items()[0].values("creator"), 1)
			back := readBack(t, c, f)
			assert.Equal(t, people, back.Authors)
			assert.Equal(t, people, back.Items[0].Authors)
			assert.Equal(t, []feed.Extension{also}, ext.Decode(back.Items[0].Extensions))
		}
	}
}

func TestItemsRepeatTheChannelsAuthors(t *testing.T) {
	ann, bob := []feed.Person{{Name: "Ann"}}, []feed.Person{{Name: "Bob"}}
	c := notes(
		feed.Item{ID: "1"},
		feed.Item{ID: "2", Authors: bob},
		feed.Item{ID: "3", Source: feed.Source{Self: "https://example.org/feed"}},
		feed.Item{ID: "4", Extensions: []feed.Extension{podcast.Episode{Author: "Bob"}}},
	)
	c.Authors = ann
	eachFormat(t, xmlFormats, func(t *testing.T, f feed.Format) {
		for i, want := range [][]feed.Person{ann, bob, nil, nil} {
			assert.Equal(t, want, readBack(t, c, f).Items[i].Authors)
		}
	})
	c.Extensions = []feed.Extension{ext.DublinCore{Creators: []string{"Cy"}}}
	assert.NotContains(t, encode(t, c, feed.RSS2), "Ann")

	c.Authors, c.Extensions = slices.Repeat(ann, 1000), nil
	assert.Empty(t, readBack(t, c, feed.Atom).Items[0].Authors, "the output would be quadratic")
}

func TestFootnotesHaveABase(t *testing.T) {
	const note = `<a href="#fn1">1</a><p id="fn1">Sour</p>`
	c := notes(
		feed.Item{Link: "/1", Content: feed.HTML(note)},
		feed.Item{Link: "/2", Content: feed.HTML(`&#8217; <a href="https://example.org/#a">`)},
	)
	eachFormat(t, xmlFormats, func(t *testing.T, f feed.Format) {
		doc := encode(t, c, f)
		assert.Contains(t, doc, ` xml:base="https://example.com/1"`)
		assert.Equal(t, 1, strings.Count(doc, "xml:base"))
		it := readBack(t, c, f).Items[0]
		assert.Equal(t, note, it.Summary.HTML()+it.Content.HTML())
	})
}

func TestAudioIsTheEnclosure(t *testing.T) {
	cover := feed.Enclosure{URL: "https://example.com/cover.jpg", Type: "image/jpeg", Title: "Cover"}
	audio := feed.Enclosure{
		URL: "https://example.com/1.mp3", Type: "audio/mpeg", Title: "Rye", Size: 5, Duration: time.Hour,
	}
	c := notes(feed.Item{ID: "1", Enclosures: []feed.Enclosure{cover, audio}, Image: cover.URL})
	for _, extensions := range [][]feed.Extension{nil, {podcast.Show{}}} {
		c.Extensions = extensions
		assert.Equal(t, audio.URL, read(t, c, feed.RSS2).items()[0].value("enclosure@url"))
		assert.Equal(t, c.Items[0].Enclosures, readBack(t, c, feed.RSS2).Items[0].Enclosures)
		assert.Empty(t, paths(c.Check(feed.RSS2), "not-carried"))
	}
	assert.Contains(t, encode(t, c, feed.RSS2), "<itunes:duration>3600<")
	assert.NotContains(t, paths(c.Check(feed.RSS2), "podcast-file"), "Items[0].Enclosures[0].URL")
	for _, f := range []feed.Format{feed.RSS1, feed.Atom} {
		for _, file := range readBack(t, c, f).Items[0].Enclosures {
			assert.Equal(t, file.URL == audio.URL, file.Duration == time.Hour, "%v %s", f, file.URL)
		}
	}
	assert.Equal(t, audio, readBack(t, c, feed.Atom).Items[0].Enclosures[0])
}

func TestAnEpisodesImageIsWrittenOrReported(t *testing.T) {
	c := notes(feed.Item{Image: "/art/1"}, feed.Item{Image: "/art/2.png"})
	c.Extensions = []feed.Extension{podcast.Show{}}
	assert.Equal(t, []string{"Items[0].Image"}, paths(c.Check(feed.RSS2), "podcast-artwork"))
	assert.Contains(t, encode(t, c, feed.RSS2), `<itunes:image href="https://example.com/art/2.png"`)
}

func TestItemsWithNoLinkDifferInRSS1(t *testing.T) {
	c := notes(feed.Item{ID: "1"}, feed.Item{ID: "1"}, feed.Item{Title: "Rye"})
	c.Link += "#top"
	links := read(t, c, feed.RSS1).values("item/link")
	assert.Len(t, slices.Compact(slices.Sorted(slices.Values(links))), 3)
	for _, link := range links {
		assert.Regexp(t, `^https://example.com/blog/#[^#]+$`, link)
	}
}

func TestTitlesAndNamesAreOneLine(t *testing.T) {
	const given, want = "\n  Rye\u00a0&\r\n\tbread \n", "Rye\u00a0& bread"
	c := notes(feed.Item{
		Title: given, Authors: []feed.Person{{Name: given}}, Categories: []feed.Category{{Term: given}},
	})
	c.Title = given
	eachFormat(t, allFormats, func(t *testing.T, f feed.Format) {
		back := readBack(t, c, f)
		it := back.Items[0]
		assert.Equal(t, []string{want, want, want, want},
			[]string{back.Title, it.Title, it.Authors[0].Name, it.Categories[0].Term})
	})
}

func TestHTMLWrappedInCDATA(t *testing.T) {
	c := notes(feed.Item{Link: "1", Content: feed.HTML("\n<![CDATA[<p>Cold water</p>]]>\n")})
	eachFormat(t, allFormats, func(t *testing.T, f feed.Format) {
		assert.Equal(t, "<p>Cold water</p>", read(t, c, f).items()[0].content(f))
	})

	const rss = `<rss version="2.0"><channel><item>%s
		<description>&lt;![CDATA[Cold water]]&gt;</description></item></channel></rss>`
	for _, doc := range []string{
		fmt.Sprintf(rss, "<guid>1</guid>"),
		`{"version": "https://jsonfeed.org/version/1.1",
			"items": [{"id": "1", "content_html": "<![CDATA[Cold water]]>"}]}`,
		// With no ID, one may be made from the text as written: even a link can be shared.
		fmt.Sprintf(rss, ""),
		fmt.Sprintf(rss, "<link>https://example.com/</link>"),
	} {
		res, err := feedread.Parse(strings.NewReader(doc))
		require.NoError(t, err)
		it := res.Channel.Items[0]
		if it.ID == "" {
			assert.Equal(t, "<![CDATA[Cold water]]>", it.Summary.String())
		}
		assert.Equal(t, "Cold water", it.Summary.HTML()+it.Content.HTML())
		assert.Equal(t, "Cold water", it.Summary.Plain()+it.Content.Plain())
	}
}

func TestCRLFStaysInCDATA(t *testing.T) {
	c := notes(feed.Item{Content: feed.HTML("<p>a</p>\r\n<p>b</p>")})
	assert.Contains(t, encode(t, c, feed.RSS2), "<![CDATA[<p>a</p>\r\n<p>b</p>]]>")
}

func TestFormatsDocExamples(t *testing.T) {
	for _, after := range []string{"## IDs", "## Pictures"} {
		code := feedtest.CodeBlock(t, "docs/formats.md", after, "go")
		feedtest.SourceHas(t, "example_formats_test.go", code)
	}
}
