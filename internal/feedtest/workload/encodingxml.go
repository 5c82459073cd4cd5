package workload

import (
	"encoding/xml"
	"io"
	"math/rand/v2"
	"strconv"
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/podcast"
)

// This file has the documents that gorilla/feeds cannot write. Their peer is
// encoding/xml, with structs that are ready and hold the same elements.

// WriteXML writes such a struct, indented as our documents are.
func WriteXML[T Show | List](w io.Writer, doc *T) error {
	e := xml.NewEncoder(w)
	e.Indent("", "  ")
	return e.Encode(doc)
}

// A Show is a podcast for encoding/xml.
type Show struct {
	XMLName  xml.Name  `xml:"rss"`
	ITunes   string    `xml:"xmlns:itunes,attr"`
	Podcast  string    `xml:"xmlns:podcast,attr"`
	Title    string    `xml:"channel>title"`
	Link     string    `xml:"channel>link"`
	Episodes []episode `xml:"channel>item"`
}

type episode struct {
	Title string `xml:"title"`
	Link  string `xml:"link"`
	GUID  struct {
		IsPermaLink bool   `xml:"isPermaLink,attr"`
		ID          string `xml:",chardata"`
	} `xml:"guid"`
	Date        string `xml:"pubDate"`
	Description struct {
		Text string `xml:",cdata"`
	} `xml:"description"`
	Enclosure file `xml:"enclosure"`

	ShortTitle string `xml:"itunes:title"`
	Season     int    `xml:"itunes:season"`
	Number     int    `xml:"itunes:episode"`
	Type       string `xml:"itunes:episodeType"`
	Duration   int    `xml:"itunes:duration"`
	Image      struct {
		Href string `xml:"href,attr"`
	} `xml:"itunes:image"`
	Explicit      bool `xml:"itunes:explicit"`
	PodcastSeason int  `xml:"podcast:season"`
	Position      int  `xml:"podcast:episode"`
	Transcript    file `xml:"podcast:transcript"`
}

type file struct {
	URL    string `xml:"url,attr"`
	Length int64  `xml:"length,attr,omitempty"`
	Type   string `xml:"type,attr"`
}

// Podcast returns a show whose episodes have ten podcast tags each.
func Podcast(seed uint64, episodes int) (*feed.Channel, *Show) {
	g := generator{rand.New(rand.NewPCG(seed, 2)), Blog}
	c := New(Headlines, seed, episodes).Channel
	c.Extensions = []feed.Extension{podcast.Show{}}
	show := &Show{ITunes: ns.ITunes.URI, Podcast: ns.Podcast.URI, Title: c.Title, Link: c.Link}
	for i := range c.Items {
		it := &c.Items[i]
		e := episode{
			Title: it.Title, Link: it.Link, Date: feed.FormatRFC822(it.Published),
			Enclosure:  file{it.Link + ".mp3", 1e7 + g.Int64N(1e8), "audio/mpeg"},
			ShortTitle: g.text(30), Season: 1 + i/50, Number: 1 + i, Type: "full", Duration: 600 + g.IntN(5000),
			PodcastSeason: 1 + i/50, Position: 1 + i, Transcript: file{URL: it.Link + ".vtt", Type: "text/vtt"},
		}
		e.GUID.ID, e.Description.Text, e.Image.Href = it.ID, it.Summary.String(), it.Link+".jpg"
		show.Episodes = append(show.Episodes, e)

		it.Authors = nil
		it.Enclosures = []feed.Enclosure{{URL: e.Enclosure.URL, Type: e.Enclosure.Type, Size: e.Enclosure.Length}}
		it.Extensions = []feed.Extension{podcast.Episode{
			Title: e.ShortTitle, Season: e.Season, Number: e.Number, Type: podcast.FullEpisode,
			Duration: time.Duration(e.Duration) * time.Second, Image: e.Image.Href, Explicit: new(false),
			Transcripts: []podcast.Transcript{{URL: e.Transcript.URL, Type: e.Transcript.Type}},
		}}
	}
	return c, show
}

// A List is an OPML document for encoding/xml.
type List struct {
	XMLName  xml.Name  `xml:"opml"`
	Version  string    `xml:"version,attr"`
	Title    string    `xml:"head>title"`
	Outlines []outline `xml:"body>outline"`
}

type outline struct {
	Type    string `xml:"type,attr"`
	Text    string `xml:"text,attr"`
	Title   string `xml:"title,attr"`
	XMLURL  string `xml:"xmlUrl,attr"`
	HTMLURL string `xml:"htmlUrl,attr"`
}

// OPML returns a list of feeds.
func OPML(seed uint64, feeds int) (*feed.OPML, *List) {
	g := generator{rand.New(rand.NewPCG(seed, 3)), Blog}
	ours, theirs := &feed.OPML{Title: "Subscriptions"}, &List{Version: "2.0", Title: "Subscriptions"}
	for i := range feeds {
		name, home := g.text(20), "https://"+words[g.IntN(len(words))]+strconv.Itoa(i)+".example/"
		url := home + []string{"feed/", "atom.xml", "?feed=rss2&cat=1"}[g.IntN(3)]
		ours.Outlines = append(ours.Outlines, feed.Outline{Text: name, XMLURL: url, HTMLURL: home})
		theirs.Outlines = append(theirs.Outlines, outline{"rss", name, name, url, home})
	}
	return ours, theirs
}
