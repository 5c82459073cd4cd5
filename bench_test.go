package feed_test

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/gorilla/feeds"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/ext"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/feedtest"
	"github.com/feed/feed/internal/feedtest/workload"
)

// eachOf returns a function that writes every one of the documents.
func eachOf[T any](b *testing.B, docs []T, write func(T, io.Writer) error) func() {
	var out bytes.Buffer
	return func() {
		for _, doc := range docs {
			out.Reset()
			if err := write(doc, &out); err != nil {
				b.Fatal(err)
			}
		}
	}
}

// gorilla has the writer that each format is compared with. For a format that
// gorilla/feeds lacks, it is that of the newer sibling.
var gorilla = map[feed.Format]func(*feeds.Feed, io.Writer) error{
	feed.RSS1: (*feeds.Feed).WriteRss, feed.RSS2: (*feeds.Feed).WriteRss,
	feed.Atom03: (*feeds.Feed).WriteAtom, feed.Atom: (*feeds.Feed).WriteAtom,
	feed.JSON: (*feeds.Feed).WriteJSON,
}

// corpus returns the real feeds that can be written, cut to the fields that gorilla/feeds has.
func corpus(b *testing.B) (pairs []workload.Pair) {
	names, err := filepath.Glob(filepath.Join(feedtest.Shared(b, "corpus/real"), "*"))
	require.NoError(b, err)
	for _, name := range names {
		data, err := os.ReadFile(name)
		require.NoError(b, err)
		if res, err := feedread.Parse(bytes.NewReader(data)); err == nil {
			if p := workload.Cut(res.Channel); p.Channel.Encode(io.Discard, feed.RSS2) == nil {
				pairs = append(pairs, p)
			}
		}
	}
	return pairs
}

// eachWorkload runs a benchmark on the feeds of each kind.
func eachWorkload(b *testing.B, bench func(*testing.B, []workload.Pair)) {
	for _, kind := range workload.Kinds {
		b.Run(string(kind), func(b *testing.B) { bench(b, workload.All(kind)) })
	}
	b.Run("corpus", func(b *testing.B) { bench(b, corpus(b)) })
}

// BenchmarkRatio compares writing with a peer's. One operation writes every feed of a kind.
func BenchmarkRatio(b *testing.B) {
	eachWorkload(b, func(b *testing.B, pairs []workload.Pair) {
		for _, f := range allFormats {
			b.Run(f.String(), func(b *testing.B) {
				feedtest.Ratio(b, "gorilla",
					eachOf(b, pairs, func(p workload.Pair, w io.Writer) error { return p.Channel.Encode(w, f) }),
					eachOf(b, pairs, func(p workload.Pair, w io.Writer) error { return gorilla[f](p.Gorilla, w) }))
			})
		}
	})
	b.Run("podcast", func(b *testing.B) {
		ours, theirs := make([]*feed.Channel, 5), make([]*workload.Show, 5)
		for i := range ours {
			ours[i], theirs[i] = workload.Podcast(uint64(i), 2000)
		}
		feedtest.Ratio(b, "encoding/xml",
			eachOf(b, ours, func(c *feed.Channel, w io.Writer) error { return c.Encode(w, feed.RSS2) }),
			eachOf(b, theirs, func(s *workload.Show, w io.Writer) error { return workload.WriteXML(w, s) }))
	})
	b.Run("opml", func(b *testing.B) {
		ours, theirs := make([]*feed.OPML, workload.Count), make([]*workload.List, workload.Count)
		for i := range ours {
			ours[i], theirs[i] = workload.OPML(uint64(i), 500)
		}
		feedtest.Ratio(b, "encoding/xml",
			eachOf(b, ours, (*feed.OPML).Encode),
			eachOf(b, theirs, func(l *workload.List, w io.Writer) error { return workload.WriteXML(w, l) }))
	})
}

// BenchmarkCheckRatio compares Check with gorilla/feeds' writing of the same feeds, in Atom.
func BenchmarkCheckRatio(b *testing.B) {
	eachWorkload(b, func(b *testing.B, pairs []workload.Pair) {
		check := func(p workload.Pair, _ io.Writer) error {
			p.Channel.Check(feed.Atom)
			return nil
		}
		feedtest.Ratio(b, "gorilla", eachOf(b, pairs, check),
			eachOf(b, pairs, func(p workload.Pair, w io.Writer) error { return p.Gorilla.WriteAtom(w) }))
	})
}

// BenchmarkEncode is for profiling.
func BenchmarkEncode(b *testing.B) {
	eachWorkload(b, func(b *testing.B, pairs []workload.Pair) {
		for _, f := range allFormats {
			b.Run(f.String(), func(b *testing.B) {
				b.ReportAllocs()
				write := eachOf(b, pairs, func(p workload.Pair, w io.Writer) error { return p.Channel.Encode(w, f) })
				for b.Loop() {
					write()
				}
			})
		}
	})
}

func TestAllocationsDoNotGrow(t *testing.T) {
	if feedtest.Race {
		t.Skip("the race detector makes sync.Pool drop what it is given")
	}
	show, _ := workload.Podcast(1, 200)
	for name, edit := range map[string]func(int, *feed.Item){
		"blog":        func(int, *feed.Item) {},
		"numeric IDs": func(i int, it *feed.Item) { it.ID = strconv.Itoa(i) },
		"no IDs":      func(i int, it *feed.Item) { it.ID, it.Link = "", it.Link+"?a=%20#"+strconv.Itoa(i) },
		"every field": func(i int, it *feed.Item) {
			*it = fullChannel().Items[0]
			it.ID, it.Extensions = strconv.Itoa(i), it.Extensions[:1]
			it.Summary = feed.HTML("<p>Fish &amp; chips &mdash; it&rsquo;s &#8230;</p>")
		},
		"relative URLs": func(_ int, it *feed.Item) {
			it.Content = feed.HTML(`<a href="/a?b&amp;c"><img src="../d.png"></a>`)
		},
		"an episode": func(i int, it *feed.Item) { *it = show.Items[i] },
		"modules": func(i int, it *feed.Item) {
			it.Extensions = []feed.Extension{
				ext.DublinCore{Subjects: []string{"rye"}, Date: day(1)},
				&ext.Geo{Point: &ext.Point{Lat: 59.33, Lon: 18.07}},
				ext.Slash{Comments: new(100)},
				ext.Thread{InReplyTo: []ext.Parent{{ID: it.ID}}, Replies: []ext.Replies{{URL: it.Link}}},
				ext.Media{Title: "Rye", Keywords: []string{"a", "b"}, Contents: []ext.MediaContent{{URL: it.Link, Size: 1e6}}},
			}
		},
	} {
		eachFormat(t, allFormats, func(t *testing.T, f feed.Format) {
			allocs := func(items int) float64 {
				c := workload.New(workload.Blog, 1, items).Channel
				if name == "an episode" {
					c.Extensions = show.Extensions
				}
				for i := range c.Items {
					edit(i, &c.Items[i])
				}
				return testing.AllocsPerRun(5, func() { require.NoError(t, c.Encode(io.Discard, f)) })
			}
			few := allocs(10)
			assert.LessOrEqual(t, few, 25.0, name)
			assert.LessOrEqual(t, allocs(200), few+1, name) // one more if a block of strings just overflows
		})
	}
}
