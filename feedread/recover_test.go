package feedread_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/feedtest"
	"github.com/feed/feed/internal/feedtest/judge"
)

var recoveries = []struct {
	doc      string
	want     feed.Item
	problems string
}{
	// Text.
	{inRSS(`<title>Q&A &copy=1</title>`), feed.Item{Title: "Q&A &copy=1"}, "bare-ampersand@2"},
	{inRSS(`<title>1 < 2, I <3 it, a<b and c</title>`), feed.Item{Title: "1 < 2, I <3 it, a<b and c"}, "bare-bracket@2"},
	{inRSS(`<title>Why Vec<T> wins</title>`), feed.Item{Title: "Why Vec<T> wins"}, "missing-end-tag@2 markup-in-text@2"},
	{inRSS(`<title>caf&eacute;</title>`), feed.Item{Title: "café"}, "html-entity@2"},
	{inRSS(`<title>&copyright;</title>`), feed.Item{Title: "&copyright;"}, "unknown-entity@2"},
	{inRSS("<title>a\x00b\x0bc</title>"), feed.Item{Title: "ab c"}, "illegal-character@2"},
	{inRSS(`<title>a&#8;b</title>`), feed.Item{Title: "ab"}, "illegal-character@2"},
	{inRSS(`<title>&#55357;&#56832;</title>`), feed.Item{Title: "😀"}, "illegal-character@2"},
	{inRSS(`<title>it&#146;s</title>`), feed.Item{Title: "it’s"}, "windows-reference@2"},
	{inRSS("<title>\n <![CDATA[ Hello ]]> </title>"), feed.Item{Title: "Hello"}, ""},
	{inRSS("<title> &#x20;Hello&#x9; </title>"), feed.Item{Title: " Hello\t"}, ""},
	{inRSS(`<title>Hel<!-- x -->lo</title>`), feed.Item{Title: "Hello"}, ""},
	{
		inRSS(`<title><![CDATA[Hello</title><guid isPermaLink="false">1</guid>`), feed.Item{Title: "Hello", ID: "1"},
		"open-section@2",
	},

	// HTML.
	{inRSS(`<title>&lt;style> and &lt;/style> compared</title>`), feed.Item{Title: "<style> and </style> compared"}, ""},
	{inRSS(`<title>Why &lt;hr/> and &lt;br> differ</title>`), feed.Item{Title: "Why <hr/> and <br> differ"}, ""},
	{inRSS(`<title>No more &lt;span>&lt;/span></title>`), feed.Item{Title: "No more <span></span>"}, ""},
	{inRSS(`<title>Write &amp;lt; in &lt;pre></title>`), feed.Item{Title: "Write &lt; in <pre>"}, ""},
	{inRSS(`<title>Use &lt;b> and &lt;/b> for bold</title>`), feed.Item{Title: "Use <b> and </b> for bold"}, ""},
	{inRSS(`<title>&lt;i>a&lt;/b> is wrong</title>`), feed.Item{Title: "<i>a</b> is wrong"}, ""},
	{inRSS(`<title>&lt;i>On&lt;/i> &lt;template></title>`), feed.Item{Title: "<i>On</i> <template>"}, ""},
	{inRSS(`<title>&lt;a href="a">&lt;EM>1&lt;/em> &lt; 2&lt;/a></title>`), feed.Item{Title: "1 < 2"}, "html-in-text@2"},
	{inRSS(`<title><![CDATA[<b>Salt</b> &amp; rye]]></title>`), feed.Item{Title: "Salt & rye"}, "html-in-text@2"},
	{inRSS(`<title>It&amp;#8217;s</title>`), feed.Item{Title: "It’s"}, "html-in-text@2"},
	{inRSS(`<title>The &lt;div&gt; at AT&amp;T; why</title>`), feed.Item{Title: "The <div> at AT&T; why"}, ""},
	{inRSS(`<title>&#x3C;b&#x3E;x&#x3C;/b&#x3E;</title>`), feed.Item{Title: "<b>x</b>"}, ""},
	{inRSS(`<title>Very <b>bold</b></title>`), feed.Item{Title: "Very bold"}, "markup-in-text@2"},
	{inRSS(`<description>a &amp;lt; b</description>`), feed.Item{Summary: feed.Plain("a < b")}, ""},
	{
		inRSS(`<description>One<br>two <b>x &lt; y</b></description>`),
		feed.Item{Summary: feed.HTML("One<br>two <b>x &lt; y</b>")}, "missing-end-tag@2 unescaped-html@2",
	},
	{
		inRSS(`<description>` + strings.Repeat("a<br>", 300) + `</description>`),
		feed.Item{Summary: feed.HTML(strings.Repeat("a<br>", 300))}, "missing-end-tag@2 unescaped-html@2",
	},
	{
		inAtom(`<title type="html">&lt;i>Salt&lt;/i> &amp;amp; rye</title>`),
		feed.Item{ID: "urn:x:1", Title: "Salt & rye"}, "not-kept@2",
	},
	{inAtom(`<title>&lt;i>x&lt;/i></title>`), feed.Item{ID: "urn:x:1", Title: "<i>x</i>"}, ""},
	{
		inAtom(`<content type="xhtml"><h:div xmlns:h="http://www.w3.org/1999/xhtml">` +
			`<h:b>a</h:b> <h:i title='"'/>&lt;<h:br/></h:div></content>`),
		feed.Item{ID: "urn:x:1", Content: feed.HTML(`<b>a</b> <i title="&quot;"></i>&lt;<br>`)}, "",
	},
	{
		inAtom(`<content type="text/html" mode="base64">PGI+eDwvYj4=</content>`),
		feed.Item{ID: "urn:x:1", Content: feed.HTML("<b>x</b>")}, "",
	},

	// Languages.
	{strings.Replace(inAtom(""), "<entry>", `<entry xml:lang="he">`, 1), feed.Item{ID: "urn:x:1", Language: "he"}, ""},
	{strings.Replace(inRSS(""), "<item>", `<language>en</language><item xml:lang="EN">`, 1), feed.Item{}, ""},
	{inRSS(`<dc:language>pt-BR</dc:language>`), feed.Item{Language: "pt-BR"}, ""},
	{inJSON(`"language": "fr"`), feed.Item{ID: "1", Language: "fr"}, ""},
	{strings.Replace(inJSON(`"language": "fr"`), "{", `{"language": "fr",`, 1), feed.Item{ID: "1"}, ""},

	// Tags and names.
	{inRSS(`<Title>Hello</Title>`), feed.Item{Title: "Hello"}, "letter-case@2"},
	{inRSS(`<title>Hello</TITLE>`), feed.Item{Title: "Hello"}, "letter-case@2"},
	{inRSS(`<title>Hel</b>lo</title>`), feed.Item{Title: "Hello"}, "stray-end-tag@2"},
	{inRSS(`<title>Hello <guid isPermaLink="false">1</guid>`), feed.Item{Title: "Hello", ID: "1"}, "missing-end-tag@2"},
	{inRSS(`<title>One</title><title>Two</title>`), feed.Item{Title: "One"}, "repeated-element@2"},
	{inRSS(`<content:encoded>Hello</content:encoded>`), feed.Item{Content: feed.Plain("Hello")}, "undeclared-prefix@2"},
	{
		inRSS(`<x:creator xmlns:x="http://purl.org/dc/elements/1.1/">Ann</x:creator>`),
		feed.Item{Authors: []feed.Person{{Name: "Ann"}}}, "",
	},
	{
		inRSS(`<x:creator xmlns:x="https://PURL.org/dc/elements/1.1">Ann</x:creator>`),
		feed.Item{Authors: []feed.Person{{Name: "Ann"}}}, "misspelt-namespace@2",
	},
	{
		inRSS(`<dc:creator xmlns:dc="http://purl.org/dc/element/1.1/">Ann</dc:creator>`),
		feed.Item{Authors: []feed.Person{{Name: "Ann"}}}, "misspelt-namespace@2",
	},
	{
		inRSS(`<enclosure url=https://example.com/a.mp3 />`),
		feed.Item{Enclosures: []feed.Enclosure{{URL: "https://example.com/a.mp3"}}}, "bad-attribute@2",
	},
	{
		inRSS(`<category domain="a" domain="b">x</category>`),
		feed.Item{Categories: []feed.Category{{Term: "x", Scheme: "a"}}}, "bad-attribute@2",
	},

	{
		inRSS(`<content>&lt;b>x&lt;/b></content><published>2024-03-05T10:00:00Z</published>`),
		feed.Item{Content: feed.HTML("<b>x</b>"), Published: when}, "undefined-element@2 undefined-element@2",
	},
	{
		inAtom(`<enclosure url="https://example.com/a.mp3"/>`),
		feed.Item{ID: "urn:x:1", Enclosures: []feed.Enclosure{{URL: "https://example.com/a.mp3"}}}, "undefined-element@2",
	},
	{
		inRSS(`<title>a <b c="d</title><guid isPermaLink="false">1</guid>`), feed.Item{ID: "1", Title: `a <b c="d`},
		"bare-bracket@2",
	},

	// Links.
	{inRSS(`<guid isPermaLink="no">https://example.com/1</guid>`), feed.Item{ID: "https://example.com/1"}, "bad-guid@2"},
	{
		inRSS(`<media:content url="https://example.com/a.png" medium="image" type="image/png"/>` +
			`<media:thumbnail url="https://example.com/a.png"/>`),
		feed.Item{Image: "https://example.com/a.png"}, "",
	},
	{
		inRSS(`<guid>https://example.com/1</guid>`),
		feed.Item{ID: "https://example.com/1", Link: "https://example.com/1"}, "guid-as-link@2",
	},
	{inRSS(`<guid isPermaLink="false">https://example.com/1</guid>`), feed.Item{ID: "https://example.com/1"}, ""},
	{
		inRSS(`<atom:link rel="via" href="https://example.org/"/><link>https://example.com/1</link>` +
			`<atom:title>Other</atom:title><title>Hello</title>`),
		feed.Item{Title: "Hello", Link: "https://example.com/1",
			Links: []feed.Link{{Rel: "via", URL: "https://example.org/"}}}, "superseded@2",
	},
	{inRSS(`<link>/1</link>`), feed.Item{Link: "https://example.com/1"}, "relative-url@2"},
	{inRSS(`<link>www.example.org/1</link>`), feed.Item{Link: "http://www.example.org/1"}, "relative-url@2"},
	{inRSS(`<link>"https://example.com/1"</link>`), feed.Item{Link: "https://example.com/1"}, "quoted-url@2"},
	{inRSS(`<link>java&#9;script:alert(1)</link>`), feed.Item{}, "script-url@2"},
	{inAtom(`<link>https://example.com/1</link>`), feed.Item{ID: "urn:x:1", Link: "https://example.com/1"}, "bad-link@2"},
	{
		strings.Replace(inAtom(`<link href="1"/><summary type="html" xml:base="img/">&lt;img src="a.png"></summary>`),
			"<entry>", `<entry xml:base="/blog/">`, 1),
		feed.Item{ID: "urn:x:1", Link: "https://example.com/blog/1",
			Summary: feed.HTML(`<img src="https://example.com/blog/img/a.png">`)}, "",
	},
	{
		inAtom(`<content type="audio/mpeg" src="https://example.com/a.mp3"/>`),
		feed.Item{ID: "urn:x:1", Enclosures: []feed.Enclosure{{URL: "https://example.com/a.mp3", Type: "audio/mpeg"}}},
		"remote-content@2",
	},

	// Values.
	{inRSS(`<dc:author>Ann</dc:author>`), feed.Item{Authors: []feed.Person{{Name: "Ann"}}}, "undefined-element@2"},
	{
		inRSS(`<dc:creator>ann@example.com (Ann)</dc:creator>`),
		feed.Item{Authors: []feed.Person{{Name: "Ann", Email: "ann@example.com"}}}, "",
	},
	{
		inRSS(`<dc:creator>ann@social.example</dc:creator>`),
		feed.Item{Authors: []feed.Person{{Name: "ann@social.example"}}}, "",
	},
	{inRSS(`<guid>7</guid>`), feed.Item{ID: "7"}, "bad-guid@2"},
	{strings.Replace(inAtom(""), "urn:x:1", "a b", 1), feed.Item{ID: "a b"}, "bad-id@1"},
	{inAtom(`<updated>2024-03-05T10:00Z</updated>`), feed.Item{ID: "urn:x:1", Updated: when}, "odd-date@2"},
	{inAtom(`<updated>2024-03-05T11:00:00+0100</updated>`), feed.Item{ID: "urn:x:1", Updated: when}, "odd-date@2"},
	{inAtom(`<updated>2024-03-05T11:00:00.0+01:00</updated>`), feed.Item{ID: "urn:x:1", Updated: when}, ""},
	{inJSON(`"date_published": "2024-03-05"`), feed.Item{ID: "1", Published: when.Add(-10 * time.Hour)}, "odd-date@2"},
	{inRSS("<title>a\n</title>\nNotice: x"), feed.Item{Title: "a"}, "stray-text@4"},
	{inRSS(`<pubDate>2024-03-05 11:00 +0100</pubDate>`), feed.Item{Published: when}, "odd-date@2"},
	{inRSS(`<pubDate>03/05/2024</pubDate>`), feed.Item{}, "bad-date@2"},
	{inRSS(`<dc:date>2024-03-05T10:00:00</dc:date>`), feed.Item{Published: when}, "odd-date@2"},
	{
		inRSS(`<dc:date>2024-03-05T11:00:00Z</dc:date><pubDate>5 Mar 2024 10:00 GMT</pubDate>`),
		feed.Item{Published: when, Updated: when.Add(time.Hour)}, "",
	},
	{
		inRSS(`<author>Ann <ann@example.com></author>`),
		feed.Item{Authors: []feed.Person{{Name: "Ann", Email: "ann@example.com"}}}, "bare-bracket@2",
	},
	{
		inRSS(`<dc:creator>Ann</dc:creator><author>ann@example.com</author>`),
		feed.Item{Authors: []feed.Person{{Name: "Ann", Email: "ann@example.com"}}}, "",
	},
	{
		inRSS(`<author>mailto:ann@example.com (Ann)</author>`),
		feed.Item{Authors: []feed.Person{{Name: "Ann", Email: "ann@example.com"}}}, "",
	},
	{inRSS(`<author>Ann</author>`), feed.Item{Authors: []feed.Person{{Name: "Ann"}}}, "no-email@2"},
	{
		inRSS(`<enclosure url="https://example.com/a" length="12 MB"/>`),
		feed.Item{Enclosures: []feed.Enclosure{{URL: "https://example.com/a"}}}, "bad-number@2",
	},
	{inRSS(`<enclosure type="audio/mpeg"/>`), feed.Item{}, "bad-enclosure@2"},

	// Around the document.
	{"\uFEFF" + inRSS(`<guid isPermaLink="false">1</guid>`), feed.Item{ID: "1"}, ""},
	{"\n\n<?xml version='1.0'?>" + inRSS(`<guid isPermaLink="false">1</guid>`), feed.Item{ID: "1"}, "late-declaration@3"},
	{
		"<br />\n<b>Warning</b>: x in <b>a.php</b><br />" + inRSS(`<guid isPermaLink="false">1</guid>`),
		feed.Item{ID: "1"}, "leading-junk@1",
	},
	{inRSS(`<guid isPermaLink="false">1</guid>`) + "\n<!-- cached -->", feed.Item{ID: "1"}, ""},
	{inRSS(`<guid isPermaLink="false">1</guid>`) + "\n<script>x()</script>", feed.Item{ID: "1"}, "trailing-junk@4"},
	{
		`<!DOCTYPE rss [<!ENTITY a SYSTEM "recover_test.go"><!ENTITY b "<rss>">]>` +
			inRSS(`<guid isPermaLink="false">&a;</guid>`), feed.Item{ID: "&a;"}, "dtd@1 unknown-entity@2",
	},

	// JSON.
	{"Notice: x\n" + inJSON(`"title": "a"`), feed.Item{ID: "1", Title: "a"}, "leading-junk@1"},
	{inJSON(`"title": "a"`) + "<!-- x -->", feed.Item{ID: "1", Title: "a"}, "trailing-junk@3"},
	{inJSON("\"title\": \"a\nb\", \"url\": true"), feed.Item{ID: "1", Title: "a\nb"}, "illegal-character@2 wrong-type@3"},
	{inJSON(`"title": "it\'s C:\dos"`), feed.Item{ID: "1", Title: `it's C:\dos`}, "bad-escape@2"},
	{inJSON(`"title": "a",`), feed.Item{ID: "1", Title: "a"}, "trailing-comma@2"},
	{inJSON(`"title": "a" "url": "b"`), feed.Item{ID: "1", Title: "a"}, "cut-item@1 bad-json@2"},
	{inJSON(`"Title": 1984, "summary": null`), feed.Item{ID: "1", Title: "1984"}, "letter-case@2 wrong-type@2"},
	{inJSON(`"tags": "a"`), feed.Item{ID: "1", Categories: []feed.Category{{Term: "a"}}}, "wrong-type@2"},
	{inJSON(`"author": "Ann"`), feed.Item{ID: "1", Authors: []feed.Person{{Name: "Ann"}}}, "wrong-type@2"},
	{
		inJSON(`"uid": 7`), feed.Item{ID: "1",
			Extensions: []feed.Extension{feed.Member{Name: "_uid", Value: []byte("7")}}}, "undefined-member@2",
	},
}

