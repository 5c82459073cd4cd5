package aggregate_test

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"html"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/feed/feed"
	"github.com/feed/feed/aggregate"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// A web is a loopback server of feeds, which logs its requests. The path "*" stands for any other.
type web struct {
	*httptest.Server
	mu       sync.Mutex
	handlers map[string]http.HandlerFunc
	log      []string
}

func newWeb(tb testing.TB) *web {
	w := &web{handlers: map[string]http.HandlerFunc{}}
	w.Server = httptest.NewServer(http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
		w.mu.Lock()
		h := w.handlers[r.URL.Path]
		if h == nil {
			h = w.handlers["*"]
		}
		w.log = append(w.log, r.URL.Path+strings.Repeat(" again", len(r.Header["If-None-Match"])))
		w.mu.Unlock()
		h(rw, r)
	}))
	tb.Cleanup(w.Close)
	return w
}

// inMemory is a transport that needs no network, so it works at any address and under synctest.
type inMemory func(*http.Request) (*http.Response, error)

func (f inMemory) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

// respond returns what a handler answers.
func respond(h http.HandlerFunc, r *http.Request) (*http.Response, error) {
	w := httptest.NewRecorder()
	h(w, r)
	return w.Result(), nil
}

func (w *web) handle(path string, h http.HandlerFunc) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.handlers[path] = h
}

// serve serves an RSS feed, titled by its path, with the given XML in its channel.
func (w *web) serve(path string, inner ...string) {
	w.handle(path, document(rss(path, inner...)))
}

const siteLink = "https://site.example/"

func rss(title string, inner ...string) string {
	return `<rss version="2.0" xmlns:media="http://search.yahoo.com/mrss/" xmlns:x="urn:x:x"
		xmlns:atom="http://www.w3.org/2005/Atom" xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd"
		xmlns:podcast="https://podcastindex.org/namespace/1.0"><channel><title>` + strings.Trim(title, "/") +
		`</title><link>` + siteLink + `</link>` + strings.Join(inner, "") + `</channel></rss>`
}

func document(body string) http.HandlerFunc {
	etag := fmt.Sprintf(`"%x"`, crc32.ChecksumIEEE([]byte(body)))
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("ETag", etag)
		if r.Header.Get("If-None-Match") == etag {
			w.WriteHeader(http.StatusNotModified)
			return
		}
		w.Header().Set("Content-Type", "application/xml")
		fmt.Fprint(w, body)
	}
}

func status(code int, header ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		if len(header) > 0 {
			w.Header().Set(header[0], header[1])
		}
		w.WriteHeader(code)
	}
}

// requests returns and forgets what was asked for; "again" marks a conditional request.
func (w *web) requests() (log []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	log, w.log = w.log, nil
	return log
}

// item returns an item. Its day is one of March 2024, or zero for none.
func item(guid, title string, day int, more ...string) string {
	if day > 0 {
		more = append(more, fmt.Sprintf("<pubDate>%d Mar 2024 10:00:00 GMT</pubDate>", day))
	}
	return `<item><guid isPermaLink="false">` + guid + "</guid><title>" + title + "</title>" +
		strings.Join(more, "") + "</item>"
}

func pubDate(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return "<pubDate>" + feed.FormatRFC822(t) + "</pubDate>"
}

func link(url string) string { return "<link>" + url + "</link>" }

func (w *web) sources(paths ...string) (sources []aggregate.Source) {
	for _, path := range paths {
		sources = append(sources, aggregate.Source{URL: w.URL + path, AllowPrivate: true})
	}
	return sources
}

func start(tb testing.TB, config aggregate.Config, sources []aggregate.Source) *aggregate.Aggregator {
	config.Channel = *feed.New("Planet", cmp.Or(config.Channel.Link, "https://planet.example/"), "")
	a, err := aggregate.New(sources, config)
	require.NoError(tb, err)
	return a
}

func refreshed(tb testing.TB, config aggregate.Config, sources []aggregate.Source) *aggregate.Aggregator {
	a := start(tb, config, sources)
	require.NoError(tb, a.Refresh(tb.Context()))
	return a
}

// refreshedFrom is like refreshed, but the transport answers all requests.
func refreshedFrom(
	tb testing.TB, t inMemory, config aggregate.Config, sources []aggregate.Source,
) *aggregate.Aggregator {
	a := start(tb, config, sources)
	a.UseTransport(t)
	require.NoError(tb, a.Refresh(tb.Context()))
	return a
}

// sleepUntil2025 moves synctest's clock past the dates that item gives.
func sleepUntil2025() { time.Sleep(time.Until(time.Date(2025, 1, 1, 0, 0, 0, 0, time.UTC))) }

func titles(a *aggregate.Aggregator) (list []string) {
	for _, it := range a.Channel().Items {
		list = append(list, it.Title)
	}
	return list
}

func idsByTitle(a *aggregate.Aggregator) map[string]string {
	ids := map[string]string{}
	for _, it := range a.Channel().Items {
		ids[it.Title] = it.ID
	}
	return ids
}

// written returns the merged feed in every format.
func written(tb testing.TB, a *aggregate.Aggregator) string {
	var b strings.Builder
	for f := feed.RSS1; f <= feed.JSON; f++ {
		require.NoError(tb, a.Channel().Encode(&b, f))
	}
	return b.String()
}

// codes returns the codes of a source's problems.
func codes(s aggregate.Status) (list []string) {
	for _, p := range s.Problems {
		list = append(list, p.Code)
	}
	return list
}

const token = "f3a9c1d7e5b24680aa17"

func enclosure(url string) string {
	return `<enclosure url="` + html.EscapeString(url) + `" type="audio/mpeg"/>`
}

// public marks the sources as Public.
func public(sources []aggregate.Source) []aggregate.Source {
	for i := range sources {
		sources[i].Public = true
	}
	return sources
}

// opening returns a Config in which every File is the given document.
func opening(document *string) aggregate.Config {
	return aggregate.Config{Open: func(string) (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader(*document)), nil
	}}
}
