package browsertest

import (
	"context"
	"image"
	"image/color"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/feedtest"
)

// visit opens a page in Chromium, and returns its DOM and a picture of it.
func visit(t *testing.T, url string, flags ...string) (dom string, picture image.Image) {
	program, dir := feedtest.Program(t, "chromium"), t.TempDir()
	shot := filepath.Join(dir, "page.png")
	flags = append(flags, "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--hide-scrollbars",
		"--disable-background-networking", "--disable-component-update", "--disable-sync",
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
		"--user-data-dir="+dir, "--screenshot="+shot, "--dump-dom")
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox") // it will not start as root otherwise
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	out, err := exec.CommandContext(ctx, program, append(flags, url)...).Output()
	require.NoError(t, err)

	f, err := os.Open(shot)
	require.NoError(t, err)
	defer f.Close()
	picture, err = png.Decode(f)
	require.NoError(t, err)
	return string(out), picture
}

func brightness(c color.Color) int { return int(color.GrayModel.Convert(c).(color.Gray).Y) }

func TestPreview(t *testing.T) {
	const markup = `"><script>document.title="ran"</script><img src="/injected">`
	var fetched sync.Map
	mux := http.NewServeMux()
	mux.HandleFunc("/", func(_ http.ResponseWriter, r *http.Request) { fetched.Store(r.URL.Path, r.Referer()) })
	load := func(r *http.Request) (*feed.Channel, error) {
		return feed.New("Notes "+markup, "http://"+r.Host, markup).Add(feed.Item{
			Title: markup, Link: "javascript:alert(1)", Image: "/cover.png", Authors: []feed.Person{{Name: markup}},
			Content:    feed.HTML("<p>Words" + markup + "</p>" + strings.Repeat("long", 50)),
			Enclosures: []feed.Enclosure{{URL: "/episode.mp3"}},
		}), nil
	}
	mux.Handle("/feed.xml", &feed.Handler{Format: feed.RSS2, Preview: true, Load: load})
	server := httptest.NewServer(mux)
	defer server.Close()

	dom, light := visit(t, server.URL+"/feed.xml?token=1", "--window-size=1000,700")
	assert.Contains(t, dom, "<code>"+server.URL+"/feed.xml?token=1</code>")
	assert.Contains(t, dom, "<audio controls")
	assert.Contains(t, dom, `&gt;&lt;script&gt;document.title="ran"`)
	assert.NotRegexp(t, `<script|<title>ran|javascript:`, dom)
	assert.Greater(t, brightness(light.At(2, 2)), 230)

	_, dark := visit(t, server.URL+"/feed.xml", "--window-size=500,800", "--blink-settings=preferredColorScheme=0")
	margin := dark.Bounds().Dx() - 5
	for y := range dark.Bounds().Dy() {
		require.Less(t, brightness(dark.At(margin, y)), 30, "on a narrow, dark screen, something runs off the edge")
	}

	referrer, shown := fetched.Load("/cover.png")
	assert.True(t, shown)
	assert.Empty(t, referrer)
	for _, path := range []string{"/injected", "/episode.mp3"} {
		_, ok := fetched.Load(path)
		assert.False(t, ok, path)
	}
}

func TestStylesheet(t *testing.T) {
	ch := feed.New("Notes", "https://example.com/", "").Add(feed.Item{Title: "Rye bread"})
	ch.Extensions = []feed.Extension{feed.Element{
		Space: feed.Namespace{Prefix: "h", URI: "http://www.w3.org/1999/xhtml"},
		Name:  "script", Text: `document.documentElement.setAttribute("r" + "an", "yes")`,
	}}
	mux := http.NewServeMux()
	mux.HandleFunc("/feed.css", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/css")
		_, _ = w.Write([]byte(":root { background: black }"))
	})
	load := func(*http.Request) (*feed.Channel, error) { return ch, nil }
	mux.Handle("/feed.xml", &feed.Handler{Format: feed.RSS2, Load: load})
	server := httptest.NewUnstartedServer(mux)
	ch.Link, ch.Stylesheet = "http://"+server.Listener.Addr().String(), "/feed.css"
	server.Start()
	defer server.Close()

	dom, picture := visit(t, server.URL+"/feed.xml")
	assert.Zero(t, brightness(picture.At(300, 300)))
	assert.Contains(t, dom, "<title>Rye bread</title>")
	assert.Contains(t, dom, "setAttribute")
	assert.NotContains(t, dom, `ran="yes"`)
}
