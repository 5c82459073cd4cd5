package feed_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
)

func TestFormatAsText(t *testing.T) {
	for i, name := range []string{"rss1", "rss2", "atom03", "atom", "json"} {
		var f feed.Format
		require.NoError(t, f.UnmarshalText([]byte(name)))
		assert.Equal(t, allFormats[i], f)
		text, err := f.MarshalText()
		require.NoError(t, err)
		assert.Equal(t, name, string(text))
	}
	assert.ErrorContains(t, new(feed.Format).UnmarshalText([]byte("rss")), "want rss1, rss2")
	_, err := feed.Format(0).MarshalText()
	assert.Error(t, err)
}

func TestLinkTag(t *testing.T) {
	assert.EqualValues(t, `<link rel="alternate" type="application/atom+xml" href="https://example.com/a%20b?x=1&amp;y=2"`+
		` title="&#34;&gt;&lt;script&gt;">`,
		feed.LinkTag(feed.Atom, `"><script>`, "https://example.com/a b?x=1&y=2"))
	assert.EqualValues(t, `<link rel="alternate" type="application/rss+xml" href="/feed.rdf">`,
		feed.LinkTag(feed.RSS1, "", "/feed.rdf"))
	assert.NotContains(t, feed.LinkTag(feed.JSON, "", " java\nscript:alert(1)"), "script")
}
