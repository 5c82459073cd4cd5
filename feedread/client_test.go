package feedread_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread"
)

var none feedread.Validators

// A site is a server on loopback, with a feed at /feed, and a client that may ask it.
type site struct {
	*httptest.Server
	*http.ServeMux
	client      *feedread.Client
	connections atomic.Int32
	last        atomic.Pointer[http.Request] // for the feed
}

func newSite(t *testing.T) *site {
	s := &site{ServeMux: http.NewServeMux(), client: &feedread.Client{AllowPrivate: true}}
	h := &feed.Handler{Format: feed.Atom, Load: func(r *http.Request) (*feed.Channel, error) {
		s.last.Store(r)
		return feed.New("Notes", "https://example.com/", strings.Repeat("Worth compressing. ", 200)), nil
	}}
	s.Handle("/feed", h)
	s.HandleFunc("/to/{status}/{rest...}", func(w http.ResponseWriter, r *http.Request) {
		status, _ := strconv.Atoi(r.PathValue("status"))
		http.Redirect(w, r, "http://"+r.Host+"/"+r.PathValue("rest"), status)
	})
	s.Server = httptest.NewUnstartedServer(s.ServeMux)
	s.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateNew {
			s.connections.Add(1)
		}
	}
	s.Start()
	t.Cleanup(s.Close)
	t.Cleanup(s.client.CloseIdleConnections)
	return s
}

// answer has a path answered with a status, a body, and pairs of header names and values.
func (s *site) answer(path string, status int, body string, header ...string) {
	s.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
		for i := 0; i < len(header); i += 2 {
			w.Header().Set(header[i], header[i+1])
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	})
}

func (s *site) fetch(t *testing.T, path string, v feedread.Validators) *feedread.Response {
	t.Helper()
	resp, err := s.client.Fetch(t.Context(), s.URL+path, v)
	require.NoError(t, err)
	return resp
}

func TestFetch(t *testing.T) {
	s := newSite(t)
	resp := s.fetch(t, "/feed", none)
	assert.Equal(t, "Notes", resp.Channel.Title)
	assert.Equal(t, []any{200, "application/atom+xml", s.URL + "/feed", ""},
		[]any{resp.StatusCode, resp.MediaType, resp.URL, resp.MovedTo})
	assert.Equal(t, "gzip", s.last.Load().Header.Get("Accept-Encoding"))
	assert.Contains(t, s.last.Load().UserAgent(), "feedread")

	again := s.fetch(t, "/feed", resp.Validators)
	assert.True(t, again.NotModified)
	assert.Nil(t, again.Result)
	assert.Equal(t, resp.Validators.ETag, again.Validators.ETag)
}

func TestFetchByDate(t *testing.T) {
	s := newSite(t)
	s.HandleFunc("/file", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/xml; charset=latin1")
		http.ServeContent(w, r, "", when,
			strings.NewReader("<rss><channel><title>caf\xe9</title><link>.</link></channel></rss>"))
	})
	resp := s.fetch(t, "/file", none)
	assert.Equal(t, []string{"café", s.URL + "/"}, []string{resp.Channel.Title, resp.Channel.Link})
	again := s.fetch(t, "/file", resp.Validators)
	assert.True(t, again.NotModified)
	assert.Equal(t, feedread.Validators{LastModified: when.Format(http.TimeFormat)}, again.Validators)
}

func TestFetchThroughPage(t *testing.T) {
	s := newSite(t)
	s.HandleFunc("/page", func(w http.ResponseWriter, r *http.Request) {
		assert.Empty(t, r.Header.Get("If-None-Match"), "the validators are the feed's")
		fmt.Fprint(w, "<html>", feed.LinkTag(feed.Atom, "Main", "/to/301/feed"), feed.LinkTag(feed.RSS2, "", "/comments"))
	})
	resp := s.fetch(t, "/page", none)
	assert.Equal(t, []string{"Notes", s.URL + "/feed", ""}, []string{resp.Channel.Title, resp.URL, resp.MovedTo})
	assert.True(t, s.fetch(t, "/page", resp.Validators).NotModified)

	links, err := s.client.Discover(t.Context(), s.URL+"/page")
	require.NoError(t, err)
	require.Len(t, links, 2)
	assert.Equal(t, s.URL+"/comments", links[1].URL)

	links, err = s.client.Discover(t.Context(), strings.Replace(s.URL, "://", "://ann:secret@", 1)+"/feed")
	require.NoError(t, err)
	assert.Equal(t, []feed.Link{{Rel: "self", URL: s.URL + "/feed", Type: "application/atom+xml", Title: "Notes"}}, links)
}