func TestRecoveries(t *testing.T) {
	for _, tt := range recoveries {
		res := parse(t, tt.doc)
		assert.Equal(t, []feed.Item{tt.want}, res.Channel.Items, tt.doc)
		assert.Equal(t, tt.problems, codes(res.Problems), tt.doc)
	}
}

func TestItemsWithoutEndTags(t *testing.T) {
	res := parse(t, strings.ReplaceAll(archive(300), "</item>", ""))
	assert.Equal(t, parse(t, archive(300)).Channel, res.Channel)
	assert.Contains(t, codes(res.Problems), "missing-end-tag@")
}

func TestStructure(t *testing.T) {
	const rdf = `<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/">` +
		`<channel><title>Notes</title><link>https://example.com/</link>`
	const a, b = "\n<item r:about='urn:x:a'><title>a</title></item>", "\n<item><title>b</title></item>"
	for doc, problems := range map[string]string{

		rdf + `<items><r:Seq/></items></channel>` + a + b + `</r:RDF>`: "unlisted-item@2 no-id@3",

		rdf + `</channel>` + a + b + `</r:RDF>`: "unlisted-item@1 no-id@3",

		inChannel("<item><title>a</title></item>\nWarning: x" + b): "stray-text@3",

		inChannel("<item><title>a</title></item></channel><channel><title>More</title>" + b): "repeated-channel@2",

		strings.Replace(inChannel("<item><title>a</title></item>"+b), "https://example.com/", "/blog/", 1): "no-link@1",
	} {
		res := parse(t, doc)
		assert.Equal(t, []string{"Notes", "a", "b"}, append([]string{res.Channel.Title}, titles(res.Channel)...), doc)
		assert.Equal(t, problems, codes(res.Problems), doc)
	}
}

