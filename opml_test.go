package feed_test

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/feedtest"
)

func TestOPML(t *testing.T) {
	list := feed.OPML{
		Title:   "Reading & listening",
		Owner:   feed.Person{Name: "Ann Example", Email: "ann@example.com", URL: "https://example.com/ann"},
		Created: day(1), Modified: day(2),
		Outlines: []feed.Outline{
			{Text: "Blogs", Children: []feed.Outline{
				{Text: "Notes\x00 <new>", Description: "a\tb", XMLURL: "feed.xml?a=1&b=é", HTMLURL: "https://example.com/blog/"},
				{
					Children: []feed.Outline{
						{XMLURL: "https://bücher.example/feed", Attrs: []feed.Attr{{Name: "language", Value: "de"}}},
					},
				},
			}},
			{
				Text:  "More",
				Attrs: []feed.Attr{{Name: "type", Value: "include"}, {Name: "url", Value: "https://example.com/more.opml"}},
			},
		},
	}
	var b strings.Builder
	require.NoError(t, list.Encode(&b))
	feedtest.Golden(t, "list.opml", b.String())
	assert.Equal(t, []string{"Outlines[0].Children[1].Text", "Outlines[0].Children[1].Children[0].Text"},
		paths(list.Check(), "missing"))
}

func TestEmptyOPML(t *testing.T) {
	var b strings.Builder
	require.NoError(t, new(feed.OPML).Encode(&b))
	assert.Len(t, parse(t, b.String()).all("body"), 1)
	assert.Equal(t, []string{"Outlines"}, paths(new(feed.OPML).Check(), "empty"))
}

func TestBadOutlines(t *testing.T) {
	list := feed.OPML{Outlines: []feed.Outline{{XMLURL: "/a feed"}}}
	var b strings.Builder
	require.NoError(t, list.Encode(&b))
	assert.Equal(t, "/a%20feed", parse(t, b.String()).value("body/outline@xmlUrl"))
	assert.Equal(t, []string{"Outlines[0].XMLURL"}, paths(list.Check(), "relative-url"))

	list.Outlines[0].Attrs = []feed.Attr{{Name: "a b"}}
	assert.ErrorContains(t, list.Encode(io.Discard), `Outlines[0]: "a b" is not an XML name`)
}
