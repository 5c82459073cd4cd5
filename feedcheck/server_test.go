package feedcheck

import (
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread"
)

// withSelf returns a valid feed with the given self link, and more in its channel.
func withSelf(self, channel string) string {
	return strings.Replace(rss(channel, post("a", -1)), "https://example.com/feed.xml", self, 1)
}

var validFeed = withSelf("https://example.com/feed.xml", "")

// respond serves a body with an ETag that works.
func respond(w http.ResponseWriter, r *http.Request, body string) {
	w.Header().Set("Content-Type", "application/xml")
	w.Header().Set("ETag", `"1"`)
	if r.Header.Get("If-None-Match") == `"1"` {
		w.WriteHeader(http.StatusNotModified)
		return
	}
	fmt.Fprint(w, body)
}

func gzipped(s string) string {
	var b strings.Builder
	z := gzip.NewWriter(&b)
	fmt.Fprint(z, s)
	z.Close()
	return b.String()
}

func startServer(t *testing.T, h http.Handler) string {
	s := httptest.NewServer(h)
	t.Cleanup(s.Close)
	return s.URL
}

// checkHandler returns the problems of the feed that h serves, one to a line.
func checkHandler(t *testing.T, h http.HandlerFunc) string {
	report := Handler(t.Context(), h, "https://example.com/feed.xml", &Options{Now: testNow})
	return strings.Join(summarize(report), "\n")
}

func TestOwnHandlerPasses(t *testing.T) {
	for _, f := range []feed.Format{feed.RSS1, feed.RSS2, feed.Atom, feed.JSON} { // Atom 0.3 is itself a warning
		h := &feed.Handler{Format: f, Load: func(r *http.Request) (*feed.Channel, error) {
			link := "https://" + r.Host + "/"
			if r.TLS == nil {
				link = "http://" + r.Host + "/"
			}
			return feed.New("Notes", link, "About").Add(feed.Item{
				ID: link + "1", Title: "One", Link: "/1", Published: time.Unix(1e9, 0),
				Summary: feed.Plain(strings.Repeat("Text. ", 1000)),
			}), nil
		}}
		assert.Empty(t, Handler(t.Context(), h, "/feed", nil).Problems, f)
		assert.Empty(t, URL(t.Context(), startServer(t, h)+"/feed", &Options{AllowPrivate: true}).Problems, f)
	}
}

func TestConditionalGET(t *testing.T) {
	const date = "Mon, 02 Jan 2006 15:04:05 GMT"
	requests := 0
	etag := func(int) http.Header { return http.Header{"Etag": {`"1"`}} }
	modified := func(int) http.Header { return http.Header{"Last-Modified": {date}} }
	matchETag := func(h, r http.Header) bool { return slices.Contains(r["If-None-Match"], h.Get("ETag")) }
	matchDate := func(_, r http.Header) bool { return r.Get("If-Modified-Since") == date }
	never := func(_, _ http.Header) bool { return false }
	for name, c := range map[string]struct {
		header    func(request int) http.Header
		unchanged func(header, request http.Header) bool
		want      string
	}{
		"etag":         {etag, matchETag, ""},
		"date":         {modified, matchDate, ""},
		"neither":      {func(int) http.Header { return nil }, never, "warning conditional-get 0 HTTP ETag"},
		"etag ignored": {etag, never, "warning conditional-get 0 HTTP ETag"},
		"date ignored": {modified, never, "warning conditional-get 0 HTTP Last-Modified"},
		"always 304": {
			etag, func(_, r http.Header) bool { return r.Get("If-None-Match") != "" },
			"error always-not-modified 0 HTTP ETag",
		},
		"new each time": {
			func(n int) http.Header { return http.Header{"Etag": {strconv.Itoa(n)}} }, matchETag,
			"warning conditional-get 0 HTTP ETag",
		},
		"changed once": {
			func(n int) http.Header { return http.Header{"Etag": {strconv.FormatBool(n > 1)}} }, matchETag, "",
		},
		"only the etag works": {
			func(int) http.Header { return http.Header{"Etag": {`"1"`}, "Last-Modified": {date}} }, matchETag,
			"info conditional-get 0 HTTP Last-Modified",
		},
		"served as a page": {
			func(int) http.Header { return http.Header{"Etag": {`"1"`}, "Content-Type": {"text/html"}} }, matchETag,
			"warning media-type 0 HTTP Content-Type",
		},
	} {
		requests = 0
		assert.Equal(t, c.want, checkHandler(t, func(w http.ResponseWriter, r *http.Request) {
			requests++
			w.Header().Set("Content-Type", "application/xml")
			for name, value := range c.header(requests) {
				w.Header()[name] = value
			}
			if c.unchanged(w.Header(), r.Header) {
				w.WriteHeader(http.StatusNotModified)
			} else {
				fmt.Fprint(w, validFeed)
			}
		}), name)
	}
}

