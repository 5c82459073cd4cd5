package feedread_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/ext"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/podcast"
)

const editSpaces = ` xmlns:media="http://search.yahoo.com/mrss/" xmlns:dc="http://purl.org/dc/elements/1.1/"
	xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd" xmlns:x="urn:x"
	xmlns:thr="http://purl.org/syndication/thread/1.0" xmlns:xhtml="http://www.w3.org/1999/xhtml"
	xmlns:sy="http://purl.org/rss/1.0/modules/syndication/"`

func rssToEdit(channel, item string) string {
	return `<rss version="2.0"` + editSpaces + `><channel><title>T</title><link>https://e.example/</link>` +
		`<x:own>stays</x:own>` + channel + `<item><guid>1</guid>` + item + `</item></channel></rss>`
}

func atomToEdit(channel, item string) string {
	return `<feed xmlns="http://www.w3.org/2005/Atom"` + editSpaces + `><title>T</title>` +
		`<link href="https://e.example/"/><x:own>stays</x:own>` + channel +
		`<entry><id>urn:x:1</id>` + item + `</entry></feed>`
}

func jsonToEdit(channel, item string) string {
	return `{"version": "https://jsonfeed.org/version/1.1", "title": "T", "_own": "stays",` + channel +
		`"home_page_url": "https://e.example/", "items": [{` + item + `"id": "1"}]}`
}

func written(t *testing.T, c *feed.Channel, f feed.Format) string {
	t.Helper()
	var b strings.Builder
	require.NoError(t, c.Encode(&b, f))
	return b.String()
}

func decodeAll(c *feed.Channel) {
	podcast.Decode(c)
	c.Extensions = ext.Decode(c.Extensions)
	c.Items[0].Extensions = ext.Decode(c.Items[0].Extensions)
}

// In each document, OLD is only in what is kept beside the field that is edited.
func TestEditsWinOverWhatWasKept(t *testing.T) {
	const (
		url  = "https://e.example/NEW"
		file = `<enclosure url="https://e.example/OLD.mp3" type="audio/mpeg" length="9"/>`
	)
	teaser := func(c *feed.Channel) { c.Items[0].Content = feed.HTML("<p>NEW</p>") }
	summary := func(c *feed.Channel) { c.Items[0].Summary = feed.Plain("NEW") }
	image := func(c *feed.Channel) { c.Items[0].Image = url }
	enclosure := func(c *feed.Channel) { c.Items[0].Enclosures[0].URL = url }
	for _, c := range []struct {
		document string
		edit     func(*feed.Channel)
	}{
		{jsonToEdit("", `"content_html": "<p>a</p>", "content_text": "OLD",`), teaser},
		{jsonToEdit("", `"content_html": "<p>a</p>", "content_text": "OLD",`),
			func(c *feed.Channel) { c.Items[0].Content = feed.Plain("NEW") }},
		{jsonToEdit(`"authors": [{"name": "A", "avatar": "https://e.example/OLD"}],`, ""),
			func(c *feed.Channel) { c.Authors[0].Name = "NEW" }},
		{jsonToEdit("", `"author": {"name": "A", "avatar": "https://e.example/OLD"},`),
			func(c *feed.Channel) { c.Items[0].Authors = []feed.Person{{Name: "NEW"}} }},

		{rssToEdit(`<image><url>https://e.example/OLD</url><width>9</width></image>`, ""),
			func(c *feed.Channel) { c.Logo = url }},
		{rssToEdit(`<dc:title>OLD</dc:title>`, ""), func(c *feed.Channel) { c.Title = "NEW" }},
		{rssToEdit(`<description>a</description><itunes:summary>OLD</itunes:summary>`, ""),
			func(c *feed.Channel) { c.Description = feed.Plain("NEW") }},
		{rssToEdit("", `<description>a</description><dc:description>OLD</dc:description>`), summary},
		{rssToEdit("", `<itunes:summary>OLD</itunes:summary>`), summary},
		{rssToEdit("", `<description>a</description><summary>OLD</summary><body>OLD</body>`), teaser},
		{atomToEdit("", `<summary>a</summary><description>OLD</description><xhtml:div>OLD</xhtml:div>`), teaser},
		{rssToEdit("", `<media:group><media:description>OLD</media:description></media:group>`), teaser},
		{rssToEdit("", `<content>a</content><xhtml:body>OLD</xhtml:body>`), teaser},
		{rssToEdit("", `<title>a</title><itunes:title>OLD</itunes:title>`),
			func(c *feed.Channel) { c.Items[0].Title = "NEW" }},
		{rssToEdit("", `<dc:language>en</dc:language><dc:language>OLD</dc:language>`),
			func(c *feed.Channel) { c.Items[0].Language = "NEW" }},
		{rssToEdit("", `<media:thumbnail url="https://e.example/OLD é" width="9"/>`), image},
		{rssToEdit("", `<media:content url="https://e.example/v"><media:thumbnail url="https://e.example/OLD"/>`+
			`</media:content>`), image},
		{rssToEdit("", file+`<media:content url="https://e.example/OLD.mp3" bitrate="9"/>`), enclosure},

		{atomToEdit(`<generator version="OLD">a</generator>`, ""),
			func(c *feed.Channel) { c.Generator = "NEW" }},
		{atomToEdit(`<rights type="html">&lt;b>OLD&lt;/b></rights>`, ""),
			func(c *feed.Channel) { c.Rights = "NEW" }},
		{atomToEdit(`<link rel="next" href="https://e.example/OLD" hreflang="en"/>`, ""),
			func(c *feed.Channel) { c.Links[0].URL = url }},
		{atomToEdit("", `<content type="text/xml"><x:a>OLD</x:a></content>`), teaser},
		{atomToEdit("", `<link rel="replies" type="text/html" href="https://e.example/OLD" thr:count="2"/>`),
			func(c *feed.Channel) { c.Items[0].Comments = url }},
		{atomToEdit("", `<link rel="enclosure" href="https://e.example/OLD" x:a="b"/>`), enclosure},
		{atomToEdit("", `<source><title>a</title><rights>OLD</rights></source>`),
			func(c *feed.Channel) { c.Items[0].Source.Title = "NEW" }},
	} {
		for _, prepare := range []func(*feedread.Result){
			func(*feedread.Result) {},
			func(r *feedread.Result) { decodeAll(r.Channel) },
			func(r *feedread.Result) { r.Channel, _ = r.Channel.Repaired() },
		} {
			res, err := feedread.Parse(strings.NewReader(c.document))
			require.NoError(t, err)
			prepare(res)
			require.Contains(t, written(t, res.Channel, res.Format), "OLD", c.document)

			c.edit(res.Channel)
			assert.Contains(t, written(t, res.Channel, res.Format), "NEW", c.document)
			assert.Contains(t, written(t, res.Channel, res.Format), "stays", c.document)
			for f := feed.RSS1; f <= feed.JSON; f++ {
				assert.NotContains(t, written(t, res.Channel, f), "OLD", c.document)
			}
		}
	}
}

