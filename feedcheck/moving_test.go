package feedcheck_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed/feedcheck"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/feedtest"
)

func moveFeed(ctx context.Context, client *feedread.Client, oldURL, newURL, name string) error {
	old, err := client.Fetch(ctx, oldURL, feedread.Validators{}) // client is a feedread.Client
	if err != nil {
		return err
	}
	moved, err := client.Move(ctx, old, feedread.MoveOptions{Self: newURL})
	if err != nil {
		return err
	}
	if err := feedcheck.Diff(old.Result, moved).Err(); err != nil {
		return err
	}
	return moved.Channel.WriteFile(name, moved.Format)
}

func TestMovingAsTheManualSays(t *testing.T) {
	feedtest.SourceHas(t, "moving_test.go", feedtest.CodeBlock(t, "docs/moving.md", "in Go", "go"))

	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		next := fmt.Sprintf(`<atom:link rel="next" href="http://%s/2"/>`, r.Host)
		_, _ = io.WriteString(w, feedtest.RSS(next, feedtest.Post(r.URL.Path[1:], -4000)))
	}))
	defer server.Close()
	name := filepath.Join(t.TempDir(), "feed.xml")
	client := &feedread.Client{AllowPrivate: true}
	require.NoError(t, moveFeed(t.Context(), client, server.URL+"/1", "https://new.example/feed", name))

	written, err := os.ReadFile(name)
	require.NoError(t, err)
	assert.Contains(t, string(written), "https://example.com/2")
	assert.NotContains(t, string(written), server.URL)
}
