package atomicfile

import (
	"crypto/rand"
	"os"
	"strconv"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestWriteRemovesAbandonedFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	abandoned, oldRetry := "."+rand.Text()+firstSuffix, "."+rand.Text()+retrySuffix
	kept := []string{".mine.tmp", "." + rand.Text() + retrySuffix, ownPrefix + rand.Text() + firstSuffix}
	for _, text := range []string{"created", "replaced"} {
		for _, name := range append(kept, abandoned, oldRetry) {
			require.NoError(t, os.WriteFile(name, nil, 0o666))
		}
		require.NoError(t, os.Chtimes(oldRetry, time.Time{}, time.Now().Add(-2*time.Hour)))
		require.NoError(t, Publish("feed.xml", []byte(text)))
		assert.NoFileExists(t, abandoned)
		assert.NoFileExists(t, oldRetry)
		for _, name := range kept {
			assert.FileExists(t, name)
		}
	}
}

func TestWriteOutlastsAnotherProcessesSweeps(t *testing.T) {
	t.Chdir(t.TempDir())
	tries := 0
	require.NoError(t, writeVia("feed.xml", []byte("new"), 0o666, func(*os.File) error {
		defer func(own string) { ownPrefix = own }(ownPrefix)
		ownPrefix = ".another"
		tries++
		Sweep(".")
		return nil
	}))
	assert.Equal(t, 2, tries)
	assertHolds(t, "feed.xml", "new")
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
