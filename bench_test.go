package feed_test

import (
	"bytes"
	"io"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/feedtest"
	"github.com/feed/feed/internal/feedtest/workload"
)

var kinds = []workload.Kind{workload.Blog, workload.Relative, workload.Headlines, workload.Bare}

type writeFunc func(workload.Pair, io.Writer) error

func ours(f feed.Format) writeFunc {
	return func(p workload.Pair, w io.Writer) error { return p.Channel.Encode(w, f) }
}

// compare runs two writers by turns over all the feeds of a kind, so that
// both meet the same conditions. It returns the time that each took.
func compare(b *testing.B, pairs []workload.Pair, first, second writeFunc) (took [2]float64) {
	var out bytes.Buffer
	for b.Loop() {
		for i, write := range []writeFunc{first, second} {
			start := time.Now()
			for _, p := range pairs {
				out.Reset()
				if err := write(p, &out); err != nil {
					b.Fatal(err)
				}
			}
			took[i] += float64(time.Since(start).Microseconds()) / workload.Count
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(took[0]/float64(b.N), "µs/feed")
	return took
}

// BenchmarkRatio compares each format with gorilla/feeds, or if gorilla lacks
// it, with its newer sibling.
func BenchmarkRatio(b *testing.B) {
	gorilla := map[feed.Format]writeFunc{
		feed.RSS2: func(p workload.Pair, w io.Writer) error { return p.Gorilla.WriteRss(w) },
		feed.Atom: func(p workload.Pair, w io.Writer) error { return p.Gorilla.WriteAtom(w) },
		feed.JSON: func(p workload.Pair, w io.Writer) error { return p.Gorilla.WriteJSON(w) },
	}
	for _, kind := range kinds {
		pairs := workload.All(kind)
		for _, f := range []feed.Format{feed.RSS2, feed.Atom, feed.JSON} {
			b.Run(string(kind)+"/"+f.String(), func(b *testing.B) {
				took := compare(b, pairs, ours(f), gorilla[f])
				b.ReportMetric(took[1]/took[0], "times-as-fast-as-gorilla")
			})
		}
		for _, f := range [][2]feed.Format{{feed.RSS1, feed.RSS2}, {feed.Atom03, feed.Atom}} {
			b.Run(string(kind)+"/"+f[0].String(), func(b *testing.B) {
				took := compare(b, pairs, ours(f[0]), ours(f[1]))
				b.ReportMetric(took[0]/took[1], "times-the-time-of-"+f[1].String())
			})
		}
	}
}

// BenchmarkEncode is for profiling.
func BenchmarkEncode(b *testing.B) {
	for _, kind := range kinds {
		pairs := workload.All(kind)
		for _, f := range allFormats {
			b.Run(string(kind)+"/"+f.String(), func(b *testing.B) {
				b.ReportAllocs()
				for i := 0; b.Loop(); i++ {
					if err := pairs[i%len(pairs)].Channel.Encode(io.Discard, f); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

func TestAllocationsDoNotGrow(t *testing.T) {
	if feedtest.Race {
		return // the race detector makes sync.Pool drop what it is given
	}
	for name, edit := range map[string]func(int, *feed.Item){
		"blog":        func(int, *feed.Item) {},
		"numeric IDs": func(i int, it *feed.Item) { it.ID = strconv.Itoa(i) },
		"no IDs":      func(i int, it *feed.Item) { it.ID, it.Link = "", it.Link+"?a=%20#"+strconv.Itoa(i) },
		"every field": func(i int, it *feed.Item) {
			*it = fullChannel().Items[0]
			it.ID, it.Summary, it.Extensions = strconv.Itoa(i), feed.HTML("<p>Fish &amp; chips &mdash; it&rsquo;s &#8230;</p>"), nil
		},
	} {
		eachFormat(t, allFormats, func(t *testing.T, f feed.Format) {
			allocs := func(items int) float64 {
				c := workload.New(workload.Blog, 1, items).Channel
				for i := range c.Items {
					edit(i, &c.Items[i])
				}
				return testing.AllocsPerRun(5, func() { require.NoError(t, c.Encode(io.Discard, f)) })
			}
			few := allocs(10)
			assert.LessOrEqual(t, few, 4.0, name)
			assert.LessOrEqual(t, allocs(200), few, name)
		})
	}
}
