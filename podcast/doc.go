// Package podcast makes a feed a podcast, with the tags that Apple Podcasts,
// PSP-1 and Podcasting 2.0 define.
//
// Give the channel a [Show], and each item an enclosure. An item needs an
// [Episode] only for extra details, such as its number or its transcript:
//
//	ch := feed.New("Bread Talk", "https://example.com/", "Two bakers and an oven")
//	ch.Self, ch.Language = "https://example.com/podcast.xml", "en"
//	ch.IDPrefix = "tag:example.com,2026:episode/"
//	ch.Extensions = append(ch.Extensions, podcast.Show{
//		Image:      "/cover.png",
//		Categories: []podcast.Category{{Name: "Arts", Sub: "Food"}},
//		Author:     "Example Bakery",
//		Owner:      podcast.Owner{Email: "bakers@example.com"},
//	})
//
// Write it as [feed.RSS2], the only format that directories accept.
// [feed.Channel.Check] lists every reason why a directory would refuse it.
//
// An empty field is not written. A bad value is left out, and Check reports it with
// a path such as "Items[3].Episode.Number". URLs are made absolute and escaped,
// and one that could run a script is a bad value.
//
// [Columns] reads episodes from a query, and [Decode] builds the Show and the
// Episodes of a feed that was read.
package podcast
