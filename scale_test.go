package feed_test

import (
	"io"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/feedtest"
	"github.com/feed/feed/internal/feedtest/workload"
)

func repeated[T any](n int, f func(string) T) (list []T) {
	for i := range n {
		list = append(list, f(strconv.Itoa(i)))
	}
	return list
}

// BenchmarkScale writes and checks each shape of channel, in every format.
func BenchmarkScale(b *testing.B) {
	html := func(piece string) func(int) *feed.Channel {
		return func(n int) *feed.Channel {
			text := feed.HTML(strings.Repeat(piece, 20*n))
			return notes(feed.Item{Summary: text, Content: text})
		}
	}
	for _, shape := range []struct {
		name string
		make func(n int) *feed.Channel
	}{
		{"many-items", func(n int) *feed.Channel { return workload.New(workload.Headlines, 1, n).Channel }},
		{"identical-items", func(n int) *feed.Channel { return notes(make([]feed.Item, n)...) }},
		{"one-id", func(n int) *feed.Channel { return notes(slices.Repeat([]feed.Item{{ID: "a:b"}}, n)...) }},
		{"giant-html", html("<p>caf\xe9 &amp; <a href=\"../x\">y</a>\r\n")},
		{"giant-tag", html("<a href= =&")},
		{"giant-comment", html("<!-- > ]]")},
		{"giant-url", func(n int) *feed.Channel { return notes(feed.Item{Link: strings.Repeat("é/./a/../", 20*n)}) }},
		{"giant-lists", func(n int) *feed.Channel {
			return notes(feed.Item{
				Authors:    repeated(n, func(s string) feed.Person { return feed.Person{Name: s} }),
				Categories: repeated(n, func(s string) feed.Category { return feed.Category{Term: s} }),
				Enclosures: repeated(n, func(s string) feed.Enclosure { return feed.Enclosure{URL: s} }),
				Links:      repeated(n, func(s string) feed.Link { return feed.Link{Rel: "via", URL: s} }),
				Extensions: repeated(n, func(s string) feed.Extension {
					return feed.Element{Space: feed.Namespace{URI: "urn:x:" + s}, Name: "a"}
				}),
			})
		}},
	} {
		b.Run(shape.name, func(b *testing.B) {
			feedtest.Growth(b, 1000, func(n int) func() {
				c := shape.make(n)
				return func() {
					for _, f := range allFormats {
						require.NoError(b, c.Encode(io.Discard, f))
						c.Check(f)
					}
				}
			})
		})
	}
}
