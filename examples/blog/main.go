// Blog serves the posts in a database as public feeds in every format, and
// letters as a private feed for each member.
//
//	go run ./examples/blog
package main

import (
	"cmp"
	"context"
	"crypto/rand"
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
	source := flag.String("db", "", "a SQLite `file` or postgres:// URL (default: in memory)")
	items := flag.Int("items", 120, "how many sample posts to put in an empty database")
	flag.StringVar(&b.site, "site", "", "the site's public `URL`, if it is behind a proxy")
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
	token := rand.Text()
	if b.db, err = openDB(source, items, token); err != nil {
		return err
	}
	defer b.db.Close()
	ln, url, err := serve.Listen(addr)
	if err != nil {
		return err
	}
	b.site = strings.TrimSuffix(cmp.Or(b.site, url), "/")
	// The token is a member's only if the samples have just been added.
	if _, err := b.memberWith(context.Background(), token); err == nil {
		log.Printf("A sample member's feed is at %s/members/%s/feed.xml", b.site, token)
	}

	public := &feed.Handler{
		Format: feed.RSS2, Load: b.load, Audience: feed.Everyone,
		CacheFor: b.cacheFor, Version: b.version, Deltas: true, Preview: true,
	}
	private := &feed.Handler{
		Format: feed.RSS2, Load: b.loadLetters, Audience: b.member,
		CacheFor: b.cacheFor, Version: b.version, Deltas: true, Preview: true,
	}

	mux := http.NewServeMux()
	for _, f := range mainFeeds {
		mux.Handle("GET "+f.Path, public.As(f.Format))
	}
	mux.Handle("GET /tags/{tag}/feed.xml", public)
	mux.Handle("GET /members/{token}/feed.xml", private)
	mux.HandleFunc("GET /feeds.opml", b.serveOPML)
	mux.HandleFunc("GET /posts/{id}", b.servePost)
	mux.HandleFunc("GET /{$}", b.serveHome)
	return serve.Run(ln, url, mux)
}

// The queries work in both databases. The date is cast for the Pager: SQLite
// compares dates as text, so it must get back exactly the text that it holds.
const (
	selectPosts = `
		SELECT id, title, '/posts/' || id AS link, summary, body AS content_html, author,
			CAST(published AS TEXT) AS published,
			(SELECT string_agg(tag, ',' ORDER BY tag) FROM tags WHERE post = id) AS tags
		FROM posts
		WHERE ($1 = '' OR EXISTS (SELECT 1 FROM tags WHERE post = id AND tag = $1))`
	firstPage = selectPosts + ` ORDER BY posts.published DESC, id DESC LIMIT $2`
	nextPage  = selectPosts + ` AND (posts.published, id) < ($2, $3)
		ORDER BY posts.published DESC, id DESC LIMIT $4`
)

// load makes a page of the main feed or of a tag's.
func (b *blog) load(r *http.Request) (*feed.Channel, error) {
	ch := feed.New("Notes", b.site+"/", "What we are building")
	ch.Self, ch.Language = b.site+r.URL.EscapedPath(), "en"
	ch.IDPrefix = "tag:example.com,2026:post/" // a post has one ID, in every format and tag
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
	pager := feed.Pager{
		Size: b.pageSize, Key: []string{"published", "id"}, First: firstPage, Next: nextPage,
	}
	return ch, pager.Fill(r, ch, b.db, tag)
}

// version changes with any write to the posts, tags or letters, which triggers count.
func (b *blog) version(r *http.Request) (version string, err error) {
	err = b.db.QueryRowContext(r.Context(), `SELECT n FROM revision`).Scan(&version)
	return version, err
}

// member returns the name of the member whose token is in the URL. For an
// unknown token the error is sql.ErrNoRows, which gives a 404.
func (b *blog) member(r *http.Request) (string, error) {
	return b.memberWith(r.Context(), r.PathValue("token"))
}

// loadLetters makes a member's feed.
func (b *blog) loadLetters(r *http.Request) (*feed.Channel, error) {
	name, err := b.member(r)
	if err != nil {
		return nil, err
	}
	ch := feed.New("Letters for "+name, b.site+"/", "For members only")
	ch.ID, ch.Self, ch.Language = b.site+"/members/", b.site+r.URL.EscapedPath(), "en"
	ch.IDPrefix = "tag:example.com,2026:letter/"
	return ch, ch.AddLatest(r.Context(), b.db, 20, `
		SELECT id, title, body AS content_html, published FROM letters
		ORDER BY published DESC LIMIT $1`)
}
