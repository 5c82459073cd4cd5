package atomicfile

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func assertHolds(t *testing.T, name, want string) {
	t.Helper()
	data, err := os.ReadFile(name)
	require.NoError(t, err)
	assert.Equal(t, want, string(data))
}

func TestWriteThroughDanglingLinks(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.MkdirAll("releases/1", 0o777))
	target, err := filepath.Abs("releases/feed.xml")
	require.NoError(t, err)
	links := map[string]string{"current": "releases/1", "releases/1/feed.xml": "../next", "releases/next": target}
	for link, to := range links {
		require.NoError(t, os.Symlink(to, link))
	}

	for _, text := range []string{"created", "replaced"} {
		require.NoError(t, Write("current/feed.xml", []byte(text), 0o666))
		assertHolds(t, target, text)
	}
	for link, want := range links {
		got, err := os.Readlink(link)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
}

func TestWriteLeavesBrokenLinks(t *testing.T) {
	t.Chdir(t.TempDir())
	for link, to := range map[string]string{"loop": "loop", "lost": "no/such/folder"} {
		require.NoError(t, os.Symlink(to, link))
		assert.ErrorContains(t, Write(link, []byte("new"), 0o666), link)
		_, err := os.Readlink(link)
		assert.NoError(t, err)
	}
}
