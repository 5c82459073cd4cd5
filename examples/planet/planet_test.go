package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed/examples/internal/exampletest"
	"github.com/feed/feed/feedcheck"
	"github.com/feed/feed/internal/feedtest/judge"
)

func TestMain(m *testing.M) { exampletest.Main(m, main) }

// awaitEntries polls a planet until its feed has n entries, and returns it.
func awaitEntries(t *testing.T, url string, n int) (body string) {
	for i := 0; i < 3000 && strings.Count(body, "<entry>") != n; i++ {
		time.Sleep(10 * time.Millisecond)
		body = exampletest.Get(t, url+"/").Body
	}
	require.Equal(t, n, strings.Count(body, "<entry>"))
	return body
}

func TestPlanet(t *testing.T) {
	url, _ := exampletest.Start(t)
	body := awaitEntries(t, url, 6)
	assert.NotContains(t, body, "track()")
	assert.Contains(t, exampletest.Get(t, url+"/", "Sec-Fetch-Dest", "document").Body, "Gopher Notes")
	assert.Contains(t, exampletest.Get(t, url+"/sites/oven/2").Body, "Dense, dark")
	for _, path := range []string{"/atom.xml", "/feed.xml", "/feed.json"} {
		report := feedcheck.URL(t.Context(), url+path, &feedcheck.Options{AllowPrivate: true})
		assert.NoError(t, report.Err(), path)
	}

	list := filepath.Join(t.TempDir(), "list.opml")
	opml := `<opml><head><title>Mine</title></head><body><outline xmlUrl="` + url + `/feed.json"/></body></opml>`
	require.NoError(t, os.WriteFile(list, []byte(opml), 0o666))
	second, _ := exampletest.Start(t, "-opml", list, "-allow-private", "-match", "go")
	assert.Contains(t, awaitEntries(t, second, 2), "<title>Mine</title>")

	file := filepath.Join(t.TempDir(), "atom.xml")
	require.NoError(t, os.WriteFile(file, []byte(body), 0o666))
	judge.Atom(t, file)
	assert.Equal(t, "A cloudy week", judge.Read(t, file)[0].Entries[0].Title)
}
