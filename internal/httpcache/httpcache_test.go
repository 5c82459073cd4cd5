package httpcache_test

import (
	"cmp"
	"errors"
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/feed/feed/internal/httpcache"
)

var (
	errDown     = errors.New("database is down")
	errGone     = errors.New("gone")
	errNotFound = errors.New("not found")
)

// A site is a public cache with a lifetime of one minute. Unless the test replaces
// document, each body is the number of the load that made it.
type site struct {
	httpcache.Cache
	loads, failures atomic.Int64

	during   func(*http.Request) error
	document func(*http.Request) httpcache.Document
}

func newSite() *site {
	s := new(site)
	s.failWith(nil)
	s.Audience, s.Lifetime, s.MaxBytes = everyone, time.Minute, 1<<20
	s.OnError = func(*http.Request, error) { s.failures.Add(1) }
	s.Status = func(err error) int {
		if errors.Is(err, errGone) {
			return http.StatusGone
		}
		if errors.Is(err, errNotFound) {
			return http.StatusNotFound
		}
		return http.StatusInternalServerError
	}
	s.Load = func(r *http.Request, _ httpcache.Variant, use func(httpcache.Document)) error {
		doc := text(strconv.FormatInt(s.loads.Add(1), 10))
		if s.document != nil {
			doc = s.document(r)
		}
		if err := s.during(r); err != nil {
			return err
		}
		use(doc)
		return nil
	}
	return s
}

func text(s string) httpcache.Document {
	return httpcache.Document{Body: []byte(s), Header: http.Header{"Content-Type": {"text/plain"}}}
}

func everyone(*http.Request) (string, error) { return httpcache.Public, nil }

func byUser(r *http.Request) (string, error) {
	return cmp.Or(r.Header.Get("X-User"), httpcache.Public), nil
}

func (s *site) failWith(err error) { s.during = func(*http.Request) error { return err } }

func (s *site) serveText(body string) {
	s.document = func(*http.Request) httpcache.Document { return text(body) }
}

// request returns a GET. The header alternates names and values.
func request(url string, header ...string) *http.Request {
	r := httptest.NewRequest(http.MethodGet, url, nil)
	for i := 0; i < len(header); i += 2 {
		r.Header.Add(header[i], header[i+1])
	}
	return r
}

func (s *site) do(r *http.Request) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	s.Serve(w, r, 0)
	return w
}

func (s *site) get(header ...string) *httptest.ResponseRecorder { return s.do(request("/", header...)) }

func (s *site) body(header ...string) string { return s.get(header...).Body.String() }

// inBubble runs a test with a new site and a fake clock.
func inBubble(t *testing.T, test func(*testing.T, *site)) {
	synctest.Test(t, func(t *testing.T) { test(t, newSite()) })
}

func TestLifetime(t *testing.T) {
	inBubble(t, func(t *testing.T, s *site) {
		assert.Equal(t, "max-age=60", s.get().Header().Get("Cache-Control"))
		time.Sleep(59 * time.Second)
		assert.Equal(t, "max-age=1", s.get().Header().Get("Cache-Control"))
		assert.Equal(t, "1", s.body())
		time.Sleep(time.Second)
		assert.Equal(t, "2", s.body())
		s.Invalidate()
		assert.Equal(t, "3", s.body())
		assert.Equal(t, "3", s.body())
	})
}

func TestNoLifetime(t *testing.T) {
	s := newSite()
	s.Lifetime = 0
	s.document = func(r *http.Request) httpcache.Document { return text(r.Header.Get("X-User")) }
	assert.Equal(t, "ann", s.body("X-User", "ann"))
	assert.Equal(t, "bob", s.body("X-User", "bob"))
	s.failWith(errDown)
	assert.Equal(t, http.StatusInternalServerError, s.get().Code)
}

func TestAudienceErrorIsNeverAnsweredFromTheCache(t *testing.T) {
	s := newSite()
	audience := func() error { return nil }
	s.Audience = func(*http.Request) (string, error) { return "ann", audience() }
	etag := s.get().Header().Get("ETag")
	audience = func() error { return errGone }
	assert.Equal(t, http.StatusGone, s.get("If-None-Match", etag).Code)
	audience = func() error { return errDown }
	assert.Equal(t, http.StatusInternalServerError, s.get().Code)
	audience = func() error { panic("oops") }
	assert.Equal(t, http.StatusInternalServerError, s.get().Code)
	assert.EqualValues(t, 2, s.failures.Load())
}

func TestPanicInOnError(t *testing.T) {
	s := newSite()
	s.failWith(errDown)
	s.OnError = func(*http.Request, error) { panic("logger is down") }
	assert.Equal(t, http.StatusInternalServerError, s.get().Code)
}
