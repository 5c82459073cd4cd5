package feedread_test

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/ext"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/syntax/uri"
	"github.com/feed/feed/podcast"
)

// Whatever is read can be written in every format, and read again without fault.
func FuzzParse(f *testing.F) {
	for _, tt := range recoveries {
		f.Add(tt.doc)
	}
	for _, name := range append(goldenFeeds(f), "testdata/extras.rss", "testdata/extras.atom", "testdata/extras.json") {
		f.Add(string(readFile(f, name)))
	}
	f.Fuzz(func(t *testing.T, doc string) {
		keepsNothingOf(t, doc)
		res, err := feedread.Parse(strings.NewReader(doc))
		if err != nil {
			return
		}
		require.Len(t, res.ItemLines, len(res.Channel.Items))
		for _, p := range res.Problems {
			require.Positive(t, p.Line, p)
			require.False(t, strings.ContainsFunc(p.Message, func(c rune) bool { return c < ' ' }), p)
		}
		readsBack(t, res.Channel)
	})
}

// So can whatever the typed modules decode from it.
func FuzzDecode(f *testing.F) {
	names, err := filepath.Glob("../[ep]*/testdata/*.rss2.xml") // of ext and podcast
	require.NoError(f, err)
	require.NotEmpty(f, names)
	for _, name := range names {
		f.Add(string(readFile(f, name)))
	}
	f.Fuzz(func(t *testing.T, doc string) {
		res, err := feedread.Parse(strings.NewReader(doc))
		if err != nil {
			return
		}
		c := res.Channel
		c.Extensions = ext.Decode(podcast.DecodeShow(c.Extensions))
		for i, it := range c.Items {
			c.Items[i].Extensions = ext.Salvage(podcast.DecodeEpisode(it.Extensions))
		}
		c.Check(feed.RSS2)
		readsBack(t, c)
	})
}

func readsBack(t *testing.T, c *feed.Channel) {
	for _, format := range formats {
		back, err := feedread.Parse(strings.NewReader(encode(t, c, format)))
		if errors.Is(err, feedread.ErrLimit) { // RSS 1.0 nests extensions one deeper
			continue
		}
		require.NoError(t, err)
		require.Len(t, back.Channel.Items, len(c.Items), format)
		for _, p := range back.Problems {
			require.NotEqual(t, feed.Error, p.Severity, "%v: %v", format, p)
		}
	}
}

func FuzzParseOPML(f *testing.F) {
	f.Add(`<opml version="1.0" xmlns:a="b"><head><title>a</title><dateCreated>5 Mar 2024</dateCreated></head><body>
		<outline text="a"><outline title=b xmlUrl="feed://example.com/" a:b="&#9;"></outline></body></opml>`)
	f.Fuzz(func(t *testing.T, doc string) {
		if res, err := feedread.ParseOPML(strings.NewReader(doc)); err == nil {
			require.Len(t, parseOPML(t, encodeOPML(t, res.OPML)).OPML.Outlines, len(res.OPML.Outlines))
		}
	})
}

func FuzzDiscover(f *testing.F) {
	f.Add(page)
	for _, href := range []string{"///x", "http://a:b/", "https://"} { // beyond repair
		f.Add(`<link rel="alternate" type="application/atom+xml" href="` + href + `">`)
	}
	f.Fuzz(func(t *testing.T, page string) {
		links, _ := feedread.Discover(strings.NewReader(page), "https://example.com/")
		for _, l := range links {
			require.True(t, uri.IsWeb(l.URL), l.URL)
			require.Equal(t, l.URL, uri.Resolve("", l.URL))
		}
	})
}
