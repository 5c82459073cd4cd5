package atomicfile

import (
	"os"
	"strconv"
	"sync"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestWriteRemovesAbandonedFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile(".mine.tmp", nil, 0o666))
	f, unlock, err := createTemp("", 0o600)
	require.NoError(t, err)
	require.NoError(t, f.Close())

	require.NoError(t, Write("feed.xml", []byte("1"), 0o666))
	assert.FileExists(t, f.Name(), "its writer is alive")
	unlock()
	require.NoError(t, Write("feed.xml", []byte("2"), 0o666))
	assert.NoFileExists(t, f.Name())
	assert.FileExists(t, ".mine.tmp")
}

func TestWritersDoNotSweepEachOther(t *testing.T) {
	t.Chdir(t.TempDir())
	var writers sync.WaitGroup
	for w := range 8 {
		writers.Go(func() {
			for i := range 25 {
				assert.NoError(t, Write(strconv.Itoa(w), []byte(strconv.Itoa(i)), 0o666))
			}
		})
	}
	writers.Wait()
	entries, err := os.ReadDir(".")
	require.NoError(t, err)
	assert.Len(t, entries, 8)
}

// A limit on the size of files makes a write fail part of the way, as a full disk does.
func TestFailedWriteNamesTheCallersFile(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, Publish("old.xml", []byte("old")))
	var limit syscall.Rlimit
	require.NoError(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: limit.Max}))
	large := make([]byte, 2<<20)
	replaced, created := Publish("old.xml", large), Publish("new.xml", large)
	require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))

	assert.EqualError(t, replaced, "write old.xml: file too large")
	assert.EqualError(t, created, "write new.xml: file too large")
	assert.ErrorIs(t, created, syscall.EFBIG)
	assertHolds(t, "old.xml", "old")
	entries, err := os.ReadDir(".")
	require.NoError(t, err)
	assert.Len(t, entries, 1)
}
