package servetest

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	gingzip "github.com/gin-contrib/gzip"
	"github.com/gin-gonic/gin"
	"github.com/go-chi/chi/v5"
	chimiddleware "github.com/go-chi/chi/v5/middleware"
	"github.com/gorilla/handlers"
	"github.com/gorilla/mux"
	"github.com/klauspost/compress/gzhttp"
	"github.com/labstack/echo/v4"
	echomiddleware "github.com/labstack/echo/v4/middleware"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/examples/internal/exampletest"
	"github.com/feed/feed/feedcheck"
	"github.com/feed/feed/feedread"
)

func pathValue(r *http.Request) string { return r.PathValue("tag") }

// Each router serves h at /tags/{tag}/feed.xml, with or without its usual gzip middleware.
var routers = []struct {
	name  string
	tag   func(*http.Request) string
	mount func(h http.Handler, gzip bool) http.Handler
}{
	{"ServeMux", pathValue, func(h http.Handler, gzip bool) http.Handler {
		router := http.NewServeMux()
		router.Handle("GET /tags/{tag}/feed.xml", h)
		if gzip {
			return gzhttp.GzipHandler(router)
		}
		return router
	}},
	{"chi", pathValue, mountChi},
	{"chi.URLParam", func(r *http.Request) string { return chi.URLParam(r, "tag") }, mountChi},
	{"gorilla", func(r *http.Request) string { return mux.Vars(r)["tag"] },
		func(h http.Handler, gzip bool) http.Handler {
			router := mux.NewRouter()
			if gzip {
				router.Use(handlers.CompressHandler)
			}
			router.Handle("/tags/{tag}/feed.xml", h)
			return router
		}},
	{"gin", pathValue, func(h http.Handler, gzip bool) http.Handler {
		gin.SetMode(gin.ReleaseMode)
		router := gin.New()
		if gzip {
			router.Use(gingzip.Gzip(gingzip.DefaultCompression))
		}
		router.Match([]string{"GET", "HEAD"}, "/tags/:tag/feed.xml", func(c *gin.Context) {
			c.Request.SetPathValue("tag", c.Param("tag"))
			h.ServeHTTP(c.Writer, c.Request)
		})
		return router
	}},
	{"echo", pathValue, func(h http.Handler, gzip bool) http.Handler {
		router := echo.New()
		if gzip {
			router.Use(echomiddleware.Gzip())
		}
		router.Match([]string{"GET", "HEAD"}, "/tags/:tag/feed.xml", func(c echo.Context) error {
			c.Request().SetPathValue("tag", c.Param("tag"))
			h.ServeHTTP(c.Response(), c.Request())
			return nil
		})
		return router
	}},
}

func mountChi(h http.Handler, gzip bool) http.Handler {
	router := chi.NewRouter()
	if gzip {
		router.Use(chimiddleware.Compress(5, "application/rss+xml"))
	}
	router.Handle("/tags/{tag}/feed.xml", h)
	return router
}

type userKey struct{}

// authenticate puts the user, if there is one, in the request's context.
func authenticate(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if user := r.Header.Get("X-Api-Key"); user != "" {
			r = r.WithContext(context.WithValue(r.Context(), userKey{}, user))
		}
		next.ServeHTTP(w, r)
	})
}

func user(r *http.Request) string {
	name, _ := r.Context().Value(userKey{}).(string)
	return name
}

// An app serves a feed for each tag and user. Its title names them.
type app struct {
	feed.Handler
	url          string
	caches       bool // whether a second request should be served without Load
	loads, posts atomic.Int64
}

func (a *app) load(r *http.Request, tag string) (*feed.Channel, error) {
	a.loads.Add(1)
	name := user(r)
	switch {
	case tag == "gone":
		return nil, feed.ErrGone
	case tag == "paid" && name == "":
		return nil, feed.ErrUnauthorized
	}
	ch := feed.New(tag+"/"+name, "https://example.com/", "Notes")
	ch.IDPrefix = "tag:example.com,2026:post/"
	for i := range 2 + int(a.posts.Load()) {
		id := strconv.Itoa(i)
		ch.Add(feed.Item{ID: id, Title: id, Link: "/" + id, Content: feed.Plain(strings.Repeat("word ", 4000))})
	}
	return ch, nil
}

// get fetches a tag's feed. Go's client asks for gzip, and decodes it once.
func (a *app) get(t *testing.T, tag string, header ...string) exampletest.Response {
	return exampletest.Get(t, a.url+"/tags/"+tag+"/feed.xml", header...)
}

func channel(t *testing.T, resp exampletest.Response) *feed.Channel {
	result, err := feedread.Parse(strings.NewReader(resp.Body))
	require.NoError(t, err)
	require.True(t, strings.HasPrefix(resp.Body, "<?xml"), "the body is still compressed")
	return result.Channel
}

