package aggregate_test

import (
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/aggregate"
)

func atom(entries ...string) http.HandlerFunc {
	return document(`<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="en-GB"><title>a</title>
		<link href="` + siteLink + `"/><entry>` + strings.Join(entries, "</entry><entry>") + "</entry></feed>")
}

func TestEditedPostKeepsItsDate(t *testing.T) {
	entry := func(title, day string) string {
		return "<id>urn:x:" + title + "</id><title>" + title + "</title><updated>2024-03-" + day + "T00:00:00Z</updated>"
	}
	for _, limit := range []int{1, 2} { // whether or not it has been served
		w := newWeb(t)
		config := aggregate.Config{Dir: t.TempDir(), Limit: limit}
		w.handle("/a", atom(entry("new", "05"), entry("old", "01")))
		refreshed(t, config, w.sources("/a"))
		w.handle("/a", atom(entry("old", "09"), entry("new", "05")))
		config.Limit = 2
		a := refreshed(t, config, w.sources("/a"))
		require.Equal(t, []string{"new", "old"}, titles(a))
		old := a.Channel().Items[1]
		assert.Equal(t, []int{1, 9}, []int{old.Published.Day(), old.Updated.Day()})
	}
}

func TestNewPermalinkKeepsItsID(t *testing.T) {
	w := newWeb(t)
	config := aggregate.Config{Dir: t.TempDir()}
	w.serve("/a", item(siteLink+"1", "Post", 1, link(siteLink+"1")), item("", "No guid", 2, link(siteLink+"2")))
	want := idsByTitle(refreshed(t, config, w.sources("/a")))
	w.serve("/a", item(siteLink+"one", "Post", 1, link(siteLink+"one")), item("", "No guid", 2, link(siteLink+"two")))
	a := refreshed(t, config, w.sources("/a"))
	assert.Equal(t, want, idsByTitle(a))
	assert.Equal(t, siteLink+"one", a.Channel().Items[1].Link)

	w.serve("/a", item(siteLink+"3", "Post", 3, link(siteLink+"3")))
	assert.Equal(t, siteLink+"3", idsByTitle(refreshed(t, config, w.sources("/a")))["Post"], "a new date is a new post")
}

func TestHoldingPageDoesNotStick(t *testing.T) {
	dated := func(year int, body string) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			http.ServeContent(w, r, "", time.Date(year, 1, 1, 0, 0, 0, 0, time.UTC), strings.NewReader(body))
		}
	}
	w := newWeb(t)
	config, blog := aggregate.Config{Dir: t.TempDir()}, dated(2020, rss("a", item("1", "Post", 0)))
	w.handle("/soon", dated(2021, rss("a", item("soon", "Back soon", 0))))
	w.handle("/a", blog)
	want := refreshed(t, config, w.sources("/a")).Channel().Items
	w.handle("/a", status(http.StatusFound, "Location", "/soon"))
	refreshed(t, config, w.sources("/a"))
	w.handle("/a", blog)
	assert.Equal(t, want, refreshed(t, config, w.sources("/a")).Channel().Items)
}

func TestEpisodesHaveTheirShowsPictureAndRating(t *testing.T) {
	w := newWeb(t)
	const show, own = "https://cdn.example/show.jpg", "https://cdn.example/own.jpg"
	w.serve("/a", `<itunes:image href="`+show+`"/><itunes:explicit>yes</itunes:explicit>`,
		`<media:rating>adult</media:rating>`,
		item("1", "Bare", 3, enclosure("https://cdn.example/1.mp3")),
		item("2", "Own", 2, enclosure("https://cdn.example/2.mp3"),
			`<itunes:image href="`+own+`"/><itunes:explicit>false</itunes:explicit>`),
		item("3", "Text", 1))
	c := refreshed(t, aggregate.Config{}, w.sources("/a")).Channel()
	items := c.Items
	assert.Equal(t, []string{show, own, ""}, []string{items[0].Image, items[1].Image, items[2].Image})
	for f := feed.RSS1; f <= feed.JSON; f++ {
		for i, explicit := range []string{"true", "false"} {
			var b strings.Builder
			c.Items = items[i : i+1]
			require.NoError(t, c.Encode(&b, f))
			assert.Regexp(t, `explicit(>|": ?)`+explicit, b.String(), f)
			assert.Regexp(t, `>adult</media:rating>|"value": ?"adult"`, b.String(), f)
			assert.Contains(t, b.String(), items[i].Image, f)
		}
	}
}

func TestEntryLinksToItsWebPage(t *testing.T) {
	const page = siteLink + "en"
	w := newWeb(t)
	for _, entry := range []string{
		`<id>` + page + `</id>`,
		`<id>` + page + `</id><link href="gemini://site.example/1"/>`,
		`<id>urn:x:1</id><link href="gemini://site.example/1"/><link href="` + page + `"/>`,
		`<id>urn:x:1</id><link hreflang="de" href="/de"/><link hreflang="en" href="/en" xml:base="` + siteLink + `"/>`,
		`<id>` + siteLink + `id</id><link href="` + page + `"/>`,
	} {
		w.handle("/a", atom(entry))
		assert.Equal(t, page, refreshed(t, aggregate.Config{}, w.sources("/a")).Channel().Items[0].Link, entry)
	}
}

func TestSizesAreMeasured(t *testing.T) {
	w := newWeb(t)
	text := "<p>The dataset: " + strings.Repeat("123,", 40_000) + "</p>"
	w.serve("/a", item("1", "Data", 1, link(siteLink+strings.Repeat("a", 100)), description(text)))
	w.serve("*")
	sources := w.sources("/a")
	for i := range 31 {
		sources = append(sources, w.sources("/"+strconv.Itoa(i))...)
	}
	items := refreshed(t, aggregate.Config{}, sources).Channel().Items
	require.Len(t, items, 1)
	assert.Equal(t, text, items[0].Summary.HTML())
}
