package readertest

import (
	"strconv"
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/podcast"
)

// A site is a channel, and the name of what is particular about it.
type site struct {
	name string
	*feed.Channel
}

// newSite returns a site on a host of its own, as the README would make it.
// Each item gets the next primary key, and a date unless it has one.
func newSite(name string, c feed.Channel, items ...feed.Item) site {
	host := name + ".example"
	c.Link, c.Self = "https://"+host+"/", "https://"+host+"/feed"
	c.IDPrefix = "tag:" + host + ",2025:post/"
	if c.Title == "" {
		c.Title = "The Bakery"
	}
	if c.Description.IsZero() {
		c.Description = feed.Plain("Notes on bread")
	}
	for i, it := range items {
		if it.ID == "" {
			it.ID = strconv.Itoa(i + 1)
		}
		if it.Published.IsZero() && it.Updated.IsZero() {
			it.Published = time.Date(2025, 6, 20-i, 9, 30, 0, 0, time.UTC)
		}
		c.Add(it)
	}
	return site{name, &c}
}

func article(title string, content feed.Text) feed.Item {
	return feed.Item{Title: title, Link: "/posts/rye/", Content: content}
}

func byline(authors ...feed.Person) feed.Item {
	it := article("Rye", paragraph)
	it.Authors = authors
	return it
}

func episode(title string, files ...feed.Enclosure) feed.Item {
	return feed.Item{Title: title, Link: "/episodes/1", Content: paragraph, Enclosures: files}
}

var (
	paragraph = feed.HTML("<p>Mix flour, water and salt.</p>")

	ann = feed.Person{Name: "Ann Example"}
	bo  = feed.Person{Name: "Bo Sample", URL: "https://bo.example/"}
	cy  = feed.Person{Name: "Cy Specimen", Email: "cy@example.com"}

	mp3 = feed.Enclosure{URL: "/1.mp3", Type: "audio/mpeg", Size: 28e6, Duration: 30 * time.Minute}
	ogg = feed.Enclosure{URL: "/1.ogg", Type: "audio/ogg", Size: 21e6}
	jpg = feed.Enclosure{URL: "/cover.jpg", Type: "image/jpeg", Size: 90e3}
	pdf = feed.Enclosure{URL: "/slides.pdf", Type: "application/pdf", Size: 2e6, Title: "Slides"}

	show = podcast.Show{Author: "The Bakery", Image: "/show.jpg"}
)

