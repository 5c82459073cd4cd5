package feedcheck

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/feedtest"
	"github.com/feed/feed/internal/feedtest/anyfeed"
)

// showTags has all that directories require of a show, but for itunes:explicit.
const showTags = `<language>en</language><itunes:image href="https://example.com/a.png"/>` +
	`<itunes:category text="Technology"/><itunes:author>A</itunes:author>` +
	`<itunes:owner><itunes:email>a@example.com</itunes:email></itunes:owner>` +
	`<guid xmlns="https://podcastindex.org/namespace/1.0">9b024349-ccf0-5f69-a609-6b82873eab3c</guid>`

func TestReportsEachCauseOnce(t *testing.T) {
	const (
		clean = "<itunes:explicit>false</itunes:explicit>"
		show  = showTags + clean
		bare  = "<title>T</title><link>https://example.com/1</link>"
		dtd   = `<!DOCTYPE rss PUBLIC "-//Netscape Communications//DTD RSS 0.91//EN" "http://www.rssboard.org/rss-0.91.dtd">`
	)
	one := post("a", -1)
	episode := func(length string) string {
		return one + `<enclosure url="https://example.com/1.mp3" type="audio/mpeg" length="` + length + `"/>`
	}
	for _, c := range []struct{ name, in, want string }{
		{"sound", rss("", one, post("b", -2)), ""},
		{"bad rel on the self link", strings.Replace(rss("", one), `"self"`, `"self alternate"`, 1),
			"warning bad-rel 2 Self"},
		{"bad rel on another link", strings.Replace(rss("", one), `"self"`, `"next page"`, 1),
			"warning bad-rel 2 Links; info no-self 2 Self"},
		{"script as the self link", strings.Replace(rss("", one), `"self" href="`, `"self" href="javascript:`, 1),
			"warning script-url 2 Self"},
		{"link with no href", rss("", one+`<atom:link rel="via"/>`), "warning bad-link 3 Items[0].Links"},
		{"enclosure with no URL", rss("", one+`<enclosure length="9" type="audio/mpeg"/>`),
			"warning bad-enclosure 3 Items[0].Enclosures"},
		{"script as an enclosure", rss("", one+`<enclosure url="javascript:a()" length="9" type="audio/mpeg"/>`),
			"warning script-url 3 Items[0].Enclosures"},
		{"only a module's title", rss("", strings.ReplaceAll(one, "title>", "media:title>")),
			"warning missing 3 Items[0].Title"},
		{"bad hour", rss("<skipHours><hour>27</hour><hour>3</hour></skipHours>", one), "warning bad-number 2"},
		{"garbled address", rss("", one+"<atom:author><atom:name>A</atom:name>"+
			"<atom:email>Gr&#195;&#188;&#195;&#376;e</atom:email></atom:author>"),
			"warning bad-email 3 Items[0].Authors; warning double-encoded 3 Items[0].Authors[0].Email"},
		{"JSON cut off in a file", `{"version":"https://jsonfeed.org/version/1.1","title":"T",` +
			`"feed_url":"https://example.com/f","items":[{"id":"1","attachments":[{"url":"https://example.com/1.mp3",`,
			"error cut-off 1; info cut-item 1 Items[0]"},
		{"ampersand", rss("", one+"<category>R&D</category>"), "error bare-ampersand 3"},
		{"same guid", rss("", one, post("a", -2)), "error duplicate-id 4 Items[1].ID"},
		{"cut off", strings.TrimSuffix(rss("", bare), "</item>\n</channel></rss>"),
			"error cut-off 3; info cut-item 3 Items[0]"},
		{"cut off before the items", strings.TrimSuffix(rss(""), "</channel></rss>"), "error cut-off 3"},
		{"no date", rss("", bare), "warning no-date 3 Items[0].Published"},
		{"bad date", rss("", bare+"<pubDate>soon</pubDate>"), "warning bad-date 3 Items[0].Published"},
		{"blank date", rss("", bare+"<pubDate/>"), "warning bad-date 3 Items[0].Published"},
		{"epoch", rss("", bare+"<pubDate>01 Jan 1970 00:00 GMT</pubDate>"), "warning old-date 3 Items[0].Published"},
		{"future", rss("", one, post("b", 9)), "warning future-date 4 Items[1].Published"},
		{"out of order", rss("", post("a", -2), post("b", -1), post("c", -3)),
			"warning out-of-order 4 Items[1].Published"},
		{"oldest first", rss("", post("a", -3), post("b", -2), post("c", -1)), "info out-of-order 2 Items"},
		{"bad length", rss("", episode("big")), "warning bad-number 3 Items[0].Enclosures"},
		{"webmaster", rss("<webMaster>ann@example.com</webMaster>", one), ""},
		{"no address", rss("<webMaster>Ann</webMaster>", one), "warning no-email 2 Webmaster"},
		{"two titles", rss("", one+"<title>U</title>"), "warning repeated-element 3 Items[0].Title"},
		{"two equal titles", rss("", one+"<title>T</title>"), "warning repeated-element 3 Items[0].Title"},
		{"undefined", rss("", one+"<mood>calm</mood>"), "warning undefined-element 3 Items[0]"},
		{"letter case", rss("<TTL>5</TTL>", one), "warning letter-case 2"},
		{"media", rss("", one+`<media:thumbnail width="9"/>`), "warning missing-attribute 3 Items[0].Image"},
		{"garbled", rss("", one+"<description>GrÃ¼ÃŸe</description>"), "warning double-encoded 3"},
		{"cut HTML", rss("", one+`<description><![CDATA[<p>a</p><a title="b]]></description>`),
			"warning cut-tag 3 Items[0].Summary"},
		{"script", rss("", one+`<description><![CDATA[<script>a()</script><p>b</p>]]></description>`),
			"warning active-content 3 Items[0].Summary"},
		{"large", rss("<!--"+strings.Repeat(" ", codes.MaxFeedSize)+"-->", one), "warning too-large 2"},
		{"template", rss("", one+"<comments>https://example.com/{{id}}</comments>"),
			"warning odd-url 3 Items[0].Comments"},
		{"template in a module", rss("", one+`<media:content url="https://example.com/{{id}}"/>`),
			"warning odd-url 3 Items[0].Extensions"},
		{"blank CDATA", rss("", one+"<category><![CDATA[]]></category>"), "warning empty-element 3 Items[0].Categories"},
		{"tag around a date", rss("", bare+"<pubDate><b>01 Jan 2024 00:00 GMT</b></pubDate>"),
			"warning markup-in-text 3 Items[0].Published"},
		{"Atom 0.3, no alternate link", `<feed xmlns="http://purl.org/atom/ns#"><title>T</title>` +
			`<modified>2024-01-01T00:00:00Z</modified><link rel="self" href="https://example.com/f"/></feed>`,
			"warning obsolete 1; warning missing 1 Link; warning no-items 1 Items"},
		{"space in a URL", rss("", one+"<comments>https://example.com/a b</comments>"),
			"warning escaped-url 3 Items[0].Comments"},
		{"two faults in a file", rss("", one+`<enclosure url="/1.mp3" length="9"/>`),
			"warning relative-url 3 Items[0].Enclosures; warning missing 3 Items[0].Enclosures"},
		{"two faults in a post", rss("", one+`<description><![CDATA[<a href="/" onclick="a()">]]></description>`),
			"warning relative-url 3 Items[0].Summary; warning active-content 3 Items[0].Summary"},
		{"garbled references", rss("", one+"<description>Gr&#195;&#188;&#195;&#376;e</description>"),
			"warning double-encoded 3 Items[0].Summary"},
		{"values in JSON", `{"version":"https://jsonfeed.org/version/1.1","title":"T","language":"english",` +
			`"feed_url":"https://example.com/f","items":[{"id":"1","url":"https://example.com/a b",` +
			`"content_text":"C","date_published":"soon","attachments":[{"url":"/1.mp3","mime_type":"mp3"}]}]}`,
			"warning bad-date 1 Items[0].Published; warning relative-url 1 Items[0].Enclosures; " +
				"warning bad-language 1 Language; warning escaped-url 1 Items[0].Link; " +
				"warning bad-type 1 Items[0].Enclosures"},
		{"XML 1.1", `<?xml version="1.1"?>` + rss("", one), "warning xml-version 1"},
		{"mark", "\uFEFF" + `<?xml version="1.0" encoding="us-ascii"?>` + rss("", one), "warning charset-conflict 1"},
		{"DTD of 0.91", dtd + rss("", one), "warning bad-doctype 1"},
		{"entity of a DTD", dtd + strings.Replace(rss("<copyright>&copy;</copyright>", one), "2.0", "0.91", 1),
			"warning html-entity 2"},
		{"control in JSON", `{"version":"https://jsonfeed.org/version/1.1","title":"a` + "\x01" +
			`b","feed_url":"https://example.com/f","items":[]}`, "error illegal-character 1; warning no-items 1 Items"},
		{"lone entry", `<entry xmlns="http://www.w3.org/2005/Atom"><title>T</title><id>urn:isbn:1</id>` +
			`<updated>2024-01-01T00:00:00Z</updated><content>C</content></entry>`, "warning missing 1 Items[0].Authors"},

		{"podcast", rss(show, episode("9")), ""},
		{"stray tag", rss("<itunes:author>Ann</itunes:author>", one), ""},
		{"stray category", rss(`<itunes:category text="News"/>`, one), ""},
		{"one recording", rss(clean, episode("9"), post("b", -2), post("c", -3)), ""},
		{"no explicit", rss(showTags, episode("9")), "error podcast-missing 2 Show.Explicit"},
		{"bad explicit", rss(showTags+"<itunes:explicit>eh</itunes:explicit>", episode("9")),
			"error bad-value 2 Show.Explicit"},
		{"bad category", rss(show+`<itunes:category text="Tech"/>`, episode("9")),
			"error podcast-category 2 Show.Categories[1].Name"},
		{"two pictures", rss(show+`<itunes:image href="https://example.com/b.png"/>`, episode("9")),
			"warning repeated-element 2 Show.Image"},
		{"episode, no file", rss(show, one), "error podcast-missing 3 Items[0].Enclosures"},
		{"episode, no size", rss(show, episode("0")), "error missing 3 Items[0].Enclosures[0].Size"},
		{"episode, bad size", rss(show, episode("big")), "error bad-number 3 Items[0].Enclosures"},
		{"episode, bad number", rss(show+"<itunes:type>serial</itunes:type>",
			episode("9")+"<itunes:episode>x</itunes:episode>"), "error bad-number 3 Items[0].Episode.Number"},
		{"episode, bad artwork", rss(show, episode("9")+`<itunes:image href="https://example.com/a.gif"/>`),
			"error podcast-artwork 3 Items[0].Episode.Image"},
		{"episode, bad country", rss(show, episode("9")+
			`<location xmlns="https://podcastindex.org/namespace/1.0" country="Norway">Oslo</location>`),
			"warning bad-value 3 Items[0].Episode.Locations[0].Country"},
		{"episode, bad part", rss(show, episode("9")+`<alternateEnclosure `+
			`xmlns="https://podcastindex.org/namespace/1.0" type="audio/ogg" length="x"/>`),
			"warning bad-value 3 Items[0].Episode.Alternates[0].Size"},
		{"one value in many fields", rss(show, bare+"<guid>https://example.com/1</guid><itunes:season>null</itunes:season>"+
			`<pubDate>null</pubDate><enclosure url="https://example.com/1.mp3" type="null" length="9"/>`),
			"warning bad-date 3 Items[0].Published; warning bad-number 3 Items[0].Episode.Season; " +
				"warning bad-type 3 Items[0].Enclosures"},
		{"local episode with no size", rss(show, strings.Replace(episode("0"), "example.com/1.mp3", "localhost/1.mp3", 1)),
			"error missing 3 Items[0].Enclosures[0].Size; warning local-url 3 Items[0].Enclosures[0].URL"},
		{"episode, bad season", rss(show, episode("9")+`<season xmlns="https://podcastindex.org/namespace/1.0">x</season>`),
			"warning bad-value 3 Items[0].Episode.Season"},
	} {
		t.Run(c.name, func(t *testing.T) {
			v := Document(strings.NewReader(c.in), &Options{Now: testNow})
			assert.Equal(t, c.want, strings.Join(summarize(v), "; "))
			for _, p := range v.Problems {
				assert.True(t, p.Severity == feed.Info || strings.Contains(p.Message, "; "), "no fix in %q", p.Message)
			}
		})
	}
}

