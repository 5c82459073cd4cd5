package feed_test

import (
	"context"
	"crypto/tls"
	"errors"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/feed/feed"
)

// A site is a cached handler whose feed's title is the number of its Load.
type site struct {
	feed.Handler
	loads  atomic.Int64
	during func(*http.Request) error
}

func newSite() *site {
	s := &site{during: func(*http.Request) error { return nil }}
	s.Format, s.CacheFor, s.OnError = feed.JSON, time.Hour, func(*http.Request, error) {}
	s.Load = func(r *http.Request) (*feed.Channel, error) {
		n := s.loads.Add(1)
		return feed.New(strconv.FormatInt(n, 10), "https://site.example/", ""), s.during(r)
	}
	return s
}

func (s *site) title(t *testing.T, header ...string) string {
	return parse(t, get(s, header...).Body.String()).value("title")
}

func TestCacheExpires(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSite()
		assert.Equal(t, "max-age=3600", get(s).Header().Get("Cache-Control"))
		time.Sleep(59 * time.Minute)
		assert.Equal(t, "max-age=60", get(s).Header().Get("Cache-Control"))
		assert.Equal(t, "1", s.title(t))
		time.Sleep(time.Minute)
		assert.Equal(t, "2", s.title(t))
		s.Invalidate()
		assert.Equal(t, "3", s.title(t))
		assert.Equal(t, "3", s.title(t))
	})
}

func TestPrivateRequestsBypassTheCache(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSite()
		assert.Equal(t, "1", s.title(t, "Authorization", "Bearer ann"))
		assert.Equal(t, "2", s.title(t))
		assert.Equal(t, "3", s.title(t, "Cookie", "user=bob"))
		assert.Equal(t, "2", s.title(t))
		time.Sleep(time.Second)
		header := get(s, "Cookie", "user=bob").Header()
		assert.Equal(t, "Accept-Encoding, Authorization, Cookie", get(s).Header().Get("Vary"))
		assert.Equal(t, "private, no-cache", header.Get("Cache-Control"))
		assert.Empty(t, header.Get("Last-Modified"))
	})
}

func TestCachedLoadSeesOnlyTheKey(t *testing.T) {
	type key struct{}
	s := newSite()
	var seen []string
	s.during = func(r *http.Request) error {
		assert.Empty(t, r.Header)
		assert.Nil(t, r.TLS)
		assert.Empty(t, r.RemoteAddr)
		assert.Nil(t, r.URL.User)
		assert.Nil(t, r.Context().Value(key{}))
		seen = append(seen, r.Host+r.URL.RequestURI()+" "+r.PathValue("tag")+" "+r.PathValue("rest")+r.PathValue("user"))
		return nil
	}
	mux := http.NewServeMux()
	mux.HandleFunc("/{tag}/{rest...}", func(w http.ResponseWriter, r *http.Request) {
		r.SetPathValue("user", "not in the pattern")
		if tag := r.Header.Get("X-Tag"); tag != "" {
			r.SetPathValue("tag", tag)
		}
		s.ServeHTTP(w, r)
	})
	for _, r := range []*http.Request{
		request("https://a.example/go/x/y", "X-User", "ann"),
		request("https://a.example/go/x/y"),
		request("https://a.example/go/x/y", "X-Tag", "sql"),
		request("https://b.example/go/x/y"),
		request("https://ann:secret@a.example/go/x/y?token=1"),
	} {
		r.TLS = &tls.ConnectionState{}
		serve(mux, r.WithContext(context.WithValue(r.Context(), key{}, "ann")))
	}
	assert.Equal(t, []string{"a.example/go/x/y go x/y", "a.example/go/x/y sql x/y", "b.example/go/x/y go x/y", "a.example/go/x/y?token=1 go x/y"}, seen)
}

func TestOneLoadForMany(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSite()
		s.during = func(r *http.Request) error {
			time.Sleep(time.Second)
			return r.Context().Err()
		}
		ctx, hangUp := context.WithCancel(t.Context())
		var wg sync.WaitGroup
		wg.Go(func() { serve(s, request("/feed").WithContext(ctx)) })
		synctest.Wait()
		for range 50 {
			wg.Go(func() { assert.Equal(t, http.StatusOK, get(s, "Accept-Encoding", "gzip").Code) })
		}
		synctest.Wait()
		hangUp()
		wg.Wait()
		assert.EqualValues(t, 1, s.loads.Load())
	})
}