func sites() []site {
	type (
		channel = feed.Channel
		item    = feed.Item
	)
	html, plain := feed.HTML, feed.Plain
	blog := []item{
		{Title: "Rye", Link: "/rye", Summary: plain("In short"), Content: paragraph},
		{Title: "Spelt", Link: "/spelt", Content: html("<h2>Spelt</h2><ul><li>Old<li>Nutty</ul>")},
		{Title: "Barley", Link: "/barley", Summary: html("<p>Only a <em>teaser</em> &hellip;</p>")},
	}
	return []site{
		newSite("blog", channel{}, blog...),
		newSite("same-keys", channel{Title: "The Other Bakery"}, blog...),
		newSite("slugs", channel{},
			item{ID: "rye-bread", Title: "Rye", Link: "/rye-bread", Content: paragraph},
			item{ID: "2025/spelt", Title: "Spelt", Link: "/2025/spelt", Content: paragraph}),
		newSite("stylesheet", channel{Stylesheet: "/feed.css?v=1&dark"}, blog[0]),

		// Text
		newSite("code-as-text", channel{},
			article("Generics", plain("Return Vec<String> if a<b.\nSecond line"))),
		newSite("poem", channel{},
			article("Dawn", plain("The oven ticks\r\nthe street is dark\r\n\r\nand then the bell"))),
		newSite("text-summary", channel{},
			item{Title: "Release", Link: "/v2", Summary: plain("Fixes <select> in forms\nAdds tabs")}),
		newSite("ampersands", channel{Title: "Salt & Pepper", Description: plain("Q&A on R&D")},
			article("Fish & chips at AT&T", plain("Write &amp; for & in HTML"))),
		newSite("brackets-in-title", channel{},
			article("Why Option<T> beats null when a < b", paragraph)),
		newSite("tags-in-title", channel{}, article("When to use <b> and </b>", paragraph)),
		newSite("template-title", channel{Title: "\n  The\n  Bakery\n"},
			article("\n  Rye\n  bread\n", paragraph)),
		newSite("quotes", channel{Title: `Ann's "Bakery"`},
			article("“It’s done” — 5 € 🥖", html("<p>Caf&eacute; &#8220;cr&egrave;me&#8221;</p>"))),
		newSite("scripts", channel{Title: "パン屋", Language: "ja"},
			item{Title: "ライ麦パン", Link: "/1", Content: plain("小麦粉と水と塩")},
			item{Title: "خبز الجاودار", Link: "/2", Language: "ar", Content: html("<p>دقيق وماء</p>")},
			item{Title: "Ржаной хлеб", Link: "/3", Language: "ru", Content: plain("Мука и вода")}),
		newSite("markup-description",
			channel{Description: plain("All about <img src=x onerror=alert(1)> and other tricks")},
			blog[0]),
		newSite("html-description", channel{Description: html("Notes on <em>bread</em>")}, blog[0]),

		// HTML
		newSite("relative-links", channel{}, article("Rye", html(
			`<p><a href="/about">About</a> <a href="../spelt/">Spelt</a></p><img src="crumb.jpg">`))),
		newSite("footnotes", channel{}, article("Rye", html(
			`<p>Sour<sup><a href="#fn1">1</a></sup></p><ol><li id="fn1">Very.</li></ol>`))),
		newSite("code-block", channel{}, article("XML", html(
			"<pre><code>if a[b[0]]> 1 &amp;&amp; c {\n\tprint(\"&lt;p&gt;\")\n}</code></pre>"))),
		newSite("web-form", channel{},
			article("Rye", html("<p>Flour</p>\r\n<pre>500 g\r\n350 g</pre>\r\n"))),
		newSite("query-links", channel{}, item{
			Title: "Rye", Link: "/?p=1&lang=en",
			Content: html(`<p><a href="https://shop.example/?a=1&amp;b=2">Shop</a></p>`),
		}),

		// People and tags
		newSite("one-author", channel{}, byline(ann)),
		newSite("author-with-email", channel{}, byline(cy)),
		newSite("three-authors", channel{}, byline(ann, bo, cy)),
		newSite("comma-in-name", channel{}, byline(feed.Person{Name: "Example, Ann"})),
		newSite("channel-author", channel{
			Authors:   []feed.Person{ann},
			Webmaster: feed.Person{Name: "Ops", Email: "ops@example.com"},
		}, blog[0]),
		newSite("guest-post", channel{Authors: []feed.Person{cy}}, byline(bo), blog[1]),
		newSite("tags", channel{}, item{
			Title: "Rye", Link: "/rye", Content: paragraph,
			Categories: []feed.Category{{Term: "bread"}, {Term: "C++"}, {Term: "salt & pepper"}},
		}),

		// Dates, and missing fields
		newSite("edited", channel{}, item{
			Title: "Rye", Link: "/rye", Content: paragraph,
			Published: time.Date(2025, 3, 1, 23, 30, 0, 0, time.FixedZone("", -7*3600)),
			Updated:   time.Date(2025, 5, 1, 8, 0, 0, 0, time.UTC),
		}),
		newSite("wiki", channel{}, item{
			Title: "Rye", Link: "/rye", Content: paragraph,
			Updated: time.Date(2025, 5, 1, 8, 0, 0, 0, time.UTC),
		}),
		newSite("microblog", channel{},
			item{Link: "/1", Content: plain("The starter lives.")},
			item{Link: "/2", Content: html("<p>First loaf of the year.</p>")}),
		newSite("status-page", channel{},
			item{Title: "Resolved", Content: plain("The oven works.")},
			item{Title: "Identified", Content: plain("It is the fuse.")},
			item{Title: "Investigating", Content: plain("The oven is cold.")}),
		newSite("headlines", channel{}, item{Title: "Rye prices rise", Link: "https://news.example/1"}),

		// Pictures and files
		newSite("photos", channel{},
			item{Title: "Crumb", Link: "/crumb", Content: paragraph, Image: "/crumb.jpg"}),
		newSite("podcast", channel{Extensions: []feed.Extension{show}}, episode("Rye", mp3)),
		newSite("podcast-notes", channel{Extensions: []feed.Extension{show}}, item{
			Title: "Q&A", Link: "/episodes/2", Image: "/art/2", Enclosures: []feed.Enclosure{mp3},
			Summary: plain("00:00 Salt & water\n12:30 Ovens"),
		}),
		newSite("podcast-teaser", channel{Extensions: []feed.Extension{show}}, item{
			Title: "Mailbag", Link: "/episodes/3", Enclosures: []feed.Enclosure{mp3},
			Summary: plain("A Q&A on salt & water"),
		}),
		newSite("cover-first", channel{}, episode("Rye", jpg, mp3)),
		newSite("two-encodings", channel{}, episode("Rye", mp3, ogg)),
		newSite("untitled-files", channel{}, episode("", mp3, pdf)),
	}
}
