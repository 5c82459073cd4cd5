package podcast_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/feedtest/bindtest"
)

func TestHTMLDescription(t *testing.T) {
	for given, want := range map[string]feed.Text{
		`<p class="a">Rye &amp; <a href="/give?a&amp;b" target="_top">more</a>`: feed.HTML(
			`<p>Rye &amp; <a href="https://example.com/give?a&amp;b">more</a></p>`),
		`<h1>Rye</h1><div><b>Dark</b></div><ol><li><h2>Bake</h2></ol><div>Eat</div>`: feed.HTML(
			`Rye<br><b>Dark</b><ol><li>Bake</li></ol>Eat`),
		`<i>Rye</i><img src="a.png"><script>a</script><p hidden>b<br><b>c</b></p>`: feed.HTML(`<i>Rye</i>`),
		`Rye<a href="#f">1</a><sup id=f>2</sup>`:                                   feed.HTML(`Rye<a>1</a>2`),
		`<span>Rye &amp; wheat</span>`:                                             feed.Plain("Rye & wheat"),
	} {
		c, _ := valid()
		c.Description = feed.HTML(given)
		doc := bindtest.Encode(t, c, feed.RSS2)
		channel, _, _ := strings.Cut(doc, "<item>")
		assert.Equal(t, 1, strings.Count(channel, "<description>"), given)
		assert.Equal(t, want, read(t, doc).Description)
	}
}

func TestHTMLDescriptionIsMeasuredAsWritten(t *testing.T) {
	c, _ := valid()
	c.Description = feed.HTML(strings.Repeat(`<a href="/x">y</a>`, 200))
	assert.Contains(t, bindtest.Problems(c, feed.RSS2), "Description podcast-too-long")
}
