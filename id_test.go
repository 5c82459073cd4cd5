package feed_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
)

// The literal IDs in this file must never change. Each was also worked out
// with Python's uuid.uuid5, by the rules in docs/formats.md.

func TestExplicitIDs(t *testing.T) {
	c := notes(
		feed.Item{ID: "42"},
		feed.Item{ID: " a b "},
		feed.Item{ID: "HTTP://Example.com/café/../x", Link: "1"},
		feed.Item{ID: "https://example.com/2", Link: "/2"},
	)
	given := []string{"42", " a b ", "HTTP://Example.com/café/../x", "https://example.com/2"}
	assert.Equal(t, given, read(t, c, feed.RSS2).ids())
	assert.Equal(t, given, read(t, c, feed.JSON).ids())
	assert.Equal(t, []string{"false", "false", "false", "true"},
		read(t, c, feed.RSS2).values("channel/item/guid@isPermaLink"))

	iris := []string{
		"urn:uuid:d4020ced-ee8d-595b-a129-e88b2d6c1536", "urn:uuid:acc7f807-4672-5165-941c-b99c1dafe35b", given[2], given[3],
	}
	eachFormat(t, []feed.Format{feed.RSS1, feed.Atom03, feed.Atom}, func(t *testing.T, f feed.Format) {
		assert.Equal(t, iris, read(t, c, f).ids())
		assert.Equal(t, iris[0], feed.Scope{Format: f, Channel: c}.ID("42"))
	})

	c.ID = "7"
	assert.Equal(t, "urn:uuid:5bd20866-3478-53f7-bc79-d2aae304b443", read(t, c, feed.Atom).value("id"))
	assert.Equal(t, "urn:uuid:1a9ab2d7-fa47-5dd9-966b-1755e6e10bee", read(t, c, feed.Atom).ids()[0])
}

func TestDerivedIDs(t *testing.T) {
	twin := feed.Item{Link: "/show", Title: "C", Published: day(3), Summary: feed.Plain("same")}
	c := notes(
		feed.Item{Link: "?p=6"},
		feed.Item{Enclosures: []feed.Enclosure{{}, {URL: "a b.mp3"}}},
		feed.Item{Title: "Note", Content: feed.HTML("<p>Hi</p>"), Published: day(1)},
		feed.Item{Link: "/show", Title: "A", Published: day(1)},
		feed.Item{Link: "/show", Title: "A", Published: day(2)},
		feed.Item{Link: "/show", Title: "B", Published: day(2)},
		twin, twin,
	)
	eachFormat(t, allFormats, func(t *testing.T, f feed.Format) {
		assert.Equal(t, []string{
			"https://example.com/blog/?p=6",
			"https://example.com/blog/a%20b.mp3",
			"urn:uuid:f4aea602-7fef-5048-b271-446afe83be14",
			"urn:uuid:15f2bf42-a5e8-51d4-94ec-dd9804bc4063",
			"urn:uuid:36c2cd1d-22bc-52e7-848d-7d12bef7b237",
			"urn:uuid:55203ed1-cb88-5fe4-a7fa-a42ecbdaefb6",
			"urn:uuid:9d8aff9d-8db7-55b5-8f3e-b4432608b1f3",
			"urn:uuid:75214d47-04ab-5f94-b8be-99bdc91745e9",
		}, read(t, c, f).ids())
		assert.Equal(t, []string{"Items[3].ID", "Items[4].ID", "Items[5].ID", "Items[6].ID", "Items[7].ID"},
			paths(c.Check(f), "shared-link"))
		assert.Equal(t, []string{"Items[2].ID"}, paths(c.Check(f), "no-id"))
	})
}

func TestEditsKeepTheID(t *testing.T) {
	before := notes(feed.Item{Link: "1", Title: "Tpyo", Published: day(1)})
	after := notes(feed.Item{Link: "2"}, feed.Item{
		Link: "1", Title: "Typo", Content: feed.Plain("More"), Published: day(2), Updated: day(3),
	})
	eachFormat(t, allFormats, func(t *testing.T, f feed.Format) {
		assert.Equal(t, read(t, before, f).ids()[0], read(t, after, f).ids()[1])
	})
}

func TestLinkThatIsAnothersID(t *testing.T) {
	ids := read(t, notes(feed.Item{Link: "/show", Published: day(1)}, feed.Item{ID: "https://example.com/show"}),
		feed.Atom).ids()
	assert.Equal(t, []string{"urn:uuid:15f2bf42-a5e8-51d4-94ec-dd9804bc4063", "https://example.com/show"}, ids)
}