func TestDroppedConnection(t *testing.T) {
	s := newSite(t)
	doc := archive(20)
	half := doc[:strings.LastIndex(doc[:len(doc)/2], "<item>")]
	zipped := gzipped(t, doc)
	s.answer("/length", 200, half, "Content-Length", strconv.Itoa(len(doc)))
	s.answer("/gzip", 200, string(zipped[:len(zipped)-20]), "Content-Encoding", "gzip")
	s.HandleFunc("/chunked", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, half)
		_ = http.NewResponseController(w).Flush()
		panic(http.ErrAbortHandler)
	})
	for _, path := range []string{"/length", "/gzip", "/chunked"} {
		_, err := s.client.Fetch(t.Context(), s.URL+path, none)
		assert.ErrorIs(t, err, io.ErrUnexpectedEOF, path)
	}
}

func TestClientPassesOnItsSettings(t *testing.T) {
	s := newSite(t)
	s.client.MaxAlike, s.client.Charset = 1, "latin1"
	s.answer("/a", 200, inRSS("<title>caf\xe9 &\n&\n&</title>"), "Content-Type", "text/xml; charset=utf-8")
	resp := s.fetch(t, "/a", none)
	assert.Equal(t, "café &\n&\n&", resp.Channel.Items[0].Title)
	assert.Equal(t, "bare-ampersand@2 bare-ampersand@3", codes(resp.Problems))
}

func TestMaxAge(t *testing.T) {
	s := newSite(t)
	s.HandleFunc("/a", func(w http.ResponseWriter, r *http.Request) {
		maps.Copy(w.Header(), r.URL.Query())
		w.WriteHeader(http.StatusNotModified)
	})
	for query, want := range map[string]time.Duration{
		"":                                   0,
		"Cache-Control=public,+Max-Age=600":  600,
		"Cache-Control=max-age=600&Age=100":  500,
		"Cache-Control=max-age=600&Age=700":  0,
		"Cache-Control=s-maxage=600":         0,
		"Cache-Control=max-age=-1":           0,
		"Cache-Control=max-age=600,no-cache": 0,
		"Cache-Control=private&Cache-Control=max-age=%22600%22": 600,
		"Cache-Control=max-age=99999999999999999999":            math.MaxUint32,
	} {
		assert.Equal(t, want*time.Second, s.fetch(t, "/a?"+query, feedread.Validators{ETag: `"1"`}).MaxAge, query)
	}
}

func TestApacheETag(t *testing.T) {
	s := newSite(t)
	s.HandleFunc("/apache", func(w http.ResponseWriter, r *http.Request) {
		if slices.Contains(strings.Split(r.Header.Get("If-None-Match"), ", "), `"7"`) {
			w.WriteHeader(http.StatusNotModified)
			return
		}
		w.Header().Set("ETag", `"7-gzip"`)
		fmt.Fprint(w, archive(1))
	})
	s.HandleFunc("/correct", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("ETag", `"7-gzip"`)
		http.ServeContent(w, r, "", time.Time{}, strings.NewReader(archive(1)))
	})
	for _, path := range []string{"/apache", "/correct"} {
		assert.True(t, s.fetch(t, path, s.fetch(t, path, none).Validators).NotModified, path)
	}
}

