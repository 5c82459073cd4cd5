package feedcheck

import (
	"fmt"
	"strings"
	"time"

	"github.com/feed/feed"
)

var testNow = time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)

// summarize returns "severity code line path" for each problem.
func summarize(r *Report) (problems []string) {
	for _, p := range r.Problems {
		problems = append(problems, strings.TrimSpace(fmt.Sprint(p.Severity, " ", p.Code, " ", p.Line, " ", p.Path)))
	}
	return problems
}

// rss returns a sound feed with more in its channel, and each item on a line of its own from the third.
func rss(channel string, items ...string) string {
	s := `<rss version="2.0" xmlns:atom="http://www.w3.org/2005/Atom" xmlns:media="http://search.yahoo.com/mrss/"` +
		` xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:wfw="http://wellformedweb.org/CommentAPI/">
<channel><title>Notes</title><link>https://example.com/</link><description>About</description>` +
		`<atom:link rel="self" href="https://example.com/feed.xml"/>` + channel + "\n"
	for _, it := range items {
		s += "<item>" + it + "</item>\n"
	}
	return s + "</channel></rss>"
}

func post(id string, day int) string {
	return "<title>T</title><guid>https://example.com/" + id + "</guid><link>https://example.com/" + id + "</link><pubDate>" +
		feed.FormatRFC822(testNow.AddDate(0, 0, day)) + "</pubDate>"
}