func TestRepeatedIDs(t *testing.T) {
	const id = "https://example.com/blog/"
	c := notes(feed.Item{ID: id}, feed.Item{ID: id}, feed.Item{ID: id + "#2"}, feed.Item{ID: id + "#2"})
	assert.Equal(t, []string{id, id, id + "#2", id + "#2"}, read(t, c, feed.Atom).ids())
	assert.Equal(t, []string{"Items[1].ID", "Items[3].ID"}, paths(c.Check(feed.Atom), "duplicate-id"))

	rdf := read(t, c, feed.RSS1)
	assert.Equal(t, []string{id, id + "#3", id + "#2", id + "#2-2"}, rdf.ids())
	assert.Equal(t, rdf.ids(), rdf.values("channel/items/Seq/li@resource"))
	assert.Equal(t, id+"#4", rdf.value("channel@about"))
}

// Such a host is a valid link, but IDs do not depend on it.
func TestOddHyphenIsNoPartOfAnID(t *testing.T) {
	const odd = "https://my--blog.bücher.example/"
	c := notes(feed.Item{ID: "42"}, feed.Item{Link: "1"}, feed.Item{Link: odd + "2", Title: "Two"})
	c.Link, c.Self = odd, "https://example.com/blog/"
	doc := read(t, c, feed.Atom)
	assert.Equal(t, c.Self, doc.value("id"))
	assert.Equal(t, []string{
		"urn:uuid:d4020ced-ee8d-595b-a129-e88b2d6c1536", "https://example.com/blog/1",
		"urn:uuid:bde54028-e1d6-5a94-acf3-709d1defec72",
	}, doc.ids())
	assert.Equal(t, "https://my--blog.xn--bcher-kva.example/1", doc.items()[1].link())
	assert.Equal(t, []string{"Items[2].ID"}, paths(c.Check(feed.Atom), "no-id"))

	c.Self = "" // now it is the only address
	assert.Equal(t, "https://my--blog.xn--bcher-kva.example/2", read(t, c, feed.Atom).ids()[2])
}

func TestIDPrefix(t *testing.T) {
	const prefix = "tag:example.com,2025:post/"
	ids := map[string]string{
		"42":          prefix + "42",
		"2025/rye":    prefix + "2025/rye",
		"a b":         prefix + "a%20b",
		"a%20b":       prefix + "a%2520b",
		"café#1":      prefix + "caf%C3%A9%231",
		"urn:isbn:42": "urn:isbn:42",
	}
	eachFormat(t, allFormats, func(t *testing.T, f feed.Format) {
		for key, want := range ids {
			for _, link := range []string{"https://example.com/", "https://moved.example/tags/go/"} {
				c := &feed.Channel{Title: "Notes", Link: link, IDPrefix: prefix}
				var streamed strings.Builder
				items := sequence(nil, feed.Item{ID: key})
				require.NoError(t, feed.Encoder{Format: f}.Stream(&streamed, c, items))
				assert.Equal(t, []string{want}, parse(t, streamed.String()).ids())

				c.Add(feed.Item{ID: key})
				assert.Equal(t, []string{want}, read(t, c, f).ids())
				assert.Equal(t, want, feed.Scope{Format: f, Channel: c}.ID(key))
				repaired, err := c.Repaired()
				require.NoError(t, err)
				assert.Equal(t, []string{want}, read(t, repaired, f).ids())
				assert.Empty(t, paths(c.Check(f), "bare-id"))
				assert.Empty(t, paths(c.Check(f), "unpinned-id"))
			}
		}
	})
}

func TestIDPrefixLeavesDerivedIDs(t *testing.T) {
	c := notes(feed.Item{Link: "/rye"}, feed.Item{Title: "Spelt"})
	want := read(t, c, feed.Atom).ids()
	c.IDPrefix = "tag:example.com,2025:"
	assert.Equal(t, want, read(t, c, feed.Atom).ids())

	c.Add(feed.Item{ID: "1"}, feed.Item{ID: "tag:example.com,2025:1"})
	assert.Equal(t, []string{"Items[3].ID"}, paths(c.Check(feed.RSS2), "duplicate-id"))
}

func TestIDPrefixThatIsNoURI(t *testing.T) {
	c := notes(feed.Item{ID: "42"})
	c.IDPrefix = "blog-"
	want := read(t, c, feed.RSS2).ids()
	assert.Regexp(t, "^urn:uuid:", want[0])
	c.Link = "https://moved.example/"
	eachFormat(t, allFormats, func(t *testing.T, f feed.Format) {
		assert.Equal(t, want, read(t, c, f).ids())
		assert.Equal(t, []string{"IDPrefix"}, paths(c.Check(f), "odd-id"))
	})
}

func TestBareIDsAreExplained(t *testing.T) {
	eachFormat(t, allFormats, func(t *testing.T, f feed.Format) {
		problems := notes(feed.Item{ID: "1"}, feed.Item{ID: "rye"}).Check(f)
		assert.Equal(t, []string{"IDPrefix"}, paths(problems, "bare-id"))
		assert.Contains(t, fmt.Sprint(problems), "do not add one if the feed already has subscribers")

		global := notes(feed.Item{ID: "0b7e2a54-6f1c-4c1e-9d57-3a2f8c9e1b40"}, feed.Item{Link: "/rye"})
		assert.Empty(t, paths(global.Check(f), "bare-id"))
	})
}
