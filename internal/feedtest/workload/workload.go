// Package workload makes the feeds that the benchmarks write, each both as a
// Channel and as gorilla/feeds has it.
package workload

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"github.com/gorilla/feeds"

	"github.com/feed/feed"
)

// A Kind is a shape of feed.
type Kind string

// The kinds of feed.
const (
	Blog         Kind = "blog"            // 50 items, each with a summary, an author, and 4 KB of HTML with a dozen URLs
	Relative     Kind = "relative"        // Blog, with half of those URLs relative, in three ways
	RootRelative Kind = "root-relative"   // Blog, with each of those URLs starting at "/"
	CRLF         Kind = "crlf"            // Blog, with the line ends that a web form sends
	Cyrillic     Kind = "cyrillic"        // Blog, in Russian words
	Chinese      Kind = "chinese"         // Blog, in Chinese characters
	Headlines    Kind = "headlines"       // 1,000 items like those of Blog, with no content
	Bare         Kind = "bare"            // Headlines, with no summary or author either
	Short        Kind = "short"           // ten items like those of Headlines
	NonASCII     Kind = "non-ascii-links" // Headlines, with Russian words in the links
	Summaries    Kind = "html-summaries"  // 100 items like those of Headlines, with 500 bytes of HTML as the summary
)

// Kinds lists the kinds of feed.
var Kinds = []Kind{Blog, Relative, RootRelative, CRLF, Cyrillic, Chinese, Headlines, Bare, Short, NonASCII, Summaries}

var itemCounts = map[Kind]int{Headlines: 1000, Bare: 1000, NonASCII: 1000, Short: 10, Summaries: 100}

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
	for seed := range uint64(Count) {
		pairs = append(pairs, New(k, seed, cmp.Or(itemCounts[k], 50)))
	}
	return pairs
}

const site = "https://example.com/"

// New returns a feed with the given number of items.
func New(k Kind, seed uint64, items int) Pair {
	g := generator{rand.New(rand.NewPCG(seed, 1)), k}
	date := time.Date(2025, 6, 1, 9, 0, 0, 0, time.UTC)
	c := feed.New("Notes", site, "What we are building")
	for i := range items {
		date = date.Add(-time.Duration(g.IntN(100_000)) * time.Second)
		it := feed.Item{
			ID:    fmt.Sprintf("tag:example.com,2025:post-%d-%d", seed, i),
			Title: g.text(50), Link: site + g.path(), Published: date,
		}
		if k != Bare {
			it.Summary = feed.Plain(g.text(200))
			it.Authors = []feed.Person{{Name: "Ann Example", Email: "ann@example.com"}}
		}
		if k == Summaries {
			it.Summary = feed.HTML(g.paragraph(site+g.path()) + "<p>" + g.text(100) + " [&hellip;]</p>")
		}
		if itemCounts[k] == 0 {
			it.Content = feed.HTML(g.html())
		}
		c.Add(it)
	}
	return Cut(c)
}

// Cut returns c in both libraries' types, with only the fields that gorilla/feeds has.
func Cut(c *feed.Channel) Pair {
	ours := feed.New(c.Title, cmp.Or(c.Link, c.Self), c.Description.Plain())
	theirs := &feeds.Feed{Title: c.Title, Link: &feeds.Link{Href: ours.Link}, Description: c.Description.Plain()}
	for _, it := range c.Items {
		ours.Add(feed.Item{
			ID: it.ID, Title: it.Title, Link: it.Link, Summary: it.Summary, Content: it.Content,
			Published: it.Published, Updated: it.Updated,
		})
		cut := &ours.Items[len(ours.Items)-1]
		item := &feeds.Item{
			Id: it.ID, IsPermaLink: "false", Title: it.Title, Link: &feeds.Link{Href: it.Link},
			Description: it.Summary.String(), Content: it.Content.String(), Created: it.Published, Updated: it.Updated,
		}
		if len(it.Authors) > 0 {
			a := it.Authors[0]
			cut.Authors, item.Author = []feed.Person{{Name: a.Name, Email: a.Email}}, &feeds.Author{Name: a.Name, Email: a.Email}
		}
		if len(it.Enclosures) > 0 {
			e := it.Enclosures[0]
			cut.Enclosures = []feed.Enclosure{{URL: e.URL, Type: e.Type, Size: e.Size}}
			item.Enclosure = &feeds.Enclosure{Url: e.URL, Type: e.Type, Length: strconv.FormatInt(e.Size, 10)}
		}
		if it.Published.After(theirs.Updated) {
			theirs.Updated = it.Published
		}
		theirs.Add(item)
	}
	return Pair{ours, theirs}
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
	russian  = strings.Fields(`и в не на что это по как мы для при после лента читатель сервер запрос база данных
		выпуск версия изменение люди писать первый простой быстро потому между без однако производительность`)
)

// text returns about n bytes of prose. In English, 1% of its characters are not ASCII.
func (g generator) text(n int) string {
	var b strings.Builder
	for b.Len() < n {
		list, stops := words, []string{" ", ", ", ". "}
		if g.kind == Cyrillic {
			list = russian
		} else if g.IntN(14) == 0 {
			list = accented
		}
		word := list[g.IntN(len(list))]
		if g.kind == Chinese {
			word, stops = string(rune(0x4E00+g.IntN(20_000))), []string{"", "，", "。"}
		}
		b.WriteString(word + stops[max(0, g.IntN(20)-17)])
	}
	return strings.TrimRight(b.String(), " ,.")
}

func (g generator) path() string {
	list := words
	if g.kind == NonASCII {
		list = russian
	}
	word := func() string { return list[g.IntN(len(list))] }
	return fmt.Sprintf("%d/%02d/%s-%s-%s", 2020+g.IntN(6), 1+g.IntN(12), word(), word(), word())
}

func (g generator) paragraph(url string) string {
	return fmt.Sprintf("<p>%s <em>%s</em> <a href=\"%s\">%s</a> &amp; %s.</p>\n",
		g.text(210), g.text(8), url, g.text(12), g.text(90))
}

func (g generator) html() string {
	var b strings.Builder
	for i := range 12 {
		url := site + g.path()
		if g.kind == RootRelative {
			url = "/" + g.path()
		} else if g.kind == Relative && i%2 == 0 {
			url = []string{"/", "../", ""}[g.IntN(3)] + g.path()
		}
		switch i % 6 {
		case 0:
			fmt.Fprintf(&b, "<h2 id=\"part-%d\">%s</h2>\n<p>%s <a href=\"%s?ref=feed&amp;n=%d\">%s</a>.</p>\n",
				i, g.text(25), g.text(220), url, i, g.text(12))
		case 2, 5:
			fmt.Fprintf(&b, `<figure class="wide"><img src="%s.jpg" alt="%s" width="800">`, url, g.text(25))
			fmt.Fprintf(&b, "<figcaption>%s</figcaption></figure>\n", g.text(60))
		default:
			b.WriteString(g.paragraph(url))
		}
	}
	if g.kind == CRLF {
		return strings.ReplaceAll(b.String(), "\n", "\r\n")
	}
	return b.String()
}
