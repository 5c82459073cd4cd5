package feed_test

import (
	"database/sql"
	"errors"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/ext"
)

// request returns a GET. The header alternates names and values.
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
		assert.Equal(t, "private, no-cache", w.Header().Get("Cache-Control"))

		head := serve(h, httptest.NewRequest(http.MethodHead, "/feed", nil))
		assert.Zero(t, head.Body.Len())
		assert.Equal(t, strconv.Itoa(w.Body.Len()), head.Header().Get("Content-Length"))

		post := serve(h, httptest.NewRequest(http.MethodPost, "/feed", nil))
		assert.Equal(t, http.StatusMethodNotAllowed, post.Code)
		assert.Equal(t, "GET, HEAD", post.Header().Get("Allow"))
	})
}

func TestAs(t *testing.T) {
	c, loads := fullChannel(), 0
	h := &feed.Handler{Format: feed.RSS2, Audience: feed.Everyone, CacheFor: time.Hour}
	h.Load = func(*http.Request) (*feed.Channel, error) {
		loads++
		return c, nil
	}
	for _, title := range []string{"Before", "After"} {
		c.Title = title
		h.Invalidate()
		for _, f := range slices.Concat(allFormats, allFormats) { // all at one URL, and then from the cache
			w := get(h.As(f))
			assert.Equal(t, encode(t, c, f), w.Body.String())
			assert.Equal(t, f.MediaType()+"; charset=utf-8", w.Header().Get("Content-Type"))
		}
	}
	assert.Equal(t, 2*len(allFormats), loads)

	logged := captureLog(t)
	for _, f := range []feed.Format{0, feed.RSS2 + 8, feed.RSS2 + 256} {
		assert.Equal(t, http.StatusInternalServerError, get(h.As(f)).Code)
	}
	assert.Contains(t, logged.String(), "set it to RSS1")
}

func TestScheduledItemsAppearOnTime(t *testing.T) {
	unchanging := func(*http.Request) (string, error) { return "1", nil }
	for name, h := range map[string]*feed.Handler{
		"uncached": {},
		"CacheFor": {CacheFor: 24 * time.Hour},
		"Version":  {Version: unchanging},
		"both":     {CacheFor: 24 * time.Hour, Version: unchanging},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				past := feed.Item{ID: "past", Published: time.Now().Add(-time.Hour)}
				due := time.Now().Add(time.Minute)
				never := time.Date(10000, 1, 1, 0, 0, 0, 0, time.UTC)
				c := notes(feed.Item{ID: "due", Published: due}, past, feed.Item{ID: "never", Published: never})
				c.Updated = due
				h.Format, h.Load, h.Audience = feed.RSS2, serving(c), feed.Everyone
				w := get(h)
				assert.Equal(t, encode(t, notes(past), feed.RSS2), w.Body.String())
				assert.Contains(t, []string{"no-cache", "max-age=60"}, w.Header().Get("Cache-Control"))

				time.Sleep(time.Minute - time.Second)
				assert.Equal(t, []string{"past"}, parse(t, get(h).Body.String()).ids())
				time.Sleep(time.Second)
				assert.Equal(t, []string{"due", "past"}, parse(t, get(h).Body.String()).ids())

				all := &feed.Handler{Format: feed.RSS2, Load: serving(c), IncludeFuture: true}
				assert.Equal(t, encode(t, c, feed.RSS2), get(all).Body.String())
			})
		})
	}
}

func TestErrorsChooseTheStatus(t *testing.T) {
	for _, test := range []struct {
		err    error
		status int
	}{
		{feed.ErrUnauthorized, 401},
		{feed.ErrForbidden, 403},
		{feed.ErrNotFound, 404},
		{sql.ErrNoRows, 404},
		{feed.ErrGone, 410},
		{errors.New("database is down"), 500},
	} {
		err := fmt.Errorf("secret: %w", test.err)
		fail := func(*http.Request) (string, error) { return "", err }
		for _, h := range []*feed.Handler{
			{Load: func(*http.Request) (*feed.Channel, error) { return notes(), err }},
			{Load: serving(notes()), Audience: fail},
			{Load: serving(notes()), Audience: feed.Everyone, Version: fail},
		} {
			var reported error
			h.Format, h.OnError = feed.RSS2, func(_ *http.Request, err error) { reported = err }
			w := get(h)
			assert.Equal(t, test.status, w.Code)
			assert.Equal(t, http.StatusText(test.status)+"\n", w.Body.String())
			assert.Equal(t, "no-store", w.Header().Get("Cache-Control"))
			assert.Equal(t, test.status == 401, strings.HasPrefix(w.Header().Get("WWW-Authenticate"), "Basic realm="))
			assert.Equal(t, test.status == 500, errors.Is(reported, test.err))
		}
	}
}

