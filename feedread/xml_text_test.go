package feedread_test

import (
	"cmp"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/feed/feed"
)

func TestShowDescriptionMayBeHTML(t *testing.T) {
	const notes = `<p>See <a href="https://example.com/">us</a></p>`
	for extra, problems := range map[string]string{"": "html-in-text@2", "<itunes:explicit>false</itunes:explicit>": ""} {
		res := parse(t, inChannel("<description><![CDATA["+notes+"]]></description>"+extra))
		assert.Equal(t, feed.HTML(notes), res.Channel.Description)
		assert.Equal(t, problems, codes(res.Problems))
	}
}

func TestItemText(t *testing.T) {
	for elements, want := range map[string]feed.Text{
		"<description>a &amp;amp; b\nc</description>":                feed.Plain("a & b\nc"),
		"<description>a\n  b</description>":                          feed.HTML("a\n  b"),
		"<description>a&lt;br>b</description>":                       feed.HTML("a<br>b"),
		`<body xmlns="http://www.w3.org/1999/xhtml"><p>a</p></body>`: feed.HTML("<p>a</p>"),
	} {
		res := parse(t, inRSS(`<link>https://example.com/1</link>`+elements))
		it := res.Channel.Items[0]
		assert.Equal(t, want, cmp.Or(it.Summary, it.Content), elements)
		assert.Empty(t, it.Extensions, elements)
		assert.Empty(t, res.Problems, elements)
	}
}

// An item with no ID or link gets an ID from its text, so that must always read the same.
func TestTextThatAnIDIsDerivedFrom(t *testing.T) {
	res := parse(t, inRSS(`<description>a&lt;br>b</description><media:title>A</media:title>`+
		`<body xmlns="http://www.w3.org/1999/xhtml">c</body>`))
	res.FillFromModules()
	it := res.Channel.Items[0]
	assert.Equal(t, feed.HTML("a<br>b"), it.Summary)
	assert.Zero(t, it.Content)
	assert.Empty(t, it.Title)
}

func TestFootnotesStayUnlessAnIDIsDerivedFromThem(t *testing.T) {
	const notes = `<description><![CDATA[<a href="#n">1</a><p id="n">]]></description>`
	assert.Contains(t, parse(t, inRSS(`<guid>1</guid>`+notes)).Channel.Items[0].Summary.String(), `href="#n"`)
	assert.Contains(t, parse(t, inRSS(notes)).Channel.Items[0].Summary.String(), `href="https://example.com/#n"`)
}
