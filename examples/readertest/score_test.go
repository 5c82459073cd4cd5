package readertest

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gorilla/feeds"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
)

// limits lists what readers get wrong, by patterns of format/reader/site/field.
// The test fails on any other miss, and if a pattern matches more or fewer.
var limits = []struct {
	misses          int
	pattern, reason string
}{
	// No bytes suit every reader.
	{4, "*/newsboat/two-encodings/audio", "newsboat takes the last audio file, and others the first"},
	{3, "rss[12]/*/markup-description/description", "it is escaped for feedparser, which reads HTML"},
	{2, "rss[12]/feedparser/tags-in-title/title", "only feedparser guesses that it is HTML"},
	{2, "rss2/newsboat/microblog/title", "microblog readers would show a made-up title twice"},
	{1, "atom/sfeed/three-authors/authors", "sfeed shows one; joining them would lose their links"},
	{3, "atom*/*/html-description/description", "it ignores type=html, which keeps the markup"},

	// An empty title would suit this reader, but validators warn of it on every item.
	{8, "rss2/podcastparser/microblog/*", "it drops an item with no title element and no file"},

	// The reader does not look where the format has the field.
	{3, "atom/podcastparser/*/body", "it shows no summary, which only episodes repeat as content"},
	{11, "rss1/*/*/audio", "no reader knows enc:enclosure"},
	{12, "rss1/*/*/files", "no reader knows enc:enclosure"},
	{2, "rss1/gofeed/*/image", "it does not look inside an XML literal"},
	{50, "rss1/gofeed/*/id", "it ignores rdf:about"},
	{50, "rss1/sfeed/*/id", "it ignores rdf:about"},
	{1, "rss1/sfeed/tags/tags", "it ignores dc:subject"},
	{2, "atom03/*/tags/tags", "it ignores dc:subject"},
	{4, "atom03/*/three-authors/authors", "Atom 0.3 has one author, and the rest are contributors"},
	{50, "atom03/newsboat/*/date", "it reads only the dates of Atom 1.0"},
}

var gorillaWriters = map[feed.Format]func(*feeds.Feed, io.Writer) error{
	feed.RSS2: (*feeds.Feed).WriteRss,
	feed.Atom: (*feeds.Feed).WriteAtom,
	feed.JSON: (*feeds.Feed).WriteJSON,
}

// writeAll writes a file for each site, and returns their names.
func writeAll(t *testing.T, all []site, write func(site, io.Writer) error) (files []string) {
	dir := t.TempDir()
	for _, s := range all {
		var b bytes.Buffer
		require.NoError(t, write(s, &b), s.name)
		files = append(files, filepath.Join(dir, s.name))
		require.NoError(t, os.WriteFile(filepath.Join(dir, s.name), b.Bytes(), 0o666))
	}
	return files
}

// judgeAll has every reader of a format read the files. Each verdict's field is
// a whole path: format/reader/site/field.
func judgeAll(t *testing.T, f feed.Format, all []site, files []string) (verdicts []verdict) {
	for _, r := range readers {
		if !slices.Contains(r.formats, f) {
			continue
		}
		fields := strings.Fields("title link body body-links date " + r.fields)
		views := r.read(t, files)
		require.Len(t, views, len(all), r.name)
		for i, s := range all {
			for _, v := range judge(s.Channel, views[i]) {
				if slices.Contains(fields, v.field) {
					v.field = path.Join(f.String(), r.name, s.name, v.field)
					verdicts = append(verdicts, v)
				}
			}
		}
	}
	return verdicts
}

func countRight(verdicts []verdict) (n int) {
	for _, v := range verdicts {
		if v.isRight {
			n++
		}
	}
	return n
}

func TestReaders(t *testing.T) {
	all := sites()
	var misses []verdict
	score := fmt.Sprintf("%d channels\nformat  fields  feed  gorilla  only gorilla\n", len(all))
	for _, f := range allFormats {
		ours := judgeAll(t, f, all, writeAll(t, all,
			func(s site, w io.Writer) error { return s.Encode(w, f) }))
		score += fmt.Sprintf("%-6v  %6d  %4d", f, len(ours), countRight(ours))
		if write := gorillaWriters[f]; write != nil {
			theirs := judgeAll(t, f, all, writeAll(t, all,
				func(s site, w io.Writer) error { return write(toGorilla(s.Channel), w) }))
			ahead := 0
			for i, v := range ours {
				if theirs[i].isRight && !v.isRight {
					ahead++
					t.Log("only gorilla/feeds is right in", v.field)
				}
			}
			score += fmt.Sprintf("  %7d  %12d", countRight(theirs), ahead)
		}
		score += "\n"
		misses = append(misses, slices.DeleteFunc(ours, func(v verdict) bool { return v.isRight })...)
	}
	t.Log(score)

	for _, limit := range limits {
		before := len(misses)
		misses = slices.DeleteFunc(misses, func(v verdict) bool {
			isMatch, err := path.Match(limit.pattern, v.field)
			require.NoError(t, err)
			return isMatch
		})
		t.Logf("%2d %s: %s", before-len(misses), limit.pattern, limit.reason)
		assert.Equal(t, limit.misses, before-len(misses), limit.pattern)
	}
	for _, v := range misses {
		t.Errorf("%s: the reader shows %q", v.field, v.shown)
	}
}

func TestBareKeysCollideInNewsboat(t *testing.T) {
	two := sites()[:2] // each has the keys 1 to 3
	count := func() (n int) {
		write := func(s site, w io.Writer) error { return s.Encode(w, feed.RSS2) }
		for _, v := range readNewsboat(t, writeAll(t, two, write)) {
			n += len(v.Posts)
		}
		return n
	}
	assert.Equal(t, 6, count())
	two[0].IDPrefix, two[1].IDPrefix = "", ""
	assert.Equal(t, 3, count())
}
