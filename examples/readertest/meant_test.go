package readertest

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/gorilla/feeds"
	"golang.org/x/net/html"

	"github.com/feed/feed"
)

// This file says what a publisher means by a channel. It uses none of the
// library's repairs, so that a fault in those cannot hide itself.

func markup(t feed.Text) string {
	if t.IsHTML() {
		return t.String()
	}
	return fromText(t.String())
}

func resolve(base, ref string) string {
	b, err1 := url.Parse(base)
	r, err2 := url.Parse(ref)
	if ref == "" || err1 != nil || err2 != nil {
		return ref
	}
	return b.ResolveReference(r).String()
}

func oneLine(s string) string { return strings.Join(strings.Fields(s), " ") }

// render returns the lines that a browser shows of HTML, and its links and pictures.
func render(markup string) (text string, urls []string) {
	var b strings.Builder
	inPre := false
	for z := html.NewTokenizer(strings.NewReader(markup)); z.Next() != html.ErrorToken; {
		switch t := z.Token(); {
		case t.Type == html.TextToken && inPre:
			b.WriteString(t.Data)
		case t.Type == html.TextToken:
			b.WriteString(strings.ReplaceAll(t.Data, "\n", " "))
		case t.Data == "pre":
			inPre = t.Type == html.StartTagToken
			fallthrough
		case slices.Contains([]string{"br", "p", "li", "h2"}, t.Data):
			b.WriteByte('\n')
		default:
			for _, a := range t.Attr {
				if a.Key == "href" || a.Key == "src" {
					urls = append(urls, a.Val)
				}
			}
		}
	}
	var lines []string
	for line := range strings.Lines(b.String()) {
		if line = oneLine(line); line != "" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n"), urls
}

func textOf(markup string) string {
	text, _ := render(markup)
	return text
}

// authorsOf returns the names to credit: the item's authors, or else the channel's.
func authorsOf(c *feed.Channel, it *feed.Item) (names []string) {
	people := it.Authors
	if len(people) == 0 {
		people = c.Authors
	}
	for _, p := range people {
		names = append(names, p.Name)
	}
	return names
}

// audioOf returns the file that a player should play.
func audioOf(it *feed.Item) (feed.Enclosure, bool) {
	for _, e := range it.Enclosures {
		if strings.HasPrefix(e.Type, "audio/") {
			return e, true
		}
	}
	return feed.Enclosure{}, false
}

func containsAll(list, wanted []string) bool {
	return !slices.ContainsFunc(wanted, func(s string) bool { return !slices.Contains(list, s) })
}

// A verdict says whether a reader shows one field as the publisher meant it.
type verdict struct {
	field   string
	isRight bool
	shown   string
}

// judge compares a view with the fields that the channel has.
func judge(c *feed.Channel, v view) []verdict {
	title, description := textOf(v.Title), textOf(v.Description)
	verdicts := []verdict{
		{"feed-title", title == oneLine(c.Title), title},
		{"description", description == textOf(markup(c.Description)), description},
	}
	for i := range c.Items {
		verdicts = append(verdicts, judgePost(c, &c.Items[i], findPost(c, i, v.Posts))...)
	}
	return verdicts
}

// findPost returns the post that stands for an item, or an empty one.
// Readers sort posts, and not all report IDs, but no two items of a site have the same date.
func findPost(c *feed.Channel, i int, posts []post) post {
	if len(c.Items) == 1 && len(posts) == 1 {
		return posts[0]
	}
	for _, p := range posts {
		if it := c.Items[i]; p.ID == c.IDPrefix+it.ID || p.Date == it.Published.Unix() {
			return p
		}
	}
	return post{}
}

func judgePost(c *feed.Channel, it *feed.Item, p post) (verdicts []verdict) {
	add := func(field string, isRight bool, shown ...string) {
		verdicts = append(verdicts, verdict{field, isRight, strings.Join(shown, " ")})
	}
	page := cmp.Or(resolve(c.Link, it.Link), c.Link)
	text, urls := render(markup(cmp.Or(it.Content, it.Summary)))
	shownText, shownURLs := render(p.Body)

	add("id", p.ID == c.IDPrefix+it.ID, p.ID)
	add("date", p.Date == cmp.Or(it.Published, it.Updated).Unix(), strconv.FormatInt(p.Date, 10))
	if title := textOf(p.Title); it.Title != "" {
		add("title", title == oneLine(it.Title), title)
	} else { // the start of the text may stand in for it
		add("title", strings.HasPrefix(text, title), title)
	}
	if it.Link != "" {
		add("link", p.Link == page, p.Link)
	}
	if text != "" {
		add("body", shownText == text, shownText)
	}
	if len(urls) > 0 {
		// A link to a footnote works both as it is and as a link to the post's page.
		leadsTo := func(shown, ref string) bool {
			return shown == resolve(page, ref) || (shown == ref && ref[0] == '#')
		}
		add("body-links", slices.EqualFunc(shownURLs, urls, leadsTo), shownURLs...)
	}
	if names := authorsOf(c, it); len(names) > 0 {
		isMissing := func(name string) bool { return !strings.Contains(p.Authors, name) }
		add("authors", !slices.ContainsFunc(names, isMissing), p.Authors)
	}
	var tags, files []string
	for _, category := range it.Categories {
		tags = append(tags, category.Term)
	}
	for _, e := range it.Enclosures {
		files = append(files, resolve(page, e.URL))
	}
	if len(tags) > 0 {
		add("tags", containsAll(p.Tags, tags), p.Tags...)
	}
	if len(files) > 0 {
		add("files", containsAll(p.Files, files), p.Files...)
	}
	if audio, ok := audioOf(it); ok {
		add("audio", slices.Contains(p.Files, resolve(page, audio.URL)), p.Files...)
	}
	if it.Image != "" {
		add("image", p.Image == resolve(page, it.Image), p.Image)
	}
	return verdicts
}

// toGorilla fills gorilla/feeds' types as a careful user would: with global
// IDs, absolute links, escaped text, all names in the one author, and the
// audio as the one enclosure. HTML is passed as it is.
func toGorilla(c *feed.Channel) *feeds.Feed {
	g := &feeds.Feed{
		Title: c.Title, Link: &feeds.Link{Href: c.Link}, Description: textOf(markup(c.Description)),
	}
	for _, it := range c.Items {
		page := resolve(c.Link, it.Link)
		item := &feeds.Item{
			Id: c.IDPrefix + it.ID, IsPermaLink: "false", Title: it.Title,
			Link: &feeds.Link{Href: page}, Created: it.Published, Updated: it.Updated,
			Description: markup(it.Summary), Content: markup(it.Content),
		}
		if names := authorsOf(c, &it); len(names) > 0 {
			item.Author = &feeds.Author{Name: strings.Join(names, ", ")}
		}
		if e, ok := audioOf(&it); ok {
			item.Enclosure = &feeds.Enclosure{
				Url: resolve(page, e.URL), Type: e.Type, Length: strconv.FormatInt(e.Size, 10),
			}
		}
		g.Add(item)
	}
	return g
}
