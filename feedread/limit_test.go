package feedread_test

import (
	"bytes"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/feedtest"
)

func TestMaxSize(t *testing.T) {
	t.Parallel()
	doc := archive(50)
	size := int64(len(doc))
	for _, data := range [][]byte{[]byte(doc), gzipped(t, doc)} {
		res, err := feedread.Parser{MaxSize: size}.Parse(iotest.OneByteReader(bytes.NewReader(data)))
		require.NoError(t, err)
		assert.Len(t, res.Channel.Items, 50)
		_, err = feedread.Parser{MaxSize: size - 1}.Parse(bytes.NewReader(data))
		assert.ErrorIs(t, err, feedread.ErrLimit)
	}
}

func TestJustPastTheLimits(t *testing.T) {
	t.Parallel()
	for doc, want := range map[string]string{
		"<rss><channel>" + strings.Repeat("<x>", 199):         "nested more than 200 deep",
		`{"a":` + strings.Repeat("[", 200):                    "nested more than 200 deep",
		"<rss><channel>" + strings.Repeat("<x/>", 1<<20):      "more than 1048576 elements",
		`{"a":[` + strings.Repeat("0,", 1<<20) + "0]}":        "more than 1048576 elements",
		"<rss><channel>" + strings.Repeat("<item/>", 1<<17+1): "more than 131072 items",
		"<rss" + strings.Repeat(` a=""`, 10_001) + ">":        "more than 10000 attributes",
		"<rss><channel>" + strings.Repeat("&", 1<<20+1):       "more than 1048576 syntax errors",
		`{"a":"` + strings.Repeat("\t", 1<<20+1):              "more than 1048576 syntax errors",
	} {
		_, err := feedread.Parse(strings.NewReader(doc))
		assert.ErrorIs(t, err, feedread.ErrLimit)
		assert.ErrorContains(t, err, want)
	}
}

func TestLargeArchive(t *testing.T) {
	t.Parallel()
	doc := archive(16000)
	require.Greater(t, len(doc), 30_000_000)
	res := parse(t, doc)
	assert.Len(t, res.Channel.Items, 16000)
	assert.Empty(t, res.Problems)
}

// Spaces and other scripts grow threefold in a URL, but not in prose.
func TestLongTexts(t *testing.T) {
	t.Parallel()
	rss := func(n int, start, piece, end string) io.Reader {
		item := "<item>" + start + strings.Repeat(piece, 1<<20/len(piece)) + end + "</item>"
		return strings.NewReader("<rss><channel><link>https://example.com/</link>" + strings.Repeat(item, n) +
			"</channel></rss>")
	}
	const html, end = "<description><![CDATA[", "]]></description>"
	for _, prose := range []string{"a   ", "长篇小说"} {
		res, err := feedread.Parse(rss(20, html+`Note: <a href="/a">it's</a> `, prose, end))
		require.NoError(t, err)
		assert.Len(t, res.Channel.Items, 20)
	}
	for start, end := range map[string]string{
		"<comments>a: ": "</comments>", "<x>": "</x>",
		html + `="<a href = "> `: `">` + end, html + "<a href='": "'>" + end, html + "<a href=": ">" + end,
	} {
		_, err := feedread.Parse(rss(15, start, "é", end))
		assert.ErrorIs(t, err, feedread.ErrLimit, start)
	}
}

// An endless reader repeats its bytes for ever.
type endless struct {
	piece []byte
	at    int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.piece[e.at:])
	e.at = (e.at + n) % len(e.piece)
	return n, nil
}

// TestLimitsRefuseCheaply caps all that a refusal allocates, garbage included,
// which bounds both its memory and its work. It is not parallel, since the
// count is the whole process's.
func TestLimitsRefuseCheaply(t *testing.T) {
	if feedtest.Race {
		t.Skip("the race detector doubles what a growing buffer allocates")
	}
	asFeed := func(r io.Reader) error { _, err := feedread.Parse(r); return err }
	asList := func(r io.Reader) error { _, err := feedread.ParseOPML(r); return err }
	asPage := func(r io.Reader) error { _, err := feedread.Discover(r, "https://example.com/"); return err }
	repeat := func(start, piece string, n int) io.Reader { return strings.NewReader(start + strings.Repeat(piece, n)) }
	megabyte := strings.Repeat(" ", 1<<20)
	var page strings.Builder
	for i := range 20_000 {
		fmt.Fprintf(&page, `<link rel="alternate" type="application/rss+xml" href="/%d">`, i)
	}
	amplified := `<rss><channel><link>https://example.com/` + strings.Repeat("a", 2000) +
		`/</link><item><description><![CDATA[` +
		strings.Repeat("<a href=a>", 200_000) + `]]></description></item></channel></rss>`

	for _, c := range []struct {
		name   string
		read   func(io.Reader) error
		in     io.Reader
		want   string
		capMiB uint64
	}{
		{"endless", asFeed, &endless{piece: []byte(megabyte)}, "larger than 67108864 bytes", 320},
		{"gzip bomb", asFeed, &endless{piece: gzipped(t, megabyte)}, "larger than 67108864 bytes", 320},
		{"deep XML", asFeed, repeat("<rss><channel>", "<x>", 1<<20), "nested more than 200 deep", 16},
		{"deep JSON", asFeed, repeat(`{"a":`, "[", 1<<20), "nested more than 200 deep", 16},
		{"deep OPML", asList, repeat("<opml><body>", "<outline>", 1<<18), "nested more than 200 deep", 16},
		{"elements", asFeed, repeat("<rss><channel>", "<x/>", 1<<22), "more than 1048576 elements", 240},
		{"values", asFeed, repeat(`{"a":[`, "0,", 1<<22), "more than 1048576 elements", 240},
		{"items", asFeed, repeat("<rss><channel>", "<item/>", 1<<17+1), "more than 131072 items", 48},
		{"URLs", asFeed, strings.NewReader(amplified), "would expand", 160},
		{"feeds of a page", asPage, strings.NewReader(page.String()), "more than 10000 feeds", 16},
	} {
		t.Run(c.name, func(t *testing.T) {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			err := c.read(c.in)
			runtime.ReadMemStats(&after)
			assert.ErrorIs(t, err, feedread.ErrLimit)
			assert.ErrorContains(t, err, c.want)
			assert.LessOrEqual(t, (after.TotalAlloc-before.TotalAlloc)>>20, c.capMiB)
		})
	}
}
