package feedread_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestKeptInItsOwnFormat(t *testing.T) {
	for _, tt := range []struct{ doc, want, problems string }{
		{inJSON(`"content_text": "a", "content_html": "<i>a</i>"`), `"content_text": "a"`, ""},
		{inJSON(`"banner_image": "/b.png"`), `"https://example.com/b.png"`, "relative-url@2"},
		{inJSON(`"author": {"avatar": "/a.png"}`), `"https://example.com/a.png"`, "relative-url@2"},
		{inJSON(`"attachments": [{"url": "https://example.com/a.mp3", "_bitrate": 1}]`), `a.mp3`, "not-kept@2"},

		{inAtom(`<title xml:lang="fr">a</title>`), `<title>a<`, "not-kept@2"},
		{inAtom(`<rights type="html">&lt;i>Ann&lt;/i></rights>`), `<rights type="html">&lt;i&gt;Ann`, ""},
		{
			strings.Replace(inAtom(""), "<entry>", `<rights type="html">&lt;i>Ann&lt;/i></rights><entry>`, 1),
			`<rights type="html">&lt;i&gt;Ann`, "",
		},
		{inAtom(`<source><title>a</title><rights>CC0</rights></source>`), `<rights>CC0<`, "more-source@2"},
		{inAtom(`<author><name>Ann</name><age xmlns="urn:x:a">7</age></author>`), `<name>Ann<`, "not-kept@2"},
		{inAtom(`<contributor><name>Ann</name><age xmlns="urn:x:a">7</age></contributor>`), `:age>7<`, ""},
		{
			inAtom(`<content type="image/png">aGk=</content><summary>a</summary>`), `<content type="image/png">aGk=<`,
			"other-content@2",
		},
		{inAtom(`<content type="image/png">aGk=</content>`), `<stray:content`, "other-content@2"},
		{inAtom(`<content type="text/markdown"># a</content>`), `# a`, "not-kept@2"},

		{inRSS(`<media:thumbnail url="t.png" width="1"/>`), `url="https://example.com/t.png"`, "relative-url@2"},
		{
			inRSS(`<media:group><media:content url="/v.mp4"/></media:group>`), `url="https://example.com/v.mp4"`,
			"relative-url@2",
		},
		{
			inRSS(`<media:description type="html">&lt;img src="a.png"></media:description>`), `https://example.com/a.png`,
			"relative-url@2",
		},
		{inRSS(`<a xmlns="urn:x:a" xml:base="/a/"><b href="c"/></a>`), `href="https://example.com/a/c"`, ""},
		{inRSS(`<a xmlns="urn:x:a" href="word"/>`), `href="word"`, ""},
		{inChannel(`<itunes:image href="/i.png"/>`), `href="https://example.com/i.png"`, "relative-url@2"},
		{inChannel(`<skipDays><day>monday</day></skipDays>`), `<day>Monday</day>`, "bad-element@2"},
		{
			inChannel(`<skipHours><hour>24</hour><hour>noon</hour></skipHours>`), "<hour>0</hour>\n    </skipHours>",
			"bad-element@2 bad-element@2",
		},
		{
			inChannel(`<skipDays><day>Friday</day><day>Friday</day></skipDays>`),
			"<skipDays>\n      <day>Friday</day>\n    </", "bad-element@2",
		},
		{inChannel(`<cloud port="80"/>`), `<stray:cloud`, "bad-element@2"},
		{
			inChannel(`<cloud domain="example.com" port="80" path="/" registerProcedure="" protocol="http-post"/>`),
			`<cloud`, "",
		},
		{inChannel(`<textInput><title>a</title></textInput>`), `<stray:textInput`, "bad-element@2"},
		{
			inChannel(`<textInput><title>a</title><description>b</description><name>q</name><link>/find</link>` +
				`</textInput>`), `<link>https://example.com/find<`, "relative-url@2",
		},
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

func TestImageWithoutURL(t *testing.T) {
	res := parse(t, inChannel(`<image><title>Notes</title><link>https://example.com/</link></image>`))
	assert.Empty(t, res.Channel.Logo)
	assert.Equal(t, "bad-image@2", codes(res.Problems))
}