func TestLoadThatHangsIsEnded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSite()
		s.during = func(r *http.Request) error {
			<-r.Context().Done()
			return r.Context().Err()
		}
		assert.Equal(t, http.StatusInternalServerError, get(s).Code)

		hang := s.during
		s.during = func(*http.Request) error { return nil }
		get(s)
		s.during = hang
		s.Invalidate()
		start := time.Now()
		assert.Equal(t, "2", s.title(t))
		assert.Equal(t, 5*time.Second, time.Since(start), "the last good copy does not wait for the end")
		assert.Equal(t, "2", s.title(t))
		assert.Equal(t, 5*time.Second, time.Since(start), "nor does a later request wait anew")
		time.Sleep(time.Minute)
	})
}

func TestAbandonedLoadsAreBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSite()
		get(s)
		var running atomic.Int64
		s.OnError = func(_ *http.Request, err error) { t.Error(err) }
		s.during = func(r *http.Request) error {
			running.Add(1)
			defer running.Add(-1)
			select {
			case <-r.Context().Done():
			case <-time.After(time.Second):
			}
			return r.Context().Err()
		}
		gone, hangUp := context.WithCancel(t.Context())
		hangUp()
		for range 2 { // the second time, the places are free again
			s.Invalidate()
			for i := range 100 {
				serve(s, request("/feed?"+time.Now().Format("05.")+strconv.Itoa(i)).WithContext(gone))
			}
			synctest.Wait()
			assert.EqualValues(t, 16, running.Load())
			serve(s, request("/feed").WithContext(gone))
			synctest.Wait()
			assert.EqualValues(t, 17, running.Load(), "a page in the cache is still refreshed")
			assert.Equal(t, http.StatusOK, serve(s, request("/feed?patient")).Code)
			time.Sleep(time.Second)
		}
	})
}

func TestInvalidateDuringLoad(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSite()
		s.during = func(*http.Request) error {
			if s.loads.Load() == 1 {
				time.Sleep(time.Second)
			}
			return nil
		}
		go get(s)
		synctest.Wait()
		s.Invalidate()
		assert.Equal(t, "2", s.title(t))
		time.Sleep(2 * time.Second)
		assert.Equal(t, "2", s.title(t), "the slow, older Load does not replace the newer")
	})
}

func TestLastGoodCopy(t *testing.T) {
	for _, final := range []error{feed.ErrNotFound, feed.ErrGone} {
		s := newSite()
		s.Preview = true
		told := 0
		s.OnError = func(*http.Request, error) { told++ }
		failWith := func(err error) {
			s.during = func(*http.Request) error { return err }
			s.Invalidate()
		}
		get(s)
		get(s, "Sec-Fetch-Dest", "document")
		failWith(errors.New("database is down"))
		assert.Equal(t, "1", s.title(t))
		assert.Equal(t, "no-cache", get(s).Header().Get("Cache-Control"))
		assert.Equal(t, 2, told)
		assert.Equal(t, http.StatusInternalServerError, get(s, "Cookie", "a=b").Code)

		failWith(final)
		assert.Contains(t, []int{404, 410}, get(s).Code)
		failWith(errors.New("database is down"))
		assert.Equal(t, http.StatusInternalServerError, get(s).Code)
		assert.Equal(t, http.StatusInternalServerError, get(s, "Sec-Fetch-Dest", "document").Code)
	}
}

func TestPanicInOnError(t *testing.T) {
	s := newSite()
	s.during = func(*http.Request) error { return errors.New("database is down") }
	s.OnError = func(*http.Request, error) { panic("logger is down") }
	assert.Equal(t, http.StatusInternalServerError, get(s).Code)
}

func TestCacheIsBoundedInBytes(t *testing.T) {
	s := newSite()
	s.CacheBytes = 100 << 10
	url := func(i int) *http.Request { return request("/feed?" + strings.Repeat("x", 10<<10) + strconv.Itoa(i)) }
	for i := range 10 {
		serve(s, url(i))
	}
	serve(s, url(9))
	assert.EqualValues(t, 10, s.loads.Load(), "the latest is kept")
	serve(s, url(0))
	assert.EqualValues(t, 11, s.loads.Load(), "the earliest is not")
}

func TestAFeedCountsTwiceItsSize(t *testing.T) {
	loads := 0
	h := &feed.Handler{Format: feed.JSON, CacheFor: time.Hour, CacheBytes: 2_100_000, Load: func(r *http.Request) (*feed.Channel, error) {
		loads++
		return feed.New(r.URL.RawQuery, "https://site.example/", strings.Repeat("x", 100_000)), nil
	}}
	for i := range 30 {
		serve(h, request("/feed?"+strconv.Itoa(i%10)))
	}
	assert.Equal(t, 10, loads)
}
