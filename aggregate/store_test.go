package aggregate_test

import (
	"net/http"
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
	"github.com/feed/feed/aggregate"
	"github.com/feed/feed/internal/feedtest"
)

func stateFile(t *testing.T, dir string) string {
	files, err := filepath.Glob(filepath.Join(dir, "*"))
	require.NoError(t, err)
	require.Len(t, files, 1)
	return files[0]
}

func TestRestart(t *testing.T) {
	w := newWeb(t)
	w.serve("/a", item("1", "undated", 0), item("2", "dated", 1, `<media:content url="https://site.example/v.mp4" medium="video"/>`))
	config := aggregate.Config{Dir: filepath.Join(t.TempDir(), "new", "folder")}
	want := written(t, refreshed(t, config, w.sources("/a")))
	before, err := os.Stat(stateFile(t, config.Dir))
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), before.Mode())
	w.requests()

	a := start(t, config, w.sources("/a"))
	assert.Equal(t, want, written(t, a), "before any request")
	require.NoError(t, a.Refresh(t.Context()))
	assert.Equal(t, want, written(t, a))
	assert.Equal(t, []string{"/a again"}, w.requests())
	after, err := os.Stat(stateFile(t, config.Dir))
	require.NoError(t, err)
	assert.True(t, os.SameFile(before, after), "nothing changed, so nothing was written")

	config.Filter = aggregate.Topic{"dated"}.Match
	assert.Equal(t, []string{"dated"}, titles(start(t, config, w.sources("/a"))), "a new filter applies to what was kept")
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
	t.Parallel()
	w := newWeb(t)
	w.serve("/a", item("1", "undated", 0))
	config := aggregate.Config{Dir: t.TempDir()}
	var runs []*aggregate.Aggregator
	for range 6 {
		runs = append(runs, start(t, config, w.sources("/a")))
	}
	require.NoError(t, runs[0].Refresh(t.Context()))
	time.Sleep(time.Second)

	w.serve("/a", item("1", "undated", 0), item("2", "dated", 1))
	var wg sync.WaitGroup
	for _, a := range runs {
		wg.Go(func() { assert.NoError(t, a.Refresh(t.Context())) })
	}
	wg.Wait()
	for _, a := range append(runs, start(t, config, w.sources("/a"))) {
		assert.Equal(t, written(t, runs[0]), written(t, a), "all agree on when it was first seen")
	}
	stateFile(t, config.Dir)
}

// TestKill runs itself as a process that keeps rewriting a state, and kills it.
func TestKill(t *testing.T) {
	if dir := os.Getenv("FEED_TEST_STATE"); dir != "" {
		a := start(t, aggregate.Config{Dir: dir}, []aggregate.Source{{URL: os.Getenv("FEED_TEST_SOURCE"), AllowPrivate: true}})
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
	}
}

func TestWhatAKillLeavesIsSwept(t *testing.T) {
	dir := t.TempDir()
	left, others := filepath.Join(dir, "."+strings.Repeat("A", 26)+".tmp"), filepath.Join(dir, ".mine.tmp")
	for _, name := range []string{left, others} {
		require.NoError(t, os.WriteFile(name, nil, 0o600))
		require.NoError(t, os.Chtimes(name, time.Time{}, time.Now().Add(-2*time.Hour)))
	}
	start(t, aggregate.Config{Dir: dir}, nil)
	assert.Equal(t, others, stateFile(t, dir))
}

func TestFolderThatFails(t *testing.T) {
	w := newWeb(t)
	w.serve("/a", item("1", "post", 1))
	config := aggregate.Config{Dir: filepath.Join(t.TempDir(), "state")}
	a := start(t, config, w.sources("/a"))
	require.NoError(t, os.Remove(config.Dir))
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
	a := start(t, aggregate.Config{Dir: dir}, []aggregate.Source{{URL: "http://127.0.0.1:18099/feed", AllowPrivate: true}})
	var b strings.Builder
	require.NoError(t, a.Channel().Encode(&b, feed.Atom))
	feedtest.Golden(t, "v1.atom.xml", b.String())
}
