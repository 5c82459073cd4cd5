package main

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread"
)

// sites serves two feeds, at /cats and /dogs, and 404 for the rest.
type sites struct {
	url, cache          string
	requests, downloads atomic.Int64
	down                atomic.Bool
}

func newSites(t *testing.T) *sites {
	s := &sites{cache: t.TempDir()}
	titles := map[string][]string{
		"/cats": {"Cats", "Cats and dogs"},
		"/dogs": {"Dogs", "More dogs", "Walks \u202e\u009b"},
	}
	s.url = serve(t, func(w http.ResponseWriter, r *http.Request) {
		s.requests.Add(1)
		w.Header().Set("ETag", `"1"`)
		switch name := r.URL.Path; {
		case titles[name] == nil || s.down.Load():
			http.NotFound(w, r)
		case r.Header.Get("If-None-Match") == `"1"`:
			w.WriteHeader(http.StatusNotModified)
		default:
			s.downloads.Add(1)
			c := feed.New("All "+name[1:], "https://example.com"+name, "")
			for i, title := range titles[name] {
				date := time.Unix(1e9-int64(1000*i+int(name[1])), 0)
				c.Add(feed.Item{ID: fmt.Sprint(i), Title: title, Published: date})
			}
			assert.NoError(t, c.Encode(w, feed.RSS2))
		}
	})
	return s
}

func (s *sites) list(t *testing.T, paths ...string) string {
	list := &feed.OPML{Title: "Pets"}
	for _, path := range paths {
		list.Outlines = append(list.Outlines, feed.Outline{XMLURL: s.url + path})
	}
	var b strings.Builder
	require.NoError(t, list.Encode(&b))
	return writeFile(t, "list.opml", b.String())
}

func (s *sites) merge(args ...string) []string {
	return append([]string{"merge", "--to", "atom", "--link", "https://planet.example/", "--cache", s.cache}, args...)
}

func titlesOf(t *testing.T, document string) []string {
	c := parse(t, document)
	titles := []string{c.Title}
	for _, it := range c.Items {
		titles = append(titles, printable(it.Title))
	}
	return titles
}

func TestMerge(t *testing.T) {
	s := newSites(t)
	list := s.list(t, "/cats", "/dogs", "/none?page=2")
	first := shell{}.ok(t, s.merge(list, "--allow-private")...)
	assert.Equal(t, []string{"Pets", "Cats", "Dogs", "Cats and dogs", "More dogs", "Walks"}, titlesOf(t, first.out))
	assert.Equal(t, "feed: 1 of 3 sources failed:\n  "+s.url+"/none: HTTP 404 Not Found\n", first.err)
	shell{stdin: first.out}.ok(t, "check", "-", "--strict", "--ignore", "local-url") // the sources are on loopback
	assert.NotRegexp(t, "incomplete|more-source", shell{stdin: first.out}.ok(t, "check", "-", "--json").out)

	assert.Equal(t, first, shell{}.ok(t, s.merge(list, "--allow-private")...))
	r := shell{}.ok(t, s.merge(list, "--allow-private", "--match", "DOGS", "--limit", "2", "--title", "Woof")...)
	assert.Equal(t, []string{"Woof", "Dogs", "Cats and dogs"}, titlesOf(t, r.out))
	assert.EqualValues(t, 2, s.downloads.Load())

	s.down.Store(true)
	r = shell{}.ok(t, s.merge(list, "--allow-private")...)
	assert.Equal(t, first.out, r.out)
	assert.Contains(t, r.err, "its last good copy is used")
}

