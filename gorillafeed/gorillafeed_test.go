package gorillafeed_test

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/feeds"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/gorillafeed"
)

// late is on the next day in UTC, and gorilla's IDs use the local day.
var late = time.Date(2024, 3, 1, 23, 0, 0, 0, time.FixedZone("", -5*3600))

func at(url string) *feeds.Link { return &feeds.Link{Href: url} }

func site(items ...*feeds.Item) *feeds.Feed {
	return &feeds.Feed{
		Title: "Notes & more", Link: at("https://example.com/"), Description: "What we build",
		Id:     "ignored:by-gorilla",
		Author: &feeds.Author{Name: "Ann", Email: "ann@example.com"}, Copyright: "© Example",
		Created: late, Updated: late.Add(time.Hour),
		Items: items,
	}
}

func post() *feeds.Item {
	return &feeds.Item{
		Id: "tag:example.com,2024:1", IsPermaLink: "false", Title: "One <two>",
		Link:        at("https://example.com/1?a=1&b=2"),
		Description: "Short <b>one</b>", Content: "<p>Long</p>", Created: late, Updated: late.Add(time.Hour),
		Author:    &feeds.Author{Name: "Bob", Email: "bob@example.com"},
		Enclosure: &feeds.Enclosure{Url: "https://example.com/1.png", Type: "image/png", Length: "123"},
		Source:    at("https://other.example/1"),
	}
}

// instant reads a date in any format, so that equal instants compare equal.
type instant int64

func (i *instant) UnmarshalText(text []byte) error {
	t, err := feed.ParseDate(string(text))
	*i = instant(t.Unix())
	return err
}

type rss struct {
	Title       string  `xml:"channel>title"`
	Link        string  `xml:"channel>link"`
	Description string  `xml:"channel>description"`
	Editor      string  `xml:"channel>managingEditor"`
	Copyright   string  `xml:"channel>copyright"`
	Published   instant `xml:"channel>pubDate"`
	Updated     instant `xml:"channel>lastBuildDate"`
	Items       []struct {
		GUID        string  `xml:"guid"`
		Title       string  `xml:"title"`
		Link        string  `xml:"link"`
		Description string  `xml:"description"`
		Content     string  `xml:"encoded"`
		Source      string  `xml:"source"`
		Date        instant `xml:"pubDate"`
		Enclosure   struct {
			URL    string `xml:"url,attr"`
			Type   string `xml:"type,attr"`
			Length string `xml:"length,attr"`
		} `xml:"enclosure"`
	} `xml:"channel>item"`
}

type atom struct {
	ID       string  `xml:"id"`
	Title    string  `xml:"title"`
	Subtitle string  `xml:"subtitle"`
	Rights   string  `xml:"rights"`
	Email    string  `xml:"author>email"`
	Updated  instant `xml:"updated"`
	Entries  []struct {
		ID      string  `xml:"id"`
		Title   string  `xml:"title"`
		Summary string  `xml:"summary"`
		Content string  `xml:"content"`
		Author  string  `xml:"author>name"`
		Updated instant `xml:"updated"`
		Links   []struct {
			Rel  string `xml:"rel,attr"`
			Href string `xml:"href,attr"`
		} `xml:"link"`
	} `xml:"entry"`
}

type jsonFeed struct {
	Version, Title, Description string
	Home                        string `json:"home_page_url"`
	Items                       []struct {
		ID, URL, Title, Summary, Image string
		Authors                        []struct{ Name string }
		External                       string  `json:"external_url"`
		Content                        string  `json:"content_html"`
		Published                      instant `json:"date_published"`
		Modified                       instant `json:"date_modified"`
	}
}

// both returns what gorilla writes for f and what its conversion does.
func both[T rss | atom | jsonFeed](t *testing.T, f *feeds.Feed, format feed.Format) (theirs, ours T) {
	t.Helper()
	write, unmarshal := f.WriteRss, xml.Unmarshal
	switch format {
	case feed.Atom:
		write = f.WriteAtom
	case feed.JSON:
		write, unmarshal = f.WriteJSON, json.Unmarshal
	}
	var a, b strings.Builder
	require.NoError(t, write(&a))
	require.NoError(t, gorillafeed.Channel(f, format).Encode(&b, format))
	// Gorilla leaves the date of an undated entry empty.
	require.NoError(t, unmarshal([]byte(strings.ReplaceAll(a.String(), "<updated></updated>", "")), &theirs))
	require.NoError(t, unmarshal([]byte(b.String()), &ours))
	return theirs, ours
}

func same[T rss | atom | jsonFeed](t *testing.T, format feed.Format) T {
	t.Helper()
	theirs, ours := both[T](t, site(post()), format)
	assert.Equal(t, theirs, ours)
	return ours
}

func TestSharedFieldsAgree(t *testing.T) {
	assert.Len(t, same[rss](t, feed.RSS2).Items, 1)
	assert.Len(t, same[atom](t, feed.Atom).Entries, 1)
	assert.Len(t, same[jsonFeed](t, feed.JSON).Items, 1)
}

