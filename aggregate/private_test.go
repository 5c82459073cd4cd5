package aggregate_test

import (
	"fmt"
	"html"
	"net/http"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/aggregate"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/feedtest"
)

// published returns all that is made to be shared: the merged feed, a list and the status.
func published(t *testing.T, a *aggregate.Aggregator) string {
	var b strings.Builder
	require.NoError(t, a.Rank(aggregate.Topic{"bonus"}).OPML("Bonus").Encode(&b))
	for _, s := range a.Status() {
		fmt.Fprintln(&b, s.Name, s.Problems, s.Err)
	}
	return written(t, a) + b.String()
}

func TestAddressesMergeWholeOrWait(t *testing.T) {
	table, err := os.ReadFile(feedtest.Shared(t, "cases/addresses.tsv"))
	require.NoError(t, err)
	rows := strings.Split(strings.TrimSpace(string(table)), "\n")[1:]
	require.NotEmpty(t, rows)
	for _, row := range rows {
		kind, address, _ := strings.Cut(row, "\t")
		u, err := url.Parse(address)
		require.NoError(t, err)
		echo := "https://site.example" + u.RequestURI()
		xml := html.EscapeString(echo)
		config := opening(new(rss("a", item("1", "On "+xml, 1, link(xml), enclosure(echo), description("See "+xml)))))
		source := aggregate.Source{URL: address, File: "a", Title: "Mine"} // a File, so nothing is requested
		a := refreshed(t, config, []aggregate.Source{source})
		if kind == "private" {
			assert.ErrorIs(t, a.Status()[0].Err, aggregate.ErrMayBePrivate, address)
			assert.ErrorContains(t, a.Status()[0].Err, "Mine: https://example.com/")
			assert.NotContains(t, a.Status()[0].Err.Error(), strings.TrimPrefix(address, "https://"))
			assert.Empty(t, titles(a))
			source.Public = true
			a = refreshed(t, config, []aggregate.Source{source})
		}
		require.Len(t, titles(a), 1, address)
		it := a.Channel().Items[0]
		assert.Equal(t, []string{"On " + echo, echo, echo, "See " + echo},
			[]string{it.Title, it.Link, it.Enclosures[0].URL, it.Summary.Plain()})
		assert.Empty(t, a.Status()[0].Problems)
	}
}

func TestPrivateSourceWaitsForItsMark(t *testing.T) {
	w := newWeb(t)
	w.serve("*", item("1", "Bonus", 0))
	w.serve("/open", item("1", "Open", 1))
	config := aggregate.Config{Dir: t.TempDir()}
	want := refreshed(t, config, public(w.sources("/"+token, "/open"))).Channel().Items
	w.requests()

	a := refreshed(t, config, w.sources("/"+token, "/open"))
	assert.Equal(t, []string{"/open again"}, w.requests())
	assert.Equal(t, []string{"Open"}, titles(a))
	assert.NotContains(t, published(t, a), token)
	assert.Empty(t, a.Rank(aggregate.Topic{"bonus"}))
	assert.ErrorIs(t, a.Status()[0].Err, aggregate.ErrMayBePrivate)

	assert.Equal(t, want, start(t, config, public(w.sources("/"+token, "/open"))).Channel().Items)
}

func TestPublicSourceIsPublishedWithoutItsCredentials(t *testing.T) {
	w := newWeb(t)
	address := strings.Replace(w.URL, "//", "//ann:hunter2@", 1) + "/feed?show=1&api_key=xyzzy"
	echo := html.EscapeString(address)
	w.handle("*", document(`<feed xmlns="http://www.w3.org/2005/Atom"><title>Members</title><id>`+echo+`</id>
		<link href="`+echo+`"/><link rel="self" href="`+echo+`"/><entry><title>Bonus</title><id>`+echo+`#1</id>
		<source><link rel="self" href="`+echo+`"/></source></entry></feed>`))
	for _, title := range []string{address, strings.TrimPrefix(address, "http://")} {
		source := aggregate.Source{URL: address, Title: title, AllowPrivate: true, Public: true}
		a := refreshed(t, aggregate.Config{}, []aggregate.Source{source})
		assert.NotRegexp(t, "hunter2|xyzzy", published(t, a))
		assert.Equal(t, w.URL+"/feed?show=1", a.Channel().Items[0].Source.Self)
	}
}

func TestRedirectsTargetIsNotPublished(t *testing.T) {
	for _, code := range []int{http.StatusFound, http.StatusMovedPermanently} {
		w := newWeb(t)
		w.handle("/feed", status(code, "Location", "/signed/"+token))
		a := start(t, aggregate.Config{}, w.sources("/feed"))
		for _, title := range []string{"Bonus", "Bonus, edited"} {
			w.handle("*", document(strings.Replace(rss("a", item("1", title, 1)), siteLink, w.URL+"/signed/"+token, 1)))
			require.NoError(t, a.Refresh(t.Context()))
			assert.NotContains(t, published(t, a), token)
			assert.Equal(t, w.URL+"/feed", a.Channel().Items[0].Source.Self)
		}
	}
}

