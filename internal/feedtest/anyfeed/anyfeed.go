// Package anyfeed makes arbitrary channels for property tests.
package anyfeed

import (
	"flag"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/feed/feed"
)

// Check runs a property with a fixed seed, unless -rapid.seed gives another.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		require.NoError(t, flag.Set("rapid.seed", "1"))
	}
	rapid.Check(t, property)
}

// Dump returns all of a channel as text, to tell whether it has changed.
func Dump(c *feed.Channel) string { return fmt.Sprintf("%#v", *c) }

func joined(pieces ...string) *rapid.Generator[string] {
	piece := rapid.OneOf(rapid.SampledFrom(pieces), rapid.SampledFrom(pieces), rapid.StringN(0, 4, -1))
	return rapid.Map(rapid.SliceOfN(piece, 0, 5), func(s []string) string { return strings.Join(s, "") })
}

var (
	words = joined("word", " ", "\r", "\n", "\t", "\v", "\x00", "\xff", "\xc3", "\uFFFE", "\u00a0", "é", "&", "&amp;",
		"&#1;", "<", ">", "]]", "]]>",
		`"`, "'", `\`, "<p>", "</p>", "<!--", "<script>", `<a href="`, `<img srcset=`, "../x")
	urls = joined("https://example.com", "http://bücher.example:80", "/", "//", "..", "a", "?", "#", "%", "%41", " ",
		"é", "@", ":", "[", "&", ".mp3", "urn:x:", "javascript:")
	text = rapid.OneOf(rapid.Map(words, feed.Plain), rapid.Map(words, feed.HTML))
	date = rapid.OneOf(rapid.Just(time.Time{}), rapid.Map(rapid.Int64Range(-1<<37, 1<<39), func(s int64) time.Time {
		return time.Unix(s, s%1e9).In(time.FixedZone("", int(s%50000)))
	}))
	duration  = rapid.Map(rapid.Int64(), func(n int64) time.Duration { return time.Duration(n) })
	mediaType = rapid.OneOf(rapid.SampledFrom([]string{"audio/mpeg", "text/html", "text/plain; charset=utf-8"}), words)
)

func few[T any](t *rapid.T, g *rapid.Generator[T]) []T { return rapid.SliceOfN(g, 0, 2).Draw(t, "") }

var person = rapid.Custom(func(t *rapid.T) feed.Person {
	email := rapid.OneOf(rapid.SampledFrom([]string{"ann@example.com", "Bob <bob@bücher.example>"}), words)
	return feed.Person{Name: words.Draw(t, ""), Email: email.Draw(t, ""), URL: urls.Draw(t, "")}
})

var category = rapid.Custom(func(t *rapid.T) feed.Category {
	return feed.Category{Term: words.Draw(t, ""), Scheme: urls.Draw(t, ""), Label: words.Draw(t, "")}
})

var link = rapid.Custom(func(t *rapid.T) feed.Link {
	rel := rapid.OneOf(rapid.SampledFrom([]string{"related", "via", "next", "alternate", "self"}), words)
	return feed.Link{Rel: rel.Draw(t, ""), URL: urls.Draw(t, ""), Type: mediaType.Draw(t, ""), Title: words.Draw(t, "")}
})

var enclosure = rapid.Custom(func(t *rapid.T) feed.Enclosure {
	return feed.Enclosure{
		URL: urls.Draw(t, ""), Type: mediaType.Draw(t, ""), Title: words.Draw(t, ""), Size: rapid.Int64().Draw(t, ""),
		Duration: duration.Draw(t, ""),
	}
})

var space = rapid.SampledFrom([]feed.Namespace{
	{Prefix: "a", URI: "urn:x:a"}, {Prefix: "a", URI: "urn:x:b"}, {Prefix: "dc", URI: "https://example.com/?a&b"},
})

func element(t *rapid.T, depth int) feed.Element {
	el := feed.Element{
		Space: space.Draw(t, ""), Name: rapid.SampledFrom([]string{"x", "é-1"}).Draw(t, ""), Text: words.Draw(t, ""),
	}
	if rapid.Bool().Draw(t, "") {
		el.Attrs = []feed.Attr{{Name: "p", Value: words.Draw(t, "")}, {Space: space.Draw(t, ""), Name: "p"}}
	}
	for range rapid.IntRange(0, depth).Draw(t, "") {
		el.Children = append(el.Children, element(t, depth-1))
	}
	return el
}

var extension = rapid.Custom(func(t *rapid.T) feed.Extension { return element(t, 2) })

var item = rapid.Custom(func(t *rapid.T) feed.Item {
	return feed.Item{
		ID: rapid.OneOf(words, urls).Draw(t, ""), Title: words.Draw(t, ""), Link: urls.Draw(t, ""),
		Summary: text.Draw(t, ""), Content: text.Draw(t, ""), Published: date.Draw(t, ""), Updated: date.Draw(t, ""),
		Image: urls.Draw(t, ""), Comments: urls.Draw(t, ""), CommentsFeed: urls.Draw(t, ""),
		Authors: few(t, person), Categories: few(t, category), Enclosures: few(t, enclosure),
		Source: feed.Source{ID: urls.Draw(t, ""), Title: words.Draw(t, ""), Link: urls.Draw(t, ""), Self: urls.Draw(t, "")},
		Links:  few(t, link), Extensions: few(t, extension),
	}
})

// Channel makes channels that can be encoded, however bad their other fields are.
func Channel() *rapid.Generator[*feed.Channel] {
	return rapid.Custom(func(t *rapid.T) *feed.Channel {
		c := &feed.Channel{
			ID: urls.Draw(t, ""), Title: words.Draw(t, "") + "T", Description: text.Draw(t, ""),
			Link: "https://example.com/" + urls.Draw(t, ""), Self: urls.Draw(t, ""),
			Language: rapid.OneOf(rapid.Just("en_GB"), words).Draw(t, ""), Rights: words.Draw(t, ""),
			Generator: rapid.OneOf(words, urls).Draw(t, ""),
			Icon:      urls.Draw(t, ""), Logo: urls.Draw(t, ""), Authors: few(t, person), Webmaster: person.Draw(t, ""),
			Categories: few(t, category), Published: date.Draw(t, ""), Updated: date.Draw(t, ""), TTL: duration.Draw(t, ""),
			Hubs: few(t, urls), Links: few(t, link), Items: rapid.SliceOfN(item, 0, 4).Draw(t, ""),
			Extensions: few(t, extension),
		}
		if len(c.Items) > 0 && rapid.Bool().Draw(t, "") {
			c.Items = append(c.Items, c.Items[0])
		}
		return c
	})
}