func TestCookiesLastForOneChain(t *testing.T) {
	s := newSite(t)
	var visits atomic.Int32
	s.HandleFunc("/gate", func(w http.ResponseWriter, r *http.Request) {
		if _, err := r.Cookie("seen"); err == nil {
			fmt.Fprint(w, archive(1))
			return
		}
		visits.Add(1)
		http.SetCookie(w, &http.Cookie{Name: "seen", Value: "1"})
		http.Redirect(w, r, "/gate", http.StatusMovedPermanently)
	})
	for range 2 {
		assert.Empty(t, s.fetch(t, "/gate", none).MovedTo)
	}
	assert.EqualValues(t, 2, visits.Load())
}

func TestOnlyItsOwnAddressCanEndAFeed(t *testing.T) {
	s := newSite(t)
	s.answer("/gone", 410, "")
	s.answer("/page", 200, "<html>"+string(feed.LinkTag(feed.RSS2, "", "/gone")))
	for path, want := range map[string]bool{
		"/gone": true, "/to/301/to/308/gone": true, "/to/302/gone": false, "/to/307/to/301/gone": false, "/page": false,
	} {
		_, err := s.client.Fetch(t.Context(), s.URL+path, none)
		require.ErrorContains(t, err, "/gone: HTTP 410")
		assert.Equal(t, want, errors.Is(err, feedread.ErrGone), path)
	}
}

type transportFunc func(*http.Request) (*http.Response, error)

func (f transportFunc) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func TestWrapTransport(t *testing.T) {
	s := newSite(t)
	var paths []string
	trace := func(next http.RoundTripper) http.RoundTripper {
		return transportFunc(func(r *http.Request) (*http.Response, error) {
			paths = append(paths, r.URL.Path)
			return next.RoundTrip(r)
		})
	}
	replace := func(http.RoundTripper) http.RoundTripper { return s.Client().Transport }
	for _, wrap := range []func(http.RoundTripper) http.RoundTripper{trace, replace} {
		_, err := (&feedread.Client{WrapTransport: wrap}).Fetch(t.Context(), s.URL+"/feed", none)
		assert.ErrorIs(t, err, feedread.ErrPrivate)
		assert.Nil(t, s.last.Load())
	}

	s.client.WrapTransport = trace
	s.fetch(t, "/to/302/feed", none)
	assert.Equal(t, []string{"/feed", "/to/302/feed", "/feed"}, paths)

	// A transport that makes no connection needs no permission.
	client := feedread.Client{WrapTransport: func(http.RoundTripper) http.RoundTripper {
		return transportFunc(func(*http.Request) (*http.Response, error) {
			return &http.Response{StatusCode: 200, Body: io.NopCloser(strings.NewReader(archive(1)))}, nil
		})
	}}
	resp, err := client.Fetch(t.Context(), s.URL+"/unserved", none)
	require.NoError(t, err)
	assert.Equal(t, "Show", resp.Channel.Title)
}

func TestDo(t *testing.T) {
	s, other := newSite(t), newSite(t)
	s.answer("/away", 302, "", "Location", other.URL+"/feed")
	req, err := http.NewRequestWithContext(t.Context(), http.MethodHead, s.URL+"/away", nil)
	require.NoError(t, err)
	req.Header = http.Header{"Accept-Language": {"fr"}, "Authorization": {"Bearer secret"}}
	resp, err := s.client.Do(req)
	require.NoError(t, err)
	defer resp.Body.Close()
	assert.Equal(t, other.URL+"/feed", resp.Request.URL.String())
	got := other.last.Load()
	assert.Equal(t, []string{"HEAD", "fr"}, []string{got.Method, got.Header.Get("Accept-Language")})
	assert.Empty(t, got.Header.Get("Authorization"))
}

func TestRedirects(t *testing.T) {
	s := newSite(t)
	for path, want := range map[string]string{
		"/to/301/to/308/feed": s.URL + "/feed",
		"/to/301/to/302/feed": s.URL + "/to/302/feed",
		"/to/307/to/301/feed": "",
		"/to/303/feed":        "",
	} {
		resp := s.fetch(t, path, none)
		assert.Equal(t, want, resp.MovedTo, path)
		assert.Equal(t, s.URL+"/feed", resp.URL)
		assert.Equal(t, want, s.fetch(t, path, resp.Validators).MovedTo, path)
	}
	assert.EqualValues(t, 1, s.connections.Load())
}