func TestRelativeLinksGetNoTokenFromARedirect(t *testing.T) {
	const letters = "qzkvhwxjmrpdtbnf"
	w := newWeb(t)
	w.handle("*", document(`<feed xmlns="http://www.w3.org/2005/Atom"><title>a</title><link href="."/>
		<entry><title>Bonus</title><link href="1.html"/><link rel="enclosure" href="/1.mp3"/>
		<summary type="html">&lt;a href="2.html">2&lt;/a></summary></entry></feed>`))
	for _, c := range []struct{ listed, target, want string }{
		{"/feed", "/blog/feed.xml?key=" + token, "/blog/1.html"},
		{"/feed", "/blog/" + token + ".xml", "/blog/1.html"},
		{"/feed", "/signed/" + token + "/feed.xml", "/signed/1.html"},
		{"/feed", "/signed/" + letters + "/feed.xml", "/signed/1.html"},
		{"/" + token, "/" + token + "/feed.xml", "/" + token + "/1.html"},
	} {
		for _, code := range []int{http.StatusFound, http.StatusMovedPermanently} {
			w.handle(c.listed, status(code, "Location", c.target))
			a := refreshed(t, aggregate.Config{}, public(w.sources(c.listed)))
			it := a.Channel().Items[0]
			assert.Equal(t, []string{w.URL + c.want, w.URL + "/1.mp3"}, []string{it.Link, it.Enclosures[0].URL})
			if c.listed == "/feed" {
				assert.NotRegexp(t, token+"|"+letters, published(t, a))
			}
		}
	}
}

// The ID is the one that the release at bb5ddba gave.
func TestRelativeLinkBehindARedirectKeepsItsID(t *testing.T) {
	web := func(r *http.Request) (*http.Response, error) {
		if r.URL.Path == "/r" {
			return respond(status(http.StatusFound, "Location", "/signed/9d8c7b6a5f4e3d2c1b0a/f.xml"), r)
		}
		return respond(document("<rss><channel><item><title>Post</title><link>p2</link></item></channel></rss>"), r)
	}
	a := refreshedFrom(t, web, aggregate.Config{}, []aggregate.Source{{URL: "http://127.0.0.1:36745/r"}})
	assert.Equal(t, map[string]string{"Post": "urn:uuid:54b7d38d-7887-5e20-9ccb-4d570b004dde"}, idsByTitle(a))
}

func TestErrorsShowNoSecret(t *testing.T) {
	w := newWeb(t)
	w.handle("*", status(http.StatusNotFound))
	w.handle("/old", status(http.StatusFound, "Location", "/signed/"+token))
	for path, want := range map[string]string{
		"/blog/feed.xml?key=1": "aggregate: Mine: @/blog/feed.xml: HTTP 404 Not Found",
		"/" + token + "/feed":  "aggregate: Mine: @/…/feed: HTTP 404 Not Found",
		"/old":                 "aggregate: Mine: @/old: @/signed/…: HTTP 404 Not Found",
	} {
		config, want := aggregate.Config{Dir: t.TempDir()}, strings.ReplaceAll(want, "@", w.URL)
		sources := public(w.sources(path))
		sources[0].Title = "Mine"
		assert.EqualError(t, refreshed(t, config, sources).Status()[0].Err, want)
		assert.EqualError(t, start(t, config, sources).Status()[0].Err, want, "after a restart")
	}
}

func TestHugeRedirectIsRefused(t *testing.T) {
	w := newWeb(t)
	w.handle("/feed", status(http.StatusFound, "Location", strings.Repeat("/"+token, 10_000)))
	w.serve("*", item("1", "Bonus", 1))
	assert.ErrorContains(t, refreshed(t, aggregate.Config{}, w.sources("/feed")).Status()[0].Err, "too long")
}

func TestSourcesOfAList(t *testing.T) {
	w := newWeb(t)
	w.handle("/page", document(`<html><link rel="alternate" type="application/rss+xml" href="/a">`))
	w.serve("*", item("1", "Bonus", 1))
	list, err := feedread.ParseOPML(strings.NewReader(strings.ReplaceAll(`<opml><body>
		<outline text="Folder" type="rss" public="true">
			<outline text="Marked" xmlUrl="@/`+token+`" Public=" TRUE " charset="latin1"/>
			<outline text="Unmarked" xmlUrl="@/b" public="false"/>
		</outline>
		<outline text="Site" type="rss" htmlUrl="@/page"/>
		<outline text="Empty" type="rss"/>
		<outline text="Bookmark" type="link" htmlUrl="@/c"/></body></opml>`, "@", w.URL)))
	require.NoError(t, err)
	sources := aggregate.Sources(list.OPML)
	require.Equal(t, []aggregate.Source{
		{Title: "Marked", URL: w.URL + "/" + token, Public: true, Charset: "latin1"},
		{Title: "Unmarked", URL: w.URL + "/b"}, {Title: "Site", URL: w.URL + "/page"}, {Title: "Empty"},
	}, sources)

	for i := range sources {
		sources[i].AllowPrivate = true
	}
	a := refreshed(t, aggregate.Config{}, sources)
	assert.Equal(t, 1, a.Status()[2].Items)
	assert.ErrorContains(t, a.Status()[3].Err, "Empty: ")
	assert.Equal(t, []feed.Attr{{Name: "public", Value: "true"}, {Name: "charset", Value: "latin1"}},
		a.Rank(aggregate.Topic{"bonus"}).OPML("").Outlines[0].Attrs)
}
