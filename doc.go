// Package feed publishes web feeds: any rows in, a valid feed out, the same
// bytes every time.
//
// A [Channel] is a feed in no particular format. Fill it by hand or from a
// query, and write it as RSS 1.0, RSS 2.0, Atom 0.3, Atom 1.0 or JSON Feed.
// This is a whole feed endpoint:
//
//	http.Handle("GET /feed.xml", &feed.Handler{
//		Format:   feed.RSS2,
//		Audience: feed.Everyone,
//		CacheFor: time.Minute,
//		Load: func(r *http.Request) (*feed.Channel, error) {
//			ch := feed.New("Notes", "https://example.com/", "What we are building")
//			ch.IDPrefix = "tag:example.com,2026:post/"
//			return ch, ch.AddLatest(r.Context(), db, 20, `
//				SELECT id, title, url, body AS content_html, published FROM posts
//				WHERE published IS NOT NULL ORDER BY published DESC, id DESC LIMIT $1`)
//		},
//	})
//
// # Filling a channel
//
// A channel needs a title and an absolute link. The rest is optional, but
// give each [Item] an ID that never changes, and the channel an IDPrefix that
// makes those IDs unique: they are how readers tell which posts are new.
//
// A string is always plain text. The fields that may hold markup are of type
// [Text], and are set with [Plain] or [HTML], so the two are never confused:
//
//	ch.Add(feed.Item{ID: "42", Title: "Use <div> & Vec<T>", Content: feed.HTML(body)})
//
// [Channel.AddLatest] and [Channel.AddQuery] match columns to fields by name, as
// [Query] lists them. A [Scanner] adds columns of your own. A [Pager] splits a
// long history into linked pages, and [Paginate] does that for your own structs.
//
// # Writing
//
// [Channel.Encode] and [Channel.WriteFile] write a [Format], and
// [Encoder.Stream] writes a feed too large to hold. Encoding reads no clock
// and changes nothing that it is given. It repairs what real rows have: control
// characters, invalid UTF-8, relative and unescaped URLs (in HTML too), and
// missing IDs, dates and authors. [Channel.Check] lists each repair, and each
// field that a format cannot carry. [OPML] writes a list of feeds.
//
// # Serving
//
// A [Handler] adds what thousands of pollers need: conditional requests, gzip,
// an optional cache, members' feeds, and holding back scheduled posts.
// [LinkTag] announces a feed in a web page, and [Channel.NotifyHubs] pushes it
// through WebSub.
//
// # Extending
//
// An [Extension] adds elements in any namespace, or members to JSON Feed.
// Packages podcast and ext have the common ones.
//
// # Other packages
//
// Package sanitize makes untrusted HTML safe, and feedcheck tests a served feed.
// Package feedread reads any feed into a Channel, aggregate merges many into
// one, and gorillafeed converts from github.com/gorilla/feeds.
package feed
