package feed_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
)

func TestHubFetchesTheFeed(t *testing.T) {
	c := notes()
	h := &feed.Handler{Format: feed.Atom, Load: serving(c), Audience: feed.Everyone, CacheFor: time.Hour}
	publisher := httptest.NewServer(h)
	defer publisher.Close()

	var links []string
	var body []byte
	hub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		assert.Equal(t, "publish", r.PostFormValue("hub.mode"))
		if resp, err := http.Get(r.PostFormValue("hub.url")); assert.NoError(t, err) {
			defer resp.Body.Close()
			links = resp.Header["Link"]
			body, _ = io.ReadAll(resp.Body)
		}
		w.WriteHeader(http.StatusNoContent)
	}))
	defer hub.Close()

	c.Self, c.Hubs = publisher.URL+"/feed?a=1&b=>\r\n", []string{hub.URL}
	require.NoError(t, c.NotifyHubs(t.Context(), nil))
	c.Add(feed.Item{Title: "New"})
	h.Invalidate()
	require.NoError(t, c.NotifyHubs(t.Context(), nil))
	assert.Equal(t, "New", parse(t, string(body)).value("entry/title"))
	self := publisher.URL + "/feed?a=1&b=%3E"
	assert.Equal(t, []string{"<" + hub.URL + `>; rel="hub"`, "<" + self + `>; rel="self"`}, links)
}

func TestErrorPerHub(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	mux := http.NewServeMux()
	mux.HandleFunc("/good", func(http.ResponseWriter, *http.Request) {})
	mux.Handle("/moved", http.RedirectHandler("/good?key=SECRET", http.StatusMovedPermanently))
	hubs := httptest.NewServer(mux)
	defer hubs.Close()

	c := notes()
	c.Hubs = []string{hubs.URL + "/missing?key=SECRET", hubs.URL + "/good", hubs.URL + "/moved", "http://"}
	require.ErrorContains(t, c.NotifyHubs(ctx, hubs.Client()), "Self")

	c.Self = "feed.xml"
	err := c.NotifyHubs(ctx, hubs.Client())
	var failed []string
	for _, err := range err.(interface{ Unwrap() []error }).Unwrap() {
		hubErr, ok := errors.AsType[*feed.HubError](err)
		require.True(t, ok)
		failed = append(failed, hubErr.Hub)
	}
	assert.Equal(t, []string{c.Hubs[0], c.Hubs[2], c.Hubs[3]}, failed)
	assert.NotContains(t, err.Error(), "SECRET")
	assert.ErrorContains(t, err, "404 Not Found")
	assert.ErrorContains(t, err, "it has moved to "+hubs.URL+"/good")

	cancel()
	assert.ErrorIs(t, c.NotifyHubs(ctx, hubs.Client()), context.Canceled)
}

type silentHub struct{}

func (silentHub) RoundTrip(r *http.Request) (*http.Response, error) {
	<-r.Context().Done()
	return nil, r.Context().Err()
}

func TestHubTimeOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := notes()
		c.Self, c.Hubs = "feed.xml", []string{"/a", "/b"}
		start := time.Now()
		assert.ErrorIs(t, c.NotifyHubs(t.Context(), &http.Client{Transport: silentHub{}}), context.DeadlineExceeded)
		assert.Equal(t, 10*time.Second, time.Since(start))
	})
}

func TestHubsInLinksAreNotified(t *testing.T) {
	topics := make(chan string, 2)
	hub := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		topics <- r.PostFormValue("hub.url")
	}))
	defer hub.Close()
	c := notes()
	c.Hubs, c.Links = []string{""}, []feed.Link{{Rel: "hub", URL: hub.URL}, {Rel: "self", URL: "/feed"}}
	require.NoError(t, c.NotifyHubs(t.Context(), nil))
	require.Len(t, topics, 1)
	assert.Equal(t, "https://example.com/feed", <-topics)
}
