package feed_test

import (
	"database/sql"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"time"

	"github.com/feed/feed"
)

func Example() {
	ch := feed.New("Notes", "https://example.com/", "What we are building")
	ch.IDPrefix = "tag:example.com,2026:post/"
	ch.Add(feed.Item{
		ID:        "42",
		Title:     "Hello",
		Link:      "/posts/hello/",
		Content:   feed.HTML(`<p><img src="cat.png"></p>`),
		Published: time.Date(2024, 3, 1, 10, 0, 0, 0, time.UTC),
	})
	if err := ch.Encode(os.Stdout, feed.RSS2); err != nil {
		log.Fatal(err)
	}
	// Output:
	// <?xml version="1.0" encoding="UTF-8"?>
	// <rss version="2.0">
	//   <channel>
	//     <title>Notes</title>
	//     <link>https://example.com/</link>
	//     <description>What we are building</description>
	//     <lastBuildDate>Fri, 01 Mar 2024 10:00:00 +0000</lastBuildDate>
	//     <item>
	//       <title>Hello</title>
	//       <link>https://example.com/posts/hello/</link>
	//       <guid isPermaLink="false">tag:example.com,2026:post/42</guid>
	//       <pubDate>Fri, 01 Mar 2024 10:00:00 +0000</pubDate>
	//       <description><![CDATA[<p><img src="https://example.com/posts/hello/cat.png"></p>]]></description>
	//     </item>
	//   </channel>
	// </rss>
}

func ExampleChannel_Check() {
	ch := feed.New("Notes", "https://example.com/", "What we are building")
	ch.Self = "https://example.com/feed.json"
	ch.IDPrefix = "tag:example.com,2026:post/"
	ch.Add(feed.Item{ID: "1", Title: "Hello", Link: "/my post", Content: feed.Plain("Hello"),
		Comments: "https://example.com/talk"})
	for _, p := range ch.Check(feed.JSON) {
		fmt.Println(p)
	}
	// Output:
	// info: Items[0].Link: "/my post" is relative, so it is written as "https://example.com/my%20post"
	// info: Items[0].Comments: JSON Feed cannot carry a page of comments
}

func ExampleHandler() {
	h := &feed.Handler{
		Format:   feed.Atom,
		Audience: feed.Everyone,
		CacheFor: time.Minute,
		Load: func(*http.Request) (*feed.Channel, error) {
			ch := feed.New("Notes", "https://example.com/", "What we are building")
			ch.IDPrefix = "tag:example.com,2026:post/"
			return ch.Add(feed.Item{ID: "1", Title: "Hello", Link: "/hello"}), nil
		},
	}

	// A reader polls twice.
	r := httptest.NewRequest("GET", "/atom.xml", nil)
	for range 2 {
		w := httptest.NewRecorder()
		h.ServeHTTP(w, r)
		fmt.Println(w.Code)
		r.Header.Set("If-None-Match", w.Header().Get("ETag"))
	}
	// Output:
	// 200
	// 304
}

var db *sql.DB // opened with any driver

func ExampleChannel_AddLatest() {
	http.Handle("GET /feed.xml", &feed.Handler{
		Format:   feed.RSS2,
		Audience: feed.Everyone,
		CacheFor: time.Minute,
		Load: func(r *http.Request) (*feed.Channel, error) {
			ch := feed.New("Notes", "https://example.com/", "What we are building")
			ch.IDPrefix = "tag:example.com,2026:post/"
			return ch, ch.AddLatest(r.Context(), db, 20, `
				SELECT id, title, url, body AS content_html, published FROM posts
				WHERE published IS NOT NULL ORDER BY published DESC, id DESC LIMIT $1`)
		},
	})
}

func ExamplePager() {
	pager := feed.Pager{
		Size:  50,
		Key:   []string{"id"},
		First: `SELECT id, title, url FROM posts ORDER BY id DESC LIMIT ?`,
		Next:  `SELECT id, title, url FROM posts WHERE id < ? ORDER BY id DESC LIMIT ?`,
	}
	load := func(r *http.Request) (*feed.Channel, error) {
		ch := feed.New("Notes", "https://example.com/", "Every post")
		ch.IDPrefix = "tag:example.com,2026:post/"
		return ch, pager.Fill(r, ch, db)
	}
	http.Handle("GET /all.xml", &feed.Handler{Format: feed.Atom, Load: load})
}

func ExampleEncoder_Stream() {
	items := func(yield func(feed.Item, error) bool) { // or feed.Query(ctx, db, "SELECT ...")
		for _, id := range []string{"1", "2"} {
			if !yield(feed.Item{ID: id, Content: feed.Plain("Up")}, nil) {
				return
			}
		}
	}
	ch := feed.New("Status", "https://example.com/", "")
	ch.IDPrefix = "tag:example.com,2026:"
	if err := (feed.Encoder{Format: feed.JSON, Compact: true}).Stream(os.Stdout, ch, items); err != nil {
		log.Fatal(err)
	}
	// Output:
	// {"version":"https://jsonfeed.org/version/1.1","title":"Status","home_page_url":"https://example.com/","items":[{"id":"tag:example.com,2026:1","content_text":"Up","content_html":"Up"},{"id":"tag:example.com,2026:2","content_text":"Up","content_html":"Up"}]}
}

func ExampleElement() {
	job := feed.Namespace{Prefix: "job", URI: "https://example.com/ns/job"}
	ch := feed.New("Jobs", "https://example.com/", "Open roles")
	ch.IDPrefix = "tag:example.com,2026:job/"
	ch.Add(feed.Item{ID: "1", Title: "Baker", Link: "/1", Extensions: []feed.Extension{
		feed.Element{Space: job, Name: "pay", Text: "40000", Attrs: []feed.Attr{{Name: "currency", Value: "EUR"}}},
	}})
	if err := ch.Encode(os.Stdout, feed.RSS2); err != nil {
		log.Fatal(err)
	}
	// Output:
	// <?xml version="1.0" encoding="UTF-8"?>
	// <rss version="2.0" xmlns:job="https://example.com/ns/job">
	//   <channel>
	//     <title>Jobs</title>
	//     <link>https://example.com/</link>
	//     <description>Open roles</description>
	//     <item>
	//       <title>Baker</title>
	//       <link>https://example.com/1</link>
	//       <guid isPermaLink="false">tag:example.com,2026:job/1</guid>
	//       <job:pay currency="EUR">40000</job:pay>
	//     </item>
	//   </channel>
	// </rss>
}

func ExampleOPML() {
	list := feed.OPML{Title: "Blogroll", Outlines: []feed.Outline{
		{Text: "Friends", Children: []feed.Outline{{Text: "Notes", XMLURL: "https://example.com/feed.xml"}}},
	}}
	if err := list.Encode(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// <?xml version="1.0" encoding="UTF-8"?>
	// <opml version="2.0">
	//   <head>
	//     <title>Blogroll</title>
	//   </head>
	//   <body>
	//     <outline text="Friends">
	//       <outline type="rss" text="Notes" title="Notes" xmlUrl="https://example.com/feed.xml"/>
	//     </outline>
	//   </body>
	// </opml>
}

func ExampleLinkTag() {
	fmt.Println(feed.LinkTag(feed.Atom, "Notes", "https://example.com/atom.xml"))
	// Output: <link rel="alternate" type="application/atom+xml" href="https://example.com/atom.xml" title="Notes">
}