func TestBadLoad(t *testing.T) {
	for want, load := range map[string]func(*http.Request) (*feed.Channel, error){
		"panic: oops":    func(*http.Request) (*feed.Channel, error) { panic("oops") },
		"Channel is nil": serving(nil),
		"Items[1]":       serving(notes(feed.Item{}, withElements(feed.Element{}))),
		"Load is nil":    nil,
	} {
		for _, cacheFor := range []time.Duration{0, time.Hour} {
			logged := captureLog(t)
			w := get(&feed.Handler{Format: feed.RSS2, Load: load, Audience: feed.Everyone, CacheFor: cacheFor})
			assert.Equal(t, http.StatusInternalServerError, w.Code)
			assert.Contains(t, logged.String(), want)
		}
	}
}

// captureLog collects what is logged until the test ends.
func captureLog(t *testing.T) *strings.Builder {
	var b strings.Builder
	old := log.Writer() // the default slog.Logger writes through package log
	log.SetOutput(&b)
	t.Cleanup(func() { log.SetOutput(old) })
	return &b
}

func loadFails(*http.Request) (*feed.Channel, error) {
	return nil, errors.New(`Get "https://ann:SECRET@api.example/SECRET1234567/posts?key=SECRET": EOF`)
}

func TestLogHasNoToken(t *testing.T) {
	logged, mux := captureLog(t), http.NewServeMux()
	h := &feed.Handler{Format: feed.RSS2, Load: loadFails}
	mux.Handle("/private/{token}/feed.xml", h)
	mux.Handle("/fixed/SECRET/{tag}/{$}", h)
	serve(mux, request("/private/SECRET/feed.xml?key=SECRET"))
	serve(mux, request("/fixed/SECRET/go/"))
	assert.NotContains(t, logged.String(), "SECRET")
	assert.Equal(t, 2, strings.Count(logged.String(), "feed_test.loadFails"))
}

func TestMissingAudienceIsLoggedOnce(t *testing.T) {
	version := func(*http.Request) (string, error) { return "1", nil }
	for h, warnings := range map[*feed.Handler]int{
		{CacheFor: time.Hour}: 1,
		{Version: version}:    1,
		{}:                    0,
	} {
		logged := captureLog(t)
		h.Format, h.Load = feed.JSON, func(r *http.Request) (*feed.Channel, error) {
			return feed.New(r.Header.Get("X-Api-Key"), "https://example.com/", ""), nil
		}
		for _, user := range []string{"ann", "bob"} {
			assert.Equal(t, user, parse(t, get(h, "X-Api-Key", user).Body.String()).value("title"))
		}
		assert.Equal(t, warnings, strings.Count(logged.String(), "Audience: feed.Everyone"))
	}
}

func TestEveryoneGetsNoMembersItem(t *testing.T) {
	h := &feed.Handler{Format: feed.RSS2, Audience: feed.Everyone, CacheFor: time.Hour}
	h.Load = func(r *http.Request) (*feed.Channel, error) {
		if _, err := r.Cookie("session"); err == nil {
			return notes(feed.Item{Title: "Members only"}), nil
		}
		return notes(), nil
	}
	get(h, "Cookie", "session=1")
	assert.Equal(t, encode(t, notes(), feed.RSS2), get(h).Body.String())
}

func TestContentType(t *testing.T) {
	const opds = "application/atom+xml;profile=opds-catalog"
	for _, test := range []struct {
		format                     feed.Format
		selfType, stylesheet, want string
	}{
		{feed.Atom, opds, "", "application/atom+xml; charset=utf-8; profile=opds-catalog"},
		{feed.Atom, opds, "/feed.css", "application/atom+xml; charset=utf-8; profile=opds-catalog"},
		{feed.RSS2, opds, "", "application/rss+xml; charset=utf-8"},
		{feed.Atom, "Application/Atom+XML; Charset=latin1", "", "application/atom+xml; charset=utf-8"},
		{feed.Atom, opds + "\r\nSet-Cookie: a=b", "", "application/atom+xml; charset=utf-8"},
		{feed.RSS2, "application/rss+xml; charset=utf-8", "/feed.css", "application/xml; charset=utf-8"},
		{feed.JSON, "", "/feed.css", "application/feed+json; charset=utf-8"},
	} {
		c := notes()
		c.Stylesheet, c.Links = test.stylesheet, []feed.Link{{Rel: "self", URL: "/feed", Type: test.selfType}}
		header := get(&feed.Handler{Format: test.format, Load: serving(c)}).Header()
		assert.Equal(t, test.want, header.Get("Content-Type"))
		assert.Equal(t, strings.HasPrefix(test.want, "application/xml"), header.Get("Content-Security-Policy") != "")
	}
}

