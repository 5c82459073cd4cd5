package readertest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/mmcdole/gofeed"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/examples/internal/exampletest"
	"github.com/feed/feed/examples/internal/testdb"
	"github.com/feed/feed/internal/feedtest"
)

// A view is what a reader has made of one feed. Its titles, description and
// bodies are HTML, so what a reader takes for plain text is escaped.
type view struct {
	Title, Description string
	Posts              []post
}

type post struct {
	ID, Title, Link, Body string
	Date                  int64
	Authors               string
	Tags                  []string
	Files                 []string // of a reader that offers only one file, that one
	Image                 string
}

// A reader is a program or a library that reads feeds.
type reader struct {
	name    string
	formats []feed.Format
	fields  string // those that it can show, besides titles, links, bodies and dates
	read    func(t *testing.T, files []string) []view
}

var (
	xmlFormats = []feed.Format{feed.RSS2, feed.Atom, feed.RSS1, feed.Atom03}
	allFormats = []feed.Format{feed.RSS2, feed.Atom, feed.JSON, feed.RSS1, feed.Atom03}
)

var readers = []reader{
	{"newsboat", xmlFormats, "feed-title id authors audio", readNewsboat},
	{"sfeed", xmlFormats, "id authors tags audio", readSfeed},
	{"feedparser", xmlFormats, "feed-title description id authors tags files image",
		readPython("feedparser")},
	{"podcastparser", xmlFormats[:2], "feed-title description id files image",
		readPython("podcastparser")},
	{"gofeed", allFormats, "feed-title description id authors tags files image", readGofeed},
}

func fromText(s string) string { return strings.ReplaceAll(html.EscapeString(s), "\n", "<br>") }

// readNewsboat subscribes to all the files at once, as a person would, so
// that items of different feeds can overwrite each other.
func readNewsboat(t *testing.T, files []string) []view {
	dir := t.TempDir()
	urls := "file://" + strings.Join(files, "\nfile://") + "\n"
	require.NoError(t, os.WriteFile(filepath.Join(dir, "urls"), []byte(urls), 0o666))
	exampletest.Newsboat(t, dir, "-x", "reload")

	cache := testdb.Open(t, "sqlite", filepath.Join(dir, "cache.db"))
	views := make([]view, len(files))
	for i, file := range files {
		v, url := &views[i], "file://"+file
		row := cache.QueryRow(`SELECT title FROM rss_feed WHERE rssurl = ?`, url)
		require.NoError(t, row.Scan(&v.Title), file)
		v.Title = fromText(v.Title)
		rows, err := cache.Query(`SELECT guid, title, url, content, pubDate, author,
			coalesce(enclosure_url, '') FROM rss_item WHERE feedurl = ?`, url)
		require.NoError(t, err)
		for rows.Next() {
			p := post{Files: []string{""}}
			err := rows.Scan(&p.ID, &p.Title, &p.Link, &p.Body, &p.Date, &p.Authors, &p.Files[0])
			require.NoError(t, err)
			p.Title = fromText(p.Title)
			v.Posts = append(v.Posts, p)
		}
		require.NoError(t, rows.Err())
	}
	return views
}

func readSfeed(t *testing.T, files []string) []view {
	program := feedtest.Program(t, "sfeed")
	unescape := strings.NewReplacer(`\\`, `\`, `\n`, "\n", `\t`, "\t")
	views := make([]view, len(files))
	for i, file := range files {
		cmd := exec.Command(program) // it reads one feed, and starts in a millisecond
		cmd.Stdin = bytes.NewReader(readFile(t, file))
		out, err := cmd.Output()
		require.NoError(t, err)
		for line := range strings.Lines(string(out)) {
			column := strings.Split(strings.TrimSuffix(line, "\n"), "\t") // see sfeed(5)
			p := post{
				Title: fromText(column[1]), Link: column[2], Body: unescape.Replace(column[3]),
				ID: column[5], Authors: column[6], Files: column[7:8],
				Tags: strings.Split(column[8], "|"),
			}
			p.Date, _ = strconv.ParseInt(column[0], 10, 64) // empty if there is none
			if column[4] == "plain" {
				p.Body = fromText(p.Body)
			}
			views[i].Posts = append(views[i].Posts, p)
		}
	}
	return views
}

func readPython(module string) func(*testing.T, []string) []view {
	var python string
	return func(t *testing.T, files []string) (views []view) {
		if python == "" {
			python = feedtest.Python(t, module)
		}
		cmd := exec.Command(python, append([]string{"testdata/read.py", module}, files...)...)
		cmd.Env, cmd.Stderr = []string{"LANG=C.UTF-8", "TZ=UTC"}, t.Output()
		out, err := cmd.Output()
		require.NoError(t, err)
		require.NoError(t, json.Unmarshal(out, &views))
		return views
	}
}

// readGofeed takes titles and the description for text, and bodies for HTML,
// as programs must, since gofeed does not say which they are.
func readGofeed(t *testing.T, files []string) (views []view) {
	for _, file := range files {
		f, err := gofeed.NewParser().Parse(bytes.NewReader(readFile(t, file)))
		require.NoError(t, err, file)
		v := view{Title: fromText(f.Title), Description: fromText(f.Description)}
		for _, it := range f.Items {
			v.Posts = append(v.Posts, gofeedPost(it))
		}
		views = append(views, v)
	}
	return views
}

func gofeedPost(it *gofeed.Item) post {
	p := post{
		ID: it.GUID, Title: fromText(it.Title), Link: it.Link,
		Body: cmp.Or(it.Content, it.Description), Tags: it.Categories,
	}
	if date := cmp.Or(it.PublishedParsed, it.UpdatedParsed); date != nil {
		p.Date = date.Unix()
	}
	for _, a := range it.Authors {
		p.Authors += a.Name + ", "
	}
	for _, e := range it.Enclosures {
		p.Files = append(p.Files, e.URL)
	}
	media := it.Extensions["media"]
	for _, e := range media["content"] {
		p.Files = append(p.Files, e.Attrs["url"])
	}
	if it.Image != nil {
		p.Image = it.Image.URL
	} else if thumbnails := media["thumbnail"]; len(thumbnails) > 0 {
		p.Image = thumbnails[0].Attrs["url"]
	}
	return p
}

func readFile(t *testing.T, name string) []byte {
	data, err := os.ReadFile(name)
	require.NoError(t, err)
	return data
}
