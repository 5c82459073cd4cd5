package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const controls = "\x1b\x07\x08\r\x7f\u0085\u009b\u202e\u2066\u200f\u061c\u2028"

func assertNoControls(t *testing.T, r result, args string) {
	t.Helper()
	assert.False(t, strings.ContainsAny(r.out+r.err, controls), "%s: %q %q", args, r.out, r.err)
	assert.True(t, utf8.ValidString(r.out+r.err), args)
}

var readingCommands = []string{
	"show", "show --long", "show --json", "check", "check --json", "discover", "discover --opml",
	"convert --to rss1", "convert --to rss2", "convert --to atom03", "convert --to atom", "convert --to json",
}

func TestNoControlCharacters(t *testing.T) {
	text := "a" + controls + "[2Jb"
	asJSON, err := json.Marshal(text)
	require.NoError(t, err)
	for _, body := range []string{
		strings.ReplaceAll(rss("<language>@</language>",
			`<title>@</title><link>https://example.com/@</link><guid>@</guid><pubDate>@</pubDate>`+
				`<description><![CDATA[<p>@&#27;&#x202e;</p>]]></description><dc:creator>@</dc:creator><category>@</category>`+
				`<enclosure url="@" type="@" length="@"/><media:thumbnail url="@"/>`+
				`<itunes:episode>@</itunes:episode>`+"<x\u061c>\x9b</x\u061c>"), "@", text),
		strings.ReplaceAll(`{"version":"https://jsonfeed.org/version/1.1","title":@,"home_page_url":@,@:@,`+
			`"items":[{"id":@,"title":@,"url":@,"content_html":@,"tags":[@],"_x":{@:@}}]}`, "@", string(asJSON)),
		`<html><link rel="alternate" type="application/rss+xml" href="/` + text + `" title="` + text + `">`,
		text,
	} {
		site := serve(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/\u009b\u202e\x9b; charset=\u009b")
			fmt.Fprint(w, body)
		})
		for _, args := range readingCommands {
			for _, source := range []string{"-", site} {
				assertNoControls(t, shell{stdin: body, width: 80}.run(t, append(strings.Fields(args), source)...), args)
			}
		}
	}
	assertNoControls(t, shell{}.run(t, "show", text), "a file's name")
	assertNoControls(t, shell{}.run(t, text), "a command's name")
}

func TestEscapingLosesNothing(t *testing.T) {
	const title = "a\u202eb\u009b"
	in := rss("", "<title>"+title+"</title>")
	for _, args := range []string{"show --json -", "convert --to json -"} {
		var v struct{ Items []struct{ Title string } }
		require.NoError(t, json.Unmarshal([]byte(shell{stdin: in, width: 80}.ok(t, strings.Fields(args)...).out), &v))
		assert.Equal(t, title, v.Items[0].Title)
	}
	assert.Contains(t, shell{stdin: in}.ok(t, "convert", "--to", "atom", "-").out, title, "a pipe gets the feed as it is")
}

func TestNoPasswords(t *testing.T) {
	site := serve(t, func(w http.ResponseWriter, r *http.Request) {
		own := "http://ann:hunter2@" + r.Host
		switch _, password, _ := r.BasicAuth(); {
		case password != "hunter2":
			w.WriteHeader(http.StatusUnauthorized)
		case r.URL.Path == "/":
			fmt.Fprint(w, `<html><link rel="alternate" type="application/rss+xml" href="/old">`)
		case r.URL.Path == "/old":
			http.Redirect(w, r, "/feed", http.StatusMovedPermanently)
		case r.URL.Path == "/feed":
			fmt.Fprintf(w, `<rss version="2.0"><channel><title>T</title>`+
				`<item><link>%[1]s/a b</link><enclosure url="%[1]s/1.mp3"/>`+
				`<description>&lt;img src="%[1]s/1.png"&gt;</description></item></channel></rss>`, own)
		default:
			http.NotFound(w, r)
		}
	})
	address := strings.Replace(site, "//", "//ann:hunter2@", 1)
	for _, args := range readingCommands {
		for path, status := range map[string]int{"/": 0, "/old": 0, "/feed": 0, "/none": 1} {
			r := shell{}.run(t, append(strings.Fields(args), address+path)...)
			assert.Equal(t, status, r.status, "%s %s: %s", args, path, r.err)
			assert.NotContains(t, r.out+r.err, "hunter2", "%s %s", args, path)
		}
	}
	for _, args := range [][]string{
		{address},
		{"show", "-", address},
		{"show", "-", "http://ann:hunter2/x y@site.invalid/"},
		{"show", "ann:hunter2@site.invalid/feed"},
		{"show", "ftp://ann:hunter2@site.invalid/feed"},
		{"convert", "-", "--to=ann:hunter2@site.invalid"},
		{"convert", "-", "--to", "atom", "--self", address, "--base", address},
	} {
		r := shell{stdin: rss("")}.run(t, args...)
		assert.NotContains(t, r.out+r.err, "hunter2", args)
	}

	anyone := serve(t, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, rss("")) })
	for _, odd := range []string{" ", "@", "#", "?", "/", `"`, "<", `\`, "%", "é"} {
		for _, args := range append([]string{"search --cache " + t.TempDir() + " go"}, readingCommands[:7]...) {
			source := strings.Replace(anyone, "//", "//ann:hunter2"+odd+"hunter2@", 1)
			r := shell{}.run(t, append(strings.Fields(args), source)...)
			assert.NotContains(t, r.out+r.err, "hunter2", "%s with %s", args, odd)
		}
	}

	const others = "https://user:password@host/1"
	in := rss("", "<title>"+others+" is deprecated</title><guid>"+others+"</guid>")
	out := shell{stdin: in}.ok(t, "convert", "--to", "atom", "-").out
	assert.Contains(t, out, "<title>"+others+" is deprecated")
	assert.Contains(t, out, "<id>"+others)
}

func TestNoTokenInLinksToPages(t *testing.T) {
	site := serve(t, func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, `{"version": "https://jsonfeed.org/version/1.1", "title": "T",
			"next_url": "https://example.com/feed?p=2&%s", "items": []}`, r.URL.RawQuery)
	})
	assert.NotContains(t, shell{}.ok(t, "convert", "--to", "atom", site+"/?token=hunter2").out, "hunter2")
	assert.Contains(t, shell{}.ok(t, "convert", "--to", "atom", site).err, "[more-pages]")
}
