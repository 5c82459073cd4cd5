package aggregate_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/feed/feed"
	"github.com/feed/feed/aggregate"
)

func TestTopic(t *testing.T) {
	assert.Equal(t, aggregate.Topic{"go", "rust"}, aggregate.ParseTopic(" go  rust"))
	topic := aggregate.ParseTopic("go, web feeds,, C++, straße, 東京")
	for text, want := range map[string]bool{
		"Go, again": true, "A good ago go": true, "good, ago": false, "Web\nFeeds": true, "web of feeds": false,
		"c++20": true, "objc++": false, "STRASSE": true, "今日の東京は": true,
	} {
		assert.Equal(t, want, topic.Match(feed.Item{Title: text}), text)
	}
	assert.True(t, topic.Match(feed.Item{Categories: []feed.Category{{Term: "GO"}}}))
	assert.True(t, topic.Match(feed.Item{Content: feed.HTML("<p>web <b>feeds</b></p>")}))
	assert.False(t, topic.Match(feed.Item{Content: feed.HTML(`<a href="/go">x</a>`)}))
}

func TestFilterAndRank(t *testing.T) {
	w := newWeb(t)
	w.serve("/a", item("1", "Go", 1), item("2", "Rust", 9))
	w.serve("/b", item("1", "Go 2", 2), item("2", "Go 3", 3), item("3", "Cats", 9))
	w.serve("/c", item("1", "Cats", 9))
	w.serve("/d", item("1", "Go 4", 4))
	topic := aggregate.Topic{"go"}
	a := refreshed(t, aggregate.Config{Filter: topic.Match, Limit: 3}, w.sources("/a", "/b", "/c", "/d"))
	assert.Equal(t, []string{"Go 4", "Go 3", "Go 2"}, titles(a))

	ranking := a.Rank(topic)
	assert.Equal(t, 2, ranking[0].Matches)
	list := &feed.OPML{Outlines: []feed.Outline{{Text: "Folder", Children: ranking.OPML("Go").Outlines}}}
	assert.Equal(t, []aggregate.Source{
		{URL: w.URL + "/b", Title: "b"}, {URL: w.URL + "/d", Title: "d"}, {URL: w.URL + "/a", Title: "a"},
	}, aggregate.Sources(list))
	assert.Len(t, a.Rank(aggregate.Topic{"cats"}), 2, "whatever the filter")
}
