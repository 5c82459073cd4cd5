// Package workload makes the feeds that the benchmarks write, each both as a
// Channel and as gorilla/feeds has it.
package workload

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/gorilla/feeds"

	"github.com/feed/feed"
)

// A Kind is a shape of feed.
type Kind string

// The kinds of feed.
const (
	Blog      Kind = "blog"      // 50 items, each with a summary, an author, and 4 KB of HTML with a dozen URLs
	Relative  Kind = "relative"  // the same, with half of those URLs relative
	Headlines Kind = "headlines" // 1,000 items like those of Blog, with no content
	Bare      Kind = "bare"      // the same, with no summary or author either
)

// Count is how many feeds a benchmark rotates over. With only one, the
// processor learns its branches and the result is too good.
const Count = 40

// A Pair is one feed in both libraries' types.
type Pair struct {
	Channel *feed.Channel
	Gorilla *feeds.Feed
}

// All returns Count distinct feeds, the same ones every time.
func All(k Kind) (pairs []Pair) {
	items := 50
	if k == Headlines || k == Bare {
		items = 1000
	}
	for seed := range uint64(Count) {
		pairs = append(pairs, New(k, seed, items))
	}
	return pairs
}

// New returns a feed with the given number of items.
func New(k Kind, seed uint64, items int) Pair {
	g := generator{rand.New(rand.NewPCG(seed, 1)), k}
	const site = "https://example.com/"
	date := time.Date(2025, 6, 1, 9, 0, 0, 0, time.UTC)
	p := Pair{
		feed.New("Notes", site, "What we are building"),
		&feeds.Feed{Title: "Notes", Link: &feeds.Link{Href: site}, Description: "What we are building", Updated: date},
	}
	for i := range items {
		date = date.Add(-time.Duration(g.IntN(100_000)) * time.Second)
		link := site + g.path()
		it := feed.Item{ID: fmt.Sprintf("tag:example.com,2025:post-%d-%d", seed, i), Title: g.text(50), Link: link, Published: date}
		theirs := &feeds.Item{Id: it.ID, IsPermaLink: "false", Title: it.Title, Link: &feeds.Link{Href: link}, Created: date}
		if k != Bare {
			theirs.Description, theirs.Author = g.text(200), &feeds.Author{Name: "Ann Example", Email: "ann@example.com"}
			it.Summary, it.Authors = feed.Plain(theirs.Description), []feed.Person{{Name: "Ann Example", Email: "ann@example.com"}}
		}
		if k == Blog || k == Relative {
			theirs.Content = g.html()
			it.Content = feed.HTML(theirs.Content)
		}
		p.Channel.Add(it)
		p.Gorilla.Add(theirs)
	}
	return p
}

type generator struct {
	*rand.Rand
	kind Kind
}

var (
	words = strings.Fields(`the of and to a in is that it for on with as we this be are from at or by not an but
		feed reader server request database query index cache latency release version design change people write
		first simple quickly because between without however performance compatibility measurement understanding`)
	accented = strings.Fields(`café naïve über it’s don’t — “so” señor résumé 5€`)
)

// text returns about n bytes of prose, in which 1% of the characters are not ASCII.
func (g generator) text(n int) string {
	var b strings.Builder
	for b.Len() < n {
		list := words
		if g.IntN(14) == 0 {
			list = accented
		}
		b.WriteString(list[g.IntN(len(list))])
		b.WriteString([]string{" ", ", ", ". "}[max(0, g.IntN(20)-17)])
	}
	return strings.TrimRight(b.String(), " ,.")
}

func (g generator) path() string {
	word := func() string { return words[g.IntN(len(words))] }
	return fmt.Sprintf("%d/%02d/%s-%s-%s", 2020+g.IntN(6), 1+g.IntN(12), word(), word(), word())
}

func (g generator) html() string {
	var b strings.Builder
	for i := range 12 {
		url := "https://example.com/" + g.path()
		if g.kind == Relative && i%2 == 0 {
			url = []string{"/", "../", ""}[g.IntN(3)] + g.path()
		}
		switch i % 6 {
		case 0:
			fmt.Fprintf(&b, "<h2 id=\"part-%d\">%s</h2>\n<p>%s <a href=\"%s?ref=feed&amp;n=%d\">%s</a>.</p>\n", i, g.text(25), g.text(220), url, i, g.text(12))
		case 2, 5:
			fmt.Fprintf(&b, "<figure class=\"wide\"><img src=\"%s.jpg\" alt=\"%s\" width=\"800\"><figcaption>%s</figcaption></figure>\n", url, g.text(25), g.text(60))
		default:
			fmt.Fprintf(&b, "<p>%s <em>%s</em> <a href=\"%s\">%s</a> &amp; %s.</p>\n", g.text(210), g.text(8), url, g.text(12), g.text(90))
		}
	}
	return b.String()
}
