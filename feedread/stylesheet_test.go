package feedread_test

import (
	"encoding/xml"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/feed/feed"
)

func TestStylesheetReadsBack(t *testing.T) {
	for url, want := range map[string]string{
		"/feed.css":                    `type="text/css" href="/feed.css"`,
		"https://example.com/a.XSL?v2": `type="text/xsl" href="https://example.com/a.XSL?v2"`,
		`s?a&b="?><x/>`:                `type="text/css" href="s?a&amp;b=&quot;?&gt;&lt;x/&gt;"`,
	} {
		c := &feed.Channel{Title: "Notes", Link: "https://example.com/", Stylesheet: url}
		for _, f := range []feed.Format{feed.RSS1, feed.RSS2, feed.Atom03, feed.Atom} {
			doc := encode(t, c, f)
			assert.Contains(t, doc, "?>\n<?xml-stylesheet "+want+"?>\n<")
			assert.NoError(t, xml.Unmarshal([]byte(doc), new(struct{})))
			assert.Equal(t, url, parse(t, doc).Channel.Stylesheet)
		}
	}
	for _, url := range []string{"javascript:alert(1)", " java\nscript:alert(1)", " "} {
		c := &feed.Channel{Title: "Notes", Link: "https://example.com/", Stylesheet: url}
		assert.NotContains(t, encode(t, c, feed.Atom), "stylesheet")
	}
}

func TestWhichStylesheetIsKept(t *testing.T) {
	const (
		start = `<?xml version="1.0" encoding="ISO-8859-1"?>`
		rest  = `<rss version="2.0"><channel><title>Notes</title><link>https://example.com/</link>
			<description>Notes</description></channel></rss>`
	)
	for _, c := range []struct {
		prolog, want string
		lost         int
	}{
		{`<?xml-stylesheet href='a.css?b&c'?>`, "a.css?b&c", 0},
		{`<?xml-stylesheet type="application/xml" href="a.xsl"?><?xml-stylesheet href="b"?>`, "a.xsl", 1},
		{`<?xml-stylesheet alternate="yes" href="a.css"?><?xml-stylesheet href="b.css"?>`, "b.css", 1},
		{`<?xml-stylesheet type="text/xsl" href="style.php"?>`, "", 1},
		{`<?xml-stylesheet href="javascript:alert(1)"?>`, "", 1},
		{`<?xml-stylesheet href="a.css"?><?xml-stylesheet href="a.css"?><?other href="b"?>`, "a.css", 0},
		{"<!--" + strings.Repeat(" ", 5000) + `--><?xml-stylesheet href="a.css"?>`, "a.css", 0},
		{`<?xml-stylesheet href="` + strings.Repeat("a", 5000) + `"?>`, "", 1},
		{`<!-- <?xml-stylesheet href="a.css"?> -->`, "", 0},
	} {
		res := parse(t, start+c.prolog+rest)
		assert.Equal(t, c.want, res.Channel.Stylesheet, c.prolog)
		assert.Len(t, res.Problems, c.lost, c.prolog)
	}
}