func TestPasswordStaysOnItsSite(t *testing.T) {
	s, other := newSite(t), newSite(t)
	s.answer("/away", 302, "", "Location", other.URL+"/feed")
	private := strings.Replace(s.URL, "://", "://ann:secret@", 1)

	_, err := s.client.Fetch(t.Context(), private+"/to/301/feed", none)
	require.NoError(t, err)
	_, password, _ := s.last.Load().BasicAuth()
	assert.Equal(t, "secret", password)

	_, err = s.client.Fetch(t.Context(), private+"/away?token=secret", none)
	require.NoError(t, err)
	assert.Empty(t, other.last.Load().Header.Get("Authorization")+other.last.Load().Referer())
}

func TestStatusErrors(t *testing.T) {
	s := newSite(t)
	s.answer("/gone", 410, "")
	s.answer("/seconds", 429, "", "Retry-After", "120")
	s.answer("/date", 503, "", "Date", when.Format(http.TimeFormat), "Retry-After",
		when.Add(time.Hour).Format(http.TimeFormat))
	s.answer("/nonsense", 503, "", "Retry-After", "-5")
	s.answer("/unasked", 304, "")
	for path, want := range map[string]feedread.StatusError{
		"/gone": {
			StatusCode: 410}, "/missing": {StatusCode: 404}, "/unasked": {StatusCode: 304}, "/nonsense": {StatusCode: 503},
		"/seconds": {StatusCode: 429, RetryAfter: 2 * time.Minute}, "/date": {StatusCode: 503, RetryAfter: time.Hour},
	} {
		_, err := s.client.Fetch(t.Context(), s.URL+path, none)
		want.URL = s.URL + path
		assert.Equal(t, &want, err)
		if path == "/gone" {
			assert.ErrorIs(t, err, feedread.ErrGone)
		} else {
			assert.NotErrorIs(t, err, feedread.ErrGone)
		}
	}
}

func TestErrorsKeepSecrets(t *testing.T) {
	s := newSite(t)
	s.client.MaxSize = 10_000
	s.answer("/loop", 302, "", "Location", "/loop?token=secret")
	s.answer("/ftp", 302, "", "Location", "ftp:secret")
	s.answer("/page", 200, "<html>")
	s.answer("/to-page", 200, "<html>"+string(feed.LinkTag(feed.RSS2, "", "/page?token=secret")))
	s.answer("/huge", 200, archive(10))
	s.answer("/bomb", 200, string(gzipped(t, archive(10))), "Content-Encoding", "gzip")
	s.answer("/short", 200, "<rss", "Content-Length", "9000")
	s.HandleFunc("/abort", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	for path, want := range map[string]string{
		"/missing": "/missing: HTTP 404 Not Found", "/loop": "more than 10 redirects", "/ftp": "other than a web address",
		"/page": "it is a web page that announces none", "/to-page": "/page: the document is not a feed",
		"/huge": "larger than 10000 bytes", "/bomb": "larger than 10000 bytes", "/short": "unexpected EOF",
		"/abort": "/abort: ",
	} {
		_, err := s.client.Fetch(t.Context(), strings.Replace(s.URL, "://", "://ann:secret@", 1)+path+"?token=secret", none)
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "secret")
	}
	for _, address := range []string{"", "secret", "mailto:secret", "http://ann:secret@/"} {
		_, err := s.client.Fetch(t.Context(), address, none)
		require.ErrorContains(t, err, "not a valid one")
		assert.NotContains(t, err.Error(), "secret")
	}
}

func TestSlowBodies(t *testing.T) {
	s := newSite(t)
	s.HandleFunc("/stall/{status}", func(w http.ResponseWriter, r *http.Request) {
		status, _ := strconv.Atoi(r.PathValue("status"))
		w.WriteHeader(status)
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	})
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	_, err := s.client.Fetch(ctx, s.URL+"/stall/410", none)
	assert.ErrorIs(t, err, feedread.ErrGone)
	assert.NoError(t, ctx.Err(), "the body of an error is not waited for")

	hasty := &feedread.Client{AllowPrivate: true, Timeout: 50 * time.Millisecond}
	_, err = hasty.Fetch(ctx, s.URL+"/stall/200", none)
	assert.ErrorIs(t, err, context.DeadlineExceeded)
	assert.ErrorContains(t, err, "within 50ms")

	cancel()
	_, err = s.client.Fetch(ctx, s.URL+"/feed", none)
	assert.ErrorIs(t, err, context.Canceled)
}

