package feedread_test

import (
	"encoding/xml"
	"errors"
	"io"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/feedtest"
)

// withItems puts the content of each item on a line of its own, from line 2.
func withItems(items ...string) string { return inRSS(strings.Join(items, "</item><item>\n")) }

func titles(c *feed.Channel) (list []string) {
	for _, it := range c.Items {
		list = append(list, it.Title)
	}
	return list
}

func TestSectionsThatRunOn(t *testing.T) {
	for _, tt := range []struct {
		doc      string
		titles   []string
		problems string
	}{
		{withItems(`<title><![CDATA[a</title>`, `<title><![CDATA[b]]></title>`), []string{"a", "b"}, "open-section@2"},
		{
			withItems(`<title><![CDATA[a</title>`, `<title><![CDATA[b</title>`,
				`<description> <![CDATA[c]]> </description>`), []string{"a", "b", ""}, "open-section@2 open-section@3",
		},
		{withItems(`<title>a <!-- z</title>`, `<title>b</title><!-- ad -->`), []string{"a <!-- z", "b"}, "open-section@2"},
		{
			withItems(`<title>a <!-- z</title>`, `<title><![CDATA[b --> c]]></title>`), []string{"a <!-- z", "b --> c"},
			"open-section@2",
		},
		{
			withItems(`<title>Why <?php wins</title>`,
				`<title>b</title><description><![CDATA[<?php f() ?>]]></description>`), []string{"Why <?php wins", "b"},
			"open-section@2",
		},

		// These are well-formed, and are read as written.
		{withItems(`<title>a</title><!-- </item><item><title><![CDATA[b]]></title> -->`), []string{"a"}, "open-section@2"},
		{
			withItems(`<title>a</title></item><!-- <item><title>b</title></item> --><item><title>c</title>`),
			[]string{"a", "c"}, "",
		},
	} {
		res := parse(t, tt.doc)
		assert.Equal(t, tt.titles, titles(res.Channel), tt.doc)
		assert.Equal(t, tt.problems, codes(res.Problems), tt.doc)
	}
}

func TestPostsThatQuoteFeeds(t *testing.T) {
	for _, post := range []string{
		`<item><description>a</description></item><item><description>b</description></item>`,
		`<item><description><![CDATA[a]]></description></item><item><description><![CDATA[b]]></description></item>`,
		`<description><![CDATA[a]]></description></item><item><description><![CDATA[b`,
		`a</description></item><item><description><![CDATA[b]]>`,
		`End with <code></description></code> and start with <code><![CDATA[</code>`,
		`a</description></item><item><description>b`,
	} {
		c := feed.New("Notes", "https://example.com/", "").Add(feed.Item{ID: "1", Summary: feed.HTML(post)})
		res := parse(t, encode(t, c, feed.RSS2))
		require.Len(t, res.Channel.Items, 1, post)
		assert.Equal(t, post, res.Channel.Items[0].Summary.HTML())
		assert.Empty(t, res.Problems, post)
	}
}

func BenchmarkOpenSections(b *testing.B) {
	feedtest.Growth(b, 5000, func(n int) func() {
		doc := withItems(strings.Repeat(`<title><![CDATA[a</title><link><!--</link></item><item>`, n) +
			`<title><![CDATA[b]]></title><!---->`)
		return func() { require.Len(b, parse(b, doc).Channel.Items, n+1) }
	})
}

func TestErrorsAreWhatStrictReadersRefuse(t *testing.T) {
	xmllint := feedtest.Program(t, "xmllint")
	docs := []string{
		inRSS(`<a:b xmlns:a="urn:x:a" xmlns:a="urn:x:a"/>`), inRSS(`<b xmlns="urn:x:a" xmlns="urn:x:b"/>`),
		inRSS(`<a:b xmlns:a="urn:x:a"><a:b xmlns:a="urn:x:a"/></a:b>`),
		inRSS(`<!-- a -- b -->`), inRSS(`<!-- a --->`), inRSS(`<!-- a - b --><!---->`),
		inRSS(`<? a ?>`), inRSS(`<?a=1?>`), inRSS(`<?xml?>`), inRSS(`<?a?>`), inRSS("") + `<![CDATA[]]>`,
	}
	for _, prolog := range []string{
		`<?xml version="1.0"?>`, `<?xml version = '1.0' encoding='utf-8' standalone="no" ?><?xml-stylesheet href="a.css"?>`,
		`<?xml?>`, `<?xml encoding="UTF-8"?>`, `<?XML version="1.0"?>`, `<?xml version=1.0?>`, `<?xml version="2.0"?>`,
		`<?xml version=\"1.0\"?>`, `<?xml version="1.0"encoding="UTF-8"?>`, `<?xml encoding="UTF-8" version="1.0"?>`,
		`<?xml version="1.0" standalone="true"?>`, `<?xml version="1.0" charset="UTF-8"?>`, `<![CDATA[a]]>`,
		`<!DOCTYPE rss>`, `<!DOCTYPE rss SYSTEM "a.dtd" []>`, `<!DOCTYPE>`, `<!DOCTYPE rss PUBLIC "a">`,
		`<!DOCTYPE rss><!DOCTYPE rss>`,
	} {
		docs = append(docs, prolog+inRSS(""))
	}
	for _, doc := range docs {
		cmd := exec.CommandContext(t.Context(), xmllint, "--noout", "--nonet", "-")
		cmd.Stdin = strings.NewReader(doc)
		refused := cmd.Run() != nil
		var err error
		for d := xml.NewDecoder(strings.NewReader(doc)); err == nil; {
			_, err = d.Token()
		}
		worst := feed.Info
		for _, p := range parse(t, doc).Problems {
			worst = max(worst, p.Severity)
		}
		assert.Equal(t, refused || !errors.Is(err, io.EOF), worst == feed.Error, doc)
	}
}
