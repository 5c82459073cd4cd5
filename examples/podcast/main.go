// Podcast serves a podcast from the rows of a SQLite database, with artwork,
// audio, transcripts and chapters that it generates. Members have a feed of
// their own, with a bonus episode; it logs the URL of one member's.
//
//	go run ./examples/podcast [-addr localhost:8080] [-token TOKEN]
package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"html/template"
	"log"
	"net/http"
	"time"

	_ "modernc.org/sqlite"

	"github.com/feed/feed"
	"github.com/feed/feed/examples/internal/serve"
	"github.com/feed/feed/podcast"
)

//go:embed schema.sql
var schema string

//go:embed index.html
var indexHTML string

var index = template.Must(template.New("index").Parse(indexHTML))

func main() {
	addr := flag.String("addr", "localhost:8080", "the `address` to listen on")
	token := flag.String("token", "", "the member's `token` (default random)")
	flag.Parse()
	if err := run(*addr, cmp.Or(*token, rand.Text())); err != nil {
		log.Fatal(err)
	}
}

func run(addr, token string) error {
	db, err := sql.Open("sqlite", ":memory:")
	if err != nil {
		return err
	}
	defer db.Close()
	db.SetMaxOpenConns(1) // each connection would have a database of its own
	if _, err := db.Exec(schema); err != nil {
		return err
	}
	if _, err := db.Exec(`INSERT INTO members (token) VALUES (?)`, token); err != nil {
		return err
	}
	files, err := produce(db)
	if err != nil {
		return err
	}

	ln, url, err := serve.Listen(addr)
	if err != nil {
		return err
	}
	defer ln.Close()
	s := station{db, url, files}

	// Stop now if a directory would refuse the show.
	ch, err := s.channel(context.Background(), "")
	if err != nil {
		return err
	}
	for _, p := range ch.Check(feed.RSS2) {
		if p.Severity == feed.Error {
			return fmt.Errorf("directories would refuse the show: %v", p)
		}
	}

	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", s.home)
	mux.HandleFunc("GET /media/{name}", s.publicFile)
	mux.Handle("GET /podcast.xml", &feed.Handler{
		Format: feed.RSS2, Load: s.load, Audience: feed.Everyone,
		CacheFor: time.Minute, Preview: true,
	})
	mux.HandleFunc("GET /members/{token}/media/{name}", s.membersFile)
	mux.Handle("GET /members/{token}/podcast.xml", &feed.Handler{
		Format: feed.RSS2, Load: s.load, Audience: s.member, CacheFor: time.Minute,
	})
	log.Printf("A member's feed is %s/members/%s/podcast.xml", url, token)
	return serve.Run(ln, url, mux)
}

// A station publishes the episodes in db at url.
type station struct {
	db    *sql.DB
	url   string
	files media
}

// member returns the ID of the member whose token is in the URL. If there is
// none, the error is sql.ErrNoRows, which a Handler answers with a 404.
func (s station) member(r *http.Request) (id string, err error) {
	const query = `SELECT id FROM members WHERE token = ?`
	err = s.db.QueryRowContext(r.Context(), query, r.PathValue("token")).Scan(&id)
	return id, err
}

func (s station) publicFile(w http.ResponseWriter, r *http.Request) { s.files.serve(w, r, false) }

func (s station) membersFile(w http.ResponseWriter, r *http.Request) {
	switch _, err := s.member(r); {
	case errors.Is(err, sql.ErrNoRows):
		http.NotFound(w, r)
	case err != nil:
		log.Print(err)
		http.Error(w, "The file cannot be served now.", http.StatusInternalServerError)
	default:
		w.Header().Set("Cache-Control", "private") // a CDN would go on serving a former member
		s.files.serve(w, r, true)
	}
}

// load serves both feeds. The Handler has checked any token by now.
func (s station) load(r *http.Request) (*feed.Channel, error) {
	return s.channel(r.Context(), r.PathValue("token"))
}

// channel returns the feed of the member who has the token, or for "" the public one.
func (s station) channel(ctx context.Context, token string) (*feed.Channel, error) {
	ch := feed.New("Small Chimes", s.url+"/", "A few seconds of bells, made from arithmetic.")
	ch.IDPrefix = "tag:chimes.example.com,2024:episode/"
	ch.Logo = s.url + "/media/cover.png" // the Show's artwork too
	ch.Language = "en"
	ch.Generator = "feed's podcast example"
	ch.Authors = []feed.Person{{Name: "Example Audio"}}
	show := podcast.Show{
		// Fixed, so that the show can move.
		GUID:       podcast.GUID("chimes.example.com/podcast.xml"),
		Type:       podcast.Serial,
		Categories: []podcast.Category{{Name: "Music"}, {Name: "Science", Sub: "Mathematics"}},
		Keywords:   []string{"bells", "scales"},
		Owner:      podcast.Owner{Name: "Example Audio", Email: "audio@example.com"},
	}
	root, isMember := s.url, token != ""
	if isMember {
		root += "/members/" + token
		ch.Title += " for members"
		show.GUID = podcast.GUID("chimes.example.com/members") // another show, one for all members
		show.Block, show.Blocks = true, []podcast.Block{{}}    // Apple's directory, and all others
		show.Locked = true
	}
	ch.Self = root + "/podcast.xml"
	ch.Extensions = append(ch.Extensions, show)
	return ch, ch.AddAll(feed.Scanner{Columns: podcast.Columns()}.Query(ctx, s.db, `
		SELECT id, title, subtitle, notes AS summary_html, published,
		       season, episode, episode_type, explicit,
		       iif(members_only, '/', '/#episode-' || id) AS link,
		       ?1 || id || '.png' AS image,
		       ?1 || id || '.vtt' AS transcript_url,
		       ?1 || id || '.mp3' AS enclosure_url,
		       'audio/mpeg'       AS enclosure_type,
		       bytes              AS enclosure_size,
		       seconds            AS enclosure_duration,
		       (SELECT ?1 || id || '.json' FROM chapters WHERE episode = id) AS chapters_url
		FROM episodes
		WHERE published <= datetime('now') AND (?2 OR NOT members_only)
		ORDER BY published DESC`, root+"/media/", isMember))
}

func (s station) home(w http.ResponseWriter, r *http.Request) {
	ch, err := s.channel(r.Context(), "")
	if err != nil {
		log.Print(err)
		http.Error(w, "The episodes cannot be listed now.", http.StatusInternalServerError)
		return
	}
	page := struct {
		*feed.Channel
		LinkTag template.HTML
	}{ch, feed.LinkTag(feed.RSS2, ch.Title, ch.Self)}
	if err := index.Execute(w, page); err != nil {
		log.Print(err)
	}
}