func TestCompression(t *testing.T) {
	const at = " 0 HTTP Content-Encoding"
	large := withSelf("https://example.com/feed.xml", strings.Repeat(" ", worthCompressing))
	for name, c := range map[string]struct{ coding, body, want string }{
		"once":                {"gzip", gzipped(large), ""},
		"small":               {"", validFeed, ""},
		"not at all":          {"", large, "warning not-compressed" + at},
		"twice":               {"gzip", gzipped(gzipped(large)), "error compressed-twice" + at},
		"twice, and declared": {"gzip, gzip", gzipped(gzipped(large)), "error compressed-twice" + at},
		"three times":         {"gzip", gzipped(gzipped(gzipped(large))), "error compressed-twice" + at},
		"undeclared":          {"", gzipped(large), "error wrong-compression" + at},
		"only declared":       {"gzip", large, "error wrong-compression" + at},
		"false deflate":       {"deflate", validFeed, "error wrong-compression" + at},
		"false br":            {"br", large, "error wrong-compression" + at},
		"identity":            {"Identity", validFeed, ""},
		"not asked for":       {"br", "\x0b\x01\x80", "error unreadable 0"},
	} {
		h := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if c.coding != "" {
				w.Header().Set("Content-Encoding", c.coding)
			}
			respond(w, r, c.body)
		})
		assert.Equal(t, c.want, checkHandler(t, h), name)

		opts := &Options{Now: testNow, AllowPrivate: true, Ignore: []string{"self-link"}}
		assert.Equal(t, c.want, strings.Join(summarize(URL(t.Context(), startServer(t, h), opts)), "\n"), name)
	}
}

func TestUnstableBody(t *testing.T) {
	const unstable = "warning unstable-body 0 HTTP GET"
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(time.Until(testNow)) // so that the feed is built after its posts
		built := func(t time.Time) string { return "<lastBuildDate>" + feed.FormatRFC822(t) + "</lastBuildDate>" }
		start := time.Now()
		for name, c := range map[string]struct {
			text func(request int) string
			want string
		}{
			"counter":      {func(n int) string { return fmt.Sprint("<!-- ", n, " -->") }, unstable},
			"clock":        {func(int) string { return built(time.Now()) }, unstable},
			"changed once": {func(n int) string { return fmt.Sprint("<!-- ", n > 1, " -->") }, ""},
			"just built":   {func(int) string { return built(start) }, ""},
		} {
			requests := 0
			start = time.Now()
			assert.Equal(t, c.want, checkHandler(t, func(w http.ResponseWriter, r *http.Request) {
				requests++
				respond(w, r, withSelf("https://example.com/feed.xml", c.text(requests)))
			}), name)
		}
	})
}

func TestSelfLink(t *testing.T) {
	for self, want := range map[string]string{
		"https://example.com/feed.xml":   "",
		"https://example.com/alias":      "",
		"https://example.com/redirect":   "",
		"https://example.com/":           "leads to something that is not a feed",
		"https://example.com/comments":   "leads to a different feed",
		"https://example.com/missing":    "does not work (HTTP 404)",
		"https://other.example/feed.xml": "is on another host",
	} {
		h := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			switch r.URL.Path {
			case "/feed.xml", "/alias":
				respond(w, r, withSelf(self, ""))
			case "/redirect":
				http.Redirect(w, r, "/feed.xml", http.StatusFound)
			case "/comments":
				respond(w, r, rss(""))
			case "/":
				fmt.Fprint(w, `<!doctype html><link rel="alternate" type="application/rss+xml" href="/feed.xml">`)
			default:
				http.NotFound(w, r)
			}
		})
		err := Handler(t.Context(), h, "https://example.com/feed.xml", &Options{Now: testNow, Strict: true}).Err()
		if want == "" {
			assert.NoError(t, err, self)
		} else {
			assert.ErrorContains(t, err, want, self)
		}
		err = Handler(t.Context(), h, "/feed.xml", &Options{Now: testNow, Strict: true}).Err()
		assert.Equal(t, want == "" || want == "is on another host", err == nil, "with only a path: %s", self)
	}
}

