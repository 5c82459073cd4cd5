package schema_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread/internal/schema"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/xmltree"
)

var spaces = func() (s string) {
	for _, n := range []ns.Space{
		ns.Atom, ns.CC, ns.DC, ns.GeoRSS, ns.History, ns.ITunes, ns.Media, ns.RDF, ns.Slash, ns.Thread, ns.TrackBack,
		ns.Link, ns.OpenSearch, ns.XHTML, {Prefix: "x", URI: "https://example.com/ns"},
	} {
		s += fmt.Sprintf(" xmlns:%s=%q", n.Prefix, n.URI)
	}
	return s
}()

const basics = `<title>T</title><link>https://example.com/</link><description>D</description>`

// rss, rdf and atom return a valid feed with more in its channel and in its one item.
func rss(channel, item string) string {
	return `<rss version="2.0"` + spaces + `><channel>` + basics + channel + `<item>` + basics + item +
		`</item></channel></rss>`
}

func rdf(channel, item string) string {
	return `<rdf:RDF xmlns="http://purl.org/rss/1.0/"` + spaces + `><channel rdf:about="https://example.com/f">` +
		basics + channel + `<items><rdf:Seq><rdf:li rdf:resource="https://example.com/"/></rdf:Seq></items></channel>` +
		`<item rdf:about="https://example.com/">` + basics + item + `</item></rdf:RDF>`
}

func atom(feed, entry string) string {
	const required = `<title>T</title><id>urn:isbn:1</id><updated>2024-03-04T10:00:00Z</updated>` +
		`<link href="https://example.com/"/>`
	return `<feed xmlns="http://www.w3.org/2005/Atom"` + spaces + `>` + required + `<author><name>A</name></author>` +
		feed + `<entry>` + required + entry + `</entry></feed>`
}

// check returns the codes and paths of a document's problems.
func check(t *testing.T, doc string) string {
	var found []string
	options := xmltree.Options{
		MaxNodes:  1000,
		IsRoot:    func(string, int) bool { return true },
		Namespace: func(_, declared string, _ int) string { return declared },
		Fault:     func(f *xmltree.Fault, _ int, text string) { t.Errorf("%s at %q", f.Code, text) },
	}
	require.NoError(t, xmltree.Parse(doc, options, func(root *xmltree.Node) {
		format := map[string]feed.Format{"rss": feed.RSS2, "RDF": feed.RSS1, "feed": feed.Atom}[root.Local]
		if root.Space == ns.Atom03.URI {
			format = feed.Atom03
		}
		for _, p := range schema.Check(root, cmp.Or(root.Child("channel"), root), format, 0).Found {
			assert.NotContains(t, p.Message, "%!")
			found = append(found, strings.TrimSpace(p.Code+" "+p.Path))
		}
	}))
	return strings.Join(found, "; ")
}

