package feedread_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/feedtest/anyfeed"
)

// goldenFeeds returns the paths of what the encoder's own tests expect it to write.
func goldenFeeds(tb testing.TB) (names []string) {
	for _, pattern := range []string{"../testdata/*.*.xml", "../testdata/*.json", "../ext/testdata/*",
		"../podcast/testdata/*"} {
		found, err := filepath.Glob(pattern)
		require.NoError(tb, err)
		require.NotEmpty(tb, found)
		names = append(names, found...)
	}
	return names
}

func TestGoldenFeedsReadBack(t *testing.T) {
	for _, name := range goldenFeeds(t) {
		doc := string(readFile(t, name))
		res := parse(t, doc)
		assert.Empty(t, serious(res.Problems), name)
		out := encode(t, res.Channel, res.Format)
		if strings.Contains(name, "modules.") {
			// These say in Dublin Core what the model has fields for, which is read into those fields.
			doc = encode(t, parse(t, out).Channel, res.Format)
		}
		assert.Equal(t, doc, out, name)
	}
}

// newlines does what an XML parser does to the line ends of HTML.
var newlines = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func anyOutputReadsBack(t *rapid.T) {
	c := anyfeed.Channel().Draw(t, "channel")

	// Among Links, what has a field of its own is read into that field.
	hasField := func(l feed.Link) bool { return l.Rel == "self" || l.Rel == "alternate" && l.Type != "audio/mpeg" }
	c.Links = slices.DeleteFunc(c.Links, hasField)
	for i := range c.Items {
		it := &c.Items[i]
		it.Links = slices.DeleteFunc(slices.Clone(it.Links), hasField)

		// Text with no tags is read as plain, and then its line breaks become tags.
		for _, text := range []*feed.Text{&it.Summary, &it.Content} {
			if text.IsHTML() && strings.ContainsAny(text.String(), "\r\n") {
				*text = feed.HTML("<p>" + text.String())
			}
		}

		// And one file, given twice, is read as one enclosure.
		url := feed.Scope{Channel: c, Item: it}.URL
		it.Enclosures = slices.CompactFunc(slices.Clone(it.Enclosures),
			func(a, b feed.Enclosure) bool { return url(a.URL) == url(b.URL) })
	}

	for _, f := range formats {
		e := feed.Encoder{Format: f, Compact: rapid.Bool().Draw(t, "compact")}
		var first, second strings.Builder
		require.NoError(t, e.Encode(&first, c))
		res := parse(t, first.String())
		require.Equal(t, f, res.Format)
		require.Empty(t, serious(res.Problems), first.String())
		require.NoError(t, e.Encode(&second, res.Channel))
		require.Equal(t, newlines.Replace(first.String()), second.String())
	}
}

func TestAnyOutputReadsBack(t *testing.T) { anyfeed.Check(t, anyOutputReadsBack) }

func FuzzAnyOutputReadsBack(f *testing.F) {
	f.Add([]byte(strings.Repeat("any channel \x01\xfe", 400)))
	f.Fuzz(rapid.MakeFuzz(anyOutputReadsBack))
}

func TestEditsAreWritten(t *testing.T) {
	t.Parallel()
	for _, name := range append(goldenFeeds(t), corpusFeeds(t)...) {
		c := parse(t, string(readFile(t, name))).Channel
		c.Title, c.Link, c.Self, c.Hubs = "Edited", "https://edited.example/", "https://edited.example/feed", nil
		c.Description = feed.Plain("Described")
		for i := range c.Items {
			it := &c.Items[i]
			it.ID, it.Title, it.Link = "urn:edited:"+strings.Repeat("i", i+1), "Edited", "https://edited.example/item"
			it.Published, it.Updated = when, when
			it.Summary, it.Content = feed.Plain("In short"), feed.HTML("<p>At length</p>")
		}
		for _, f := range formats {
			got := parse(t, encode(t, c, f)).Channel
			require.Equal(t, []any{c.Title, c.Link, c.Self, c.Hubs, c.Description},
				[]any{got.Title, got.Link, got.Self, got.Hubs, got.Description}, "%s as %v", name, f)
			for i, it := range c.Items {
				g := got.Items[i]
				require.Equal(t, []any{it.ID, it.Title, it.Link, it.Published, it.Summary, it.Content},
					[]any{g.ID, g.Title, g.Link, g.Published, g.Summary, g.Content}, "%s as %v", name, f)
			}
		}
	}
}

func TestAPostCannotForgeAnItem(t *testing.T) {
	const post = `a</description></item><item><guid>forged</guid><description><![CDATA[b`
	var b strings.Builder
	require.NoError(t, feed.New("Notes", "https://example.com/",
		"").Add(feed.Item{ID: "1", Summary: feed.HTML(post)}).Encode(&b, feed.RSS2))
	res, err := feedread.Parse(strings.NewReader(b.String()))
	require.NoError(t, err)
	require.Len(t, res.Channel.Items, 1)
	require.Equal(t, post, res.Channel.Items[0].Summary.HTML())
}
