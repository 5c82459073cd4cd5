package feed_test

import (
	"cmp"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/feedtest/judge"
)

func goldenFiles(channels []string, formats ...feed.Format) (files []string) {
	for _, f := range formats {
		for _, name := range channels {
			files = append(files, filepath.Join("testdata", goldenName(name, f)))
		}
	}
	return files
}

var allGolden = []string{"minimal", "full", "awkward"}

func TestXMLLint(t *testing.T) {
	judge.XML(t, append(goldenFiles(allGolden, xmlFormats...), "testdata/list.opml")...)
}

func TestJing(t *testing.T) {
	t.Parallel()
	judge.Atom(t, goldenFiles(allGolden, feed.Atom)...)
}

func TestRapper(t *testing.T) { judge.RDF(t, goldenFiles(allGolden, feed.RSS1)...) }

func TestFeedparser(t *testing.T) {
	t.Parallel()
	versions := []string{"rss10", "rss20", "atom03", "atom10"}
	for i, got := range judge.Read(t, goldenFiles(allGolden, xmlFormats...)...) {
		f, name := xmlFormats[i/len(allGolden)], allGolden[i%len(allGolden)]
		want := read(t, goldenChannels[name](), f)
		assert.Equal(t, versions[i/len(allGolden)], got.Version)
		require.Len(t, got.Entries, len(want.items()))
		for j, e := range got.Entries {
			given, written := goldenChannels[name]().Items[j], want.items()[j]
			assert.Equal(t, want.ids()[j], e.ID)
			if given.Link != "" {
				assert.Equal(t, written.link(), e.Link)
			}
			// In RSS, feedparser guesses that a title with a tag in it is HTML.
			if given.ID != "42" || f == feed.Atom || f == feed.Atom03 {
				assert.Equal(t, written.value("title"), e.Title)
			}
			if date := given.Published; date.Year() == 2024 {
				assert.Equal(t, feed.FormatISO8601(date), cmp.Or(e.Published, e.Updated), "%s %v", name, f)
			}
			if date := given.Updated; !date.IsZero() {
				assert.Equal(t, feed.FormatISO8601(date), cmp.Or(e.Updated, e.Published), "%s %v", name, f)
			}
		}
	}
}
