package feedread_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/feedtest"
	"github.com/feed/feed/internal/feedtest/judge"
)

// facts holds values under the names that expected.jsonl gives them.
type facts map[string]any

func stamp(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return feed.FormatISO8601(t)
}

func feedFacts(t *testing.T, data []byte) (facts, []facts, []feed.Problem) {
	res := parse(t, string(data))
	var items []facts
	for _, it := range res.Channel.Items {
		f := facts{"title": it.Title, "link": it.Link, "id": it.ID, "published": stamp(it.Published),
			"updated": stamp(cmp.Or(it.Updated, it.Published))}
		if len(it.Enclosures) > 0 {
			f["enclosure"] = it.Enclosures[0].URL
		}
		items = append(items, f)
	}
	return facts{"format": res.Version, "title": res.Channel.Title}, items, res.Problems
}

func listFacts(t *testing.T, data []byte) (facts, []facts, []feed.Problem) {
	res, err := feedread.ParseOPML(bytes.NewReader(data))
	require.NoError(t, err)
	var items []facts
	count := 0
	var walk func([]feed.Outline)
	walk = func(outlines []feed.Outline) {
		for _, o := range outlines {
			count++
			if o.XMLURL != "" {
				items = append(items, facts{"title": o.Text, "link": o.XMLURL})
			}
			walk(o.Children)
		}
	}
	walk(res.OPML.Outlines)
	return facts{"format": res.Version, "title": res.OPML.Title, "outline_count": count}, items, res.Problems
}

func TestCorpusFields(t *testing.T) {
	dir := feedtest.Shared(t, "corpus/real")
	total, undecodable := 0, 0
	for line := range bytes.Lines(readFile(t, filepath.Join(dir, "expected.jsonl"))) {
		var want facts
		var more struct {
			File       string
			WellFormed bool `json:"well_formed"`
			Items      []facts
		}
		require.NoError(t, json.Unmarshal(line, &want))
		require.NoError(t, json.Unmarshal(line, &more))
		read := feedFacts
		if strings.HasSuffix(more.File, ".opml") {
			read = listFacts
		}
		got, items, problems := read(t, readFile(t, filepath.Join(dir, more.File)))
		got["item_count"] = len(items)

		compare := func(want, got facts) {
			for name, w := range want {
				if name == "file" || name == "well_formed" || name == "problem" || name == "items" {
					continue
				}
				// The one difference allowed: feedparser guesses at a character set that is not declared.
				total++
				if !more.WellFormed && strings.Contains(fmt.Sprint(got[name]), "\uFFFD") {
					undecodable++
				} else {
					assert.Equal(t, fmt.Sprint(w), fmt.Sprint(got[name]), "%s: %s", more.File, name)
				}
			}
		}
		compare(want, got)
		require.GreaterOrEqual(t, len(items), len(more.Items), more.File)
		for i, w := range more.Items {
			compare(w, items[i])
		}

		hasError := false
		for _, p := range problems {
			hasError = hasError || p.Severity == feed.Error && p.Code != "no-id"
			assert.Positive(t, p.Line, "%s: %v", more.File, p)
		}
		assert.Equal(t, !more.WellFormed, hasError, "%s: %v", more.File, problems)
	}
	t.Logf("%d of %d fields", total-undecodable, total)
	assert.LessOrEqual(t, undecodable*100, total)
}

func TestCorpusConverts(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	files := map[feed.Format][]string{}
	var counts []int
	for _, name := range corpusFeeds(t) {
		c := parse(t, string(readFile(t, name))).Channel
		counts = append(counts, len(c.Items))
		for _, f := range formats {
			what := filepath.Base(name) + "." + f.String()
			out := encode(t, c, f)
			back := parse(t, out)
			assert.Empty(t, serious(back.Problems), what)
			assert.Equal(t, out, encode(t, back.Channel, f), what)
			assert.Equal(t, c.Title, back.Channel.Title, what)
			require.Len(t, back.Channel.Items, len(c.Items), what)
			for i, it := range c.Items {
				got := back.Channel.Items[i]
				assert.Equal(t, cmp.Or(it.Title, got.Title), got.Title, what)
				assert.Equal(t, stamp(cmp.Or(it.Published, got.Published)), stamp(got.Published), what)
				assert.Len(t, got.Enclosures, len(it.Enclosures), what)
			}
			files[f] = append(files[f], filepath.Join(dir, what))
			require.NoError(t, os.WriteFile(filepath.Join(dir, what), []byte(out), 0o666))
		}
	}
	t.Run("jing", func(t *testing.T) {
		t.Parallel()
		judge.Atom(t, files[feed.Atom]...)
	})
	t.Run("rapper", func(t *testing.T) {
		t.Parallel()
		judge.RDF(t, files[feed.RSS1]...)
	})
	for _, f := range formats[:4] {
		t.Run("xmllint/"+f.String(), func(t *testing.T) { judge.XML(t, files[f]...) })
		t.Run("feedparser/"+f.String(), func(t *testing.T) {
			t.Parallel()
			for i, got := range judge.Read(t, files[f]...) {
				assert.Len(t, got.Entries, counts[i], files[f][i])
			}
		})
	}
}
