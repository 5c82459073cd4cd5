package httpcache_test

import (
	"net/http"
	"net/http/httptest"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestDelta(t *testing.T) {
	for _, who := range [][]string{{"X-Any", ""}, {"X-User", "ann"}, {"Accept-Encoding", "gzip"}} {
		s := newSite()
		s.Deltas, s.Audience = true, byUser
		poll := func(etag string) *httptest.ResponseRecorder {
			return s.get(append(who, "A-IM", "vcdiff, feed", "If-None-Match", `"other", W/`+etag)...)
		}
		s.serveList("b", "a")
		first := poll("").Header().Get("ETag")
		s.serveList("c", "b", "a")
		second := poll("").Header().Get("ETag")
		s.serveList("c", "B", "a")
		for range 2 { // the second time, from the cache
			assert.Equal(t, "[c,B]", decoded(t, poll(first)))
			w := poll(second)
			assert.Equal(t, http.StatusIMUsed, w.Code)
			assert.Equal(t, "[B]", decoded(t, w))
			assert.Equal(t, "feed", w.Header().Get("IM"))
			assert.Equal(t, "private, no-store, im", w.Header().Get("Cache-Control"))
			assert.Equal(t, http.StatusNotModified, poll(w.Header().Get("ETag")).Code)
		}
	}
}

func TestWholeDocumentInsteadOfDelta(t *testing.T) {
	s := newSite()
	s.Deltas = true
	s.serveList("a")
	etag := s.get().Header().Get("ETag")
	s.serveList("b", "a")
	asking := func(url string, header ...string) *http.Request {
		return request(url, append(header, "A-IM", "feed", "If-None-Match", etag)...)
	}
	require.Equal(t, "[b]", s.do(asking("/")).Body.String())
	for name, r := range map[string]*http.Request{
		"no A-IM":       request("/", "If-None-Match", etag),
		"refused":       request("/", "If-None-Match", etag, "A-IM", "feed;q=0"),
		"unknown ETag":  request("/", "If-None-Match", `"other"`, "A-IM", "feed"),
		"newsboat":      asking("/", "User-Agent", "Newsboat/2.21.0 (Linux x86_64)"),
		"through a CDN": asking("/", "CDN-Loop", "cdn.example"),
	} {
		w := s.do(r)
		assert.Equal(t, http.StatusOK, w.Code, name)
		assert.Equal(t, "[b,a]", w.Body.String(), name)
	}

	newsboat := s.do(asking("/", "User-Agent", "newsboat"))
	assert.Equal(t, "private, no-cache", newsboat.Header().Get("Cache-Control"),
		"a shared cache would revalidate this copy for a reader that gets deltas")

	for i := range 1100 {
		s.serveList(strconv.Itoa(i), "a")
		s.get()
	}
	assert.Equal(t, "[1099,a]", s.do(asking("/")).Body.String(), "old versions count towards MaxBytes")
}
