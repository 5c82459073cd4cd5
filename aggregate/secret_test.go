package aggregate_test

import (
	"encoding/base64"
	"fmt"
	"html"
	"math/rand/v2"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed/aggregate"
)

const token = "f3a9c1d7e5b24680aa17"

// withSite returns a feed whose site link is the given one.
func withSite(site string, inner ...string) http.HandlerFunc {
	return document(strings.Replace(rss("Members", inner...), siteLink, html.EscapeString(site), 1))
}

func enclosure(url string) string {
	return `<enclosure url="` + html.EscapeString(url) + `" type="audio/mpeg"/>`
}

// published returns all that is made to be shared: the merged feed, a list and the problems.
func published(t *testing.T, a *aggregate.Aggregator) string {
	var b strings.Builder
	require.NoError(t, a.Rank(aggregate.Topic{"bonus"}).OPML("Bonus").Encode(&b))
	for _, s := range a.Status() {
		fmt.Fprintln(&b, s.Name, s.Problems)
	}
	return written(t, a) + b.String()
}

func TestSecretsStayOut(t *testing.T) {
	w := newWeb(t)
	for address, secret := range map[string]string{
		strings.Replace(w.URL, "//", "//ann:hunter2@", 1) + "/feed": "hunter2",

		w.URL + "/feed?token=xyz":                 "xyz",
		w.URL + "/feed?format=rss&u=" + token:     token,
		w.URL + "/" + token + "/feed":             token,
		w.URL + "/private/letmein/feed":           "letmein",
		w.URL + "/feed?api_key=a%2Fb%2Bc%3Ddefgh": "defgh",
		w.URL + "/feed?t=9f8e7d6c5b4a":            "9f8e7d6c5b4a",
		w.URL + "/feed?k=QWERTYUIOPASDFGH":        "QWERTY",
		w.URL + "/feed?n=12345678":                "12345678",
		w.URL + "/feed?feed=" + token:             token,
		w.URL + "/feed." + token + ".xml":         token,
		w.URL + "/feed?u=blyesfdjrydq":            "blyesfdjrydq",
	} {
		for _, site := range []string{siteLink, address} {
			echo := html.EscapeString(address)
			_, query, _ := strings.Cut(address, "?")
			w.handle("*", withSite(site, `<atom:id>`+echo+`</atom:id><atom:link rel="self" href="`+echo+`"/>`,
				item(echo+"#1", "Bonus", 1, link("1.html"), enclosure("https://cdn.example/1.mp3?dl=1&"+query),
					`<description><![CDATA[Your feed: <a href="`+echo+`">`+echo+`</a> or podcast`+echo[len("http"):]+
						`]]></description>`)))
			a := refreshed(t, aggregate.Config{}, []aggregate.Source{{URL: address, Title: address, AllowPrivate: true}})
			require.Equal(t, []string{"Bonus"}, titles(a))
			it := a.Channel().Items[0]
			assert.Equal(t, "Members", it.Source.Title)
			assert.Empty(t, it.Source.Self)
			assert.Contains(t, it.Enclosures[0].URL, "https://cdn.example/1.mp3?dl=1")
			assert.NotContains(t, published(t, a), secret, address)
			assert.Equal(t, []string{"withheld"}, codes(a.Status()[0]))
		}
	}
}

func TestRandomTokensStayOut(t *testing.T) {
	const lower, upper, digits = "abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "0123456789"
	random := rand.New(rand.NewPCG(1, 2))
	w := newWeb(t)
	for _, alphabet := range []string{
		lower, upper, digits, digits + "abcdef", lower + digits, lower + upper, lower + upper + digits,
		lower + upper + digits + "-_", lower + upper + digits + "+/=", lower + digits + "-._~", "абвгдежзик", "一二三四五六七八",
	} {
		for _, form := range []string{"/rss/@", "/@/feed.xml", "/@.rss", "/feed-@.xml", "/feed?u=@", "/?feed=@", "/feed?@"} {
			for _, length := range []int{10, 12, 20} {
				letters, plain := []rune(alphabet), ""
				for range length {
					plain += string(letters[random.IntN(len(letters))])
				}
				secret := url.QueryEscape(plain)
				path := strings.ReplaceAll(form, "@", secret)
				inner := strings.ReplaceAll(`
					<media:thumbnail url="https://cdn.example/@/art"/><podcast:transcript url="/t/@" type="text/vtt"/>
					<atom:link rel="related" type="application/pdf" href="https://cdn.example/notes?u=@"/>
					<description><![CDATA[<img src="https://cdn.example/@/art"> <a href="https://cdn.example/@/1">Play</a>
						<a href="https://cdn.example/@/2.mp3">More</a> `+w.URL+path+` ]]></description>`, "@", secret)
				if strings.ContainsAny(plain, upper+digits) {
					inner += link("https://site.example/"+secret+"/1") + "<category>Code " + plain + "</category>"
				}
				file := "https://cdn.example/" + secret + "/1"
				w.handle("*", withSite(siteLink, item(file, "Bonus", 1, enclosure(file), inner)))
				out := published(t, refreshed(t, aggregate.Config{}, w.sources(path)))
				require.NotContains(t, out, plain, path)
				require.NotContains(t, out, secret, path)
			}
		}
	}
}

