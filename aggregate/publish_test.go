package aggregate

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestLoadNeedsNoLockOfAMerge(t *testing.T) {
	a, err := New([]Source{{File: "a"}}, Config{Open: func(string) (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader("<rss><channel><item><title>Post</title></item></channel></rss>")), nil
	}})
	require.NoError(t, err)
	require.NoError(t, a.Refresh(t.Context()))

	a.mu.Lock()
	defer a.mu.Unlock()
	a.publisher.building.Lock()
	defer a.publisher.building.Unlock()
	a.changes++
	c, err := a.Load(nil)
	require.NoError(t, err)
	assert.Len(t, c.Items, 1)
}
