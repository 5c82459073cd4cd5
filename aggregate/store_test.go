package aggregate_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/aggregate"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/feedtest"
)

// stateFile returns the file of the only source in a folder, which must have no other but the history's.
func stateFile(t *testing.T, dir string) string {
	files, err := filepath.Glob(filepath.Join(dir, "*", "*"))
	require.NoError(t, err)
	files = slices.DeleteFunc(files, func(name string) bool { return strings.HasSuffix(name, "served.v2.gob.gz") })
	require.Len(t, files, 1)
	return files[0]
}

// editState changes the first line of the only file in a folder.
func editState(t *testing.T, dir string, edit func(map[string]any)) {
	name := stateFile(t, dir)
	data, err := os.ReadFile(name)
	require.NoError(t, err)
	rest := bytes.NewReader(data)
	z, err := gzip.NewReader(rest)
	require.NoError(t, err)
	z.Multistream(false)
	line, err := io.ReadAll(z)
	require.NoError(t, err)
	var state map[string]any
	require.NoError(t, json.Unmarshal(line, &state))
	edit(state)

	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	require.NoError(t, errors.Join(json.NewEncoder(w).Encode(state), w.Close()))
	require.NoError(t, os.WriteFile(name, append(b.Bytes(), data[len(data)-rest.Len():]...), 0o600))
}

func TestRestart(t *testing.T) {
	w := newWeb(t)
	w.serve("/a", item("1", "undated", 0),
		item("2", "dated", 1, `<media:content url="https://site.example/v.mp4" medium="video"/>`))
	config := aggregate.Config{Dir: filepath.Join(t.TempDir(), "new", "folder")}
	want := written(t, refreshed(t, config, w.sources("/a")))
	before, err := os.Stat(stateFile(t, config.Dir))
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), before.Mode())
	history := filepath.Join(filepath.Dir(stateFile(t, config.Dir)), "served.v2.gob.gz")
	historyBefore, err := os.Stat(history)
	require.NoError(t, err)
	w.requests()

	a := start(t, config, w.sources("/a"))
	assert.Equal(t, want, written(t, a), "before any request")
	require.NoError(t, a.Refresh(t.Context()))
	assert.Equal(t, want, written(t, a))
	assert.Equal(t, []string{"/a again"}, w.requests())
	after, err := os.Stat(stateFile(t, config.Dir))
	require.NoError(t, err)
	assert.True(t, os.SameFile(before, after), "nothing changed, so nothing was written")
	after, err = os.Stat(history)
	require.NoError(t, err)
	assert.True(t, os.SameFile(historyBefore, after))

	config.Filter = aggregate.Topic{"dated"}.Match
	assert.Equal(t, []string{"dated"}, titles(start(t, config, w.sources("/a"))), "a new filter applies to stored items")
}

func TestDamagedStateIsFetchedAgain(t *testing.T) {
	w := newWeb(t)
	w.serve("/a", item("1", "post", 1))
	config := aggregate.Config{Dir: t.TempDir()}
	refreshed(t, config, w.sources("/a"))
	name := stateFile(t, config.Dir)
	whole, err := os.ReadFile(name)
	require.NoError(t, err)

	for n := range whole {
		flipped := append([]byte(nil), whole...)
		flipped[n] ^= 0x10
		for _, data := range [][]byte{whole[:n], flipped} {
			require.NoError(t, os.WriteFile(name, data, 0o600))
			a := start(t, config, w.sources("/a"))
			if n%40 == 0 {
				require.NoError(t, a.Refresh(t.Context()))
			}
			// Some bits of a gzip header mean nothing.
			if a.Status()[0].Fetched || n%40 == 0 {
				require.Equal(t, []string{"post"}, titles(a), "byte %d", n)
			}
		}
	}
}

func TestTwoRunsAtOnce(t *testing.T) {
	synctest.Test(t, testTwoRunsAtOnce)
}

func testTwoRunsAtOnce(t *testing.T) {
	sleepUntil2025()
	body, sources := rss("a", item("1", "undated", 0)), []aggregate.Source{{File: "a"}}
	config := opening(&body)
	config.Dir = t.TempDir()
	var runs []*aggregate.Aggregator
	for range 6 {
		runs = append(runs, start(t, config, sources))
	}
	require.NoError(t, runs[0].Refresh(t.Context()))
	time.Sleep(time.Second)

	body = rss("a", item("1", "undated", 0), item("2", "dated", 1))
	var wg sync.WaitGroup
	for _, a := range runs {
		wg.Go(func() { assert.NoError(t, a.Refresh(t.Context())) })
	}
	wg.Wait()
	for _, a := range append(runs, start(t, config, sources)) {
		assert.Equal(t, written(t, runs[0]), written(t, a), "all agree on when it was first seen")
	}
	stateFile(t, config.Dir)
}

