package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed/internal/feedtest"
	"github.com/feed/feed/internal/syntax/ns"
)

// TestMemory runs the command, under a cap on memory and CPU, on documents
// that are large or that stand for something large.
func TestMemory(t *testing.T) {
	const site, mib = "https://example.com/", 1 << 20
	repeat := strings.Repeat
	channel := func(link, content string) string {
		return `<rss version="2.0" xmlns:x="urn:x:x" xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd">` +
			"<channel><title>T</title><link>" + link + "</link>" + content + "</channel></rss>"
	}
	item := func(content string) string { return channel(site, "<item>"+content+"</item>") }
	html := func(s string) string { return "<description><![CDATA[" + s + "]]></description>" }
	words := func() string { return "<description>" + repeat("a ", 30*mib) + "</description>" }
	keywords := func(size int) string {
		return `<keywords xmlns="` + ns.Media.URI + `">` + repeat("a,", size/2) + "</keywords>"
	}

	for _, tt := range []struct {
		name, command string
		refusal       string // "" if the document must be handled
		doc           func() string
	}{
		{"podcast archive", "convert --to atom", "", func() string { return channel(site, episodes(30*mib)) }},
		{"podcast archive", "check", "", func() string { return channel(site, episodes(30*mib)) }},
		{"long and short prefix", "convert --to rss2", "", func() string {
			long := repeat("p", 50_000)
			return item("<" + long + ":a xmlns:" + long + `="urn:x:x"/>` + repeat("<x:a/>", 35_000))
		}},
		{"most elements", "convert --to json", "", func() string { return item(repeat("<x:a/>", 660_000)) }},
		{"most items", "convert --to json", "", func() string {
			categories := "<category>" + repeat("a", 300) + "</category>" + repeat("<category>a</category>", 5)
			return channel(site, repeat("<item><title>a</title>"+categories+"</item>", 131_000))
		}},
		{"most problems", "convert --to rss2", "", func() string {
			return item(repeat(`<enclosure url="a:b"/><enclosure url="a:c"/>`, 250_000))
		}},
		{"most escaping", "convert --to rss2", "", func() string { return item(html(repeat("&", 13*mib))) }},
		{"most keywords", "show", "", func() string { return item(keywords(30 * mib)) }},
		{"most lists", "show", "", func() string {
			return item(repeat(`<content xmlns="`+ns.Media.URI+`" url="a">`+keywords(mib/16)+"</content>", 900))
		}},
		{"most points", "show", "", func() string {
			return item(`<line xmlns="` + ns.GeoRSS.URI + `">` + repeat("1,", 30*mib) + "</line>")
		}},
		{"most words", "show", "", func() string { return item(words()) }},
		{"most words", "diff", "", func() string { return item(words()) }},

		{"long namespace", "convert --to atom", "would expand", func() string {
			return item(`<a xmlns="urn:x:` + repeat("n", 2000) + `">` + repeat("<a/>", 400_000) + "</a>")
		}},
		{"long link for every item", "convert --to rss1", "would expand", func() string {
			return channel(site+repeat("a", 8<<10), repeat("<item/>", 130_000))
		}},
		{"long link for every URL", "convert --to atom", "would expand", func() string {
			return channel(site+repeat("a/", 4<<10), "<item>"+html(repeat("<a href=a>", 200_000))+"</item>")
		}},
		{"long base for every URL", "convert --to atom", "would expand", func() string {
			return item(`<x:a xml:base="` + site + repeat("a/", 1000) + `">` +
				repeat(`<x:a href="b"/>`, 300_000) + "</x:a>")
		}},
		{"URL to escape", "convert --to rss1", "would expand", func() string {
			return item("<link>" + site + repeat("é", 10*mib) + "</link>")
		}},
		{"XML indentation", "convert --to rss2", "would expand", func() string {
			return item(repeat("<x:a>", 190) + repeat("<x:a/>", 200_000) + repeat("</x:a>", 190))
		}},
		{"JSON indentation", "convert --to json", "would expand", func() string {
			return `{"version": "https://jsonfeed.org/version/1.1", "items": [], "_x": ` +
				repeat("[", 190) + repeat("0,", 500_000) + "0" + repeat("]", 190) + "}"
		}},
		{"empty elements", "check", "elements", func() string { return item(repeat("<a/>", 2_000_000)) }},
		{"ampersands", "check", "would expand", func() string { return item(repeat("&", 60*mib)) }},
		{"bad bytes", "check", "in UTF-8", func() string { return item(repeat("\xff", 30*mib)) }},
	} {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			file := filepath.Join(t.TempDir(), "feed")
			require.NoError(t, os.WriteFile(file, []byte(tt.doc()), 0o666))
			args := append(strings.Fields(tt.command), file)
			if tt.command == "diff" {
				args = append(args, file)
			}
			cmd := process(args...)
			var stdout, stderr strings.Builder
			cmd.Stderr = &stderr
			if tt.command == "check" {
				cmd.Stdout = &stdout
			}
			err := feedtest.RunCapped(t, cmd)
			said := strings.Join(strings.Fields(stdout.String()+stderr.String()), " ")
			if tt.refusal != "" {
				assert.Error(t, err)
				assert.Regexp(t, "past a limit: .*"+tt.refusal, said)
				return
			}
			assert.NotContains(t, said, "past a limit")
			if tt.command != "check" { // which fails for what the document lacks
				assert.NoError(t, err, said)
			}
		})
	}
}

// episodes returns the items of a podcast, with about the given size in all.
func episodes(size int) string {
	const notes = `&lt;p&gt;How to keep bees through a long winter, and &lt;a href="https://example.com/bees"&gt;` +
		`why it’s worth it&lt;/a&gt;.&lt;/p&gt;`
	var b strings.Builder
	for i := 1; b.Len() < size; i++ {
		fmt.Fprintf(&b, `
    <item>
      <title>Episode %d</title>
      <link>https://example.com/episodes/%[1]d</link>
      <guid isPermaLink="false">episode-%[1]d</guid>
      <pubDate>Tue, 05 Mar 2024 10:00:00 +0000</pubDate>
      <description>%s</description>
      <enclosure url="https://example.com/audio/%[1]d.mp3" length="1234567" type="audio/mpeg"/>
      <itunes:author>Ann Lee</itunes:author>
      <itunes:duration>12:34</itunes:duration>
      <itunes:episode>%[1]d</itunes:episode>
      <itunes:episodeType>full</itunes:episodeType>
      <itunes:explicit>false</itunes:explicit>
      <itunes:image href="https://example.com/art/%[1]d.jpg"/>
      <itunes:season>1</itunes:season>
      <itunes:subtitle>Bees in winter</itunes:subtitle>
    </item>`, i, strings.Repeat(notes, 4))
	}
	return b.String()
}
