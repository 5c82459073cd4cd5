package httpcache_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAcceptEncoding(t *testing.T) {
	s := newSite()
	plain := s.get().Header().Get("ETag")
	for accept, want := range map[string]bool{
		"gzip": true, "br, GZIP;q=0.5": true, "*": true,
		"gzip;q=0": false, "*, gzip; q=0.000": false, "br": false, "notgzip": false,
	} {
		w := s.get("Accept-Encoding", accept)
		assert.Equal(t, want, w.Header().Get("Content-Encoding") == "gzip", accept)
		assert.Equal(t, want, w.Header().Get("ETag") != plain, "a strong ETag differs by coding")
		assert.Equal(t, "1", decoded(t, w))
	}
}

func TestIfNoneMatch(t *testing.T) {
	etag := newSite().get().Header().Get("ETag")
	replica := newSite()
	replica.Audience = byUser
	for _, match := range []string{etag, "W/" + etag, `"other", ` + etag, "*"} {
		for _, coding := range []string{"identity", "gzip"} {
			w := replica.get("If-None-Match", match, "Accept-Encoding", coding, "X-User", "ann")
			assert.Equal(t, http.StatusNotModified, w.Code, match)
			assert.Zero(t, w.Body.Len())
			assert.Equal(t, "private, no-cache", w.Header().Get("Cache-Control"))
			assert.True(t, match == "*" || w.Header().Get("ETag") == etag)
		}
	}
	replica.Invalidate()
	assert.Equal(t, http.StatusOK, replica.get("If-None-Match", etag).Code)
}

func TestPreconditions(t *testing.T) {
	s := newSite()
	header := s.get().Header()
	etag, date := header.Get("ETag"), header.Get("Last-Modified")
	longAgo := time.Unix(0, 0).UTC().Format(http.TimeFormat)
	for _, test := range []struct {
		status int
		header []string
	}{
		{200, []string{"If-Match", `"other", ` + etag}},
		{200, []string{"If-Match", "*", "If-Unmodified-Since", longAgo}},
		{304, []string{"If-Match", etag, "If-None-Match", etag}},
		{412, []string{"If-Match", "W/" + etag}},
		{412, []string{"If-Match", `"other"`, "If-None-Match", etag}},
		{200, []string{"If-Unmodified-Since", date}},
		{200, []string{"If-Unmodified-Since", "not a date"}},
		{412, []string{"If-Unmodified-Since", longAgo}},
	} {
		assert.Equal(t, test.status, s.get(test.header...).Code, test.header)
	}
}

// behind serves a request after middleware has set a response header.
func (s *site) behind(name, value string, r *http.Request) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	w.Header().Set(name, value)
	s.Serve(w, r, 0)
	return w
}

func TestCacheControlFromMiddleware(t *testing.T) {
	anonymous, members := newSite(), newSite()
	anonymous.Audience, members.Audience = nil, byUser
	for _, test := range []struct {
		site              *site
		user, given, want string
	}{
		{anonymous, "", "public, max-age=9", "private, no-cache"},
		{anonymous, "", "no-store", "private, no-store"},
		{members, "ann", "public, max-age=9", "private, no-cache"},
		{members, "", "public, max-age=9", "public, max-age=9"},
		{members, "", "private", "private"},
	} {
		w := test.site.behind("Cache-Control", test.given, request("/", "X-User", test.user))
		assert.Equal(t, test.want, w.Header().Get("Cache-Control"))
	}
}

func TestMiddlewareMayCompress(t *testing.T) {
	s := newSite()
	for name, value := range map[string]string{"Content-Encoding": "gzip", "Vary": "Origin, accept-encoding"} {
		w := s.behind(name, value, request("/", "Accept-Encoding", "gzip"))
		assert.Equal(t, "1", w.Body.String())
		assert.Empty(t, w.Header().Get("Content-Length"))
		assert.NotEqual(t, s.get().Header().Get("ETag"), w.Header().Get("ETag"))
	}
}

func TestVaryIsOneLine(t *testing.T) {
	s := newSite()
	s.Deltas, s.Vary = true, []string{"X-Theme"}
	w := s.behind("Vary", "Origin", request("/"))
	assert.Equal(t, []string{"Origin, Accept-Encoding, A-IM, X-Theme"}, w.Header()["Vary"])
}

// Whatever a request says, it gets the document in a coding that it named, or
// something shorter because it has an ETag that was given out.
func FuzzRequest(f *testing.F) {
	s := newSite()
	s.Deltas = true
	s.serveList("a")
	old := strings.Trim(s.get().Header().Get("ETag"), `"`)
	s.serveList("b", "a")
	current := strings.Trim(s.get().Header().Get("ETag"), `"`)
	f.Add("br, GZIP;q=0.5", `"a", W/"`+current+`"`, "")
	f.Add("*;q=1, gzip;q=0", `"`+old+`-gzip"`, "feed")
	f.Fuzz(func(t *testing.T, codings, tags, im string) {
		w := s.get("Accept-Encoding", codings, "If-None-Match", tags, "A-IM", im)
		if w.Header().Get("Content-Encoding") != "" {
			require.Regexp(t, `(?i)gzip|\*`, codings)
		}
		switch w.Code {
		case http.StatusNotModified:
			require.Regexp(t, `\*|`+current, tags)
		case http.StatusIMUsed:
			require.Contains(t, strings.ReplaceAll(tags, "-gzip", ""), old)
			require.Equal(t, "[b]", decoded(t, w))
		default:
			require.Equal(t, "[b,a]", decoded(t, w))
		}
	})
}
