package servetest

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/felixge/httpsnoop"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/examples/internal/exampletest"
	"github.com/feed/feed/examples/internal/testdb"
	"github.com/feed/feed/internal/feedtest"
)

// history has the posts in a feed at each poll, with a * on those that are
// edited, and the status that the poll should get if the reader takes deltas.
var history = []struct {
	posts  string
	status int
}{
	{"2 1", 200},
	{"3 2 1", 226},
	{"4 3 2", 226},
	{"4 3 2", 304},
	{"4 3* 2", 226},
	{"4 3*", 226},
	{"6 5 4* 3*", 226},
}

var everyPost = []string{"1", "2", "3*", "4*", "5", "6"}

// serveHistory serves the next state of the feed to each request, and checks
// at the end of the test that each got its status.
func serveHistory(t *testing.T, f feed.Format, getsDeltas bool) (url string) {
	var polls atomic.Int64
	h := &feed.Handler{Format: f, Deltas: true, Load: func(*http.Request) (*feed.Channel, error) {
		ch := feed.New("Notes", "https://example.com/", "")
		ch.IDPrefix = "tag:example.com,2026:post/"
		for title := range strings.FieldsSeq(history[polls.Add(1)-1].posts) {
			id := strings.TrimSuffix(title, "*")
			day, _ := strconv.Atoi(id)
			ch.Add(feed.Item{
				ID: id, Title: title, Link: "/" + id, Published: time.Date(2025, 6, day, 0, 0, 0, 0, time.UTC),
				Content: feed.Plain(strings.Repeat(title+" ", 8000)),
			})
		}
		return ch, nil
	}}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		want := history[polls.Load()]
		if !getsDeltas && want.status == http.StatusIMUsed {
			want.status = http.StatusOK
		}
		assert.Equal(t, want.status, httpsnoop.CaptureMetrics(h, w, r).Code, want.posts)
	}))
	t.Cleanup(func() {
		server.Close()
		assert.EqualValues(t, len(history), polls.Load())
	})
	return server.URL
}

func eachXMLFormat(t *testing.T, getsDeltas bool, test func(t *testing.T, url string)) {
	for _, f := range []feed.Format{feed.RSS1, feed.RSS2, feed.Atom03, feed.Atom} {
		t.Run(f.String(), func(t *testing.T) { test(t, serveHistory(t, f, getsDeltas)) })
	}
}

func TestNewsboatGetsWholeFeeds(t *testing.T) {
	feedtest.Program(t, "newsboat")
	eachXMLFormat(t, false, func(t *testing.T, url string) {
		dir := t.TempDir()
		require.NoError(t, os.WriteFile(filepath.Join(dir, "urls"), []byte(url+"\n"), 0o666))
		for range history {
			exampletest.Newsboat(t, dir, "-x", "reload")
		}
		var titles string
		cache := testdb.Open(t, "sqlite", filepath.Join(dir, "cache.db"))
		require.NoError(t, cache.QueryRow(`SELECT string_agg(title, ' ' ORDER BY title) FROM rss_item`).Scan(&titles))
		assert.Equal(t, everyPost, strings.Fields(titles))
	})
}

const follow = `
import feedparser, json, sys
titles, etag = {}, None
for _ in range(int(sys.argv[2])):
    d = feedparser.parse(sys.argv[1], etag=etag)
    assert not d.bozo, d.bozo_exception
    etag = d.etag
    titles.update((e.id, e.title) for e in d.entries)
json.dump(sorted(titles.values()), sys.stdout)
`

func TestFeedparserFollowsDeltas(t *testing.T) {
	python := feedtest.Python(t, "feedparser")
	eachXMLFormat(t, true, func(t *testing.T, url string) {
		cmd := exec.Command(python, "-c", follow, url, strconv.Itoa(len(history)))
		cmd.Env, cmd.Stderr = []string{"LANG=C.UTF-8"}, t.Output()
		out, err := cmd.Output()
		require.NoError(t, err)
		var titles []string
		require.NoError(t, json.Unmarshal(out, &titles))
		assert.Equal(t, everyPost, titles)
	})
}
