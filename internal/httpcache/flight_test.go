package httpcache_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

// slowly returns a load that takes d, unless its context ends first.
func slowly(d time.Duration) func(*http.Request) error {
	return func(r *http.Request) error {
		select {
		case <-r.Context().Done():
		case <-time.After(d):
		}
		return r.Context().Err()
	}
}

// start sends a request, lets it run until it blocks, and returns a function that waits for its response.
func (s *site) start(r *http.Request) func() *httptest.ResponseRecorder {
	response := make(chan *httptest.ResponseRecorder, 1)
	go func() { response <- s.do(r) }()
	synctest.Wait()
	return func() *httptest.ResponseRecorder { return <-response }
}

func TestOneLoadForManyThoughTheLeaderHangsUp(t *testing.T) {
	inBubble(t, func(t *testing.T, s *site) {
		s.during = slowly(time.Second)
		ctx, hangUp := context.WithCancel(t.Context())
		s.start(request("/").WithContext(ctx))
		var wg sync.WaitGroup
		for range 50 {
			wg.Go(func() { assert.Equal(t, "1", s.body()) })
		}
		synctest.Wait()
		hangUp()
		wg.Wait()
		assert.EqualValues(t, 1, s.loads.Load())
	})
}

func TestAbandonedLoadsAreLimited(t *testing.T) {
	inBubble(t, func(t *testing.T, s *site) {
		var running atomic.Int64
		s.during = func(r *http.Request) error {
			running.Add(1)
			defer running.Add(-1)
			return slowly(time.Second)(r)
		}
		for range 2 { // the second time, the places are free again
			s.Invalidate()
			ctx, hangUp := context.WithCancel(t.Context())
			for i := range 100 {
				s.start(request("/?" + strconv.Itoa(i)).WithContext(ctx))
			}
			hangUp()
			synctest.Wait()
			assert.EqualValues(t, 16, running.Load())

			ctx, hangUp = context.WithCancel(t.Context())
			s.start(request("/").WithContext(ctx))
			follower := s.start(request("/"))
			hangUp()
			assert.Equal(t, http.StatusOK, follower().Code, "a follower takes over from a canceled leader")
			time.Sleep(time.Second)
		}
		assert.Zero(t, s.failures.Load())
	})
}

func TestSlowLoad(t *testing.T) {
	inBubble(t, func(t *testing.T, s *site) {
		s.get()
		time.Sleep(time.Minute)
		s.during = slowly(time.Hour)
		leader, start := s.start(request("/")), time.Now()
		assert.Equal(t, "1", s.body())
		assert.Equal(t, "1", s.body())
		assert.Equal(t, 5*time.Second, time.Since(start))
		assert.Equal(t, "1", leader().Body.String())
		assert.Equal(t, 30*time.Second, time.Since(start))
		assert.EqualValues(t, 1, s.failures.Load())
	})
}

func TestDeadlineDuringSlowLoad(t *testing.T) {
	inBubble(t, func(t *testing.T, s *site) {
		s.get()
		time.Sleep(time.Minute)
		s.during = slowly(time.Hour)
		for url, status := range map[string]int{"/": 200, "/never-loaded": 500} {
			defer s.start(request(url))()
			ctx, cancel := context.WithTimeout(t.Context(), time.Second) // as timeout middleware does
			assert.Equal(t, status, s.do(request(url).WithContext(ctx)).Code)
			cancel()
		}
	})
}

func TestLoadThatIgnoresItsContext(t *testing.T) {
	inBubble(t, func(t *testing.T, s *site) {
		reported := make(chan error, 2)
		s.OnError = func(_ *http.Request, err error) { reported <- err }
		s.during = func(*http.Request) error {
			if s.loads.Load() == 1 {
				time.Sleep(40 * time.Second)
			}
			return nil
		}
		hung := s.start(request("/"))
		assert.Equal(t, http.StatusInternalServerError, s.get().Code)
		assert.ErrorIs(t, <-reported, context.DeadlineExceeded)
		time.Sleep(2 * time.Second)
		assert.Equal(t, "2", s.body())
		assert.Equal(t, "1", hung().Body.String())
		assert.Equal(t, "2", s.body(), "the late result is not stored")
		assert.Empty(t, reported)
	})
}

