package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/feedtest"
)

var allFormats = []feed.Format{feed.RSS1, feed.RSS2, feed.Atom03, feed.Atom, feed.JSON}

// check returns "severity code line path" for each problem.
func (s shell) check(t *testing.T, source string) (v verdict, problems []string) {
	t.Helper()
	r := s.run(t, "check", "--json", source)
	require.NoError(t, json.Unmarshal([]byte(r.out), &v), r.err)
	assert.Equal(t, min(v.Errors, 1), r.status)
	for _, p := range v.Problems {
		problems = append(problems, strings.TrimSpace(fmt.Sprint(p.Severity, " ", p.Code, " ", p.Line, " ", p.Path)))
	}
	return v, problems
}

func post(id string, day int) string {
	return "<title>T</title><guid>https://example.com/" + id + "</guid><link>https://example.com/" + id + "</link><pubDate>" +
		feed.FormatRFC822(testNow.AddDate(0, 0, day)) + "</pubDate>"
}

func TestCheckReportsEachCauseOnce(t *testing.T) {
	const (
		show    = `<language>en</language><itunes:image href="https://example.com/a.png"/><itunes:category text="Technology"/>`
		clean   = "<itunes:explicit>false</itunes:explicit>"
		episode = `<enclosure url="https://example.com/1.mp3" type="audio/mpeg" length="%s"/>`
		bare    = "<title>T</title><link>https://example.com/1</link>"
	)
	for name, c := range map[string]struct {
		in   string
		want []string
	}{
		"sound":        {rss("", post("a", -1), post("b", -2)), nil},
		"ampersand":    {rss("", post("a", -1)+"<category>R&D</category>"), []string{"error bare-ampersand 3"}},
		"same guid":    {rss("", post("a", -1), post("a", -2)), []string{"error duplicate-id 4 Items[1].ID"}},
		"cut off":      {strings.TrimSuffix(rss("", bare), "</item>\n</channel></rss>"), []string{"error cut-off 3"}},
		"no date":      {rss("", bare), []string{"warning no-date 3 Items[0].Published"}},
		"bad date":     {rss("", bare+"<pubDate>soon</pubDate>"), []string{"warning bad-date 3 Items[0].Published"}},
		"future":       {rss("", post("a", -1), post("b", 9)), []string{"warning future-date 4 Items[1].Published"}},
		"out of order": {rss("", post("a", -2), post("b", -1), post("c", -3)), []string{"warning out-of-order 4 Items[1].Published"}},
		"oldest first": {rss("", post("a", -3), post("b", -2), post("c", -1)), []string{"info out-of-order 2 Items"}},
		"bad length":   {rss("", post("a", -1)+fmt.Sprintf(episode, "big")), []string{"warning bad-number 3 Items[0].Enclosures"}},
		"webmaster":    {rss("<webMaster>ann@example.com</webMaster>", post("a", -1)), nil},
		"media":        {rss("", post("a", -1)+`<media:thumbnail width="9" height="9"/>`), []string{"warning missing 3 Items[0].Media.Thumbnails[0].URL"}},
		"control in JSON": {
			"{\"version\":\"https://jsonfeed.org/version/1.1\",\"title\":\"a\x01b\",\"feed_url\":\"https://example.com/f\",\"items\":[]}",
			[]string{"error illegal-character 1"},
		},

		"podcast":           {rss(show+clean, post("a", -1)+fmt.Sprintf(episode, "9")), nil},
		"stray tag":         {rss("<itunes:author>Ann</itunes:author>", post("a", -1)), nil},
		"stray category":    {rss(`<itunes:category text="News"/>`, post("a", -1)), nil},
		"one recording":     {rss(clean, post("a", -1)+fmt.Sprintf(episode, "9"), post("b", -2), post("c", -3)), nil},
		"no explicit":       {rss(show, post("a", -1)+fmt.Sprintf(episode, "9")), []string{"error podcast-missing 2 Show.Explicit"}},
		"bad explicit":      {rss(show+"<itunes:explicit>eh</itunes:explicit>", post("a", -1)+fmt.Sprintf(episode, "9")), []string{"error bad-value 2 Show.Explicit"}},
		"episode, no file":  {rss(show+clean, post("a", -1)), []string{"error podcast-missing 3 Items[0].Enclosures"}},
		"episode, no size":  {rss(show+clean, post("a", -1)+fmt.Sprintf(episode, "0")), []string{"error missing 3 Items[0].Enclosures[0].Size"}},
		"episode, bad size": {rss(show+clean, post("a", -1)+fmt.Sprintf(episode, "big")), []string{"error bad-number 3 Items[0].Enclosures"}},
	} {
		t.Run(name, func(t *testing.T) {
			v, got := shell{stdin: c.in}.check(t, "-")
			assert.Equal(t, c.want, got)
			for _, p := range v.Problems {
				assert.Regexp(t, `(, so |directories ).*; `, p.Message, "an effect and a mend")
			}
		})
	}
}

