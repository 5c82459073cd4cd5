package feed_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/feed/feed"
)

func TestEachFormatLinksToItself(t *testing.T) {
	for _, test := range []struct{ self, url, want string }{
		{"/feed.xml", "https://example.com/feed.json", "https://example.com/feed.json"},
		{"/feed.xml", "https://evil.example/feed.json?x", "https://example.com/feed.json"},
		{"/feed.xml?tag=go", "/a%2Fb/feed.json?tag=go", "https://example.com/a%2Fb/feed.json?tag=go"},
		{"/feed.xml", "https://example.com//evil.example/", "https://example.com//evil.example/"},
		{"/behind/a/proxy/feed.json", "/feed.json", "https://example.com/behind/a/proxy/feed.json"},
		{"https://cdn.example/feed.xml", "/feed.json", "https://cdn.example/feed.json"},
		{"https://host.example/notes", "https://example.com/feed.json", "https://example.com/feed.json"},
	} {
		for _, inLinks := range []bool{false, true} {
			c := notes()
			c.Hubs = []string{"https://hub.example/"}
			if inLinks {
				c.Links = []feed.Link{{Rel: "self", URL: test.self}}
			} else {
				c.Self = test.self
			}
			h := &feed.Handler{Format: feed.RSS2, Load: serving(c), Preview: true}
			w := serve(h.As(feed.JSON), request(test.url))
			assert.Equal(t, test.want, parse(t, w.Body.String()).value("feed_url"))
			assert.Contains(t, w.Header()["Link"], "<"+test.want+`>; rel="self"`)
			page := serve(h.As(feed.JSON), request(test.url, "Sec-Fetch-Dest", "document"))
			assert.Contains(t, page.Body.String(), "<code>"+test.want+"</code>")
			assert.Equal(t, encode(t, c, feed.RSS2), serve(h, request(test.url)).Body.String())
		}
	}
}

func TestPagesStayInTheirFormat(t *testing.T) {
	h := &feed.Handler{Load: func(r *http.Request) (*feed.Channel, error) {
		c := notes()
		c.Self = "/feed.xml"
		return c, feed.Paginate(r, c, func(cursor string) ([]feed.Item, string, error) {
			return []feed.Item{{ID: cursor + "1"}}, cursor + "1", nil
		})
	}}
	eachFormat(t, allFormats, func(t *testing.T, f feed.Format) {
		for query, next := range map[string]string{"": "?before=1", "?before=1": "?before=11"} {
			body := serve(h.As(f), request("/other"+query)).Body.String()
			assert.Contains(t, body, `"https://example.com/other`+query+`"`)
			assert.Contains(t, body, `"https://example.com/other`+next+`"`)
			assert.NotContains(t, body, "feed.xml")
		}
	})
}

func TestAnotherSelfChangesNoIDOrLink(t *testing.T) {
	c := &feed.Channel{Title: "Notes", Self: "https://example.com/blog/feed.xml"}
	c.Add(feed.Item{ID: "42"}, feed.Item{Link: "rye"})
	h := &feed.Handler{Format: feed.RSS2, Load: serving(c)}
	want := strings.Replace(encode(t, c, feed.Atom), `href="`+c.Self, `href="https://example.com/atom.xml`, 1)
	assert.Equal(t, want, serve(h.As(feed.Atom), request("/atom.xml")).Body.String())
}

func TestGuessedSelf(t *testing.T) {
	c := notes(feed.Item{ID: "42"})
	self := func(f feed.Format, url string) (string, *node) {
		h := http.StripPrefix("/v1", &feed.Handler{Format: f, Load: serving(c)})
		body := serve(h, request(url)).Body.String()
		assert.NotContains(t, body, "evil")
		doc := parse(t, body)
		for _, l := range append(doc.all("link"), doc.all("channel/xml/link")...) {
			if l.value("@rel") == "self" {
				return l.value("@href"), doc
			}
		}
		return "", doc
	}
	got, doc := self(feed.Atom, "http://EXAMPLE.com:443/v1/feed?tag=é")
	assert.Equal(t, "https://example.com/v1/feed?tag=%C3%A9", got)
	assert.Equal(t, read(t, c, feed.Atom).ids(), doc.ids())
	got, _ = self(feed.Atom, "http://example.com/v1/feed?utm_source=x&tag=go&UTM_medium=y")
	assert.Equal(t, "https://example.com/v1/feed?tag=go", got)
	got, _ = self(feed.Atom, "http://example.com/v1/feed?utm_source=x")
	assert.Equal(t, "https://example.com/v1/feed", got)
	_, doc = self(feed.RSS1, "http://example.com/v1/feed")
	assert.Equal(t, c.Link, doc.value("channel@about"))

	for _, host := range []string{"evil.example", "example.com.evil.example", "example.com:8080"} {
		got, _ = self(feed.Atom, "http://"+host+"/v1/feed")
		assert.Empty(t, got, host)
	}
	c.Hubs = []string{"https://hub.example/"}
	got, _ = self(feed.Atom, "http://example.com/v1/feed")
	assert.Empty(t, got, "a hub's topic is never a guess")
	c.Hubs, c.Links = nil, []feed.Link{{Rel: "hub", URL: "https://hub.example/"}}
	got, _ = self(feed.Atom, "http://example.com/v1/feed")
	assert.Empty(t, got)
}
