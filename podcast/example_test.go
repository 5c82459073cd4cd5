package podcast_test

import (
	"context"
	"database/sql"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/podcast"
)

func Example() {
	ch := feed.New("Bread Talk", "https://example.com/", "Two bakers and an oven")
	ch.Self, ch.Language = "https://example.com/podcast.xml", "en"
	ch.IDPrefix = "tag:example.com,2026:episode/"
	ch.Extensions = append(ch.Extensions, podcast.Show{
		Image:      "/cover.png",
		Categories: []podcast.Category{{Name: "Arts", Sub: "Food"}},
		Author:     "Example Bakery",
		Owner:      podcast.Owner{Email: "bakers@example.com"}, // public; Spotify requires it
	})
	ch.Add(feed.Item{
		ID:         "1",
		Title:      "Rye",
		Published:  time.Date(2026, 3, 1, 9, 0, 0, 0, time.UTC),
		Enclosures: []feed.Enclosure{{URL: "/1.mp3", Size: 24_000_000, Duration: 25 * time.Minute}},
		Extensions: []feed.Extension{podcast.Episode{Number: 1}}, // optional
	})
	if err := ch.Encode(os.Stdout, feed.RSS2); err != nil {
		log.Fatal(err)
	}
	// Output:
	// <?xml version="1.0" encoding="UTF-8"?>
	// <rss version="2.0" xmlns:atom="http://www.w3.org/2005/Atom" xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd" xmlns:podcast="https://podcastindex.org/namespace/1.0">
	//   <channel>
	//     <title>Bread Talk</title>
	//     <link>https://example.com/</link>
	//     <description>Two bakers and an oven</description>
	//     <language>en</language>
	//     <lastBuildDate>Sun, 01 Mar 2026 09:00:00 +0000</lastBuildDate>
	//     <atom:link rel="self" type="application/rss+xml" href="https://example.com/podcast.xml"/>
	//     <itunes:image href="https://example.com/cover.png"/>
	//     <itunes:category text="Arts">
	//       <itunes:category text="Food"/>
	//     </itunes:category>
	//     <itunes:explicit>false</itunes:explicit>
	//     <itunes:author>Example Bakery</itunes:author>
	//     <itunes:owner>
	//       <itunes:email>bakers@example.com</itunes:email>
	//     </itunes:owner>
	//     <podcast:guid>8d435561-be52-5398-9646-b8b0c9abb123</podcast:guid>
	//     <podcast:locked>no</podcast:locked>
	//     <item>
	//       <title>Rye</title>
	//       <guid isPermaLink="false">tag:example.com,2026:episode/1</guid>
	//       <pubDate>Sun, 01 Mar 2026 09:00:00 +0000</pubDate>
	//       <enclosure url="https://example.com/1.mp3" length="24000000" type="audio/mpeg"/>
	//       <itunes:episode>1</itunes:episode>
	//       <itunes:duration>1500</itunes:duration>
	//       <podcast:episode>1</podcast:episode>
	//     </item>
	//   </channel>
	// </rss>
}

func ExampleShow_Check() {
	ch := feed.New("Bread Talk", "https://example.com/", "Two bakers and an oven")
	ch.IDPrefix = "tag:example.com,2026:episode/"
	ch.Logo = "/cover.png"
	ch.Extensions = append(ch.Extensions, podcast.Show{
		Type:       podcast.Serial,
		Categories: []podcast.Category{{Name: "Food"}},
	})
	ch.Add(feed.Item{ID: "1", Title: "Rye", Enclosures: []feed.Enclosure{{URL: "https://example.com/1.mp3"}}})
	for _, p := range ch.Check(feed.RSS2) {
		if p.Severity == feed.Error {
			fmt.Println(p)
		}
	}
	// Output:
	// error: Show.Categories[0].Name: "Food" is not one of Apple's categories; the nearest is "Arts > Food"
	// error: Language: directories refuse a show with no language, such as en or pt-BR; add it
	// error: Items[0].Enclosures[0].Size: directories require the size of the file in bytes; add it
	// error: Items[0].Episode.Number: the show is a serial, so each full episode needs a number; add one, from 1
}

func ExampleColumns() {
	var db *sql.DB // opened elsewhere
	ch := feed.New("Bread Talk", "https://example.com/", "Two bakers and an oven")
	ch.IDPrefix = "tag:example.com,2026:episode/"
	ctx := context.Background()
	err := ch.AddAll(feed.Scanner{Columns: podcast.Columns()}.Query(ctx, db, `
		SELECT id, title, notes AS summary_html, published, season, episode, transcript_url,
		       file AS enclosure_url, bytes AS enclosure_size, seconds AS enclosure_duration
		FROM episodes ORDER BY published DESC`))
	if err != nil {
		log.Fatal(err)
	}
}

func ExampleWriteChapters() {
	w := os.Stdout
	err := podcast.WriteChapters(w, []podcast.Chapter{
		{Title: "Welcome"},
		{Start: 90 * time.Second, Title: "The starter", URL: "https://example.com/starter"},
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// {
	//   "version": "1.2.0",
	//   "chapters": [
	//     {
	//       "startTime": 0,
	//       "title": "Welcome"
	//     },
	//     {
	//       "startTime": 90,
	//       "title": "The starter",
	//       "url": "https://example.com/starter"
	//     }
	//   ]
	// }
}