func TestTokenInsideALongerPartStaysOutOfFiles(t *testing.T) {
	w := newWeb(t)
	for _, secret := range []string{"tIslSPY_YZOWsb6i", "a-9_Kq-Zx1", "blyesfdjry", "4829105738"} {
		for _, form := range []string{"/rss/@-feed.xml", "/my-show-@.xml", "/feed@.xml", "/rss?u=member@"} {
			file := "https://cdn.example/" + secret + "/1.mp3"
			text := "<description>Listen (" + file + ") at " + file + "?dl=1, or " + file + ".</description>"
			w.serve("*", item("1", "Bonus", 1, enclosure(file), text))
			path := strings.ReplaceAll(form, "@", secret)
			assert.NotContains(t, published(t, refreshed(t, aggregate.Config{}, w.sources(path))), secret, path)
		}
	}
}

func TestSiteLinkDoesNotExposeAToken(t *testing.T) {
	w := newWeb(t)
	for path, site := range map[string]string{
		"/" + token + "/feed":    "/" + token + "/",
		"/feed?key=blyesfdjrydq": "/members?key=blyesfdjrydq",
		"/rss/blyesfdjrydq":      "/rss/blyesfdjrydq/",
		"/rss/48291057382910":    "/show?token=48291057382910",
		"/" + token + "/rss":     "/login?next=" + token,
		"/private/blyesfdjrydq":  "/members/blyesfdjrydq",
	} {
		w.handle("*", withSite(w.URL+site, item("1", "Bonus", 1, enclosure(w.URL+path))))
		out := published(t, refreshed(t, aggregate.Config{}, w.sources(path)))
		assert.NotRegexp(t, token+"|blyesfdjrydq|48291057382910", out, path)
	}
}

func TestShowKeepsItsAudio(t *testing.T) {
	w := newWeb(t)
	audio := "https://cdn.example/" + token + "/1.mp3"
	for path, site := range map[string]string{
		"/" + token + "/releases.atom": w.URL + "/" + token + "/releases",
		"/public/" + token:             w.URL + "/shows/" + token,
		"/" + token + "/feed.xml":      "https://shows.example/" + token,
		"/feeds/" + token + ".rss":     "https://shows.example/" + token + "/episodes",
	} {
		w.handle("*", withSite(site, item(audio, "Episode", 1, link(site+"/1"), enclosure(audio))))
		a := refreshed(t, aggregate.Config{}, w.sources(path))
		it := a.Channel().Items[0]
		require.Len(t, it.Enclosures, 1, path)
		assert.Equal(t, []string{audio, site + "/1", w.URL + path}, []string{it.Enclosures[0].URL, it.Link, it.Source.Self})
		assert.Empty(t, a.Status()[0].Problems)
		assert.Contains(t, it.ID, "urn:uuid:", "as the first release derived it")
	}
}

func TestErrorsShowNoSecret(t *testing.T) {
	w := newWeb(t)
	w.handle("*", status(http.StatusNotFound))
	w.handle("/old", status(http.StatusFound, "Location", "/signed/"+token))
	w.handle("/far", status(http.StatusFound, "Location", strings.Repeat("/"+token, 10_000)))
	for path, want := range map[string]string{
		"/blog/feed.xml?key=1":   "feedread: @/blog/feed.xml: HTTP 404 Not Found",
		"/" + token + "/feed":    "feedread: @/…/feed: HTTP 404 Not Found",
		"/rss/blyesfdjrydq.xml":  "feedread: @/rss/…: HTTP 404 Not Found",
		"/private/letmein/feed/": "feedread: @/private/…/feed/: HTTP 404 Not Found",
		"/old":                   "aggregate: @/old: feedread: @/signed/…: HTTP 404 Not Found",
		"/far":                   "aggregate: @/far: feedread: @/…: HTTP 404 Not Found",
	} {
		config, want := aggregate.Config{Dir: t.TempDir()}, strings.ReplaceAll(want, "@", w.URL)
		assert.EqualError(t, refreshed(t, config, w.sources(path)).Status()[0].Err, want)
		assert.EqualError(t, start(t, config, w.sources(path)).Status()[0].Err, want, "after a restart")
	}
	invalid := []aggregate.Source{{URL: "/rss/" + token}}
	assert.ErrorContains(t, refreshed(t, aggregate.Config{}, invalid).Status()[0].Err, "/rss/…: feedread: the address")
	public := []aggregate.Source{{URL: w.URL + "/" + token, AllowPrivate: true, Public: true}}
	assert.ErrorContains(t, refreshed(t, aggregate.Config{}, public).Status()[0].Err, token)
}