func TestMergeNamesFailedSourcesByTitle(t *testing.T) {
	s := newSites(t)
	list := writeFile(t, "list.opml", strings.ReplaceAll(`<opml><body>
		<outline text="Members" xmlUrl="@/rss/f3a9c1d7e5b2" public="true"/>
		<outline text="Ann" xmlUrl="@/videos.xml?channel_id=1"/>
		<outline text="Bob" xmlUrl="@/videos.xml?channel_id=2"/></body></opml>`, "@", s.url))
	r := shell{}.ok(t, s.merge(list, s.url+"/cats", "--allow-private")...)
	assert.Equal(t, strings.ReplaceAll(`feed: 3 of 4 sources failed:
  Members: @/rss/…: HTTP 404 Not Found
  Ann: @/videos.xml: HTTP 404 Not Found
  Bob: @/videos.xml: HTTP 404 Not Found
`, "@", s.url), r.err)
}

func TestMergeOfOneSourceGivesItsAdviceOnce(t *testing.T) {
	s := newSites(t)
	r := shell{}.run(t, s.merge(s.list(t, "/cats"))...)
	assert.Equal(t, 1, strings.Count(r.err, "--allow-private"), r.err)
}

func TestMergeTrustsOnlyTypedAddresses(t *testing.T) {
	s := newSites(t)
	list, file := s.list(t, "/cats", "/none"), writeFile(t, "out.xml", "before")
	for range 2 {
		r := shell{}.run(t, s.merge(list, "-o", file)...)
		assert.Equal(t, 1, r.status)
		assert.Contains(t, r.err, "--allow-private")
	}
	assert.Zero(t, s.requests.Load())
	kept, err := os.ReadFile(file)
	require.NoError(t, err)
	assert.Equal(t, "before", string(kept))

	withPassword := strings.Replace(s.url, "//", "//ann:hunter2@", 1)
	r := shell{}.ok(t, s.merge(list, withPassword+"/dogs", withPassword+"/lost", "--public")...)
	assert.Equal(t, []string{"Pets", "Dogs", "More dogs", "Walks"}, titlesOf(t, r.out))
	assert.NotContains(t, r.out+r.err, "hunter2")
	assert.EqualValues(t, 2, s.requests.Load())
}

func TestMergeReadsFiles(t *testing.T) {
	s := newSites(t)
	document := func(title string) string {
		return "<rss><channel><title>Local</title><link>https://a.example/</link>" +
			"<item><title>" + title + "</title></item></channel></rss>"
	}
	file := writeFile(t, "local.xml", document("caf\xe9"))
	args := s.merge(file, "-", s.url+"/cats", "--to", "rss")
	r := shell{stdin: document("Piped")}.ok(t, args...)
	assert.Equal(t, []string{"Merged feeds", "caf\ufffd", "Piped", "Cats", "Cats and dogs"}, titlesOf(t, r.out))
	assert.Contains(t, r.out, `<rss version="2.0"`)
	assert.Regexp(t, `(?s)\[bad-encoding\].*local\.xml: .*--charset`, r.err)

	r = shell{stdin: document("Piped")}.ok(t, append(args, "--charset", "latin1")...)
	assert.Contains(t, titlesOf(t, r.out), "café")
	assert.Empty(t, r.err)
}

func TestMergeReadsSettingsFromTheList(t *testing.T) {
	const id = "f3a9c1d7e5b2"
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, "<rss><channel><title>Show</title><link>https://a.example/</link><item><title>caf\xe9 "+
			r.URL.Path[1:2]+"</title></item></channel></rss>")
	})
	list := writeFile(t, "list.opml", `<opml><body>
		<outline text="Open" xmlUrl="`+url+`/a/`+id+`" public="true" charset="latin1"/>
		<outline text="Members" xmlUrl="`+url+`/b/`+id+`"/></body></opml>`)
	args := newSites(t).merge(list, "--allow-private")
	r := shell{}.ok(t, args...)
	assert.Equal(t, []string{"Merged feeds", "café a"}, titlesOf(t, r.out))
	assert.Regexp(t, `Members: http.*/b/…: the feed may be private.*everyone.*public="true".*--public`, r.err)
	assert.NotContains(t, r.err, id)

	r = shell{}.ok(t, append(args, "--public", "--charset", "koi8-r")...)
	assert.ElementsMatch(t, []string{"Merged feeds", "café a", "cafИ b"}, titlesOf(t, r.out))
	assert.Empty(t, r.err)
}

