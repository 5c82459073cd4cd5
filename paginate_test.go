package feed_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/feedtest"
)

// Pager needs a database, so its tests are in examples/dbtest.

// paginate fills a copy of c from a history of three pages.
func paginate(c feed.Channel, url string) (*feed.Channel, error) {
	next := map[string]string{"": "a &b#", "a &b#": "end", "end": "", "loop": "loop"}
	return &c, feed.Paginate(httptest.NewRequest("GET", url, nil), &c, func(at string) ([]feed.Item, string, error) {
		if _, ok := next[at]; !ok {
			return []feed.Item{{ID: "unwanted"}}, "", feed.ErrNotFound
		}
		return []feed.Item{{ID: "item " + at}}, next[at], nil
	})
}

func TestPaginate(t *testing.T) {
	const self = "https://example.com/feed?lang=en"
	site := feed.Channel{Link: "https://example.com/", Self: "/feed?lang=en", Hubs: []string{"https://hub.example/"}}

	c, err := paginate(site, self)
	require.NoError(t, err)
	assert.Equal(t, []feed.Item{{ID: "item "}}, c.Items)
	assert.Equal(t, site.Hubs, c.Hubs)
	require.Equal(t, []feed.Link{{Rel: "next", URL: self + "&before=a+%26b%23"}}, c.Links)

	second := c.Links[0].URL
	c, err = paginate(site, second)
	require.NoError(t, err)
	assert.Equal(t, []feed.Item{{ID: "item a &b#"}}, c.Items)
	assert.Equal(t, second, c.Self)
	assert.Empty(t, c.Hubs)
	assert.Equal(t, []feed.Link{{Rel: "next", URL: self + "&before=end"}, {Rel: "first", URL: self}}, c.Links)

	c, err = paginate(site, self+"&before=end")
	require.NoError(t, err)
	assert.Equal(t, []feed.Link{{Rel: "first", URL: self}}, c.Links)

	c, err = paginate(site, self+"&before=nothing")
	assert.ErrorIs(t, err, feed.ErrNotFound)
	assert.Equal(t, &site, c)

	_, err = paginate(site, self+"&before=loop")
	assert.ErrorContains(t, err, "never reach the end")
}

func TestDocsShowExamplePaginate(t *testing.T) {
	code := feedtest.CodeBlock(t, "docs/history.md", "structs", "go")
	feedtest.SourceHas(t, "example_pager_test.go", code)
}

func TestPaginatePublishesNoScheduledCursor(t *testing.T) {
	slugs := []string{"secret-a", "secret-b", "secret-c", "rye", "spelt", "secret-d", "oat", "bran", "hello"}
	h := &feed.Handler{Format: feed.JSON, Load: func(r *http.Request) (*feed.Channel, error) {
		c := notes()
		return c, feed.Paginate(r, c, func(after string) (items []feed.Item, next string, err error) {
			rest := slugs[1+slices.Index(slugs, after):]
			if len(rest) > 2 {
				rest, next = rest[:2], rest[1]
			}
			for _, slug := range rest {
				it := feed.Item{ID: slug, Published: day(1)}
				if strings.HasPrefix(slug, "secret") {
					it.Published = time.Now().Add(time.Hour)
				}
				items = append(items, it)
			}
			return items, next, nil
		})
	}}
	var pages [][]string
	for url := "https://example.com/feed.json"; url != ""; {
		w := httptest.NewRecorder()
		h.ServeHTTP(w, httptest.NewRequest("GET", url, nil))
		assert.NotContains(t, w.Body.String(), "secret")
		var doc struct {
			Next string `json:"next_url"`
		}
		require.NoError(t, json.Unmarshal(w.Body.Bytes(), &doc))
		pages, url = append(pages, parse(t, w.Body.String()).ids()), doc.Next
	}
	assert.Equal(t, [][]string{{"rye"}, {"spelt", "oat", "bran"}, {"hello"}}, pages)

	endless := func(at string) ([]feed.Item, string, error) {
		return []feed.Item{{Published: time.Now().Add(time.Hour)}}, at + "x", nil
	}
	err := feed.Paginate(httptest.NewRequest("GET", "/", nil), notes(), endless)
	assert.ErrorContains(t, err, "end in a scheduled item")
}

func TestPaginateWithSelfAndHubInLinks(t *testing.T) {
	const self = "https://feeds.example/notes"
	license := feed.Link{Rel: "license", URL: "https://example.com/license"}
	links := []feed.Link{{Rel: "self", URL: self}, {Rel: "hub", URL: "https://hub.example/"}, license}
	site := feed.Channel{Title: "Notes", Link: "https://example.com/", Links: slices.Clone(links)}

	c, err := paginate(site, "/internal?before=end")
	require.NoError(t, err)
	assert.Equal(t, self+"?before=end", c.Self)
	assert.Equal(t, []feed.Link{license, {Rel: "first", URL: self}}, c.Links)
	assert.Equal(t, links, site.Links, "the shared channel is unchanged")

	const opds = "application/atom+xml;profile=opds-catalog"
	site.Links = []feed.Link{{Rel: "self", URL: self, Type: opds}}
	c, err = paginate(site, "/internal?before=end")
	require.NoError(t, err)
	assert.Contains(t, encode(t, c, feed.Atom), `rel="self" type="`+opds+`" href="`+self+`?before=end"`)
	assert.Equal(t, self, site.Links[0].URL)

	site = feed.Channel{Title: "Notes", Self: self}
	for _, url := range []string{"/internal", "/internal?before=end"} {
		c, err = paginate(site, url)
		require.NoError(t, err)
		assert.Contains(t, encode(t, c, feed.Atom), "<id>"+self+"</id>", "all pages are one feed")
	}
}
