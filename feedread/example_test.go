package feedread_test

import (
	"context"
	"errors"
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

// logged is a transport that prints each request.
type logged struct{ next http.RoundTripper }

func (l logged) RoundTrip(r *http.Request) (*http.Response, error) {
	fmt.Println(r.Method, r.URL.Path)
	return l.next.RoundTrip(r)
}

func ExampleClient_tracing() {
	server := httptest.NewServer(http.NotFoundHandler())
	defer server.Close()

	client := feedread.Client{WrapTransport: func(next http.RoundTripper) http.RoundTripper {
		return logged{next}
	}}
	_, err := client.Fetch(context.Background(), server.URL+"/feed.xml", feedread.Validators{})
	fmt.Println(errors.Is(err, feedread.ErrPrivate))
	// Output:
	// GET /feed.xml
	// true
}

// Polling a feed: each answer's validators go into the next request.
func ExampleClient_Fetch() {
	server := httptest.NewServer(&feed.Handler{Format: feed.RSS2, Load: func(*http.Request) (*feed.Channel, error) {
		ch := feed.New("Notes", "https://example.com/", "What we are building")
		ch.IDPrefix = "tag:example.com,2026:post/"
		return ch, nil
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
		v = resp.Validators
		if resp.NotModified {
			fmt.Println("unchanged")
		} else {
			fmt.Println(resp.Channel.Title)
		}
	}
	// Output:
	// Notes
	// unchanged
}
