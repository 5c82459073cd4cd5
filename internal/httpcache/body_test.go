package httpcache_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed/internal/httpcache"
)

// list returns a document such as "head[a,b]".
func list(head string, entries ...string) httpcache.Document {
	doc := text(head + "[")
	cuts := []int{len(doc.Body)}
	for i, entry := range entries {
		if i > 0 {
			entry = "," + entry
		}
		doc.Body = append(doc.Body, entry...)
		cuts = append(cuts, len(doc.Body))
	}
	doc.Body, doc.Lists, doc.Divisible = append(doc.Body, ']'), [][]int{cuts}, true
	return doc
}

func (s *site) serveList(entries ...string) {
	s.document = func(r *http.Request) httpcache.Document { return list(r.URL.RawQuery, entries...) }
	s.Invalidate()
}

// decoded returns a response's body, without its content coding.
func decoded(t *testing.T, w *httptest.ResponseRecorder) string {
	require.Equal(t, strconv.Itoa(w.Body.Len()), w.Header().Get("Content-Length"))
	if w.Header().Get("Content-Encoding") == "" {
		return w.Body.String()
	}
	z, err := gzip.NewReader(bytes.NewReader(w.Body.Bytes()))
	require.NoError(t, err)
	z.Multistream(false)
	data, err := io.ReadAll(z)
	require.NoError(t, err)
	return string(data)
}

func TestGzipOfAnySize(t *testing.T) {
	s := newSite()
	for _, n := range []int{0, 1, 5000, 100_000} {
		s.serveList(strings.Repeat("word ", n), "end")
		w := s.do(request("/?head", "Accept-Encoding", "gzip"))
		assert.Equal(t, "gzip", w.Header().Get("Content-Encoding"))
		assert.Equal(t, "head["+strings.Repeat("word ", n)+",end]", decoded(t, w))
	}
}

// A stalledClient blocks in the write of a large chunk, after passing on its address.
type stalledClient struct {
	httptest.ResponseRecorder
	holds  chan<- *byte
	resume <-chan struct{}
}

func (c *stalledClient) Write(p []byte) (int, error) {
	if len(p) > 100 {
		c.holds <- &p[0]
		<-c.resume
	}
	return len(p), nil
}

func TestStalledClientsShareOneCopy(t *testing.T) {
	for _, coding := range []string{"identity", "gzip"} {
		s := newSite()
		s.MaxBytes = 1 // even of what the cache has no room for
		s.serveList(strings.Repeat("word ", 20_000))
		holds, copies := make(chan *byte), map[*byte]bool{}
		for i := range 5 {
			client := &stalledClient{holds: holds, resume: t.Context().Done()}
			go s.Serve(client, request("/?"+strconv.Itoa(i), "Accept-Encoding", coding), 0)
			copies[<-holds] = true
			runtime.GC()
		}
		assert.Len(t, copies, 1)
	}
}

func TestDelta(t *testing.T) {
	for _, who := range [][]string{{"X-Any", ""}, {"Cookie", "a=b"}, {"Accept-Encoding", "gzip"}} {
		s := newSite()
		s.Deltas = true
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
	s.Deltas, s.Audience = true, byUser
	s.serveList("a")
	etag := s.get().Header().Get("ETag")
	s.serveList("b", "a")
	asking := func(url string, header ...string) *http.Request {
		return request(url, append(header, "A-IM", "feed", "If-None-Match", etag)...)
	}
	require.Equal(t, "[b]", s.do(asking("/")).Body.String())
	for name, r := range map[string]*http.Request{
		"no A-IM":          request("/", "If-None-Match", etag),
		"refused":          request("/", "If-None-Match", etag, "A-IM", "feed;q=0"),
		"unknown ETag":     request("/", "If-None-Match", `"other"`, "A-IM", "feed"),
		"another URL":      asking("/other"),
		"another audience": asking("/", "X-User", "ann"),
		"through a CDN":    asking("/", "CDN-Loop", "cdn.example"),
	} {
		w := s.do(r)
		assert.Equal(t, http.StatusOK, w.Code, name)
		assert.Equal(t, "[b,a]", w.Body.String(), name)
	}

	for i := range 1100 {
		s.serveList(strconv.Itoa(i), "a")
		s.get()
	}
	assert.Equal(t, "[1099,a]", s.do(asking("/")).Body.String(), "old versions count towards MaxBytes")
}
