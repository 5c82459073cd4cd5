// Planet merges many feeds into one, and keeps it fresh.
//
//	go run ./examples/planet
//	go run ./examples/planet -opml subscriptions.opml
//
// With no list it merges a few sample sites, which it serves itself.
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"log"
	"net/http"
	"os"
	"sync"
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/aggregate"
	"github.com/feed/feed/examples/internal/serve"
	"github.com/feed/feed/feedread"
)

var (
	addr         = flag.String("addr", "127.0.0.1:8080", "the `address` to listen on")
	listFile     = flag.String("opml", "", "a `file` of feeds, as readers export (default: sample sites)")
	dir          = flag.String("state", "", "a `folder` in which to keep items across restarts")
	match        = flag.String("match", "", "take only the posts that have one of these `words`")
	allowPrivate = flag.Bool("allow-private", false, "let the list name private and loopback addresses")
)

func main() {
	flag.Parse()
	log.SetFlags(0)
	if err := run(); err != nil {
		log.Fatal("planet: ", err)
	}
}

func run() error {
	ln, url, err := serve.Listen(*addr)
	if err != nil {
		return err
	}
	mux := http.NewServeMux()
	var list *feed.OPML
	if *listFile == "" {
		list, *allowPrivate = serveSamples(mux, url), true
	} else if list, err = readList(*listFile); err != nil {
		return err
	}
	sources := aggregate.Sources(list)
	for i := range sources {
		sources[i].AllowPrivate = *allowPrivate
	}

	description := fmt.Sprintf("The latest from %d sites", len(sources))
	config := aggregate.Config{
		Channel:  *feed.New(cmp.Or(list.Title, "Planet"), url+"/", description),
		Dir:      *dir,
		Interval: 15 * time.Minute,
		OnPoll: func(s aggregate.Status) {
			if s.Err != nil {
				log.Printf("planet: %q", s.Err) // quoted, since part of it comes from the source
			}
			for _, p := range s.Problems {
				log.Printf("planet: %q: %q", s.Name, p)
			}
		},
	}
	if *match != "" {
		config.Filter = aggregate.ParseTopic(*match).Match
	}
	planet, err := aggregate.New(sources, config)
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(context.Background())
	var polling sync.WaitGroup
	polling.Go(func() { planet.Run(ctx) })
	defer polling.Wait()
	defer stop()

	atom := &feed.Handler{Format: feed.Atom, Load: planet.Load, Audience: feed.Everyone, Preview: true}
	mux.Handle("GET /atom.xml", atom)
	mux.Handle("GET /feed.xml", atom.As(feed.RSS2))
	mux.Handle("GET /feed.json", atom.As(feed.JSON))
	mux.Handle("GET /{$}", http.RedirectHandler("/atom.xml", http.StatusFound))
	return serve.Run(ln, url, mux)
}

func readList(name string) (*feed.OPML, error) {
	f, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	result, err := feedread.ParseOPML(f)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return result.OPML, nil
}
