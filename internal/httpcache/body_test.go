package httpcache_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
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
	doc.Body, doc.Lists = append(doc.Body, ']'), [][]int{cuts}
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
		s.Audience = nil // even if nothing is reused
		s.serveText(strings.Repeat("word ", 20_000))
		holds, copies := make(chan *byte), map[*byte]bool{}
		for i := range 5 {
			client := &stalledClient{holds: holds, resume: t.Context().Done()}
			go s.Serve(client, request("/?"+strconv.Itoa(i), "Accept-Encoding", coding), 0)
			copies[<-holds] = true
		}
		assert.Len(t, copies, 1)
	}
}
