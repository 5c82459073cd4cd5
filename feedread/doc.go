// Package feedread reads feeds into the model of package feed, finds the feeds
// that a web page announces, and fetches both.
//
// [Parse] reads every version of RSS, Atom and JSON Feed, as sites really
// serve them. It recovers from the errors that it can, reports each one, and
// returns a channel that can be encoded in any format:
//
//	res, err := feedread.Parse(file)
//	if err != nil {
//		return err // not a feed, or past a limit
//	}
//	for _, p := range res.Problems {
//		log.Print(p)
//	}
//	return res.Channel.Encode(os.Stdout, feed.Atom)
//
// Markup that the model has no field for is kept among the Extensions of the
// channel or the item, as [feed.Element] and [feed.Member] values.
//
// HTML in a feed is returned as its publisher wrote it, scripts included.
// Pass it through package sanitize before you show it.
//
// A [Client] fetches a feed by its address or by that of its site. It refuses
// private addresses by default, so it is safe to use on addresses that users
// supply. [Client.Move] prepares a feed for a new address or format.
//
// # Where fields come from
//
// If the format's own element is absent, a field is read from these:
//
//   - Item.ID: rdf:about. It is empty if the feed gives none.
//   - Item.Link: a guid that is a permalink.
//   - Item.Language: xml:lang or dc:language, unless it is the channel's.
//   - Item.Content: xhtml:body.
//   - Item.Published: dcterms:issued, dc:date, or Atom 0.3's created.
//   - Item.Image: the first media:thumbnail.
//   - Item.Enclosures: enc:enclosure, Atom content with a src, and a plain
//     media:content that follows an RSS enclosure. Duration is itunes:duration.
//   - Authors: dc:creator, or those of an Atom entry's source.
//   - Categories: dc:subject.
//   - Channel.TTL: the syndication module, except in RSS 2.0.
//
// An element that its format does not allow moves to the namespace
// https://github.com/feed/feed#stray, and an unknown JSON member gets
// a leading underscore, so that the feed is valid when it is written again.
package feedread
