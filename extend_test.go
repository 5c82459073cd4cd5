package feed_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
)

func TestLinkWithLanguageReplacesTheModels(t *testing.T) {
	link := func(rel, href string) feed.Element {
		return feed.Element{Space: feed.Namespace{URI: "http://www.w3.org/2005/Atom"}, Name: "link", Attrs: []feed.Attr{
			{Name: "rel", Value: rel}, {Name: "href", Value: href}, {Name: "hreflang", Value: "fr"},
		}}
	}
	c := feed.New("Notes", "https://example.com/", "")
	c.Links = []feed.Link{{Rel: "related", URL: "https://example.org/"}}
	c.Extensions = []feed.Extension{link("related", "https://example.org/"), link("alternate", "https://example.com/fr")}

	var b strings.Builder
	require.NoError(t, c.Encode(&b, feed.Atom))
	assert.Equal(t, 1, strings.Count(b.String(), `rel="related"`))
	assert.Equal(t, 2, strings.Count(b.String(), `rel="alternate"`), "a translation stands beside Link")
}

func TestSourceIDIsTheSameIRIInEveryFormat(t *testing.T) {
	c := feed.New("Notes", "https://example.com/", "").Add(feed.Item{Title: "Hello", Source: feed.Source{ID: "feed 42"}})
	atom := parse(t, encode(t, c, feed.Atom)).items()[0].value("source/id")
	assert.Contains(t, atom, "urn:uuid:")
	for _, f := range []feed.Format{feed.RSS1, feed.RSS2, feed.Atom03} {
		assert.Equal(t, atom, parse(t, encode(t, c, f)).items()[0].value("source"), f)
	}
}

func TestTextThatIsNotWrittenLeavesRDFAlone(t *testing.T) {
	with := func(text string) string {
		space := feed.Namespace{Prefix: "a", URI: "urn:x:a"}
		c := feed.New("Notes", "https://example.com/", "")
		c.Extensions = []feed.Extension{feed.Element{Space: space, Name: "x", Text: text, Children: []feed.Element{{Space: space, Name: "y"}}}}
		return encode(t, c, feed.RSS1)
	}
	assert.Equal(t, with(""), with("\x00"))
}
