package feedread_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/feedtest"
)

func parseOPML(t *testing.T, doc string) *feedread.OPMLResult {
	t.Helper()
	res, err := feedread.ParseOPML(strings.NewReader(doc))
	require.NoError(t, err)
	return res
}

func encodeOPML(t *testing.T, o *feed.OPML) string {
	t.Helper()
	var b strings.Builder
	require.NoError(t, o.Encode(&b))
	return b.String()
}

func TestOPMLReadsBack(t *testing.T) {
	list := &feed.OPML{
		Title: "Ann & Bob", Owner: feed.Person{Name: "Ann", Email: "ann@example.com", URL: "https://example.com/ann"},
		Created: when, Modified: when,
		Outlines: []feed.Outline{{Text: "Bread", Children: []feed.Outline{{
			Text: "Rye\t<1>", Description: "Dark", XMLURL: "https://example.com/feed?a&b", HTMLURL: "https://example.com/",
			Attrs: []feed.Attr{{Name: "title", Value: "Rye"}, {Name: "language", Value: "en"}},
		}}}},
	}
	assert.Equal(t, &feedread.OPMLResult{OPML: list, Version: "opml2.0"}, parseOPML(t, encodeOPML(t, list)))
}

func TestOPMLRecoveries(t *testing.T) {
	one := feed.Outline{Text: "One", XMLURL: "http://example.com/feed"}
	for _, tt := range []struct {
		body     string
		want     []feed.Outline
		problems string
	}{
		{`<outline title="One" xmlUrl=" http://example.com/feed "/>`, []feed.Outline{one}, "no-text@2"},
		{`<Outline text="One" xmlurl="http://example.com/feed"/>`, []feed.Outline{one}, "letter-case@2"},
		{`<outline text="One" xmlUrl="feed://example.com/feed"/>`, []feed.Outline{one}, "feed-scheme@2"},
		{`<outline text="One" type="rss" url="http://example.com/feed"/>`, []feed.Outline{one}, "no-xmlurl@2"},
		{
			strings.Repeat(`<outline text="One" xmlUrl="http://example.com/feed">`, 2), []feed.Outline{one, one},
			"missing-end-tag@2",
		},
		{`<outline text="Q&A <b>"/>`, []feed.Outline{{Text: "Q&A <b>"}}, "bare-bracket@2 bare-ampersand@2"},
		{
			`<outline text="The "best" one, "really"" xmlUrl="http://example.com/feed"/>`,
			[]feed.Outline{{Text: `The "best" one, "really"`, XMLURL: one.XMLURL}}, "bad-attribute@2",
		},
		{
			`<outline text='Ann's <a href="x">' xmlUrl='http://example.com/feed'/>`,
			[]feed.Outline{{Text: `Ann's <a href="x">`, XMLURL: one.XMLURL}}, "bad-attribute@2 bare-bracket@2",
		},
		{`<outline text="One"xmlUrl="http://example.com/feed"/>`, []feed.Outline{one}, "bad-attribute@2"},
		{
			`<outline text="One" xmlUrl="feed" htmlUrl="http://example.com/"/>`,
			[]feed.Outline{{Text: "One", XMLURL: one.XMLURL, HTMLURL: "http://example.com/"}}, "",
		},
	} {
		res := parseOPML(t, "<opml version='1.0'><body>\n"+tt.body+"\n</body></opml>")
		assert.Equal(t, tt.want, res.OPML.Outlines, tt.body)
		assert.Equal(t, tt.problems, codes(res.Problems), tt.body)
	}
}

func TestOPMLOfAFeed(t *testing.T) {
	_, err := feedread.ParseOPML(strings.NewReader(archive(1)))
	assert.EqualError(t, err, "feedread: the document is not an OPML list: it is a feed")
}

func TestCorpusLists(t *testing.T) {
	names, err := filepath.Glob(filepath.Join(feedtest.Shared(t, "corpus"), "*", "*.opml"))
	require.NoError(t, err)
	require.NotEmpty(t, names)
	for _, name := range names {
		list := parseOPML(t, string(readFile(t, name))).OPML
		out := encodeOPML(t, list)
		back := parseOPML(t, out)
		assert.Empty(t, back.Problems, name)
		assert.Equal(t, out, encodeOPML(t, back.OPML), name)
		if strings.Contains(name, "classic") {
			assert.Equal(t, "MacroCell Developers Blogs", list.Outlines[2].Text)
			assert.Equal(t, "http://www.MacroCell.com/team/blogs.rss", list.Outlines[2].XMLURL)
		}
	}
}
