// Ours is a small server with a Handler, for BenchmarkServerSize.
package main

import (
	"log"
	"net/http"
	"time"

	"github.com/feed/feed"
)

func load(*http.Request) (*feed.Channel, error) {
	ch := feed.New("Notes", "https://example.com/", "What we are building")
	ch.IDPrefix = "tag:example.com,2026:post/"
	return ch.Add(feed.Item{ID: "1", Title: "Hello", Link: "/hello", Content: feed.HTML("<p>Hi</p>")}), nil
}

func main() {
	h := &feed.Handler{Format: feed.RSS2, Load: load, Audience: feed.Everyone, CacheFor: time.Minute}
	log.Fatal(http.ListenAndServe("127.0.0.1:8080", h))
}
