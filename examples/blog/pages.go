package main

import (
	"html/template"
	"log"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"time"

	"github.com/feed/feed"
)

var funcs = template.FuncMap{"linkTag": feed.LinkTag}

var page = template.Must(template.New("").Funcs(funcs).Parse(`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{{.Title}}</title>
{{range .Feeds}}{{linkTag .Format .Title (print $.Site .Path)}}
{{end -}}
<style>
:root { color-scheme: light dark }
body { max-width: 40rem; margin: 2rem auto; padding: 0 1rem; font: 1rem/1.6 system-ui, sans-serif }
</style>
<h1>{{.Title}}</h1>
{{.Body}}
<h2>Feeds</h2>
<ul>
{{range .Feeds}}<li><a href="{{.Path}}">{{.Title}}</a>
{{end -}}
<li><a href="/feeds.opml">A list to import into a reader (OPML)</a>
</ul>
`))

type pageData struct {
	Site, Title string
	Body        template.HTML
	Feeds       []feedLink
}

func (b *blog) serveHome(w http.ResponseWriter, r *http.Request) {
	if tagFeeds, ok := b.tagFeeds(w, r); ok {
		feeds := slices.Concat(mainFeeds, tagFeeds)
		logIf(page.Execute(w, pageData{b.site, "Notes", "<p>What we are building.</p>", feeds}))
	}
}

func (b *blog) servePost(w http.ResponseWriter, r *http.Request) {
	id, _ := strconv.ParseInt(r.PathValue("id"), 10, 64)
	var post feed.Channel
	const query = `SELECT title, body AS content_html, published FROM posts WHERE id = $1`
	err := post.AddQuery(r.Context(), b.db, query, id)
	switch {
	case err != nil:
		fail(w, err)
	case len(post.Items) == 0 || post.Items[0].Published.After(time.Now()):
		http.NotFound(w, r)
	default:
		it := post.Items[0]
		body := template.HTML(it.Content.HTML())
		logIf(page.Execute(w, pageData{b.site, it.Title, body, mainFeeds}))
	}
}

func (b *blog) serveOPML(w http.ResponseWriter, r *http.Request) {
	tagFeeds, ok := b.tagFeeds(w, r)
	if !ok {
		return
	}
	folder := func(name string, feeds []feedLink) feed.Outline {
		o := feed.Outline{Text: name}
		for _, f := range feeds {
			o.Children = append(o.Children,
				feed.Outline{Text: f.Title, XMLURL: b.site + f.Path, HTMLURL: b.site + "/"})
		}
		return o
	}
	folders := []feed.Outline{folder("Formats", mainFeeds), folder("Tags", tagFeeds)}
	list := feed.OPML{Title: "Notes", Outlines: folders}
	w.Header().Set("Content-Type", "text/x-opml; charset=utf-8")
	logIf(list.Encode(w))
}

// tagFeeds lists the feed of each tag, or else answers with an error.
func (b *blog) tagFeeds(w http.ResponseWriter, r *http.Request) (feeds []feedLink, ok bool) {
	tags, err := b.tags(r.Context())
	if err != nil {
		fail(w, err)
	}
	for _, tag := range tags {
		path := "/tags/" + url.PathEscape(tag) + "/feed.xml"
		feeds = append(feeds, feedLink{"Notes on " + tag, path, feed.RSS2})
	}
	return feeds, err == nil
}

func fail(w http.ResponseWriter, err error) {
	logIf(err)
	http.Error(w, "Internal Server Error", http.StatusInternalServerError)
}

func logIf(err error) {
	if err != nil {
		log.Print("blog: ", err)
	}
}
