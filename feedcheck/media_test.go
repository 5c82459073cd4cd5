package feedcheck

import (
	"bytes"
	"fmt"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// showWith returns a podcast with its artwork and episodes at the given URLs.
func showWith(artwork string, files ...string) string {
	var items []string
	for i, url := range files {
		items = append(items, post(fmt.Sprint(i), -1-i)+`<enclosure url="`+url+`" type="audio/mpeg" length="9"/>`)
	}
	return rss(`<itunes:image href="`+artwork+`"/><itunes:category text="Technology"/>`, items...)
}

// mediaProblems returns the severity, code and path of each problem with a file.
func mediaProblems(r *Report) string {
	var list []string
	for _, p := range r.Problems {
		kind, _, _ := strings.Cut(p.Code, "-")
		if p.Code != "media-type" && (kind == "media" || kind == "artwork" || p.Code == "bad-chapters") {
			list = append(list, fmt.Sprint(p.Severity, " ", p.Code, " ", p.Path))
		}
	}
	return strings.Join(list, ", ")
}

func serveFile(contentType, content string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", contentType)
		http.ServeContent(w, r, "", time.Time{}, strings.NewReader(content))
	}
}

// serveShow serves a podcast whose URLs are all on the host that was asked.
func serveShow(paths ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		respond(w, r, strings.ReplaceAll(showWith("/a.png", paths...), "https://example.com", "http://"+r.Host))
	}
}

func servePicture(format string, width, height int) http.HandlerFunc {
	var b bytes.Buffer
	picture := image.NewGray(image.Rect(0, 0, width, height))
	switch format { // a Buffer does not fail
	case "png":
		_ = (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&b, picture)
	case "jpeg":
		_ = jpeg.Encode(&b, picture, nil)
	case "gif":
		_ = gif.Encode(&b, picture, nil)
	}
	return serveFile("image/"+format, b.String())
}

var (
	goodAudio   = serveFile("audio/mpeg", "123456789")
	goodArtwork = sync.OnceValue(func() http.HandlerFunc { return servePicture("png", 1400, 1400) })
)

func checkShow(t *testing.T, artwork, audio http.Handler) string {
	mux := http.NewServeMux()
	mux.Handle("/feed.xml", serveShow("/1.mp3"))
	mux.Handle("/a.png", artwork)
	mux.Handle("/1.mp3", audio)
	mux.Handle("/cdn.mp3", goodAudio)
	got := mediaProblems(Handler(t.Context(), mux, "/feed.xml", &Options{Media: true}))
	served := URL(t.Context(), startServer(t, mux)+"/feed.xml", &Options{Media: true, AllowPrivate: true})
	assert.Equal(t, got, mediaProblems(served), "through a socket")
	return got
}

func withoutHEAD(h http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodHead {
			w.WriteHeader(http.StatusMethodNotAllowed)
			return
		}
		h.ServeHTTP(w, r)
	})
}

func TestEnclosures(t *testing.T) {
	const at = " Items[0].Enclosures[0]"
	noRanges := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.Header.Del("Range")
		goodAudio(w, r)
	})
	for name, c := range map[string]struct {
		h    http.Handler
		want string
	}{
		"good":         {goodAudio, ""},
		"redirected":   {http.RedirectHandler("/cdn.mp3", http.StatusFound), ""},
		"type alias":   {serveFile("Audio/MP3; x=y", "123456789"), ""},
		"missing":      {http.NotFoundHandler(), "error media-unreachable" + at},
		"a web page":   {serveFile("text/html", "Sign in"), "error media-unreachable" + at},
		"HTML as MP3":  {serveFile("audio/mpeg", "<html>404"), "error media-content" + at},
		"XML as MP3":   {serveFile("audio/mpeg", "<?xml ver"), "error media-content" + at},
		"a tagged MP3": {serveFile("audio/mpeg", "ID3\x04\x00\x00\x00\x00\x00"), ""},
		"no HEAD":      {withoutHEAD(goodAudio), "error media-head" + at},
		"no ranges":    {noRanges, "error media-range" + at},
		"wrong size":   {serveFile("audio/mpeg", "1234"), "warning media-size" + at},
		"wrong type":   {serveFile("application/octet-stream", "123456789"), "warning media-content-type" + at},
	} {
		assert.Equal(t, c.want, checkShow(t, goodArtwork(), c.h), name)
	}
}

func TestArtwork(t *testing.T) {
	for name, c := range map[string]struct {
		h    http.Handler
		want string
	}{
		"largest":    {servePicture("png", 3000, 3000), ""},
		"too small":  {servePicture("jpeg", 1399, 1399), "error artwork-size Show.Image"},
		"too large":  {servePicture("png", 3001, 3001), "error artwork-size Show.Image"},
		"not square": {servePicture("png", 1400, 1401), "error artwork-size Show.Image"},
		"GIF":        {servePicture("gif", 9, 9), "error artwork-format Show.Image"},
		"damaged":    {serveFile("image/png", "\x89PNG\r\n\x1a\n"), "error artwork-format Show.Image"},
		"missing":    {http.NotFoundHandler(), "error media-unreachable Show.Image"},
		"no HEAD":    {withoutHEAD(goodArtwork()), "error media-head Show.Image"},
	} {
		assert.Equal(t, c.want, checkShow(t, c.h, goodAudio), name)
	}
}

