package atomicfile

import (
	"os"
	"strconv"
	"sync"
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