func TestShortTokensStayOutOfTheAddress(t *testing.T) {
	w := newWeb(t)
	w.serve("*", item("1", "Post", 1))
	for path, isPublished := range map[string]bool{
		"/feed.xml": true, "/?feed=rss2": true, "/2024/my-blog/index.atom": true, "/@Ann.rss": true, "/RSS": true,
		"/feed?u=1": false, "/ab12cd34/feed": false, "/token/letmein/rss": false, "/123456789": false,
	} {
		a := refreshed(t, aggregate.Config{}, w.sources(path))
		assert.Equal(t, isPublished, a.Channel().Items[0].Source.Self != "", path)
		assert.Equal(t, isPublished, len(a.Status()[0].Problems) == 0, path)
	}
}

func TestOrdinaryFeedsLoseNoLink(t *testing.T) {
	w := newWeb(t)
	for _, c := range []struct {
		path, site, post string
		showsAddress     bool
	}{
		{"/feed.xml", "/", "/2024/a-long-title-for-a-post", true},
		{"/MyLongBlog2/index.xml", "/MyLongBlog2/", "/MyLongBlog2/hello", true},
		{"/AcmeCorp/MyRepo2020/releases.atom", "/AcmeCorp/MyRepo2020/releases", "/AcmeCorp/MyRepo2020/tag/v1", true},
		{"/MyLongBlog2/?feed=rss2", "/MyLongBlog2", "/MyLongBlog2/?p=1", true},
		{"/journal-2024?format=rss", "/journal-2024/", "/journal-2024/hello", true},
		{"/blog.php?blog=myblogname1&rss=1", "/blog.php?blog=myblogname1", "/blog.php?blog=myblogname1&p=1", false},
		{"/index.php?option=com_content&format=feed", "/", "/index.php?option=com_content&view=article&id=1", false},
		{"/author/jane-doe-2/feed/", "/", "/author/jane-doe-2/hello", false},
		{"/acme/jwt-token/releases.atom", "/acme/jwt-token/releases", "/acme/jwt-token/releases/tag/v1.2.3", true},
		{"/videos.xml?channel_id=UC" + token, "/channel/UC" + token, "/watch?v=1", true},
		{"/category/code/feed", "/", "/code/1?code=AB12&Signature=x", true},
		{"/category/programming/feed", "/", "/programming/programming-in-go.html", false},
		{"/newsletter/feed", "/", "/newsletter/1", false},
		{"/tags/JavaScript/feed.xml", "/", "/JavaScript/1", false},
		{"/category/web-3-and-more/feed", "/", "/web-3-and-more/1", false},
		{"/category/sport/world-cup-2026/feed/", "/", "/sport/world-cup-2026/final/", false},
		{"/blog/Engineering/rss.xml", "/", "/Engineering/1", false},
		{"/blog/web3-weekly/index.xml", "/", "/blog/web3-weekly/one/", false},
		{"/?feed=rss2&tag=photography", "/", "/?p=1&tag=photography", false},
	} {
		post := html.EscapeString(w.URL + c.post)
		text := `Read <a href="` + post + `" rel="nofollow">` + c.post[:min(len(c.post), 5)] + `</a>`
		w.handle("*", withSite(w.URL+c.site, item(post, html.EscapeString(c.post), 1, link(post),
			enclosure("https://cdn.example/1.mp3"), "<description>"+html.EscapeString(text)+"</description>")))
		a := refreshed(t, aggregate.Config{}, w.sources(c.path))
		it := a.Channel().Items[0]
		assert.Equal(t, []string{w.URL + c.post, w.URL + c.post, c.post, text, w.URL + c.site},
			[]string{it.ID, it.Link, it.Title, it.Summary.HTML(), it.Source.Link})
		assert.Len(t, it.Enclosures, 1)
		assert.Equal(t, c.showsAddress, it.Source.Self != "", c.path)
		assert.Equal(t, c.showsAddress, len(a.Status()[0].Problems) == 0, c.path)
	}
}

