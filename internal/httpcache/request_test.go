package httpcache_test

import (
	"context"
	"crypto/tls"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/feed/feed/internal/httpcache"
)

func TestSharedLoadSeesOnlyTheKey(t *testing.T) {
	s := newSite()
	s.document = func(r *http.Request) httpcache.Document {
		assert.Empty(t, r.Header)
		assert.Nil(t, r.TLS)
		assert.Empty(t, r.RemoteAddr)
		assert.Nil(t, r.URL.User)
		assert.Empty(t, r.FormValue("session"))
		return text(r.Host + r.URL.RequestURI() + " " + r.PathValue("tag") + " " + r.PathValue("user"))
	}
	mux := http.NewServeMux()
	mux.HandleFunc("/{tag}", func(w http.ResponseWriter, r *http.Request) {
		r.TLS, r.Form = &tls.ConnectionState{}, map[string][]string{"session": {"1"}}
		r.SetPathValue("other", "x")
		r.SetPathValue("user", r.Header.Get("X-User")) // not in the pattern
		if tag := r.Header.Get("X-Tag"); tag != "" {
			r.SetPathValue("tag", tag)
		}
		s.Serve(w, r, 0)
	})
	for range 10 {
		for want, r := range map[string]*http.Request{
			"a.example/go go ":     request("https://a.example/go"),
			"a.example/go go ann":  request("https://a.example/go", "X-User", "ann"),
			"a.example/go sql ":    request("https://a.example/go", "X-Tag", "sql"),
			"b.example/go go ":     request("https://b.example/go"),
			"a.example/go?t=1 go ": request("https://ann:secret@a.example/go?t=1"),
		} {
			w := httptest.NewRecorder()
			mux.ServeHTTP(w, r)
			assert.Equal(t, want, w.Body.String())
		}
	}
	assert.EqualValues(t, 5, s.loads.Load())
}

type userKey struct{}

// as returns a request whose context has the user, unless that is "".
func as(user string) *http.Request {
	r := request("/")
	if user == "" {
		return r
	}
	return r.WithContext(context.WithValue(r.Context(), userKey{}, user))
}

func greet(r *http.Request) httpcache.Document {
	user, _ := r.Context().Value(userKey{}).(string)
	return text("hello " + user)
}

func TestContextValueIsNeverShared(t *testing.T) {
	for _, version := range []func(*http.Request) (string, error){nil, everyone} {
		inBubble(t, func(t *testing.T, s *site) {
			s.document, s.Version = greet, version
			for _, user := range []string{"ann", "", "bob", "", "ann"} {
				assert.Equal(t, "hello "+user, s.do(as(user)).Body.String())
			}
			assert.EqualValues(t, 4, s.loads.Load(), "strangers share a page")
			assert.EqualValues(t, 3, s.contextReads.Load())

			time.Sleep(time.Minute)
			for _, user := range []string{"", "ann"} {
				assert.Equal(t, "hello "+user, s.do(as(user)).Body.String())
			}
			s.failWith(errDown)
			assert.Equal(t, http.StatusInternalServerError, s.do(as("ann")).Code)
		})
	}
}

func TestContextValueIsNotSharedWithFollowers(t *testing.T) {
	for _, users := range [][]string{{"ann", "", "bob"}, {"", "ann", ""}} {
		inBubble(t, func(t *testing.T, s *site) {
			s.document, s.during = greet, slowly(time.Second)
			var responses []func() *httptest.ResponseRecorder
			for _, user := range users {
				responses = append(responses, s.start(as(user)))
			}
			for i, response := range responses {
				assert.Equal(t, "hello "+users[i], response().Body.String())
			}
		})
	}
}

func TestUnreadContextValueIsHarmless(t *testing.T) {
	s := newSite()
	s.during = func(r *http.Request) error {
		ctx, cancel := context.WithTimeout(r.Context(), time.Hour) // as database/sql does
		defer cancel()
		return context.Cause(ctx)
	}
	for _, user := range []string{"ann", "bob"} {
		r := as(user)
		ctx, cancel := context.WithCancel(r.Context())
		assert.Equal(t, "1", s.do(r.WithContext(ctx)).Body.String())
		cancel()
	}
}

func TestContextIsReleasedWithTheRequest(t *testing.T) {
	s := newSite()
	var kept context.Context
	s.Audience, s.document = everyone, greet
	s.during = func(r *http.Request) error {
		kept = r.Context()
		return nil
	}
	assert.Equal(t, "hello ann", s.do(as("ann")).Body.String())
	assert.Nil(t, kept.Value(userKey{}))
	assert.Zero(t, s.contextReads.Load())
}
