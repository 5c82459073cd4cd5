package feedread_test

import (
	"cmp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/feed/feed"
)

// inChannel puts elements of the channel on line 2.
func inChannel(elements string) string {
	return `<rss version="2.0" xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd"><channel><title>Notes</title><link>https://example.com/</link>` +
		"\n" + elements + "\n</channel></rss>"
}

func TestKeptInItsOwnFormat(t *testing.T) {
	for _, tt := range []struct{ doc, want, problems string }{
		{inJSON(`"content_text": "a", "content_html": "<i>a</i>"`), `"content_text": "a"`, ""},
		{inJSON(`"banner_image": "/b.png"`), `"https://example.com/b.png"`, "relative-url@2"},
		{inJSON(`"author": {"avatar": "/a.png"}`), `"https://example.com/a.png"`, "relative-url@2"},
		{inJSON(`"attachments": [{"url": "https://example.com/a.mp3", "_bitrate": 1}]`), `a.mp3`, "not-kept@2"},

		{inAtom(`<title xml:lang="fr">a</title>`), `<title>a<`, "not-kept@2"},
		{inAtom(`<rights type="html">&lt;i>Ann&lt;/i></rights>`), `<rights type="html">&lt;i&gt;Ann`, ""},
		{strings.Replace(inAtom(""), "<entry>", `<rights type="html">&lt;i>Ann&lt;/i></rights><entry>`, 1), `<rights type="html">&lt;i&gt;Ann`, ""},
		{inAtom(`<source><title>a</title><rights>CC0</rights></source>`), `<rights>CC0<`, "more-source@2"},
		{inAtom(`<author><name>Ann</name><age xmlns="urn:x:a">7</age></author>`), `<name>Ann<`, "not-kept@2"},
		{inAtom(`<contributor><name>Ann</name><age xmlns="urn:x:a">7</age></contributor>`), `:age>7<`, ""},
		{inAtom(`<content type="image/png">aGk=</content><summary>a</summary>`), `<content type="image/png">aGk=<`, "other-content@2"},
		{inAtom(`<content type="image/png">aGk=</content>`), `<stray:content`, "other-content@2"},
		{inAtom(`<content type="text/markdown"># a</content>`), `# a`, "not-kept@2"},

		{inRSS(`<media:thumbnail url="t.png" width="1"/>`), `url="https://example.com/t.png"`, "relative-url@2"},
		{inRSS(`<media:group><media:content url="/v.mp4"/></media:group>`), `url="https://example.com/v.mp4"`, "relative-url@2"},
		{inRSS(`<media:description type="html">&lt;img src="a.png"></media:description>`), `https://example.com/a.png`, "relative-url@2"},
		{inRSS(`<a xmlns="urn:x:a" href="word"/>`), `href="word"`, ""},
		{inChannel(`<itunes:image href="/i.png"/>`), `href="https://example.com/i.png"`, "relative-url@2"},
		{inChannel(`<skipDays><day>monday</day></skipDays>`), `<day>Monday</day>`, "bad-element@2"},
		{inChannel(`<skipHours><hour>24</hour><hour>noon</hour></skipHours>`), "<hour>0</hour>\n    </skipHours>", "bad-element@2 bad-element@2"},
		{inChannel(`<cloud port="80"/>`), `<stray:cloud`, "bad-element@2"},
		{inChannel(`<cloud domain="example.com" port="80" path="/" registerProcedure="" protocol="http-post"/>`), `<cloud`, ""},
		{inChannel(`<textInput><title>a</title></textInput>`), `<stray:textInput`, "bad-element@2"},
		{inChannel(`<textInput><title>a</title><description>b</description><name>q</name><link>/find</link></textInput>`), `<link>https://example.com/find<`, "relative-url@2"},
		{inChannel(`<docs>see above</docs>`), `<stray:docs`, "bad-element@2"},
	} {
		res := parse(t, tt.doc)
		assert.Contains(t, encode(t, res.Channel, res.Format), tt.want, tt.doc)
		assert.Equal(t, tt.problems, codes(res.Problems), tt.doc)
		for _, f := range formats {
			out := encode(t, res.Channel, f)
			assert.Equal(t, out, encode(t, parse(t, out).Channel, f), "%s as %v", tt.doc, f)
		}
	}
}

func TestFillFromModules(t *testing.T) {
	const art = "https://example.com/a.png"
	ann := []feed.Person{{Name: "Ann"}}
	const iTunes = `<itunes:summary>a &lt; b</itunes:summary><itunes:author>Ann</itunes:author><itunes:image href="` + art + `"/>`
	for elements, want := range map[string]feed.Item{
		iTunes: {Summary: feed.Plain("a < b"), Authors: ann, Image: art},
		`<itunes:summary>&lt;p>a&lt;/p></itunes:summary>`: {Summary: feed.HTML("<p>a</p>")},
		`<media:content url="https://example.com/v.mp4"><media:description>file</media:description></media:content>` +
			`<media:description>whole</media:description>`: {Summary: feed.Plain("whole")},
		`<media:group><media:description type="html">&lt;i>a&lt;/i></media:description></media:group>`: {Summary: feed.HTML("<i>a</i>")},
		`<media:content medium="image" url="` + art + `"/>`:                                            {Image: art},
		`<media:group><media:title type="html">&lt;i>A&lt;/i></media:title></media:group>`:             {Title: "A"},
		`<itunes:title>A</itunes:title>`:                                                               {Title: "A"},
		`<media:content medium="image"><media:title>avatar</media:title></media:content>`:              {},
		`<media:content medium="image" url="javascript:f()"/>`:                                         {},
		iTunes + `<description>own</description><dc:creator>Bob</dc:creator><media:thumbnail url="https://example.com/own"/>`: {
			Summary: feed.Plain("own"), Authors: []feed.Person{{Name: "Bob"}}, Image: "https://example.com/own",
		},
	} {
		res := parse(t, inRSS(`<guid isPermaLink="false">1</guid>`+elements))
		want.ID, want.Extensions = "1", res.Channel.Items[0].Extensions
		res.FillFromModules()
		assert.Equal(t, want, res.Channel.Items[0], elements)
	}

	res := parse(t, inChannel(iTunes))
	res.FillFromModules()
	assert.Equal(t, []any{feed.Plain("a < b"), ann, art}, []any{res.Channel.Description, res.Channel.Authors, res.Channel.Logo})
}

func TestImageWithoutURL(t *testing.T) {
	res := parse(t, inChannel(`<image><title>Notes</title><link>https://example.com/</link></image>`))
	assert.Empty(t, res.Channel.Logo)
	assert.Equal(t, "bad-image@2", codes(res.Problems))
}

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
		`<description>a &amp;amp; b&lt;br>&lt;br>c</description>`:    feed.Plain("a & b\n\nc"),
		"<description>a&lt;br>\nb</description>":                     feed.Plain("a\nb"),
		"<description>a&lt;br>b\nc</description>":                    feed.HTML("a<br>b\nc"),
		`<description>a&lt;br>&lt;i>b</description>`:                 feed.HTML("a<br><i>b"),
		`<description>&lt;br></description>`:                         feed.HTML("<br>"),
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
	assert.Equal(t, feed.Item{Summary: feed.HTML("a<br>b"), Extensions: it.Extensions}, it)
}