func TestDeltas(t *testing.T) {
	post := func(n int) feed.Item {
		id := strconv.Itoa(n)
		content := feed.Plain("The text of " + id)
		return feed.Item{ID: id, Title: "Post " + id, Link: "/" + id, Content: content, Published: day(n)}
	}
	layout := regexp.MustCompile(`\s|xmlns:\w+="[^"]+"|<rdf:Seq>\s*</rdf:Seq>|<rdf:Seq/>`)
	edited := post(2)
	edited.Title = "Edited"
	eachFormat(t, allFormats, func(t *testing.T, f feed.Format) {
		c := notes(post(3), post(2), post(1))
		c.Updated = day(9)
		h := &feed.Handler{Format: f, Load: serving(c), Deltas: true}
		etag := get(h).Header().Get("ETag")
		for _, step := range []struct{ feed, delta []feed.Item }{
			{[]feed.Item{post(4), post(3), post(2), post(1)}, []feed.Item{post(4)}},
			{[]feed.Item{post(4), post(3), edited, post(1)}, []feed.Item{edited}},
			{[]feed.Item{post(3), edited}, nil},
			{[]feed.Item{post(5), post(3), edited, post(6)}, []feed.Item{post(5), post(6)}},
		} {
			c.Items = step.feed
			w := get(h, "A-IM", "feed", "If-None-Match", etag)
			require.Equal(t, http.StatusIMUsed, w.Code)
			want := *c
			want.Items = step.delta
			whole, delta := encode(t, &want, f), w.Body.String()
			assert.Equal(t, layout.ReplaceAllString(whole, ""), layout.ReplaceAllString(delta, ""))
			assert.Len(t, parse(t, delta).items(), len(step.delta))
			etag = w.Header().Get("ETag")
			assert.Equal(t, get(h).Header().Get("ETag"), etag)
		}
	})
}

func TestRSS1DeltaWithMarkupInItsText(t *testing.T) {
	const markup = `<items><rdf:Seq><rdf:li rdf:resource="x"/>`
	c := notes()
	c.Title, c.Description = markup, feed.HTML("<p>"+markup+"</p>")
	h := &feed.Handler{Format: feed.RSS1, Load: serving(c), Deltas: true}
	for _, id := range []string{"1", "https://example.com/" + markup, markup} {
		etag := get(h).Header().Get("ETag")
		c.Add(feed.Item{ID: id, Title: markup, Content: feed.HTML(markup)})
		delta := parse(t, get(h, "A-IM", "feed", "If-None-Match", etag).Body.String())
		require.Len(t, delta.items(), 1)
		index := delta.all("channel/items/Seq/li")
		require.Len(t, index, 1)
		assert.Equal(t, delta.items()[0].value("@about"), index[0].value("@resource"))
	}
}

func TestCompleteFeedHasNoDeltas(t *testing.T) {
	eachFormat(t, allFormats, func(t *testing.T, f feed.Format) {
		c := notes(feed.Item{ID: "1"})
		h := &feed.Handler{Format: f, Load: serving(c), Deltas: true}
		etag := get(h).Header().Get("ETag")
		c.Add(feed.Item{ID: "2"}).Extensions = []feed.Extension{ext.History{Complete: true}}
		w := get(h, "A-IM", "feed", "If-None-Match", etag)
		assert.Equal(t, http.StatusOK, w.Code)
		assert.Equal(t, encode(t, c, f), w.Body.String())
	})
}

func TestCacheHitAllocations(t *testing.T) {
	mux := http.NewServeMux()
	mux.Handle("GET /tags/{tag}/feed.xml", &feed.Handler{
		Format: feed.RSS2, Load: serving(fullChannel()), Audience: feed.Everyone, CacheFor: time.Hour,
		Preview: true, Deltas: true,
	})
	r := request("/tags/go/feed.xml", "Accept-Encoding", "gzip")
	serve(mux, r) // the mux fills in the path value
	h, _ := mux.Handler(r)
	w := httptest.NewRecorder()
	w.Body = nil
	assert.LessOrEqual(t, testing.AllocsPerRun(100, func() {
		clear(w.Header())
		h.ServeHTTP(w, r)
	}), 8.0)
}
