package feed_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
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
	assert.ErrorContains(t, notes().WriteFile(filepath.Join(dir, "no", "feed.xml"), feed.Atom), "feed.xml")
}

func TestWriteFileHoldsBackScheduledItems(t *testing.T) {
	name := filepath.Join(t.TempDir(), "feed.json")
	c := notes(feed.Item{ID: "soon", Published: time.Now().Add(time.Hour)}, feed.Item{ID: "old", Published: day(1)})
	require.NoError(t, c.WriteFile(name, feed.JSON))
	data, err := os.ReadFile(name)
	require.NoError(t, err)
	assert.Equal(t, []string{"old"}, parse(t, string(data)).ids())
}
