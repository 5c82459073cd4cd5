package loadtest

import (
	"context"
	"database/sql"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"testing"

	"github.com/gorilla/feeds"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/examples/internal/testdb"
)

// Peak memory belongs to a process, so each writer runs in one of its own.
func TestMain(m *testing.M) {
	if library := os.Getenv("FEED_TEST_WRITER"); library != "" {
		if err := writeRows(library, os.Args[1], os.Args[2]); err != nil {
			log.Fatal(err)
		}
		return
	}
	m.Run()
}

// writeRows writes a feed of the first rows of a database, and prints the process's status.
func writeRows(library, file, limit string) error {
	db, err := sql.Open("sqlite", file)
	if err != nil {
		return err
	}
	defer db.Close()
	rows := feed.Query(context.Background(), db,
		`SELECT id, title, url, body AS content_html, published FROM posts LIMIT `+limit)
	if library == "feed" {
		err = feed.Encoder{Format: feed.RSS2}.Stream(io.Discard, feed.New("Notes", "https://example.com/", ""), rows)
	} else {
		f := feeds.Feed{Title: "Notes", Link: &feeds.Link{Href: "https://example.com/"}}
		for it, err := range rows {
			if err != nil {
				return err
			}
			f.Add(&feeds.Item{
				Id: it.ID, Title: it.Title, Link: &feeds.Link{Href: it.Link},
				Content: it.Content.HTML(), Created: it.Published,
			})
		}
		err = f.WriteRss(io.Discard)
	}
	if err != nil {
		return err
	}
	status, err := os.ReadFile("/proc/self/status")
	fmt.Printf("%s", status)
	return err
}

func BenchmarkStream(b *testing.B) {
	file := testdb.SQLite(b)
	testdb.Open(b, "sqlite", file, `
		CREATE TABLE posts AS
		WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n WHERE id < 1000000)
		SELECT id, 'Post ' || id AS title, 'https://example.com/' || id AS url,
			'<p>' || hex(randomblob(500)) || '</p>' AS body, 1700000000 + id AS published FROM n`)
	for _, test := range [][2]string{{"feed", "1000000"}, {"gorilla", "100000"}} {
		b.Run(test[0]+"/"+test[1]+"-rows", func(b *testing.B) {
			for b.Loop() {
				cmd := exec.Command(os.Args[0], file, test[1])
				cmd.Env, cmd.Stderr = append(os.Environ(), "FEED_TEST_WRITER="+test[0]), os.Stderr
				status, err := cmd.Output()
				require.NoError(b, err)
				kib, err := strconv.ParseFloat(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]), 64)
				require.NoError(b, err)
				b.ReportMetric(kib/1024, "MiB-resident")
			}
		})
	}
}