// Both the schema and package podcast read these tags, and must agree on their fields.
func TestRepeatedAppleTagIsOneProblem(t *testing.T) {
	data, err := os.ReadFile("../podcast/testdata/show.rss2.xml")
	require.NoError(t, err)
	show := string(data)
	check := func(doc string) []string {
		return summarize(Document(strings.NewReader(doc), &Options{Now: testNow}))
	}
	before := len(check(show))
	tags := regexp.MustCompile(`<itunes:[\w-]+( href="[^"]*"/>|>[^<]*</[^>]+>)`).FindAllStringIndex(show, -1)
	require.Greater(t, len(tags), 20)
	for _, at := range tags {
		tag := show[at[0]:at[1]]
		assert.Len(t, check(show[:at[1]]+tag+show[at[1]:]), before+1, tag)
	}
}

func TestProblemsHideTheTokenOfTheBase(t *testing.T) {
	const token = "k3Jx9Qw7Zp2Lm8Rt"
	doc := `<feed xmlns="http://www.w3.org/2005/Atom"><entry><link rel="enclosure" href="a#1.mp3"/>` +
		`<summary type="html">&lt;img src="a.png"></summary></entry></feed>`
	v := Document(strings.NewReader(doc), &Options{Base: "https://example.com/members/" + token + "/feed.xml"})
	assert.Contains(t, summarize(v), "warning enclosure-fragment 1 Items[0].Enclosures[0].URL")
	for _, p := range v.Problems {
		assert.NotContains(t, p.Message+p.Value, token)
	}
}

