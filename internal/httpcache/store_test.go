package httpcache_test

import (
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/feed/feed/internal/httpcache"
)

func TestLeastRecentlyUsedIsEvicted(t *testing.T) {
	s := newSite()
	s.document = func(r *http.Request) httpcache.Document { // ten of these fit
		return text(strings.Repeat("x", 47_000) + r.URL.RawQuery)
	}
	s.MaxBytes = 1_100_000
	visit := func(numbers ...int) (loads int64) {
		before := s.loads.Load()
		for _, n := range numbers {
			s.do(request("/?" + strconv.Itoa(n)))
		}
		return s.loads.Load() - before
	}
	assert.EqualValues(t, 10, visit(0, 1, 2, 3, 4, 5, 6, 7, 8, 9))
	assert.EqualValues(t, 1, visit(0, 10))
	assert.EqualValues(t, 0, visit(0, 2, 3, 4, 5, 6, 7, 8, 9, 10))
	assert.EqualValues(t, 1, visit(1))
}

func TestRecordsOutlastBodies(t *testing.T) {
	inBubble(t, func(t *testing.T, s *site) {
		s.Lifetime, s.Audience, s.Version = 0, byUser, everyone
		s.document = func(r *http.Request) httpcache.Document {
			return text(strings.Repeat("x", 10_000) + r.URL.Path)
		}
		get := func(member int, header ...string) *httptest.ResponseRecorder {
			name := strconv.Itoa(member)
			return s.do(request("/"+name, append(header, "X-User", name)...))
		}
		var headers []http.Header
		for member := range 1500 { // the bodies of 30 fit
			headers = append(headers, get(member).Header())
		}
		time.Sleep(48 * time.Hour)
		for member, h := range headers {
			require.Equal(t, 304, get(member, "If-None-Match", h.Get("ETag")).Code)
			require.Equal(t, 304, get(member, "If-Modified-Since", h.Get("Last-Modified")).Code)
		}
		assert.EqualValues(t, 1500, s.loads.Load())

		for range 2 {
			assert.Equal(t, headers[0], get(0).Header())
		}
		assert.EqualValues(t, 1501, s.loads.Load(), "a missing body costs one load")
	})
}

func TestSameBodyCountsOnce(t *testing.T) {
	s := newSite()
	s.serveText(strings.Repeat("x", 200_000))
	s.get()
	for i := range 170 {
		s.do(request("/?" + strconv.Itoa(i)))
	}
	s.failWith(errDown)
	assert.Equal(t, http.StatusOK, s.get().Code)

	s.failWith(nil)
	for i := range 2100 {
		s.do(request("/?" + strconv.Itoa(i)))
	}
	s.failWith(errDown)
	assert.Equal(t, http.StatusInternalServerError, s.get().Code, "but each URL counts")
}

func TestBodyOverTheLimit(t *testing.T) {
	s := newSite()
	s.do(request("/other"))
	s.serveText(strings.Repeat("x", 600_000))
	w := s.get()
	assert.Equal(t, 600_000, w.Body.Len())
	assert.Equal(t, http.StatusNotModified, s.get("If-Modified-Since", w.Header().Get("Last-Modified")).Code)
	assert.Equal(t, "1", s.do(request("/other")).Body.String(), "it evicts nothing")

	s = newSite()
	s.MaxBytes = -1
	assert.Equal(t, "1", s.body())
	assert.Equal(t, "2", s.body())
}

func TestDateOfOneAudienceIsNotAnothers(t *testing.T) {
	inBubble(t, func(t *testing.T, s *site) {
		s.Audience = byUser
		date := s.get("X-User", "free").Header().Get("Last-Modified")
		assert.NotEqual(t, date, s.get("X-User", "paid").Header().Get("Last-Modified"))
		assert.Equal(t, "2", s.body("X-User", "paid", "If-Modified-Since", date))
		time.Sleep(time.Second)
		w := s.get("X-User", "paid", "If-Modified-Since", date)
		assert.Equal(t, "2", w.Body.String())
		assert.Equal(t, 304, s.get("X-User", "paid", "If-Modified-Since", w.Header().Get("Last-Modified")).Code)
		assert.Equal(t, 304, s.get("X-User", "free", "If-Modified-Since", date).Code)
	})
}