// TestKill runs itself as a process that keeps rewriting a state, and kills it.
func TestKill(t *testing.T) {
	if dir := os.Getenv("FEED_TEST_STATE"); dir != "" {
		source := aggregate.Source{URL: os.Getenv("FEED_TEST_SOURCE"), AllowPrivate: true}
		a := start(t, aggregate.Config{Dir: dir}, []aggregate.Source{source})
		for range 1000 {
			require.NoError(t, a.Refresh(t.Context()))
		}
		return
	}
	t.Parallel()
	w, dir, asked := newWeb(t), t.TempDir(), make(chan struct{})
	w.handle("/a", func(rw http.ResponseWriter, r *http.Request) {
		select {
		case asked <- struct{}{}:
			document(rss("a", item("1", "post", 1, "<description>"+time.Now().String()+"</description>")))(rw, r)
		case <-r.Context().Done():
		}
	})
	for i := range 12 {
		cmd := exec.Command(os.Args[0], "-test.run=^TestKill$")
		cmd.Env = append(os.Environ(), "FEED_TEST_STATE="+dir, "FEED_TEST_SOURCE="+w.URL+"/a")
		require.NoError(t, cmd.Start())
		<-asked
		<-asked
		<-asked // by now, a whole state has been written
		time.Sleep(time.Duration(i) * 200 * time.Microsecond)
		require.NoError(t, cmd.Process.Kill())
		require.Error(t, cmd.Wait())
		assert.Equal(t, []string{"post"}, titles(start(t, aggregate.Config{Dir: dir}, w.sources("/a"))))
		stateFile(t, dir) // and no temporary file
	}
}

func TestFolderThatFails(t *testing.T) {
	w := newWeb(t)
	w.serve("/a", item("1", "post", 1))
	config := aggregate.Config{Dir: filepath.Join(t.TempDir(), "state")}
	a := start(t, config, w.sources("/a"))
	require.NoError(t, os.RemoveAll(config.Dir))
	require.NoError(t, os.WriteFile(config.Dir, nil, 0o600))
	assert.ErrorContains(t, a.Refresh(t.Context()), "keeping state")
	assert.Equal(t, []string{"post"}, titles(a))
	_, err := aggregate.New(nil, config)
	assert.ErrorContains(t, err, "not a directory")
}

// The folder in testdata was stored by version 1, and must never be rewritten.
func TestVersion1Opens(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("testdata/v1")))
	source := aggregate.Source{URL: "http://127.0.0.1:18099/feed", AllowPrivate: true}
	a := start(t, aggregate.Config{Dir: dir}, []aggregate.Source{source})
	var b strings.Builder
	require.NoError(t, a.Channel().Encode(&b, feed.Atom))
	feedtest.Golden(t, "v1.atom.xml", b.String())
}

// The release at commit 35ed746 stored this folder in two polls, and listed its
// merged feed in v1-many.txt. Neither may ever be rewritten.
func TestReleasedFolderOpens(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("testdata/v1-many")))
	want, err := os.ReadFile("testdata/v1-many.txt")
	require.NoError(t, err)
	var sources []aggregate.Source
	for _, path := range []string{"/blog", "/planet", "/rss/blyesfdjrydq", "/members?token=" + token, "/fails", "/ends"} {
		sources = append(sources, aggregate.Source{URL: "http://127.0.0.1:40881" + path, AllowPrivate: true})
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()

	for range 2 { // as it was stored, and as this release stores it again
		a := start(t, aggregate.Config{Dir: dir}, public(sources))
		var got strings.Builder
		for _, it := range a.Channel().Items {
			fmt.Fprintf(&got, "%s %s %q\n", it.ID, it.Published.Format(time.RFC3339), it.Title)
		}
		assert.Equal(t, string(want), got.String())
		assert.NotRegexp(t, token+"|file:", written(t, a), "stored items are cleaned by today's rules")
		status := a.Status()
		assert.ErrorContains(t, status[4].Err, "500")
		assert.ErrorIs(t, status[5].Err, feedread.ErrGone)
		require.ErrorIs(t, a.Refresh(stopped), context.Canceled) // which saves, and requests nothing
	}
}
