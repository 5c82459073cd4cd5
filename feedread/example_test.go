package feedread_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread"
)

// Reading a feed with a fault, and writing it again as JSON Feed.
func ExampleParse() {
	res, err := feedread.Parse(strings.NewReader(`<rss version="2.0"><channel>
		<title>Salt & rye</title>
		<link>https://example.com/</link>
	</channel></rss>`))
	if err != nil {
		log.Fatal(err)
	}
	for _, p := range res.Problems {
		fmt.Println(p)
	}
	if err := res.Channel.Encode(os.Stdout, feed.JSON); err != nil {
		log.Fatal(err)
	}
	// Output:
	// error: line 2: an & starts no reference, so strict readers refuse the document; it is read as text; write &amp;
	// {
	//   "version": "https://jsonfeed.org/version/1.1",
	//   "title": "Salt & rye",
	//   "home_page_url": "https://example.com/",
	//   "items": []
	// }
}

func ExampleParseOPML() {
	res, err := feedread.ParseOPML(strings.NewReader(`<opml version="1.0"><body>
		<outline text="Baking"><outline title="Notes" xmlUrl="https://example.com/feed"/></outline>
	</body></opml>`))
	if err != nil {
		log.Fatal(err)
	}
	for _, o := range res.OPML.Outlines[0].Children {
		fmt.Println(o.Text, o.XMLURL)
	}
	// Output: Notes https://example.com/feed
}

func ExampleDiscover() {
	const page = `<link rel="alternate" type="application/atom+xml" title="Notes" href="feed.xml">`
	links, err := feedread.Discover(strings.NewReader(page), "https://example.com/blog/")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(links[0].Title, links[0].URL)
	// Output: Notes https://example.com/blog/feed.xml
}

// Polling a feed: each answer's validators go into the next request.
func ExampleClient_Fetch() {
	server := httptest.NewServer(&feed.Handler{Format: feed.RSS2, Load: func(*http.Request) (*feed.Channel, error) {
		return feed.New("Notes", "https://example.com/", "What we are building"), nil
	}})
	defer server.Close()

	client := &feedread.Client{AllowPrivate: true} // this server is on loopback
	var v feedread.Validators
	for range 2 {
		resp, err := client.Fetch(context.Background(), server.URL, v)
		if err != nil {
			log.Print(err)
			continue
		}
		if v = resp.Validators; resp.NotModified {
			fmt.Println("unchanged")
		} else {
			fmt.Println(resp.Channel.Title)
		}
	}
	// Output:
	// Notes
	// unchanged
}