func TestCheck(t *testing.T) {
	const self = `<link rel="self" href="https://example.com/f"/>`
	for _, c := range [][2]string{
		{rss(`<x:a b="c"><x:d/></x:a>`, `<dc:creator>A</dc:creator><dc:creator>B</dc:creator>`), ""},
		{rdf("", `<dc:subject><rdf:Description><rdf:value>S</rdf:value></rdf:Description></dc:subject>`), ""},
		{atom("", `<content type="xhtml"><xhtml:div>a <xhtml:b>b</xhtml:b></xhtml:div></content>`), ""},

		{rss(`<ttl>5</ttl><ttl>5</ttl>`, ""), "repeated-element TTL"},
		{rss(`<cloud domain="a" port="0" path="/" protocol="soap"/>`, ""), "bad-number; missing-attribute"},
		{rss(`<image><title>T</title><link>https://example.com/</link></image>`, ""), "missing-element Logo"},
		{rss(`<skipHours><hour>0</hour><hour>00</hour></skipHours>`, ""), "repeated-element"},
		{rss(`<itunes:duration>5</itunes:duration>`, ""), "undefined-element"},
		{rss(`<language>en</language><dc:language>en</dc:language>`, ""), "redundant"},
		{rss("", `words`), "stray-text Items[0]"},
		{rss("", `<guid ispermalink="false">7</guid>`), "letter-case Items[0].ID"},
		{rss("", `<guid>https://example.com/a b</guid>`), "bad-guid Items[0].ID"},
		{rss("", `<category color="red">C</category>`), "undefined-attribute Items[0].Categories"},
		{rss("", `<comments><b>x</b></comments>`), "markup-in-text Items[0].Comments"},
		{rss("", `<x:a><b/></x:a>`), "no-namespace Items[0]"},
		{rss("", `<itunes:explicit>true </itunes:explicit>`), "stray-space Items[0].Episode.Explicit"},
		{rss("", `<media:group><media:content><media:hash>1</media:hash></media:content></media:group>`),
			"bad-value Items[0].Extensions"},
		{rss("", `<media:restriction relationship="deny" type="country">us zz</media:restriction>`),
			"bad-value Items[0].Extensions"},
		{rss("", `<media:restriction relationship="deny" type="country">uk</media:restriction>`),
			"bad-value Items[0].Extensions"},
		{rss("", `<media:restriction relationship="deny" type="country">gb DE cd</media:restriction>`), ""},
		{rss("", `<dc:date>2024</dc:date><dc:date.Taken>2023</dc:date.Taken>`), ""},
		{rss("", `<dc:mood.Now>calm</dc:mood.Now>`), "undefined-element Items[0]"},
		{rss(`<openSearch:Query startPage="a"/>`, ""), "bad-number Extensions; missing-attribute Extensions"},
		{rss("", `<l:link l:rel="https://example.com/rel" l:type="html"/>`), "bad-type Items[0].Extensions"},

		{rdf("", `<e:enclosure xmlns:e="`+ns.Enclosure.URI+`" rdf:resource="https://example.com/a" e:length="9"/>`),
			"missing Items[0].Enclosures"},
		{rdf("", `<guid>1</guid>`), "undefined-element Items[0]"},
		{rdf("", `<trackback:ping>https://example.com/</trackback:ping>`), "missing-attribute Items[0].Extensions"},
		{rdf("", `<x:a>text<x:b/></x:a>`), "bad-rdf Items[0]"},
		{rdf("", `<x:a><x:b/><x:c/></x:a>`), "bad-rdf"},
		{rdf("", `<x:a rdf:parseType="Resource"><x:b/><x:c/></x:a>`), ""},
		{strings.Replace(rdf("", ""), "example.com/f", "example.com/", 1), "bad-rdf"},

		{atom(`<link href="https://example.org/"/>`, ""), "repeated-element Link"},
		{atom(`<contributor><email>a@b.example</email></contributor>`, ""), "missing-element Authors"},
		{atom(self+`<fh:complete/><link rel="next" href="2"/>`, ""), "bad-paging Extensions"},
		{atom(self+`<fh:complete/><link rel="current" href="https://example.com/f"/>`, ""), ""},
		{atom(self+`<link rel="last" href="https://example.com/f"/><link rel="next" href="2"/>`, ""), "bad-paging"},
		{strings.Replace(atom("", ""), "</entry>", "</entry><rights>R</rights>", 1), "misplaced"},
		{atom("", `<summary type="text/html">S</summary>`), "bad-value Items[0].Summary"},
		{atom("", `<content type="xhtml"><xhtml:div><p/></xhtml:div></content>`), "bad-xhtml Items[0].Content"},
		{atom("", `<content type="image/png">?</content>`), "bad-base64 Items[0].Content; missing-element Items[0]"},
		{atom("", `<summary>S</summary><content type="html" src="a"/>`), "bad-type Items[0].Content"},
		{atom("", `<link rel="via" href="a" thr:count="1"/>`), "undefined-attribute Items[0].Links"},
		{atom("", `<rights xml:lang="english">R</rights>`), "bad-language Items[0].Rights"},
	} {
		assert.Equal(t, c[1], check(t, c[0]), strings.Replace(c[0], spaces, "", 1))
	}
}
