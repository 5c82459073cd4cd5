package main

import (
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/feed/feed"
)

// Each site numbers its posts from 1, and has a format of its own.
var samples = []struct {
	path, title string
	format      feed.Format
	posts       [][2]string // title and HTML
}{
	{"/sites/oven/", "The Oven", feed.RSS2, [][2]string{
		{"A starter from scratch", "<p>Flour, water and <em>five days</em> of patience.</p>"},
		{"Rye & caraway", `<p onclick="track()">Dense, dark, and better the next day.</p><script>track()</script>`},
	}},
	{"/sites/gopher/", "Gopher Notes", feed.Atom, [][2]string{
		{"Iterators in Go", "<p>A function that calls <code>yield</code> is all there is to it.</p>"},
		{"Testing time in Go", "<p>A fake clock makes an hour pass in a microsecond.</p>"},
	}},
	{"/sites/sky/", "Night Sky", feed.JSON, [][2]string{
		{"Finding Andromeda", "<p>Start from the square of Pegasus, and look a little to one side.</p>"},
		{"A cloudy week", "<p>Nothing to report but the kettle.</p>"},
	}},
}

// serveSamples adds the sample sites to mux, and returns the list of their feeds.
func serveSamples(mux *http.ServeMux, url string) *feed.OPML {
	list := &feed.OPML{Title: "Planet Example"}
	for n, site := range samples {
		ch := feed.New(site.title, url+site.path, "A sample site")
		ch.IDPrefix = "tag:example.com,2026:" + site.path
		for i, post := range site.posts {
			id := strconv.Itoa(i + 1)
			ch.Add(feed.Item{
				ID: id, Title: post[0], Link: id, Content: feed.HTML(post[1]),
				Published: time.Date(2025, 6, 1+3*i+n, 9, 0, 0, 0, time.UTC),
			})
			mux.HandleFunc("GET "+site.path+id, func(w http.ResponseWriter, _ *http.Request) {
				fmt.Fprintf(w, "%s\n\n%s\n", post[0], feed.HTML(post[1]).Plain())
			})
		}
		// The site is its feed, which a browser shows as a page.
		load := func(*http.Request) (*feed.Channel, error) { return ch, nil }
		mux.Handle("GET "+site.path+"{$}", &feed.Handler{Format: site.format, Load: load, Preview: true})
		list.Outlines = append(list.Outlines, feed.Outline{Text: site.title, XMLURL: ch.Link})
	}
	return list
}
