// A program that serves a query, fetches it and prints it.
package main

import (
	"database/sql"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"

	_ "modernc.org/sqlite"

	"github.com/feed/feed"
)

func main() {
	db, err := sql.Open("sqlite", ":memory:")
	if err != nil {
		log.Fatal(err)
	}
	server := httptest.NewServer(&feed.Handler{Format: feed.RSS2, Load: func(r *http.Request) (*feed.Channel, error) {
		ch := feed.New("Notes", "https://example.com/", "What we are building")
		ch.IDPrefix = "tag:example.com,2026:post/"
		return ch, ch.AddQuery(r.Context(), db, `SELECT 1 AS id, 'Hello & welcome' AS title`)
	}})
	defer server.Close()
	resp, err := http.Get(server.URL)
	if err != nil {
		log.Fatal(err)
	}
	defer resp.Body.Close()
	if _, err := io.Copy(os.Stdout, resp.Body); err != nil {
		log.Fatal(err)
	}
}