func TestDeepIsNoFault(t *testing.T) {
	res := parse(t, inRSS(`<p xmlns="urn:x:a">`+strings.Repeat("<p>", 190)+strings.Repeat("</p>", 191)))
	assert.Empty(t, res.Problems)
}

// Wherever a feed is cut, what is read of it is right, and the cut is reported.
func TestCutOffAnywhere(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"rss1.xml", "rss2.xml", "atom03.xml", "atom.xml", "json"} {
		doc := strings.TrimSpace(string(readFile(t, "../testdata/full."+name)))
		whole := parse(t, doc).Channel
		read := 0
		for n := strings.Index(doc, "sketches") + len("sketches</title>"); n < len(doc); n++ {
			res := parse(t, doc[:n])
			require.Contains(t, codes(res.Problems), "cut-off@", doc[:n])
			require.Equal(t, whole.Title, res.Channel.Title, doc[:n])
			require.GreaterOrEqual(t, len(res.Channel.Items), read, doc[:n])
			read = len(res.Channel.Items)
			for i, it := range res.Channel.Items {
				want := whole.Items[i]
				require.Contains(t, []string{want.Title, ""}, it.Title, doc[:n])
				require.Contains(t, []string{want.Link, ""}, it.Link, doc[:n])
				require.Contains(t, []feed.Text{want.Content, {}}, it.Content, doc[:n])
				require.NotEmpty(t, it.ID+it.Link, doc[:n])
			}
		}
		assert.Len(t, whole.Items, read, name)
	}
}

