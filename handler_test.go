package feed_test

import (
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
)

// request returns a GET. The header is names and values by turns.
func request(url string, header ...string) *http.Request {
	r := httptest.NewRequest(http.MethodGet, url, nil)
	if url[0] == '/' {
		r.Host = "localhost"
	}
	for i := 0; i < len(header); i += 2 {
		r.Header.Add(header[i], header[i+1])
	}
	return r
}

func serve(h http.Handler, r *http.Request) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	h.ServeHTTP(w, r)
	return w
}

func get(h http.Handler, header ...string) *httptest.ResponseRecorder {
	return serve(h, request("/feed", header...))
}

func serving(c *feed.Channel) func(*http.Request) (*feed.Channel, error) {
	return func(*http.Request) (*feed.Channel, error) { return c, nil }
}

func TestHandlerMethodsAndHeaders(t *testing.T) {
	types := []string{"rdf+xml", "rss+xml", "atom+xml", "atom+xml", "feed+json"}
	eachFormat(t, allFormats, func(t *testing.T, f feed.Format) {
		h := &feed.Handler{Format: f, Load: serving(fullChannel())}
		w := get(h)
		assert.Equal(t, encode(t, fullChannel(), f), w.Body.String())
		assert.Equal(t, "application/"+types[f-1]+"; charset=utf-8", w.Header().Get("Content-Type"))
		assert.Equal(t, "nosniff", w.Header().Get("X-Content-Type-Options"))
		assert.Equal(t, "Accept-Encoding", w.Header().Get("Vary"))
		assert.Equal(t, "no-cache", w.Header().Get("Cache-Control"))

		head := serve(h, httptest.NewRequest(http.MethodHead, "/feed", nil))
		assert.Zero(t, head.Body.Len())
		assert.Equal(t, strconv.Itoa(w.Body.Len()), head.Header().Get("Content-Length"))

		post := serve(h, httptest.NewRequest(http.MethodPost, "/feed", nil))
		assert.Equal(t, http.StatusMethodNotAllowed, post.Code)
		assert.Equal(t, "GET, HEAD", post.Header().Get("Allow"))
	})
}

func TestHandlerGzip(t *testing.T) {
	h := &feed.Handler{Format: feed.Atom, Load: serving(fullChannel())}
	plain := get(h)
	for accept, want := range map[string]bool{
		"gzip": true, "br, GZIP;q=0.5": true, "*": true, "gzip;q=0": false, "*, gzip; q=0.000": false, "br": false, "notgzip": false,
	} {
		w := get(h, "Accept-Encoding", accept)
		require.Equal(t, want, w.Header().Get("Content-Encoding") == "gzip", accept)
		assert.Equal(t, want, w.Header().Get("ETag") != plain.Header().Get("ETag"), "a strong ETag differs by coding")
		if want {
			z, err := gzip.NewReader(w.Body)
			require.NoError(t, err)
			body, err := io.ReadAll(z)
			require.NoError(t, err)
			assert.Equal(t, plain.Body.String(), string(body))
		}
	}
}

func TestETag(t *testing.T) {
	c := fullChannel()
	etag := get(&feed.Handler{Format: feed.Atom, Load: serving(c)}).Header().Get("ETag")
	replica := &feed.Handler{Format: feed.Atom, Load: serving(c)}
	for _, match := range []string{etag, "W/" + etag, `"other", ` + etag, "*"} {
		for _, coding := range []string{"identity", "gzip"} {
			w := get(replica, "If-None-Match", match, "Accept-Encoding", coding)
			assert.Equal(t, http.StatusNotModified, w.Code, match)
			assert.Zero(t, w.Body.Len())
			assert.Equal(t, "no-cache", w.Header().Get("Cache-Control"))
			assert.True(t, match == "*" || w.Header().Get("ETag") == etag)
		}
	}
	c.Items = c.Items[:1]
	assert.Equal(t, http.StatusOK, get(replica, "If-None-Match", etag).Code)
}

func TestLastModified(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := notes(feed.Item{ID: "1", Published: time.Now().Add(-time.Hour)}, feed.Item{ID: "2"})
		h := &feed.Handler{Format: feed.RSS2, Load: serving(c)}
		status := func(header ...string) int { return get(h, header...).Code }
		for _, change := range []func(){
			func() { c.Items[0].Title = "Edited" },
			func() { c.Items = c.Items[:1] },
			func() { c.Add(feed.Item{ID: "back-dated", Published: time.Unix(1e8, 0)}) },
		} {
			seen := time.Now().UTC().Format(http.TimeFormat)
			assert.Empty(t, get(h).Header().Get("Last-Modified"), "the second has not ended")
			assert.Equal(t, http.StatusOK, status("If-Modified-Since", seen))

			time.Sleep(time.Second)
			assert.Equal(t, seen, get(h).Header().Get("Last-Modified"))
			assert.Equal(t, http.StatusNotModified, status("If-Modified-Since", seen))
			assert.Equal(t, http.StatusOK, status("If-Modified-Since", time.Now().UTC().Format(http.TimeFormat)), "only an exact match will do")
			assert.Equal(t, http.StatusOK, status("If-Modified-Since", seen, "If-None-Match", `"other"`))
			assert.Equal(t, http.StatusOK, status("If-Modified-Since", seen, "Cookie", "a=b"))
			assert.Equal(t, http.StatusOK, serve(h, request("/feed?other", "If-Modified-Since", seen)).Code)

			change()
			assert.Equal(t, http.StatusOK, status("If-Modified-Since", seen))
		}
	})
}