func TestPagesAndRedirects(t *testing.T) {
	mux := http.NewServeMux()
	mux.HandleFunc("/feed.xml", func(w http.ResponseWriter, r *http.Request) { respond(w, r, validFeed) })
	mux.Handle("/old", http.RedirectHandler("/feed.xml", http.StatusMovedPermanently))
	mux.Handle("/temporary", http.RedirectHandler("/feed.xml", http.StatusFound))
	mux.HandleFunc("/page", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><link rel="alternate" type="application/rss+xml" href="/feed.xml">`)
	})
	for path, want := range map[string][]string{"/old": {"info moved 0 HTTP Location"}, "/temporary": nil, "/page": nil} {
		report := Handler(t.Context(), mux, path, &Options{Now: testNow})
		assert.Equal(t, want, summarize(report), path)
		assert.Equal(t, "https://example.com/feed.xml", report.Source)
	}
}

func TestBrokenHandlerFails(t *testing.T) {
	for want, h := range map[string]http.HandlerFunc{
		"HTTP 404":    http.NotFound,
		"HTTP 304":    func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNotModified) },
		"it is empty": func(http.ResponseWriter, *http.Request) {},
		"panicked":    func(http.ResponseWriter, *http.Request) { panic("oops") },
		"[cut-off]":   func(w http.ResponseWriter, r *http.Request) { respond(w, r, validFeed[:len(validFeed)-3]) },
		"Content-Length is 5": func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Length", "5")
			respond(w, r, validFeed)
		},
	} {
		err := Handler(t.Context(), h, "/feed.xml?token=hunter2", &Options{Now: testNow}).Err()
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "hunter2")
	}
}

func TestEarlyHints(t *testing.T) {
	assert.Empty(t, checkHandler(t, func(w http.ResponseWriter, r *http.Request) {
		w.WriteHeader(http.StatusEarlyHints)
		respond(w, r, validFeed)
	}))
}

func TestHandlerSizeLimit(t *testing.T) {
	body := validFeed + strings.Repeat(" ", feedread.DefaultMaxSize)
	assert.Equal(t, "error unreadable 0", checkHandler(t, func(w http.ResponseWriter, _ *http.Request) {
		n, err := io.WriteString(w, body)
		assert.Equal(t, feedread.DefaultMaxSize+1, n)
		assert.Error(t, err)
	}))
}

func TestHandlerTimeout(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		release := make(chan struct{})
		defer close(release)
		h := http.HandlerFunc(func(http.ResponseWriter, *http.Request) { <-release })
		assert.ErrorContains(t, Handler(t.Context(), h, "/", &Options{Timeout: time.Second}).Err(), "within 1s")
	})
}

func TestURLFailures(t *testing.T) {
	var requests atomic.Int64
	site := startServer(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		w.Header().Set("Content-Length", "9999")
		_, _ = io.WriteString(w, validFeed)
		if r.URL.Path == "/slow" {
			assert.NoError(t, http.NewResponseController(w).Flush())
			<-r.Context().Done()
		}
	}))
	assert.ErrorIs(t, URL(t.Context(), site, nil).Err(), feedread.ErrPrivate)
	assert.Zero(t, requests.Load())
	assert.ErrorContains(t, URL(t.Context(), site, &Options{AllowPrivate: true}).Err(), "[cut-off]")
	opts := &Options{AllowPrivate: true, Timeout: 50 * time.Millisecond}
	assert.ErrorContains(t, URL(t.Context(), site+"/slow", opts).Err(), "within 50ms")
}

func TestPartOfAFeedIsUnreadable(t *testing.T) {
	assert.Equal(t, "error unreadable 0", checkHandler(t, func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusPartialContent)
		_, _ = fmt.Fprint(w, rss("", post("a", -1)))
	}))
}
