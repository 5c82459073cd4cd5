package ext_test

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"strconv"

	"github.com/feed/feed"
	"github.com/feed/feed/ext"
)

func Example() {
	ch := feed.New("Clips", "https://example.com/", "Short films")
	ch.IDPrefix = "tag:example.com,2026:clip/"
	ch.Add(feed.Item{ID: "1", Title: "Kneading", Link: "/kneading", Extensions: []feed.Extension{
		ext.Media{
			Contents:   []ext.MediaContent{{URL: "/kneading.mp4", Type: "video/mp4", Width: 1280, Height: 720}},
			Thumbnails: []ext.Thumbnail{{URL: "/kneading.jpg"}},
		},
		ext.Geo{Point: &ext.Point{Lat: 59.33, Lon: 18.07}},
	}})
	if err := ch.Encode(os.Stdout, feed.RSS2); err != nil {
		log.Fatal(err)
	}
	// Output:
	// <?xml version="1.0" encoding="UTF-8"?>
	// <rss version="2.0" xmlns:georss="http://www.georss.org/georss" xmlns:media="http://search.yahoo.com/mrss/">
	//   <channel>
	//     <title>Clips</title>
	//     <link>https://example.com/</link>
	//     <description>Short films</description>
	//     <item>
	//       <title>Kneading</title>
	//       <link>https://example.com/kneading</link>
	//       <guid isPermaLink="false">tag:example.com,2026:clip/1</guid>
	//       <media:content url="https://example.com/kneading.mp4" type="video/mp4" width="1280" height="720"/>
	//       <media:thumbnail url="https://example.com/kneading.jpg"/>
	//       <georss:point>59.33 18.07</georss:point>
	//     </item>
	//   </channel>
	// </rss>
}

func ExampleDecode() {
	slash := feed.Namespace{URI: "http://purl.org/rss/1.0/modules/slash/"}
	list := ext.Decode([]feed.Extension{feed.Element{Space: slash, Name: "comments", Text: " 12 "}})
	if s, ok := ext.Find[ext.Slash](list); ok && s.Comments != nil {
		fmt.Println(*s.Comments, "comments")
	}
	// Output: 12 comments
}

var recipe = feed.Namespace{Prefix: "recipe", URI: "https://example.com/ns/recipe"}

// A Recipe is an extension in a namespace of the publisher's own.
type Recipe struct {
	Minutes int `json:"minutes"`
}

func (r Recipe) Elements(feed.Scope) []feed.Element {
	return []feed.Element{{Space: recipe, Name: "minutes", Text: strconv.Itoa(r.Minutes)}}
}

func (r Recipe) Members(feed.Scope) []feed.Member {
	value, _ := json.Marshal(r)
	return []feed.Member{{Name: "_recipe", Value: value}}
}

func Example_ownNamespace() {
	ch := feed.New("Bread", "https://example.com/", "Recipes")
	ch.IDPrefix = "tag:example.com,2026:recipe/"
	ch.Extensions = append(ch.Extensions, Recipe{Minutes: 90})
	for _, f := range []feed.Format{feed.RSS2, feed.JSON} {
		if err := ch.Encode(os.Stdout, f); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// <?xml version="1.0" encoding="UTF-8"?>
	// <rss version="2.0" xmlns:recipe="https://example.com/ns/recipe">
	//   <channel>
	//     <title>Bread</title>
	//     <link>https://example.com/</link>
	//     <description>Recipes</description>
	//     <recipe:minutes>90</recipe:minutes>
	//   </channel>
	// </rss>
	// {
	//   "version": "https://jsonfeed.org/version/1.1",
	//   "title": "Bread",
	//   "home_page_url": "https://example.com/",
	//   "description": "Recipes",
	//   "_recipe": {
	//     "minutes": 90
	//   },
	//   "items": []
	// }
}
