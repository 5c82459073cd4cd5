package feedcheck_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"strings"
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/feedcheck"
	"github.com/feed/feed/feedread"
)

func ExampleHandler() {
	mux := http.NewServeMux()
	mux.Handle("GET /feed.xml", &feed.Handler{Format: feed.RSS2, Load: func(*http.Request) (*feed.Channel, error) {
		c := feed.New("Notes", "https://example.com/", "What we are building")
		c.IDPrefix = "tag:example.com,2026:post/"
		return c.Add(feed.Item{ID: "1", Title: "Hello", Published: time.Unix(1.7e9, 0)}), nil
	}})

	report := feedcheck.Handler(context.Background(), mux, "/feed.xml", nil)
	fmt.Println(report.Version, report.Items, report.Err())
	// Output: rss2.0 1 <nil>
}

func ExampleDocument() {
	const document = `{"version": "https://jsonfeed.org/version/1.1", "title": "Notes", "items": [],
		"home_page_url": "https://example.com/"}`

	report := feedcheck.Document(strings.NewReader(document), &feedcheck.Options{Ignore: []string{"no-self"}})
	for _, p := range report.Problems {
		fmt.Println(p.Severity, p.Code)
	}
	// Output: warning no-items
}

func ExampleDiff() {
	version := func(id string) *feedread.Result {
		res, err := feedread.Parse(strings.NewReader(`<rss version="2.0"><channel><title>Notes</title>
			<item><title>Hello</title><link>https://example.com/hello</link><guid>` + id + `</guid></item>
			</channel></rss>`))
		if err != nil {
			log.Fatal(err)
		}
		return res
	}
	before, after := version("https://example.com/?p=1"), version("https://example.com/hello")

	diff := feedcheck.Diff(before, after)
	for _, change := range diff.Changes {
		fmt.Println(change)
	}
	// Output: id-changed: "Hello", from "https://example.com/?p=1" to "https://example.com/hello"
}
