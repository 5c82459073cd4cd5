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
// The test fails on any other miss, and on a pattern that matches none.
var limits = []struct{ pattern, reason string }{
	// No bytes suit every reader.
	{"*/newsboat/two-encodings/audio", "newsboat takes the last audio file, and others the first"},
	{"rss[12]/*/markup-description/description", "it is escaped for feedparser, which reads HTML here"},
	{"rss[12]/feedparser/tags-in-title/title", "feedparser guesses that it is HTML, and others do not"},
	{"rss2/newsboat/microblog/title", "a made-up title would be shown twice by microblog readers"},
	{"rss2/podcastparser/microblog/*", "it drops an item with no title and no file, which is no episode"},
	{"atom/sfeed/three-authors/authors", "sfeed shows one author; joining them would lose their links"},
	{"atom*/*/html-description/description", "it ignores type=html, without which the markup is lost"},

	// The reader does not look where the format has the field.
	{"atom/podcastparser/*/body", "it shows no summary, which only episodes repeat as content"},
	{"rss1/*/*/audio", "no reader knows enc:enclosure"},
	{"rss1/*/*/files", "no reader knows enc:enclosure"},
	{"rss1/gofeed/*/image", "it does not look inside an XML literal"},
	{"rss1/gofeed/*/id", "it ignores rdf:about"},
	{"rss1/sfeed/*/id", "it ignores rdf:about"},
	{"rss1/sfeed/tags/tags", "it ignores dc:subject"},
	{"atom03/*/tags/tags", "it ignores dc:subject"},
	{"atom03/*/three-authors/authors", "Atom 0.3 allows one author, and the rest are contributors"},
	{"atom03/newsboat/*/date", "it reads only the dates of Atom 1.0"},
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
		assert.Less(t, len(misses), before, "%s is no longer a limit", limit.pattern)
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
