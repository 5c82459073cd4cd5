package feedtest

import "time"

// Now is the time at which tests check the documents of [RSS] and [Post].
var Now = time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)

// RSS returns a valid feed with more markup in its channel, which is on the
// second line. Each item has its own line, from the third.
func RSS(channel string, items ...string) string {
	s := `<rss version="2.0" xmlns:atom="http://www.w3.org/2005/Atom" xmlns:media="http://search.yahoo.com/mrss/"` +
		` xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd" xmlns:dc="http://purl.org/dc/elements/1.1/"` +
		` xmlns:wfw="http://wellformedweb.org/CommentAPI/">` + "\n" +
		`<channel><title>Notes</title><link>https://example.com/</link><description>About</description>` +
		`<atom:link rel="self" href="https://example.com/feed.xml"/>` + channel + "\n"
	for _, it := range items {
		s += "<item>" + it + "</item>\n"
	}
	return s + "</channel></rss>"
}

// Post returns the content of a valid item that is dated some days after [Now].
func Post(id string, days int) string {
	return "<title>T</title><guid>https://example.com/" + id + "</guid><link>https://example.com/" + id + "</link>" +
		"<pubDate>" + Now.AddDate(0, 0, days).Format(time.RFC1123Z) + "</pubDate>"
}