func TestPrivateIsRefused(t *testing.T) {
	s := newSite(t)
	var client feedread.Client
	for _, address := range []string{s.URL, strings.Replace(s.URL, "127.0.0.1", "[::ffff:127.0.0.1]", 1)} {
		_, err := client.Fetch(t.Context(), address+"/feed", none)
		assert.ErrorIs(t, err, feedread.ErrPrivate)
		_, err = client.Discover(t.Context(), address)
		assert.ErrorIs(t, err, feedread.ErrPrivate)
	}
	assert.Zero(t, s.connections.Load())
}

func TestConcurrentFetchesShareConnections(t *testing.T) {
	const workers = 8
	s := newSite(t)
	var wg sync.WaitGroup
	for range workers {
		wg.Go(func() {
			for range 1000 / workers {
				_, err := s.client.Fetch(t.Context(), s.URL+"/feed", none)
				assert.NoError(t, err)
			}
		})
	}
	wg.Wait()
	before := s.connections.Load()
	assert.Less(t, before, int32(100))

	s.client.CloseIdleConnections()
	s.fetch(t, "/feed", none)
	assert.Greater(t, s.connections.Load(), before)
}

func TestValidatorsGoOnlyWhereTheyCameFrom(t *testing.T) {
	s := newSite(t)
	var down atomic.Bool
	serve := func(w http.ResponseWriter, r *http.Request, title string, year int) {
		document := strings.NewReader("<rss><channel><title>" + title + "</title></channel></rss>")
		http.ServeContent(w, r, "", time.Date(year, 1, 1, 0, 0, 0, 0, time.UTC), document)
	}
	s.HandleFunc("/soon", func(w http.ResponseWriter, r *http.Request) { serve(w, r, "Soon", 2021) })
	s.HandleFunc("/blog", func(w http.ResponseWriter, r *http.Request) {
		if down.Load() {
			http.Redirect(w, r, "/soon", http.StatusFound)
			return
		}
		serve(w, r, "Blog", 2020)
	})
	v := none
	for _, title := range []string{"Blog", "Soon", "Blog"} {
		down.Store(title == "Soon")
		resp := s.fetch(t, "/blog", v)
		require.False(t, resp.NotModified)
		assert.Equal(t, title, resp.Channel.Title)
		resp = s.fetch(t, "/blog", resp.Validators)
		assert.True(t, resp.NotModified)
		v = resp.Validators
	}
}

func TestPartOfAFeedIsAnError(t *testing.T) {
	s := newSite(t)
	s.HandleFunc("/part", func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusPartialContent)
		fmt.Fprint(w, "<rss><channel><title>Notes</title></channel></rss>")
	})
	_, err := s.client.Fetch(t.Context(), s.URL+"/part", none)
	assert.ErrorContains(t, err, "206")
}

func TestTransportsErrorShowsNoToken(t *testing.T) {
	s := newSite(t)
	s.Close() // so that the request fails
	s.client.WrapTransport = func(next http.RoundTripper) http.RoundTripper { return viaClient{next} }
	_, err := s.client.Fetch(t.Context(), s.URL+"/members/f3a9c1d7e5b2/feed.xml?key=hunter2", none)
	require.ErrorContains(t, err, `Get "`+s.URL+"/members/…/feed.xml")
	assert.NotRegexp(t, "f3a9c1d7e5b2|hunter2", err.Error())
}

// viaClient fails with a *url.Error, which repeats the request's URL.
type viaClient struct{ next http.RoundTripper }

func (c viaClient) RoundTrip(r *http.Request) (*http.Response, error) {
	return (&http.Client{Transport: c.next}).Do(r)
}