func TestMergeReadsJSONFeeds(t *testing.T) {
	document := func(title string) string {
		return `{"version": "https://jsonfeed.org/version/1.1", "title": "Local",
			"home_page_url": "https://a.example/", "items": [{"id": "1", "title": "` + title + `"}]}`
	}
	s, file := newSites(t), writeFile(t, "feed.json", document("Saved"))
	r := shell{stdin: document("Piped")}.ok(t, s.merge(file, "-")...)
	assert.Equal(t, []string{"Merged feeds", "Saved", "Piped"}, titlesOf(t, r.out))
	assert.Contains(t, shell{}.ok(t, "search", "saved", file, "--cache", s.cache).out, "Local")
	assert.Contains(t, shell{stdin: "{}"}.run(t, s.merge("-")...).err, "not a feed or an OPML list: it is JSON")
}

func TestMergeSummarisesFailures(t *testing.T) {
	s := newSites(t)
	paths := []string{"/dogs"}
	for i := range 30 {
		paths = append(paths, fmt.Sprint("/", i))
	}
	args := s.merge(s.list(t, paths...), "--allow-private")
	assert.Contains(t, shell{}.ok(t, args...).err, "and 20 more")
	assert.Equal(t, 31, strings.Count(shell{}.ok(t, append(args, "-v")...).err, "\n"))
}

func TestMergeUsesTheUsersCache(t *testing.T) {
	s := newSites(t)
	args := []string{"merge", s.url + "/cats", "--to", "json", "--link", "https://planet.example/"}
	setHome := func(dir string) {
		for _, name := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData"} {
			t.Setenv(name, dir)
		}
	}
	setHome(s.cache)
	first := shell{}.ok(t, args...)
	dir, err := os.UserCacheDir()
	require.NoError(t, err)
	files, err := os.ReadDir(filepath.Join(dir, "feed"))
	require.NoError(t, err)
	assert.Len(t, files, 1)

	setHome(writeFile(t, "no-folder", ""))
	r := shell{}.ok(t, args...)
	assert.Equal(t, first.out, r.out)
	assert.Contains(t, r.err, "nothing is kept")
}

func TestProgressBar(t *testing.T) {
	s := newSites(t)
	for _, width := range []int{5, 40, 200} {
		r := shell{width: width}.ok(t, s.merge(s.url+"/cats", s.url+"/dogs")...)
		frames := strings.Split(strings.Trim(r.err, "\r"), "\r")
		require.Len(t, frames, 4)
		assert.Contains(t, frames[2], "2/2")
		assert.Equal(t, strings.Repeat(" ", len(frames[2])), frames[3], "it leaves no trace")
		assert.Less(t, len(frames[2]), width)
		assertNoControls(t, result{out: r.out}, "merge")
	}
}

func TestSearch(t *testing.T) {
	s := newSites(t)
	search := func(args ...string) result {
		return shell{}.ok(t, append([]string{"search", "--cache", s.cache, "--allow-private"}, args...)...)
	}
	list := s.list(t, "/cats", "/dogs?token=hunter2")
	assert.Equal(t, "MATCHES  ITEMS  FEED      ADDRESS\n"+
		"      2      3  All dogs  "+s.url+"/dogs\n"+
		"      1      2  All cats  "+s.url+"/cats\n", search("dogs", list, "--public").out)

	res, err := feedread.ParseOPML(strings.NewReader(search("cats", list, "--opml").out))
	require.NoError(t, err)
	require.Len(t, res.OPML.Outlines, 1)
	assert.Equal(t, s.url+"/cats", res.OPML.Outlines[0].XMLURL)

	assert.Equal(t, result{err: "feed: no feed has an item on fish\n"}, search("fish", list, "--public"))
}
