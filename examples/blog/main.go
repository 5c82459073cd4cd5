// Blog serves the posts in a database as feeds in every format.
//
//	go run ./examples/blog
package main

import (
	"cmp"
	"database/sql"
	"flag"
	"log"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/examples/internal/serve"
)

func main() {
	var b blog
	addr := flag.String("addr", "127.0.0.1:8080", "the `address` to listen on")
	source := flag.String("db", "", "a SQLite `file` or a postgres:// address (default: SQLite in memory)")
	items := flag.Int("items", 120, "how many sample posts to put in an empty database")
	flag.StringVar(&b.site, "site", "", "the site's public `URL`, behind a proxy (default: the address listened on)")
	flag.IntVar(&b.pageSize, "page", 50, "how many posts a page of a feed has")
	flag.DurationVar(&b.cacheFor, "cache", 5*time.Second, "how long to reuse a feed")
	flag.Parse()
	log.SetFlags(0)
	if *items < 0 || b.pageSize < 1 {
		log.Fatal("blog: -items must be 0 or more, and -page 1 or more")
	}
	if err := b.run(*addr, *source, *items); err != nil {
		log.Fatal("blog: ", err)
	}
}

type blog struct {
	db       *sql.DB
	site     string
	pageSize int
	cacheFor time.Duration
}

// A feedLink is one of the site's feeds.
type feedLink struct {
	Title, Path string
	Format      feed.Format
}

var mainFeeds = []feedLink{
	{"Notes (RSS 2.0)", "/feed.xml", feed.RSS2},
	{"Notes (Atom)", "/atom.xml", feed.Atom},
	{"Notes (JSON Feed)", "/feed.json", feed.JSON},
	{"Notes (RSS 1.0)", "/feed.rdf", feed.RSS1},
	{"Notes (Atom 0.3)", "/atom03.xml", feed.Atom03},
}

func (b *blog) run(addr, source string, items int) (err error) {
	if b.db, err = openDB(source, items); err != nil {
		return err
	}
	defer b.db.Close()
	ln, url, err := serve.Listen(addr)
	if err != nil {
		return err
	}
	b.site = strings.TrimSuffix(cmp.Or(b.site, url), "/")

	mux := http.NewServeMux()
	for _, f := range mainFeeds {
		mux.Handle("GET "+f.Path, b.handler(f.Format))
	}
	mux.Handle("GET /tags/{tag}/feed.xml", b.handler(feed.RSS2))
	mux.HandleFunc("GET /feeds.opml", b.serveOPML)
	mux.HandleFunc("GET /posts/{id}", b.servePost)
	mux.HandleFunc("GET /{$}", b.serveHome)
	return serve.Run(ln, url, mux)
}

func (b *blog) handler(f feed.Format) http.Handler {
	return &feed.Handler{Format: f, Load: b.load, CacheFor: b.cacheFor, Preview: true}
}

// The queries work in both databases. The date is cast for the pager's sake:
// SQLite compares dates as text, so it must get back the very text it holds.
const (
	selectPosts = `
		SELECT id, title, '/posts/' || id AS link, summary, body AS content_html, author,
			CAST(published AS TEXT) AS published,
			(SELECT string_agg(tag, ',' ORDER BY tag) FROM tags WHERE post = id) AS tags
		FROM posts
		WHERE ($1 = '' OR EXISTS (SELECT 1 FROM tags WHERE post = id AND tag = $1))`
	firstPage = selectPosts + ` ORDER BY posts.published DESC, id DESC LIMIT $2`
	nextPage  = selectPosts + ` AND (posts.published, id) < ($2, $3) ORDER BY posts.published DESC, id DESC LIMIT $4`
)

// load makes a page of the main feed or of a tag's.
func (b *blog) load(r *http.Request) (*feed.Channel, error) {
	ch := feed.New("Notes", b.site+"/", "What we are building")
	ch.Self, ch.Language = b.site+r.URL.EscapedPath(), "en"
	tag := r.PathValue("tag")
	if tag != "" {
		tags, err := b.tags(r.Context())
		if err != nil {
			return nil, err
		}
		if !slices.Contains(tags, tag) {
			return nil, feed.ErrNotFound
		}
		ch.Title = "Notes on " + tag
	}
	pager := feed.Pager{Size: b.pageSize, Key: []string{"published", "id"}, First: firstPage, Next: nextPage}
	return ch, pager.Fill(r, ch, b.db, tag)
}
