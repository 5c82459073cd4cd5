package feed_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"time"

	"github.com/feed/feed"
)

type blogPost struct {
	Key, Title string
	Date       time.Time
}

var blogPosts = []blogPost{
	{"2", "Rye", time.Date(2024, 3, 2, 9, 0, 0, 0, time.UTC)},
	{"1", "Hello", time.Date(2024, 3, 1, 9, 0, 0, 0, time.UTC)},
}

// postsAfter stands for a database query. It returns a page of one post,
// which comes after the post with the given key.
func postsAfter(_ context.Context, after string) (page []blogPost, next string, err error) {
	start := 1 + slices.IndexFunc(blogPosts, func(p blogPost) bool { return p.Key == after })
	if start == 0 && after != "" {
		return nil, "", feed.ErrNotFound
	}
	page = blogPosts[start:]
	if len(page) > 1 {
		return page[:1], page[0].Key, nil
	}
	return page, "", nil
}

func ExamplePaginate() {
	load := func(r *http.Request) (*feed.Channel, error) {
		ch := feed.New("Notes", "https://example.com/", "Every post")
		ch.IDPrefix = "tag:example.com,2026:post/"
		return ch, feed.Paginate(r, ch, func(cursor string) (items []feed.Item, next string, err error) {
			posts, next, err := postsAfter(r.Context(), cursor) // your code
			for _, p := range posts {
				items = append(items, feed.Item{ID: p.Key, Title: p.Title, Published: p.Date})
			}
			return items, next, err
		})
	}

	w := httptest.NewRecorder()
	h := &feed.Handler{Format: feed.JSON, Load: load}
	h.ServeHTTP(w, httptest.NewRequest("GET", "https://example.com/feed.json", nil))
	_, _ = w.Body.WriteTo(os.Stdout)
	// Output:
	// {
	//   "version": "https://jsonfeed.org/version/1.1",
	//   "title": "Notes",
	//   "home_page_url": "https://example.com/",
	//   "feed_url": "https://example.com/feed.json",
	//   "description": "Every post",
	//   "next_url": "https://example.com/feed.json?before=2",
	//   "items": [
	//     {
	//       "id": "tag:example.com,2026:post/2",
	//       "title": "Rye",
	//       "content_text": "Rye",
	//       "content_html": "Rye",
	//       "date_published": "2024-03-02T09:00:00Z"
	//     }
	//   ]
	// }
}