func TestLoadThatEndsItsGoroutine(t *testing.T) {
	inBubble(t, func(t *testing.T, s *site) {
		s.during = func(*http.Request) error {
			if s.loads.Load() == 1 {
				runtime.Goexit()
			}
			return nil
		}
		s.start(request("/"))
		assert.Equal(t, "2", s.body())
	})
}

func TestOutage(t *testing.T) {
	inBubble(t, func(t *testing.T, s *site) {
		s.get()
		time.Sleep(time.Minute)
		s.failWith(errDown)
		for range 300 {
			w := s.get()
			assert.Equal(t, "1", w.Body.String())
			assert.Equal(t, "no-cache", w.Header().Get("Cache-Control"))
			assert.Equal(t, http.StatusInternalServerError, s.do(request("/never-loaded")).Code)
			time.Sleep(10 * time.Millisecond)
			synctest.Wait()
		}
		assert.EqualValues(t, 2*3, s.failures.Load(), "each URL is tried once a second")
		assert.EqualValues(t, 1+2*3, s.loads.Load())

		time.Sleep(time.Hour - 4*time.Second)
		assert.Equal(t, "1", s.body())
		time.Sleep(time.Second)
		assert.Equal(t, http.StatusInternalServerError, s.get().Code)

		s.failWith(nil)
		time.Sleep(2 * time.Second)
		assert.Equal(t, http.StatusOK, s.get().Code)
	})
}

func TestNoLastGoodCopyAfterInvalidate(t *testing.T) {
	inBubble(t, func(t *testing.T, s *site) {
		s.get()
		time.Sleep(time.Minute)
		s.during = slowly(time.Hour)
		leader, follower := s.start(request("/")), s.start(request("/"))
		s.Invalidate()
		s.failWith(errDown)
		assert.Equal(t, http.StatusInternalServerError, s.get().Code)
		assert.Equal(t, http.StatusInternalServerError, follower().Code)
		assert.Equal(t, http.StatusInternalServerError, leader().Code)
	})
}

func TestNoLastGoodCopyAtAnyURLAfterAWithdrawal(t *testing.T) {
	for _, test := range []struct {
		url    string
		err    error
		status int // of the other URLs, in the outage that follows
	}{
		{"/feed.xml", errGone, 500},
		{"/feed.xml", errNotFound, 500},
		{"/never-loaded", errGone, 200},
		{"/never-loaded", errNotFound, 200},
	} {
		inBubble(t, func(t *testing.T, s *site) {
			others := []string{"/atom.xml", "/feed.xml?utm_source=x"}
			for _, url := range append(others, "/feed.xml") {
				s.do(request(url))
			}
			time.Sleep(time.Minute)
			s.failWith(test.err)
			s.do(request(test.url))
			s.failWith(errDown)
			for _, url := range append(others, "/feed.xml") {
				assert.Equal(t, test.status, s.do(request(url)).Code, url)
			}
		})
	}
}

func TestWithdrawalEndsTheLifetimeOfOtherURLs(t *testing.T) {
	s := newSite()
	s.Version = everyone
	s.do(request("/atom.xml"))
	s.do(request("/other.xml"))
	s.Lifetime = time.Nanosecond
	s.do(request("/feed.xml"))
	time.Sleep(time.Millisecond)
	s.failWith(errGone)
	s.Version = func(r *http.Request) (string, error) {
		if r.URL.Path == "/other.xml" {
			return everyone(r)
		}
		return "deleted", nil
	}
	assert.Equal(t, http.StatusGone, s.do(request("/feed.xml")).Code)
	assert.Equal(t, http.StatusGone, s.do(request("/atom.xml")).Code)
	assert.Equal(t, "2", s.do(request("/other.xml")).Body.String(), "its version is enough")
}

func TestPollsOfAGoneURLLeaveOthersTheirLastGoodCopy(t *testing.T) {
	inBubble(t, func(t *testing.T, s *site) {
		pollGone := func() {
			s.failWith(errGone)
			assert.Equal(t, http.StatusGone, s.do(request("/gone")).Code)
			s.failWith(nil)
		}
		pollGone()
		want := s.body()
		pollGone()
		time.Sleep(time.Minute)
		s.failWith(errDown)
		assert.Equal(t, want, s.body())
		assert.Equal(t, http.StatusInternalServerError, s.do(request("/gone")).Code)
	})
}

