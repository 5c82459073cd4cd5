package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/feedcheck"
)

var allFormats = []feed.Format{feed.RSS1, feed.RSS2, feed.Atom03, feed.Atom, feed.JSON}

// check returns "severity code line path" for each problem.
func (s shell) check(t *testing.T, source string) (v feedcheck.Report, problems []string) {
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
				fmt.Fprint(w, rss("", post("a", -1)))
			}
		}))
		assert.Equal(t, c.want, strings.Join(got, "\n"), name)
	}
}
