package atomicfile

import (
	"os"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestWriteKeepsOwner(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can make a file that another user owns")
	}
	const name, owner, group, stranger = "feed.xml", 12345, 23456, 34567
	t.Chdir(t.TempDir())
	require.NoError(t, os.Chmod(".", 0o777))
	require.NoError(t, os.WriteFile(name, []byte("old"), 0o600))
	require.NoError(t, os.Chown(name, owner, group))

	for _, test := range []struct {
		name     string
		user     int
		mode     os.FileMode
		err      error
		replaced bool
		want     string
	}{
		{"by root", 0, 0o640, nil, true, "by root"},
		{"in place", stranger, 0o666, nil, false, "in place"},
		{"refused", stranger, 0o644, os.ErrPermission, false, "in place"},
	} {
		require.NoError(t, os.Chmod(name, test.mode))
		before, err := os.Stat(name)
		require.NoError(t, err)

		require.NoError(t, syscall.Seteuid(test.user))
		err = Write(name, []byte(test.name), 0o666)
		require.NoError(t, syscall.Seteuid(0))
		assert.ErrorIs(t, err, test.err, test.name)

		assertHolds(t, name, test.want)
		after, err := os.Stat(name)
		require.NoError(t, err)
		stat := after.Sys().(*syscall.Stat_t)
		assert.Equal(t, []uint32{owner, group}, []uint32{stat.Uid, stat.Gid}, test.name)
		assert.Equal(t, test.mode, after.Mode(), test.name)
		assert.Equal(t, test.replaced, !os.SameFile(before, after), test.name)
		entries, err := os.ReadDir(".")
		require.NoError(t, err)
		assert.Len(t, entries, 1, "no temporary file is left")
	}
}
