package aggregate_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"

	"github.com/feed/feed"
	"github.com/feed/feed/aggregate"
)

func Example() {
	site := httptest.NewServer(&feed.Handler{Format: feed.RSS2, Load: func(*http.Request) (*feed.Channel, error) {
		ch := feed.New("Notes", "https://notes.example/", "")
		ch.IDPrefix = "tag:notes.example,2026:post/"
		return ch.Add(
			feed.Item{ID: "1", Title: "Generics in Go", Summary: feed.HTML(`<p onclick="track()">At last</p>`)},
			feed.Item{ID: "2", Title: "A good loaf"},
		), nil
	}})
	defer site.Close()

	a, err := aggregate.New([]aggregate.Source{{URL: site.URL, AllowPrivate: true}}, aggregate.Config{
		Channel: feed.Channel{Title: "Planet Go", Link: "https://planet.example/"},
		Filter:  aggregate.Topic{"go", "golang"}.Match,
	})
	if err != nil {
		log.Fatal(err)
	}
	if err := a.Refresh(context.Background()); err != nil { // a server would have: go a.Run(ctx)
		log.Fatal(err)
	}
	for _, it := range a.Channel().Items {
		fmt.Println(it.Source.Title, "|", it.Title, "|", it.Summary.HTML())
	}
	// Output: Notes | Generics in Go | <p>At last</p>
}
