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
// supply.
package feedread
