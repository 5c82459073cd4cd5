package main

import (
	"fmt"
	"html"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed/internal/feedtest"
	"github.com/feed/feed/podcast"
)

const newSelf = "https://new.example/feed.xml"

func TestConvertAllPages(t *testing.T) {
	failing := serve(t, http.NotFound)
	site := serve(t, func(w http.ResponseWriter, r *http.Request) {
		next := map[string]string{"/1": "/2", "/2": "/3", "/3": "/1", "/broken": "/gone"}[r.URL.Path]
		host := "http://" + r.Host
		if next == "/gone" {
			host = failing
		}
		fmt.Fprint(w, rss(`<atom:link rel="next" href="`+host+next+`"/>`, post(r.URL.Path[1:], -1)))
	})
	r := shell{}.ok(t, "convert", site+"/1", "--self", newSelf)
	assert.Len(t, parse(t, r.out).Items, 1)
	assert.Contains(t, r.err, "use --all-pages")
	assert.NotContains(t, r.out, site)

	r = shell{width: 80}.ok(t, "convert", site+"/1", "--all-pages", "--self", newSelf)
	assert.Len(t, parse(t, r.out).Items, 3)
	assert.Contains(t, r.err, "] 2/3 pages")
	assert.NotContains(t, r.err, "more-pages")

	file := filepath.Join(t.TempDir(), "feed.xml")
	local := writeFile(t, "old.xml", rss(`<atom:link rel="next" href="`+site+`/2"/>`))
	for want, args := range map[string][]string{
		"HTTP 404 Not Found (page 2": {site + "/broken"},
		"raise --max-pages":          {site + "/1", "--max-pages", "2"},
		"use --allow-private":        {local},
	} {
		r = shell{}.run(t, append([]string{"convert", "--all-pages", "-o", file}, args...)...)
		assert.Equal(t, 1, r.status)
		assert.Contains(t, r.err, want)
		assert.NoFileExists(t, file)
	}
	shell{}.ok(t, "convert", local, "--all-pages", "--allow-private")
}

func TestConvertMakesUpNoHost(t *testing.T) {
	s := shell{stdin: `<feed xmlns="http://www.w3.org/2005/Atom"><title>T</title><link href="/"/>
		<entry><id>/1</id><link href="/1"/></entry></feed>`}
	r := s.run(t, "convert", "-", "--self", newSelf)
	assert.Equal(t, 1, r.status)
	assert.Contains(t, r.err, "--base")
	assert.Empty(t, r.out)

	it := parse(t, s.ok(t, "convert", "-", "--base", "https://example.com/feed").out).Items[0]
	assert.Equal(t, []string{"/1", "https://example.com/1"}, []string{it.ID, it.Link})
}

func realFeeds(t *testing.T) []string {
	files, err := filepath.Glob(filepath.Join(feedtest.Shared(t, "corpus/real"), "*-*"))
	require.NoError(t, err)
	return slices.DeleteFunc(files, func(file string) bool { return filepath.Ext(file) == ".opml" })
}

var (
	nextLink   = regexp.MustCompile(`<atom:link rel="next"[^>]*>`)
	newFeedURL = regexp.MustCompile(`<itunes:new-feed-url>([^<]*)`)
)

// Each show is served from loopback, with every address of its feed rewritten to
// lead there. A second page has one more episode.
func TestMoveRealShows(t *testing.T) {
	shows := 0
	for _, file := range realFeeds(t) {
		data, err := os.ReadFile(file)
		require.NoError(t, err)
		document := string(data)
		original := parse(t, document)
		if _, isShow := podcast.GUIDOf(original); !isShow {
			continue
		}
		shows++
		t.Run(filepath.Base(file), func(t *testing.T) {
			old := serve(t, func(w http.ResponseWriter, r *http.Request) {
				if r.URL.RawQuery == "" {
					fmt.Fprint(w, document)
					return
				}
				older := strings.ReplaceAll(document, original.Items[0].ID, "older")
				older = strings.ReplaceAll(older, "<title>", "<title>Older ")
				fmt.Fprint(w, nextLink.ReplaceAllString(older, ""))
			}) + "/old/feed"
			addresses := []string{html.EscapeString(original.Self)}
			if m := newFeedURL.FindStringSubmatch(document); m != nil {
				addresses = append(addresses, m[1])
			}
			for _, address := range addresses {
				if address != "" {
					document = strings.ReplaceAll(document, address, old)
				}
			}
			pages := 1
			for _, l := range parse(t, document).Links {
				if l.Rel == "next" || l.Rel == "prev-archive" {
					require.True(t, strings.HasPrefix(l.URL, old), "it would be requested: %s", l.URL)
					pages++
				}
			}

			out := shell{}.ok(t, "convert", old, "--all-pages", "--self", newSelf).out
			shell{stdin: out}.ok(t, "diff", "--strict", old, "-")
			assert.NotContains(t, out, strings.TrimPrefix(old, "http://"))
			assert.NotContains(t, out, "new-feed-url")
			moved := parse(t, out)
			assert.Len(t, moved.Items, pages*len(original.Items))
			assert.Equal(t, original.Stylesheet, moved.Stylesheet)
			if guid, _ := podcast.GUIDOf(moved); !strings.Contains(document, "podcast:guid") {
				assert.Equal(t, podcast.GUID(old), guid)
			}
		})
	}
	assert.GreaterOrEqual(t, shows, 8)
}

// Every real feed, copied in its own format, is the same to its subscribers.
func TestCopiesPassDiff(t *testing.T) {
	const base = "--base=https://old.example/feed"
	for _, file := range realFeeds(t) {
		copied := shell{stdin: shell{}.ok(t, "convert", file, base, "--self", newSelf).out}
		r := copied.run(t, "diff", "--strict", base, file, "-")
		if !strings.Contains(r.err, file+": the document breaks off") {
			assert.Zero(t, r.status, "%s\n%s%s", file, r.out, r.err)
		}
	}
}

func TestDiscoverJSON(t *testing.T) {
	page := shell{stdin: `<!doctype html>
		<link rel="alternate" type="application/rss+xml" href="/comments/feed/">
		<link rel="alternate" type="application/rss+xml" href="/?feed=comments-rss2">
		<link rel="alternate" type="application/atom+xml" title="Posts" href="/feed/">`}
	assert.JSONEq(t, `[
		{"url": "https://comments.example/feed/", "type": "application/atom+xml", "title": "Posts"},
		{"url": "https://comments.example/comments/feed/", "type": "application/rss+xml", "title": ""},
		{"url": "https://comments.example/?feed=comments-rss2", "type": "application/rss+xml", "title": ""}]`,
		page.ok(t, "discover", "-", "--json", "--base", "https://comments.example/").out)
}
