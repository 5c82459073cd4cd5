package gorillafeed_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/feeds"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/feedcheck"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/gorillafeed"
	"github.com/feed/feed/internal/feedtest"
	"github.com/feed/feed/internal/syntax/ns"
)

// A generator makes gorilla feeds in which each value holds a word of its own,
// so that a document's words tell which values it publishes.
type generator struct {
	*rand.Rand
	words int
}

var word = regexp.MustCompile(`word\d+x`)

// text returns one of the patterns, with a new word in place of "*".
func (g *generator) text(patterns ...string) string {
	g.words++
	return strings.ReplaceAll(oneOf(g, patterns...), "*", fmt.Sprintf("word%dx", g.words))
}

func oneOf[T any](g *generator, values ...T) T { return values[g.IntN(len(values))] }

func (g *generator) author() *feeds.Author {
	return oneOf(g, nil, &feeds.Author{
		Name:  g.text("", "*", "Ann *", "*@example.com (Ann)"),
		Email: g.text("", "*@example.com"),
	})
}

func (g *generator) feed() *feeds.Feed {
	f := &feeds.Feed{
		Title:       g.text("*", "* & <more>"),
		Link:        &feeds.Link{Href: g.text("https://example.com/*/", "https://example.com/a *")},
		Id:          g.text("", "*", "urn:x:*"),
		Description: g.text("", "*"),
		Subtitle:    g.text("", "*"),
		Copyright:   g.text("", "*"),
		Author:      g.author(),
		Image:       oneOf(g, nil, &feeds.Image{Url: g.text("https://example.com/*.png")}),
		Created:     late,
	}
	for i := range 1 + g.IntN(6) {
		created := late.AddDate(0, 0, -2*i)
		f.Add(&feeds.Item{
			Id: g.text("", "", "*", "12: https://example.com/*", "urn:x:*", "*é", " * "),
			Link: &feeds.Link{Rel: oneOf(g, "", "", "", "enclosure"), Href: g.text(
				"https://example.com/*", "https://example.com/?p=*", "/*", "https://example.com/a%20*",
				"https://example.com/caf%E9/*", "https://example.com:8443/%C3%A9/*#top")},
			IsPermaLink: "false",
			Title:       g.text("*"),
			Description: g.text("", "*", "<b>*</b>"),
			Content:     g.text("", "<p>*</p>"),
			Author:      g.author(),
			Source:      oneOf(g, nil, at(g.text("https://other.example/*"))),
			Enclosure: oneOf(g, nil, &feeds.Enclosure{
				Url:    g.text("https://example.com/*"),
				Type:   oneOf(g, "", "audio/mpeg", "image/png"),
				Length: oneOf(g, "", "1234567"),
			}),
			Created: created,
			Updated: oneOf(g, time.Time{}, created.Add(time.Hour), created.AddDate(0, 0, 1)),
		})
	}
	return f
}

func wordsOf(doc string) map[string]bool {
	words := map[string]bool{}
	for _, w := range word.FindAllString(doc, -1) {
		words[w] = true
	}
	return words
}

func TestSubscribersNoticeNothing(t *testing.T) {
	for format, write := range map[feed.Format]func(*feeds.Feed) (string, error){
		feed.RSS2: (*feeds.Feed).ToRss, feed.Atom: (*feeds.Feed).ToAtom, feed.JSON: (*feeds.Feed).ToJSON,
	} {
		for seed := range uint64(300) {
			f := (&generator{Rand: rand.New(rand.NewPCG(seed, 0))}).feed()
			theirs, err := write(f)
			require.NoError(t, err)
			var ours strings.Builder
			require.NoError(t, gorillafeed.Channel(f, format).Encode(&ours, format))
			require.Equal(t, wordsOf(theirs), wordsOf(ours.String()), "%s\n%s", theirs, &ours)

			before, err := feedread.Parse(strings.NewReader(theirs))
			require.NoError(t, err)
			after, err := feedread.Parse(strings.NewReader(ours.String()))
			require.NoError(t, err)
			diff := feedcheck.Diff(before, after)
			require.Empty(t, diff.Changes, "%s\n%s", theirs, &ours)
			assert.Equal(t, len(f.Items), diff.Matched)
		}
	}
}

func TestDocumentedLine(t *testing.T) {
	feedtest.SourceHas(t, "move_test.go", feedtest.CodeBlock(t, "docs/moving.md", "## From gorilla/feeds", "go"))
	f, w := site(&feeds.Item{Id: "42", Title: "One", Created: late}), new(strings.Builder)
	err := gorillafeed.Channel(f, feed.Atom).Encode(w, feed.Atom) // was f.WriteAtom(w)
	require.NoError(t, err)
	assert.Contains(t, w.String(), "<id>42</id>")
	assert.NotContains(t, w.String(), "uuid")
}

func TestCheckDescribesTheIDsThatAreWritten(t *testing.T) {
	f := site(&feeds.Item{Id: "42"}, &feeds.Item{Id: "12: https://example.com/"}, &feeds.Item{Id: "urn:x:1"})
	f.Link.Href = "https://example.com/my notes/"
	c := gorillafeed.Channel(f, feed.Atom)
	idElement := func(id string) []feed.Extension {
		return []feed.Extension{&feed.Element{Space: ns.Atom, Name: "id", Text: id}}
	}
	c.Add(feed.Item{Extensions: idElement("urn:x:2")}, feed.Item{ID: "urn:x:1", Extensions: idElement("urn:x:3")},
		feed.Item{ID: "urn:x:4", Extensions: idElement("urn:x:3")})
	var got []string
	for _, p := range c.Check(feed.Atom) {
		if strings.Contains(p.Path, "ID") {
			got = append(got, p.Code+" "+p.Path)
		}
	}
	assert.Equal(t, []string{
		"bad-id ID", "bad-id Items[0].ID", "bad-id Items[1].ID", "duplicate-id Items[5].ID",
	}, got)
}

// The released IDs of these depend on enclosures that gorilla does not write.
func TestUUIDsOfItemsThatDifferOnlyInTheirEnclosure(t *testing.T) {
	f := site()
	want := feed.New("T", f.Link.Href, "")
	for _, url := range []string{"/1.mp3", "/2.mp3"} {
		f.Add(&feeds.Item{Link: at("/same"), Enclosure: &feeds.Enclosure{Url: url}})
		want.Add(feed.Item{Link: "/same", Enclosures: []feed.Enclosure{{URL: url}}})
	}
	want, err := want.Repaired()
	require.NoError(t, err)
	for _, format := range []feed.Format{feed.RSS2, feed.JSON} {
		got, err := gorillafeed.ChannelWithUUIDs(f, format).Repaired()
		require.NoError(t, err)
		assert.Equal(t, want.Items, got.Items)
	}
}

func TestAnIDCanBeSetAfterwards(t *testing.T) {
	c, w := gorillafeed.Channel(site(&feeds.Item{Id: "42", Created: late}), feed.Atom), new(strings.Builder)
	c.Items[0].ID = "urn:x:new"
	require.NoError(t, c.Encode(w, feed.Atom))
	assert.Contains(t, w.String(), "<id>urn:x:new</id>")
}
