package httpcache_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/feed/feed/internal/httpcache"
)

type userKey struct{}

// signedIn returns a request that tells who is asking in each of the usual ways.
func signedIn(user string) *http.Request {
	r := request("/", "Cookie", "c="+user, "Authorization", "a="+user, "X-Api-Key", "k="+user)
	return r.WithContext(context.WithValue(r.Context(), userKey{}, "v="+user))
}

func echo(r *http.Request) string {
	h := r.Header
	return h.Get("Cookie") + h.Get("Authorization") + h.Get("X-Api-Key") + r.Context().Value(userKey{}).(string)
}

func TestAudienceDecidesWhatIsSeenAndReused(t *testing.T) {
	always := func(name string) func(*http.Request) (string, error) {
		return func(*http.Request) (string, error) { return name, nil }
	}
	const ann, bob = "c=anna=annk=annv=ann", "c=boba=bobk=bobv=bob"
	for name, test := range map[string]struct {
		audience                 func(*http.Request) (string, error)
		first, second, directive string
	}{
		"nil":      {nil, ann, bob, "private, no-cache"},
		"empty":    {always(""), ann, bob, "private, no-cache"},
		"public":   {everyone, "k=annv=ann", "k=annv=ann", "max-age=60"},
		"one name": {always("members"), ann, ann, "private, no-cache"},
		"two names": {
			func(r *http.Request) (string, error) { return r.Header.Get("Cookie"), nil },
			ann, bob, "private, no-cache",
		},
	} {
		inBubble(t, func(t *testing.T, s *site) {
			s.Audience = test.audience
			s.document = func(r *http.Request) httpcache.Document { return text(echo(r)) }
			s.Version = func(r *http.Request) (string, error) {
				assert.Contains(t, []string{test.first, test.second}, echo(r), name)
				return "1", nil
			}
			r := signedIn("ann")
			w := s.do(r)
			assert.Equal(t, test.first, w.Body.String(), name)
			assert.Equal(t, test.directive, w.Header().Get("Cache-Control"), name)
			assert.Equal(t, ann, echo(r), "the caller's request is unchanged")
			assert.Equal(t, test.second, s.do(signedIn("bob")).Body.String(), name)
		})
	}
}

func TestPublicLoadSeesNoCredentialsWithoutALifetime(t *testing.T) {
	s := newSite()
	s.Lifetime = 0
	s.document = func(r *http.Request) httpcache.Document { return text(echo(r)) }
	assert.Equal(t, "k=annv=ann", s.do(signedIn("ann")).Body.String())
}

func TestNoAudienceStillHasValidators(t *testing.T) {
	s := newSite()
	s.Audience = nil
	s.serveText("same")
	header := s.get().Header()
	assert.Equal(t, http.StatusNotModified, s.get("If-None-Match", header.Get("ETag")).Code)
	assert.Equal(t, http.StatusNotModified, s.get("If-Modified-Since", header.Get("Last-Modified")).Code)
	assert.EqualValues(t, 3, s.loads.Load())
	s.failWith(errDown)
	assert.Equal(t, http.StatusInternalServerError, s.get().Code)
}

func TestKeyHasHostAndURL(t *testing.T) {
	s := newSite()
	s.document = func(r *http.Request) httpcache.Document { return text(r.Host + r.URL.RequestURI()) }
	h := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.URL.Path += r.Header.Get("X-Rewrite")
		s.Serve(w, r, 0)
	})
	for range 2 {
		for want, r := range map[string]*http.Request{
			"a.example/go":     request("https://a.example/go"),
			"a.example/go/x":   request("https://a.example/go", "X-Rewrite", "/x"),
			"b.example/go":     request("https://b.example/go"),
			"a.example/go?t=1": request("https://a.example/go?t=1"),
		} {
			w := httptest.NewRecorder()
			h.ServeHTTP(w, r)
			assert.Equal(t, want, w.Body.String())
		}
	}
	assert.EqualValues(t, 4, s.loads.Load())
}
