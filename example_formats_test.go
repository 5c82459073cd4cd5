package feed_test

import (
	"fmt"
	"html"
	"log"

	"github.com/feed/feed"
)

func ExampleChannel_idPrefix() {
	ch := feed.New("Notes", "https://example.com/", "What we are building")
	ch.IDPrefix = "tag:example.com,2026:post/"
	ch.Add(feed.Item{ID: "42", Link: "/rye"}) // tag:example.com,2026:post/42

	written, err := ch.Repaired()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(written.Items[0].ID)
	// Output: tag:example.com,2026:post/42
}

// Many readers ignore Image, but all show the pictures in a post.
func ExampleItem_coverPicture() {
	it := feed.Item{Image: "/rye.jpg", Content: feed.Plain("Flour & water")}
	cover := `<p><img src="` + html.EscapeString(it.Image) + `" alt=""></p>`
	it.Content = feed.HTML(cover + it.Content.HTML())

	fmt.Println(it.Content)
	// Output: <p><img src="/rye.jpg" alt=""></p>Flour &amp; water
}