func TestPublicRestoresWhatWasWithheld(t *testing.T) {
	w := newWeb(t)
	audio := "https://cdn.example/" + token + "/1.mp3"
	w.serve("*", "<ttl>60</ttl>", item(audio, "Bonus", 1, enclosure(audio)))
	config, sources := aggregate.Config{Dir: t.TempDir()}, w.sources("/"+token)
	a := refreshed(t, config, sources)
	withheld := a.Channel().Items
	assert.Empty(t, withheld[0].Enclosures)
	assert.Regexp(t, `enclosure \(1\), the feed's URL.*Source\.Public \(--public\)`, a.Status()[0].Problems)
	assert.Equal(t, a.Status()[0].Problems, start(t, config, sources).Status()[0].Problems, "after a restart")

	sources[0].Public = true
	for _, config := range []aggregate.Config{config, {}} {
		a = refreshed(t, config, sources)
		it := a.Channel().Items[0]
		assert.Equal(t, withheld[0].ID, it.ID)
		assert.Equal(t, audio, it.Enclosures[0].URL)
		assert.Equal(t, sources[0].URL, it.Source.Self)
		assert.Empty(t, a.Status()[0].Problems)
		assert.Len(t, a.Rank(aggregate.Topic{"bonus"}).OPML("").Outlines, 1)
	}

	sources[0].Public = false
	assert.Equal(t, withheld, start(t, config, sources).Channel().Items, "before any request")

	sources[0].Public, sources[0].URL = true, strings.Replace(w.URL, "//", "//ann:hunter2@", 1)
	assert.NotContains(t, published(t, refreshed(t, config, sources)), "hunter2")
}

func TestSecretsBehindARedirect(t *testing.T) {
	w := newWeb(t)
	w.handle("/feed", status(http.StatusFound, "Location", "/signed/blyesfdjrydq"))
	w.serve("*", item("1", "Bonus", 1, enclosure("https://cdn.example/blyesfdjrydq/1.mp3")))
	a := refreshed(t, aggregate.Config{}, w.sources("/feed"))
	assert.NotContains(t, published(t, a), "blyesfdjrydq")
	assert.Equal(t, w.URL+"/feed", a.Channel().Items[0].Source.Self)
}

// A source chooses where it redirects, and so how many secrets its texts are searched for.
func TestCostlySearchIsRefused(t *testing.T) {
	w := newWeb(t)
	for parts, title := range map[int]string{90: strings.Repeat("a", 13<<20), 200: "Post"} {
		path := ""
		for i := range parts {
			path += fmt.Sprint("/Segment", 1000+i)
		}
		w.handle("/feed", status(http.StatusFound, "Location", path))
		w.serve("*", item("1", title, 1))
		assert.ErrorContains(t, refreshed(t, aggregate.Config{}, w.sources("/feed")).Status()[0].Err, "too many parts")
	}
}

func TestSignedRedirectIsRead(t *testing.T) {
	session := make([]byte, 1200)
	_, _ = rand.NewChaCha8([32]byte{}).Read(session)
	w := newWeb(t)
	w.handle("/feed", status(http.StatusFound, "Location", "/bucket/feed.xml?X-Amz-Algorithm=AWS4-HMAC-SHA256"+
		"&X-Amz-Credential=ASIAIOSFODNN7EXAMPLE%2F20240301%2Fus-east-1%2Fs3%2Faws4_request&X-Amz-Date=20240301T100000Z"+
		"&X-Amz-Security-Token="+url.QueryEscape(base64.StdEncoding.EncodeToString(session))+"&X-Amz-Signature="+token))
	w.serve("*", item("1", "Bonus", 1))
	assert.Equal(t, []string{"Bonus"}, titles(refreshed(t, aggregate.Config{}, w.sources("/feed"))))
}

func TestHugeRedirectIsRefused(t *testing.T) {
	w := newWeb(t)
	w.handle("/feed", status(http.StatusFound, "Location", strings.Repeat("/"+token, 10_000)))
	w.serve("*", item("1", "Bonus", 1))
	assert.ErrorContains(t, refreshed(t, aggregate.Config{}, w.sources("/feed")).Status()[0].Err, "too long")
}