// The files in testdata have markup that the model has no field for, some of it out of place.
func TestConvertKeepsMarkup(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	files := map[feed.Format][]string{}
	for _, name := range []string{"extras.rss", "extras.atom", "extras.json"} {
		res := parse(t, string(readFile(t, filepath.Join("testdata", name))))
		report := ""
		for _, p := range res.Problems {
			report += p.String() + "\n"
		}
		feedtest.Golden(t, name+".golden", report+"\n"+encode(t, res.Channel, res.Format))
		for _, f := range formats {
			out := encode(t, res.Channel, f)
			assert.Equal(t, out, encode(t, parse(t, out).Channel, f), "%s as %v", name, f)
			file := filepath.Join(dir, name+"."+f.String())
			files[f] = append(files[f], file)
			require.NoError(t, os.WriteFile(file, []byte(out), 0o666))
		}
	}
	t.Run("jing", func(t *testing.T) { judge.Atom(t, files[feed.Atom]...) })
	t.Run("rapper", func(t *testing.T) { judge.RDF(t, files[feed.RSS1]...) })
}

func TestDurations(t *testing.T) {
	itunes := func(s string) string {
		return inRSS(`<enclosure url="/a.mp3" type="audio/mpeg" length="1"/>` +
			`<duration xmlns="http://www.itunes.com/dtds/podcast-1.0.dtd">` + s + `</duration>`)
	}
	attachment := func(s string) string {
		return inJSON(`"content_text": "a", "attachments": [{"url": "https://example.com/a.mp3", "mime_type": ` +
			`"audio/mpeg", "duration_in_seconds": ` + s + `}]`)
	}
	for doc, want := range map[string]time.Duration{
		itunes("754"): 754, itunes("12:34"): 754, itunes(" 0:12:34 "): 754, itunes("75:30"): 4530,
		itunes("inf"): 0, itunes("1e3"): 0, itunes("1:75"): 0, itunes("1:1:1:1"): 0, itunes("99999999999"): 0,
		attachment("754"): 754, attachment("9223372036"): 9223372036, attachment("7.54E2"): 754, attachment(`"12:34"`): 754,
	} {
		assert.Equal(t, want*time.Second, parse(t, doc).Channel.Items[0].Enclosures[0].Duration, doc)
	}
	for _, bad := range []string{"-1", "1e99", `"inf"`} {
		res := parse(t, attachment(bad))
		assert.Zero(t, res.Channel.Items[0].Enclosures[0].Duration, bad)
		assert.Contains(t, codes(res.Problems), "bad-number", bad)
	}
}