var cases = map[string]func(*testing.T, *app){
	"route variables": func(t *testing.T, a *app) {
		for _, header := range [][]string{nil, {"Cookie", "a=b"}, {"Accept-Encoding", "identity"}} {
			for _, tag := range []string{"go", "sql"} {
				assert.Equal(t, tag+"/", channel(t, a.get(t, tag, header...)).Title)
			}
		}
	},
	"caching": func(t *testing.T, a *app) {
		a.get(t, "go")
		a.get(t, "go")
		assert.Equal(t, a.caches, a.loads.Load() == 1)
	},
	"context values": func(t *testing.T, a *app) {
		for _, name := range []string{"", "ann", "bob", "", "ann"} {
			assert.Equal(t, "go/"+name, channel(t, a.get(t, "go", "X-Api-Key", name)).Title)
		}
	},
	"validators": func(t *testing.T, a *app) {
		first := a.get(t, "go").Header
		resp := a.get(t, "go", "If-None-Match", first.Get("ETag"))
		assert.Equal(t, http.StatusNotModified, resp.Status)
		assert.Equal(t, first.Get("ETag"), resp.Header.Get("ETag"))
		assert.Equal(t, 1, strings.Count(strings.Join(first["Vary"], ","), "Accept-Encoding"))
		resp = a.get(t, "go", "If-Modified-Since", first.Get("Last-Modified"))
		assert.Equal(t, http.StatusNotModified, resp.Status)
	},
	"gzip": func(t *testing.T, a *app) {
		resp := a.get(t, "go", "Accept-Encoding", "gzip")
		assert.Equal(t, "gzip", resp.Header.Get("Content-Encoding"))
		assert.Less(t, len(resp.Body), 2000)
	},
	"HEAD": func(t *testing.T, a *app) {
		resp, err := http.Head(a.url + "/tags/go/feed.xml")
		require.NoError(t, err)
		defer resp.Body.Close()
		assert.Equal(t, "application/rss+xml; charset=utf-8", resp.Header.Get("Content-Type"))
	},
	"delta": func(t *testing.T, a *app) {
		etag := a.get(t, "go").Header.Get("ETag")
		a.posts.Add(1)
		a.Invalidate()
		resp := a.get(t, "go", "If-None-Match", etag, "A-IM", "feed")
		assert.Equal(t, http.StatusIMUsed, resp.Status)
		assert.Len(t, channel(t, resp).Items, 1)
	},
	"refusals": func(t *testing.T, a *app) {
		assert.Equal(t, http.StatusOK, a.get(t, "paid", "X-Api-Key", "ann").Status)
		for tag, status := range map[string]int{"paid": 401, "gone": 410} {
			resp := a.get(t, tag)
			assert.Equal(t, status, resp.Status)
			assert.Equal(t, http.StatusText(status)+"\n", resp.Body)
		}
	},
	"feedcheck": func(t *testing.T, a *app) {
		report := feedcheck.URL(t.Context(), a.url+"/tags/go/feed.xml", &feedcheck.Options{AllowPrivate: true})
		assert.NoError(t, report.Err())
	},
	// Routers recycle the contexts of these requests while the loads of others run.
	"many at once": func(t *testing.T, a *app) {
		var wg sync.WaitGroup
		for i := range 6 {
			wg.Go(func() {
				for j := range 4 {
					tag, name := strconv.Itoa(j%2), []string{"", "ann", "bob"}[i%3]
					if j == i {
						a.Invalidate()
					}
					assert.Contains(t, a.get(t, tag, "X-Api-Key", name).Body, "<title>"+tag+"/"+name+"</title>")
				}
			})
		}
		wg.Wait()
	},
}

func TestRouters(t *testing.T) {
	for _, router := range routers {
		for _, gzip := range []bool{false, true} {
			for _, cache := range []string{"none", "CacheFor", "CacheFor+Audience", "Version+Audience"} {
				for name, test := range cases {
					t.Run(fmt.Sprintf("%s/gzip=%t/%s/%s", router.name, gzip, cache, name), func(t *testing.T) {
						a := &app{Handler: feed.Handler{Format: feed.RSS2, Deltas: true}}
						a.Load = func(r *http.Request) (*feed.Channel, error) { return a.load(r, router.tag(r)) }
						a.configure(strings.Split(cache, "+"))
						a.caches = a.Audience != nil
						server := httptest.NewServer(router.mount(authenticate(a), gzip))
						defer server.Close()
						a.url = server.URL
						test(t, a)
					})
				}
			}
		}
	}
}

func (a *app) configure(settings []string) {
	if slices.Contains(settings, "CacheFor") {
		a.CacheFor = time.Hour
	}
	if slices.Contains(settings, "Audience") {
		a.Audience = func(r *http.Request) (string, error) {
			if name := user(r); name != "" {
				return name, nil
			}
			return feed.Everyone(r)
		}
	}
	if slices.Contains(settings, "Version") {
		a.Version = func(*http.Request) (string, error) { return strconv.FormatInt(a.posts.Load(), 10), nil }
	}
}
