package sanitizetest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/examples/internal/testdb"
	"github.com/feed/feed/internal/feedtest"
	"github.com/feed/feed/sanitize"
)

// TestColumn runs the recipe in docs/sanitizing.md.
func TestColumn(t *testing.T) {
	db := testdb.Open(t, "sqlite", testdb.SQLite(t),
		`CREATE TABLE comments (id INTEGER, title TEXT, body TEXT, created_at TEXT)`,
		`INSERT INTO comments VALUES
			(2, 'Re: Rye', '<p onclick="evil()">See <a href="/t/7">this<script>evil()</script>', '2024-03-02'),
			(1, 'Deleted', NULL, '2024-03-01')`)
	ctx, ch := t.Context(), feed.New("Comments", "https://example.com/", "What readers say")

	scanner := feed.Scanner{Columns: map[string]func(*feed.Item, string) error{
		"body": func(it *feed.Item, html string) error {
			it.Content = sanitize.HTML(html)
			return nil
		},
	}}
	err := ch.AddAll(scanner.Query(ctx, db, `SELECT id, title, body, created_at FROM comments ORDER BY id DESC`))

	feedtest.SourceHas(t, "sql_test.go", feedtest.CodeBlock(t, "docs/sanitizing.md", "## A SQL column", "go"))
	require.NoError(t, err)
	require.Len(t, ch.Items, 2)
	assert.True(t, ch.Items[1].Content.IsZero())
	var doc strings.Builder
	require.NoError(t, ch.Encode(&doc, feed.RSS2))
	assert.Contains(t, doc.String(), `<p>See <a href="https://example.com/t/7" rel="nofollow">this</a></p>`)
	assert.NotContains(t, doc.String(), "evil")
}
