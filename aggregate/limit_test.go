package aggregate_test

import (
	"encoding/hex"
	"io"
	"io/fs"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed/aggregate"
)

func TestOnlyTheNewestItemsAreKept(t *testing.T) {
	w := newWeb(t)
	var items []string
	for i := range 1100 {
		items = append(items, item(strconv.Itoa(i), strconv.Itoa(i), 1+i/1099))
	}
	w.serve("/a", append(items, item("y", "long", 4, "<description>"+strings.Repeat("x", 1<<20+1)+"</description>"))...)
	a := refreshed(t, aggregate.Config{Limit: 2}, w.sources("/a"))
	assert.Equal(t, 1000, a.Status()[0].Items)
	assert.Equal(t, []string{"long", "1099"}, titles(a))
	assert.True(t, a.Channel().Items[0].Summary.IsZero())
	assert.Equal(t, []string{"over-limit", "too-many-items"}, codes(a.Status()[0]))
}

func TestManySourcesShareTheRoomForArchives(t *testing.T) {
	noise := rand.NewChaCha8([32]byte{})
	var items []string
	for day := 1; day <= 20; day++ {
		text := make([]byte, 32<<10) // compression cannot make it smaller than this
		_, _ = noise.Read(text)
		name := strconv.Itoa(day)
		items = append(items, item(name, name, day, description(hex.EncodeToString(text))))
	}
	config := aggregate.Config{Open: func(name string) (io.ReadCloser, error) {
		if name != "0" {
			return nil, fs.ErrNotExist
		}
		return io.NopCloser(strings.NewReader(rss("a", items...))), nil
	}}
	var sources []aggregate.Source
	for i := range 512 { // each has a share of 256 KiB
		sources = append(sources, aggregate.Source{File: strconv.Itoa(i)})
	}
	assert.Len(t, titles(refreshed(t, config, sources[:1])), 20)

	a := refreshed(t, config, sources)
	require.GreaterOrEqual(t, len(titles(a)), 3)
	assert.Equal(t, []string{"20", "19", "18"}, titles(a)[:3])
	assert.Less(t, a.Status()[0].Items, 8)
	assert.Equal(t, []string{"too-many-items"}, codes(a.Status()[0]))
}

func TestEveryFieldIsBounded(t *testing.T) {
	long := strings.Repeat("x", 1<<20+1)
	for _, field := range []string{
		"<title>@</title>", "<guid>tag:a.example,2024:@</guid>", "<link>https://a.example/@</link>",
		"<description>@</description>", "<author>@</author>", "<category>@</category>",
		`<category domain="@">a</category>`, "<comments>https://a.example/@</comments>",
		`<enclosure url="https://a.example/@"/>`, `<enclosure url="https://a.example/" type="audio/@"/>`,
		`<atom:link rel="related" href="https://a.example/" title="@"/>`,
		`<source url="https://a.example/">@</source>`, `<media:thumbnail url="https://a.example/@"/>`,
		"<media:title>@</media:title>", "<itunes:subtitle>@</itunes:subtitle>",
		"</item><managingEditor>@</managingEditor><item>",
		strings.Repeat("<category>a</category>", 20_000), strings.Repeat("<podcast:person>a</podcast:person>", 20_000),
	} {
		w := newWeb(t)
		w.serve("/a", "<item><pubDate>1 Mar 2024 10:00 GMT</pubDate>", strings.ReplaceAll(field, "@", long), "</item>")
		a := refreshed(t, aggregate.Config{}, w.sources("/a"))
		name := field[:min(len(field), 50)]
		assert.NotEmpty(t, a.Channel().Items, name)
		assert.Less(t, len(written(t, a)), 300<<10, name)
		assert.Contains(t, codes(a.Status()[0]), "over-limit", name)
	}

	w := newWeb(t)
	w.handle("/a", document(rss(long, many(10, "post", time.Time{}))))
	a := refreshed(t, aggregate.Config{}, w.sources("/a"))
	assert.Len(t, titles(a), 10)
	assert.Less(t, len(written(t, a)), 1<<20, "the feed's title")
}

func TestLongestTextsGoFirst(t *testing.T) {
	w := newWeb(t)
	var items []string
	for i := range 5 {
		text := "<description><![CDATA[" + strings.Repeat("&", 1<<20) + "]]></description>"
		items = append(items, item(strconv.Itoa(i), "long", 2, text))
	}
	w.serve("/long", items...)
	w.serve("/short", item("1", "short", 1, "<description>text</description>"))
	a := refreshed(t, aggregate.Config{}, w.sources("/long", "/short"))
	var hasText []bool
	for _, it := range a.Channel().Items {
		hasText = append(hasText, !it.Summary.IsZero())
	}
	assert.Equal(t, []bool{true, true, true, false, false, true}, hasText)
	assert.Equal(t, []string{"over-limit"}, codes(a.Status()[0]))
	assert.Empty(t, a.Status()[1].Problems)
}