func TestShowWithOneTagOnlyGetsWarnings(t *testing.T) {
	episode := post("a", -1) + `<enclosure url="https://example.com/1.mp3" type="audio/mpeg" length="9"/>`
	for tags, want := range map[string]string{
		"<itunes:block>Yes</itunes:block>":                               "warning",
		"<itunes:author>A</itunes:author><itunes:title>T</itunes:title>": "error",
	} {
		v := Document(strings.NewReader(rss(tags, episode)), &Options{Now: testNow})
		assert.Contains(t, summarize(v), want+" podcast-missing 2 Show.Image")
		assert.Equal(t, want == "error", v.Err() != nil, tags)
	}
}

func TestAtomLinksMayBeIRIs(t *testing.T) {
	const entry = `<entry xmlns="http://www.w3.org/2005/Atom"><title>T</title><id>urn:isbn:1</id><link href="%s"/>` +
		`<updated>2024-01-01T00:00:00Z</updated><author><name>A</name></author><summary>S</summary></entry>`
	check := func(doc string) []string { return summarize(Document(strings.NewReader(doc), &Options{Now: testNow})) }
	assert.Empty(t, check(fmt.Sprintf(entry, "https://bücher.example/café")))
	assert.Equal(t, []string{"warning escaped-url 1 Items[0].Link"}, check(fmt.Sprintf(entry, "https://a.example/é b")))
	assert.Contains(t, check(rss("", "<title>T</title><link>https://a.example/café</link>")),
		"warning escaped-url 3 Items[0].Link")
}