func TestCheckFolds(t *testing.T) {
	var items []string
	for i := range 1000 {
		items = append(items, fmt.Sprintf(`<title>T</title><link>https://example.com/a %d</link><pubDate>day %[1]d</pubDate>`, i))
	}
	s := shell{stdin: rss("", items...), width: 80}
	out := s.ok(t, "check", "-").out
	assert.Less(t, strings.Count(out, "\n"), 20, out)
	assert.Equal(t, 2, strings.Count(out, "and 999 more like it: line 4, Items[1]"), out)
	assert.Contains(t, out, "0 errors, 2000 warnings")

	_, problems := s.check(t, "-")
	assert.Contains(t, problems, "warning escaped-url 1002 Items[999].Link")
}

func TestOwnFilesPass(t *testing.T) {
	for pattern, spotless := range map[string]bool{
		"testdata/full.*": true, "podcast/testdata/show.*": true, "ext/testdata/modules.*": true,
		"testdata/minimal.*": false, "testdata/awkward.*": false, // which do lack dates and sizes
	} {
		files, err := filepath.Glob(filepath.Join(feedtest.Root(), pattern))
		require.NoError(t, err)
		require.Len(t, files, len(allFormats))
		for _, file := range files {
			v, problems := shell{}.check(t, file)
			assert.Zero(t, v.Errors, "%s: %v", file, problems)
			assert.False(t, spotless && v.Warnings > 0, "%s: %v", file, problems)
		}
	}
}

func TestOwnHandlerPasses(t *testing.T) {
	for _, f := range allFormats {
		h := &feed.Handler{Format: f, Load: func(r *http.Request) (*feed.Channel, error) {
			return feed.New("Notes", "http://"+r.Host+"/", "About").Add(feed.Item{ID: "1", Title: "One", Link: "/1", Summary: feed.Plain("Text"), Published: time.Unix(1e9, 0)}), nil
		}}
		_, problems := shell{}.check(t, serve(t, h.ServeHTTP))
		assert.Empty(t, problems, f)
	}
}

func TestCheckServer(t *testing.T) {
	const date = "Mon, 02 Jan 2006 15:04:05 GMT"
	var requests atomic.Int64
	matching := func(h, request http.Header) bool {
		return slices.Contains(request["If-None-Match"], h.Get("ETag")) || slices.Contains(request["If-Modified-Since"], h.Get("Last-Modified"))
	}
	for name, c := range map[string]struct {
		unchanged func(h, request http.Header) bool
		want      string
	}{
		"etag":         {func(h, r http.Header) bool { h.Set("ETag", `"1"`); return matching(h, r) }, ""},
		"date":         {func(h, r http.Header) bool { h.Set("Last-Modified", date); return matching(h, r) }, ""},
		"neither":      {func(_, _ http.Header) bool { return false }, "warning conditional-get 0 HTTP ETag"},
		"etag ignored": {func(h, _ http.Header) bool { h.Set("ETag", `"1"`); return false }, "warning conditional-get 0 HTTP ETag"},
		"date ignored": {func(h, _ http.Header) bool { h.Set("Last-Modified", date); return false }, "warning conditional-get 0 HTTP Last-Modified"},
		"always 304":   {func(h, r http.Header) bool { h.Set("ETag", `"1"`); return r.Get("If-None-Match") != "" }, "error always-not-modified 0 HTTP ETag"},
		"new each time": {func(h, r http.Header) bool {
			h.Set("ETag", strconv.FormatInt(requests.Add(1), 10))
			return matching(h, r)
		}, "warning conditional-get 0 HTTP ETag"},
		"changed once": {func(h, r http.Header) bool {
			h.Set("ETag", strconv.FormatBool(requests.Add(1) > 1))
			return matching(h, r)
		}, ""},
		"only the etag works": {func(h, r http.Header) bool {
			h.Set("ETag", `"1"`)
			h.Set("Last-Modified", date)
			return r.Get("If-None-Match") == `"1"`
		}, "info conditional-get 0 HTTP Last-Modified"},
		"served as a page": {func(h, r http.Header) bool {
			h.Set("ETag", `"1"`)
			h.Set("Content-Type", "text/html")
			return matching(h, r)
		}, "warning media-type 0 HTTP Content-Type"},
	} {
		requests.Store(0)
		_, got := shell{}.check(t, serve(t, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "application/xml")
			if c.unchanged(w.Header(), r.Header) {
				w.WriteHeader(http.StatusNotModified)
			} else {
				fmt.Fprint(w, rss(""))
			}
		}))
		assert.Equal(t, c.want, strings.Join(got, "\n"), name)
	}
}
