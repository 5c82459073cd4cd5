// Gorilla is the same server as ../ours, written with gorilla/feeds.
package main

import (
	"log"
	"net/http"

	"github.com/gorilla/feeds"
)

func serve(w http.ResponseWriter, _ *http.Request) {
	const site = "https://example.com/"
	f := &feeds.Feed{Title: "Notes", Link: &feeds.Link{Href: site}, Description: "What we are building"}
	f.Add(&feeds.Item{Id: "1", Title: "Hello", Link: &feeds.Link{Href: site + "hello"}, Content: "<p>Hi</p>"})
	if err := f.WriteRss(w); err != nil {
		log.Print(err)
	}
}

func main() { log.Fatal(http.ListenAndServe("127.0.0.1:8080", http.HandlerFunc(serve))) }