func TestFutureItemsAreHeldBack(t *testing.T) {
	for _, cacheFor := range []time.Duration{0, 24 * time.Hour} {
		synctest.Test(t, func(t *testing.T) {
			past, due := feed.Item{ID: "past", Published: time.Now().Add(-time.Hour)}, time.Now().Add(time.Minute)
			c := notes(feed.Item{ID: "due", Published: due}, past, feed.Item{ID: "never", Published: time.Date(10000, 1, 1, 0, 0, 0, 0, time.UTC)})
			c.Updated = due
			h := &feed.Handler{Format: feed.RSS2, Load: serving(c), CacheFor: cacheFor}
			w := get(h)
			assert.Equal(t, encode(t, notes(past), feed.RSS2), w.Body.String())
			assert.Contains(t, []string{"no-cache", "max-age=60"}, w.Header().Get("Cache-Control"))
			assert.Equal(t, encode(t, c, feed.RSS2), get(&feed.Handler{Format: feed.RSS2, Load: serving(c), IncludeFuture: true}).Body.String())

			time.Sleep(time.Minute)
			assert.Equal(t, []string{"due", "past"}, parse(t, get(h).Body.String()).ids())
		})
	}
}

func TestFailedLoad(t *testing.T) {
	for _, test := range []struct {
		load   func(*http.Request) (*feed.Channel, error)
		status int
		told   string
	}{
		{func(*http.Request) (*feed.Channel, error) { return notes(), errors.New("password") }, 500, "password"},
		{func(*http.Request) (*feed.Channel, error) { panic("password") }, 500, "panic: password"},
		{func(*http.Request) (*feed.Channel, error) { return nil, fmt.Errorf("password: %w", feed.ErrNotFound) }, 404, ""},
		{func(*http.Request) (*feed.Channel, error) { return nil, feed.ErrGone }, 410, ""},
		{serving(nil), 500, "Channel is nil"},
		{serving(notes(feed.Item{}, withElements(feed.Element{}))), 500, "Items[1]"},
		{nil, 500, "Load is nil"},
	} {
		for _, cacheFor := range []time.Duration{0, time.Hour} {
			told := ""
			w := get(&feed.Handler{Format: feed.RSS2, Load: test.load, CacheFor: cacheFor, OnError: func(_ *http.Request, err error) { told += err.Error() }})
			assert.Equal(t, test.status, w.Code)
			assert.Equal(t, http.StatusText(test.status)+"\n", w.Body.String())
			assert.Equal(t, "no-store", w.Header().Get("Cache-Control"))
			assert.Contains(t, told, test.told)
			assert.Equal(t, test.told == "", told == "")
		}
	}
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
	_, doc = self(feed.RSS1, "http://example.com/v1/feed")
	assert.Equal(t, c.Link, doc.value("channel@about"))

	for _, url := range []string{"http://evil.example/v1/feed", "http://example.com.evil.example/v1/feed", "http://example.com:8080/v1/feed"} {
		got, _ = self(feed.Atom, url)
		assert.Empty(t, got, url)
	}
	c.Hubs = []string{"https://hub.example/"}
	got, _ = self(feed.Atom, "http://example.com/v1/feed")
	assert.Empty(t, got, "a hub's topic is never a guess")
	c.Hubs, c.Links = nil, []feed.Link{{Rel: "hub", URL: "https://hub.example/"}}
	got, _ = self(feed.Atom, "http://example.com/v1/feed")
	assert.Empty(t, got)
}

func TestMiddlewareMayKeepAFeedPrivate(t *testing.T) {
	for want, r := range map[string]*http.Request{"no-store": request("/feed"), "private, no-store": request("/feed", "Cookie", "a=b")} {
		w := httptest.NewRecorder()
		w.Header().Set("Cache-Control", "no-store")
		(&feed.Handler{Format: feed.RSS2, Load: serving(notes()), CacheFor: time.Hour}).ServeHTTP(w, r)
		assert.Equal(t, want, w.Header().Get("Cache-Control"))
	}
}

func TestMiddlewareMayCompress(t *testing.T) {
	c := notes(feed.Item{Title: "A"})
	h := &feed.Handler{Format: feed.RSS2, Load: serving(c)}
	w := get(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Encoding", "gzip")
		h.ServeHTTP(w, r)
	}), "Accept-Encoding", "gzip")
	assert.Equal(t, get(h).Body.String(), w.Body.String())
	assert.Empty(t, w.Header().Get("Content-Length"))
	assert.NotEqual(t, get(h).Header().Get("Etag"), w.Header().Get("Etag"))
}

// Whatever a request says, it gets the whole feed in a coding that it named, or 304 for its own tag.
func FuzzRequest(f *testing.F) {
	h := &feed.Handler{Format: feed.RSS2, Load: serving(notes(feed.Item{Title: "A"})), CacheFor: time.Hour}
	plain := get(h)
	etag := plain.Header().Get("Etag")
	f.Add("br, GZIP;q=0.5", `"a", W/`+etag, "GET /{a}/{b...}")
	f.Add("*;q=1, gzip;q=0", `"a"`, "/{a:[0-9]{2}}/{$}")
	f.Fuzz(func(t *testing.T, codings, tags, pattern string) {
		r := request("/feed", "Accept-Encoding", codings, "If-None-Match", tags)
		r.Pattern = pattern
		w := serve(h, r)
		if w.Code == http.StatusNotModified {
			require.True(t, strings.Contains(tags, "*") || strings.Contains(tags, strings.Trim(etag, `"`)))
			return
		}
		body := io.Reader(w.Body)
		if w.Header().Get("Content-Encoding") != "" {
			require.Regexp(t, `(?i)gzip|\*`, codings)
			var err error
			body, err = gzip.NewReader(body)
			require.NoError(t, err)
		}
		data, err := io.ReadAll(body)
		require.NoError(t, err)
		require.Equal(t, plain.Body.String(), string(data))
	})
}
