package main

import (
	"encoding/json"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed/examples/internal/exampletest"
	"github.com/feed/feed/examples/internal/testdb"
	"github.com/feed/feed/internal/feedtest"
	"github.com/feed/feed/internal/feedtest/judge"
)

func TestMain(m *testing.M) { exampletest.Main(m, main) }

func TestEveryLinkWorks(t *testing.T) {
	url, _ := exampletest.Start(t, "-items", "7")
	home := exampletest.Get(t, url+"/").Body
	assert.Contains(t, home, `<link rel="alternate" type="application/feed+json" href="`+url+`/feed.json"`)

	links := regexp.MustCompile(`<a href="(/[^"]+)"`).FindAllStringSubmatch(home, -1)
	require.Len(t, links, 5+3+1, "the formats, the tags and the list")
	var files []string
	for _, link := range links {
		resp := exampletest.Get(t, url+link[1])
		require.Equal(t, http.StatusOK, resp.Status, link[1])
		if strings.Contains(resp.Header.Get("Content-Type"), "+xml") {
			files = append(files, filepath.Join(t.TempDir(), "feed.xml"))
			require.NoError(t, os.WriteFile(files[len(files)-1], []byte(resp.Body), 0o666))
		}
	}
	for path, status := range map[string]int{"/posts/7": 200, "/posts/8": 404, "/posts/x": 404, "/tags/none/feed.xml": 404, "/feed.xml?before=x": 404} {
		assert.Equal(t, status, exampletest.Get(t, url+path).Status, path)
	}

	var counts []int
	for _, f := range judge.Read(t, files...) {
		counts = append(counts, len(f.Entries))
	}
	assert.Equal(t, []int{7, 7, 7, 7, 5, 3, 2}, counts)
}

func TestPages(t *testing.T) {
	for name, source := range map[string]func(testing.TB) string{"sqlite": testdb.SQLite, "postgres": testdb.Postgres} {
		t.Run(name, func(t *testing.T) {
			db := source(t)
			_, stop := exampletest.Start(t, "-items", "25", "-db", db)
			stop()
			url, _ := exampletest.Start(t, "-page", "10", "-db", db) // the posts are already there
			var ids []string
			for next := url + "/feed.json"; next != ""; {
				var page struct {
					Next  string `json:"next_url"`
					Items []struct{ ID string }
				}
				require.NoError(t, json.Unmarshal([]byte(exampletest.Get(t, next).Body), &page))
				for _, it := range page.Items {
					ids = append(ids, it.ID)
				}
				next = page.Next
			}
			assert.Equal(t, "25 24 23 22 21 20 19 18 17 16 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1", strings.Join(ids, " "))
		})
	}
}

func TestNewsboatSubscribes(t *testing.T) {
	program, dir := feedtest.Program(t, "newsboat"), t.TempDir()
	url, _ := exampletest.Start(t, "-items", "5")
	newsboat := func(args ...string) string {
		cmd := exec.Command(program, append([]string{"-u", "urls", "-c", "cache.db", "-C", os.DevNull}, args...)...)
		cmd.Dir, cmd.Env = dir, []string{"HOME=" + dir, "LANG=C.UTF-8"}
		out, err := cmd.CombinedOutput()
		require.NoError(t, err, string(out))
		return string(out)
	}
	require.NoError(t, os.WriteFile(filepath.Join(dir, "feeds.opml"), []byte(exampletest.Get(t, url+"/feeds.opml").Body), 0o666))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "urls"), nil, 0o666))
	newsboat("-i", "feeds.opml")
	newsboat("-x", "reload")

	// Newsboat keeps one copy of an ID: the posts come once by number, from
	// RSS 2.0, and once by UUID, from the formats that need an IRI.
	var titles, posts int
	cache := testdb.Open(t, "sqlite", filepath.Join(dir, "cache.db"))
	require.NoError(t, cache.QueryRow(`SELECT count(DISTINCT title), count(*) FROM rss_item WHERE title LIKE '%(no. _)'`).Scan(&titles, &posts))
	assert.Equal(t, 5, titles)
	assert.Equal(t, 10, posts)
}