func TestOPML(t *testing.T) {
	const list = `<opml version="2.0"><head/><body><outline text="Folder">
		<outline type="rss" text="A" xmlUrl="https://a.example/feed"/>%s</outline></body></opml>`
	v := Document(strings.NewReader(fmt.Sprintf(list, "")), nil)
	assert.Equal(t, &Report{Version: "opml2.0", Items: 1, Problems: []feed.Problem{}}, v)

	v = Document(strings.NewReader(fmt.Sprintf(list, "\n"+`<outline type="rss" xmlUrl="/b" isComment="1"/>`)), nil)
	assert.Equal(t, []string{"warning relative-url 3", "warning no-text 3", "warning bad-value 3"}, summarize(v))
}

func TestOPMLIsReadFromWhereTheReaderStands(t *testing.T) {
	const list = `<opml version="2.0"><head/><body>
		<outline type="rss" text="A" xmlUrl="https://a.example/"/></body></opml>`
	file := strings.NewReader("skip" + list)
	_, err := file.Read(make([]byte, len("skip")))
	require.NoError(t, err)
	for _, r := range []io.Reader{file, bytes.NewBufferString(list)} {
		assert.Equal(t, &Report{Version: "opml2.0", Items: 1, Problems: []feed.Problem{}}, Document(r, nil))
	}
}

