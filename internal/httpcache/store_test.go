package httpcache_test

import (
	"net/http"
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
		return text(strings.Repeat("x", 50_000) + r.URL.RawQuery)
	}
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
	for i := range 1000 {
		s.do(request("/?" + strconv.Itoa(i)))
	}
	s.failWith(errDown)
	assert.Equal(t, http.StatusInternalServerError, s.get().Code, "but each URL counts")
}

func TestLongRequestsEvictNothing(t *testing.T) {
	s := newSite()
	s.document = func(r *http.Request) httpcache.Document { return text(r.URL.RawQuery) }
	s.get()
	for i := range 20 {
		long := strings.Repeat("x", 100_000) + strconv.Itoa(i)
		assert.Equal(t, long, s.do(request("/?"+long)).Body.String())
		r := request("/")
		r.Host = long
		assert.Equal(t, http.StatusOK, s.do(r).Code)
	}
	s.failWith(errDown)
	assert.Equal(t, http.StatusOK, s.get().Code)
}

func TestPageOverTheLimit(t *testing.T) {
	s := newSite()
	s.get()
	s.do(request("/other"))
	s.Invalidate()
	s.do(request("/other"))
	s.serveText(strings.Repeat("x", 600_000))
	w := s.get()
	assert.Equal(t, 600_000, w.Body.Len())
	assert.Empty(t, w.Header().Get("Last-Modified"))
	assert.Equal(t, "3", s.do(request("/other")).Body.String(), "it evicts nothing")
}

func TestLastModified(t *testing.T) {
	inBubble(t, func(t *testing.T, s *site) {
		s.Audience = everyone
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
			s.Lifetime, s.MaxBytes = time.Nanosecond, 2500 // room for two pages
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
				w := s.get()
				date := w.Header().Get("Last-Modified")
				if body, seen := bodies[date]; seen && date != "" {
					require.Equal(t, body, w.Body.String())
				}
				bodies[date] = w.Body.String()
			}
		})
	})
}