// Given a date before the one that it sent, curl discards the body.
func TestMemberNeverGetsAnEarlierDate(t *testing.T) {
	inBubble(t, func(t *testing.T, s *site) {
		s.Audience = byUser
		s.get("X-User", "early")
		time.Sleep(time.Second)
		date := s.get("X-User", "free").Header().Get("Last-Modified")
		s.get("X-User", "serial")
		for _, name := range []string{"early", "serial", "new"} {
			w := s.get("X-User", name, "If-Modified-Since", date)
			assert.Equal(t, http.StatusOK, w.Code, name)
			assert.Empty(t, w.Header().Get("Last-Modified"), name)
		}
	})
}

func TestMembersOfOneURLEachGetADate(t *testing.T) {
	inBubble(t, func(t *testing.T, s *site) {
		s.Audience = byUser
		held, given := make([]string, 1000), map[string]bool{}
		poll := func(member int) *httptest.ResponseRecorder {
			return s.get("X-User", strconv.Itoa(member), "If-Modified-Since", held[member])
		}
		for range 3 {
			for member := range held {
				w := poll(member)
				require.Equal(t, http.StatusOK, w.Code)
				before, _ := http.ParseTime(held[member])
				held[member] = w.Header().Get("Last-Modified")
				after, err := http.ParseTime(held[member])
				require.NoError(t, err)
				require.True(t, after.After(before) && !after.After(time.Now()), after)
				given[held[member]] = true
			}
			for member := range held {
				require.Equal(t, http.StatusNotModified, poll(member).Code)
			}
			time.Sleep(time.Minute) // every feed changes
		}
		assert.Len(t, given, 3000)
		assert.EqualValues(t, 3000, s.loads.Load())
	})
}

func TestLastModified(t *testing.T) {
	inBubble(t, func(t *testing.T, s *site) {
		s.serveText("a")
		date := s.get().Header().Get("Last-Modified")
		assert.Equal(t, time.Now().UTC().Format(http.TimeFormat), date, "nginx keeps the headers of the first response")
		assert.Equal(t, http.StatusNotModified, s.get("If-Modified-Since", date).Code)
		assert.Equal(t, http.StatusOK, s.get("If-Modified-Since", date, "If-None-Match", `"other"`).Code)

		s.serveText("b")
		s.Invalidate()
		w := s.get("If-Modified-Since", date)
		assert.Equal(t, "b", w.Body.String())
		assert.Empty(t, w.Header().Get("Last-Modified"), "this second is taken")
		assert.Equal(t, "no-cache", w.Header().Get("Cache-Control"))

		time.Sleep(time.Second)
		date = s.get().Header().Get("Last-Modified")
		time.Sleep(time.Hour)
		s.Invalidate()
		assert.Equal(t, http.StatusNotModified, s.get("If-Modified-Since", date).Code)
		assert.Equal(t, http.StatusOK, s.get("If-Modified-Since", time.Now().UTC().Format(http.TimeFormat)).Code)
	})
}

func TestADateStandsForOneBody(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		steps := rapid.SliceOfN(rapid.IntRange(0, 4), 30, 30).Draw(t, "steps")
		rapid.SyncTest(t, func(t *rapid.T) {
			s := newSite()
			s.Audience, s.Lifetime, s.MaxBytes = byUser, time.Nanosecond, 1500 // room for two records
			bodies := map[string]string{}
			for _, step := range steps {
				switch step {
				case 0:
					time.Sleep(600 * time.Millisecond)
				case 1:
					s.do(request("/a"))
					s.do(request("/b"))
				case 2:
					s.Invalidate()
				case 3:
					time.Sleep(time.Millisecond)
					s.failWith(errGone)
					s.get()
					s.failWith(nil)
				}
				w := s.get("X-User", rapid.SampledFrom([]string{"", "free", "paid"}).Draw(t, "user"))
				date := w.Header().Get("Last-Modified")
				if body, seen := bodies[date]; seen && date != "" {
					require.Equal(t, body, w.Body.String())
				}
				bodies[date] = w.Body.String()
			}
		})
	})
}