func TestCrawlersAndLapsedMembersCostOthersNothing(t *testing.T) {
	inBubble(t, func(t *testing.T, s *site) {
		s.Audience = byUser
		s.get("X-User", "lapsed")
		s.do(request("/atom.xml", "X-User", "lapsed"))
		time.Sleep(time.Minute)
		public, member := s.body(), s.body("X-User", "ann")

		s.failWith(errGone)
		assert.Equal(t, http.StatusGone, s.get("X-User", "lapsed").Code)
		assert.Equal(t, http.StatusGone, s.do(request("/deleted?page=2")).Code)
		s.failWith(errDown)
		for failures := range 2 { // from the cache, and then as the last good copy
			assert.Equal(t, public, s.body())
			assert.Equal(t, member, s.body("X-User", "ann"))
			assert.EqualValues(t, 2*failures, s.failures.Load())
			time.Sleep(time.Minute)
		}
		assert.Equal(t, http.StatusInternalServerError, s.do(request("/atom.xml", "X-User", "lapsed")).Code)
	})
}

func TestFollowerOfAPollGetsTheBody(t *testing.T) {
	inBubble(t, func(t *testing.T, s *site) {
		large := strings.Repeat("x", s.MaxBytes) // only its record is kept
		s.serveText(large)
		s.Version = func(r *http.Request) (string, error) { return "1", slowly(time.Second)(r) }
		etag := s.get().Header().Get("ETag")
		time.Sleep(time.Minute)
		leader, follower := s.start(request("/", "If-None-Match", etag)), s.start(request("/"))
		assert.Equal(t, http.StatusNotModified, leader().Code)
		assert.Equal(t, len(large), follower().Body.Len())
		assert.EqualValues(t, 2, s.loads.Load())

		time.Sleep(time.Minute)
		s.Version = func(*http.Request) (string, error) { return "", errDown }
		assert.Equal(t, http.StatusNotModified, s.get("If-None-Match", etag).Code)
		assert.Equal(t, http.StatusInternalServerError, s.get().Code)
	})
}

func TestLoadFromBeforeInvalidateIsNotStored(t *testing.T) {
	for _, later := range []error{nil, errGone} {
		inBubble(t, func(t *testing.T, s *site) {
			s.during = slowly(time.Second)
			slow := s.start(request("/"))
			s.Invalidate()
			s.failWith(later)
			want := s.body()
			assert.NotEqual(t, "1", want)
			assert.Equal(t, "no-cache", slow().Header().Get("Cache-Control"))
			s.failWith(errDown)
			assert.NotEqual(t, "1", s.body())
			assert.Equal(t, later == nil, s.body() == want)
		})
	}
}

func TestVersion(t *testing.T) {
	inBubble(t, func(t *testing.T, s *site) {
		version, calls := "a", 0
		var err error
		s.Version = func(*http.Request) (string, error) {
			calls++
			return version, err
		}
		first := s.get().Header()
		s.get()
		assert.Equal(t, 1, calls, "the lifetime answers first")
		time.Sleep(48 * time.Hour)
		assert.Equal(t, first, s.get().Header())
		assert.Equal(t, "1", s.body())
		assert.Equal(t, 2, calls, "an unchanged version renews the lifetime")

		version = "b"
		time.Sleep(time.Minute)
		assert.Equal(t, "2", s.body())
		s.Invalidate()
		assert.Equal(t, "3", s.body())

		err = errDown
		time.Sleep(time.Minute)
		assert.Equal(t, "3", s.body())
		assert.EqualValues(t, 1, s.failures.Load())
	})
}

func TestVersionAloneNeverMissesAnEarlierChange(t *testing.T) {
	inBubble(t, func(t *testing.T, s *site) {
		var version atomic.Int64
		s.Lifetime, s.during = 0, slowly(time.Second)
		s.Version = func(*http.Request) (string, error) { return strconv.FormatInt(version.Load(), 10), nil }
		before := s.start(request("/"))
		version.Add(1)
		after, another := s.start(request("/")), s.start(request("/"))
		assert.Equal(t, "1", before().Body.String())
		assert.Equal(t, "2", after().Body.String())
		assert.Equal(t, "2", another().Body.String())
		assert.Equal(t, "2", s.body())
	})
}
