// Package podcast makes a feed a podcast, with the tags that Apple Podcasts,
// PSP-1 and Podcasting 2.0 define.
//
// Give the channel a [Show], and each item an enclosure. An item needs an
// [Episode] only to say more, such as its number or its transcript:
//
//	ch := feed.New("Bread Talk", "https://example.com/", "Two bakers and an oven")
//	ch.Self, ch.Language = "https://example.com/podcast.xml", "en"
//	ch.Extensions = append(ch.Extensions, podcast.Show{
//		Image:      "/cover.png",
//		Categories: []podcast.Category{{Name: "Arts", Sub: "Food"}},
//	})
//
// Write it as [feed.RSS2], the only format that directories take.
// [feed.Channel.Check] then lists every reason for which one would refuse it.
//
// An empty field is not written. A bad value is left out, and Check names it by
// a path such as "Items[3].Episode.Number". URLs are made absolute and escaped,
// and one that could run a script is a bad value. No field holds HTML.
//
// [Columns] reads episodes from a query, and [DecodeShow] and [DecodeEpisode]
// from the elements of a feed that was read.
package podcast