func TestOtherFiles(t *testing.T) {
	const (
		vtt      = "\ufeffWEBVTT\n\n00:00.000 --> 00:01.000\nHello"
		page     = "<!DOCTYPE html><title>Not found</title>"
		atText   = " Items[0].Episode.Transcripts[0]"
		chapters = "warning bad-chapters Items[0].Episode.Chapters"
	)
	for _, c := range []struct{ path, content, want string }{
		{"/1.vtt", vtt, ""},
		{"/1.vtt", "", "warning media-unreachable" + atText},
		{"/1.vtt", page, "warning media-content" + atText},
		{"/1.vtt", "1\n00:00:00,000 --> 00:00:01,000", "warning media-content" + atText},
		{"/1.json", "", "warning media-unreachable Items[0].Episode.Chapters"},
		{"/1.json", `{"chapters": [{"startTime": 0},]}`, chapters},
		{"/1.json", `{"chapters": [{"startTime": "0:00"}]}`, chapters},
		{"/1.json", `{"chapters": [{"title": "A"}]}`, chapters},
		{"/1.json", `{"chapters": [{"startTime": 61}]}`, chapters},
		{"/1.json", `{"version": "1.2.0"}`, chapters},
		{"/new", "", "error media-unreachable Show.NewFeedURL"},
		{"/new", page, "error media-content Show.NewFeedURL"},
	} {
		const space = ` xmlns="https://podcastindex.org/namespace/1.0"`
		files := map[string]string{
			"/1.vtt": vtt, "/1.json": `{"chapters": [{"startTime": 0}, {"startTime": 59.5}]}`, "/new": rss(""),
			"/feed.xml": rss(`<itunes:category text="Arts"/><itunes:new-feed-url>/new</itunes:new-feed-url>`,
				post("a", -1)+`<enclosure url="urn:x:cover" type="image/png" length="9"/>`+
					`<enclosure url="/1.mp3" type="audio/mpeg" length="9"/>`+
					`<itunes:duration>1:00</itunes:duration><transcript`+space+` url="/1.vtt" type="text/vtt"/>`+
					`<chapters`+space+` url="/1.json" type="application/json+chapters"/>`),
		}
		files[c.path] = c.content
		mux := http.NewServeMux()
		mux.Handle("/1.mp3", goodAudio)
		for path, content := range files {
			if content != "" {
				mux.Handle(path, serveFile("text/plain", content))
			}
		}
		// The handler answers for example.com, which is the only host in the feed.
		report := Handler(t.Context(), mux, "/feed.xml", &Options{Media: true})
		assert.Equal(t, c.want, mediaProblems(report), c.content)
	}
}

func TestMediaAtPrivateAddressIsNotRequested(t *testing.T) {
	site := startServer(t, http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a request came") }))
	show := showWith(site+"/a.png", site+"/1.mp3")
	const want = "error media-private Show.Image, error media-private Items[0].Enclosures[0]"
	opts := &Options{Media: true}
	assert.Equal(t, want, mediaProblems(Document(strings.NewReader(show), opts)))
	assert.Equal(t, want, mediaProblems(Handler(t.Context(), serveFile("text/xml", show), "/feed.xml", opts)))
	assert.Empty(t, mediaProblems(Document(strings.NewReader(show), &Options{AllowPrivate: true})))
}

func TestMediaConcurrencyAndProgress(t *testing.T) {
	var files []string
	for i := range 40 {
		files = append(files, fmt.Sprintf("/%d.mp3", i%20))
	}
	synctest.Test(t, func(t *testing.T) {
		var requests atomic.Int64
		mux := http.NewServeMux()
		mux.Handle("/feed.xml", serveShow(files...))
		mux.Handle("/a.png", goodArtwork())
		mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
			requests.Add(1)
			time.Sleep(time.Second)
			goodAudio(w, r)
		})
		var steps []int
		start := time.Now()
		report := Handler(t.Context(), mux, "/feed.xml", &Options{Media: true, Progress: func(done, total int) {
			assert.Equal(t, 21, total)
			steps = append(steps, done)
		}})
		assert.Empty(t, mediaProblems(report))
		assert.EqualValues(t, 40, requests.Load(), "two for each distinct file")
		assert.Equal(t, 8*time.Second, time.Since(start), "20 files of two seconds, six at a time")
		require.Len(t, steps, 22)
		assert.IsIncreasing(t, steps)
	})
}
