package atomicfile

import (
	"os"
	"slices"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Only root can give a file away. Others can change its group, if they are in two.
func TestWriteKeepsOwner(t *testing.T) {
	const name = "feed.xml"
	owner, group := 12345, 23456
	if os.Geteuid() != 0 {
		groups, err := os.Getgroups()
		require.NoError(t, err)
		groups = slices.DeleteFunc(groups, func(g int) bool { return g == os.Getegid() })
		owner, group = os.Geteuid(), append(groups, os.Getegid())[0]
	}
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile(name, []byte("old"), 0o600))
	require.NoError(t, os.Chown(name, owner, group))
	require.NoError(t, os.Chmod(name, 0o640))
	before, err := os.Stat(name)
	require.NoError(t, err)

	require.NoError(t, Write(name, []byte("new"), 0o666))
	assertHolds(t, name, "new")
	after, err := os.Stat(name)
	require.NoError(t, err)
	stat := after.Sys().(*syscall.Stat_t)
	assert.Equal(t, []int{owner, group}, []int{int(stat.Uid), int(stat.Gid)})
	assert.Equal(t, before.Mode(), after.Mode())
	assert.False(t, os.SameFile(before, after), "the file is replaced, not overwritten")
}

func TestWriteFailsIfItCannotKeepOwner(t *testing.T) {
	const name = "feed.xml"
	t.Chdir(t.TempDir())
	require.NoError(t, os.Chmod(".", 0o777))
	require.NoError(t, os.WriteFile(name, []byte("old"), 0o600))
	require.NoError(t, os.Chmod(name, 0o666))

	var err error
	if os.Geteuid() == 0 {
		require.NoError(t, syscall.Seteuid(12345))
		err = Write(name, []byte("new"), 0o666)
		require.NoError(t, syscall.Seteuid(0))
	} else {
		rootOwned, statErr := os.Stat("/")
		require.NoError(t, statErr)
		err = replace(name, []byte("new"), 0o600, rootOwned)
	}
	assert.ErrorIs(t, err, os.ErrPermission)
	assert.ErrorContains(t, err, "write feed.xml: cannot keep its owner")
	assertHolds(t, name, "old")
	entries, err := os.ReadDir(".")
	require.NoError(t, err)
	assert.Len(t, entries, 1, "no temporary file is left")
}
