package aggregate_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed/aggregate"
	"github.com/feed/feed/ext"
)

func TestForeignMarkup(t *testing.T) {
	w := newWeb(t)
	w.serve("/a", item("1", "&lt;T&gt; in Go", 1, link("https://site.example/p/"), `
		<description><![CDATA[<p onclick="evil()">Hi <img src="cat.png" alt="Ann's cat: asleep">
			<a href="javascript:evil()">x</a><video><source src="javascript:evil()"></video>
			<script>evil()</script><iframe src="javascript:evil()"></iframe>]]></description>
		<comments>data:text/html,evil</comments>
		<enclosure url="javascript:evil()" type="audio/mpeg"/><atom:link rel="related" href="file:///evil"/>
		<category domain="javascript:evil()">go</category><source url="javascript:evil()">x</source>
		<x:evil>1</x:evil><script xmlns="http://www.w3.org/1999/xhtml">evil()</script>
		<atom:content type="html">&lt;script>evil()&lt;/script></atom:content>
		<media:content url="https://site.example/v.mp4" medium="video" x:a="evil">
			<media:description type="html">&lt;script>evil()&lt;/script>Clip</media:description>
		</media:content>`,
	))
	a := refreshed(t, aggregate.Config{}, w.sources("/a"))
	assert.NotContains(t, written(t, a), "evil")
	it := a.Channel().Items[0]
	assert.Contains(t, it.Summary.HTML(), `<p>Hi <img src="https://site.example/p/cat.png" alt="Ann`)
	assert.Equal(t, "<T> in Go", it.Title)
	media, _ := ext.Find[ext.Media](it.Extensions)
	require.Len(t, media.Contents, 1)
	assert.Equal(t, "https://site.example/v.mp4", media.Contents[0].URL)
}

func TestModulesHoldOnlyWebURLs(t *testing.T) {
	for _, url := range []string{
		"file:///evil", "FILE://host/evil", " fi&#9;le:/evil", "file:evil", "smb://host/evil", "jar:file:///evil",
	} {
		w := newWeb(t)
		w.serve("/a", item("1", "Post", 1, strings.ReplaceAll(`
			<media:thumbnail url="URL"/><media:player url="URL"/>
			<media:group><media:content url="URL" medium="video"/></media:group>
			<itunes:image href="URL"/><podcast:transcript url="URL" type="text/vtt"/>
			<podcast:person img="URL" href="URL">Ann</podcast:person>
			<in-reply-to xmlns="http://purl.org/syndication/thread/1.0" ref="urn:x:1" href="URL"/>`, "URL", url)))
		a := refreshed(t, aggregate.Config{}, w.sources("/a"))
		assert.NotContains(t, written(t, a), "evil", url)
		assert.Contains(t, written(t, a), ">Ann</podcast:person>")
		assert.Equal(t, []string{"not-http"}, codes(a.Status()[0]))
	}
}

func TestRatingStaysWithItsPicture(t *testing.T) {
	const (
		rating  = `<media:rating scheme="urn:simple">adult</media:rating>`
		picture = `<media:content url="https://site.example/1.jpg" medium="image">%s</media:content>`
	)
	for place, inner := range map[string]string{
		"content": item("1", "Post", 1, fmt.Sprintf(picture, rating)),
		"item":    item("1", "Post", 1, fmt.Sprintf(picture, ""), rating),
		"group": item("1", "Post", 1, `<media:group><media:thumbnail url="https://site.example/1.jpg"/>`+
			rating+`</media:group>`),
		"dropped content": item("1", "Post", 1, `<media:content url="rtmp://site.example/1">`+
			`<media:thumbnail url="https://site.example/1.jpg"/>`+rating+`</media:content>`),
		"channel": rating + item("1", "Post", 1, fmt.Sprintf(picture, "")),
	} {
		w := newWeb(t)
		w.serve("/a", inner)
		assert.Contains(t, written(t, refreshed(t, aggregate.Config{}, w.sources("/a"))), ">adult</media:rating>", place)
	}
}

func TestThreadsHold(t *testing.T) {
	w := newWeb(t)
	w.serve("/a", item("1", "Post", 1),
		item("2", "Reply", 2, `<in-reply-to xmlns="http://purl.org/syndication/thread/1.0" ref="1"/>`))
	a := refreshed(t, aggregate.Config{}, w.sources("/a"))
	assert.Contains(t, written(t, a), `ref="`+idsByTitle(a)["Post"])
}
