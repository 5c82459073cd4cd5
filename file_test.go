package feed_test

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/feedtest/workload"
)

func TestWriteFile(t *testing.T) {
	dir := t.TempDir()
	name, link := filepath.Join(dir, "feed.xml"), filepath.Join(dir, "link.xml")
	stat := func() os.FileInfo {
		info, err := os.Stat(name)
		require.NoError(t, err)
		return info
	}
	require.NoError(t, notes().WriteFile(name, feed.Atom))
	require.NoError(t, os.Chtimes(name, day(1), day(1)))
	require.NoError(t, os.Chmod(name, 0o640))
	before := stat()

	require.NoError(t, notes().WriteFile(name, feed.Atom))
	require.Error(t, new(feed.Channel).WriteFile(name, feed.Atom))
	assert.Equal(t, before.ModTime(), stat().ModTime(), "an unchanged file is not touched")

	require.NoError(t, os.Symlink(name, link))
	require.NoError(t, fullChannel().WriteFile(link, feed.Atom))
	data, err := os.ReadFile(name)
	require.NoError(t, err)
	assert.Equal(t, encode(t, fullChannel(), feed.Atom), string(data))
	assert.False(t, os.SameFile(before, stat()), "the file is replaced, not rewritten")
	assert.Equal(t, before.Mode(), stat().Mode())

	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Len(t, entries, 2, "no temporary file is left")
}

func TestWriteFileMakesDirectories(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, notes().WriteFile("tags/go/feed.xml", feed.Atom))
	data, err := os.ReadFile("tags/go/feed.xml")
	require.NoError(t, err)
	assert.Equal(t, encode(t, notes(), feed.Atom), string(data))

	const underFile = "tags/go/feed.xml/a/feed.xml"
	assert.ErrorContains(t, notes().WriteFile(underFile, feed.Atom), underFile)
	require.Error(t, new(feed.Channel).WriteFile("untitled/feed.xml", feed.Atom))
	assert.NoDirExists(t, "untitled")
}

func TestWriteFileHoldsBackScheduledItems(t *testing.T) {
	name := filepath.Join(t.TempDir(), "feed.json")
	c := notes(feed.Item{ID: "soon", Published: time.Now().Add(time.Hour)}, feed.Item{ID: "old", Published: day(1)})
	require.NoError(t, c.WriteFile(name, feed.JSON))
	data, err := os.ReadFile(name)
	require.NoError(t, err)
	assert.Equal(t, []string{"old"}, parse(t, string(data)).ids())
}

// BenchmarkFirstBuild writes 200 feeds into an empty directory, side by side or
// each in a directory of its own. It reports the median elapsed time of a build,
// and how many times as fast that is as gorilla/feeds with os.WriteFile.
func BenchmarkFirstBuild(b *testing.B) {
	ours := func(p workload.Pair, name string) error { return p.Channel.WriteFile(name, feed.RSS2) }
	for _, kind := range []workload.Kind{workload.Short, workload.Blog} {
		pairs := slices.Repeat(workload.All(kind), 200/workload.Count)
		for _, layout := range []struct{ name, suffix string }{{"flat", ".xml"}, {"nested", "/feed.xml"}} {
			theirs := func(p workload.Pair, name string) error {
				doc, err := p.Gorilla.ToRss()
				if err == nil && layout.name == "nested" {
					err = os.Mkdir(filepath.Dir(name), 0o777)
				}
				return cmp.Or(err, os.WriteFile(name, []byte(doc), 0o666))
			}
			b.Run(string(kind)+"/"+layout.name, func(b *testing.B) {
				var took [2][]float64
				for b.Loop() {
					for side, write := range []func(workload.Pair, string) error{ours, theirs} {
						dir := b.TempDir()
						runtime.GC()
						start := time.Now()
						for i, p := range pairs {
							require.NoError(b, write(p, dir+"/"+strconv.Itoa(i)+layout.suffix))
						}
						took[side] = append(took[side], float64(time.Since(start)))
						require.NoError(b, os.RemoveAll(dir))
					}
				}
				median := func(s []float64) float64 { return slices.Sorted(slices.Values(s))[len(s)/2] }
				b.ReportMetric(median(took[0]), "ns/op")
				b.ReportMetric(median(took[1]), "gorilla-ns/op")
				b.ReportMetric(median(took[1])/median(took[0]), "x-gorilla")
			})
		}
	}
}
