package dbtest

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/examples/internal/exampletest"
	"github.com/feed/feed/examples/internal/testdb"
	"github.com/feed/feed/feedcheck"
	"github.com/feed/feed/internal/feedtest"
	"github.com/feed/feed/internal/feedtest/judge"
)

func TestAwkwardRows(t *testing.T) {
	script, err := os.ReadFile(feedtest.Shared(t, "cases/awkward.sql"))
	require.NoError(t, err)
	db := testdb.Open(t, "sqlite", testdb.SQLite(t), string(script))
	load := func(r *http.Request) (*feed.Channel, error) {
		ch := feed.New("Awkward", "https://blog.example/", "")
		return ch, ch.AddQuery(r.Context(), db, `
			SELECT guid, title, link, summary AS summary_html, body AS content_html,
				author, email AS author_email, published, updated, tags
			FROM posts ORDER BY n`)
	}
	fetch := func(f feed.Format) string {
		h := &feed.Handler{Format: f, Load: load}
		assert.NoError(t, feedcheck.Handler(t.Context(), h, "https://blog.example/feed", nil).Err(), f)
		server := httptest.NewServer(h)
		defer server.Close()
		resp := exampletest.Get(t, server.URL)
		require.Equal(t, http.StatusOK, resp.Status)
		assert.NotContains(t, resp.Body, "2099", "the scheduled post leaves no trace")
		for _, want := range []string{
			"https://blog.example/p/caf%C3%A9%2010?a=1", "https://blog.example/i/cat2.png 2x",
			"Ctl title", "esc[0m nul end", "caf\uFFFD",
		} {
			assert.Contains(t, resp.Body, want, f)
		}
		return resp.Body
	}
	assertDistinct := func(entries []judge.Entry) {
		ids := map[string]bool{}
		for _, e := range entries {
			ids[e.ID] = true
		}
		assert.Len(t, entries, 10)
		assert.Len(t, ids, 10)
		assert.NotContains(t, ids, "")
	}

	var doc struct{ Items []judge.Entry }
	require.NoError(t, json.Unmarshal([]byte(fetch(feed.JSON)), &doc))
	assertDistinct(doc.Items)

	var files []string
	for _, f := range []feed.Format{feed.RSS1, feed.Atom, feed.RSS2, feed.Atom03} {
		name := filepath.Join(t.TempDir(), f.String()+".xml")
		require.NoError(t, os.WriteFile(name, []byte(fetch(f)), 0o666))
		files = append(files, name)
	}
	judge.XML(t, files...)
	judge.RDF(t, files[0])
	judge.Atom(t, files[1])
	for _, read := range judge.Read(t, files...) {
		assertDistinct(read.Entries)
	}
}
