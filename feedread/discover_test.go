package feedread_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread"
)

const page = `<!doctype html><meta charset="latin1">
<link rel="stylesheet" href="style.css">
<!-- <link rel="alternate" type="application/rss+xml" href="old.xml"> -->
<script>document.write('<link rel="alternate" type="application/rss+xml" href="script.xml">')</script>
<LINK REL="Alternate home" TYPE="Application/RSS+XML; charset=utf-8" HREF=rss?a&amp;b title="Caf` + "\xe9" + `">
<link rel="alternate" type="application/rss+xml" href="rss?a&b">
<link rel="alternate" hreflang="fr" href="/fr/">
<link rel="alternate" type="application/json" href="/wp-json/wp/v2/pages/7">
<link rel="alternate" type="application/json+oembed" href="/oembed?url=feed">
<link rel="alternate" type="application/json" href="/feed.json"/>
<link rel="alternate" type="application/atom+xml" href="javascript:alert(1)">
<link rel="alternate" type="application/atom+xml" href="">
<base href="/blog/">
<body><link rel="alternate" type="application/atom+xml" href="feed://example.org/atom">`

func TestDiscover(t *testing.T) {
	links, err := feedread.Discover(strings.NewReader(page), "https://ann:secret@example.com/about")
	require.NoError(t, err)
	assert.Equal(t, []feed.Link{
		{Rel: "alternate", URL: "https://example.com/blog/rss?a&b", Type: "application/rss+xml", Title: "Café"},
		{Rel: "alternate", URL: "https://example.com/feed.json", Type: "application/json"},
		{Rel: "alternate", URL: "http://example.org/atom", Type: "application/atom+xml"},
	}, links)
}

func TestDiscoverReadsLinkTag(t *testing.T) {
	for _, f := range formats {
		// Past the bytes in which a character set is looked for.
		page := strings.Repeat(" ", 2000) + string(feed.LinkTag(f, `"Café" <&>`, "/feed"))
		links, err := feedread.Discover(strings.NewReader(page), "")
		require.NoError(t, err)
		require.Len(t, links, 1)
		assert.Equal(t, []string{"/feed", `"Café" <&>`}, []string{links[0].URL, links[0].Title})
	}
}
