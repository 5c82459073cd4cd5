package feed_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/feedtest"
)

func minimalChannel() *feed.Channel {
	return &feed.Channel{
		Title: "Notes", Link: "https://example.com/", Items: []feed.Item{{Title: "Hello", Link: "https://example.com/hello"}},
	}
}

var nsRecipe = feed.Namespace{Prefix: "recipe", URI: "https://example.com/ns/recipe"}

// fullChannel sets every field of the model.
func fullChannel() *feed.Channel {
	ann := feed.Person{Name: "Ann Example", Email: "ann@example.com", URL: "https://example.com/ann"}
	return &feed.Channel{
		ID:          "tag:example.com,2024:notes",
		Title:       "Notes & sketches",
		Description: feed.HTML("What we are <em>building</em>"),
		Link:        "https://example.com/",
		Self:        "https://example.com/feed",
		Language:    "en-GB",
		Rights:      "© 2024 Example Ltd",
		Generator:   "Example Press",
		Icon:        "https://example.com/icon.png",
		Logo:        "https://example.com/logo.png",
		Authors:     []feed.Person{ann},
		Webmaster:   feed.Person{Name: "Operations", Email: "ops@example.com"},
		Categories:  []feed.Category{{Term: "software"}},
		Published:   day(1),
		Updated:     day(9),
		TTL:         90 * time.Minute,
		Hubs:        []string{"https://hub.example/"},
		Links:       []feed.Link{{Rel: "next", URL: "https://example.com/feed?page=2"}},
		Extensions: []feed.Extension{
			feed.Element{Space: nsRecipe, Name: "cuisine", Text: "Nordic"},
			feed.Member{Name: "_recipe", Value: []byte(`{"cuisine":"Nordic"}`)},
		},
		Items: []feed.Item{{
			ID:           "tag:example.com,2024:2",
			Title:        "Rye bread",
			Link:         "https://example.com/rye",
			Summary:      feed.Plain("Flour, water & time"),
			Content:      feed.HTML("<p>Start <b>two days</b> ahead.</p>\n<img src=\"https://example.com/loaf.jpg\" alt=\"\">"),
			Published:    day(5),
			Updated:      day(8),
			Image:        "https://example.com/loaf.jpg",
			Comments:     "https://example.com/rye#comments",
			CommentsFeed: "https://example.com/rye/comments.xml",
			Authors:      []feed.Person{ann, {Name: "Bob Example"}},
			Categories:   []feed.Category{{Term: "bread", Scheme: "https://example.com/tags/", Label: "Bread"}, {Term: "rye"}},
			Enclosures: []feed.Enclosure{
				{
					URL: "https://example.com/rye.mp3", Type: "audio/mpeg", Title: "Read aloud", Size: 1234567,
					Duration: 754 * time.Second,
				},
				{URL: "https://example.com/rye.mp4", Type: "video/mp4", Title: "Kneading", Size: 7654321, Duration: time.Minute},
			},
			Source: feed.Source{
				ID: "tag:bakery.example,2020:feed", Title: "The bakery", Link: "https://bakery.example/",
				Self: "https://bakery.example/feed",
			},
			Links: []feed.Link{{Rel: "related", URL: "https://mill.example/rye", Type: "text/html", Title: "The flour"}},
			Extensions: []feed.Extension{
				feed.Element{Space: nsRecipe, Name: "time", Text: "48", Attrs: []feed.Attr{{Name: "unit", Value: "h"}}},
			},
		}, {
			Title:     "Hello",
			Link:      "https://example.com/hello",
			Content:   feed.Plain("The first post."),
			Published: day(1),
			Authors:   []feed.Person{ann},
		}},
	}
}

// awkwardChannel has the faults that real rows have.
func awkwardChannel() *feed.Channel {
	c := &feed.Channel{Title: "Q&A\v<live>", Link: "https://bücher.example/blog/", Language: "de_AT", Logo: "logo.png"}
	return c.Add(
		feed.Item{
			ID: "42", Title: "Use <div> & Vec<T> ]]>", Link: "/p/café 10?a=1&b=100%",
			Published: day(7).In(time.FixedZone("", -7*3600)),
			Summary:   feed.Plain("a <b> is not bold"),
			Content: feed.HTML("<p>x[y[0]]> 1\r\nnul\x00 caf\xe9 <a href=\"../4?a=1&amp;b=2\">prev</a>" +
				"<img srcset='a.png 1x, /b.png 2x' src=a.png></p>"),
			Authors: []feed.Person{{Email: "bob@example.com"}},
		},
		feed.Item{Content: feed.HTML("<p>A note with no title, link or date</p>")},
		feed.Item{Title: "Episode 2", Link: "/show", Published: day(4), Enclosures: []feed.Enclosure{{URL: "/2.MP3?dl=1"}}},
		feed.Item{
			Title: "Episode 1", Link: "/show", Published: day(3),
			Categories: []feed.Category{{Term: "R&D", Scheme: "our tags"}, {}},
		},
		feed.Item{Link: "?p=6", Updated: day(2), Published: time.Date(12024, 1, 1, 0, 0, 0, 0, time.UTC)},
	)
}

