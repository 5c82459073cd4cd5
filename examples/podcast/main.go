// Podcast serves a podcast from the rows of a SQLite database, with artwork
// and audio that it generates.
//
//	go run ./examples/podcast [-addr localhost:8080]
package main

import (
	"context"
	"database/sql"
	_ "embed"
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
	flag.Parse()
	if err := run(*addr); err != nil {
		log.Fatal(err)
	}
}

func run(addr string) error {
	db, err := sql.Open("sqlite", ":memory:")
	if err != nil {
		return err
	}
	defer db.Close()
	db.SetMaxOpenConns(1) // each connection would have a database of its own
	if _, err := db.Exec(schema); err != nil {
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
	s := station{db, url}

	// Stop now if a directory would refuse the show.
	ch, err := s.channel(context.Background())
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
	mux.Handle("GET /media/{name}", files)
	mux.Handle("GET /podcast.xml", &feed.Handler{
		Format:   feed.RSS2,
		Load:     func(r *http.Request) (*feed.Channel, error) { return s.channel(r.Context()) },
		Audience: feed.Everyone,
		CacheFor: time.Minute,
		Preview:  true,
	})
	return serve.Run(ln, url, mux)
}

// A station publishes the episodes in db at url.
type station struct {
	db  *sql.DB
	url string
}

func (s station) channel(ctx context.Context) (*feed.Channel, error) {
	ch := feed.New("Small Chimes", s.url+"/", "A few seconds of bells, made from arithmetic.")
	ch.Self = s.url + "/podcast.xml"
	ch.Logo = s.url + "/media/cover.png" // the Show's artwork too
	ch.Language = "en"
	ch.Generator = "feed's podcast example"
	ch.Authors = []feed.Person{{Name: "Example Audio"}}
	ch.Extensions = append(ch.Extensions, podcast.Show{
		GUID:       podcast.GUID("chimes.example.com/podcast.xml"), // fixed, so that the show can move
		Type:       podcast.Serial,
		Categories: []podcast.Category{{Name: "Music"}, {Name: "Science", Sub: "Mathematics"}},
		Keywords:   []string{"bells", "scales"},
		Owner:      podcast.Owner{Name: "Example Audio", Email: "audio@example.com"},
	})
	return ch, ch.AddAll(feed.Scanner{Columns: podcast.Columns()}.Query(ctx, s.db, `
		SELECT title, subtitle, notes AS summary_html, published,
		       season, episode, episode_type, explicit,
		       'episode-' || id              AS guid,
		       '/#episode-' || id            AS link,
		       '/media/' || id || '.png'     AS image,
		       '/media/' || id || '.vtt'     AS transcript_url,
		       '/media/' || id || '.mp3'     AS enclosure_url,
		       'audio/mpeg'                  AS enclosure_type,
		       bytes                         AS enclosure_size,
		       seconds                       AS enclosure_duration
		FROM episodes WHERE published <= datetime('now') ORDER BY published DESC`))
}

func (s station) home(w http.ResponseWriter, r *http.Request) {
	ch, err := s.channel(r.Context())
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