func TestEditedDurationAndScheduleAreWritten(t *testing.T) {
	for _, prepare := range []func(*feed.Channel){func(*feed.Channel) {}, decodeAll} {
		res, err := feedread.Parse(strings.NewReader(atomToEdit(`<sy:updatePeriod>weekly</sy:updatePeriod>`,
			`<link rel="enclosure" href="https://e.example/a.mp3"/><itunes:duration>1:02:03</itunes:duration>`)))
		require.NoError(t, err)
		prepare(res.Channel)
		res.Channel.TTL, res.Channel.Items[0].Enclosures[0].Duration = time.Hour, time.Minute
		out := written(t, res.Channel, feed.Atom)
		assert.Contains(t, out, "<itunes:duration>60</itunes:duration>")
		assert.Contains(t, out, "<sy:updatePeriod>hourly<")
	}
}

func TestEditKeepsTheRest(t *testing.T) {
	res, err := feedread.Parse(strings.NewReader(atomToEdit(
		`<link rel="related" href="https://e.example/a" hreflang="de"/><link rel="next" href="https://e.example/2"/>`,
		`<itunes:summary>Filled</itunes:summary><itunes:subtitle>Sub</itunes:subtitle>`+
			`<media:group><media:content url="https://e.example/video"/>`+
			`<media:thumbnail url="https://e.example/old" width="9"/></media:group>`)))
	require.NoError(t, err)
	res.FillFromModules()
	c, it := res.Channel, &res.Channel.Items[0]
	c.Links = c.Links[:1]
	it.Image = "https://e.example/new"
	it.Extensions = append(it.Extensions, ext.Media{Thumbnails: []ext.Thumbnail{{URL: it.Image, Width: 77}}})

	out := written(t, c, feed.Atom)
	for _, want := range []string{`hreflang="de"`, "<itunes:summary>Filled", ">Sub<", "/video", `width="77"`} {
		assert.Contains(t, out, want)
	}
	assert.NotContains(t, out, "/old")
}
