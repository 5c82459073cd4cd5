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
	Slug, Title, Body string
	Tags              []string
	Date              time.Time
}

var blogPosts = []blogPost{
	{"rye", "Rye", "<p>Slowly.</p>", []string{"bread", "flour, dark"}, time.Date(2024, 3, 2, 9, 0, 0, 0, time.UTC)},
	{"hello", "Hello", "<p>Hi.</p>", nil, time.Date(2024, 3, 1, 9, 0, 0, 0, time.UTC)},
}

// publishedPosts stands for a database query. It returns a page of one post,
// which comes after the post with the given slug.
func publishedPosts(_ context.Context, after string) (page []blogPost, next string, err error) {
	start := 1 + slices.IndexFunc(blogPosts, func(p blogPost) bool { return p.Slug == after })
	if start == 0 && after != "" {
		return nil, "", feed.ErrNotFound
	}
	page = blogPosts[start:]
	if len(page) > 1 {
		return page[:1], page[0].Slug, nil
	}
	return page, "", nil
}

func ExamplePaginate() {
	load := func(r *http.Request) (*feed.Channel, error) {
		ch := feed.New("Notes", "https://example.com/", "What we are building")
		return ch, feed.Paginate(r, ch, func(cursor string) (items []feed.Item, next string, err error) {
			posts, next, err := publishedPosts(r.Context(), cursor) // your code: sqlc, GORM, pgx, ...
			for _, p := range posts {
				items = append(items, feed.Item{ID: p.Slug, Title: p.Title, Link: "/posts/" + p.Slug,
					Content: feed.HTML(p.Body), Published: p.Date, Categories: feed.Tags(p.Tags...)})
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
	//   "description": "What we are building",
	//   "next_url": "https://example.com/feed.json?before=rye",
	//   "items": [
	//     {
	//       "id": "rye",
	//       "url": "https://example.com/posts/rye",
	//       "title": "Rye",
	//       "content_html": "<p>Slowly.</p>",
	//       "date_published": "2024-03-02T09:00:00Z",
	//       "tags": [
	//         "bread",
	//         "flour, dark"
	//       ]
	//     }
	//   ]
	// }
}
