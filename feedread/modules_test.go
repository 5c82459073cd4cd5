package feedread_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/feed/feed"
)

func TestFillFromModules(t *testing.T) {
	const art = "https://example.com/a.png"
	ann := []feed.Person{{Name: "Ann"}}
	const iTunes = `<itunes:summary>a &lt; b</itunes:summary><itunes:author>Ann</itunes:author><itunes:image href="` +
		art + `"/>`
	for elements, want := range map[string]feed.Item{
		iTunes: {Summary: feed.Plain("a < b"), Authors: ann, Image: art},
		`<itunes:summary>&lt;p>a&lt;/p></itunes:summary>`: {Summary: feed.HTML("<p>a</p>")},
		`<media:content url="https://example.com/v.mp4"><media:description>file</media:description></media:content>` +
			`<media:description>whole</media:description>`: {Summary: feed.Plain("whole")},
		`<media:group><media:description type="html">&lt;i>a&lt;/i></media:description>` +
			`</media:group>`: {Summary: feed.HTML("<i>a</i>")},
		`<media:content medium="image" url="` + art + `"/>`:                                {Image: art},
		`<media:group><media:title type="html">&lt;i>A&lt;/i></media:title></media:group>`: {Title: "A"},
		`<itunes:title>A</itunes:title>`:                                                   {Title: "A"},
		`<media:content medium="image"><media:title>avatar</media:title></media:content>`:  {},
		`<media:content medium="image" url="javascript:f()"/>`:                             {},
		iTunes + `<description>own</description><dc:creator>Bob</dc:creator>` +
			`<media:thumbnail url="https://example.com/own"/>`: {
			Summary: feed.Plain("own"), Authors: []feed.Person{{Name: "Bob"}}, Image: "https://example.com/own",
		},
	} {
		res := parse(t, inRSS(`<guid isPermaLink="false">1</guid>`+elements))
		want.ID, want.Extensions = "1", res.Channel.Items[0].Extensions
		res.FillFromModules()
		assert.EqualExportedValues(t, want, res.Channel.Items[0], elements)
		assert.Equal(t, want.Summary, res.Channel.Items[0].Summary, elements)
	}

	res := parse(t, inChannel(iTunes))
	res.FillFromModules()
	assert.Equal(t, []any{feed.Plain("a < b"), ann, art},
		[]any{res.Channel.Description, res.Channel.Authors, res.Channel.Logo})
}
