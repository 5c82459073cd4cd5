package gorillafeed_test

import (
	"fmt"
	"time"

	"github.com/gorilla/feeds"

	"github.com/feed/feed"
	"github.com/feed/feed/gorillafeed"
)

func ExampleChannel() {
	f := &feeds.Feed{Title: "Notes", Link: &feeds.Link{Href: "https://example.com/"}}
	f.Add(&feeds.Item{
		Title:   "Hello",
		Link:    &feeds.Link{Href: "https://example.com/hello"},
		Created: time.Date(2024, 3, 1, 10, 0, 0, 0, time.UTC),
	})

	// The subscribers of the Atom feed know the post by the ID that gorilla made.
	ch := gorillafeed.Channel(f, feed.Atom)
	fmt.Println(ch.Items[0].ID)
	// Output: tag:example.com,2024-03-01:/hello
}