// ChannelWithUUIDs must give the IDs that were released.
func TestAtomIDsWithUUIDs(t *testing.T) {
	cases := []struct {
		item feeds.Item
		want string // "" for gorilla's own
	}{
		{feeds.Item{Link: at("https://example.com/created"), Created: late}, ""},
		{feeds.Item{Link: at("https://example.com/edited"), Created: late, Updated: late.AddDate(0, 1, 0)}, ""},
		{feeds.Item{Link: at("https://example.com/caf%C3%A9"), Created: late}, ""},
		{feeds.Item{Id: "https://example.com/id", Link: at("https://example.com/x")}, ""},
		{feeds.Item{Link: at("https://example.com/?p=7"), Created: late.Add(time.Minute)}, "https://example.com/?p=7"},
		{feeds.Item{Link: at("https://example.com/?p=6"), Created: late}, "https://example.com/?p=6"},
		{feeds.Item{Link: at("https://example.com/tracked?utm_source=feed"), Created: late}, ""},
		{feeds.Item{Link: at("https://example.com/undated")}, "https://example.com/undated"},
		{feeds.Item{Link: at("https://example.com/a%20b"), Created: late}, "https://example.com/a%20b"},
		{feeds.Item{Link: at("/relative"), Created: late}, "https://example.com/relative"},
		{feeds.Item{Id: "42", Created: late}, "urn:uuid:2b60bbd1-6214-5a81-acd0-0d8c0c2d0f2b"},
		{feeds.Item{Enclosure: &feeds.Enclosure{Url: "/1.mp3"}}, "https://example.com/1.mp3"},
	}
	f := site()
	for _, c := range cases {
		f.Add(&c.item)
	}
	theirs, _ := both[atom](t, f, feed.Atom)
	var b bytes.Buffer
	require.NoError(t, gorillafeed.ChannelWithUUIDs(f, feed.Atom).Encode(&b, feed.Atom))
	var ours atom
	require.NoError(t, xml.Unmarshal(b.Bytes(), &ours))
	assert.Equal(t, "tag:example.com,2024-03-01:/created", ours.Entries[0].ID)
	for i, c := range cases {
		if c.want == "" {
			c.want = theirs.Entries[i].ID
		}
		assert.Equal(t, c.want, ours.Entries[i].ID)
	}
}

// Gorilla gives one ID to the posts of a day whose links differ only in their query.
func TestPostsThatSharedAnIDAreEachShownOnce(t *testing.T) {
	var posts []*feeds.Item
	seen := map[string]bool{}
	for i := range 9 {
		link, date := at("https://example.com/?p="+strconv.Itoa(i)), late.AddDate(0, 0, i/3)
		posts = append([]*feeds.Item{{Title: link.Href, Link: link, Created: date}}, posts[:min(i, 3)]...)
		_, ours := both[atom](t, site(posts...), feed.Atom)
		var unread []string
		for _, e := range ours.Entries {
			if !seen[e.ID] {
				seen[e.ID], unread = true, append(unread, e.Title)
			}
		}
		assert.Equal(t, []string{link.Href}, unread)
	}
}

func TestScheduledItemStaysHeldBack(t *testing.T) {
	it := post()
	it.Created = time.Now().Add(time.Hour)
	for _, format := range []feed.Format{feed.RSS2, feed.Atom, feed.JSON} {
		assert.Empty(t, gorillafeed.Channel(site(it), format).Due(time.Now()).Items, format)
	}
}

func TestRSSIDs(t *testing.T) {
	theirs, ours := both[rss](t, site(
		&feeds.Item{Id: "42", Created: late},
		&feeds.Item{Link: at("https://example.com/café"), Created: late},
		&feeds.Item{Id: "https://example.com/permalink", Created: late},
		&feeds.Item{Link: at("/relative"), Created: late},
	), feed.RSS2)
	assert.Equal(t, "42", ours.Items[0].GUID)
	assert.Equal(t, theirs.Items[1].Link, ours.Items[1].GUID)
	assert.Equal(t, "https://example.com/permalink", ours.Items[2].Link)
	assert.Equal(t, "/relative", ours.Items[3].GUID)
}

func TestAddressInName(t *testing.T) {
	c := gorillafeed.Channel(site(nil, &feeds.Item{Author: &feeds.Author{Name: "bob@example.com (Bob)"}}), feed.RSS2)
	require.Len(t, c.Items, 1)
	assert.Equal(t, []feed.Person{{Name: "Bob", Email: "bob@example.com"}}, c.Items[0].Authors)
}

func TestThereAndBack(t *testing.T) {
	f := site(post())
	f.Image = &feeds.Image{Url: "https://example.com/logo.png", Title: f.Title, Link: f.Link.Href}
	back := gorillafeed.Feed(gorillafeed.Channel(f, feed.RSS2))
	f.Items[0].Author.Email, f.Items[0].Updated = "", time.Time{} // gorilla leaves them out of RSS
	assert.Equal(t, f, back)
}

func TestFeedEscapesPlainText(t *testing.T) {
	c := feed.New("Notes", "https://example.com/", "")
	c.Add(feed.Item{Link: "https://example.com/1", Summary: feed.Plain("a <b>")})
	it := gorillafeed.Feed(c).Items[0]
	assert.Equal(t, "a &lt;b&gt;", it.Description)
	assert.Equal(t, "https://example.com/1", it.Id)
}