func TestSharedCases(t *testing.T) {
	for file, want := range map[string]string{
		"bare-feed.xml": "empty-item", "image-no-url.xml": "missing-element", "itunes-on-items-only.xml": "bad-value",
		"no-link-no-content.xml": "missing-element", "odd-urn.xml": "odd-id", "permalink-no.xml": "bad-guid",
		"xhtml-no-div.xml": "bad-xhtml",
	} {
		data, err := os.ReadFile(feedtest.Shared(t, "cases/documents/"+file))
		require.NoError(t, err)
		v := Document(bytes.NewReader(data), &Options{Now: testNow})
		found := summarize(v)
		assert.Contains(t, strings.Join(found, "; "), " "+want+" ", file)
		assert.Equal(t, file == "bare-feed.xml", v.Err() != nil, file)
		slices.Sort(found)
		assert.Len(t, slices.Compact(found), len(v.Problems), "%s has a problem twice", file)
	}
}

func TestOwnFilesPass(t *testing.T) {
	for pattern, spotless := range map[string]bool{
		"testdata/full.*": true, "podcast/testdata/show.*": true, "ext/testdata/modules.*": true,
		"testdata/minimal.*": false, "testdata/awkward.*": false, // which do lack dates and sizes
	} {
		files, err := filepath.Glob(filepath.Join(feedtest.Root(), pattern))
		require.NoError(t, err)
		require.Len(t, files, 5)
		for _, file := range files {
			data, err := os.ReadFile(file)
			require.NoError(t, err)
			// The show has moved, and its sizes are only placeholders.
			opts := &Options{Now: testNow, Ignore: []string{"new-feed-url", "odd-size"}}
			v := Document(bytes.NewReader(data), opts)
			assert.Zero(t, v.Errors, "%s: %v", file, v.Problems)
			isObsolete := strings.Contains(file, "atom03")
			assert.False(t, spotless && !isObsolete && v.Warnings > 0, "%s: %v", file, v.Problems)
		}
	}
}

// TestEncodedFeedsFollowTheTables checks the encoders and the content models against each other.
func TestEncodedFeedsFollowTheTables(t *testing.T) {
	structural := regexp.MustCompile(`^(missing-|undefined-|repeated-|stray-|letter-case|bad-(date|number|xhtml|rdf))`)
	anyfeed.Check(t, func(t *rapid.T) {
		c := anyfeed.Channel().Draw(t, "channel")
		c.Extensions = nil // they are written as they are given
		for i := range c.Items {
			c.Items[i].Extensions = nil
		}
		for _, f := range []feed.Format{feed.RSS1, feed.RSS2, feed.Atom03, feed.Atom} {
			var doc bytes.Buffer
			if err := (feed.Encoder{Format: f}).Encode(&doc, c); err != nil {
				continue
			}
			for _, p := range Document(bytes.NewReader(doc.Bytes()), nil).Problems {
				require.NotRegexp(t, structural, p.Code, "%v\n%s", p, &doc)
			}
		}
	})
}