var goldenChannels = map[string]func() *feed.Channel{
	"minimal": minimalChannel, "full": fullChannel, "awkward": awkwardChannel,
}

func goldenName(channel string, f feed.Format) string {
	if f == feed.JSON {
		return channel + ".json"
	}
	return channel + "." + f.String() + ".xml"
}

func TestGolden(t *testing.T) {
	for name, channel := range goldenChannels {
		for _, f := range allFormats {
			t.Run(goldenName(name, f), func(t *testing.T) {
				feedtest.Golden(t, goldenName(name, f), encode(t, channel(), f))
			})
		}
	}
}

func TestCompact(t *testing.T) {
	eachFormat(t, allFormats, func(t *testing.T, f feed.Format) {
		var b strings.Builder
		require.NoError(t, feed.Encoder{Format: f, Compact: true}.Encode(&b, fullChannel()))
		assert.NotContains(t, b.String(), "\n ")
		compact, indented := parse(t, b.String()), read(t, fullChannel(), f)
		assert.Equal(t, indented.ids(), compact.ids())
		assert.Equal(t, indented.items()[0].content(f), compact.items()[0].content(f))
	})
}

func TestAddAllAddsNothingOnError(t *testing.T) {
	c, lost := notes(feed.Item{ID: "1"}), errors.New("connection lost")
	require.ErrorIs(t, c.AddAll(sequence(lost, feed.Item{ID: "2"})), lost)
	assert.Len(t, c.Items, 1)
	require.NoError(t, c.AddAll(sequence(nil, feed.Item{ID: "2"})))
	assert.Equal(t, []feed.Item{{ID: "1"}, {ID: "2"}}, c.Items)
}

func TestAddAllToCopies(t *testing.T) {
	ann := feed.Channel{Items: make([]feed.Item, 0, 8)}
	bob := ann
	require.NoError(t, ann.AddAll(sequence(nil, feed.Item{ID: "ann"})))
	require.NoError(t, bob.AddAll(sequence(nil, feed.Item{ID: "bob"})))
	assert.Equal(t, "ann", ann.Items[0].ID)
}

func TestSortNewestFirst(t *testing.T) {
	c := notes(
		feed.Item{ID: "undated"},
		feed.Item{ID: "a", Published: day(1), Updated: day(9)},
		feed.Item{ID: "b", Published: day(1)},
		feed.Item{ID: "only updated", Updated: day(2)},
		feed.Item{ID: "newest", Published: day(3)},
	)
	assert.Equal(t, []string{"undated", "a", "b", "only updated", "newest"}, read(t, c, feed.JSON).ids(),
		"encoding keeps the order")
	c.SortNewestFirst()
	assert.Equal(t, []string{"newest", "only updated", "a", "b", "undated"}, read(t, c, feed.JSON).ids())
}

// sequence yields the items, and then err if it is not nil.
func sequence(err error, items ...feed.Item) func(func(feed.Item, error) bool) {
	return func(yield func(feed.Item, error) bool) {
		for _, it := range items {
			if !yield(it, nil) {
				return
			}
		}
		if err != nil {
			yield(feed.Item{}, err)
		}
	}
}

func TestNextURLIsNeverTheFeedItself(t *testing.T) {
	c := notes()
	c.Links = []feed.Link{{Rel: "self", URL: "/feed"}, {Rel: "next", URL: "/feed"}}
	assert.NotContains(t, encode(t, c, feed.JSON), "next_url")
}

func TestDue(t *testing.T) {
	c := notes(
		feed.Item{ID: "later", Published: day(3)},
		feed.Item{ID: "now", Published: day(2), Updated: day(9)},
		feed.Item{ID: "undated"},
	)
	c.Updated = day(3)
	due := c.Due(day(2))
	assert.Equal(t, c.Items[1:], due.Items)
	assert.Equal(t, day(2), due.Updated, "no date that is still to come is shown")
	assert.Len(t, c.Items, 3)

	c.Due(day(3)).Items[0].ID = "changed"
	assert.Equal(t, "later", c.Items[0].ID, "the result is always a copy")
}
